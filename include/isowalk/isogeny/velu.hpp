// Odd degrees by Velu's formula, in Costello and Hisil's form: with h the polynomial whose roots are the kernel's
// x-coordinates, x goes to x (x^deg(h) h(1/x) / h(x))^2.
#pragma once

#include <bit>

#include <isowalk/curve/progression.hpp>
#include <isowalk/field/power.hpp>
#include <isowalk/isogeny/formula.hpp>

namespace isowalk {
namespace detail {

/// Two values of h, up to one common factor: at 1/x and at x, or at -1 and at 1.
template <Field F>
using KernelValues = std::array<F, 2>;

/// The factors of h from the first few multiples of a point, taken one at a time.
template <Field F>
class LinearFactors {
 public:
  LinearFactors() = default;
  LinearFactors(const Point<F>& generator, std::size_t count, const Curve<F>& e) {
    roots_.reserve(count);
    if (count > 0) roots_.emplace_back(generator);
    if (count < 2) return;
    const Progression multiples(generator, dbl(generator, e), generator, count - 1);
    for (const Point<F>& p : multiples.points()) roots_.emplace_back(p);
  }

  [[nodiscard]] bool empty() const { return roots_.empty(); }

  [[nodiscard]] KernelValues<F> at(const Point<F>& p) const {
    const ReusedHadamard<F> h(p);
    return product([&](const Hadamard<F>& root) { return cross_terms(h, root); });
  }

  [[nodiscard]] KernelValues<F> at_units() const {
    return product([](const Hadamard<F>& root) { return KernelValues<F>{root.sum, root.difference}; });
  }

 private:
  template <class Term>
  [[nodiscard]] KernelValues<F> product(const Term& term) const {
    KernelValues<F> values = term(roots_[0]);
    for (const Hadamard<F>& root : std::span(roots_).subspan(1)) {
      const auto [first, second] = term(root);
      values = F::products({values[0], first}, {values[1], second});
    }
    return values;
  }

  ct::WipedVector<Hadamard<F>> roots_;
};

constexpr FormulaCost linear_factors_cost(std::size_t count) {
  if (count == 0) return {};
  return {(count - 1) * add_cost, {.mul = 2 * (count - 1)}, {.mul = 4 * count - 2}};
}

/// (A' + 2 : A' - 2) = ((A + 2)^l h(-1)^8 : (A - 2)^l h(1)^8), as for Edwards curves (Moody and Shumow).
template <Field F>
Curve<F> odd_codomain(const Curve<F>& e, std::uint32_t degree, const KernelValues<F>& values) {
  KernelValues<F> at_units = values;
  for (int k = 0; k < 3; ++k) at_units = F::squares(at_units[0], at_units[1]);
  const Natural exponent(degree);
  const auto [a24, a24_minus] =
      F::products({power(e.a24, exponent), at_units[0]}, {power(e.a24_minus(), exponent), at_units[1]});
  return {a24, a24 - a24_minus};
}

/// What follows the values of h, whichever way they were found.
constexpr FormulaCost add_final_cost(FormulaCost cost, std::uint32_t degree) {
  cost.codomain += 2 * Operations{.mul = static_cast<std::uint64_t>(std::popcount(degree)),
                                  .sqr = static_cast<std::uint64_t>(34 - std::countl_zero(degree))};
  cost.evaluate += {.mul = 2, .sqr = 2};
  return cost;
}

}  // namespace detail

template <Field F>
class VeluIsogeny {
 public:
  VeluIsogeny(const Curve<F>& e, const Point<F>& kernel, std::uint32_t degree)
      : domain_(e), degree_(degree), factors_(kernel, degree / 2, e) {}

  [[nodiscard]] Curve<F> codomain() const { return detail::odd_codomain(domain_, degree_, factors_.at_units()); }

  void evaluate(std::span<Point<F>> points) const {
    for (Point<F>& p : points) {
      const auto [numerator, denominator] = factors_.at(p);
      p = detail::scale_by_squares(p.x, p.z, numerator, denominator);
    }
  }

 private:
  Curve<F> domain_;
  std::uint32_t degree_;
  detail::LinearFactors<F> factors_;
};

namespace formula {

/// About 2l multiplications for each point.
struct Velu {
  struct Recipe {
    std::uint32_t degree;
    FormulaCost cost;
  };

  static Recipe recipe(std::uint32_t degree, const CostModel& /*costs*/) {
    return {degree, detail::add_final_cost(detail::linear_factors_cost(degree / 2), degree)};
  }

  template <Field F>
  static VeluIsogeny<F> isogeny(const Recipe& recipe, const Curve<F>& e, const Point<F>& kernel) {
    return {e, kernel, recipe.degree};
  }
};

}  // namespace formula
}  // namespace isowalk
