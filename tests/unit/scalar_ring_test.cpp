// Secret arithmetic modulo N against Boost.Multiprecision.
#include <gtest/gtest.h>

#include <isowalk/mp/scalar_ring.hpp>

#include "support/reference.hpp"

namespace isowalk::test {
namespace {

Scalar scalar_of(const Integer& value, std::size_t bits) {
  return Scalar::from_natural_vartime(to_natural(value), bits);
}

void check_ring_operations(const ScalarRing& ring, const Integer& a, const Integer& b) {
  const Integer n = to_integer(ring.modulus());
  const auto check = [&](const Scalar& found, const Integer& expected, const char* operation) {
    ASSERT_EQ(found.bits(), msb(n - 1) + 1);
    ASSERT_EQ(to_integer(found.reveal_vartime()), reduce(expected, n)) << operation << " " << a << " " << b << " " << n;
  };
  const Scalar x = scalar_of(a, ring.bits());
  const Scalar y = scalar_of(b, ring.bits());
  check(ring.add(x, y), a + b, "add");
  check(ring.subtract(x, y), a - b, "subtract");
  check(ring.negate(x), -a, "negate");
  check(ring.multiply(x, y), a * b, "multiply");
}

void check_ring_inverse(const ScalarRing& ring, const Integer& a) {
  const Integer n = to_integer(ring.modulus());
  const auto [value, is_unit] = ring.inverse(scalar_of(a, ring.bits()));
  const Integer inverse = to_integer(value.reveal_vartime());
  ASSERT_EQ(is_unit.reveal_vartime(), gcd(a, n) == 1) << a << " " << n;
  ASSERT_LT(inverse, n);
  ASSERT_TRUE(is_unit.reveal_vartime() ? inverse * a % n == 1 : inverse == 0) << a << " " << n;
}

/// Odd, even and powers of two on both sides of the edges of limbs and of safegcd's digits, and POKE's p + 1.
std::vector<Integer> ring_moduli(Generator& generator) {
  std::vector<Integer> moduli{power_of_two(129) * pow(Integer(3), 164) * pow(Integer(5), 18)};
  for (const std::size_t bits : {2U, 60U, 61U, 62U, 63U, 64U, 65U, 124U, 127U, 128U, 129U, 192U, 324U}) {
    const Integer top = power_of_two(bits);
    const Integer odd = random_below(top, generator) | 1;
    moduli.insert(moduli.end(), {top - 2, top - 1, top, top + 1, 3 * top, top + odd, 2 * odd, top * odd});
  }
  return moduli;
}

TEST(ScalarRing, MatchesBoostOnEveryOperandOfSmallModuli) {
  for (unsigned n = 2; n <= 200; ++n) {
    const ScalarRing ring{Natural(n)};
    for (unsigned a = 0; a >> ring.bits() == 0; ++a) {
      check_ring_inverse(ring, a);
      for (unsigned b = 0; n <= 36 && b >> ring.bits() == 0; ++b) check_ring_operations(ring, a, b);
    }
  }
}

TEST(ScalarRing, MatchesBoostAtTheEdgesOfLimbs) {
  Generator generator(31);
  for (const Integer& n : ring_moduli(generator)) {
    const ScalarRing ring(to_natural(n));
    std::vector<Integer> values{0, 1, n / 2, n / 3, n - 1, power_of_two(ring.bits()) - 1};
    while (values.size() < 14) values.push_back(random_below(n, generator));
    for (const Integer& a : values) {
      check_ring_inverse(ring, a);
      EXPECT_EQ(ring.is_unit(scalar_of(a, ring.bits())).reveal_vartime(), gcd(a, n) == 1);
      for (const Integer& b : values) check_ring_operations(ring, a, b);
    }
  }
}

TEST(ScalarRing, ReducesAnyWidth) {
  Generator generator(32);
  for (const Integer& n : ring_moduli(generator)) {
    const ScalarRing ring(to_natural(n));
    for (const std::size_t bits : {0U, 1U, 63U, 64U, 127U, 128U, 383U, 767U, 2000U}) {
      const Integer last = power_of_two(bits) - 1;
      for (const Integer& a : {last, last - last % n, random_below(last + 1, generator)})
        ASSERT_TRUE(ring.reduce(scalar_of(a, bits)).equals(scalar_of(a % n, ring.bits())).reveal_vartime()) << a;
    }
  }
}

TEST(ScalarRing, ReachesTheSizeLimit) {
  Generator generator(33);
  const Integer top = power_of_two(max_prime_bits);
  for (const Integer& n : {top - 1, top / 2, top - power_of_two(5000)}) {
    const ScalarRing ring(to_natural(n));
    Integer unit = random_below(n, generator);
    while (gcd(unit, n) != 1) ++unit;
    check_ring_operations(ring, unit, n - 1);
    check_ring_inverse(ring, unit);
    check_ring_inverse(ring, 6);
  }
}

TEST(ScalarRing, RefusesBadModuliAndWidths) {
  for (const Natural& n : {Natural(), Natural(1), Natural::power_of_two(max_prime_bits)})
    EXPECT_THROW(ScalarRing{n}, std::invalid_argument);
  const ScalarRing ring(Natural(256));
  const Scalar good(8);
  for (const Scalar& bad : {Scalar(), Scalar(7), Scalar(9), Scalar(200)}) {
    for (const auto operation : {&ScalarRing::add, &ScalarRing::subtract, &ScalarRing::multiply}) {
      EXPECT_THROW((void)(ring.*operation)(good, bad), std::invalid_argument);
      EXPECT_THROW((void)(ring.*operation)(bad, good), std::invalid_argument);
    }
    EXPECT_THROW((void)ring.negate(bad), std::invalid_argument);
    EXPECT_THROW((void)ring.inverse(bad), std::invalid_argument);
  }
  EXPECT_THROW((void)ring.reduce(Scalar()), std::invalid_argument);
}

}  // namespace
}  // namespace isowalk::test
