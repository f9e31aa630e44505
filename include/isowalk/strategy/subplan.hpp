#pragma once

#include <isowalk/strategy/plan.hpp>

namespace isowalk::strategy {

/// Follows stored plans, for a scheme whose rounds each take some of its steps. The plans are joined from first to last
/// into one tree, and a round gets what remains of that tree without the other steps.
class Subplan {
 public:
  /// Appends a plan, with its steps' degrees in the order in which it runs them. No degree may come twice.
  void append(const Plan& plan, std::span<const std::uint32_t> degrees) {
    const std::size_t offset = degrees_.size();
    if (offset > 0) middles_.insert(middles_.begin(), offset);
    for (const Plan::Split& split : plan.splits()) middles_.push_back(offset + split.middle);
    degrees_.insert(degrees_.end(), degrees.begin(), degrees.end());
  }

  /// Throws std::invalid_argument if a step is in none of the stored plans.
  [[nodiscard]] Plan plan(std::span<const Step> steps) const {
    std::vector<std::size_t> order;
    std::vector<std::size_t> positions;  // In the whole tree.
    for (std::size_t position = 0; position < degrees_.size(); ++position) {
      const auto step = std::ranges::find(steps, degrees_[position], &Step::degree);
      if (step == steps.end()) continue;
      order.push_back(static_cast<std::size_t>(step - steps.begin()));
      positions.push_back(position);
    }
    if (order.size() != steps.size()) throw std::invalid_argument("the plan is for other degrees");
    // In preorder, the first split that parts two steps is their common ancestor.
    return {order, [&](std::size_t begin, std::size_t end) {
              const std::size_t middle = *std::ranges::find_if(
                  middles_, [&](std::size_t each) { return positions[begin] < each && each <= positions[end - 1]; });
              return static_cast<std::size_t>(std::ranges::lower_bound(positions, middle) - positions.begin());
            }};
  }

 private:
  std::vector<std::uint32_t> degrees_;
  std::vector<std::size_t> middles_;  ///< Of each split, in preorder.
};

}  // namespace isowalk::strategy
