// Which batches a round of the action takes, and what their steps cost. It is all public.
#pragma once

#include <cmath>

#include <isowalk/protocols/csidh/detail/batch_recipe.hpp>
#include <isowalk/protocols/csidh/params.hpp>
#include <isowalk/strategy/plan.hpp>

namespace isowalk::detail {

/// The indices of the next round's batches, given the steps that each has taken. Groups that are spread over all sizes
/// keep the tree shallow (Meyer, Campos and Reith's SIMBA). The batches that have taken the fewest steps go first.
inline std::vector<std::size_t> next_round(const CsidhSet& set, std::span<const int> taken) {
  std::vector<std::size_t> round;
  for (std::size_t offset = 0; offset < set.groups; ++offset) {
    for (std::size_t k = offset; k < taken.size(); k += set.groups) {
      if (taken[k] < set.batches[k].bound) round.push_back(k);
    }
  }
  std::ranges::stable_sort(round, {}, [&](std::size_t k) { return taken[k]; });
  round.resize(std::min(round.size(), (taken.size() + set.groups - 1) / set.groups));
  std::ranges::sort(round);
  return round;
}

/// One for each batch.
[[gnu::cold]] inline std::vector<BatchRecipe> batch_recipes(const CsidhSet& set, LaneFormula formula,
                                                            const CostModel& costs) {
  std::vector<BatchRecipe> recipes;
  std::size_t first = 0;
  for (const PrimeBatch& batch : set.batches) {
    recipes.push_back(BatchRecipe::best(set.primes.subspan(first, batch.size), formula, costs));
    first += batch.size;
  }
  return recipes;
}

/// Of multiplying one point by the batch's degree.
inline double multiply_price(const BatchRecipe& recipe, const CostModel& costs) {
  return (std::log2(recipe.primes.back().prime) + 0.25) * costs(lone_ladder_step_cost);
}

/// What a strategy is given for one batch, which is named after its largest prime. A stored kernel is multiplied by the
/// degrees that it is pushed through. It is two points, but one if it is for a single step.
inline Step priced_step(const BatchRecipe& recipe, const CostModel& costs) {
  const double multiply = multiply_price(recipe, costs);
  return {recipe.primes.back().prime, 1.5 * multiply, 1.9 * (multiply + costs(recipe.cost.evaluate))};
}

}  // namespace isowalk::detail
