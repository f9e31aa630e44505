// The one walker over plans. It keeps the stack of stored kernels, and knows no curves.
#pragma once

#include <isowalk/ct/detail/inline_buffer.hpp>
#include <isowalk/strategy/plan.hpp>

namespace isowalk {

/// Follows a plan for any kind of step, whose kernel `Generators` points generate: one in dimension 1, and two where a
/// walk carries a point of a curve with one of its twist, or a kernel in dimension 2. Its memory is wiped, and what it
/// does depends on the plan alone. It takes no heap while it holds at most `Room` points.
template <std::semiregular Point, std::size_t Generators = 1, std::size_t Room = 0>
class Walker {
 public:
  /// The generators of a step's kernel, or of the kernel of several steps.
  using Kernel = std::span<Point, Generators>;

  /// `points` are pushed through every step. The plan must outlive this.
  Walker(const Plan& plan, std::span<const Point> kernel, std::span<const Point> points = {})
      : plan_(plan), point_count_(points.size()), stack_(points.size() + Generators * (plan.peak_points() + 1)) {
    if (kernel.size() != Generators) throw std::invalid_argument("the kernel has another number of generators");
    for (std::size_t k = 0; k < point_count_; ++k) stack_[k] = points[k];
    for (std::size_t k = 0; k < Generators; ++k) stack_[point_count_ + k] = kernel[k];
  }

  /// `multiply(split, multiple, stored)` sets `multiple` to `stored` times the degrees that this one of the plan's
  /// splits leaves for later. `step(position, kernel, carried)` takes the step that has this kernel, and replaces
  /// `carried` by their images. Those are the caller's points and then the stored kernels, of which the last is needed
  /// next. No point ever moves, so other threads may still be pushing the earlier ones.
  template <std::invocable<std::size_t, Kernel, Kernel> Multiply,
            std::invocable<std::size_t, Kernel, std::span<Point>> TakeStep>
  void run(const Multiply& multiply, const TakeStep& step) {
    std::size_t carried = point_count_;
    plan_.traverse(
        [&](std::size_t split) {
          multiply(split, kernel_at(carried + Generators), kernel_at(carried));
          carried += Generators;
        },
        [&](std::size_t position, std::size_t stored) {
          step(position, kernel_at(carried), std::span<Point>(stack_.data(), carried));
          if (stored > 0) carried -= Generators;
        });
  }

  /// After `run`, the image of the point that was given at this place.
  [[nodiscard]] const Point& image(std::size_t k) const { return stack_[k]; }

 private:
  Kernel kernel_at(std::size_t first) { return Kernel(stack_.data() + first, Generators); }

  const Plan& plan_;
  std::size_t point_count_;
  detail::InlineBuffer<Point, Room> stack_;  ///< The caller's points, the stored kernels, and then the one in use.
};

}  // namespace isowalk
