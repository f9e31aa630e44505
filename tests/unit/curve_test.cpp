// x-only arithmetic against the chord-and-tangent law, and the pairing against PARI/GP.
#include <gtest/gtest.h>

#include <isowalk/curve/detail/scaled_basis.hpp>
#include <isowalk/curve/detail/window_table.hpp>
#include <isowalk/curve/find_basis.hpp>
#include <isowalk/hash/seeded_random.hpp>

#include "support/small_basis.hpp"
#include "test_curve.hpp"

namespace isowalk::test {
namespace {

/// Alice's basis with y-coordinates, on the twist where y(P) = 1.
struct CurveTest : testing::Test, TestCurve {
  CurveTest() : TestCurve("msidh-l4") {
    const Complex xp = to_complex(basis(alice).xp);
    const Complex xq = to_complex(basis(alice).xq);
    group.b = group.right_side(xp);
    const Complex chord = (xp + xq + to_complex(basis(alice).xpmq) + group.a) * (xp - xq) * (xp - xq);
    p = {xp, xp.constant(1)};
    q = {xq, (chord - group.b - group.right_side(xq)) / (group.b + group.b)};
  }

  static void expect_same(const Point<F>& found, const AffineGroup::Point& expected) {
    ASSERT_EQ(found.is_infinity().reveal_vartime(), !expected);
    ASSERT_EQ(x_of(found), expected ? (*expected)[0] : x_of(found).constant(0));
    ASSERT_FALSE((found.x.is_zero() & found.z.is_zero()).reveal_vartime());
  }

  AffineGroup group{to_complex(a), {}};
  AffineGroup::Point p;
  AffineGroup::Point q;
};

TEST_F(CurveTest, LaddersMatchTheGroupLaw) {
  Generator generator(6);
  const Integer order = to_integer(set.degree(alice));
  const FixedBaseLadder<F> fixed(basis(alice), 50, curve);
  std::vector<Integer> scalars{0, 1, 2, 3, order / 2, order - 1, order, order + 1, power_of_two(50) - 1};
  for (int k = 0; k < 10; ++k) scalars.push_back(random_below(order, generator));
  for (const Integer& k : scalars) {
    const Scalar scalar = Scalar::from_natural_vartime(to_natural(k), 50);
    const auto multiple = group.multiply(q, k);
    expect_same(ladder(basis(alice).xq, scalar, affine), multiple);
    expect_same(three_point_ladder(basis(alice), scalar, affine), group.add(p, multiple));
    const Scalar odd_width = Scalar::from_natural_vartime(to_natural(2 * k + 1), 51);
    expect_same(three_point_ladder(basis(alice), odd_width, affine), group.add(p, group.multiply(q, 2 * k + 1)));
    expect_same(fixed(scalar), group.add(p, multiple));
    if (k > 0) expect_same(multiply(Point<F>::affine(basis(alice).xq), to_natural(k), curve), multiple);
  }
}

TEST_F(CurveTest, AScaledBasisMatchesTheGroupLaw) {
  Generator generator(8);
  const Integer order = to_integer(set.degree(alice));
  std::vector<Integer> scalars{1, order - 1, order / 2 + 1, order / 2 - 1};
  while (scalars.size() < 20) {
    if (const Integer k = random_below(order, generator); gcd(k, order) == 1) scalars.push_back(k);
  }
  for (const Integer& k : scalars) {
    const Scalar scalar = Scalar::from_natural_vartime(to_natural(k), 50);
    const auto scaled = detail::scaled_basis(basis(alice), detail::ladder_pair(basis(alice).xp, scalar, affine),
                                             detail::ladder_pair(basis(alice).xq, scalar, affine), affine);
    expect_same(scaled[0], group.multiply(p, k));
    expect_same(scaled[1], group.multiply(q, k));
    expect_same(scaled[2], group.add(group.multiply(p, k), group.multiply(q, order - k)));
  }
}

TEST(WindowTable, MatchesTheLadderAndDoublingsAtEveryWidthOfItsLastRow) {
  const TestCurve start("sidh-p434");
  Generator generator(7);
  for (const std::size_t exponent : {3U, 4U, 5U, 6U, 7U, 10U, 16U, 216U}) {
    const Basis<F> basis = small_basis(start.field, start.set.alice, exponent);
    const detail::WindowTable table(basis, exponent);
    const Integer order = power_of_two(exponent);
    for (int trial = 0; trial < (exponent < 8 ? 128 : 6); ++trial) {
      const Integer value = trial < 2 || exponent < 8 ? reduce(-trial, order) : random_below(order, generator);
      const Scalar r = Scalar::from_natural_vartime(to_natural(value), exponent);
      Point<F> expected = three_point_ladder(basis, r, start.affine);
      for (std::size_t k = 0; k < exponent; ++k, expected = dbl(expected, start.curve)) {
        ASSERT_TRUE(equal_vartime(table(r, k).affine_x(), expected.affine_x())) << exponent << " " << value << " " << k;
        ASSERT_TRUE(equal_vartime(table.at_vartime(r, k).affine_x(), expected.affine_x()));
      }
    }
  }
}

TEST_F(CurveTest, AdditionChainsMatchTheGroupLawAtTheirStatedCost) {
  const Point<F> point = Point<F>::affine(basis(alice).xp);
  for (std::uint32_t n = 2; n <= max_degree; n += n < 300 || n > 65400 ? 1 : 101) {
    if (n != 4 && !is_small_prime(n)) continue;
    const AdditionChain chain(n);
    (void)take_operations();
    const Point<F> result = chain.apply(point, curve);
    ASSERT_EQ(take_operations(), chain.cost()) << n;
    expect_same(result, group.multiply(p, n));
    if (n > 16) {
      EXPECT_LT(chain.cost().mul, multiply_cost(Natural(n)).mul) << n;
    }
  }
  EXPECT_THROW(AdditionChain(9), std::invalid_argument);
}

TEST_F(CurveTest, AdditionChainsHoldOnPointsOfSmallOrder) {
  for (const auto [prime, exponent] : set.alice.factors) {
    // Above (0, 0), with an order of just twice the prime.
    const Natural k = set.degree(alice) / (std::uint64_t{2} * prime);
    const Point<F> small = multiply(Point<F>::affine(basis(alice).xq), k, curve);
    expect_same(AdditionChain(prime).apply(small, curve), group.multiply(q, to_integer(k) * prime));
  }
}

TEST_F(CurveTest, InvariantsMatchTheirDefinitions) {
  const Complex square = group.a * group.a;
  const Complex base = square - square.constant(3);
  EXPECT_EQ(to_complex(curve.j_invariant()), square.constant(256) * base * base * base / (square - square.constant(4)));
  PointTriple<F> doubled = basis(bob).points();
  for (Point<F>& point : doubled) point = dbl(point, curve);
  EXPECT_EQ(to_complex(curve_through(doubled).coefficient()), group.a);
}

TEST(WeilPairing, MatchesPari) {
  const auto cases = read_vector("pairing.json").at("cases");
  ASSERT_EQ(cases.size(), 8U);
  for (const auto& c : cases) {
    const TestCurve start(c.at("params"));
    const Role role = c.at("role") == "alice" ? alice : bob;
    const auto pairing = weil_pairing(start.basis(role), start.set.degree(role), start.affine);
    const Complex expected{Integer(c.at("weil")[0].get<std::string>()), Integer(c.at("weil")[1].get<std::string>()),
                           to_integer(start.set.p)};
    EXPECT_EQ(to_complex(pairing.value), expected) << c.at("params") << c.at("role");
    EXPECT_TRUE((pairing.p_in_torsion & pairing.q_in_torsion).reveal_vartime());
    EXPECT_EQ(pairing.q_above_origin.reveal_vartime(), role == alice);
  }
}

TEST(WeilPairing, IsBilinearOnPointsOfSmallerOrder) {
  for (const char* name : {"twice-odd", "msidh-l4", "prime-powers"}) {
    const TestCurve start(name);
    const Natural order = start.set.degree(alice);
    const auto [p, q, difference] = start.basis(alice).points();
    const auto pairing = [&](const PointTriple<F>& points) {
      return to_complex(weil_pairing(Basis<F>::from_points(points), order, start.affine).value);
    };
    const Complex value = pairing({p, q, difference});
    EXPECT_EQ(pairing({dbl(p, start.curve), q, add(p, difference, q)}), value * value) << name;
    EXPECT_EQ(pairing({p, dbl(q, start.curve), add(q, difference, p)}), value * value) << name;
  }
}

TEST(WeilPairing, SeesPrimesThatTheCofactorShares) {
  const TestCurve start("msidh-l4");
  ASSERT_EQ(start.set.cofactor % 7, 0U);
  PointTriple<F> points = start.basis(bob).points();
  for (Point<F>& point : points) point = multiply(point, Natural(std::uint64_t{7} * 29), start.curve);
  const F value = weil_pairing(Basis<F>::from_points(points), start.set.degree(bob), start.affine).value;
  EXPECT_EQ(deficient_primes_vartime(value, start.set.bob.factors), (std::vector<std::uint32_t>{7, 29}));
}

TEST(FindBasis, RepairsSmallPrimesAndPrimePowers) {
  SeededRandom random("bases");
  for (const char* name : {"msidh-l4", "prime-powers", "twice-odd"}) {
    const TestCurve start(name);
    for (int k = 0; k < 80; ++k) {
      const Torsion torsion(start.set.side(k % 2 == 0 ? alice : bob).factors);
      const Basis<F> basis = find_basis_vartime(start.a, torsion, random);
      ASSERT_EQ(to_complex(basis.curve().coefficient()), to_complex(start.a));
      const auto refusal = check_basis_vartime(basis, torsion);
      ASSERT_FALSE(refusal) << name << ": " << refusal.value().what();
    }
  }
}

}  // namespace
}  // namespace isowalk::test
