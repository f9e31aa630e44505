#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <numbers>
#include <random>

#include <isowalk/strategy/fixed.hpp>
#include <isowalk/strategy/optimal.hpp>

namespace isowalk::test {
namespace {

/// The cost of every traversal of the steps.
std::vector<double> all_costs(std::span<const Step> steps) {
  if (steps.size() == 1) return {0};
  std::vector<double> costs;
  for (std::size_t middle = 1; middle < steps.size(); ++middle) {
    double own = 0;
    for (std::size_t k = 0; k < steps.size(); ++k) own += k < middle ? steps[k].evaluate : steps[k].multiply;
    for (const double left : all_costs(steps.first(middle))) {
      for (const double right : all_costs(steps.subspan(middle))) costs.push_back(own + left + right);
    }
  }
  return costs;
}

TEST(OptimalStrategy, EqualsExhaustiveSearch) {
  std::mt19937 generator(7);
  const auto random_step = [&] {
    return Step{3, static_cast<double>(1 + generator() % 50), static_cast<double>(1 + generator() % 50)};
  };
  for (std::size_t count = 1; count <= 10; ++count) {
    for (int trial = 0; trial < 10; ++trial) {
      std::vector<Step> steps(count, random_step());
      if (trial % 2 == 1) std::ranges::generate(steps, random_step);
      EXPECT_EQ(strategy::Optimal::plan(steps).cost(steps), std::ranges::min(all_costs(steps)));
    }
  }
}

TEST(OptimalStrategy, PlansLongChainsNoWorseThanBalanced) {
  std::vector<Step> steps(5000, {4, 11, 8});
  EXPECT_LT(strategy::Optimal::plan(steps).cost(steps), strategy::Balanced::plan(steps).cost(steps));
  steps[0] = {2, 5, 4};
  EXPECT_LT(strategy::Optimal::plan(steps).cost(steps), strategy::Balanced::plan(steps).cost(steps));
}

/// For unit costs the least total depth of a binary tree on n leaves is n (k + 2) - 2^(k + 1), where k = floor(log2 n).
TEST(OptimalStrategy, GrowsAsNLogN) {
  for (const std::size_t count : {10U, 100U, 1000U, 4096U}) {
    const auto log = static_cast<std::size_t>(std::bit_width(count)) - 1;
    const std::vector<Step> unit(count, {3, 1, 1});
    EXPECT_EQ(strategy::Optimal::plan(unit).cost(unit), count * (log + 2) - (2U << log));

    // With costs m and e it tends to n log n / log(1/z), where z^m + z^e = 1: for 2 and 1, the golden ratio.
    const std::vector<Step> unequal(count, {3, 2, 1});
    const auto n = static_cast<double>(count);
    EXPECT_NEAR(strategy::Optimal::plan(unequal).cost(unequal) / (n * std::log(n) / std::log(std::numbers::phi)), 1,
                0.05);
  }
}

TEST(Plan, KnowsItsPeakOfStoredPoints) {
  const std::vector<Step> steps(16, {3, 1, 1});
  EXPECT_EQ(strategy::MultiplicationBased::plan(steps).peak_points(), 1);
  EXPECT_EQ(strategy::Balanced::plan(steps).peak_points(), 4);
  EXPECT_EQ(strategy::IsogenyBased::plan(steps).peak_points(), 15);
}

TEST(FixedStrategies, HaveTheirTextbookCosts) {
  const std::vector<Step> steps(16, {3, 1000, 1});
  EXPECT_EQ(strategy::MultiplicationBased::plan(steps).cost(steps), 120 * 1000 + 15);
  EXPECT_EQ(strategy::IsogenyBased::plan(steps).cost(steps), 15 * 1000 + 120);
  EXPECT_EQ(strategy::Balanced::plan(steps).cost(steps), 32 * 1000 + 32);
}

TEST(TableStrategy, TakesTheLargestPrimeFirst) {
  const std::vector<Step> steps{{2, 1, 1}, {4, 1, 1}, {3, 1, 1}, {7, 1, 1}};
  const Plan plan = strategy::Table::plan(steps);
  EXPECT_TRUE(std::ranges::equal(plan.order(), std::vector<std::size_t>{3, 2, 0, 1}));
  EXPECT_EQ(plan.multiplication(), Multiplication::by_table);
}

TEST(Plan, RefusesAnythingButAWholeTraversal) {
  const auto first = [](std::size_t begin, std::size_t /*end*/) { return begin + 1; };
  EXPECT_THROW(Plan({0, 0, 1}, first), std::invalid_argument);
  EXPECT_THROW(Plan({1, 2, 3}, first), std::invalid_argument);
  EXPECT_THROW(Plan({}, first), std::invalid_argument);
  EXPECT_THROW(Plan({0, 1, 2}, [](std::size_t begin, std::size_t /*end*/) { return begin; }), std::invalid_argument);
  EXPECT_THROW(Plan({0, 1, 2}, [](std::size_t /*begin*/, std::size_t end) { return end; }), std::invalid_argument);
}

}  // namespace
}  // namespace isowalk::test
