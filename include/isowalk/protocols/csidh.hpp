#pragma once

#include <isowalk/field/fp.hpp>
#include <isowalk/params/csidh_512.hpp>
#include <isowalk/protocols/csidh/detail/class_group_action.hpp>
#include <isowalk/protocols/csidh/detail/supersingular.hpp>
#include <isowalk/protocols/csidh/keys.hpp>
#include <isowalk/protocols/csidh/params.hpp>
#include <isowalk/protocols/detail/encode_element.hpp>
#include <isowalk/protocols/session_key.hpp>
#include <isowalk/strategy/optimal.hpp>

namespace isowalk {

/// CSIDH, which has no roles. A baseline for comparison: the quantum security of CSIDH-512 is DISPUTED.
///
/// Its time varies with the random points that it draws, and not with the secret. Safe to share among threads.
template <CsidhParams P = params::Csidh512, BackendFor<CsidhPrime<P>> Backend = backend::DefaultScalar,
          Strategy S = strategy::Optimal, FormulaFor<Fp<CsidhPrime<P>, Backend>> Formula = formula::Auto>
class Csidh {
  using F = Fp<CsidhPrime<P>, Backend>;

 public:
  using FieldType = FpField<CsidhPrime<P>, Backend>;

  /// The strategy and the formula plan for `costs`.
  explicit Csidh(S strategy = {}, Formula formula = {}, const CostModel& costs = csidh_costs)
      : action_(P::primes, P::bound, std::move(strategy), std::move(formula), costs) {}

  [[nodiscard]] const FieldType& field() const { return field_; }
  [[nodiscard]] static std::string_view backend_name() { return Backend::name(); }
  /// What is known against it, in one line.
  [[nodiscard]] static std::string security() { return std::string(csidh_status); }

  /// A new secret, with its public key.
  template <RandomSource Random = SystemRandom>
  [[nodiscard]] CsidhKeyPair keygen(Random&& random = {}) const {
    CsidhSecretKey secret = random_secret(random);
    CsidhPublicKey key = public_key(secret, random);
    return {std::move(secret), std::move(key)};
  }

  /// Each exponent is uniform within the bound.
  template <RandomSource Random = SystemRandom>
  [[nodiscard]] static CsidhSecretKey random_secret(Random&& random = {}) {
    constexpr unsigned mask = std::bit_ceil(unsigned{2 * P::bound + 1}) - 1;
    const auto draw = [&]() -> std::optional<std::int8_t> {
      std::array<std::uint8_t, 1> byte{};
      random.fill(byte);
      const int exponent = static_cast<int>(byte[0] & mask) - P::bound;
      if (!ct::declare_public(is_in_range(exponent))) return std::nullopt;
      return static_cast<std::int8_t>(exponent);
    };
    CsidhSecretKey secret;
    while (secret.exponents.size() < P::primes.size()) secret.exponents.push_back(detail::draw_until_accepted(draw));
    return secret;
  }

  /// Throws a Refusal if the secret is out of range. The key does not depend on `random`.
  template <RandomSource Random = SystemRandom>
  [[nodiscard]] CsidhPublicKey public_key(const CsidhSecretKey& secret, Random&& random = {}) const {
    if (!is_in_range(secret)) throw out_of_range();
    return {detail::join<Bytes>(detail::encode_element(action_(field_.zero(), secret.exponents, random)))};
  }

  /// The coefficient of the shared curve, or why the peer's key is refused.
  template <RandomSource Random = SystemRandom>
  Result<SharedSecret> derive(const CsidhSecretKey& secret, const CsidhPublicKey& peer, Random&& random = {}) const {
    if (!is_in_range(secret)) return out_of_range();
    if (const auto refusal = refusal_of(peer)) return *refusal;
    return SharedSecret(detail::encode_element(action_(*field_.decode(peer.bytes), secret.exponents, random)));
  }

  /// Empty exactly if the key is that of a supersingular curve.
  [[nodiscard]] std::optional<Refusal> refusal_of(const CsidhPublicKey& key) const {
    if (key.bytes.size() != field_.byte_size())
      return detail::wrong_length(key.bytes.size(), "a key", field_.byte_size());
    const auto a = field_.decode(key.bytes);
    if (!a) return Refusal(Cause::coordinate_too_large, "the coefficient is not below p");
    const Curve<F> curve = Curve<F>::from_coefficient(*a);
    if (curve.is_singular().reveal_vartime()) return Refusal(Cause::singular_curve, "the curve is singular");
    if (detail::is_supersingular_vartime(curve, P::primes)) return std::nullopt;
    return Refusal(Cause::not_supersingular, "the curve is not supersingular");
  }

  /// The key to use in place of the raw value. The set's name stands where a fingerprint would.
  [[nodiscard]] static SessionKey session_key(const CsidhPublicKey& own, const CsidhPublicKey& peer,
                                              const SharedSecret& raw) {
    constexpr std::size_t size = csidh_key_size<P>;
    return detail::hash_session("csidh", Bytes(P::name.begin(), P::name.end()), size, size, own.bytes, peer.bytes, raw);
  }

 private:
  static ct::Choice is_in_range(std::int64_t exponent) {
    return !ct::Choice::from_bit(static_cast<std::uint64_t>((P::bound - exponent) | (P::bound + exponent)) >> 63U);
  }

  static bool is_in_range(const CsidhSecretKey& secret) {
    ct::Choice all = ct::Choice::from_bit(secret.exponents.size() == P::primes.size() ? 1 : 0);
    for (const std::int8_t exponent : secret.exponents) all = all & is_in_range(exponent);
    return ct::declare_public(all);
  }

  static Refusal out_of_range() {
    return {Cause::bad_secret, "the secret is out of range: it must have " + std::to_string(P::primes.size()) +
                                   " exponents from -" + std::to_string(P::bound) + " to " + std::to_string(P::bound)};
  }

  FieldType field_;
  detail::ClassGroupAction<F, S, Formula> action_;
};

}  // namespace isowalk
