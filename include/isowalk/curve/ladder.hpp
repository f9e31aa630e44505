#pragma once

#include <optional>
#include <vector>

#include <isowalk/curve/basis.hpp>
#include <isowalk/mp/scalar.hpp>

namespace isowalk {

/// A curve as (A + 2)/4, which saves a multiplication in each doubling of a ladder.
template <Field F>
struct AffineCurve {
  explicit AffineCurve(const Curve<F>& e) : a24(e.a24 * e.c24.inverse()) {}
  [[nodiscard]] Curve<F> projective() const { return {a24, a24.field().one()}; }

  F a24;
};

namespace detail {

/// [2]P. 3M + 2S. A caller with an odd product of its own can pair it with the last one.
template <Field F, std::invocable<typename Reused<F>::Factors> LastProduct = decltype(&Reused<F>::product)>
Point<F> dbl_reused(const ReusedHadamard<F>& p, const AffineCurve<F>& e, LastProduct last = &Reused<F>::product) {
  const auto [plus, minus] = Reused<F>::squares(p.sum, p.difference);
  const Reused<F> four_xz(plus - minus);
  const Reused<F> reused_minus(minus);
  const auto [x, slope] = Reused<F>::products({reused_minus, plus}, {four_xz, e.a24});
  return {x, last({four_xz, minus + slope})};
}

/// [2]P, and `value` times `factor` as that partner.
template <Field F>
Point<F> dbl_and_scale(const ReusedHadamard<F>& p, const AffineCurve<F>& e, F& value, const Reused<F>& factor) {
  return dbl_reused(p, e, [&](const typename Reused<F>::Factors& last) {
    const auto [z, scaled] = Reused<F>::products(last, {factor, value});
    value = scaled;
    return z;
  });
}

/// [k]P and [k + 1]P.
template <Field F>
std::array<Point<F>, 2> ladder_pair(const F& x, const Scalar& k, const AffineCurve<F>& e) {
  Point<F> low{x.field().one(), x.field().zero()};
  Point<F> high = Point<F>::affine(x);
  const Reused<F> reused_x(x);
  ct::Choice swapped = ct::Choice::from_bit(0);
  for (std::size_t bit = k.bits(); bit-- > 0;) {
    swap_if(swapped ^ k.bit(bit), low, high);
    swapped = k.bit(bit);
    const ReusedHadamard<F> h(low);
    replace(high, half_add(h, high));
    replace(low, dbl_and_scale(h, e, high.z, reused_x));
  }
  swap_if(swapped, low, high);
  return {low, high};
}

}  // namespace detail

/// [k]P for P = (x : 1) with x != 0, by Montgomery's ladder. 6M + 4S for each bit of k's width.
template <Field F>
Point<F> ladder(const F& x, const Scalar& k, const AffineCurve<F>& e) {
  return detail::ladder_pair(x, k, e)[0];
}

namespace detail {

/// `add_step(n, sum, lag)` adds [2^n]Q to `sum`, given their difference.
template <Field F, std::invocable<std::size_t, Point<F>&, const Point<F>&> AddStep>
Point<F> climb_from_low_bit(const Basis<F>& basis, const Scalar& k, AddStep add_step) {
  // After n bits, sum = P + [k mod 2^n]Q and lag = sum - [2^n]Q. Their roles swap for a zero bit.
  Point<F> sum = Point<F>::affine(basis.xp);
  Point<F> lag = Point<F>::affine(basis.xpmq);
  ct::Choice swapped = ct::Choice::from_bit(0);
  for (std::size_t bit = 0; bit < k.bits(); ++bit) {
    swap_if(swapped ^ !k.bit(bit), sum, lag);
    swapped = !k.bit(bit);
    add_step(bit, sum, lag);
  }
  swap_if(swapped, sum, lag);
  return sum;
}

}  // namespace detail

/// P + [k]Q, from the low bit up (Faz-Hernandez, Lopez, Ochoa-Jimenez and Rodriguez-Henriquez). No P + [j]Q may be
/// infinity or (0, 0), which holds for any basis whose Q lies above (0, 0). 7M + 4S for each bit of k's width, and
/// one more doubling for an odd width.
template <Field F>
Point<F> three_point_ladder(const Basis<F>& basis, const Scalar& k, const AffineCurve<F>& e) {
  // Each even bit doubles twice, so that the two odd products finish its addition.
  Point<F> step = Point<F>::affine(basis.xq);
  std::optional<detail::ReusedHadamard<F>> odd_step;
  const auto add_step = [&](std::size_t bit, Point<F>& sum, const Point<F>& lag) {
    if (bit % 2 == 1) return detail::replace(sum, detail::whole_add(*odd_step, sum, lag));
    const detail::ReusedHadamard<F> even_step(step);
    detail::replace(sum, detail::half_add(even_step, sum));
    odd_step.emplace(detail::dbl_and_scale(even_step, e, sum.x, detail::Reused<F>(lag.z)));
    detail::replace(step, detail::dbl_and_scale(*odd_step, e, sum.z, detail::Reused<F>(lag.x)));
  };
  return detail::climb_from_low_bit(basis, k, add_step);
}

/// The three-point ladder with each [2^n]Q stored: 4M + 2S for each bit.
template <Field F>
class FixedBaseLadder {
 public:
  /// For scalars of up to `bits` bits.
  FixedBaseLadder(const Basis<F>& basis, std::size_t bits, const Curve<F>& e) : basis_(basis) {
    steps_.reserve(bits);
    for (Point<F> step = Point<F>::affine(basis.xq); steps_.size() < bits; step = dbl(step, e))
      steps_.emplace_back(step);
  }

  /// P + [k]Q.
  [[nodiscard]] Point<F> operator()(const Scalar& k) const {
    return detail::climb_from_low_bit(basis_, k, [this](std::size_t bit, Point<F>& sum, const Point<F>& lag) {
      detail::replace(sum, detail::whole_add(steps_.at(bit), sum, lag));
    });
  }

 private:
  Basis<F> basis_;
  std::vector<detail::Hadamard<F>> steps_;
};

inline Operations multiply_cost(const Natural& k) { return dbl_cost + (k.bit_length() - 1) * (dbl_cost + add_cost); }

/// [k]P for a public k >= 1, and P neither infinity nor (0, 0). Timing depends on k and not on P.
template <Field F>
Point<F> multiply(const Point<F>& p, const Natural& k, const Curve<F>& e) {
  if (k.bit_length() == 0) throw std::invalid_argument("the multiplier must be positive");
  std::array pair{p, dbl(p, e)};
  for (std::size_t bit = k.bit_length() - 1; bit-- > 0;) {
    const std::size_t doubled = k.bit(bit) ? 1 : 0;
    pair[1 - doubled] = add(pair[0], pair[1], p);
    pair[doubled] = dbl(pair[doubled], e);
  }
  return pair[0];
}

}  // namespace isowalk
