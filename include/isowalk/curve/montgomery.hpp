// Doubling, addition and tripling on a Montgomery curve and its twist (Montgomery, "Speeding the Pollard and elliptic
// curve methods of factorization", 1987). M and S count products and squares in Fp2.
#pragma once

#include <isowalk/curve/detail/doubling.hpp>
#include <isowalk/curve/projective.hpp>

namespace isowalk {

/// What `dbl` takes.
inline constexpr Operations dbl_cost{.mul = 4, .sqr = 2, .add = 4};
/// What `add` takes.
inline constexpr Operations add_cost{.mul = 4, .sqr = 2, .add = 6};
/// What `tpl` takes.
inline constexpr Operations tpl_cost{.mul = 8, .sqr = 4, .add = 8};

namespace detail {

/// r = [3]P = [2]P + P, with the cross terms of that addition expanded, so that it holds for (0, 0) too. In the symbols
/// of `Doubling` it is (X (E - O)^2 : Z (E + O)^2), where E = a24 T U + W V and O = 2 W (X^2 - Z^2).
///
/// A square could replace one product, but would leave two without a partner.
template <Ring F>
void xtpl(Point<F>& r, const Point<F>& p, const Curve<F>& e) {
  const PlusMinus h(p);
  const Doubling doubling(h);
  const auto [c24_v, a24_t] = doubling.terms_of_w(e.a24, e.c24);
  const F w = c24_v + a24_t;
  const auto [u_term, xx_minus_zz] = F::products({a24_t, doubling.u()}, {h.plus, h.minus});
  const auto [v_term, odd] = F::products({w, doubling.v()}, {w, twice(xx_minus_zz)});
  const F even = u_term + v_term;
  scale_by_squares(r, p, even - odd, even + odd);
}

/// For a multiplier of 2, 3 or 4.
template <Ring F>
void set_small_multiple(Point<F>& r, const Point<F>& p, std::uint32_t multiplier, const Curve<F>& e) {
  if (multiplier == 3) return xtpl(r, p, e);
  xdbl(r, p, e);
  if (multiplier == 4) xdbl(r, r, e);
}

}  // namespace detail

/// [2]P, for any P, in constant time. 4M + 2S.
template <Field F>
Point<F> dbl(const Point<F>& p, const Curve<F>& e) {
  Point<F> r;
  detail::xdbl(r, p, e);
  return r;
}

/// P + Q, given P - Q, which must be neither infinity nor (0, 0). Constant time. 4M + 2S.
template <Field F>
Point<F> add(const Point<F>& p, const Point<F>& q, const Point<F>& difference) {
  Point<F> r;
  detail::differential_add(r, detail::PlusMinus(p), q, difference);
  return r;
}

/// [3]P, for any P, in constant time. 8M + 4S.
template <Field F>
Point<F> tpl(const Point<F>& p, const Curve<F>& e) {
  Point<F> r;
  detail::xtpl(r, p, e);
  return r;
}

}  // namespace isowalk
