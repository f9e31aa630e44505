// Montgomery's differential addition in its three stages, which ladders, pairings and isogenies each use in part:
//
//   straight = Xp Xq - Zp Zq,  crossed = Xp Zq - Zp Xq      cross_terms   2M
//   (straight^2 : crossed^2)                                begin_add     and 2S
//   P + Q = (Zd straight^2 : Xd crossed^2), for D = P - Q   finish_add    and 2M
//
// Each stage is a pair of independent products, which a vector backend takes side by side. A function that takes its
// result `r` first saves a copy, and `r` may be the point that it works on.
#pragma once

#include <isowalk/curve/projective.hpp>
#include <isowalk/field/detail/reused.hpp>

namespace isowalk::detail {

/// p = value, for the hottest loops. g++ copies a whole point by `rep movsq`, which is slow to start.
template <Ring F>
void overwrite(Point<F>& p, const Point<F>& value) {
  p.x = value.x;
  p.z = value.z;
}

/// One product for each coordinate.
template <Ring F>
void set_products(Point<F>& r, const Factors<F>& x, const Factors<F>& z) {
  PairOf<F>::set_products(r.x, r.z, x, z);
}

/// (s^2 : t^2).
template <Ring F>
Point<F> point_of_squares(const F& s, const F& t) {
  Point<F> r;
  PairOf<F>::set_squares(r.x, r.z, s, t);
  return r;
}

/// (X s^2 : Z t^2), the last step of every odd isogeny. 2M + 2S.
template <Ring F>
void scale_by_squares(Point<F>& r, const Point<F>& p, const F& s, const F& t) {
  const auto [ss, tt] = F::squares(s, t);
  set_products(r, {p.x, ss}, {p.z, tt});
}

/// A point as X + Z and X - Z, from which its cross terms with another take two products and not four.
template <Ring F, class Part = F>
struct PlusMinus {
  explicit PlusMinus(const Point<F>& p) : plus(p.x + p.z), minus(p.x - p.z) {}
  Part plus;
  Part minus;
};

/// For a point that is both added and doubled, or added to many.
template <Ring F>
using ReusedPlusMinus = PlusMinus<F, Reusable<F>>;

/// Twice `straight`, and twice `crossed`.
template <Ring F, class Part>
std::array<F, 2> cross_terms(const PlusMinus<F, Part>& p, const PlusMinus<F>& q) {
  const auto [u, v] = Part::products({p.minus, q.plus}, {p.plus, q.minus});
  return {u + v, u - v};
}

template <Ring F, class Part>
void begin_add(Point<F>& r, const PlusMinus<F, Part>& p, const Point<F>& q) {
  const auto [straight, crossed] = cross_terms(p, PlusMinus(q));
  PairOf<F>::set_squares(r.x, r.z, straight, crossed);
}

template <Ring F, class Part>
Point<F> begin_add(const PlusMinus<F, Part>& p, const Point<F>& q) {
  Point<F> r;
  begin_add(r, p, q);
  return r;
}

/// All three stages. Here `r` may be q, and not the difference.
template <Ring F, class Part>
void differential_add(Point<F>& r, const PlusMinus<F, Part>& p, const Point<F>& q, const Point<F>& difference) {
  const Point<F> begun = begin_add(p, q);
  set_products(r, {difference.z, begun.x}, {difference.x, begun.z});
}

/// For a chain of additions, in which each point is an operand of one and the difference in a later one.
template <Ring F>
struct ReusedPoint {
  ReusedPoint() = default;
  explicit ReusedPoint(const Point<F>& p) : x(p.x), z(p.z) {}

  void assign(const Point<F>& p) { assign(p.x, p.z); }
  void assign(const F& new_x, const F& new_z) {
    x.assign(new_x);
    z.assign(new_z);
  }

  Reused<F> x;
  Reused<F> z;
};

template <Ring F>
Point<F> begin_add(const ReusedPoint<F>& p, const ReusedPoint<F>& q) {
  const auto [straight, crossed] = Reused<F>::cross_terms(p.x, p.z, q.x, q.z);
  return point_of_squares(straight, crossed);
}

template <Ring F>
Point<F> finish_add(const Point<F>& begun, const ReusedPoint<F>& difference) {
  Point<F> r;
  PairOf<Reused<F>>::set_products(r.x, r.z, {difference.z, begun.x}, {difference.x, begun.z});
  return r;
}

/// X for 0, or Z for 1, of P + Q. With scaled factors the two share no work.
template <CanScale F>
F coordinate_of_sum(std::size_t which, const ReusedPoint<F>& p, const ReusedPoint<F>& q,
                    const ReusedPoint<F>& difference) {
  if (which == 0) return difference.z * sqr(Reused<F>::difference_of_products(p.x, q.x, p.z, q.z));
  return difference.x * sqr(Reused<F>::difference_of_products(p.x, q.z, p.z, q.x));
}

}  // namespace isowalk::detail
