// Projective x-only arithmetic on y^2 = x^3 + (A/C) x^2 + x and its twist. M and S count products and squares in Fp2.
#pragma once

#include <isowalk/field/backends.hpp>
#include <isowalk/field/element.hpp>
#include <isowalk/field/reused.hpp>

namespace isowalk {

/// A point up to sign, as (X : Z). Infinity has Z = 0.
template <Field F>
struct Point {
  F x;
  F z;

  static Point affine(const F& x) { return {x, x.field().one()}; }
  [[nodiscard]] ct::Choice is_infinity() const { return z.is_zero(); }
  /// Infinity, and not the (0 : 0) that a differential addition gives when its difference is infinity or (0, 0).
  [[nodiscard]] ct::Choice is_proper_infinity() const { return z.is_zero() & !x.is_zero(); }
  [[nodiscard]] F affine_x() const { return x * z.inverse(); }

  friend ct::Choice equal(const Point& p, const Point& q) { return equal(p.x * q.z, q.x * p.z); }
  friend void swap_if(ct::Choice choice, Point& p, Point& q) {
    swap_if(choice, p.x, q.x);
    swap_if(choice, p.z, q.z);
  }
};

/// A value before its division, so that many can share one inversion.
template <Field F>
struct Fraction {
  F numerator;
  F denominator;

  [[nodiscard]] F value() const { return numerator * denominator.inverse(); }
};

/// A curve, as (A + 2C : 4C).
template <Field F>
struct Curve {
  F a24;
  F c24;

  static Curve from_coefficient(const F& a) { return {a + a.field().from_integer(2), a.field().from_integer(4)}; }

  /// A/C.
  [[nodiscard]] Fraction<F> coefficient_fraction() const { return {twice(twice(a24) - c24), c24}; }
  [[nodiscard]] F coefficient() const { return coefficient_fraction().value(); }

  /// A - 2C, on the same scale.
  [[nodiscard]] F a24_minus() const { return a24 - c24; }

  [[nodiscard]] ct::Choice is_singular() const { return a24.is_zero() | c24.is_zero() | a24_minus().is_zero(); }

  /// 256 (A^2 - 3)^3 / (A^2 - 4), where A^2 - 4 = 16 a24 (a24 - c24) / c24^2.
  [[nodiscard]] Fraction<F> j_fraction() const {
    const F sixteen = a24.field().from_integer(16);
    const F product = a24 * a24_minus();
    const F scale = sqr(c24);
    const F base = sixteen * product + scale;
    return {sixteen * base * sqr(base), product * sqr(scale)};
  }
  [[nodiscard]] F j_invariant() const { return j_fraction().value(); }
};

inline constexpr Operations dbl_cost{.mul = 4, .sqr = 2};
inline constexpr Operations add_cost{.mul = 4, .sqr = 2};
inline constexpr Operations tpl_cost{.mul = 8, .sqr = 4};

namespace detail {

/// For the hottest loops. g++ copies a whole point by `rep movsq`, which is slow to start.
template <Field F>
void replace(Point<F>& p, const Point<F>& value) {
  p.x = value.x;
  p.z = value.z;
}

template <Field F>
Point<F> point_of_products(const Factors<F>& x, const Factors<F>& z) {
  return PairOf<F>::template products<Point<F>>(x, z);
}

/// (s^2 : t^2).
template <Field F>
Point<F> squared(const F& s, const F& t) {
  return PairOf<F>::template squares<Point<F>>(s, t);
}

}  // namespace detail

/// [2]P. 4M + 2S.
template <Field F>
Point<F> dbl(const Point<F>& p, const Curve<F>& e) {
  const auto [plus, minus] = F::squares(p.x + p.z, p.x - p.z);
  const F four_xz = plus - minus;
  const auto [scaled_minus, slope] = F::products({e.c24, minus}, {e.a24, four_xz});
  return detail::point_of_products<F>({plus, scaled_minus}, {four_xz, scaled_minus + slope});
}

namespace detail {

/// A point as X + Z and X - Z, the form in which it enters most formulas.
template <Field F, class Part = F>
struct Hadamard {
  explicit Hadamard(const Point<F>& p) : sum(p.x + p.z), difference(p.x - p.z) {}
  Part sum;
  Part difference;
};

template <Field F>
using ReusedHadamard = Hadamard<F, Reused<F>>;

/// 2 (Xp Xq - Zp Zq) and 2 (Xp Zq - Zp Xq). 2M.
template <Field F, class Part>
std::array<F, 2> cross_terms(const Hadamard<F, Part>& p, const Hadamard<F>& q) {
  const auto [u, v] = Part::products({p.difference, q.sum}, {p.sum, q.difference});
  return {u + v, u - v};
}

/// (X s^2 : Z t^2). 2M + 2S.
template <Field F>
Point<F> scale_by_squares(const F& x, const F& z, const F& s, const F& t) {
  const auto [ss, tt] = F::squares(s, t);
  return point_of_products<F>({x, ss}, {z, tt});
}

/// A point that enters several additions.
template <Field F>
struct ReusedPoint {
  ReusedPoint() = default;
  explicit ReusedPoint(const Point<F>& p) : x(p.x), z(p.z) {}

  void assign(const Point<F>& p) {
    x.assign(p.x);
    z.assign(p.z);
  }

  Reused<F> x;
  Reused<F> z;
};

/// P + Q, except that its coordinates still lack their factors Z and X of P - Q. 2M + 2S.
template <Field F>
Point<F> half_add(const ReusedPoint<F>& p, const ReusedPoint<F>& q) {
  const auto [straight, crossed] = Reused<F>::cross_terms(p.x, p.z, q.x, q.z);
  return squared(straight, crossed);
}

template <Field F, class Part>
Point<F> half_add(const Hadamard<F, Part>& p, const Point<F>& q) {
  const auto [straight, crossed] = cross_terms(p, Hadamard(q));
  return squared(straight, crossed);
}

template <Field F, class Part>
Point<F> whole_add(const Hadamard<F, Part>& p, const Point<F>& q, const Point<F>& difference) {
  const Point<F> half = half_add(p, q);
  return point_of_products<F>({difference.z, half.x}, {difference.x, half.z});
}

/// Gives a half addition those factors. 2M.
template <Field F>
Point<F> finish_add(const Point<F>& half, const ReusedPoint<F>& difference) {
  const auto [x, z] = Reused<F>::products({difference.z, half.x}, {difference.x, half.z});
  return {x, z};
}

}  // namespace detail

/// P + Q, given P - Q, which must be neither infinity nor (0, 0). 4M + 2S.
template <Field F>
Point<F> add(const Point<F>& p, const Point<F>& q, const Point<F>& difference) {
  return detail::whole_add(detail::Hadamard(p), q, difference);
}

/// [3]P. 8M + 4S: a square could replace one product, but would leave two without a partner.
template <Field F>
Point<F> tpl(const Point<F>& p, const Curve<F>& e) {
  const detail::Hadamard h(p);
  const auto [plus, minus] = F::squares(h.sum, h.difference);
  const auto [scaled_minus, slope] = F::products({e.c24, minus}, {e.a24, plus - minus});
  const F quadratic = scaled_minus + slope;
  const auto [slope_plus, norm] = F::products({slope, plus}, {h.sum, h.difference});
  const auto [quadratic_minus, odd] = F::products({quadratic, minus}, {quadratic, twice(norm)});
  const F even = slope_plus + quadratic_minus;
  return detail::scale_by_squares(p.x, p.z, even - odd, even + odd);
}

}  // namespace isowalk
