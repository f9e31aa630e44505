#pragma once

#include <isowalk/core/detail/shared.hpp>
#include <isowalk/protocols/csidh/detail/class_group_action.hpp>
#include <isowalk/protocols/csidh/detail/supersingular.hpp>
#include <isowalk/protocols/session_key.hpp>
#include <isowalk/strategy/optimal.hpp>

namespace isowalk {

/// What `Csidh` and `Ctidh` share: a key exchange with lasting keys and no roles, whose quantum security is DISPUTED.
///
/// Its time varies with the random points that it draws, and not with the secret. It is immutable, cheap to copy and
/// safe to share among threads.
template <Field F, Strategy S, detail::BatchFormulaFor<F> Formula>
class BasicCsidh {
 public:
  using FieldType = detail::FieldOf<F>;

  /// The field is that of the set's prime, and the set must outlive this.
  BasicCsidh(FieldType field, detail::Packers<F> packers, const CsidhSet& set, S strategy, Formula formula,
             const CostModel& costs)
      : state_(std::make_shared<const State>(
            State{std::move(field), std::move(packers), set, {set, std::move(strategy), std::move(formula), costs}})) {}

  [[nodiscard]] const FieldType& field() const { return state_->field; }

  /// A new secret, uniform among the set's, with its public key.
  template <RandomSource Random = SystemRandom>
  [[nodiscard]] CsidhKeyPair keygen(Random&& random = {}) const {
    CsidhSecretKey secret = detail::random_exponents(state_->set, random);
    CsidhPublicKey key = public_key(secret, random);
    return {std::move(secret), std::move(key)};
  }

  /// Throws a Refusal if the secret is out of range. The key does not depend on `random`.
  template <RandomSource Random = SystemRandom>
  [[nodiscard]] CsidhPublicKey public_key(const CsidhSecretKey& secret, Random&& random = {}) const {
    if (const auto refusal = detail::refusal_of_exponents(state_->set, secret.exponents)) throw Refusal(*refusal);
    return {detail::join<Bytes>(act(field().zero(), secret, random))};
  }

  /// The coefficient of the shared curve, or why the peer's key is refused. That key is always validated.
  template <RandomSource Random = SystemRandom>
  Result<SharedSecret> derive(const CsidhSecretKey& secret, const CsidhPublicKey& peer, Random&& random = {}) const {
    if (const auto refusal = detail::refusal_of_exponents(state_->set, secret.exponents)) return *refusal;
    if (const auto refusal = refusal_of(peer)) return *refusal;
    return SharedSecret(act(*field().decode(peer.bytes), secret, random));
  }

  /// Empty for the key of a supersingular curve. No other that passes can be found in under 2^128 tries.
  [[nodiscard]] std::optional<Refusal> refusal_of(const CsidhPublicKey& key) const {
    if (key.bytes.size() != field().byte_size())
      return detail::wrong_length(key.bytes.size(), "a key", field().byte_size());
    const auto a = field().decode(key.bytes);
    if (!a) return Refusal(Cause::coordinate_too_large, "the coefficient is not below p");
    if (Curve<F>::from_coefficient(*a).is_singular().reveal_vartime())
      return Refusal(Cause::singular_curve, "the curve is singular");
    if (state_->packers.visit([&](const auto& packer) { return detail::is_supersingular_vartime(packer, *a); }))
      return std::nullopt;
    return Refusal(Cause::not_supersingular, "the curve is not supersingular");
  }

 private:
  template <RandomSource Random>
  auto act(const F& a, const CsidhSecretKey& secret, Random& random) const {
    return detail::encode_element(
        state_->packers.visit([&](const auto& packer) { return state_->action(packer, a, secret.exponents, random); }));
  }

  struct State {
    FieldType field;
    detail::Packers<F> packers;
    const CsidhSet& set;
    detail::ClassGroupAction<F, S, Formula> action;
  };

  detail::Shared<const State> state_;
};

namespace detail {

/// The name of the set's curves stands where a fingerprint would.
inline SessionKey csidh_session_key(const CsidhSet& set, std::size_t size, const Bytes& own, const Bytes& peer,
                                    const SharedSecret& raw) {
  return hash_session("csidh", Bytes(set.curves.begin(), set.curves.end()), size, size, own, peer, raw);
}

}  // namespace detail

/// `BasicCsidh` over a set that is a type.
template <detail::NamedPrimes P, const CsidhSet& Set, BackendFor<CsidhPrime<P>> Backend, Strategy S,
          FormulaFor<Fp<CsidhPrime<P>, Backend>> Formula>
class StaticCsidh : public BasicCsidh<Fp<CsidhPrime<P>, Backend>, S, Formula> {
  using OwnField = FpField<CsidhPrime<P>, Backend>;

 public:
  /// The strategy and the formula plan for `costs`.
  explicit StaticCsidh(S strategy = {}, Formula formula = {}, const CostModel& costs = csidh_costs)
      : StaticCsidh(OwnField(), std::move(strategy), std::move(formula), costs) {}

  /// That of the backend whose lanes it runs in.
  [[nodiscard]] static std::string_view backend_name() {
    return backend::detail::base_quad_backend<CsidhPrime<P>, Backend>();
  }

  /// Uniform among the set's keys.
  template <RandomSource Random = SystemRandom>
  [[nodiscard]] static CsidhSecretKey random_secret(Random&& random = {}) {
    return detail::random_exponents(Set, random);
  }

  /// The key to use in place of the raw value.
  [[nodiscard]] static SessionKey session_key(const CsidhPublicKey& own, const CsidhPublicKey& peer,
                                              const SharedSecret& raw) {
    return detail::csidh_session_key(Set, csidh_key_size<P>, own.bytes, peer.bytes, raw);
  }

 private:
  StaticCsidh(const OwnField& field, S strategy, Formula formula, const CostModel& costs)
      : StaticCsidh::BasicCsidh(field,
                                {field, backend::detail::find_base_quads<CsidhPrime<P>, Backend>(backend_name())}, Set,
                                std::move(strategy), std::move(formula), costs) {}
};

}  // namespace isowalk
