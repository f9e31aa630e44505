// The transform of Fujisaki and Okamoto, with implicit rejection. It turns an encryption that resists only passive
// attacks into a KEM whose keys last. The sender takes all its coins from a hash of the message. So the receiver can
// encrypt again, and answers any ciphertext but the honest one with a key that nobody else can compute.
//
//   secret key   s | the encryption's secret | public key | checksum
#pragma once

#include <isowalk/core/random.hpp>
#include <isowalk/hash/seeded_random.hpp>
#include <isowalk/protocols/detail/bytes.hpp>
#include <isowalk/protocols/secret_bytes.hpp>
#include <isowalk/protocols/validation.hpp>

namespace isowalk {

/// In bytes.
struct EncryptionSizes {
  std::size_t message;     ///< Also of a KEM's shared key.
  std::size_t secret;      ///< Without the public key.
  std::size_t public_key;  ///< Without compression.
  std::size_t ciphertext;  ///< Likewise.
};

/// A key pair of an encryption.
struct EncryptionKeys {
  ct::WipedVector<std::uint8_t> secret;  ///< It wipes itself.
  Bytes public_key;                      ///< To publish.
};

/// A message, and whether it means anything. Both are secret.
struct Decryption {
  ct::WipedVector<std::uint8_t> message;  ///< Of its full length in either case.
  ct::Choice is_valid;                    ///< False if a check that depends on the secret key failed.
};

/// An encryption on bytes, whose time depends on no secret, message or coin.
///
/// `decrypt` throws a Refusal for a bad secret. It returns one only for a fault that anyone can see in the ciphertext.
/// `reproduces` says whether `encrypt` gives every byte of a ciphertext that decrypts to this message.
template <class E>
concept Encryption = requires(const E e, std::span<const std::uint8_t> bytes, SystemRandom random, SeededRandom coins,
                              validation::Level level) {
  { e.sizes() } -> std::same_as<EncryptionSizes>;
  { e.security() } -> std::same_as<std::string>;
  { e.keygen(random) } -> std::same_as<EncryptionKeys>;
  { e.encrypt(bytes, bytes, coins, level) } -> std::same_as<Result<Bytes>>;
  { e.decrypt(bytes, bytes, level) } -> std::same_as<Result<Decryption>>;
  { e.reproduces(bytes, bytes, coins, bytes) } -> std::same_as<ct::Choice>;
};

/// A KEM's secret key, which holds its public key. It wipes itself. Any bytes will do: their reader checks them.
class KemSecretKey : public detail::SecretBytes<KemSecretKey> {
 public:
  explicit KemSecretKey(std::span<const std::uint8_t> bytes)
      : SecretBytes(detail::WipedBytes(bytes.begin(), bytes.end())) {}
};

/// It lasts for any number of ciphertexts.
struct KemKeyPair {
  KemSecretKey secret;  ///< To keep.
  Bytes public_key;     ///< To publish.
};

namespace detail {

/// What a message decides: the secret from which the shared key comes, and the encryption's coins.
struct KemDraws {
  WipedBytes seed;
  SeededRandom coins;
};

/// The hashes of every KEM but SIKE. Each is SHAKE256 under a prefix of its own.
class TaggedHashes {
 public:
  static constexpr std::size_t checksum_size = 16;

  /// The tag names the scheme and its set.
  explicit TaggedHashes(std::string_view tag) : prefix_(phrase({"isowalk-kem/1 ", tag, " "})) {}

  [[nodiscard]] KemDraws draws(ByteView message, ByteView key) const {
    SeededRandom stream(join<WipedBytes>(prefixed("coins", message), digest("key", key, message.size())));
    WipedBytes seed(message.size());
    stream.fill(seed);
    return {seed, stream};
  }
  [[nodiscard]] SessionKey shared_key(ByteView seed, ByteView ciphertext) const {
    return SessionKey(
        digest("shared", join<WipedBytes>(seed, digest("ciphertext", ciphertext, seed.size())), seed.size()));
  }
  [[nodiscard]] WipedBytes checksum(ByteView secret) const { return digest("checksum", secret, checksum_size); }

 private:
  [[nodiscard, gnu::noinline]] WipedBytes prefixed(std::string_view name, ByteView data) const {
    const std::string start = phrase({prefix_, name, " "});
    return join<WipedBytes>(Bytes(start.begin(), start.end()), data);
  }
  [[nodiscard, gnu::noinline]] WipedBytes digest(std::string_view name, ByteView data, std::size_t size) const {
    return Shake256().absorb(prefixed(name, data)).squeeze(size);
  }

  std::string prefix_;
};

template <class H>
concept KemHashes = requires(const H hashes, ByteView bytes) {
  { H::checksum_size } -> std::convertible_to<std::size_t>;
  { hashes.draws(bytes, bytes) } -> std::same_as<KemDraws>;
  { hashes.shared_key(bytes, bytes) } -> std::same_as<SessionKey>;
  { hashes.checksum(bytes) } -> std::same_as<WipedBytes>;
};

/// The public key in a secret key, before any check. Empty if there is no room for one.
inline std::optional<Bytes> public_key_before(ByteView secret, std::size_t key_size, std::size_t checksum_size) {
  if (secret.size() <= key_size + checksum_size) return std::nullopt;
  return join<Bytes>(secret.last(key_size + checksum_size).first(key_size));
}

}  // namespace detail

/// A KEM with lasting keys, over any `Encryption`. It is as safe to share among threads as that is.
template <Encryption E, detail::KemHashes Hashes = detail::TaggedHashes>
class FujisakiOkamoto {
  using ByteView = std::span<const std::uint8_t>;

 public:
  /// The tag goes into every hash, and names the scheme and its set.
  FujisakiOkamoto(E encryption, std::string_view tag) : encryption_(std::move(encryption)), hashes_(tag) {}

  /// What it runs over.
  [[nodiscard]] const E& encryption() const { return encryption_; }
  /// What is known about it, in one line.
  [[nodiscard]] std::string security() const { return encryption_.security(); }
  /// In bytes.
  [[nodiscard]] std::size_t secret_key_size() const {
    return sizes_.message + sizes_.secret + sizes_.public_key + Hashes::checksum_size;
  }

  /// A new key pair.
  template <RandomSource Random = SystemRandom>
  [[nodiscard]] KemKeyPair keygen(Random&& random = {}) const {
    const detail::WipedBytes s = draw_message(random);
    const EncryptionKeys keys = encryption_.keygen(random);
    const auto body = detail::join<detail::WipedBytes>(s, keys.secret, keys.public_key);
    return {KemSecretKey(detail::join<detail::WipedBytes>(body, hashes_.checksum(body))), keys.public_key};
  }

  /// The public key in a secret key, or why that is refused.
  Result<Bytes> public_key(const KemSecretKey& secret) const {
    const auto parts = parts_of(secret);
    if (!parts) return parts.refusal();
    return Bytes(parts->public_key.begin(), parts->public_key.end());
  }

  /// A fresh key with its ciphertext, or why the public key is refused.
  template <RandomSource Random = SystemRandom>
  Result<KemEncapsulation> encapsulate(ByteView key, Random&& random = {},
                                       validation::Level level = validation::full) const {
    return encapsulate_as([](const Bytes& ciphertext) { return ciphertext; }, key, draw_message(random), level);
  }

  /// Refuses only a wrong length or a damaged secret key. Any other bad ciphertext gives an unrelated key, in a time
  /// that shows only what anyone can see in the ciphertext.
  Result<SessionKey> decapsulate(const KemSecretKey& secret, ByteView ciphertext,
                                 validation::Level level = validation::full) const {
    if (ciphertext.size() != sizes_.ciphertext)
      return detail::wrong_length(ciphertext.size(), "a ciphertext", sizes_.ciphertext);
    return decapsulate_as(ciphertext, secret, ciphertext, level);
  }

  /// The message inside a ciphertext of the encryption. That alone does not resist a chosen ciphertext.
  Result<ct::WipedVector<std::uint8_t>> decrypt(const KemSecretKey& secret, ByteView ciphertext,
                                                validation::Level level = validation::full) const {
    const auto parts = parts_of(secret);
    if (!parts) return parts.refusal();
    const Result<Decryption> decrypted = encryption_.decrypt(parts->own, ciphertext, level);
    if (!decrypted) return decrypted.refusal();
    return decrypted->message;
  }

 protected:
  template <RandomSource Random>
  detail::WipedBytes draw_message(Random& random) const {
    detail::WipedBytes message(sizes_.message);
    random.fill(message);
    return message;
  }

  /// A ciphertext may be sent in another form. The key hashes the bytes as they are sent, so no two forms share one.
  template <std::invocable<const Bytes&> Form>
  Result<KemEncapsulation> encapsulate_as(const Form& form, ByteView key, ByteView message,
                                          validation::Level level) const {
    detail::KemDraws draws = hashes_.draws(message, key);
    const Result<Bytes> ciphertext = encryption_.encrypt(key, message, draws.coins, level);
    if (!ciphertext) return ciphertext.refusal();
    const Bytes sent = form(*ciphertext);
    return KemEncapsulation{sent, hashes_.shared_key(draws.seed, sent)};
  }

  /// The ciphertext is empty if what was sent is no form of one.
  Result<SessionKey> decapsulate_as(ByteView sent, const KemSecretKey& secret, ByteView ciphertext,
                                    validation::Level level) const {
    const auto parts = parts_of(secret);
    if (!parts) return parts.refusal();
    const Result<Decryption> decrypted = encryption_.decrypt(parts->own, ciphertext, level);
    if (!decrypted) return hashes_.shared_key(parts->rejection, sent);

    detail::KemDraws draws = hashes_.draws(decrypted->message, parts->public_key);
    const ct::Choice is_honest =
        decrypted->is_valid & encryption_.reproduces(parts->public_key, decrypted->message, draws.coins, ciphertext);
    for (std::size_t k = 0; k < draws.seed.size(); ++k)
      draws.seed[k] ^= static_cast<std::uint8_t>(~is_honest.mask() & (draws.seed[k] ^ parts->rejection[k]));
    return hashes_.shared_key(draws.seed, sent);
  }

 private:
  struct Parts {
    ByteView rejection, own, public_key;
  };

  Result<Parts> parts_of(const KemSecretKey& secret) const {
    ByteView rest = secret.bytes();
    if (rest.size() != secret_key_size()) return detail::wrong_length(rest.size(), "a secret key", secret_key_size());
    const detail::WipedBytes checksum = hashes_.checksum(rest.first(rest.size() - Hashes::checksum_size));
    const Parts parts{detail::take(rest, sizes_.message), detail::take(rest, sizes_.secret),
                      detail::take(rest, sizes_.public_key)};
    if (ct::declare_public(ct::equal(checksum.data(), rest.data(), rest.size()))) return parts;
    return Refusal(Cause::bad_secret,
                   "the secret key does not match its checksum: it is damaged, or is for another set");
  }

  E encryption_;
  Hashes hashes_;
  EncryptionSizes sizes_ = encryption_.sizes();
};

}  // namespace isowalk
