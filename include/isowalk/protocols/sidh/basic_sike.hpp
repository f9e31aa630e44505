// SIKE's Fujisaki-Okamoto transform, over any exchange that runs SIDH.
#pragma once

#include <isowalk/hash/seeded_random.hpp>
#include <isowalk/protocols/sidh/basic_sike_pke.hpp>
#include <isowalk/protocols/sidh/detail/secret_space.hpp>

namespace isowalk {

/// The rejection secret s, Bob's secret and the public key. It wipes itself. Any bytes will do: their reader checks
/// them.
class SikeSecretKey : public detail::SecretBytes<SikeSecretKey> {
 public:
  explicit SikeSecretKey(std::span<const std::uint8_t> bytes, detail::SecretRecord record = {})
      : SecretBytes(detail::WipedBytes(bytes.begin(), bytes.end())), record_(std::move(record)) {}

  [[nodiscard]] const detail::SecretRecord& record() const { return record_; }

 private:
  detail::SecretRecord record_;
};

/// A key pair of SIKE, which lasts for any number of ciphertexts.
struct SikeKeyPair {
  SikeSecretKey secret;
  PublicKey<bob> public_key;
};

/// What the sender has: the ciphertext to send, and the key to keep.
struct Encapsulation {
  SikeCiphertext ciphertext;
  SessionKey shared;
};

/// BROKEN in polynomial time since 2022: for research only. The exchange must be SIDH.
template <BaseExchange Exchange>
class BasicSike {
 public:
  BasicSike() = default;
  explicit BasicSike(Exchange exchange) : pke_(std::move(exchange)) {}

  [[nodiscard]] const BasicSikePke<Exchange>& pke() const { return pke_; }
  [[nodiscard]] std::string security() const { return pke_.security(); }
  [[nodiscard]] std::size_t secret_key_size() const { return pke_.ciphertext_size() + scalar_size(); }

  template <RandomSource Random = SystemRandom>
  [[nodiscard]] SikeKeyPair keygen(Random&& random = {}) const {
    const detail::WipedBytes s = draw_message(random);
    const KeyPair<bob> pair = pke_.keygen(random);
    return {SikeSecretKey(detail::join<detail::WipedBytes>(s, pair.secret.scalar.bytes(), pair.public_key.bytes),
                          pair.secret.record),
            pair.public_key};
  }

  /// A fresh key with its ciphertext, or why the public key is refused.
  template <RandomSource Random = SystemRandom, Validation V = validation::Full>
  Result<Encapsulation> encapsulate(const PublicKey<bob>& key, Random&& random = {}, V level = {}) const {
    const detail::WipedBytes message = draw_message(random);
    const auto ciphertext = pke_.encrypt(key, message, coins(message, key.bytes), level);
    if (!ciphertext) return ciphertext.refusal();
    return Encapsulation{*ciphertext, key_from(message, *ciphertext)};
  }

  /// Bob's secret, or why the key is refused. The first call on a key that came from bytes computes its public key.
  Result<SecretKey<bob>> bob_secret(const SikeSecretKey& secret) const {
    if (const auto refusal = secret.record().check_use(*pke_.exchange().key_use())) return *refusal;
    detail::ByteView rest = secret.bytes();
    if (rest.size() != secret_key_size()) return detail::wrong_length(rest.size(), "a secret key", secret_key_size());
    rest = rest.subspan(pke_.message_size());
    const auto scalar = detail::decode_scalar(detail::take(rest, scalar_size()), pke_.exchange().secret_bits(bob));
    if (!scalar) return scalar.refusal();
    const auto refusal = secret.record().check_own_key(rest, [&] {
      const Bytes again = pke_.exchange().public_key(SecretKey<bob>{*scalar}).bytes;
      return ct::declare_public(ct::equal(again.data(), rest.data(), rest.size()));
    });
    if (refusal) return *refusal;
    return SecretKey<bob>{*scalar, secret.record()};
  }

  /// Refuses only a wrong length or a damaged secret key. Any other bad ciphertext gives the implicit-rejection
  /// value, in a time that shows only whether its key passed validation.
  template <Validation V = validation::Full>
  Result<SessionKey> decapsulate(const SikeSecretKey& secret, const SikeCiphertext& ciphertext, V level = {}) const {
    const auto own = bob_secret(secret);
    if (!own) return own.refusal();
    const detail::ByteView s = secret.bytes().first(pke_.message_size());
    const auto decrypted = pke_.decrypt(*own, ciphertext, level);
    if (!decrypted) {
      if (decrypted.refusal().cause() == Cause::wrong_length) return decrypted.refusal();
      return key_from(s, ciphertext);
    }
    detail::WipedBytes message = *decrypted;
    SeededRandom same_coins = coins(message, secret.bytes().last(pke_.exchange().parameters().public_key_size()));
    Bytes again = pke_.exchange().template keygen<alice>(same_coins).public_key.bytes;
    const std::uint64_t rejected = ~ct::equal(again.data(), ciphertext.bytes.data(), again.size()).mask();
    ct::wipe(again.data(), again.size());
    for (std::size_t k = 0; k < message.size(); ++k)
      message[k] ^= static_cast<std::uint8_t>(rejected & (message[k] ^ s[k]));
    return key_from(message, ciphertext);
  }

 private:
  [[nodiscard]] std::size_t scalar_size() const { return (pke_.exchange().secret_bits(bob) + 7) / 8; }

  template <RandomSource Random>
  detail::WipedBytes draw_message(Random& random) const {
    detail::WipedBytes message(pke_.message_size());
    random.fill(message);
    return message;
  }

  /// SHAKE256(m || pk), whose first bits are Alice's secret.
  static SeededRandom coins(detail::ByteView message, detail::ByteView public_key) {
    return SeededRandom(detail::join<detail::WipedBytes>(message, public_key));
  }

  static SessionKey key_from(detail::ByteView message, const SikeCiphertext& ciphertext) {
    return SessionKey(Shake256().absorb(message).absorb(ciphertext.bytes).squeeze(message.size()));
  }

  BasicSikePke<Exchange> pke_;
};

}  // namespace isowalk
