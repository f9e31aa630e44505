// Whether a curve over Fp has p + 1 points, by whether p + 1 kills a point that its maker could not choose.
//
// An ordinary curve has a trace t with 0 < |t| <= 2 sqrt(p). Its group is Z/d x Z/e with d | p - 1, so p + 1 kills at
// most gcd(d, p + 1) gcd(e, p + 1) <= 2 |t| of its points, and as many of its twist's. That is at most 4 sqrt(p) + 3 of
// the p values of x. The x come from a hash of the curve, so a false key takes 2^128 tries or more to find, and 2^252
// at 511 bits.
#pragma once

#include <isowalk/field/random_element.hpp>
#include <isowalk/hash/seeded_random.hpp>
#include <isowalk/protocols/csidh/detail/lane_points.hpp>
#include <isowalk/protocols/detail/encode_element.hpp>

namespace isowalk::detail {

/// For a non-singular curve.
template <Packer P, Field F>
bool is_supersingular_vartime(const P& packer, const F& a) {
  const auto field = a.field();
  const Curve<F> e = Curve<F>::from_coefficient(a);
  const auto constants = packer.pack(std::array{field.one(), field.zero(), e.c24, e.a24});
  const auto infinity = constants.permuted({0, 1, 0, 1}), curve = constants.permuted({2, 3, 2, 3});
  const Natural order = field.prime() + 1;
  const Scalar k = Scalar::from_natural_vartime(order, order.bit_length());
  SeededRandom hash(encode_element(a));
  for (std::size_t trials = 255 / (std::max<std::size_t>(field.bits(), 7) - 6) + 1; trials > 0; --trials) {
    const F x = random_element(field, hash);
    const auto point = packer.pack(std::array{x, field.one(), x, field.one()});
    if (!LaneLadders(infinity, curve).lone(point, k).zeros()[1].reveal_vartime()) return false;
  }
  return true;
}

}  // namespace isowalk::detail
