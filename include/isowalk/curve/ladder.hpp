// Scalar multiplication on x-coordinates. A secret `Scalar` costs the same for every value of its width.
#pragma once

#include <isowalk/curve/basis.hpp>
#include <isowalk/curve/detail/ladder_steps.hpp>
#include <isowalk/mp/scalar.hpp>

namespace isowalk {

namespace detail {

/// It replaces (P, Q) by ([2]P, P + Q).
template <class Step, class F>
concept LadderStep = std::invocable<const Step&, Point<F>&, Point<F>&>;

/// From infinity and P to [k]P and [k + 1]P, by Montgomery's ladder (1987).
///
/// R0 = [m]P and R1 = [m + 1]P, where m is the bits of k that have been read, from the top.
template <Ring F, LadderStep<F> Step>
void climb_ladder(Point<F>& r0, Point<F>& r1, const Scalar& k, const Step& xdbladd) {
  ConditionalSwap cswap(r0, r1);
  for (std::size_t i = k.bits(); i-- > 0;) {
    cswap(k.bit(i));
    xdbladd(r0, r1);  // (R0, R1) = ([2]R0, R0 + R1)
  }
  cswap.undo();
}

/// [k]P and [k + 1]P for P = (x : 1). 6M + 4S for each bit.
template <Field F>
std::array<Point<F>, 2> ladder_pair(const F& x, const Scalar& k, const AffineCurve<F>& e) {
  std::array r{Point<F>{x.field().one(), x.field().zero()}, Point<F>::affine(x)};
  climb_ladder(r[0], r[1], k, AffineLadderStep(x, e));
  return r;
}

/// P + [k]Q, by the right-to-left ladder of Faz-Hernandez, Lopez, Ochoa-Jimenez and Rodriguez-Henriquez (2018).
///
/// Before bit i, R1 = P + [k mod 2^i]Q and R2 = R1 - [2^i]Q. A bit of 1 adds [2^i]Q to R1, and a bit of 0 subtracts it
/// from R2, which on x-coordinates is the same work.
template <Field F, AddsPowerOfTwo<F> Add>
Point<F> right_to_left_ladder(const Basis<F>& basis, const Scalar& k, Add&& xadd) {
  Point<F> r1 = Point<F>::affine(basis.xp);
  Point<F> r2 = Point<F>::affine(basis.xpmq);
  ConditionalSwap cswap(r1, r2);
  for (std::size_t i = 0; i < k.bits(); ++i) {
    cswap(!k.bit(i));
    xadd(i, r1, r2);  // R1 = R1 + [2^i]Q
  }
  cswap.undo();
  return r1;
}

/// [k]P for the limbs of a k >= 1.
template <Ring F>
Point<F> public_multiple(const Point<F>& p, std::span<const mp::Limb> k, const Curve<F>& e) {
  const ProjectiveLadderStep xdbladd(p, e);
  std::array r{p, p};
  xdbl(r[1], p, e);
  for (std::size_t i = mp::detail::bit_length_vartime(k) - 1; i-- > 0;) {
    const std::size_t b = k[i / mp::limb_bits] >> i % mp::limb_bits & 1U;
    xdbladd(r[b], r[1 - b]);  // (R[b], R[1 - b]) = ([2]R[b], R[0] + R[1])
  }
  return r[0];
}

}  // namespace detail

/// [k]P for P = (x : 1) with x != 0, by Montgomery's ladder, in constant time. 6M + 4S for each bit of k's width.
template <Field F>
Point<F> ladder(const F& x, const Scalar& k, const AffineCurve<F>& e) {
  return detail::ladder_pair(x, k, e)[0];
}

/// P + [k]Q, from the low bit up, in constant time. No P + [j]Q may be infinity or (0, 0), which holds for any basis
/// whose Q lies above (0, 0). 7M + 4S for each bit of k's width, and one more doubling for an odd width.
template <Field F>
Point<F> three_point_ladder(const Basis<F>& basis, const Scalar& k, const AffineCurve<F>& e) {
  return detail::right_to_left_ladder(basis, k, detail::DoublingAdder<F>(basis.xq, e));
}

/// The three-point ladder with each [2^i]Q stored: 4M + 2S for each bit.
template <Field F>
class FixedBaseLadder {
 public:
  /// For scalars of up to `bits` bits.
  FixedBaseLadder(const Basis<F>& basis, std::size_t bits, const Curve<F>& e) : basis_(basis) {
    powers_.reserve(bits);
    for (Point<F> power = Point<F>::affine(basis.xq); powers_.size() < bits; power = dbl(power, e))
      powers_.emplace_back(power);
  }

  /// P + [k]Q, in constant time. Throws std::out_of_range if k is wider than the table.
  [[nodiscard]] Point<F> operator()(const Scalar& k) const {
    if (k.bits() > powers_.size()) throw std::out_of_range("the scalar is wider than the table");
    return detail::right_to_left_ladder(basis_, k, [this](std::size_t i, Point<F>& sum, const Point<F>& difference) {
      detail::differential_add(sum, powers_[i], sum, difference);
    });
  }

 private:
  Basis<F> basis_;
  detail::Buffer<detail::PlusMinus<F>> powers_;
};

/// What `multiply` takes for a k >= 1.
inline Operations multiply_cost(const Natural& k) { return dbl_cost + (k.bit_length() - 1) * (dbl_cost + add_cost); }

/// [k]P for a public k >= 1 and P neither infinity nor (0, 0), by Montgomery's ladder. 8M + 4S for each bit. Timing
/// depends on k and not on P.
template <Field F>
Point<F> multiply(const Point<F>& p, const Natural& k, const Curve<F>& e) {
  if (k.bit_length() == 0) throw std::invalid_argument("the multiplier must be positive");
  return detail::public_multiple(p, k.limbs(), e);
}

}  // namespace isowalk
