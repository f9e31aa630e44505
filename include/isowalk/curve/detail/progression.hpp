// Points in arithmetic progression, and all their affine coordinates from a few inverses.
#pragma once

#include <span>

#include <isowalk/ct/detail/buffer.hpp>
#include <isowalk/curve/montgomery.hpp>

namespace isowalk::detail {

/// `count` points first, first + step, first + 2 step, ..., where `before` is first - step.
template <Field F>
class Progression {
 public:
  Progression() = default;
  Progression(const Point<F>& before, const Point<F>& first, const Point<F>& step, std::size_t count) {
    points_.reserve(count);
    begun_.reserve(count);
    if (count > 0) points_.push_back(first);
    if (count < 2) return;
    const ReusedPoint<F> reused_step(step);
    std::array<ReusedPoint<F>, 2> latest;
    latest[1].assign(before);
    for (std::size_t k = 0; k + 1 < count; ++k) {
      latest[k % 2].assign(points_[k]);
      begun_.push_back(begin_add(latest[k % 2], reused_step));
      points_.push_back(finish_add(begun_[k], latest[1 - k % 2]));
    }
  }

  [[nodiscard]] std::span<const Point<F>> points() const { return points_; }

  /// The last two points, or the only one.
  [[nodiscard]] std::span<const Point<F>> ends() const {
    return points().last(std::min<std::size_t>(points_.size(), 2));
  }

  /// (c x, c/x) for each point, from c/X and c/Z for each of `ends()` in turn. A point's coordinates are multiples of
  /// those two places before it, so their inverses go back the same way. 4M for a point, and 2M for an end.
  [[nodiscard]] Buffer<std::array<F, 2>> ratios(std::span<const F> inverses) const {
    const std::size_t count = points_.size();
    Buffer<std::array<F, 2>> result(count);
    ReusedPoint<F> inverse;
    for (std::size_t end = 0, ends = inverses.size() / 2; end < ends; ++end) {
      inverse.assign(inverses[2 * end], inverses[2 * end + 1]);
      for (std::size_t k = count - ends + end;; k -= 2) {
        result[k] = Reused<F>::products({inverse.z, points_[k].x}, {inverse.x, points_[k].z});
        if (k < 2) break;
        const auto [x, z] = Reused<F>::products({inverse.z, begun_[k - 1].z}, {inverse.x, begun_[k - 1].x});
        inverse.assign(x, z);
      }
    }
    return result;
  }

 private:
  Buffer<Point<F>> points_;
  Buffer<Point<F>> begun_;  ///< The addition that gave each point but the first, before `finish_add`.
};

}  // namespace isowalk::detail
