// Single steps, curve arithmetic and whole chains, on msidh-p992.
#include <isowalk/isowalk.hpp>

#include "harness.hpp"
#include "policies.hpp"

namespace isowalk::bench {
namespace {

using F = Fp2<PrimeOf<params::MsidhP992>>;

struct Start {
  [[nodiscard]] Point<F> kernel(std::uint32_t degree) const { return multiply(p, set.degree(alice) / degree, curve); }

  ParameterSet set = describe<params::MsidhP992>();
  Fp2Field<PrimeOf<params::MsidhP992>> field;
  Basis<F> basis = to_basis(field, set.alice);
  Point<F> p = Point<F>::affine(basis.xp);
  PointTriple<F> others = to_basis(field, set.bob).points();
  Curve<F> curve = basis.curve();
};

/// The step from its kernel point, its codomain, and three points pushed through it.
template <std::invocable<Point<F>> Build>
void add_step(const std::string& name, const Start& start, std::uint32_t degree, Build build) {
  const auto step = [&start, build, kernel = start.kernel(degree)] {
    const auto isogeny = build(kernel);
    PointTriple<F> points = start.others;
    isogeny.evaluate(points);
    return std::pair(isogeny.codomain(), points);
  };
  add(
      "step/" + name + "/" + std::to_string(degree), [step] { return step; }, benchmark::kMicrosecond);
}

template <FormulaPolicy Formula>
void add_odd_steps(const std::string& name, const Start& start) {
  for (const std::uint32_t degree : {7U, 19U, 37U, 61U, 101U, 223U, 409U, 809U}) {
    add_step(name, start, degree,
             [&start, recipe = Formula::recipe(degree, start.field.costs())](const Point<F>& kernel) {
               return Formula::isogeny(recipe, start.curve, kernel);
             });
  }
}

void add_all(const Start& start) {
  add_step("sike", start, 2, [](const Point<F>& kernel) { return Isogeny2(kernel); });
  add_step("sike", start, 3, [](const Point<F>& kernel) { return Isogeny3(kernel); });
  add_step("sike", start, 4, [](const Point<F>& kernel) { return Isogeny4(kernel); });
  add_odd_steps<formula::Velu>("velu", start);
  add_odd_steps<formula::SqrtVelu>("sqrt-velu", start);

  const auto whole = [](const std::string& name, auto work) {
    add(
        name, [work] { return work; }, benchmark::kMillisecond);
  };
  const Natural order = start.set.degree(alice);
  const AffineCurve<F> affine(start.curve);
  whole("three_point_ladder",
        [=, &start] { return three_point_ladder(start.basis, Scalar(order.bit_length()), affine); });
  whole("weil_pairing", [=, &start] { return weil_pairing(start.basis, order, affine).value; });
  for (const auto& strategy : tool::NamedStrategy::all()) {
    const Chain chain(start.set.alice.factors, tool::NamedStrategy{strategy.first}, start.field.costs());
    whole("chain/" + strategy.first, [chain, &start] { return chain.run(start.curve, start.p); });
  }
}

}  // namespace
}  // namespace isowalk::bench

int main(int argc, char** argv) {
  const isowalk::bench::Start start;
  isowalk::bench::add_all(start);
  return isowalk::bench::run(argc, argv);
}
