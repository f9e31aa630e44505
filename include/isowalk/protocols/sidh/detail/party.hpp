// One role of a two-role exchange: its secrets and masks, and the isogeny that a secret stands for.
#pragma once

#include <isowalk/curve/ladder.hpp>
#include <isowalk/isogeny/chain.hpp>
#include <isowalk/params/scheme.hpp>
#include <isowalk/protocols/sidh/detail/secret_digits.hpp>
#include <isowalk/protocols/sidh/detail/unit_space.hpp>

namespace isowalk::detail {

inline Degree degree_under(const SchemeRules& rules) { return rules.hides_degree() ? Degree::secret : Degree::whole; }

/// Without `MayHideDegree` it takes only SIDH's and M-SIDH's rules, and none of the code for secret degrees is
/// compiled.
template <Field F, FormulaFor<F> Formula, bool MayHideDegree>
class Party {
 public:
  /// The start curve must outlive this.
  template <Strategy S>
  [[gnu::cold]] Party(const ParameterSet& set, const SchemeRules& rules, Role role, const AffineCurve<F>& start,
                      const Basis<F>& basis, const S& strategy, const Formula& formula, const CostModel& costs,
                      std::size_t threads)
      : start_(start),
        basis_(basis),
        secrets_(secret_bound(rules.secret, set.side(role).factors)),
        masks_(set.side(other(role)).factors),
        chain_(set.side(role).factors, strategy, costs, formula, threads, degree_under(rules)) {
    std::size_t bits = secrets_.bits();
    if constexpr (MayHideDegree) {
      if (rules.hides_degree()) {
        hidden_ = Hidden{{rules.secret, set.side(role).factors}, UnitSpace(set.side(other(role)).factors)};
        bits = set.degree(role).bit_length();
      }
    }
    // Beyond this the ladder is a small part of key generation, and its table a large part of the memory.
    if (bits <= 512) fixed_base_.emplace(basis, bits, start.projective());
  }

  [[nodiscard]] const Basis<F>& basis() const { return basis_; }
  [[nodiscard]] const SecretSpace& secrets() const { return secrets_; }
  [[nodiscard]] const Chain<Formula>& chain() const { return chain_; }

  /// Calls `use` with the square roots of 1, or for a secret degree with the units.
  template <std::invocable<const MaskSpace&> Use>
  auto with_masks(const Use& use) const {
    if constexpr (MayHideDegree) {
      if (hidden_) return use(hidden_->masks);
    }
    return use(masks_);
  }

  /// The secret's kernel point on the start curve.
  [[nodiscard]] Point<F> start_kernel(const Scalar& secret) const {
    return kernel_of(secret, start_, [&](const Scalar& s) {
      return fixed_base_ ? (*fixed_base_)(s) : three_point_ladder(basis_, s, start_);
    });
  }

  /// The same on the curve of a peer's key.
  [[nodiscard]] Point<F> kernel_on(const Basis<F>& key, const Curve<F>& curve, const Scalar& secret) const {
    const AffineCurve affine(curve);
    return kernel_of(secret, affine, [&](const Scalar& s) { return three_point_ladder(key, s, affine); });
  }

  /// Replaces the other party's basis by its image under the isogeny from the start curve.
  void push(const Point<F>& kernel, PointTriple<F>& basis, const Progress& progress) const {
    if constexpr (MayHideDegree) {
      if (hidden_) {
        chain_.template run_secret<F>(start_.projective(), kernel, basis, ChainMode::with_basis, progress);
        return;
      }
    }
    chain_.run_with_basis(start_.projective(), kernel, basis, progress);
  }

  [[nodiscard]] Curve<F> quotient(const Curve<F>& curve, const Point<F>& kernel, const Progress& progress) const {
    if constexpr (MayHideDegree) {
      if (hidden_) return chain_.template run_secret<F>(curve, kernel, {}, ChainMode::plain, progress).curve;
    }
    return chain_.template run<F>(curve, kernel, {}, progress);
  }

  /// The same, with whether the kernel point has just the order that the secret says.
  [[nodiscard]] CheckedCodomain<F> checked_quotient(const Curve<F>& curve, const Point<F>& kernel,
                                                    [[maybe_unused]] const Scalar& secret,
                                                    const Progress& progress) const {
    if constexpr (MayHideDegree) {
      if (hidden_) {
        const auto end = chain_.template run_secret<F>(curve, kernel, {}, ChainMode::checked, progress);
        return {end.curve, end.kernel_is_valid & end.degree.equals(hidden_->digits.kernel_of(secret).degree)};
      }
    }
    return chain_.template run_checked<F>(curve, kernel, {}, progress);
  }

 private:
  struct Hidden {
    SecretDigits digits;
    UnitSpace masks;
  };

  /// `combine(s)` is P + [s]Q. For a secret degree, the kernel point is a multiple of that.
  template <std::invocable<const Scalar&> Combine>
  Point<F> kernel_of(const Scalar& secret, [[maybe_unused]] const AffineCurve<F>& e, const Combine& combine) const {
    if constexpr (MayHideDegree) {
      if (hidden_) {
        const HiddenKernel kernel = hidden_->digits.kernel_of(secret);
        const Point<F> whole = combine(kernel.s);
        return hidden_->digits.may_omit_steps() ? ladder(whole.affine_x(), kernel.cofactor, e) : whole;
      }
    }
    return combine(secret);
  }

  const AffineCurve<F>& start_;
  Basis<F> basis_;
  SecretSpace secrets_;
  MaskSpace masks_;
  Chain<Formula> chain_;
  std::conditional_t<MayHideDegree, std::optional<Hidden>, bool> hidden_{};
  std::optional<FixedBaseLadder<F>> fixed_base_;
};

}  // namespace isowalk::detail
