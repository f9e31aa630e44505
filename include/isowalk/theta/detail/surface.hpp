// Kummer surfaces in theta coordinates of level 2 (Dartois, Maino, Pope and Robert, "An algorithmic approach to
// (2, 2)-isogenies in the theta model", 2023). A point is a quad, up to a scalar. Products are by coordinate, H is the
// Hadamard transform, and M and S count operations on whole quads.
//
// Points are kept in dual coordinates, H(theta). For the isogeny f whose kernel acts on theta by the signs (+, -, +, -)
// and (+, +, -, -), everything follows from
//
//   dual(fU) dual(fV) = H(theta(U + V) theta(U - V)).
#pragma once

#include <optional>

#include <isowalk/field/detail/plain_pack.hpp>

namespace isowalk::detail {

/// H(x^2). For ordinary coordinates it is the dual image under f, times the codomain's dual null point. 1S.
template <Quad Q>
Q squared_dual(const Q& x) {
  return hadamard(sqr(x));
}

/// (bcd : acd : abd : abc). 2M.
template <Quad Q>
Q inverse_coordinates(const Q& x) {
  const Q neighbours = x.permuted({1, 0, 3, 2});
  return (x * neighbours).permuted({2, 3, 0, 1}) * neighbours;
}

template <Quad Q>
Q select_quad(ct::Choice choice, const Q& if_true, const Q& if_false) {
  return select(Choices<4>{choice, choice, choice, choice}, if_true, if_false);
}

/// The codomain of a step, with the way onto it.
template <Quad Q>
struct Surface {
  /// Replaces a point of the step's domain by its image. 1S + 1M.
  void push(Q& point) const { point.set_product(squared_dual(hadamard(point)), inverse); }

  Q null;     ///< Dual.
  Q inverse;  ///< Of its coordinates.
};

/// 2U = H(H(U^2)^2 / H(o^2)) / o for the null point o, in ordinary and in dual coordinates alike.
template <Quad Q>
class ThetaDoubling {
 public:
  /// After a gluing the dual null point has a zero, and only ordinary coordinates serve. 1S + 2M, or 1S + 4M there.
  ThetaDoubling(const Surface<Q>& surface, bool is_glued)
      : is_ordinary_(is_glued),
        inner_(inverse_coordinates(squared_dual(is_glued ? hadamard(surface.null) : surface.null))),
        outer_(is_glued ? inverse_coordinates(hadamard(surface.null)) : surface.inverse) {}

  /// Whether it divides by no zero. A step has checked its own inverse.
  [[nodiscard]] ct::Choice is_sound() const { return none_of((is_ordinary_ ? inner_ * outer_ : inner_).zeros()); }

  /// r = [2^times]U, for at least one doubling. 2S + 2M for each.
  void operator()(Q& r, const Q& point, std::size_t times) const {
    if (is_ordinary_) r = hadamard(point);
    for (std::size_t k = 0; k < times; ++k) {
      r.set_product(sqr(squared_dual(k > 0 || is_ordinary_ ? r : point)), inner_);
      r.set_product(hadamard(r), outer_);
    }
    if (is_ordinary_) r = hadamard(r);
  }

 private:
  bool is_ordinary_;
  Q inner_, outer_;
};

/// A step whose domain is no product, from two points of order 8 above its kernel. If the codomain's dual null point is
/// (a : b : c : d), their squared duals are u = (ax, bx, cy, dy) and v = (az, bw, cz, dw).
template <Quad Q>
struct GenericStep {
  /// 2S.
  GenericStep(const Q& k1, const Q& k2) : u(squared_dual(hadamard(k1))), v(squared_dual(hadamard(k2))) {}

  /// It does not need y. 2M, and 1M for the null point, which is set only if it is wanted.
  void set_codomain(Surface<Q>& surface, bool wants_null) const { solve(surface, u, v, wants_null); }

  /// Whether the codomain's coordinates could be inverted, which two of the inverses show, and the first point's image
  /// is (x : x : y : y), which it is when the doubles of the two points pair to 1. 1M.
  [[nodiscard]] ct::Choice is_sound(const Surface<Q>& surface) const {
    const Q image = u * surface.inverse;
    const ct::Choice no = ct::Choice::from_bit(0);
    const Choices<4> zeros =
        select({no, no, no, !no}, image - image.permuted({0, 1, 2, 2}), surface.inverse.permuted({3, 3, 2, 2})).zeros();
    return zeros[3] & !(zeros[0] | zeros[2]);
  }

  /// Onto a product, one of x, y, z and w may vanish, and the other three then give the codomain. `needs_y` says so.
  struct Last {
    Surface<Q> surface;
    ct::Choice needs_y;
  };
  [[nodiscard]] Last last_codomain() const {
    Last last{{}, ct::Choice::from_bit(0)};
    set_codomain(last.surface, true);
    // Each order is its own inverse. They put x, w and z in the place of y.
    for (const auto& order : {std::array{2, 3, 0, 1}, std::array{0, 2, 1, 3}, std::array{3, 1, 2, 0}}) {
      const bool exchanges = order[0] != 2;
      Surface<Q> other;
      solve(other, (exchanges ? v : u).permuted(order), (exchanges ? u : v).permuted(order), true);
      const ct::Choice has_failed = all_of(last.surface.null.zeros());
      last = {{select_quad(has_failed, other.null.permuted(order), last.surface.null),
               select_quad(has_failed, other.inverse.permuted(order), last.surface.inverse)},
              last.needs_y | has_failed};
    }
    return last;
  }

  Q u, v;

 private:
  /// The inverse is (u1 v2 v3 : u0 v2 v3 : u1 v0 v3 : u0 v1 v2), and the null point shares its first products.
  static void solve(Surface<Q>& surface, const Q& u, const Q& v, bool wants_null) {
    const Q shared = u.permuted({1, 0, 1, 0}) * v.permuted({2, 2, 0, 1});
    surface.inverse.set_product(shared, v.permuted({3, 3, 3, 2}));
    if (wants_null) surface.null.set_product(shared.permuted({3, 2, 3, 2}), v);
  }
};

}  // namespace isowalk::detail
