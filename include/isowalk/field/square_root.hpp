// Square roots for p = 3 mod 4, in constant time.
#pragma once

#include <isowalk/field/fp2.hpp>
#include <isowalk/field/power.hpp>

namespace isowalk {

/// A root, and whether there is one, so that the caller need not branch.
template <FieldElement F>
struct SquareRoot {
  F root;  ///< Meaningful only where it exists.
  ct::Choice exists;
};

namespace detail {

/// a^((p - 3)/4), whose square is 1/a or -1/a.
template <Modulus M, BackendFor<M> B>
Fp<M, B> inverse_root(const Fp<M, B>& a) {
  return power_of_limbs(a, a.field().arithmetic().prime(), 2);
}

}  // namespace detail

/// a^((p + 1)/4), whose square is a or -a. Constant time.
template <Modulus M, BackendFor<M> B>
SquareRoot<Fp<M, B>> sqrt(const Fp<M, B>& a) {
  const Fp<M, B> root = a * detail::inverse_root(a);
  return {root, equal(sqr(root), a)};
}

/// (x + yi)^2 = a + bi has 2x^2 = a + n, where n^2 is the norm, and y = b/(2x). Two powers in Fp. Constant time.
template <Modulus M, BackendFor<M> B>
SquareRoot<Fp2<M, B>> sqrt(const Fp2<M, B>& z) {
  const auto [a, b] = z.parts();
  const auto n = sqrt(z.norm()).root;
  // a + n vanishes only for b = 0, and then the norm's other root serves.
  const auto t = select((a + n).is_zero(), a - n, a + n);
  // scale^2 = 1/(2t) or -1/(2t). In the second case the root is multiplied by -i.
  const auto scale = detail::inverse_root(twice(t));
  const auto x = t * scale;
  const auto y = b * scale;
  const Fp2<M, B> root = select(equal(twice(sqr(x)), t), Fp2<M, B>(x, y), Fp2<M, B>(y, -x));
  return {root, equal(sqr(root), z)};
}

/// Whether z has a root in Fp2, which is when its norm has one in Fp. Zero has. Constant time.
template <Modulus M, BackendFor<M> B>
ct::Choice is_square(const Fp2<M, B>& z) {
  return sqrt(z.norm()).exists;
}

}  // namespace isowalk
