#pragma once

#include <algorithm>
#include <numbers>
#include <stdexcept>
#include <utility>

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

  /// The same into `r`, which may be `p`.
  template <Field F>
  void apply(Point<F>& r, const Point<F>& p, const Curve<F>& e) const {
    if (multiplier_ > 4) return detail::overwrite(r, run_chain(p, e));
    detail::set_small_multiple(r, p, multiplier_, e);
  }

 private:
  template <Field F>
  [[nodiscard]] Point<F> run_chain(const Point<F>& p, const Curve<F>& e) const {
    std::array<detail::ReusedPoint<F>, 3> points;
    std::size_t a = 0;
    std::size_t b = 1;
    std::size_t difference = b;
    points[a].assign(dbl(p, e));
    points[b].assign(p);
    for (std::uint32_t step = 0;; ++step) {
      const Point<F> sum = detail::finish_add(detail::begin_add(points[a], points[b]), points[difference]);
      if (step + 1 == length_) return sum;
      difference = std::exchange(a, 3 - a - b);
      points[a].assign(sum);
      if (((keeps_larger_ >> step) & 1U) != 0) std::swap(b, difference);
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
