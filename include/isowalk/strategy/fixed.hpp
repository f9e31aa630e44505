// Strategies whose shape ignores costs.
#pragma once

#include <isowalk/strategy/plan.hpp>

namespace isowalk::strategy {

/// Halves each range: n log n multiplications and as many evaluations.
struct Balanced {
  static Plan plan(std::span<const Step> steps) {
    return {Plan::given_order(steps.size()), [](std::size_t begin, std::size_t end) { return (begin + end) / 2; }};
  }
};

/// Stores one point, and multiplies it all the way down for each step.
struct MultiplicationBased {
  static Plan plan(std::span<const Step> steps) {
    return {Plan::given_order(steps.size()), [](std::size_t begin, std::size_t /*end*/) { return begin + 1; }};
  }
};

/// Multiplies once by each degree, and pushes every multiple through the steps before its own.
struct IsogenyBased {
  static Plan plan(std::span<const Step> steps) {
    return {Plan::given_order(steps.size()), [](std::size_t /*begin*/, std::size_t end) { return end - 1; }};
  }
};

/// Kim and Seo's table look-up: the largest prime first, each kernel from one ladder over a stored prefix product.
struct Table {
  static Plan plan(std::span<const Step> steps) {
    auto order = Plan::given_order(steps.size());
    // Degrees 2 and 4 keep their order, on which the codomain's model depends.
    const auto odd_degree = [&](std::size_t k) { return steps[k].degree % 2 == 1 ? steps[k].degree : 0; };
    std::ranges::stable_sort(order, std::greater(), odd_degree);
    return {order, [](std::size_t begin, std::size_t /*end*/) { return begin + 1; }, Multiplication::by_table};
  }
};

}  // namespace isowalk::strategy
