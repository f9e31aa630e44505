// Drawing secrets and masks.
#include <gtest/gtest.h>

#include <map>

#include <isowalk/hash/seeded_random.hpp>
#include <isowalk/protocols/sidh/detail/mask_space.hpp>
#include <isowalk/protocols/sidh/detail/unit_space.hpp>

namespace isowalk::test {
namespace {

/// Every value turns up, nothing else does, and the counts pass a generous chi-squared test.
template <class Space>
void expect_uniform(const Space& space, const std::vector<Natural>& values) {
  constexpr double each = 200;
  SeededRandom random("uniform");
  std::map<Natural, int> counts;
  for (std::size_t k = 0; k < static_cast<std::size_t>(each) * values.size(); ++k)
    ++counts[space.draw(random).reveal_vartime()];
  ASSERT_EQ(counts.size(), values.size());
  double chi_squared = 0;
  for (const Natural& value : values) chi_squared += (counts[value] - each) * (counts[value] - each) / each;
  EXPECT_LT(chi_squared, 2.0 * static_cast<double>(values.size()) + 15);
}

TEST(Masks, AreUniformAmongAllSquareRootsOfOne) {
  for (const std::vector<Factor>& factors : std::vector<std::vector<Factor>>{
           {{2, 2}, {5}, {11}, {17}}, {{3}, {7}, {13}}, {{2, 1}, {3, 4}, {5, 2}}, {{2, 5}, {7, 2}}, {{3, 7}}}) {
    const detail::MaskSpace masks(factors);
    const Natural order = product(factors);
    const std::uint64_t n = order.limbs()[0];
    std::vector<Natural> roots;
    for (std::uint64_t x = 0; x < std::uint64_t{1} << order.bit_length(); ++x) {
      const bool is_root = x < n && x * x % n == 1;
      if (is_root) roots.emplace_back(x);
      ASSERT_EQ(masks.contains(Scalar::from_natural_vartime(Natural(x), order.bit_length())), is_root) << x;
    }
    expect_uniform(masks, roots);
  }
}

TEST(Secrets, AreUniformBelowTheirBound) {
  for (const std::uint64_t bound : {2U, 16U, 17U, 300U}) {
    std::vector<Natural> values;
    values.reserve(bound);
    for (std::uint64_t x = 0; x < bound; ++x) values.emplace_back(x);
    const detail::SecretSpace secrets{Natural(bound)};
    expect_uniform(secrets, values);
    EXPECT_THROW((void)secrets.from_natural_vartime(Natural(bound)), Refusal);
  }
}

TEST(Secrets, AStuckRandomSourceIsAnError) {
  struct Stuck {
    static void fill(std::span<std::uint8_t> bytes) { std::ranges::fill(bytes, 0xff); }
  } stuck;
  EXPECT_THROW(detail::SecretSpace(Natural(17)).draw(stuck), std::runtime_error);
}

TEST(Scalar, DividesAsBoostDoes) {
  Generator generator(5);
  for (const std::uint32_t divisor : {1U, 2U, 3U, 65521U, 65536U, 0x7fffffffU}) {
    for (const std::size_t bits : {1U, 63U, 64U, 785U}) {
      const Integer top = power_of_two(bits) - 1;
      for (const Integer& value : {Integer(0), top, top - top % divisor, random_below(top + 1, generator)}) {
        Scalar scalar = Scalar::from_natural_vartime(to_natural(value), bits);
        EXPECT_EQ(scalar.divide(divisor), value % divisor);
        EXPECT_EQ(to_integer(scalar.reveal_vartime()), value / divisor);
      }
    }
  }
}

TEST(UnitSpace, DrawsEveryUnitAboutEquallyAndNothingElse) {
  const detail::UnitSpace units(std::array{Factor{2, 2}, Factor{3, 1}, Factor{5, 1}});
  SeededRandom random("units");
  std::array<int, 60> counts{};
  for (int k = 0; k < 16'000; ++k) ++counts.at(units.draw(random).reveal_vartime() % 64);
  for (std::size_t k = 0; k < counts.size(); ++k)
    EXPECT_NEAR(counts[k], std::gcd(k, 60U) == 1 ? 1000 : 0, std::gcd(k, 60U) == 1 ? 150 : 0) << k;
}

}  // namespace
}  // namespace isowalk::test
