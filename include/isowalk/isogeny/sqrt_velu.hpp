// Square-root Velu (Bernstein, De Feo, Leroux and Smith, "Faster computation of isogenies of large prime degree").
//
// Most kernel points are I + J or I - J, for b baby steps J = 1, 3, ..., 2b - 1 and g giant steps I = 2b, 6b, 10b, ...
// The two factors of h(x) for one (I, J) are a quadratic in z = x(I). Divided by z x(J), and with
// (w, y) = ((z + 1/z)/2, (z - 1/z)/2) for each step, it is, for x = X/Z, s = X^2 + Z^2, d = X^2 - Z^2 and t = 2XZ,
//
//     (w(J) s - t) w - (s + t w(J) + A t) - y(J) d y.
//
// Replacing x by 1/x changes only the sign of d. So one product over J, evaluated at each giant step from one table of
// the powers of w, gives both h(x) and h(1/x).
#pragma once

#include <isowalk/field/detail/inversion.hpp>
#include <isowalk/isogeny/velu.hpp>
#include <isowalk/poly/detail/power_table.hpp>
#include <isowalk/poly/detail/product_tree.hpp>

namespace isowalk {

/// How the (l - 1)/2 multiples of a kernel point divide into baby steps, giant steps and the rest.
struct SqrtVeluRecipe {
  /// For 1 <= baby_steps <= degree / 4.
  SqrtVeluRecipe(std::uint32_t prime, std::size_t baby_steps, const CostModel& cost_model)
      : degree(prime), baby(baby_steps), costs(cost_model) {
    if (baby == 0 || baby > degree / 4) throw std::invalid_argument("square-root Velu needs 1 to degree/4 baby steps");
    giant = (degree - 1) / (4 * baby);
    remaining = (degree - 1) / 2 - 2 * baby * giant;
    cost = count_operations();
  }

  std::uint32_t degree;
  std::size_t baby;           ///< b, the number of baby steps.
  std::size_t giant = 0;      ///< g, the number of giant steps.
  std::size_t remaining = 0;  ///< The multiples 2, 4, ... that no I + J or I - J reaches.
  CostModel costs;            ///< The backend's, which choose among ways to multiply polynomials.
  FormulaCost cost;           ///< Of the step.

 private:
  [[nodiscard, gnu::cold]] FormulaCost count_operations() const {
    const detail::TableShape table(giant, baby, costs);
    const std::size_t steps = baby + giant;
    const Operations joins{.mul = 2 * (giant - 1) + (remaining > 0 ? 2 : 0)};

    FormulaCost total = detail::linear_factors_cost(remaining);
    const std::size_t ends = std::min<std::size_t>(baby, 2) + std::min<std::size_t>(giant, 2);
    total.setup += (steps + 1) * add_cost + Operations{.mul = 4 * (steps + ends) + 1, .invert = 1, .add = 2 * steps} +
                   table.setup_cost();
    total.codomain += 2 * (detail::product_tree_cost(baby, false, costs) + table.evaluation_cost(baby)) + joins;
    total.evaluate += Operations{.mul = 2, .sqr = 2, .add = 2 * steps + 6} +
                      (3 * baby + giant) * detail::fixed_product_cost(costs) +
                      detail::product_tree_cost(baby, true, costs) + table.evaluation_cost(baby) +
                      table.evaluation_cost(baby - 1) + joins;
    return detail::odd_step_cost(total, degree);
  }
};

namespace detail {

/// s, d and t of a point. 1M + 2S.
template <Field F>
struct QuadraticTerms {
  explicit QuadraticTerms(const ReusedPoint<F>& p) : t(twice(Reused<F>::product({p.x, p.z}))) {
    const auto [xx, zz] = Reused<F>::squares(p.x, p.z);
    s = xx + zz;
    d = xx - zz;
  }
  F s, d, t;
};

/// Baby or giant steps as affine (w, y).
template <Field F>
struct AffineSteps {
  AffineSteps() = default;
  AffineSteps(const Progression<F>& steps, std::span<const F> half_inverses, const CostModel& costs) {
    Buffer<F> differences;
    for (auto* list : {&w, &differences}) list->reserve(steps.points().size());
    for (const auto& [half, half_inverse] : steps.ratios(half_inverses)) {
      w.push_back(half + half_inverse);
      differences.push_back(half - half_inverse);
    }
    y = {differences, costs};
  }

  Buffer<F> w;
  FixedFactors<F> y;
};

/// The kernel's three kinds of points, and the curve's A: one inversion for all.
template <Field F>
struct KernelSteps {
  KernelSteps(const Curve<F>& e, const Point<F>& kernel, const SqrtVeluRecipe& recipe, Workers workers) {
    const Point<F> doubled = dbl(kernel, e);
    Progression<F> baby_points, giant_points;
    const auto walk = [&] {
      baby_points = {kernel, kernel, doubled, recipe.baby};
      const Point<F>* const middle = &baby_points.points()[recipe.baby / 2];
      const Point<F> stride = recipe.baby % 2 == 1 ? dbl(*middle, e) : add(*middle, *(middle - 1), doubled);
      giant_points = {stride, stride, dbl(stride, e), recipe.giant};
    };
    workers.both(walk, [&] { remaining = {doubled, recipe.remaining, e}; });

    Buffer<F> inverses{e.c24};
    for (const auto ends : {baby_points.ends(), giant_points.ends()}) {
      for (const Point<F>& p : ends) {
        inverses.push_back(twice(p.x));
        inverses.push_back(twice(p.z));
      }
    }
    invert_all<F>(inverses);
    a = twice(twice(e.a24) - e.c24) * inverses[0];

    const std::size_t baby_inverses = 2 * baby_points.ends().size();
    const auto make_giants = [&] {
      giants = {giant_points, std::span(inverses).subspan(1 + baby_inverses), recipe.costs};
    };
    const auto make_babies = [&] {
      babies = {baby_points, std::span(inverses).subspan(1, baby_inverses), recipe.costs};
      baby_w = {babies.w, recipe.costs};
    };
    workers.both(make_giants, make_babies);
  }

  AffineSteps<F> babies, giants;
  FixedFactors<F> baby_w;
  LinearFactors<F> remaining;
  F a;
};

}  // namespace detail

/// A step of odd degree l, from polynomials of degree about sqrt(l)/2. Timing depends only on the recipe.
template <Field F>
class SqrtVeluIsogeny {
 public:
  /// The kernel point's order is the recipe's degree.
  SqrtVeluIsogeny(const Curve<F>& e, const Point<F>& kernel, const SqrtVeluRecipe& recipe, Workers workers = {})
      : recipe_(recipe),
        domain_(e),
        steps_(e, kernel, recipe, workers),
        table_(steps_.giants.w, recipe.baby, recipe.costs, workers) {}

  /// From h(-1) and h(1). There d vanishes, and s = 2 and t = 2x. Signs do not survive the eighth power.
  [[nodiscard]] Curve<F> codomain() const {
    detail::ProductTree<F> tree(recipe_.baby, recipe_.costs);
    const auto& w = steps_.babies.w;
    const F one = steps_.a.field().one();
    const auto at_minus_one = tree.product([&](std::size_t j) {
      return detail::SplitPolynomial<F>{{w[j] + steps_.a - one, w[j] + one}, {}};
    });
    const auto at_one = tree.product([&](std::size_t j) {
      return detail::SplitPolynomial<F>{{w[j] + steps_.a + one, one - w[j]}, {}};
    });
    const auto values = table_.evaluate(at_minus_one.u, at_one.u);
    const auto term = [&](std::size_t i) { return Values{values[0][i], values[1][i]}; };
    return detail::odd_codomain(domain_, recipe_.degree,
                                join(term, [&] { return steps_.remaining.at_minus_and_plus_one(); }));
  }

  /// Replaces each point by its image.
  void evaluate(std::span<Point<F>> points) const {
    if (points.empty()) return;
    detail::ProductTree<F> tree(recipe_.baby, recipe_.costs);
    for (Point<F>& p : points) {
      const auto [numerator, denominator] = values_at(p, tree);
      detail::scale_by_squares(p, p, numerator, denominator);
    }
  }

 private:
  using Values = detail::KernelValues<F>;

  [[nodiscard]] Values values_at(const Point<F>& p, detail::ProductTree<F>& tree) const {
    const detail::QuadraticTerms q{detail::ReusedPoint<F>(p)};
    const F shared = -(q.s + steps_.a * q.t);
    const auto ws = steps_.baby_w.times(&q.s, 0);
    const auto wt = steps_.baby_w.times(&q.t, 0);
    const auto yd = steps_.babies.y.times(&q.d, 0);
    const auto product = tree.product([&](std::size_t j) {
      return detail::SplitPolynomial<F>{{shared - wt[j], ws[j] - q.t}, {yd[j]}};
    });
    const auto values = table_.evaluate(product.u, product.v);
    const auto odd = steps_.giants.y.times(values[1].data(), 1);
    const auto term = [&](std::size_t i) { return Values{values[0][i] + odd[i], values[0][i] - odd[i]}; };
    return join(term, [&] { return steps_.remaining.at_point(p); });
  }

  /// The product over the giant steps and the remaining points.
  template <class Term, class Remaining>
  [[nodiscard]] Values join(const Term& term, const Remaining& remaining) const {
    Values values = term(0);
    const auto take = [&](const Values& next) { values = F::products({values[0], next[0]}, {values[1], next[1]}); };
    for (std::size_t i = 1; i < recipe_.giant; ++i) take(term(i));
    if (!steps_.remaining.empty()) take(remaining());
    return values;
  }

  SqrtVeluRecipe recipe_;
  Curve<F> domain_;
  detail::KernelSteps<F> steps_;
  detail::PowerTable<F> table_;
};

namespace formula {

/// The policy for `SqrtVeluIsogeny`, with the number of baby steps that costs least for each degree.
struct SqrtVelu {
  using Recipe = SqrtVeluRecipe;

  /// Tries each number up to sqrt(degree/2).
  [[gnu::cold]] static Recipe recipe(std::uint32_t degree, const CostModel& costs) {
    Recipe best(degree, 1, costs);
    for (std::size_t baby = 2; 2 * baby * baby <= degree; ++baby) {
      const Recipe candidate(degree, baby, costs);
      if (candidate.cost.typical(costs) < best.cost.typical(costs)) best = candidate;
    }
    return best;
  }

  template <Field F>
  static SqrtVeluIsogeny<F> isogeny(const Recipe& recipe, const Curve<F>& e, const Point<F>& kernel,
                                    Workers workers = {}) {
    return {e, kernel, recipe, workers};
  }
};

}  // namespace formula
}  // namespace isowalk
