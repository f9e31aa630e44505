// Steps that are secretly real or dummies. A kernel point of any order that divides the chain's degree goes through the
// usual traversal, and a step is a dummy where its leaf is infinity. It does the same work, and keeps none of it.
#pragma once

#include <isowalk/isogeny/small_degree.hpp>

namespace isowalk::detail {

/// The isogeny, or else the identity on its domain.
template <Field F, Isogeny<F> I>
struct RealOrDummy {
  [[nodiscard]] Curve<F> codomain() const {
    const Curve<F> image = isogeny.codomain();
    return {select(is_real, image.a24, domain.a24), select(is_real, image.c24, domain.c24)};
  }

  void evaluate(std::span<Point<F>> points) const {
    Buffer<Point<F>> images(points.data(), points.size());
    isogeny.evaluate(std::span<Point<F>>(images));
    for (std::size_t k = 0; k < points.size(); ++k) swap_if(is_real, points[k], images[k]);
  }

  I isogeny;
  Curve<F> domain;
  ct::Choice is_real;
};

/// A formula whose steps are dummies at a kernel of infinity.
template <FormulaPolicy Formula>
struct WithDummies {
  using Recipe = typename Formula::Recipe;

  [[nodiscard]] Recipe recipe(std::uint32_t degree, const CostModel& costs) const {
    return formula.recipe(degree, costs);
  }

  template <Field F, class... Helpers>
  [[nodiscard]] auto isogeny(const Recipe& recipe, const Curve<F>& e, const Point<F>& kernel,
                             Helpers... helpers) const {
    const auto build = [&] {
      if constexpr (sizeof...(Helpers) == 0) {
        return formula.isogeny(recipe, e, kernel);
      } else {
        return build_with_helpers(formula, recipe, e, kernel, helpers...);
      }
    };
    return RealOrDummy<F, decltype(build())>{build(), e, is_real};
  }

  const Formula& formula;
  ct::Choice is_real;
};

/// A kernel of order 1, 2 or 4, as two steps of degree 2 that are each real or a dummy.
template <Field F>
class UpToFour {
  using Half = RealOrDummy<F, Isogeny2<F>>;

 public:
  UpToFour(const Curve<F>& e, const Point<F>& kernel)
      : first_(half(e, dbl(kernel, e))), second_(after(first_, kernel)) {}

  [[nodiscard]] Curve<F> codomain() const { return second_.codomain(); }
  void evaluate(std::span<Point<F>> points) const {
    first_.evaluate(points);
    second_.evaluate(points);
  }

  [[nodiscard]] ct::Choice has_order_four() const { return first_.is_real; }

 private:
  static Half half(const Curve<F>& e, const Point<F>& kernel) {
    return {Isogeny2<F>(kernel), e, !kernel.is_infinity()};
  }
  static Half after(const Half& first, const Point<F>& kernel) {
    Point<F> image = kernel;
    first.evaluate({&image, 1});
    return half(first.codomain(), image);
  }

  Half first_, second_;
};

inline constexpr FormulaCost up_to_four_cost{dbl_cost + isogeny2_cost.evaluate + isogeny2_cost.codomain,
                                             isogeny2_cost.codomain, 2 * isogeny2_cost.evaluate};

}  // namespace isowalk::detail
