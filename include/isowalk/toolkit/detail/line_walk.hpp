// The steps of a quotient on the line, and the curve over the right field that they lead to.
//
// If x -> f(x) has the leading coefficient L, it takes B y^2 = x^3 + Ax^2 + x to (B/L) y^2 = x^3 + A'x^2 + x, where B/L
// counts up to a square. Over Fp2, L is a square unless the degree is even and the curve ordinary.
#pragma once

#include <isowalk/toolkit/detail/steps.hpp>
#include <isowalk/toolkit/torsion.hpp>

namespace isowalk::vartime::detail {

/// Its codomain depends on the kernel alone, and not on the strategy or the formula. Stored isogenies rely on that
/// model, so no release may change it.
template <QuadraticField F>
class LineWalk {
 public:
  /// The kernel point's order divides this one, which is above 1. Throws OrderFallsShort unless they are equal.
  LineWalk(const Curve<F>& domain, const XPoint<F>& generator, std::vector<Factor> order, const Walker<F>& walker,
           const Progress& progress)
      : codomain(domain), domain_(domain), ground_(ground_of(domain)), line_(domain.x_only()) {
    const Equation<F>& e = Access::equation(domain);

    const bool may_twist = order[0].prime == 2 && (e.over == Over::fp || !is_known_supersingular(domain));
    if (may_twist || e.scale.is_imaginary) scale_ = {e.scale.b, ground_.one};
    is_imaginary_ = e.scale.is_imaginary;

    XPoint<F> kernel = generator;
    take_single_two_steps(kernel, order, progress);
    const std::size_t taken = steps.size();
    if (!order.empty()) line_ = walker(line_, kernel, order, steps, progress);
    for (const auto& step : std::span(steps).subspan(taken)) follow_scale(*step);
    codomain = !scale_ ? Access::with_coefficient(domain, coefficient()) : e.over == Over::fp ? over_fp() : over_fp2();
  }

  Steps<F> steps;
  Curve<F> codomain;

 private:
  [[nodiscard]] F coefficient() const { return steps.empty() ? domain_.a() : value_of(line_.coefficient_fraction()); }

  /// An odd step's L is the square of the product of its (l - 1)/2 roots, which are imaginary just if B is.
  void follow_scale(const KeptStep<F>& step) {
    if (!scale_) return;
    if (step.degree() % 2 == 1) {
      if (is_imaginary_ && step.degree() % 4 == 3) scale_->numerator = -scale_->numerator;
      return;
    }
    RationalSteps<F> parts;
    step.describe(parts);
    for (const RationalStep<F>& part : parts) {
      const auto [numerator, denominator] = leading_coefficient(part);
      scale_by(*scale_, {denominator, numerator});
    }
    is_imaginary_ = !lies_in(domain_.over(), scale_->numerator * scale_->denominator.conjugate());
  }

  /// Goes by 2-isogenies until the kernel is not above (0, 0) and its power of 2 is a power of 4. A strategy may put an
  /// odd power's 2-isogeny anywhere, and the codomain's model would show where.
  void take_single_two_steps(XPoint<F>& kernel, std::vector<Factor>& order, const Progress& progress) {
    while (!order.empty() && order[0].prime == 2) {
      std::vector<Factor> half = order;
      if (--half[0].exponent == 0) half.erase(half.begin());
      const XPoint<F> leaf = times_product(XMultiples<F>{line_}, kernel, half, progress);
      require_finite(leaf);
      const bool is_origin = is_zero(leaf.x);
      const bool was_even = order[0].exponent % 2 == 0;
      if (!is_origin && was_even) return;
      const KeptStep<F>& step = *steps.emplace_back(is_origin ? origin_step() : small_step(2, leaf));
      if (!half.empty()) step.evaluate({&kernel, 1});
      line_ = step.codomain();
      follow_scale(step);
      order = half;
      if (!is_origin) return;  // (0, 0) now generates the dual's kernel, which a cyclic kernel avoids.
    }
  }

  /// Its codomain has the roots 0, A + 2 and A - 2, with the derivatives A^2 - 4, 4(A + 2) and 4(2 - A). One of those
  /// is a square in Fp2. If none is in Fp, or only the first root is rational, the codomain has an imaginary B.
  [[nodiscard]] std::unique_ptr<KeptStep<F>> origin_step() const {
    const F a = coefficient(), two = is_positive(twice(ground_.one)) ? twice(ground_.one) : -twice(ground_.one);
    const std::array roots{ground_.zero, a + two, a - two};
    const std::array derivatives{roots[1] * roots[2], twice(two) * roots[1], -twice(two) * roots[2]};
    const auto has_model = [&](const F& each) { return !is_imaginary_ && has_root(each, domain_.over()); };
    const auto k = static_cast<std::size_t>(std::ranges::find_if(derivatives, has_model) - derivatives.begin()) % 3;
    const auto any = [](const Model<F>& /*model*/) { return true; };
    return std::make_unique<ModelStep<F>>(ground_, find_model_at(-twice(a), roots[k], derivatives[k], any).value(), &a);
  }

  /// B becomes 1 or i. -1 is no square, and changes the sign of A.
  Curve<F> over_fp() {
    F a = coefficient();
    if (legendre(value_of(*scale_).parts()[is_imaginary_ ? 1 : 0]) < 0) {
      a = -a;
      steps.push_back(std::make_unique<ModelStep<F>>(ground_, Model<F>{ground_.zero, -ground_.one, a}));
    }
    return Access::relative(domain_, a, is_imaginary_ ? a.field().i() : ground_.one, Over::fp);
  }

  /// B stays, in another model if need be. No twist comes from a curve that is none.
  Curve<F> over_fp2() {
    Curve<F> same_b = Access::with_coefficient(domain_, coefficient());
    if (has_root(scale_->numerator * scale_->denominator * domain_.b())) return same_b;
    const auto model = find_model(same_b.a(), [](const Model<F>& each) { return !has_root(each.s); });
    if (model) {
      steps.push_back(std::make_unique<ModelStep<F>>(ground_, *model));
      return Access::with_coefficient(domain_, model->a);
    }
    if (is_twist(domain_)) return side_of(same_b, false);
    throw Refusal(
        Cause::no_montgomery_model,
        "the curve is ordinary, and its quotient by a kernel point has no model y^2 = x^3 + Ax^2 + x over Fp2");
  }

  const Curve<F>& domain_;
  const Ground<F>& ground_;
  XCurve<F> line_;
  std::optional<Fraction<F>> scale_;  ///< B/L so far. Empty where B cannot change.
  bool is_imaginary_;
};

}  // namespace isowalk::vartime::detail
