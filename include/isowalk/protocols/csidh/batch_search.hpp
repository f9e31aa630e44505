// CTIDH's cost model, and the search for batches under it. It prices the steps as they run in four lanes.
#pragma once

#include <random>

#include <isowalk/protocols/csidh/detail/rounds.hpp>
#include <isowalk/strategy/optimal.hpp>

namespace isowalk {
namespace detail {

/// A batch, with the probability that it is still in a round.
struct LikelyStep {
  const BatchRecipe* recipe;
  double probability;
};

/// The probabilities that some steps have one of their number in the round, and more than one.
inline std::array<double, 2> one_and_more(std::span<const LikelyStep> steps) {
  double none = 1, one = 0;
  for (const LikelyStep& step : steps) {
    one += (none - one) * step.probability;
    none *= 1 - step.probability;
  }
  return {one, 1 - none - one};
}

/// The mean cost of a round, if it follows what remains of one plan without the batches that are done.
inline double round_cost(std::span<const LikelyStep> steps, double prime_bits, const CostModel& costs) {
  const auto succeeds = [](const LikelyStep& step) { return 1 - 1.0 / step.recipe->primes[0].prime; };
  double total = 0;
  std::vector<Step> priced;
  for (const LikelyStep& step : steps) {
    const auto [degree, multiply, evaluate] = priced_step(*step.recipe, costs);
    priced.push_back({degree, step.probability * multiply, step.probability * evaluate});
    prime_bits -= step.probability * std::log2(step.recipe->primes[0].prime);
    total += step.probability * succeeds(step) * costs(step.recipe->cost.setup + step.recipe->cost.codomain);
  }
  const auto [one, more] = one_and_more(steps);
  total += prime_bits * (one * costs(lone_ladder_step_cost) + more * costs(affine_pair_ladder_step_cost));
  total += (one + more) * 8 * costs.invert;  // Two inversions, and Legendre's symbol.

  const Plan plan = strategy::Optimal::plan(priced);
  for (const auto& [begin, middle, end] : plan.splits()) {
    const std::array sides{steps.subspan(begin, middle - begin), steps.subspan(middle, end - middle)};
    for (const std::size_t side : {0U, 1U}) {
      const auto [lone, pair] = one_and_more(sides[1 - side]);
      for (const LikelyStep& step : sides[side]) {
        const double push = side == 0 ? succeeds(step) * costs(step.recipe->cost.evaluate) : 0;
        total += step.probability * (lone + 2 * pair) * (multiply_price(*step.recipe, costs) + push);
      }
    }
  }
  return total;
}

}  // namespace detail

/// The binary logarithm of the number of keys. Throws std::invalid_argument for a batch that no set can have.
inline double key_space_bits(std::span<const PrimeBatch> batches) {
  double bits = 0;
  for (const PrimeBatch& batch : batches) {
    const std::uint64_t count = detail::key_count(batch);
    if (count == detail::too_many_keys)
      throw std::invalid_argument("a batch needs a bound from 0 to 127, and fewer than 2^62 keys");
    bits += std::log2(static_cast<double>(count));
  }
  return bits;
}

/// The mean cost of one of CTIDH's actions, in multiplications. Throws std::invalid_argument unless the batches are as
/// `CtidhParams` requires.
inline double ctidh_cost(std::span<const Factor> primes, std::span<const PrimeBatch> batches,
                         const CostModel& costs = csidh_costs) {
  if (!detail::are_batches_of(batches, primes))
    throw std::invalid_argument(
        "the batches must cover odd primes in ascending order, within the limits of CtidhParams");
  const auto recipes = detail::batch_recipes({"", "", primes, batches}, detail::LaneFormula::automatic, costs);
  const auto prime_bits = static_cast<double>(product(primes).bit_length() + 2);
  std::vector<std::vector<double>> taken;  // For each batch, the probability of each count below its bound.
  for (const PrimeBatch& batch : batches) {
    taken.emplace_back(batch.bound);
    if (batch.bound > 0) taken.back()[0] = 1;
  }
  for (double total = 0;;) {
    std::vector<detail::LikelyStep> steps;
    for (std::size_t k = 0; k < batches.size(); ++k) {
      const double open = std::accumulate(taken[k].begin(), taken[k].end(), 0.0),
                   miss = 1.0 / recipes[k].primes[0].prime;
      if (open > 1e-3) steps.push_back({&recipes[k], open});
      double below = 0;
      for (double& each : taken[k]) each = miss * each + (1 - miss) * std::exchange(below, double{each});
    }
    if (steps.empty()) return total;
    total += detail::round_cost(steps, prime_bits, costs);
  }
}

/// Cheap batches with at least 2^bits keys, by so many steps of simulated annealing. Throws std::invalid_argument if it
/// meets none.
inline std::vector<PrimeBatch> search_batches(std::span<const Factor> primes, double bits, std::size_t steps,
                                              std::uint64_t seed = 0, const CostModel& costs = csidh_costs) {
  std::vector<PrimeBatch> now, best;
  for (std::size_t left = primes.size(); left > 0; left -= now.back().size)
    now.push_back({std::min<std::size_t>(left, 6), 1});
  for (int bound = 2; bound <= detail::largest_batch_bound && key_space_bits(now) < bits; ++bound) {
    for (PrimeBatch& batch : now) batch.bound = bound;
  }
  std::mt19937_64 generator(seed);
  const auto change = [&](std::vector<PrimeBatch>& batches) {
    const auto batch = batches.begin() + static_cast<std::ptrdiff_t>(generator() % batches.size());
    const auto other = batches.begin() + static_cast<std::ptrdiff_t>(generator() % batches.size());
    const std::uint64_t kind = generator() % 16;
    if (kind < 6) {
      batch->bound += kind % 2 == 0 ? 1 : -1;
    } else if (kind == 6 && batch->size > 1) {
      const PrimeBatch part{1 + generator() % (batch->size - 1), batch->bound};
      batch->size -= part.size;
      batches.insert(batch, part);
    } else if (kind == 7 && batches.back().size > 1) {
      --batches.back().size;
      batches.push_back({1, 0});  // The last prime may be far larger than the others.
    } else if (batch != other) {
      ++other->size;
      if (--batch->size == 0) batches.erase(batch);
    }
  };

  // A bit of the key space costs about 1/100 of an action, so a set that falls short pays a little more than that.
  double score = HUGE_VAL, least = HUGE_VAL;
  for (std::size_t step = 0; step < steps; ++step) {
    std::vector<PrimeBatch> next = now;
    for (std::uint64_t count = step == 0 ? 0 : 1 + generator() % 3; count > 0; --count) change(next);
    if (!detail::are_batches_of(next, primes)) continue;
    const double cost = std::log(ctidh_cost(primes, next, costs)), missing = std::max(bits - key_space_bits(next), 0.0);
    if (missing == 0 && cost < least) std::tie(best, least) = std::pair(next, cost);
    const double heat = 0.002 * (1 - static_cast<double>(step) / static_cast<double>(steps));
    const double uniform = std::ldexp(static_cast<double>(generator() | 1U), -64),
                 penalised = cost + 3 * missing / bits;
    if (penalised < score - heat * std::log(uniform)) std::tie(now, score) = std::pair(next, penalised);
  }
  if (best.empty()) throw std::invalid_argument("no batches of these primes were found to have so many keys");
  return best;
}

}  // namespace isowalk
