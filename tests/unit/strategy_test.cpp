#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <numbers>
#include <random>

#include <isowalk/strategy/fixed.hpp>
#include <isowalk/strategy/optimal.hpp>
#include <isowalk/strategy/subplan.hpp>
#include <isowalk/strategy/walker.hpp>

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

/// In the group of the integers modulo a product of primes, a step of degree l reduces modulo the rest.
template <std::size_t Generators>
void check_walk_on_integers(const Plan& plan, std::span<const Step> steps) {
  const auto degree_at = [&](std::size_t position) { return std::uint64_t{steps[plan.order()[position]].degree}; };
  std::uint64_t order = 1;
  for (const Step& step : steps) order *= step.degree;
  std::array<std::uint64_t, Generators> kernel{};
  kernel.fill(order - 1);
  const std::uint64_t passenger = 0;
  Walker<std::uint64_t, Generators> walker(plan, kernel, {&passenger, 1});
  walker.run(
      [&](std::size_t split, auto multiple, auto stored) {
        std::ranges::copy(stored, multiple.begin());
        for (std::size_t k = plan.splits()[split].middle; k < plan.splits()[split].end; ++k) {
          for (std::uint64_t& each : multiple) each = each * degree_at(k) % order;
        }
      },
      [&](std::size_t position, auto leaf, std::span<std::uint64_t> carried) {
        for (const std::uint64_t each : leaf) EXPECT_EQ(order / std::gcd(each, order), degree_at(position));
        order /= degree_at(position);
        ++carried[0];
        for (std::uint64_t& each : carried.subspan(1)) each %= order;
      });
  EXPECT_EQ(order, 1U);
  EXPECT_EQ(walker.image(0), steps.size());
}

const std::vector<Step> small_primes{{3, 1, 2},  {5, 2, 1},  {7, 3, 9},  {11, 4, 1},
                                     {13, 5, 3}, {17, 6, 2}, {19, 7, 8}, {23, 8, 1}};

TEST(Walker, GivesEachStepAKernelOfItsOwnDegree) {
  for (const Plan& plan : {strategy::Optimal::plan(small_primes), strategy::Balanced::plan(small_primes),
                           strategy::IsogenyBased::plan(small_primes), strategy::Table::plan(small_primes)}) {
    check_walk_on_integers<1>(plan, small_primes);
    check_walk_on_integers<2>(plan, small_primes);
  }
  const Plan plan = strategy::Balanced::plan(small_primes);
  EXPECT_THROW((Walker<int, 2>(plan, std::array{1})), std::invalid_argument);
}

TEST(Subplan, KeepsTheStoredTreeOverAnySubsetOfItsSteps) {
  const auto middles_of = [](const Plan& plan) {
    std::vector<std::size_t> middles;
    for (const Plan::Split& split : plan.splits()) middles.push_back(split.middle);
    return middles;
  };
  strategy::Subplan stored;  // (((3 7) 13) 19) and then ((23 17) (11 5)).
  stored.append(strategy::IsogenyBased::plan(std::span(small_primes).first(4)), std::array{3U, 7U, 13U, 19U});
  stored.append(strategy::Balanced::plan(std::span(small_primes).first(4)), std::array{23U, 17U, 11U, 5U});
  EXPECT_EQ(middles_of(stored.plan(small_primes)), (std::vector<std::size_t>{4, 3, 2, 1, 6, 5, 7}));
  const Plan part = stored.plan(std::vector<Step>{{3, 0, 0}, {5, 0, 0}, {11, 0, 0}, {19, 0, 0}, {23, 0, 0}});
  EXPECT_TRUE(std::ranges::equal(part.order(), std::vector<std::size_t>{0, 3, 4, 2, 1}));
  EXPECT_EQ(middles_of(part), (std::vector<std::size_t>{2, 1, 3, 4}));  // ((3 19) (23 (11 5)))

  for (unsigned subset = 1; subset < 256; ++subset) {
    std::vector<Step> steps;
    for (std::size_t k = 0; k < small_primes.size(); ++k) {
      if (((subset >> k) & 1U) != 0) steps.push_back(small_primes[k]);
    }
    check_walk_on_integers<2>(stored.plan(steps), steps);
  }
  EXPECT_THROW((void)stored.plan(std::vector<Step>{{29, 0, 0}}), std::invalid_argument);
}

}  // namespace
}  // namespace isowalk::test
