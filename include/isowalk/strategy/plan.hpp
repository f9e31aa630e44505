// A plan for a chain of isogenies. Planning knows degrees and costs, and no curves.
//
// The kernel point of the steps [begin, end) has the product of their degrees as its order. A split at `middle` stores
// that point and multiplies it by the degrees of [middle, end). The steps [begin, middle) then run, pushing the stored
// point along, and leave it as the kernel point of [middle, end).
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <numeric>
#include <span>
#include <stdexcept>
#include <vector>

#include <isowalk/ct/detail/buffer.hpp>

namespace isowalk {

/// One step of a chain, as a strategy sees it. Costs are in multiplications.
struct Step {
  std::uint32_t degree;
  double multiply;  ///< The cost of multiplying a point by the degree.
  double evaluate;  ///< The cost of pushing a point through the step.
};

/// How a split multiplies its point.
enum class Multiplication : std::uint8_t {
  by_chains,  ///< An addition chain for each degree.
  by_table,   ///< One ladder, over the stored product of the degrees.
};

/// Positions refer to the plan's own order of the steps. Every Plan is a whole, valid traversal.
class Plan {
 public:
  /// The steps at [begin, middle) run first, and those at [middle, end) on the stored point.
  struct Split {
    std::size_t begin, middle, end;
  };

  /// 0, 1, ..., count - 1.
  static std::vector<std::size_t> given_order(std::size_t count) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    return order;
  }

  /// `choose_middle(begin, end)` is asked for each range of two steps or more, in the order of the traversal. Throws
  /// std::invalid_argument unless `order` is a permutation and each middle lies strictly inside its range.
  template <std::invocable<std::size_t, std::size_t> ChooseMiddle>
  Plan(std::vector<std::size_t> order, ChooseMiddle choose_middle,
       Multiplication multiplication = Multiplication::by_chains)
      : order_(std::move(order)), multiplication_(multiplication) {
    require_permutation();
    detail::Buffer<std::size_t> ends{order_.size()};
    for (std::size_t begin = 0; begin < order_.size(); ++begin, ends.pop_back()) {
      while (ends.back() - begin > 1) {
        const std::size_t middle = choose_middle(begin, ends.back());
        if (middle <= begin || middle >= ends.back())
          throw std::invalid_argument("a plan's split is outside its range");
        splits_.push_back({begin, middle, ends.back()});
        ends.push_back(middle);
      }
    }
  }

  /// The step at each position.
  [[nodiscard]] std::span<const std::size_t> order() const { return order_; }
  [[nodiscard]] std::span<const Split> splits() const { return splits_; }
  [[nodiscard]] Multiplication multiplication() const { return multiplication_; }

  /// Calls on_split(index into splits()) and on_step(position, points stored) as they fall due.
  template <std::invocable<std::size_t> OnSplit, std::invocable<std::size_t, std::size_t> OnStep>
  void traverse(OnSplit on_split, OnStep on_step) const {
    std::size_t next = 0;
    for (std::size_t position = 0; position < order_.size(); ++position) {
      while (next < splits_.size() && splits_[next].begin == position) on_split(next++);
      on_step(position, next - position);
    }
  }

  /// The most kernel points that it stores at once.
  [[nodiscard]] std::size_t peak_points() const {
    std::size_t peak = 0;
    traverse([](std::size_t /*split*/) {},
             [&](std::size_t /*position*/, std::size_t stored) { peak = std::max(peak, stored); });
    return peak;
  }

  /// The cost of its multiplications by chains and of pushing its stored points: the part that a strategy can change.
  [[nodiscard]] double cost(std::span<const Step> steps) const {
    if (steps.size() != order_.size()) throw std::invalid_argument("the plan is for another number of steps");
    double total = 0;
    for (const auto& [begin, middle, end] : splits_) {
      for (std::size_t k = begin; k < end; ++k)
        total += k < middle ? steps[order_[k]].evaluate : steps[order_[k]].multiply;
    }
    return total;
  }

 private:
  [[gnu::cold]] void require_permutation() const {
    detail::Buffer<std::size_t> uses(order_.size());
    bool is_permutation = !order_.empty();
    for (const std::size_t step : order_) is_permutation = is_permutation && step < uses.size() && uses[step]++ == 0;
    if (!is_permutation) throw std::invalid_argument("a plan's order must name each step once");
  }

  std::vector<std::size_t> order_;
  detail::Buffer<Split> splits_;
  Multiplication multiplication_;
};

/// Steps arrive in ascending order of their primes.
template <class S>
concept Strategy = requires(const S strategy, std::span<const Step> steps) {
  { strategy.plan(steps) } -> std::same_as<Plan>;
};

}  // namespace isowalk
