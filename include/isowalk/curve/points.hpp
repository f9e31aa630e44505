// Finding points on y^2 = x^3 + Ax^2 + x over Fp2, by their x-coordinates.
#pragma once

#include <optional>

#include <isowalk/curve/ladder.hpp>
#include <isowalk/field/random_element.hpp>
#include <isowalk/field/square_root.hpp>
#include <isowalk/mp/factor.hpp>

namespace isowalk {

/// Whether x belongs to a point of the curve, and not only of its twist. Constant time.
template <Field F>
ct::Choice is_on_curve(const F& x, const F& a) {
  return is_square(((x + a) * x + x.field().one()) * x);
}

/// A uniform x != 0 of the curve. The number of draws shows, but has the same law on all curves of one order.
template <Field F, RandomSource Random>
F random_point(const F& a, Random& random) {
  return detail::draw_until_accepted([&] {
    const F x = random_element(a.field(), random);
    return (is_on_curve(x, a) & !x.is_zero()).reveal_vartime() ? std::optional(x) : std::nullopt;
  });
}

/// [k]P in affine form, where infinity gives 0, as (0, 0) does. For a public k >= 1 and x != 0.
template <Field F>
F multiply_affine(const F& x, const Natural& k, const AffineCurve<F>& e) {
  std::uint32_t twos = 0;
  while (twos < k.bit_length() && !k.bit(twos)) ++twos;
  const Natural odd = quotient(k, std::array{Factor{2, twos}});
  Point<F> p = ladder(x, Scalar::from_natural_vartime(odd, odd.bit_length()), e);
  for (const Curve<F> curve = e.projective(); twos > 0; --twos) p = dbl(p, curve);
  return p.affine_x();
}

/// One of x(P + Q) and x(P - Q), for x(P) != x(Q). Either serves as x(P - Q), since Q is known only up to sign. They
/// are the roots of (xp - xq)^2 X^2 - 2 ((xp xq + 1)(xp + xq) + 2A xp xq) X + (xp xq - 1)^2.
template <Field F>
F sum_or_difference(const F& xp, const F& xq, const F& a) {
  const F one = a.field().one();
  const F product = xp * xq;
  const F leading = sqr(xp - xq);
  const F half_trace = (product + one) * (xp + xq) + twice(a * product);
  return (half_trace + sqrt(sqr(half_trace) - leading * sqr(product - one)).root) * leading.inverse();
}

}  // namespace isowalk
