// Formulas against their definitions, and predicted costs against the counting field.
#include <gtest/gtest.h>

#include <isowalk/curve/order.hpp>
#include <isowalk/isogeny/chain.hpp>
#include <isowalk/strategy/fixed.hpp>
#include <isowalk/strategy/optimal.hpp>

#include "test_curve.hpp"

namespace isowalk::test {
namespace {

struct Quotient {
  Complex a;      ///< Of the codomain.
  Complex image;  ///< Of the other party's P.
};

Point<F> kernel_of(const TestCurve& start, Role role, std::uint32_t degree) {
  return multiply(Point<F>::affine(start.basis(role).xp), start.set.degree(role) / degree, start.curve);
}

/// Costello and Hisil's Theorem 1, on affine coordinates.
Quotient odd_step_by_definition(const TestCurve& start, const Point<F>& kernel, std::uint32_t degree,
                                const Complex& x) {
  const Complex one = x.constant(1);
  const Complex a = to_complex(start.a);
  const AffineGroup group{a, AffineGroup{a, a}.right_side(x_of(kernel))};
  const AffineGroup::Point generator{{x_of(kernel), one}};
  Complex sum = x.constant(0);
  Complex product = one;
  Complex ratio = one;
  AffineGroup::Point multiple;
  for (std::uint32_t k = 0; k < degree / 2; ++k) {
    multiple = group.add(multiple, generator);
    const Complex root = multiple.value()[0];
    sum = sum + one / root - root;
    product = product * root;
    ratio = ratio * (x * root - one) / (x - root);
  }
  return {(x.constant(6) * sum + a) * product * product, x * ratio * ratio};
}

template <class Build>
void expect_step(const TestCurve& start, const F& x, const Quotient& expected, const FormulaCost& cost,
                 const Build& build) {
  std::array points{Point<F>::affine(x), Point<F>::affine(x)};
  (void)start.take_operations();
  const auto isogeny = build();
  EXPECT_EQ(start.take_operations(), cost.setup);
  const Curve<F> codomain = isogeny.codomain();
  EXPECT_EQ(start.take_operations(), cost.codomain);
  isogeny.evaluate(points);
  EXPECT_EQ(start.take_operations(), 2 * cost.evaluate);
  EXPECT_EQ(to_complex(codomain.coefficient()), expected.a);
  for (const Point<F>& point : points) EXPECT_EQ(x_of(point), expected.image);
}

void check_odd_degree(const TestCurve& start, Role role, std::uint32_t degree, std::size_t most_baby_steps) {
  const Point<F> kernel = kernel_of(start, role, degree);
  const F x = start.basis(other(role)).xp;
  const Quotient expected = odd_step_by_definition(start, kernel, degree, to_complex(x));
  expect_step(start, x, expected, formula::Velu::recipe(degree, {}).cost,
              [&] { return VeluIsogeny(start.curve, kernel, degree); });
  if (degree == 3) expect_step(start, x, expected, isogeny3_cost, [&] { return Isogeny3(kernel); });

  for (std::size_t baby = 1; baby <= std::min<std::size_t>(degree / 4, most_baby_steps); ++baby) {
    for (const CostModel costs :
         {CostModel{}, CostModel{.karatsuba_length = 4, .paired_products = false}, CostModel{.product = 0.1},
          CostModel{.product = 0.1, .karatsuba_length = 99, .paired_products = false}}) {
      SCOPED_TRACE(std::to_string(degree) + " with " + std::to_string(baby) + " baby steps");
      const SqrtVeluRecipe recipe(degree, baby, costs);
      expect_step(start, x, expected, recipe.cost, [&] { return SqrtVeluIsogeny(start.curve, kernel, recipe); });
    }
  }
}

TEST(OddDegrees, MatchTheDefinitionWithAnyNumberOfBabySteps) {
  const TestCurve start("msidh-l8");
  for (const Role role : {alice, bob}) {
    for (const Factor& factor : start.set.side(role).factors) {
      if (factor.prime != 2) check_odd_degree(start, role, factor.prime, 40);
    }
  }
}

TEST(EvenDegrees, GiveSikesModels) {
  const TestCurve start("msidh-l8");
  const F point = start.basis(bob).xp;
  const Complex x = to_complex(point);
  const auto n = [&](int value) { return x.constant(value); };

  const Point<F> two = kernel_of(start, alice, 2);
  const Complex u = x_of(two);
  expect_step(start, point, {n(2) - n(4) * u * u, x * (x * u - n(1)) / (x - u)}, isogeny2_cost,
              [&] { return Isogeny2(two); });

  const Point<F> four = kernel_of(start, alice, 4);
  const Complex v = x_of(four);
  const Complex ratio = (x * v - n(1)) / (x - v);
  const Complex image = x * ratio * ratio * (n(2) * v - x * v * v - x) / (n(2) * x * v - v * v - n(1));
  expect_step(start, point, {n(4) * v * v * v * v - n(2), image}, isogeny4_cost, [&] { return Isogeny4(four); });
}

TEST(AutoFormula, TakesTheCheaperOneForEachDegree) {
  const CostModel costs;
  EXPECT_FALSE(formula::Auto::recipe(5, costs).square_root);
  EXPECT_TRUE(formula::Auto::recipe(587, costs).square_root);
  EXPECT_LT(3 * costs(formula::Auto::recipe(587, costs).cost.evaluate),
            costs(formula::Velu::recipe(587, costs).cost.evaluate));
}

template <class S>
class ChainTest : public testing::Test {};
using Strategies = testing::Types<strategy::Optimal, strategy::Balanced, strategy::MultiplicationBased,
                                  strategy::IsogenyBased, strategy::Table>;
TYPED_TEST_SUITE(ChainTest, Strategies);

TYPED_TEST(ChainTest, CostsWhatItPredictsAndKillsItsKernel) {
  for (const char* name : {"msidh-l8", "sidh-p610"}) {
    const TestCurve start(name);
    const Chain chain(start.set.alice.factors, TypeParam{}, start.field.costs());
    const Point<F> kernel = Point<F>::affine(start.basis(alice).xp);
    std::array points{Point<F>::affine(start.basis(bob).xp), kernel};
    (void)start.take_operations();
    (void)chain.template run<F>(start.curve, kernel, points);
    EXPECT_EQ(start.take_operations(), chain.operations(points.size()));
    EXPECT_FALSE(points[0].is_infinity().reveal_vartime());
    EXPECT_TRUE(points[1].is_infinity().reveal_vartime());
  }
}

TEST(PredictedAdditions, AreWithinAQuarterOfTheCount) {
  const auto expect_near = [](const char* name, const auto& formula, const CostModel& costs) {
    const TestCurve start(name);
    for (const Role role : {alice, bob}) {
      const Chain chain(start.set.side(role).factors, strategy::Optimal{}, costs, formula);
      std::array points{Point<F>::affine(start.a), Point<F>::affine(start.a)};
      const Point<F> kernel = Point<F>::affine(start.basis(role).xp);
      (void)take_tally(start.field);
      (void)chain.template run<F>(start.curve, kernel, points);
      const auto counted = static_cast<double>(take_tally(start.field).fp2_add);
      EXPECT_NEAR(static_cast<double>(chain.operations(points.size()).add), counted, counted / 4) << name;
    }
  };
  expect_near("sidh-p610", formula::Auto{}, {});
  expect_near("msidh-l16", formula::Velu{}, {});
  for (const CostModel costs :
       {CostModel{}, CostModel{.karatsuba_length = 9, .paired_products = false}, CostModel{.product = 0.1}})
    expect_near("msidh-l16", formula::SqrtVelu{}, costs);
}

TEST(ChainOfSmallSteps, ComputesOnlyTheCodomainsThatAreRead) {
  const std::array factors{Factor{3, 4}};
  const Operations triplings = AdditionChain(3).cost();
  // One descent reaches every kernel, or else each step has its own.
  EXPECT_EQ(Chain(factors, strategy::IsogenyBased{}, {}).operations(0),
            3 * triplings + 6 * isogeny3_cost.evaluate + isogeny3_cost.codomain);
  EXPECT_EQ(Chain(factors, strategy::MultiplicationBased{}, {}).operations(0),
            6 * triplings + 3 * isogeny3_cost.evaluate + 3 * isogeny3_cost.codomain);
}

/// Multiples of P that lack each prime in turn or keep that prime alone, and a point of the other party's.
std::vector<Point<F>> points_of_wrong_order(const TestCurve& start, Role role) {
  const Point<F> p = Point<F>::affine(start.basis(role).xp);
  std::vector points{Point<F>::affine(start.basis(other(role)).xp), Point<F>::affine(start.field.zero())};
  for (const Factor& factor : start.set.side(role).factors) {
    points.push_back(multiply(p, Natural(factor.prime), start.curve));
    points.push_back(multiply(p, start.set.degree(role) / factor.prime, start.curve));
  }
  return points;
}

TYPED_TEST(ChainTest, AndTheProductTreeAcceptOnlyTheExactOrder) {
  for (const char* name : {"msidh-l4", "prime-powers", "twice-odd"}) {
    const TestCurve start(name);
    for (const Role role : {alice, bob}) {
      const Torsion torsion(start.set.side(role).factors);
      const Chain chain(torsion.factors(), TypeParam{}, start.field.costs());
      const auto by_chain = [&](const Point<F>& p) {
        return chain.run_checked(start.curve, p).kernel_is_valid.reveal_vartime();
      };
      const auto by_tree = [&](const Point<F>& p) {
        return detail::OrderTest(torsion, start.curve).order_vartime(p) == detail::Order::exact;
      };
      const auto [p, q, difference] = start.basis(role).points();
      EXPECT_TRUE(by_chain(p) && by_tree(p) && by_tree(q)) << name;
      EXPECT_EQ(by_chain(q), role == bob) << name;  // Alice's Q lies above (0, 0).
      for (const Point<F>& wrong : points_of_wrong_order(start, role))
        EXPECT_FALSE(by_chain(wrong) || by_tree(wrong)) << name;
    }
  }
}

}  // namespace
}  // namespace isowalk::test
