// The password-authenticated key exchanges of Soukharev and Hess. Each party has an Alice key. The password gives one
// Bob secret, and the raw value is the XOR of the j-invariants that it reaches from the two keys.
//
// WEAKNESSES, on top of those of the exchange, which is BROKEN for Sidh and for several Msidh sets:
//  - The key depends only on the public keys and the password. There is no forward secrecy: whoever learns the password
//    can compute the key of every recorded session.
//  - An eavesdropper who sees the key used can test passwords offline, so by default only generated ones are taken.
//  - Another generated password is no error. It gives another key, and confirming the key is left to the caller.
#pragma once

#include <optional>

#include <isowalk/hash/seeded_random.hpp>
#include <isowalk/protocols/password.hpp>
#include <isowalk/protocols/pqdh.hpp>

namespace isowalk {

/// How a party reaches the j-invariant of its own side. Both ways give one value, so the parties need not agree.
enum class PakePath : std::uint8_t {
  direct,    ///< The password's isogeny, from its own public key.
  textbook,  ///< As in PQDH: a public key for the password, then its own secret isogeny from that.
};

/// What the precomputation leaves for the online step. It is as secret as the password, and wipes itself.
struct PakePrecomputation {
  SecretKey<bob> password_secret;
  SharedSecret own_j;
  PublicKey<alice> own_key;
  detail::SecretRecord record;  ///< The party's secret's, so that both serve the same one peer key.
};

namespace detail {

/// The steps that all four variants are made of.
template <BaseExchange Exchange, PakePath Path>
class PakeSteps {
 public:
  PakeSteps() = default;
  explicit PakeSteps(Exchange exchange) : exchange_(std::move(exchange)) {}

  [[nodiscard]] const Exchange& exchange() const { return exchange_; }

  [[nodiscard]] std::string security() const { return pake_status(exchange_.security()); }

  template <RandomSource Random = SystemRandom>
  [[nodiscard]] KeyPair<alice> keygen(Random&& random = {}) const {
    return exchange_.template keygen<alice>(random);
  }

 protected:
  /// The password as it is hashed, or why it is refused.
  Result<Password> accepted(const Password& password) const {
    if (exchange_.waivers().weak_password && !password.bytes().empty()) return password;
    return as_generated(password);
  }

  /// Why the party's own pair is refused, if it is.
  [[nodiscard]] std::optional<Refusal> check_own(const KeyPair<alice>& own) const {
    if (auto refusal = own.secret.record.check_use(*exchange_.key_use())) return refusal;
    if (own.secret.scalar.bits() != exchange_.secret_bits(alice))
      return Refusal(Cause::bad_secret, "the secret is empty, or is for another set");
    return own.secret.record.check_own_key(own.public_key.bytes, [&] {
      const PublicKey<alice> again = exchange_.public_key(SecretKey<alice>{own.secret.scalar});
      ct::declare_public(again.bytes.data(), again.bytes.size());
      return share_a_curve(again, own.public_key);
    });
  }

  /// Masks change a key's points, and not its curve.
  [[nodiscard]] bool share_a_curve(const PublicKey<alice>& one, const PublicKey<alice>& two) const {
    const auto first = exchange_.j_invariant(one), second = exchange_.j_invariant(two);
    return first && second && *first == *second;
  }

  Result<PakePrecomputation> own_side(const KeyPair<alice>& own, const Password& password, ByteView salt,
                                      validation::Level level) const {
    SecretKey<bob> secret = password_secret(password, salt);
    const auto j = Path == PakePath::direct ? exchange_.derive(secret, own.public_key, level)
                                            : by_textbook(own.secret, secret, level);
    if (!j) return about_own_key(j.refusal());
    return PakePrecomputation{std::move(secret), *j, own.public_key, own.secret.record};
  }

  Result<SharedSecret> serve(const SecretRecord& record, const PublicKey<alice>& peer,
                             Callback<Result<SharedSecret>> derive) const {
    return record.serve(peer.bytes, exchange_.parameters().public_key_size(), exchange_.waivers(), derive);
  }

 private:
  static Refusal about_own_key(const Refusal& refusal) { return refusal.about("this party's own key is at fault"); }

  [[nodiscard]] Natural bob_bound() const {
    if constexpr (requires { exchange_.secret_bound(bob); }) {
      return exchange_.secret_bound(bob);
    } else {
      return exchange_.parameters().degree(bob);
    }
  }

  /// SHAKE256(password || salt), cut to the most bits that always give a secret: floor(log2 B) for a public degree.
  [[nodiscard]] SecretKey<bob> password_secret(const Password& password, ByteView salt) const {
    const std::size_t bits = bob_bound().bit_length() - 1;
    const Scalar cut =
        Scalar::from_bytes(Shake256().absorb(password.bytes()).absorb(salt).squeeze((bits + 7) / 8), bits);
    return {Scalar::from_bytes(cut.bytes(), exchange_.secret_bits(bob)), SecretRecord().unbound()};
  }

  Result<SharedSecret> by_textbook(const SecretKey<alice>& own, const SecretKey<bob>& password_secret,
                                   validation::Level level) const {
    // This key is never sent, so any mask will do. It would allow guessing the password, so it is wiped, and gets
    // only the check that takes constant time.
    SeededRandom fixed_mask("isowalk-pake");
    PublicKey<bob> key = exchange_.public_key(password_secret, fixed_mask);
    Result<SharedSecret> j =
        exchange_.derive(unbound(own), key, level == validation::none ? level : validation::Level::kernel);
    ct::wipe(key.bytes.data(), key.bytes.size());
    return j;
  }

  Exchange exchange_;
};

}  // namespace detail

/// PAKE, in which the password is hashed with both parties' curves. See the weaknesses at the top of this file.
template <BaseExchange Exchange, PakePath Path = PakePath::direct>
class Pake : public detail::PakeSteps<Exchange, Path> {
 public:
  using detail::PakeSteps<Exchange, Path>::PakeSteps;

  /// The raw shared value, or why a key or the password is refused. The first peer key that passes validation binds the
  /// party's secret.
  template <Validation V = validation::Full>
  Result<SharedSecret> derive(const KeyPair<alice>& own, const PublicKey<alice>& peer, const Password& password,
                              V level = {}) const {
    const auto exact = this->accepted(password);
    if (!exact) return exact.refusal();
    if (const auto refusal = this->check_own(own)) return *refusal;
    const auto peer_j = this->exchange().j_invariant(peer);
    if (!peer_j) return peer_j.refusal();
    const Bytes own_j = *this->exchange().j_invariant(own.public_key);
    if (*peer_j == own_j) return detail::reflected();
    return this->serve(own.secret.record, peer, [&]() -> Result<SharedSecret> {
      const auto state = this->own_side(own, *exact, detail::exclusive_or(own_j, *peer_j), level);
      if (!state) return state.refusal();
      const auto j = this->exchange().derive(state->password_secret, peer, level);
      return j ? detail::combine(state->own_j, *j) : j;
    });
  }

  /// The key to use in place of the raw value.
  [[nodiscard]] SessionKey session_key(const PublicKey<alice>& own, const PublicKey<alice>& peer,
                                       const SharedSecret& raw) const {
    return detail::hash_session("pake", this->exchange().parameters(), own.bytes, peer.bytes, raw);
  }
};

/// PAKE-P, which does its own side before the peer's key arrives. It has the weaknesses at the top of this file. Every
/// session under one password and counter uses the same secret isogeny, so no outcome here may depend on that.
template <BaseExchange Exchange, PakePath Path = PakePath::direct>
class PakeP : public detail::PakeSteps<Exchange, Path> {
 public:
  using detail::PakeSteps<Exchange, Path>::PakeSteps;

  /// Both parties give the same counter, or neither gives one. It is hashed as 8 little-endian bytes.
  template <Validation V = validation::Full>
  Result<PakePrecomputation> precompute(const KeyPair<alice>& own, const Password& password,
                                        std::optional<mp::UnsignedWord> counter = {}, V level = {}) const {
    const auto exact = this->accepted(password);
    if (!exact) return exact.refusal();
    if (const auto refusal = this->check_own(own)) return *refusal;
    const auto salt = detail::little_endian(counter.value_or(0));
    return this->own_side(own, *exact, detail::ByteView(salt).first(counter ? salt.size() : 0), level);
  }

  /// The online step: the raw shared value, or why the peer's key is refused.
  template <Validation V = validation::Full>
  Result<SharedSecret> derive(const PakePrecomputation& state, const PublicKey<alice>& peer, V level = {}) const {
    if (3 * state.own_j.bytes().size() != this->exchange().parameters().public_key_size()) {
      return Refusal(Cause::bad_secret, "the precomputation is for another set");
    }
    if (const auto refusal = state.record.check_use(*this->exchange().key_use())) return *refusal;
    if (peer == state.own_key || (this->exchange().has_masks() && this->share_a_curve(peer, state.own_key)))
      return detail::reflected();
    return this->serve(state.record, peer, [&] {
      const auto j = this->exchange().derive(state.password_secret, peer, level);
      return j ? combine_silently(state, *j) : j;
    });
  }

  /// The key to use in place of the raw value.
  [[nodiscard]] SessionKey session_key(const PublicKey<alice>& own, const PublicKey<alice>& peer,
                                       const SharedSecret& raw) const {
    return detail::hash_session("pake-p", this->exchange().parameters(), own.bytes, peer.bytes, raw);
  }

 private:
  /// A key on or near the party's curve makes the j-invariants equal exactly if it guesses a step of the
  /// password's isogeny. A refusal would confirm one guess in each session, so such a key gets an unrelated value, as a
  /// wrong password does. On a set whose secrets can be searched there is nothing to hide, and honest keys meet too.
  Result<SharedSecret> combine_silently(const PakePrecomputation& state, const SharedSecret& j) const {
    constexpr std::size_t searchable_bits = 40;
    if (std::min(this->exchange().secret_bits(alice), this->exchange().secret_bits(bob)) <= searchable_bits)
      return detail::combine(state.own_j, j);
    detail::WipedBytes raw = detail::exclusive_or(state.own_j.bytes(), j.bytes());
    const std::uint64_t are_equal = ct::equal(state.own_j.bytes().data(), j.bytes().data(), raw.size()).mask();
    const detail::WipedBytes unrelated = Shake256().absorb("isowalk-pake-reject/1").absorb(j.bytes()).squeeze(32);
    for (std::size_t k = 0; k < std::min(raw.size(), unrelated.size()); ++k)
      raw[k] |= static_cast<std::uint8_t>(unrelated[k] & are_equal);
    return SharedSecret(std::move(raw));
  }
};

/// PAKE-TB, which gives the values of Pake.
template <BaseExchange Exchange>
using PakeTb = Pake<Exchange, PakePath::textbook>;

/// PAKE-TB-P, which gives the values of PakeP.
template <BaseExchange Exchange>
using PakeTbP = PakeP<Exchange, PakePath::textbook>;

}  // namespace isowalk
