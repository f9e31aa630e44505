// Which primes a round of the action takes, and what their steps cost. It is all public.
#pragma once

#include <isowalk/curve/ladder.hpp>
#include <isowalk/isogeny/formula.hpp>
#include <isowalk/isogeny/small_degree.hpp>
#include <isowalk/strategy/plan.hpp>

namespace isowalk::detail {

inline constexpr std::size_t csidh_batches = 2;

/// The indices of the next round's primes, given the steps that each has taken. Small batches spread over all sizes
/// keep the tree shallow (Meyer, Campos and Reith's SIMBA). The primes that have taken the fewest steps go first.
inline std::vector<std::size_t> next_batch(std::span<const int> taken, int bound) {
  std::vector<std::size_t> batch;
  for (std::size_t offset = 0; offset < csidh_batches; ++offset) {
    for (std::size_t k = offset; k < taken.size(); k += csidh_batches) {
      if (taken[k] < bound) batch.push_back(k);
    }
  }
  std::ranges::stable_sort(batch, {}, [&](std::size_t k) { return taken[k]; });
  batch.resize(std::min(batch.size(), (taken.size() + csidh_batches - 1) / csidh_batches));
  std::ranges::sort(batch);
  return batch;
}

/// What a strategy is given for one prime. A stored kernel is two points, and each step multiplies them as well as
/// pushing them. Before a step only one is multiplied.
inline Step priced_step(const Factor& factor, const FormulaCost& cost, const CostModel& costs) {
  const double multiply = 2 * costs(multiply_cost(power(factor)));
  return {factor.prime, 0.75 * multiply, multiply + 2 * costs(cost.evaluate)};
}

}  // namespace isowalk::detail
