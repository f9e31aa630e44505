#pragma once

#include <algorithm>
#include <numbers>
#include <stdexcept>
#include <utility>

#include <isowalk/core/workers.hpp>
#include <isowalk/curve/montgomery.hpp>
#include <isowalk/mp/factor.hpp>

namespace isowalk {

/// Multiplication by a public prime, or by 4.
///
/// Above 4 it is a differential addition chain: from (a, b) = (2, 1), each step goes to (a + b, a) or (a + b, b). Every
/// difference is a multiple below the prime, so the result is right for any point whose order the prime divides.
class AdditionChain {
 public:
  /// Searches for a short chain. Throws std::invalid_argument unless it is 4 or a prime up to max_degree.
  [[gnu::cold]] explicit AdditionChain(std::uint32_t multiplier) : multiplier_(multiplier) {
    if (multiplier > max_degree || (multiplier != 4 && !is_small_prime(multiplier))) {
      throw std::invalid_argument("an addition chain is for 4 or a prime below 65536");
    }
    if (multiplier <= 4) return;
    // A chain is Euclid's subtractions on its last pair, which are fewest when that pair is near the golden ratio.
    const auto golden = static_cast<std::uint32_t>(multiplier / std::numbers::phi);
    constexpr std::uint32_t reach = 256;
    length_ = 64;
    for (std::uint32_t b = golden - std::min(golden - 1, reach); b < std::min(multiplier, golden + reach); ++b) {
      try_ending(multiplier, b);
    }
  }

  /// Of one `apply`.
  [[nodiscard]] Operations cost() const {
    if (multiplier_ <= 4) return multiplier_ == 3 ? tpl_cost : multiplier_ / 2 * dbl_cost;
    return dbl_cost + length_ * add_cost;
  }

  /// [multiplier]P. Timing does not depend on P.
  template <Field F>
  [[nodiscard]] Point<F> apply(const Point<F>& p, const Curve<F>& e) const {
    Point<F> r;
    apply(r, p, e);
    return r;
  }

  /// The same into `r`, which may be `p`. By FFT, a second thread takes one coordinate of each sum.
  template <Field F>
  void apply(Point<F>& r, const Point<F>& p, const Curve<F>& e, Workers workers = {}) const {
    if (multiplier_ > 4) return detail::overwrite(r, run_chain(p, e, workers));
    detail::set_small_multiple(r, p, multiplier_, e);
  }

 private:
  template <Field F>
  [[nodiscard]] Point<F> run_chain(const Point<F>& p, const Curve<F>& e, Workers workers) const {
    std::array<detail::ReusedPoint<F>, 4> points;
    std::size_t a = 0, b = 1, difference = b, next = 2;
    points[a].assign(dbl(p, e));
    points[b].assign(p);
    // Without the FFT, half a sum is too short to hand over.
    const bool is_shared = !workers.is_alone() && points[a].x.is_scaled();
    for (std::uint32_t step = 0;; ++step) {
      const bool is_last = step + 1 == length_;
      Point<F> sum;
      if (!is_shared) {
        sum = detail::finish_add(detail::begin_add(points[a], points[b]), points[difference]);
        if (!is_last) points[next].assign(sum);
      } else if constexpr (detail::CanScale<F>) {
        workers.for_each(2, [&](std::size_t which) {
          F& coordinate = which == 0 ? sum.x : sum.z;
          coordinate = detail::coordinate_of_sum(which, points[a], points[b], points[difference]);
          if (!is_last) (which == 0 ? points[next].x : points[next].z).assign(coordinate);
        });
      }
      if (is_last) return sum;
      difference = std::exchange(a, next);
      if (((keeps_larger_ >> step) & 1U) != 0) std::swap(b, difference);
      next = 6 - a - b - difference;
    }
  }

  /// Walks back from (a, b) to (2, 1), and keeps the chain if it is the shortest so far.
  void try_ending(std::uint32_t a, std::uint32_t b) {
    std::uint64_t keeps_larger = 0;
    std::uint32_t length = 0;
    for (; a > 2; ++length) {
      if (length + 1 >= length_) return;
      const std::uint32_t difference = a - b;
      keeps_larger = 2 * keeps_larger + (b > difference ? 1 : 0);
      a = std::max(b, difference);
      b = std::min(b, difference);
    }
    length_ = length;
    keeps_larger_ = keeps_larger;
  }

  std::uint32_t multiplier_;
  std::uint32_t length_ = 0;
  std::uint64_t keeps_larger_ = 0;  ///< Bit k: step k goes to (a + b, a).
};

}  // namespace isowalk
