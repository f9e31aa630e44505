#pragma once

#include <array>

#include <isowalk/curve/montgomery.hpp>
#include <isowalk/field/detail/inversion.hpp>

namespace isowalk {

/// P, Q and P - Q, which fix the pair (P, Q) up to one common sign.
template <Field F>
using PointTriple = std::array<Point<F>, 3>;

/// What `curve_through` takes.
inline constexpr Operations curve_through_cost{.mul = 12, .sqr = 1};

/// The one curve on which three finite points with x != 0 are P, Q and P - Q. With the elementary symmetric functions
/// of their x-coordinates, A = (1 - e2)^2 / (4 e3) - e1. Constant time.
template <Field F>
Curve<F> curve_through(const PointTriple<F>& points) {
  const auto& [p, q, r] = points;
  const auto [xx, zz, xz, zx] = F::products({p.x, q.x}, {p.z, q.z}, {p.x, q.z}, {p.z, q.x});
  const F mixed = xz + zx;
  const auto [e0, e3] = F::products({zz, r.z}, {xx, r.x});
  const auto [mixed_z, zz_x, xx_z, mixed_x] = F::products({mixed, r.z}, {zz, r.x}, {xx, r.z}, {mixed, r.x});
  const F four_e3 = twice(twice(e3));
  const auto [c, offset] = F::products({four_e3, e0}, {four_e3, mixed_z + zz_x});
  const F two_c = twice(c);
  return {sqr(e0 - xx_z - mixed_x) - offset + two_c, twice(two_c)};
}

namespace detail {

/// For any two points, 2 y(P) y(Q) = H(P, Q) - (x(P) - x(Q))^2 x(P + Q) (Okeya and Sakurai).
template <Field F>
struct OkeyaSakurai {
  /// (x1 x2 + 1)(x1 + x2) + 2A x1 x2.
  [[nodiscard]] F h(const F& x1, const F& x2) const { return (x1 * x2 + x1.field().one()) * (x1 + x2 + two_a) - two_a; }
  [[nodiscard]] F two_yy(const F& x1, const F& x2, const F& x_of_sum) const {
    return h(x1, x2) - sqr(x1 - x2) * x_of_sum;
  }

  F two_a;
};

}  // namespace detail

/// x(P), x(Q) and x(P - Q), as in a public key. They fix the curve, and (P, Q) up to one common sign. Nothing here
/// checks that they generate anything.
template <Field F>
struct Basis {
  F xp;    ///< x(P).
  F xq;    ///< x(Q).
  F xpmq;  ///< x(P - Q).

  /// For three finite points, with one inversion. Constant time.
  static Basis from_points(const PointTriple<F>& points) {
    std::array inverses{points[0].z, points[1].z, points[2].z};
    detail::invert_all<F>(inverses);
    return {points[0].x * inverses[0], points[1].x * inverses[1], points[2].x * inverses[2]};
  }

  /// Each as (x : 1).
  [[nodiscard]] PointTriple<F> points() const {
    const F one = xp.field().one();
    return {{{xp, one}, {xq, one}, {xpmq, one}}};
  }

  /// The one through the three points, none of which may have x = 0.
  [[nodiscard]] Curve<F> curve() const { return curve_through(points()); }
};

}  // namespace isowalk
