// The checks that one role makes of a key that it receives. docs/security.md says what each level proves.
#pragma once

#include <mutex>

#include <isowalk/core/progress.hpp>
#include <isowalk/curve/order.hpp>
#include <isowalk/params/parameter_set.hpp>
#include <isowalk/protocols/validation.hpp>

namespace isowalk::detail {

/// With `AlwaysPairs` it takes only M-SIDH's rules, and the validation without a known pairing is not compiled.
template <Field F, bool AlwaysPairs>
class KeyValidator {
 public:
  /// The start curve and the receiver's basis on it must outlive this.
  [[gnu::cold]] KeyValidator(const ParameterSet& set, Role receiver, const AffineCurve<F>& start, const Basis<F>& basis,
                             bool checks_pairing, std::size_t threads)
      : torsion_(set.side(receiver).factors),
        sender_degree_(set.degree(other(receiver))),
        start_(start),
        basis_(basis),
        checks_pairing_(checks_pairing),
        threads_(threads) {}

  [[nodiscard]] const Torsion& torsion() const { return torsion_; }

  /// e_N(P, Q)^(sender's degree), which a mask that squares to 1 leaves alone. Computed on first use.
  const F& expected_pairing() const {
    std::call_once(pairing_once_, [&] {
      pairing_ = power(weil_pairing(basis_, torsion_.order(), start_, threads_).value, sender_degree_);
    });
    return pairing_;
  }

  /// Why `full` validation refuses the key, if it does.
  [[nodiscard]] std::optional<Refusal> check(const Basis<F>& key, const Progress& progress) const {
    progress("validating", 0);
    if constexpr (!AlwaysPairs) {
      if (!checks_pairing_) return check_basis_vartime(key, torsion_, threads_);
    }
    return check_basis_vartime(key, torsion_, expected_pairing(), threads_);
  }

  /// The checks of any level that come before the secret is used.
  [[nodiscard]] std::optional<Refusal> check_at(validation::Level level, const Basis<F>& key, const Curve<F>& curve,
                                                const Progress& progress) const {
    if (level == validation::none) return std::nullopt;
    if (level == validation::kernel) {
      if (!ct::declare_public(curve.is_singular())) return std::nullopt;
      return curve_of_vartime(key).refusal();
    }
    if (level != validation::basis) return check(key, progress);
    progress("validating", 0);
    return check_orders_vartime(key, torsion_);
  }

 private:
  Torsion torsion_;
  Natural sender_degree_;
  const AffineCurve<F>& start_;
  const Basis<F>& basis_;
  bool checks_pairing_;
  std::size_t threads_;
  mutable std::once_flag pairing_once_;
  mutable F pairing_;
};

}  // namespace isowalk::detail
