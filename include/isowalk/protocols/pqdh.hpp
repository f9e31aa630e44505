// PQDH (Soukharev and Hess, "PQDH: A Quantum-Safe Replacement for Diffie-Hellman based on SIDH").
#pragma once

#include <isowalk/protocols/sidh/detail/session_key.hpp>
#include <isowalk/protocols/sidh/detail/status.hpp>
#include <isowalk/protocols/sidh/secret_encoding.hpp>

namespace isowalk {

/// It wipes itself. It and its copies serve one peer key.
struct PqdhSecretKey {
  SecretKey<Role::alice> as_alice;
  SecretKey<Role::bob> as_bob;
  detail::SecretRecord record = {};
};

/// An Alice key, then a Bob key. Any bytes will do: `derive` checks them.
struct PqdhPublicKey {
  Bytes bytes;

  friend bool operator==(const PqdhPublicKey&, const PqdhPublicKey&) = default;
};

/// What one party of PQDH holds for one exchange.
struct PqdhKeyPair {
  PqdhSecretKey secret;
  PqdhPublicKey public_key;
};

namespace detail {

[[gnu::cold]] inline Refusal reflected() { return {Cause::reflected_key, "it is this party's own key, reflected"}; }

/// The XOR of two j-invariants. A party's own key, sent back to it, would make that zero. On a tiny set, so may chance.
inline Result<SharedSecret> combine(const SharedSecret& first, const SharedSecret& second) {
  if (first == second) {
    return Refusal(Cause::reflected_key,
                   "both j-invariants are equal: it is this party's own key, reflected, or on a tiny set two honest "
                   "keys met by chance; draw new keys");
  }
  return SharedSecret(exclusive_or(first.bytes(), second.bytes()));
}

}  // namespace detail

/// Diffie-Hellman without roles: each party is both Alice and Bob. It is exactly as weak as its exchange, so BROKEN
/// over Sidh and over several Msidh sets. `security()` says which.
template <BaseExchange Exchange>
class Pqdh {
 public:
  Pqdh() = default;
  explicit Pqdh(Exchange exchange) : exchange_(std::move(exchange)) {}

  [[nodiscard]] const Exchange& exchange() const { return exchange_; }
  [[nodiscard]] std::string security() const { return detail::pqdh_status(exchange_.security()); }

  template <RandomSource Random = SystemRandom>
  [[nodiscard]] PqdhKeyPair keygen(Random&& random = {}) const {
    const KeyPair<alice> first = exchange_.template keygen<alice>(random);
    const KeyPair<bob> second = exchange_.template keygen<bob>(random);
    PqdhKeyPair pair{{first.secret, second.secret},
                     {detail::join<Bytes>(first.public_key.bytes, second.public_key.bytes)}};
    pair.secret.record.remember(pair.public_key.bytes);
    return pair;
  }

  /// The raw shared value, or why the peer's key is refused. The first key that passes validation binds the secret.
  template <Validation V = validation::Full>
  Result<SharedSecret> derive(const PqdhSecretKey& secret, const PqdhPublicKey& peer, V level = {}) const {
    const std::size_t size = 2 * exchange_.parameters().public_key_size();
    if (peer.bytes.size() != size) return detail::wrong_length(peer.bytes.size(), "a PQDH key", size);
    if (secret.record.knows(peer.bytes)) return detail::reflected();
    return secret.record.serve(peer.bytes, size, exchange_.waivers(),
                               [&] { return derive_halves(secret, peer.bytes, level); });
  }

  /// The key to use in place of the raw value.
  [[nodiscard]] SessionKey session_key(const PqdhPublicKey& own, const PqdhPublicKey& peer,
                                       const SharedSecret& raw) const {
    return detail::hash_session("pqdh", exchange_.parameters(), own.bytes, peer.bytes, raw, 2);
  }

 private:
  Result<SharedSecret> derive_halves(const PqdhSecretKey& secret, const Bytes& peer, validation::Level level) const {
    const auto middle = peer.begin() + static_cast<std::ptrdiff_t>(peer.size() / 2);
    const PublicKey<alice> first{Bytes(peer.begin(), middle)};
    const PublicKey<bob> second{Bytes(middle, peer.end())};
    // That the first half passed `kernel` depends on the secret, so no refusal that leaves it unbound may follow.
    if (level == validation::kernel) {
      if (const auto j = exchange_.j_invariant(second); !j) return j.refusal().about("in its Bob half");
    }
    const auto as_bob = exchange_.derive(detail::unbound(secret.as_bob), first, level);
    if (!as_bob) return as_bob.refusal().about("in its Alice half");
    const auto as_alice = exchange_.derive(detail::unbound(secret.as_alice), second, level);
    if (!as_alice) return as_alice.refusal().about("in its Bob half");
    return detail::combine(*as_alice, *as_bob);
  }

  Exchange exchange_;
};

/// Alice's secret, then Bob's.
template <BaseExchange E>
ct::WipedVector<std::uint8_t> encode_secret(const Pqdh<E>& pqdh, const PqdhSecretKey& secret) {
  return detail::join<detail::WipedBytes>(encode_secret(pqdh.exchange(), secret.as_alice),
                                          encode_secret(pqdh.exchange(), secret.as_bob));
}

template <BaseExchange E>
Result<PqdhSecretKey> decode_secret(const Pqdh<E>& pqdh, std::span<const std::uint8_t> bytes) {
  const std::size_t half = secret_size(pqdh.exchange());
  if (bytes.size() != 2 * half) return detail::wrong_length(bytes.size(), "a PQDH secret", 2 * half);
  const auto as_alice = decode_secret<alice>(pqdh.exchange(), bytes.first(half));
  const auto as_bob = decode_secret<bob>(pqdh.exchange(), bytes.last(half));
  if (!as_alice) return as_alice.refusal();
  if (!as_bob) return as_bob.refusal();
  return PqdhSecretKey{*as_alice, *as_bob};
}

}  // namespace isowalk
