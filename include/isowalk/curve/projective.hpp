// Points and Montgomery curves y^2 = x^3 + (A/C) x^2 + x, in projective x-only coordinates.
#pragma once

#include <utility>

#include <isowalk/field/backends.hpp>
#include <isowalk/field/concepts.hpp>
#include <isowalk/field/detail/element.hpp>

namespace isowalk {

/// A point up to sign, as (X : Z). Infinity has Z = 0. Its operations take constant time.
template <detail::Ring F>
struct Point {
  F x;
  F z;

  /// (x : 1).
  static Point affine(const F& x) { return {x, x.field().one()}; }
  /// Z = 0, which includes (0 : 0).
  [[nodiscard]] ct::Choice is_infinity() const { return z.is_zero(); }
  /// Infinity, and not the (0 : 0) that a differential addition gives when its difference is infinity or (0, 0).
  [[nodiscard]] ct::Choice is_proper_infinity() const { return z.is_zero() & !x.is_zero(); }
  /// X/Z, by one inversion. Infinity gives 0.
  [[nodiscard]] F affine_x() const { return x * z.inverse(); }

  /// Whether P = Q or P = -Q. (0 : 0) equals every point.
  friend ct::Choice equal(const Point& p, const Point& q) { return equal(p.x * q.z, q.x * p.z); }
  friend void swap_if(ct::Choice choice, Point& p, Point& q) {
    swap_if(choice, p.x, q.x);
    swap_if(choice, p.z, q.z);
  }
};

/// A value before its division, so that many can share one inversion.
template <detail::Ring F>
struct Fraction {
  F numerator;
  F denominator;

  /// The quotient, or 0 for a denominator of 0.
  [[nodiscard]] F value() const { return numerator * denominator.inverse(); }
};

/// y^2 = x^3 + (A/C) x^2 + x, as (A + 2C : 4C). Its operations take constant time.
template <detail::Ring F>
struct Curve {
  F a24;  ///< A + 2C.
  F c24;  ///< 4C.

  /// y^2 = x^3 + Ax^2 + x.
  static Curve from_coefficient(const F& a) { return {a + a.field().from_integer(2), a.field().from_integer(4)}; }

  /// A/C.
  [[nodiscard]] Fraction<F> coefficient_fraction() const { return {twice(twice(a24) - c24), c24}; }
  /// A/C, by one inversion.
  [[nodiscard]] F coefficient() const { return coefficient_fraction().value(); }

  /// A - 2C, on the same scale.
  [[nodiscard]] F a24_minus() const { return a24 - c24; }

  /// Whether A/C is 2 or -2, or C is 0.
  [[nodiscard]] ct::Choice is_singular() const { return a24.is_zero() | c24.is_zero() | a24_minus().is_zero(); }

  /// 256 (A^2 - 3)^3 / (A^2 - 4), where A^2 - 4 = 16 a24 (a24 - c24) / c24^2.
  [[nodiscard]] Fraction<F> j_fraction() const {
    const F sixteen = a24.field().from_integer(16);
    const F product = a24 * a24_minus();
    const F scale = sqr(c24);
    const F base = sixteen * product + scale;
    return {sixteen * base * sqr(base), product * sqr(scale)};
  }
  /// The value of `j_fraction`, by one inversion.
  [[nodiscard]] F j_invariant() const { return j_fraction().value(); }
};

/// A curve as (A + 2)/4, which saves a multiplication in each doubling of a ladder.
template <detail::Ring F>
struct AffineCurve {
  /// By one inversion.
  explicit AffineCurve(const Curve<F>& e) : a24(e.a24 * e.c24.inverse()) {}
  /// From (A + 2)/4 itself.
  static AffineCurve from_a24(const F& value) { return AffineCurve(std::in_place, value); }
  /// (a24 : 1).
  [[nodiscard]] Curve<F> projective() const { return {a24, a24.field().one()}; }

  F a24;  ///< (A + 2)/4.

 private:
  AffineCurve(std::in_place_t /*as it is*/, const F& value) : a24(value) {}
};

}  // namespace isowalk
