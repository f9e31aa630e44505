// What the ladders are made of. They arrange every product as one of a pair, for the vector backends.
#pragma once

#include <optional>

#include <isowalk/curve/basis.hpp>
#include <isowalk/mp/scalar.hpp>

namespace isowalk::detail {

/// Keeps two points swapped while a secret bit is 1, with one exchange for each new bit.
template <Field F>
class SwappedPair {
 public:
  SwappedPair(Point<F>& first, Point<F>& second) : first_(first), second_(second) {}

  void set(ct::Choice swapped) {
    swap_if(swapped_ ^ swapped, first_, second_);
    swapped_ = swapped;
  }
  void restore() { swap_if(swapped_, first_, second_); }

 private:
  Point<F>& first_;
  Point<F>& second_;
  ct::Choice swapped_ = ct::Choice::from_bit(0);
};

/// [k]P and [k + 1]P, for P = (x : 1), from the high bit down. Each bit doubles one of the two and replaces the other
/// by their sum. Their difference is always P, so finishing that sum is one product, by x.
template <Field F>
std::array<Point<F>, 2> ladder_pair(const F& x, const Scalar& k, const AffineCurve<F>& e) {
  Point<F> low{x.field().one(), x.field().zero()};
  Point<F> high = Point<F>::affine(x);
  const Reusable<F>& difference = reusable(x);
  const SpareProduct<F> finish_sum{high.z, difference};
  SwappedPair pair(low, high);
  for (std::size_t bit = k.bits(); bit-- > 0;) {
    pair.set(k.bit(bit));
    const ReusedPlusMinus<F> doubled(low);
    begin_add(high, doubled, high);
    xdbl(low, doubled, e, &finish_sum);
  }
  pair.restore();
  return {low, high};
}

/// Given the points R and R - [2^n]Q, it replaces the first by R + [2^n]Q. It is called for n = 0, 1, 2, ...
template <class Add, class F>
concept AddsPowerOfTwo = std::invocable<Add&, std::size_t, Point<F>&, const Point<F>&>;

/// P + [k]Q, from the low bit up. Before bit n, sum = P + [k mod 2^n]Q and behind = sum - [2^n]Q. A bit of 1 adds
/// [2^n]Q to the sum, and a bit of 0 subtracts it from `behind`, which on x-coordinates is the same work.
template <Field F, AddsPowerOfTwo<F> Add>
Point<F> add_multiple(const Basis<F>& basis, const Scalar& k, Add&& add_power) {
  Point<F> sum = Point<F>::affine(basis.xp);
  Point<F> behind = Point<F>::affine(basis.xpmq);
  SwappedPair pair(sum, behind);
  for (std::size_t bit = 0; bit < k.bits(); ++bit) {
    pair.set(!k.bit(bit));
    add_power(bit, sum, behind);
  }
  pair.restore();
  return sum;
}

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
