// The one shape in which a step takes any prime of its batch, and what it costs. It is all public.
#pragma once

#include <isowalk/isogeny/auto.hpp>
#include <isowalk/protocols/csidh/detail/lane_points.hpp>

namespace isowalk::detail {

/// Each of the library's formulas, as it runs in lanes.
enum class LaneFormula : std::uint8_t { automatic, velu, square_root };

/// The multiples of a kernel point, divided as in `SqrtVeluRecipe`. Every prime has the same baby steps. Its giant
/// steps and its remaining multiples are secret in number, so a step takes the most of each and drops those that it
/// lacks.
struct BatchRecipe {
  static constexpr std::size_t most_baby_packs = 4;

  struct Counts {
    std::size_t giants, remaining;
  };

  /// With no baby steps it is Velu's formula.
  BatchRecipe(std::span<const Factor> batch, std::size_t packs_of_babies)
      : primes(batch), baby_packs(packs_of_babies), least(counts(batch[0].prime)), most(least) {
    for (const Factor& factor : primes) {
      const Counts own = counts(factor.prime);
      least = {std::min(least.giants, own.giants), std::min(least.remaining, own.remaining)};
      most = {std::max(most.giants, own.giants), std::max(most.remaining, own.remaining)};
    }
    cost = count_operations();
  }

  /// The cheapest that the formula allows. A batch of small primes has only Velu's.
  static BatchRecipe best(std::span<const Factor> batch, LaneFormula formula, const CostModel& costs) {
    const auto typical = [&](const BatchRecipe& r) {
      return costs(r.cost.setup + r.cost.codomain + 2 * r.cost.evaluate);
    };
    BatchRecipe chosen(batch, 0);
    for (std::size_t packs = 1; packs <= most_baby_packs && formula != LaneFormula::velu; ++packs) {
      const BatchRecipe next(batch, packs);
      // A step that is dropped still shares the inversion, so none may be infinity.
      if (next.most.giants == 0 || 8 * std::max(packs, packs_for(next.most.giants)) > batch[0].prime) continue;
      if (typical(next) < typical(chosen) || (formula == LaneFormula::square_root && chosen.baby_packs == 0))
        chosen = next;
    }
    return chosen;
  }

  static constexpr std::size_t packs_for(std::size_t points) { return (points + 3) / 4; }

  [[nodiscard]] Counts counts(std::uint32_t prime) const {
    const std::size_t giants = baby_packs == 0 ? 0 : prime / (16 * baby_packs);
    return {giants, prime / 2 - 8 * baby_packs * giants};
  }
  [[nodiscard]] std::size_t degree_bits() const {
    return static_cast<std::size_t>(std::bit_width(primes.back().prime));
  }
  /// The multiples of the kernel point, and of 8 times it, that start the progressions.
  [[nodiscard]] std::size_t first_multiples() const { return baby_packs > 0 ? 8 : 2 * most.remaining; }
  [[nodiscard]] std::size_t first_strides() const {
    return std::max<std::size_t>(baby_packs, most.remaining > 4 ? 2 : 1);
  }

  std::span<const Factor> primes;
  std::size_t baby_packs;
  Counts least, most;
  FormulaCost cost;  ///< With every lane counted, idle or not. A point's is half of a pair's.

 private:
  [[nodiscard]] FormulaCost count_operations() const {
    const auto stages = [](std::size_t products, std::size_t squares = 0) {
      return Operations{.mul = 4 * products, .sqr = 4 * squares, .add = 4 * (products + squares)};
    };
    const std::size_t m = baby_packs, g = most.giants, rest = packs_for(most.remaining);
    const std::size_t factors = rest + g - 1;  // That join a running product.
    FormulaCost total{first_multiples_cost(first_multiples()) + first_multiples_cost(first_strides()) +
                          4 * (std::max<std::size_t>(rest, 1) - 1) * add_cost,
                      stages(2 * factors + 2 + degree_bits(), 3),
                      stages(2 * rest + 2 * factors + 1) + Operations{.mul = 4, .sqr = 2}};
    if (m == 0) return total;
    const std::size_t packs = m + packs_for(g);
    total.setup += first_multiples_cost(g > 4 ? 8 : 2 * g - 1) + 4 * (packs - 2) * add_cost +
                   stages(6 * packs + 7, 2 * packs) + Operations{.invert = 1};
    total.codomain += stages(2 * (m * (m + 1) - 2) + 2 * m * g);
    total.evaluate += stages(3 * m * m + 3 * m - 3 + 2 * m * g) + Operations{.mul = 2, .sqr = 2};
    return total;
  }
};

/// One step of a batch, all of which is secret.
struct SecretStep {
  std::uint64_t degree = 0;
  BatchRecipe::Counts counts{};
  ct::Choice is_negative = ct::Choice::from_bit(0), is_real = ct::Choice::from_bit(0);
};

}  // namespace isowalk::detail
