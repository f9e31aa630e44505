// Division steps against their definition, and inverses against Euclid's algorithm at every size.
#include <gtest/gtest.h>

#include <isowalk/mp/detail/safegcd.hpp>

#include "support/reference.hpp"

namespace isowalk::test {
namespace {

namespace safegcd = mp::detail::safegcd;

template <class Number>
struct DivisionSteps {
  void step() {
    if (twice_delta > 0 && g % 2 != 0) *this = {g, -f, -twice_delta};
    if (g % 2 != 0) g += f;
    g /= 2;
    twice_delta += 2;
  }

  Number f, g;
  int twice_delta = 1;
};

TEST(DivisionSteps, TheBoundHoldsForEverySmallPair) {
  for (std::size_t bits = 2; bits <= 10; ++bits) {
    std::size_t most = 0;
    for (int f = 1; f < 1 << bits; f += 2) {
      for (int g = 0; g <= f; ++g) {
        std::size_t count = 0;
        for (DivisionSteps<int> state{f, g}; state.g != 0; state.step()) ++count;
        most = std::max(most, count);
      }
    }
    EXPECT_LE(most, safegcd::steps_needed(bits)) << bits;
    EXPECT_GE(most + 2, safegcd::steps_needed(bits)) << bits;
  }
  EXPECT_EQ(safegcd::steps_needed(256), 590U);  // Wuille's bound for libsecp256k1.
}

TEST(DivisionSteps, ARoundIsSixtyTwoOfThem) {
  Generator generator(11);
  const Integer base = power_of_two(safegcd::digit_bits);
  const auto low_digit = [&](const Integer& value) { return static_cast<safegcd::Digit>(reduce(value, base)); };
  // Runs of zeros in g give the largest entries, and a large delta the longest runs without a swap.
  for (std::size_t zeros = 0; zeros < 200; ++zeros) {
    DivisionSteps<Integer> state{random_below(power_of_two(300), generator) | 1,
                                 random_below(power_of_two(100), generator) << zeros};
    safegcd::LowDigits low_digits;
    for (int round = 0; round < 6; ++round) {
      const auto [f, g, unused] = state;
      const safegcd::Transition t = low_digits.round(low_digit(f), low_digit(g));
      for (std::size_t k = 0; k < safegcd::digit_bits; ++k) state.step();
      ASSERT_EQ(t.u * f + t.v * g, state.f * base) << zeros << " " << round;
      ASSERT_EQ(t.q * f + t.r * g, state.g * base) << zeros << " " << round;
    }
  }
}

TEST(DivisionSteps, InvertAtEverySize) {
  Generator generator(12);
  for (std::size_t bits = 2; bits <= 640; ++bits) {
    const Integer top = power_of_two(bits - 1);
    const std::size_t limbs = (bits + 63) / 64;
    for (const Integer& modulus : {top + 1, 2 * top - 1, top | random_below(top, generator) | 1}) {
      for (const Integer& a : {Integer(0), Integer(1), top, modulus - 1, random_below(modulus, generator)}) {
        if (a != 0 && gcd(a, modulus) != 1) continue;
        auto value = to_limbs(a, limbs);
        safegcd::invert<10>(value.data(), value.data(), to_limbs(modulus, limbs).data(), limbs, bits);
        ASSERT_EQ(to_integer(value), inverse_mod(a, modulus)) << a << " mod " << modulus;
      }
    }
  }
}

}  // namespace
}  // namespace isowalk::test
