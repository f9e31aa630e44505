// Odd degrees by Velu's formula, in the form of Costello and Hisil ("A simple and compact algorithm for SIDH with
// arbitrary degree isogenies", 2017). With h the kernel's polynomial, of degree d, x goes to x (x^d h(1/x) / h(x))^2.
#pragma once

#include <isowalk/isogeny/detail/kernel_polynomial.hpp>

namespace isowalk {

/// A step of odd degree l, from the first (l - 1)/2 multiples of its kernel point. Timing depends only on l.
template <Field F>
class VeluIsogeny {
 public:
  /// The kernel point's order is `degree`.
  VeluIsogeny(const Curve<F>& e, const Point<F>& kernel, std::uint32_t degree)
      : domain_(e), degree_(degree), factors_(kernel, degree / 2, e) {}

  [[nodiscard]] Curve<F> codomain() const {
    return detail::odd_codomain(domain_, degree_, factors_.at_minus_and_plus_one());
  }

  /// Replaces each point by its image.
  void evaluate(std::span<Point<F>> points) const {
    for (Point<F>& p : points) {
      const auto [numerator, denominator] = factors_.at_point(p);
      detail::scale_by_squares(p, p, numerator, denominator);
    }
  }

 private:
  Curve<F> domain_;
  std::uint32_t degree_;
  detail::LinearFactors<F> factors_;
};

/// The policies for steps of an odd prime degree above 3.
namespace formula {

/// The policy for `VeluIsogeny`: about 2l multiplications for each point.
struct Velu {
  /// This formula has nothing to work out from a degree but its cost.
  struct Recipe {
    std::uint32_t degree;
    FormulaCost cost;
  };

  static Recipe recipe(std::uint32_t degree, const CostModel& /*costs*/) {
    return {degree, detail::odd_step_cost(detail::linear_factors_cost(degree / 2), degree)};
  }

  template <Field F>
  static VeluIsogeny<F> isogeny(const Recipe& recipe, const Curve<F>& e, const Point<F>& kernel) {
    return {e, kernel, recipe.degree};
  }
};

}  // namespace formula
}  // namespace isowalk
