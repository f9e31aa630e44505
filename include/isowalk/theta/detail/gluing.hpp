// The first step of a chain, from a product of curves, on x-coordinates alone, as in round 3 of SQIsign.
//
// A pair of points of the product is one point over quads. Its lanes are the first point's two components, and then the
// second's.
#pragma once

#include <isowalk/curve/detail/ladder_steps.hpp>
#include <isowalk/theta/detail/surface.hpp>

namespace isowalk::detail {

template <Quad Q>
std::array<Q, 4> transposed(const std::array<Q, 4>& rows) {
  const auto [a, b, c, d] = array_of<4>([&](std::size_t k) { return std::array{rows[k].evens(), rows[k].odds()}; });
  const auto column = [&](std::size_t parity, bool is_high) {
    const Q ac = interleave(a[parity], c[parity]), bd = interleave(b[parity], d[parity]);
    const std::array<int, 4> half = is_high ? std::array{2, 2, 3, 3} : std::array{0, 0, 1, 1};
    return interleave(ac.permuted(half).evens(), bd.permuted(half).evens());
  };
  return {column(0, false), column(1, false), column(0, true), column(1, true)};
}

/// Theta coordinates on a product, in which the doubles of a pair of points of order 4 act by the signs of a kernel.
///
/// Translation by 2W acts on a curve's columns (X, Z) by a matrix g of square 1, whose sign W fixes. On the product's
/// columns (XX', XZ', ZX', ZZ') let r be the top row of (1 + g1 (x) g1')(1 + g2 (x) g2'). The change of basis has the
/// rows r, r (1 (x) g2'), r (g1 (x) 1) and r (g1 (x) g2').
template <Quad Q>
class ProductCoordinates {
 public:
  /// `first_unit` is (1, 0, 0, 0).
  ProductCoordinates(const Point<Q>& w, const Q& first_unit) {
    // g is [[s, -t], [t, -s]] / d. Where 2W = (0, 0), d is zero and g is [[0, t], [t, 0]] / s.
    const Q xx = sqr(w.x), zz = sqr(w.z);
    const Q s = xx + zz, d = xx - zz, t = twice(w.x) * w.z, zero = first_unit.permuted({1, 1, 1, 1});
    const Choices<4> is_origin = d.zeros();
    const Q diagonal = select(is_origin, zero, s), denominators = select(is_origin, s, d);
    const auto g = transposed<Q>({diagonal, select(is_origin, t, zero - t), t, zero - diagonal});
    const auto below = [&](int k) { return denominators.permuted({k, k, k, k}); };

    Q r = first_unit * below(0) * below(1) + on_first(on_second(first_unit, g[1]), g[0]);
    r = r * below(2) * below(3) + on_first(on_second(r, g[3]), g[2]);
    const Q fixed = r * below(3), moved = on_second(r, g[3]);
    columns_ = transposed<Q>({fixed * below(0), moved * below(0), on_first(fixed, g[0]), on_first(moved, g[0])});
  }

  [[nodiscard]] const Q& null() const { return columns_[0]; }

  /// Of the point (X, Z, X', Z'). 5M.
  [[nodiscard]] Q theta(const Q& point) const {
    const Q column = point.permuted({0, 0, 1, 1}) * point.permuted({2, 3, 2, 3});
    Q sum = columns_[0] * column.permuted({0, 0, 0, 0});
    for (int k = 1; k < 4; ++k) sum += columns_[static_cast<std::size_t>(k)] * column.permuted({k, k, k, k});
    return sum;
  }

  /// Of both points of a pair.
  [[nodiscard]] std::array<Q, 2> theta(const Point<Q>& pair) const {
    return array_of<2>([&](std::size_t k) {
      const std::array<int, 4> lanes = k == 0 ? std::array{0, 0, 1, 1} : std::array{2, 2, 3, 3};
      return theta(interleave(pair.x.permuted(lanes).evens(), pair.z.permuted(lanes).evens()));
    });
  }

 private:
  /// r (g (x) 1) and r (1 (x) g), for g by rows.
  static Q on_first(const Q& r, const Q& g) {
    return r * g.permuted({0, 0, 3, 3}) + r.permuted({2, 3, 0, 1}) * g.permuted({2, 2, 1, 1});
  }
  static Q on_second(const Q& r, const Q& g) {
    return r * g.permuted({0, 3, 0, 3}) + r.permuted({1, 0, 3, 2}) * g.permuted({2, 1, 2, 1});
  }

  std::array<Q, 4> columns_;
};

/// Whether each curve's two points have order 4 and span its 4-torsion.
template <Quad Q>
ct::Choice spans_four_torsion(const Point<Q>& w, const AffineCurve<Q>& curves) {
  Point<Q> half, origin;
  xdbl(half, PlusMinus(w), curves);
  xdbl(origin, PlusMinus(half), curves);
  const Q cross = half.x * half.z.permuted({2, 3, 0, 1});
  return none_of(half.z.zeros()) & all_of(origin.z.zeros()) & none_of((cross - cross.permuted({2, 3, 0, 1})).zeros());
}

/// U + V and U - V, for a pair U and a pair V whose images are known.
template <Quad Q>
struct Translates {
  Point<Q> sum, difference;
};

/// The step from two points K of order 8 above its kernel. With u and v as in `GenericStep`, the last coordinate d of
/// the codomain's dual null point is zero. So the usual formula misses the last coordinate of an image.
template <Quad Q>
class Gluing {
 public:
  Gluing(const ProductCoordinates<Q>& coordinates, const Point<Q>& k) : coordinates_(coordinates) {
    const auto [k1, k2] = coordinates.theta(k);
    const Q u = squared_dual(k1), v = squared_dual(k2);
    const Choices<4> u_zeros = u.zeros(), v_zeros = v.zeros();
    is_sound_ = u_zeros[3] & v_zeros[3] & !(u_zeros[0] | u_zeros[1] | u_zeros[2] | v_zeros[0] | v_zeros[2]);
    surface_ = {u.permuted({0, 1, 0, 3}) * v.permuted({0, 0, 2, 3}),
                u.permuted({1, 0, 1, 3}) * v.permuted({2, 2, 0, 3})};
    // Imposing these shapes also chooses the relative sign of the second point's components.
    images_ = {(u * surface_.inverse).permuted({0, 0, 2, 2}), (v * surface_.inverse).permuted({0, 1, 0, 1})};
  }

  [[nodiscard]] ct::Choice is_sound() const { return is_sound_; }
  [[nodiscard]] const Surface<Q>& surface() const { return surface_; }
  /// Of the pair K: (x : x : y : y) and (z : w : z : w).
  [[nodiscard]] const std::array<Q, 2>& kernel_images() const { return images_; }

  /// Of the pair U, given the inverted coordinates of the images of V.
  [[nodiscard]] std::array<Q, 2> images(const Translates<Q>& u, const std::array<Q, 2>& inverses) const {
    const std::array<Q, 2> above = coordinates_.theta(u.sum), below = coordinates_.theta(u.difference);
    return array_of<2>([&](std::size_t k) { return hadamard(above[k] * below[k]) * inverses[k]; });
  }

 private:
  const ProductCoordinates<Q>& coordinates_;
  ct::Choice is_sound_ = ct::Choice::from_bit(0);
  Surface<Q> surface_;
  std::array<Q, 2> images_;
};

/// The way down on the curves from an affine pair T. Beside [2^k]T it carries [2^k - 1]T, for their difference is T.
template <Quad Q>
class Descent {
 public:
  Descent(const Point<Q>& t, const Point<Q>& infinity, const AffineCurve<Q>& curves)
      : t_(t), step_(t_.x, curves), power_(t), below_(infinity) {}
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;
  ~Descent() = default;

  /// 6M + 4S for each doubling.
  void descend(std::size_t doublings) {
    for (std::size_t k = 0; k < doublings; ++k) step_(power_, below_);
  }

  [[nodiscard]] const Point<Q>& power() const { return power_; }

  /// [2^k + 1]T and [2^k - 1]T, after at least one doubling. They serve U = [2^k]T with V = T, and the other way round.
  [[nodiscard]] Translates<Q> translates() const {
    Translates<Q> around{{}, below_};
    differential_add(around.sum, PlusMinus(power_), t_, below_);
    return around;
  }

 private:
  Point<Q> t_;
  AffineLadderStep<Q> step_;
  Point<Q> power_, below_;
};

}  // namespace isowalk::detail
