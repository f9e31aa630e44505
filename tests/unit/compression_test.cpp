// The parts of compression: arithmetic modulo N, logarithms, canonical bases and coordinates.
#include <gtest/gtest.h>

#include <isowalk/field/batch_inverse.hpp>
#include <isowalk/protocols/sidh/detail/kernel_compression.hpp>
#include <isowalk/protocols/sidh/key_compression.hpp>

#include "test_curve.hpp"

namespace isowalk::test {
namespace {

constexpr std::array sets{"sidh-toy", "msidh-l4", "msidh-l16", "prime-powers", "twice-odd", "sidh-p434"};

TEST(BatchInverse, CostsWhatGorrieCounts) {
  const TestCurve start("sidh-p434");
  for (const std::uint64_t n : {1U, 2U, 248U}) {
    std::vector<F> values(n, start.a);
    values.back() = start.field.zero();
    (void)take_tally(start.field);
    (void)batch_inverse(values);
    const Tally tally = take_tally(start.field);
    EXPECT_EQ(tally.fp2, Operations{.invert = 1});
    EXPECT_EQ(tally.fp_sqr, 2 * n);
    EXPECT_EQ(tally.fp_mul, 5 * n - 3);
  }
}

TEST(SmoothRing, MatchesBoost) {
  Generator generator(8);
  for (const char* name : sets) {
    const std::vector<Factor> factors = test_set(name).alice.factors;
    const detail::SmoothRing ring(factors);
    const Integer n = to_integer(product(factors));
    for (int trial = 0; trial < 30; ++trial) {
      const Integer a = trial < 2 ? Integer(trial) : random_below(n, generator);
      const Integer b = random_below(n, generator);
      EXPECT_EQ(to_integer(ring.subtract(to_natural(a), to_natural(b))), reduce(a - b, n));
      EXPECT_EQ(to_integer(ring.multiply(to_natural(a), to_natural(b))), a * b % n);
      ASSERT_EQ(ring.is_unit(to_natural(a)), gcd(a, n) == 1);
      if (gcd(a, n) == 1) {
        EXPECT_EQ(to_integer(ring.inverse(to_natural(a))), inverse_mod(a, n));
      }
      const Integer part = to_integer(ring.unit_part(to_natural(a)));
      for (const Factor& factor : factors) EXPECT_EQ(part % to_integer(power(factor)), a % factor.prime != 0 ? 1 : 0);
    }
  }
}

TEST(DiscreteLogs, RecoverTheExponentsWithTheSameOperations) {
  Generator generator(9);
  for (const char* name : sets) {
    const TestCurve start(name);
    for (const Role role : {alice, bob}) {
      const Torsion torsion(start.set.side(role).factors);
      const F base = weil_pairing(start.basis(role), torsion.order(), start.affine).value;
      const Integer n = to_integer(torsion.order());
      std::optional<Operations> first;
      for (const Integer& x :
           {Integer(0), Integer(1), n - 1, n / 2, random_below(n, generator), random_below(n, generator)}) {
        const F target = power(base, to_natural(x));
        (void)start.take_operations();
        const auto logs = discrete_logs(base, std::array{target, base}, torsion);
        const Operations operations = start.take_operations();
        EXPECT_EQ(to_integer(logs.at(0).reveal_vartime()), x) << name;
        EXPECT_EQ(logs.at(1).reveal_vartime(), Natural(1)) << name;
        EXPECT_EQ(operations, first.value_or(operations));
        first = operations;
      }
    }
  }
}

TEST(CanonicalBasis, IsABasisAndNeedsASupersingularCurve) {
  for (const char* name : sets) {
    const TestCurve start(name);
    for (const Role role : {alice, bob}) {
      const Torsion torsion(start.set.side(role).factors);
      const Basis<F> basis = *canonical_basis_vartime(start.a, torsion);
      EXPECT_FALSE(check_basis_vartime(basis, torsion)) << name;
      EXPECT_TRUE(equal_vartime(basis.curve().coefficient(), start.a)) << name;
      EXPECT_EQ(canonical_basis_vartime(start.field.from_integer(5, 7), torsion).refusal().cause(),
                Cause::not_supersingular);
      EXPECT_EQ(canonical_basis_vartime(start.field.from_integer(2), torsion).refusal().cause(), Cause::singular_curve);
    }
  }
}

/// So small a group meets every exception: equal points, opposite ones, and differences of order 2.
TEST(TorsionBasis, MatchesTheGroupLawAndThePairingOnEveryPointOfATinyGroup) {
  const TestCurve start("msidh-l4");
  const Torsion torsion(std::array{Factor{2, 2}, Factor{3}});
  const detail::TorsionBasis lifted(start.a, *canonical_basis_vartime(start.a, torsion), torsion);
  const AffineGroup group{to_complex(start.a), to_complex(start.field.one())};
  const auto point = [&](mp::Limb a, mp::Limb b) -> AffineGroup::Point {
    const auto p = lifted.point_vartime(Natural(a), Natural(b));
    return p ? AffineGroup::Point({to_complex(p->x), to_complex(p->y)}) : std::nullopt;
  };
  for (mp::Limb a = 0; a < 12; ++a) {
    for (mp::Limb b = 0; b < 12; ++b) {
      ASSERT_EQ(point(a, b), group.add(group.multiply(point(1, 0), a), group.multiply(point(0, 1), b)))
          << a << " " << b;
      if (a % 6 == 0 && b % 6 == 0) continue;
      const auto [ga, gb] = lifted.powers_of(*lifted.point_vartime(Natural(a), Natural(b)));
      ASSERT_TRUE(equal_vartime(ga, power(lifted.generator(), Natural(a)))) << a << " " << b;
      ASSERT_TRUE(equal_vartime(gb, power(lifted.generator(), Natural(b)))) << a << " " << b;
    }
  }
}

TEST(KeyCompressor, MatchesValidKeysAndAcceptedStringsOneToOne) {
  const TestCurve start("msidh-l4");
  const Torsion torsion(std::array{Factor{2, 2}, Factor{3}});
  SeededRandom random("another basis");
  const F expected = weil_pairing(find_basis_vartime(start.a, torsion, random), torsion.order(), start.affine).value;
  const Progress silent;
  const detail::KeyCompressor compressor(torsion, expected, silent);
  int accepted = 0;
  for (unsigned k = 0; k < 13 * 13 * 13; ++k) {
    const auto digit = [&](unsigned place) { return static_cast<std::uint8_t>(k / place % 13); };
    const auto compressed =
        detail::join<Bytes>(detail::encode_element(start.a), Bytes{digit(1), digit(13), digit(169)});
    const auto bytes = compressor.decompress_vartime(compressed);
    if (!bytes) continue;
    ++accepted;
    const Basis<F> key = *decode_basis(start.field, *bytes);
    ASSERT_FALSE(check_basis_vartime(key, torsion, expected)) << k;
    ASSERT_EQ(*compressor.compress_vartime(key), compressed);
  }
  // SL2(Z/12) has 1152 elements. A third keep Q above (0, 0), and a key stands for two of those.
  EXPECT_EQ(accepted, 192);
}

TEST(KernelCompression, MatchesSubgroupsAndAcceptedStringsOneToOne) {
  const TestCurve start("sidh-toy");
  const Torsion torsion(start.set.bob.factors);
  const Basis<F> basis = *canonical_basis_vartime(start.a, torsion);
  int accepted = 0;
  for (unsigned k = 0; k < 1024; ++k) {
    const Bytes bytes{static_cast<std::uint8_t>(k), static_cast<std::uint8_t>(k >> 8U)};
    const auto kernel = detail::decompress_kernel_vartime(start.a, bytes, torsion);
    if (!kernel) continue;
    ++accepted;
    for (const mp::Limb unit : {1U, 2U, 100U}) {
      const F x = multiply(*kernel, Natural(unit), start.curve).affine_x();
      ASSERT_EQ(detail::join<Bytes>(detail::compress_kernel(start.a, basis, x, torsion)), bytes) << k;
    }
  }
  EXPECT_EQ(accepted, 243 + 81);
}

}  // namespace
}  // namespace isowalk::test
