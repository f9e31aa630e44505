// The way in for a curve of any other form.
#pragma once

#include <isowalk/toolkit/curve.hpp>
#include <isowalk/toolkit/detail/cubic_root.hpp>
#include <isowalk/toolkit/detail/models.hpp>

namespace isowalk::vartime {

/// An isomorphism from y^2 + a1 xy + a3 y = x^3 + a2 x^2 + a4 x + a6 to a `Curve`. It depends only on those
/// coefficients, and is the identity if they are (0, A, 0, 1, 0).
template <QuadraticField F>
class MontgomeryModel {
 public:
  /// From a1, a2, a3, a4 and a6. Throws a Refusal if the curve is singular, or has no such model over Fp2.
  explicit MontgomeryModel(const std::array<F, 5>& invariants, const Progress& progress = {})
      : change_(find_change(invariants, progress)), curve_(change_.a) {}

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
    F half_a1, half_a3, t, u_inverse, a;
  };

  static Change find_change(const std::array<F, 5>& invariants, const Progress& progress) {
    const auto& [a1, a2, a3, a4, a6] = invariants;
    for (const F& each : invariants) detail::require_one_field(each, a1);
    const auto integer = [field = a1.field()](std::uint64_t n) { return field.from_integer(n); };

    // Completing the square leaves x^3 + b x^2 + c x + d.
    const F half_a1 = a1 * integer(2).inverse(), half_a3 = a3 * integer(2).inverse();
    const F b = a2 + sqr(half_a1), c = a4 + a1 * half_a3, d = a6 + sqr(half_a3);
    const F discriminant =
        sqr(c) * (sqr(b) - integer(4) * c) + d * (b * (integer(18) * c - sqr(twice(b))) - integer(27) * d);
    if (detail::is_zero(discriminant)) throw Refusal(Cause::singular_curve, "the curve is singular");

    const auto root = detail::cubic_root(b, c, d, progress);
    const auto is_no_twist = [](const detail::Model<F>& model) { return is_square(model.s).reveal_vartime(); };
    const auto model = root ? detail::find_model(b, c, *root, is_no_twist) : std::nullopt;
    if (!model) {
      throw Refusal(Cause::no_montgomery_model,
                    "the curve has no model y^2 = x^3 + Ax^2 + x over Fp2; a supersingular curve has one just if it "
                    "has (p + 1)^2 points, and is otherwise a twist of such a curve");
    }
    return {half_a1, half_a3, model->t, square_root(model->s)->inverse(), model->a};
  }

  Change change_;
  Curve<F> curve_;
};

}  // namespace isowalk::vartime
