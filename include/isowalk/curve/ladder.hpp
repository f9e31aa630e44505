// Scalar multiplication on x-coordinates. A secret `Scalar` costs the same for every value of its width.
#pragma once

#include <vector>

#include <isowalk/curve/detail/ladder_steps.hpp>

namespace isowalk {

/// [k]P for P = (x : 1) with x != 0, by Montgomery's ladder. 6M + 4S for each bit of k's width.
template <Field F>
Point<F> ladder(const F& x, const Scalar& k, const AffineCurve<F>& e) {
  return detail::ladder_pair(x, k, e)[0];
}

/// P + [k]Q, from the low bit up (Faz-Hernandez, Lopez, Ochoa-Jimenez and Rodriguez-Henriquez). No P + [j]Q may be
/// infinity or (0, 0), which holds for any basis whose Q lies above (0, 0). 7M + 4S for each bit of k's width, and
/// one more doubling for an odd width.
template <Field F>
Point<F> three_point_ladder(const Basis<F>& basis, const Scalar& k, const AffineCurve<F>& e) {
  return detail::add_multiple(basis, k, detail::DoublingAdder<F>(basis.xq, e));
}

/// The three-point ladder with each [2^n]Q stored: 4M + 2S for each bit.
template <Field F>
class FixedBaseLadder {
 public:
  /// For scalars of up to `bits` bits.
  FixedBaseLadder(const Basis<F>& basis, std::size_t bits, const Curve<F>& e) : basis_(basis) {
    powers_.reserve(bits);
    for (Point<F> power = Point<F>::affine(basis.xq); powers_.size() < bits; power = dbl(power, e))
      powers_.emplace_back(power);
  }

  /// P + [k]Q.
  [[nodiscard]] Point<F> operator()(const Scalar& k) const {
    if (k.bits() > powers_.size()) throw std::out_of_range("the scalar is wider than the table");
    return detail::add_multiple(basis_, k, [this](std::size_t n, Point<F>& sum, const Point<F>& difference) {
      detail::differential_add(sum, powers_[n], sum, difference);
    });
  }

 private:
  Basis<F> basis_;
  detail::Buffer<detail::PlusMinus<F>> powers_;
};

inline Operations multiply_cost(const Natural& k) { return dbl_cost + (k.bit_length() - 1) * (dbl_cost + add_cost); }

/// [k]P for a public k >= 1, and P neither infinity nor (0, 0). Timing depends on k and not on P.
template <Field F>
Point<F> multiply(const Point<F>& p, const Natural& k, const Curve<F>& e) {
  if (k.bit_length() == 0) throw std::invalid_argument("the multiplier must be positive");
  using Reused = detail::Reusable<F>;
  const detail::ReusedPoint<F> difference(p);
  const Reused a24(e.a24), c24(e.c24);
  std::array pair{p, dbl(p, e)};
  for (std::size_t bit = k.bit_length() - 1; bit-- > 0;) {
    const std::size_t doubled = k.bit(bit) ? 1 : 0;
    const detail::ReusedPlusMinus<F> h(pair[doubled]);
    detail::overwrite(pair[1 - doubled], detail::finish_add(detail::begin_add(h, pair[1 - doubled]), difference));
    detail::Doubling(h).finish(pair[doubled], a24, c24);
  }
  return pair[0];
}

}  // namespace isowalk
