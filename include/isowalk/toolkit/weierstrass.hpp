// The way in for a curve of any other form.
#pragma once

#include <isowalk/toolkit/detail/cubic_root.hpp>
#include <isowalk/toolkit/detail/models.hpp>
#include <isowalk/toolkit/point.hpp>

namespace isowalk::vartime {

/// An isomorphism from y^2 + a1 xy + a3 y = x^3 + a2 x^2 + a4 x + a6 to a `Curve`, whose B is 1 if it can be. It
/// depends only on those coefficients and the field, and is the identity if they are (0, A, 0, 1, 0).
template <QuadraticField F>
class MontgomeryModel {
 public:
  /// From a1, a2, a3, a4 and a6, over Fp2. Throws a Refusal if the curve is singular, or is no twist of a Montgomery
  /// curve.
  explicit MontgomeryModel(const std::array<F, 5>& invariants, const Progress& progress = {})
      : MontgomeryModel(invariants, Over::fp2, progress) {}
  /// Over either field. Over Fp, a point of order 2 is enough.
  MontgomeryModel(const std::array<F, 5>& invariants, Over field, const Progress& progress = {})
      : change_(find_change(invariants, field, progress)), curve_(change_.a, change_.b, field) {}

  /// The codomain.
  [[nodiscard]] const Curve<F>& curve() const { return curve_; }

  /// The image of (x, y). Throws a Refusal unless that is on the given curve.
  [[nodiscard]] Point<F> operator()(const F& x, const F& y) const {
    for (const F* const each : {&x, &y}) detail::require_one_field(*each, curve_.a());
    const F scale = sqr(change_.u_inverse);
    return curve_.point((x - change_.t) * scale,
                        (y + change_.half_a1 * x + change_.half_a3) * scale * change_.u_inverse);
  }

 private:
  struct Change {
    F half_a1, half_a3, t, u_inverse, a, b;
  };

  static Change find_change(const std::array<F, 5>& invariants, Over over, const Progress& progress) {
    const auto& [a1, a2, a3, a4, a6] = invariants;
    for (const F& each : invariants) {
      detail::require_one_field(each, a1);
      if (!detail::lies_in(over, each)) throw detail::outside_prime_field();
    }
    const auto integer = [field = a1.field()](std::uint64_t n) { return field.from_integer(n); };

    // Completing the square leaves x^3 + b x^2 + c x + d.
    const F half_a1 = a1 * integer(2).inverse(), half_a3 = a3 * integer(2).inverse();
    const F b = a2 + sqr(half_a1), c = a4 + a1 * half_a3, d = a6 + sqr(half_a3);
    const F discriminant =
        sqr(c) * (sqr(b) - integer(4) * c) + d * (b * (integer(18) * c - sqr(twice(b))) - integer(27) * d);
    if (detail::is_zero(discriminant)) throw Refusal(Cause::singular_curve, "the curve is singular");

    if (const auto root = detail::cubic_root(b, c, d, over, progress)) {
      const auto is_rational = [&](const detail::Model<F>& model) { return detail::lies_in(over, model.t); };
      const auto is_plain = [&](const detail::Model<F>& m) { return is_rational(m) && detail::has_root(m.s, over); };
      if (const auto model = detail::find_model(b, c, *root, is_plain))
        return {half_a1, half_a3, model->t, detail::inverse(square_root(model->s).value()), model->a, integer(1)};
      if (const auto model = detail::find_model(b, c, *root, is_rational))
        return {half_a1, half_a3, model->t, integer(1), model->a, model->s};
    }
    throw Refusal(Cause::no_montgomery_model, "the curve has no model B y^2 = x^3 + Ax^2 + x over its field");
  }

  Change change_;
  Curve<F> curve_;
};

}  // namespace isowalk::vartime
