// Natural, Scalar, primality, order trees, hashing and wiping.
#include <gtest/gtest.h>

#include <isowalk/field/primality.hpp>
#include <isowalk/hash/seeded_random.hpp>
#include <isowalk/mp/detail/order_tree.hpp>
#include <isowalk/mp/scalar.hpp>

#include "support/openssl.hpp"
#include "support/reference.hpp"

namespace isowalk::test {
namespace {

TEST(Natural, TakesNoNegativeOrInexactNumber) {
  const Natural seven(7);
  EXPECT_THROW(Natural(-1), std::domain_error);
  EXPECT_THROW((void)(seven + -1), std::domain_error);
  EXPECT_THROW((void)(seven * INT64_MIN), std::domain_error);
  EXPECT_THROW((void)(seven / -2), std::domain_error);
  EXPECT_THROW((void)(seven % std::int8_t{-2}), std::domain_error);
  EXPECT_THROW(Natural::power_of_two(-1), std::domain_error);
  static_assert(!std::constructible_from<Natural, double> && !std::constructible_from<Natural, mp::detail::DoubleLimb>);
}

TEST(Natural, ArithmeticMatchesBoost) {
  Generator generator(3);
  for (std::size_t bits = 1; bits < 400; bits += 7) {
    for (const Integer& a :
         {power_of_two(bits) - 1, power_of_two(bits), random_below(power_of_two(bits), generator) + 1}) {
      const mp::Limb word = generator() | 1U;
      const Integer b = random_below(power_of_two(200), generator);
      const Natural x = to_natural(a);
      EXPECT_EQ(to_integer(x * word), a * word);
      EXPECT_EQ(to_integer(x / word), a / word);
      EXPECT_EQ(x % word, a % word);
      EXPECT_EQ(to_integer(x + word), a + word);
      EXPECT_EQ(to_integer(x - 1), a - 1);
      EXPECT_EQ(to_integer(Natural(x) += to_natural(b)), a + b);
      EXPECT_EQ(x < to_natural(b), a < b);
      EXPECT_EQ(x.bit_length(), msb(a) + 1);
      EXPECT_EQ(Natural::parse(a.str()), x);
      EXPECT_EQ(Integer(x.hex()), a);
    }
  }
}

TEST(Natural, ReadsNumbersAsPeopleTypeThem) {
  for (const char* text : {"255", "0255", "0xff", "0XFF", " 0x00f\r\n f\n"})
    EXPECT_EQ(Natural::parse(text), Natural(255));
  for (const char* text : {"", " ", "0x", "-1", "ff", "1.0", "1e3", "0xfg"}) {
    EXPECT_THROW(Natural::parse(text), std::invalid_argument) << text;
  }
  EXPECT_EQ(Natural::parse("0x" + std::string(4096, 'f')).bit_length(), max_prime_bits);
  EXPECT_THROW(Natural::parse("0x1" + std::string(4096, '0')), std::invalid_argument);
}

TEST(Scalar, ModularAdditionMatchesBoostWithNoSpareBit) {
  Generator generator(4);
  for (const std::size_t bits : {5U, 63U, 64U, 65U, 128U}) {
    const Integer modulus = power_of_two(bits) - 1;
    const auto scalar = [&](const Integer& value) { return Scalar::from_natural_vartime(to_natural(value), bits); };
    for (std::uint64_t k = 0; k < 50; ++k) {
      const Integer a = random_below(modulus, generator);
      const Integer b = random_below(modulus, generator);
      Scalar sum = scalar(a);
      sum.add_mod_if(ct::Choice::from_bit(k), scalar(b), scalar(modulus));
      EXPECT_EQ(to_integer(sum.reveal_vartime()), (a + k % 2 * b) % modulus);
      EXPECT_EQ(scalar(a).is_below(scalar(b)).reveal_vartime(), a < b);
    }
    EXPECT_EQ(to_integer(Scalar::from_bytes(std::vector<std::uint8_t>(40, 0xff), bits).reveal_vartime()), modulus);
  }
}

TEST(Primality, MatchesBoost) {
  SeededRandom random("primality");
  // 3215031751 is a strong pseudoprime to the bases 2, 3, 5 and 7.
  for (const Integer& first : {Integer(3), Integer(3'215'031'751), power_of_two(127) - 1}) {
    for (Integer n = first; n < first + 1200; n += 4) {
      const Fp2Field field{RuntimeModulus<max_prime_bits>(to_natural(n))};
      ASSERT_EQ(is_probable_prime_vartime(field), is_prime(n)) << n;
      ASSERT_EQ(passes_miller_rabin_vartime(field.base(), 32, random), is_prime(n)) << n;
    }
  }
}

TEST(Primality, OneRoundToBaseTwoIsFooledByJustTheStrongPseudoprimes) {
  std::vector<unsigned> fooled;
  for (unsigned n = 3; n < 10'000; n += 2) {
    const auto power_mod_n = [&](const Natural& a, const Natural& k) {
      return to_natural(Integer(powm(to_integer(a), to_integer(k), Integer(n))));
    };
    if (detail::is_strong_probable_prime_vartime(Natural(n), Natural(2), power_mod_n) != is_small_prime(n))
      fooled.push_back(n);
  }
  EXPECT_EQ(fooled, (std::vector<unsigned>{2047, 3277, 4033, 4681, 8321}));
}

/// In the group of the integers, from 1, where a node's element is just what it has been multiplied by.
struct OrderTree : testing::Test {
  using Elements = std::vector<std::uint64_t>;

  /// Gives `answer` at the element `special`, and descends at all others.
  bool walk(std::size_t count, std::uint64_t special = 0, detail::Next answer = {}) {
    const auto times = [&](std::uint64_t g, detail::FactorRange range) {
      ++multiplications;
      return g * product(range.of(factors)).limbs()[0];
    };
    const auto visit = [&](std::uint64_t g, detail::FactorRange range) {
      EXPECT_EQ(product(range.of(factors)) * g, product(std::span(factors).first(count)));
      visited.push_back(g);
      return g == special ? answer : detail::Next::descend;
    };
    return detail::walk_order_tree(std::uint64_t{1}, {0, count}, times, visit);
  }

  std::array<Factor, 5> factors{{{2, 2}, {3}, {5}, {7}, {11}}};
  Elements visited;
  std::size_t multiplications = 0;
};

TEST_F(OrderTree, ReachesEachCofactorFromTheLowerHalfUp) {
  EXPECT_TRUE(walk(5));
  EXPECT_EQ(visited, (Elements{1, 385, 1155, 1540, 12, 924, 60, 660, 420}));
}

TEST_F(OrderTree, ComputesNothingBelowASkippedNode) {
  EXPECT_TRUE(walk(5, 385, detail::Next::skip));
  EXPECT_EQ(visited, (Elements{1, 385, 12, 924, 60, 660, 420}));
  EXPECT_EQ(multiplications, 6U);
}

TEST_F(OrderTree, ComputesNothingAfterAStop) {
  EXPECT_FALSE(walk(5, 1155, detail::Next::stop));
  EXPECT_EQ(visited, (Elements{1, 385, 1155}));
  EXPECT_EQ(multiplications, 2U);
}

TEST_F(OrderTree, IsOnlyItsRootForOneFactorOrNone) {
  EXPECT_TRUE(walk(1));
  EXPECT_TRUE(walk(0));
  EXPECT_EQ(visited, (Elements{1, 1}));
}

TEST(Shake256, MatchesOpenSslInPiecesAcrossBlocks) {
  Generator generator(5);
  std::vector<std::uint8_t> message;
  for (std::size_t length = 0; length < 420; ++length, message.push_back(static_cast<std::uint8_t>(generator()))) {
    std::vector<std::uint8_t> digest(450);
    Shake256 hash;
    hash.absorb(std::span(message).first(length / 3)).absorb(std::span(message).subspan(length / 3));
    hash.squeeze(std::span(digest).first(length));
    hash.squeeze(std::span(digest).subspan(length));
    ASSERT_EQ(digest, reference_shake256(message, digest.size())) << length;
  }
}

struct InspectingAllocator : std::allocator<int> {
  static inline std::vector<int> freed;
  void deallocate(int* block, std::size_t count) {
    freed.insert(freed.end(), block, block + count);
    std::allocator<int>::deallocate(block, count);
  }
};

TEST(WipingAllocator, FreesOnlyZeros) {
  {
    std::vector<int, ct::WipingAllocator<int, InspectingAllocator>> secret;
    for (int k = 1; k <= 100; ++k) secret.push_back(k);  // NOLINT(performance-inefficient-vector-operation)
  }
  EXPECT_GT(InspectingAllocator::freed.size(), 100U);
  EXPECT_EQ(InspectingAllocator::freed, std::vector<int>(InspectingAllocator::freed.size()));
}

}  // namespace
}  // namespace isowalk::test
