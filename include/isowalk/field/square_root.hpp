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

/// a^((p - 3)/4), whose square is 1/a or -1/a. The exponent ends in a run of ones, as long as the power of two in p
/// + 1. That takes few multiplications, since a^(2^2k - 1) is a^(2^k - 1) to the power 2^k + 1 (Itoh and Tsujii, 1988).
template <FieldElement F>
F inverse_root(const F& a, std::span<const mp::Limb> p) {
  std::size_t twos = 0;
  for (std::size_t k = 0; k < p.size() && twos == k * mp::limb_bits; ++k)
    twos += static_cast<std::size_t>(std::countr_one(p[k]));
  if (twos < 32) return power_of_limbs(a, p, 2);
  const std::size_t run = twos - 2;
  F ones = a;
  for (auto bit = static_cast<std::size_t>(std::bit_width(run)) - 1; bit-- > 0;) {
    F shifted = ones;
    for (std::size_t k = run >> (bit + 1); k > 0; --k) shifted *= shifted;
    ones *= shifted;
    if ((run >> bit) % 2 == 1) ones = sqr(ones) * a;
  }
  return power_of_limbs(ones * a, p, twos) * ones;
}

template <Modulus M, BackendFor<M> B>
Fp<M, B> inverse_root(const Fp<M, B>& a) {
  return inverse_root(a, a.field().arithmetic().prime());
}

/// (x + yi)^2 = a + bi has 2x^2 = a + n, where n^2 is the norm, and y = b/(2x). `raise` computes `inverse_root`.
template <Modulus M, BackendFor<M> B, std::invocable<Fp<M, B>> Raise>
Fp2<M, B> root_in_fp2(const Fp2<M, B>& z, const Raise& raise) {
  const auto [a, b] = z.parts();
  const auto norm = z.norm();
  const auto n = norm * raise(norm);
  // a + n vanishes only for b = 0, and then the norm's other root serves.
  const auto t = select((a + n).is_zero(), a - n, a + n);
  // scale^2 = 1/(2t) or -1/(2t). In the second case the root is multiplied by -i.
  const auto scale = raise(twice(t));
  const auto x = t * scale;
  const auto y = b * scale;
  return select(equal(twice(sqr(x)), t), Fp2<M, B>(x, y), Fp2<M, B>(y, -x));
}

}  // namespace detail

/// a^((p + 1)/4), whose square is a or -a. Constant time.
template <Modulus M, BackendFor<M> B>
SquareRoot<Fp<M, B>> sqrt(const Fp<M, B>& a) {
  const Fp<M, B> root = a * detail::inverse_root(a);
  return {root, equal(sqr(root), a)};
}

/// By two powers in Fp. Constant time.
template <Modulus M, BackendFor<M> B>
SquareRoot<Fp2<M, B>> sqrt(const Fp2<M, B>& z) {
  const Fp2<M, B> root = detail::root_in_fp2(z, [](const Fp<M, B>& a) { return detail::inverse_root(a); });
  return {root, equal(sqr(root), z)};
}

/// Whether z has a root in Fp2, which is when its norm has one in Fp. Zero has. Constant time.
template <Modulus M, BackendFor<M> B>
ct::Choice is_square(const Fp2<M, B>& z) {
  return sqrt(z.norm()).exists;
}

}  // namespace isowalk
