// The signature of Yoo, Azarderakhsh, Jalali, Jao and Soukharev, with Gorrie's batched inversions and compression.
#pragma once

#include <isowalk/protocols/sidh/proof_core.hpp>
#include <isowalk/protocols/sidh/unruh.hpp>

namespace isowalk {

/// BROKEN: the 2022 attacks recover the secret from the public key, and the soundness proof has a counterexample
/// (ePrint 2021/1023). For research only. Unruh's proof also assumes a response hash that keeps the length, and ours
/// has 32 bytes.
template <SidhExchange Exchange>
class BasicSignatureScheme {
 public:
  BasicSignatureScheme() = default;
  /// Throws a Refusal unless each degree is a prime power.
  explicit BasicSignatureScheme(Exchange exchange) : core_(std::move(exchange)) {}

  [[nodiscard]] const Exchange& exchange() const { return core_.exchange(); }
  [[nodiscard]] std::size_t rounds() const { return core_.rounds(); }
  [[nodiscard]] std::string security() const { return detail::proof_status(exchange().security()); }

  template <RandomSource Random = SystemRandom>
  [[nodiscard]] KeyPair<bob> keygen(Random&& random = {}) const {
    return exchange().template keygen<bob>(random);
  }

  /// Draws 32 bytes, which with the secret, the message and `compress` decide the result.
  template <RandomSource Random = SystemRandom>
  [[nodiscard]] Signature sign(const SecretKey<bob>& secret, const Message& message, const SignOptions& options = {},
                               Random&& random = {}) const {
    const ResponseForm form = options.compress ? ResponseForm::compressed : ResponseForm::plain;
    const PublicKey<bob> key = exchange().public_key(secret);
    ct::declare_public(key.bytes.data(), key.bytes.size());
    SeededRandom stream = round_randomness(secret, message, form, random);
    std::vector<SecretKey<alice>> nonces;
    while (nonces.size() < rounds()) nonces.push_back(exchange().template random_secret<alice>(stream));
    const auto rounds = core_.prove(secret, exchange().checks_images() ? nullptr : &key, nonces, form, options.rounds);
    return detail::UnruhTransform(exchange().parameters()).seal(key.bytes, message, form, rounds, stream);
  }

  /// For either form of signature.
  Result<Accepted> verify(const PublicKey<bob>& key, const Message& message, const Signature& signature,
                          const RoundOptions& options = {}) const {
    const detail::UnruhTransform transform(exchange().parameters());
    const auto parts = transform.parse(signature.bytes);
    if (!parts) return parts.refusal();
    const auto commitments = core_.commitments_vartime(key, parts->openings, parts->form, options);
    if (!commitments) return commitments.refusal();
    if (transform.matches(key.bytes, message, *parts, *commitments)) return Accepted{};
    return Refusal(Cause::bad_signature, "it does not match the message and the key");
  }

 private:
  /// One r under two challenges gives away the secret. Hashing in all that decides the challenges rules that out, even
  /// if the random source repeats.
  template <RandomSource Random>
  SeededRandom round_randomness(const SecretKey<bob>& secret, const Message& message, ResponseForm form,
                                Random& random) const {
    detail::WipedBytes fresh(32);
    random.fill(fresh);
    Shake256 hash;
    hash.absorb("isowalk-rounds/1")
        .absorb(fingerprint(exchange().parameters()))
        .absorb(std::array{static_cast<std::uint8_t>(form)});
    return SeededRandom(hash.absorb(secret.scalar.bytes()).absorb(message.digest()).absorb(fresh).squeeze(64));
  }

  detail::ProofCore<Exchange> core_;
};

/// BROKEN. The signature over a set whose degrees are prime powers.
template <Params P, class Backend = backend::Default, Strategy S = strategy::Optimal,
          FormulaPolicy Formula = formula::Auto>
using SignatureScheme = BasicSignatureScheme<Sidh<P, Backend, S, Formula>>;

}  // namespace isowalk
