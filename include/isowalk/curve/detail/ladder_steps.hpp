// The steps of the ladders in ladder.hpp. They arrange every product as one of a pair, for the vector backends, and
// hold the factors that every step shares as `Reused`.
#pragma once

#include <optional>

#include <isowalk/curve/montgomery.hpp>

namespace isowalk::detail {

/// Keeps two points swapped while a secret bit is 1, with one exchange for each new bit.
template <Ring F>
class ConditionalSwap {
 public:
  ConditionalSwap(Point<F>& first, Point<F>& second) : first_(first), second_(second) {}

  void operator()(ct::Choice swapped) {
    swap_if(swapped_ ^ swapped, first_, second_);
    swapped_ = swapped;
  }
  void undo() { swap_if(swapped_, first_, second_); }

 private:
  Point<F>& first_;
  Point<F>& second_;
  ct::Choice swapped_ = ct::Choice::from_bit(0);
};

/// xDBLADD for the difference (x : 1), on an affine curve. 6M + 4S.
template <Ring F>
class AffineLadderStep {
 public:
  AffineLadderStep(const F& x, const AffineCurve<F>& e) : x_(reusable(x)), curve_(e) {}

  /// (P, Q) = ([2]P, P + Q). The one product that finishes the sum is the partner of the doubling's last.
  void operator()(Point<F>& p, Point<F>& q) const {
    const ReusedPlusMinus<F> h(p);
    begin_add(q, h, q);
    const SpareProduct<F> finish_sum{q.z, x_};
    xdbl(p, h, curve_, &finish_sum);
  }

 private:
  decltype(reusable(std::declval<F>())) x_;
  const AffineCurve<F>& curve_;
};

/// xDBLADD for any difference but infinity and (0, 0). 8M + 4S.
template <Ring F>
class ProjectiveLadderStep {
 public:
  ProjectiveLadderStep(const Point<F>& difference, const Curve<F>& e)
      : difference_(difference), a24_(e.a24), c24_(e.c24) {}

  /// (P, Q) = ([2]P, P + Q).
  void operator()(Point<F>& p, Point<F>& q) const {
    const ReusedPlusMinus<F> h(p);
    overwrite(q, finish_add(begin_add(h, q), difference_));
    Doubling(h).finish(p, a24_, c24_);
  }

 private:
  ReusedPoint<F> difference_;
  Reusable<F> a24_, c24_;
};

/// Given the points R and R - [2^n]Q, it replaces the first by R + [2^n]Q. It is called for n = 0, 1, 2, ...
template <class Add, class F>
concept AddsPowerOfTwo = std::invocable<Add&, std::size_t, Point<F>&, const Point<F>&>;

/// Adds each [2^n]Q as it doubles its way to them. An even n doubles twice, for itself and the next, so that the two
/// products that finish its addition are the partners of those doublings.
template <Field F>
class DoublingAdder {
 public:
  DoublingAdder(const F& xq, const AffineCurve<F>& e) : curve_(e), power_(Point<F>::affine(xq)) {}

  void operator()(std::size_t n, Point<F>& sum, const Point<F>& difference) {
    if (n % 2 == 1) return differential_add(sum, *odd_power_, sum, difference);
    const ReusedPlusMinus<F> even_power(power_);
    begin_add(sum, even_power, sum);
    double_beside(even_power, {sum.x, reusable(difference.z)});
    double_beside(odd_power_.emplace(power_), {sum.z, reusable(difference.x)});
  }

 private:
  void double_beside(const ReusedPlusMinus<F>& p, const SpareProduct<F>& spare) { xdbl(power_, p, curve_, &spare); }

  const AffineCurve<F>& curve_;
  Point<F> power_;  ///< The last that was made.
  std::optional<ReusedPlusMinus<F>> odd_power_;
};

}  // namespace isowalk::detail
