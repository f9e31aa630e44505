// The last two steps of a chain whose generators have no spare 4-torsion. With o the domain's null point, q = H(o^2) is
// the square of the codomain's dual null point, so these steps take square roots.
#pragma once

#include <isowalk/field/square_root.hpp>
#include <isowalk/theta/detail/surface.hpp>

namespace isowalk::detail {

template <Packer P>
struct RootStep {
  Surface<typename P::template Pack<4>> surface;
  ct::Choice is_sound;
};

/// From the ordinary coordinates of the null point and of two points of order 4 above the kernel. If the codomain's
/// dual null point is (a : b : c : d), their squared duals are u = (ab, ab, cd, cd) and v = (ac, bd, ac, bd), up to
/// scalars. Any roots serve for b and c. In a gluing d is zero, and the inverse is of the other three.
template <Packer P, Quad Q>
RootStep<P> step_from_order_four(const P& packer, const Q& null, const Q& k1, const Q& k2, bool is_gluing) {
  const auto q = packer.unpack(squared_dual(null)), u = packer.unpack(squared_dual(k1));
  const auto v = packer.unpack(squared_dual(k2));
  const auto r1 = sqrt(q[0] * q[1]), r2 = sqrt(q[0] * q[2]);
  const auto scaled = u[0] * q[0];
  const auto a = scaled * r2.root, b = u[0] * r1.root * r2.root, c = scaled * q[2], d = u[2] * q[0] * r1.root;
  const Q inverse = inverse_coordinates(packer.pack(std::array{a, b, c, is_gluing ? a : d}));
  const ct::Choice has_shapes = equal(u[0], u[1]) & equal(u[2], u[3]) & equal(v[0], v[2]) & equal(v[1], v[3]) &
                                !v[0].is_zero() & equal(v[0] * b * d, v[1] * a * c);
  const ct::Choice has_its_zero = is_gluing ? q[3].is_zero() & d.is_zero() : ct::Choice::from_bit(1);
  return {{packer.pack(std::array{a, b, c, d}), inverse},
          r1.exists & r2.exists & has_shapes & has_its_zero & none_of(inverse.zeros())};
}

/// From the null point alone, whose coordinates have fixed the kernel. Any roots serve.
template <Packer P, Quad Q>
RootStep<P> step_from_null(const P& packer, const Q& null) {
  auto dual = packer.unpack(squared_dual(null));
  ct::Choice has_roots = ct::Choice::from_bit(1);
  for (std::size_t k = 1; k < 4; ++k) {
    const auto root = sqrt(dual[0] * dual[k]);
    dual[k] = root.root;
    has_roots = has_roots & root.exists;
  }
  const Q packed = packer.pack(dual);
  return {{packed, inverse_coordinates(packed)}, has_roots & none_of(packed.zeros())};
}

}  // namespace isowalk::detail
