// What a formula for one step is.
#pragma once

#include <span>

#include <isowalk/core/workers.hpp>
#include <isowalk/curve/montgomery.hpp>

namespace isowalk {

/// The operations of one step, from which strategies plan.
struct FormulaCost {
  Operations setup;     ///< Building the isogeny from its kernel point.
  Operations codomain;  ///< One call of codomain().
  Operations evaluate;  ///< Each point.

  /// The figure by which formulas are chosen. A step of an exchange pushes about three points and half a codomain.
  [[nodiscard]] constexpr double typical(const CostModel& costs) const {
    return costs(setup) + 0.5 * costs(codomain) + 3.5 * costs(evaluate);
  }
};

/// One step, built from its kernel point. `evaluate` replaces each point by its image.
template <class I, class F>
concept Isogeny = Field<F> && requires(const I& isogeny, std::span<Point<F>> points) {
  { isogeny.codomain() } -> std::same_as<Curve<F>>;
  isogeny.evaluate(points);
};

/// A policy for odd prime degrees above 3. Its recipe holds whatever depends on the degree alone.
template <class P>
concept FormulaPolicy = requires(const P policy, std::uint32_t degree, CostModel costs, typename P::Recipe recipe) {
  { policy.recipe(degree, costs) } -> std::same_as<typename P::Recipe>;
  { recipe.cost } -> std::convertible_to<FormulaCost>;
};

/// A `FormulaPolicy` whose `isogeny(recipe, curve, kernel)` builds a step over F. That may take `Workers` as an
/// optional fourth argument, and a chain with threads then lends them.
template <class P, class F>
concept FormulaFor =
    FormulaPolicy<P> && requires(const P policy, typename P::Recipe recipe, Curve<F> e, Point<F> kernel) {
      { policy.isogeny(recipe, e, kernel) } -> Isogeny<F>;
    };

namespace detail {

template <Field F, FormulaFor<F> Formula, class Helpers>
auto build_with_helpers(const Formula& formula, const typename Formula::Recipe& recipe, const Curve<F>& e,
                        const Point<F>& kernel, Helpers helpers) {
  if constexpr (requires { formula.isogeny(recipe, e, kernel, helpers); }) {
    return formula.isogeny(recipe, e, kernel, helpers);
  } else {
    return formula.isogeny(recipe, e, kernel);
  }
}

}  // namespace detail
}  // namespace isowalk
