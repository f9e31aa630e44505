// The headers' toolkit, over primes and backends, against Boost's integers and Velu's sums. PARI judges it from Python.
#include <gtest/gtest.h>

#include <isowalk/params/built_in.hpp>
#include <isowalk/toolkit.hpp>

#include "extensions/own_formula.hpp"
#include "test_curve.hpp"

namespace isowalk::test {
namespace {

TEST(NaturalArithmetic, MatchesBoost) {
  Generator generator(19);
  // Limbs of all ones and all zeros make the estimated digits too large.
  const auto draw = [&](std::size_t limbs) {
    std::vector<mp::Limb> value(limbs);
    for (mp::Limb& limb : value) limb = std::array<mp::Limb, 5>{0, 1, ~0ULL, 1ULL << 63U, generator()}[generator() % 5];
    return to_integer(value);
  };
  for (std::size_t k = 0; k < 3000; ++k) {
    const Integer a = draw(k % 9), b = draw(k % 5);
    ASSERT_EQ(to_integer(to_natural(a) * to_natural(b)), a * b);
    ASSERT_EQ(decimal(to_natural(a)), a.str());
    if (b == 0) continue;
    const auto [quotient, remainder] = divide(to_natural(a), to_natural(b));
    ASSERT_EQ(to_integer(quotient), a / b);
    ASSERT_EQ(to_integer(remainder), a % b);
  }
  EXPECT_THROW(Natural(1) / Natural(), std::domain_error);
}

TEST(NaturalArithmetic, EuclidMatchesBoost) {
  Generator generator(21);
  // Long runs of equal bits give large quotients, and leading words that are alike.
  const auto draw = [&](std::size_t limbs) {
    std::vector<mp::Limb> value(limbs);
    const bool is_plain = generator() % 2 == 0;
    for (mp::Limb& limb : value)
      limb = is_plain ? generator()
                      : std::array<mp::Limb, 4>{0, 1, ~0ULL, generator() >> generator() % 64}[generator() % 4];
    return to_integer(value);
  };
  // By reciprocity, one bit at a time.
  const auto jacobi = [](Integer a, Integer n) {
    int sign = 1;
    for (; a != 0; a %= n) {
      for (; a % 2 == 0; a /= 2) sign *= n % 8 == 3 || n % 8 == 5 ? -1 : 1;
      sign *= a % 4 == 3 && n % 4 == 3 ? -1 : 1;
      std::swap(a, n);
    }
    return n == 1 ? sign : 0;
  };
  for (std::size_t k = 0; k < 6000; ++k) {
    const Integer common = k % 7 == 0 ? draw(1 + k % 2) + 1 : 1, modulus = (draw(1 + k % 9) + 2) * common;
    const Integer value = draw(1 + k % 11) * common % modulus;
    const auto [found, factor] = vartime::detail::extended_gcd(to_natural(value), to_natural(modulus));
    ASSERT_EQ(to_integer(found), gcd(value, modulus));
    ASSERT_LT(to_integer(factor), modulus);
    ASSERT_EQ(to_integer(factor) * value % modulus, to_integer(found) % modulus);
    if (modulus % 2 == 0) continue;
    const Natural odd = to_natural(modulus), residue = to_natural(value);
    std::vector<mp::Limb> limbs(odd.limbs().size());
    std::ranges::copy(residue.limbs(), limbs.begin());
    ASSERT_EQ(mp::detail::lehmer::jacobi_vartime(limbs, odd.limbs()), jacobi(value, modulus));
  }
}

TEST(NaturalArithmetic, TellsLargePrimesFromComposites) {
  Generator generator(20);
  int primes = 0;
  for (int k = 0; k < 200; ++k) {
    const Integer n = random_below(power_of_two(40), generator) * 2 + power_of_two(41) + 1;
    primes += is_prime(n) ? 1 : 0;
    ASSERT_EQ(vartime::detail::is_probable_prime(to_natural(n), {}), is_prime(n));
  }
  EXPECT_GT(primes, 5);
  EXPECT_FALSE(vartime::detail::is_probable_prime(Natural(3825123056546413051U), {}));
}

/// p + 1 = 2^7 3^2 5^2 13 37, on the default backend.
struct StaticToolkitField {
  static auto make() {
    return Fp2Field<SmoothPrime<Factor{2, 7}, Factor{3, 2}, Factor{5, 2}, Factor{13}, Factor{37}>>();
  }
};

/// A run-time prime whose p + 1 has each of those primes, on the counting backend.
struct RuntimeToolkitField {
  static auto make() { return TestCurve("msidh-l4").field; }
};

template <class Made>
struct ToolkitTest : testing::Test {
  using Element = typename decltype(Made::make())::Element;

  static AffineGroup::Point plain(const vartime::Point<Element>& point) {
    if (point.is_zero()) return std::nullopt;
    return std::array{to_complex(point.x()), to_complex(point.y())};
  }

  /// Velu's definition: x(R) plus the sum of x(R + K) - x(K) over the kernel. It is affine in any other model's x.
  Complex velu_x(const AffineGroup::Point& kernel, const AffineGroup::Point& r) const {
    Complex x = (*r)[0];
    for (auto k = kernel; k; k = group.add(k, kernel)) x = x + (*group.add(r, k))[0] - (*k)[0];
    return x;
  }

  decltype(Made::make()) field = Made::make();
  vartime::Curve<Element> curve{field.from_integer(6)};
  AffineGroup group{to_complex(curve.a()), to_complex(field.one())};
  SeededRandom random{"toolkit"};
};
using ToolkitFields = testing::Types<StaticToolkitField, RuntimeToolkitField>;
TYPED_TEST_SUITE(ToolkitTest, ToolkitFields);

TYPED_TEST(ToolkitTest, PointsFollowTheChordAndTangentLaw) {
  const auto p = this->curve.random_point(this->random);
  const auto origin = this->curve.lift_x(this->field.zero());
  for (const auto& q : {p, -p, origin, this->curve.zero(), this->curve.random_point(this->random)}) {
    EXPECT_EQ(this->plain(p + q), this->group.add(this->plain(p), this->plain(q)));
    for (const int k : {0, 1, 2, 12345}) EXPECT_EQ(this->plain(k * q), this->group.multiply(this->plain(q), k));
    EXPECT_TRUE(-7 * q == -(7 * q));
  }
}

TYPED_TEST(ToolkitTest, BuiltInIntegersKeepTheirValues) {
  const auto& field = this->field;
  EXPECT_TRUE(equal_vartime(field.from_integer(-6, INT64_MIN), -field.from_integer(6, std::uint64_t{1} << 63U)));
  const auto p = this->curve.random_point(this->random);
  EXPECT_TRUE(UINT64_MAX * p == (Natural::power_of_two(64) - 1) * p);
}

TYPED_TEST(ToolkitTest, IsogeniesAreVelusUpToTheModel) {
  for (const unsigned degree : {2U, 4U, 5U, 12U, 13U, 60U, 111U}) {
    for (const auto& kernel : torsion_basis(this->curve, Natural(degree))) {
      const vartime::Isogeny phi(kernel);
      ASSERT_EQ(phi.degree(), Natural(degree));
      std::vector<Complex> ours, velus;
      for (int k = 0; k < 3; ++k) {
        const auto r = this->curve.random_point(this->random), image = phi(r);
        ours.push_back(to_complex(phi.codomain().point(image.x(), image.y()).x()));
        velus.push_back(this->velu_x(this->plain(kernel), this->plain(r)));
        EXPECT_TRUE(phi.dual()(image) == degree * r);
      }
      EXPECT_EQ((ours[0] - ours[1]) * (velus[0] - velus[2]), (ours[0] - ours[2]) * (velus[0] - velus[1]));
    }
  }
}

TYPED_TEST(ToolkitTest, AnyPoliciesAndDroppedTablesGiveTheSameMap) {
  using Element = typename TestFixture::Element;
  const Natural n(mp::Limb{4} * 3 * 5 * 13 * 37);
  const auto [p, q] = torsion_basis(this->curve, n);
  const auto kernel = 78 * p + q, r = this->curve.random_point(this->random);
  const vartime::Isogeny usual(kernel);
  EXPECT_EQ(log(kernel, p, q), (std::array{Natural(78), Natural(1)}));
  EXPECT_EQ(vartime::multiplicative_order(weil_pairing(p, kernel, n)), n);
  vartime::IsogenyOptions<strategy::Table, PlainVelu> options;
  options.degree = n;
  EXPECT_TRUE(usual == vartime::Isogeny(kernel, options));

  namespace inner = vartime::detail;
  const auto keeping_none = inner::make_walker<Element>(strategy::Optimal(), formula::Auto(), 0);
  const inner::Quotient<Element> rebuilt(this->curve, kernel.x_only(), inner::factor_smooth_part(n).smooth,
                                         std::make_shared<const inner::Walker<Element>>(keeping_none), {});
  std::array images{r.x_only()};
  rebuilt.push(images, {});
  EXPECT_TRUE(equal(images[0], usual(r).x_only()).reveal_vartime());
}

/// Python's tests judge these over the run-time library's field.
TEST(Toolkit, TheHeadersHaveFpTwistsAndSagesNames) {
  using vartime::Over;
  const auto field = StaticToolkitField::make();
  const Natural p = field.base().prime();
  const vartime::Curve small(field.from_integer(6), Over::fp);
  EXPECT_TRUE(small.quadratic_twist() == vartime::Curve(field.from_integer(-6), Over::fp));
  EXPECT_FALSE(is_isomorphic(small, small.quadratic_twist()));
  EXPECT_TRUE(is_isomorphic(small.base_extend(), montgomery_model(small.quadratic_twist()).base_extend()));
  EXPECT_EQ(cardinality(small.base_extend().quadratic_twist()), (p - 1) * (p - 1));
  EXPECT_EQ(vartime::nth_roots(field.from_integer(8), Natural(3)).size(), 3U);

  const auto g = generators(small)[0];
  EXPECT_TRUE(has_order(g, (p + 1) / 2));
  EXPECT_EQ(division_points(6 * g, Natural(6)).size(), 12U);
  EXPECT_TRUE(equal_vartime(tate_pairing(g, g, p + 1, Natural(2)), field.one()));
  for (const auto& phi : isogenies_prime_degree(small, 13)) {
    EXPECT_TRUE(phi.dual() * phi == 13 * vartime::Isogeny(small));
    EXPECT_TRUE((phi + phi - phi * frobenius_isogeny(small))(g) == phi(g));
    EXPECT_EQ(phi.kernel_polynomial().size(), 7U);
    EXPECT_EQ(factors(phi.dual() * phi).size(), 2U);
    EXPECT_TRUE(decltype(vartime::Isogeny(small))::from_parts(phi.codomain(), phi.dual().parts()) == phi.dual());
  }
}

TEST(Toolkit, RefusesElementsOfAnotherPrime) {
  const TestCurve small("msidh-l4"), large("sidh-p434");
  const vartime::Curve first(small.field.from_integer(6)), second(large.field.from_integer(6));
  EXPECT_FALSE(first == second);
  EXPECT_THROW(first.random_point() + second.random_point(), Refusal);
  EXPECT_THROW((void)first.lift_x(second.a()), Refusal);
  EXPECT_THROW(isomorphisms(first, second), Refusal);
}

}  // namespace
}  // namespace isowalk::test
