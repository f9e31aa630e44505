// Square roots for p = 3 mod 4, in constant time.
#pragma once

#include <isowalk/field/fp2.hpp>
#include <isowalk/field/power.hpp>
#include <isowalk/mp/detail/legendre.hpp>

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
template <Modulus M, BackendFor<M> B>
Fp<M, B> inverse_root(const Fp<M, B>& a) {
  const std::span<const mp::Limb> p = a.field().arithmetic().prime();
  std::size_t twos = 0;
  for (std::size_t k = 0; k < p.size() && twos == k * mp::limb_bits; ++k)
    twos += static_cast<std::size_t>(std::countr_one(p[k]));
  if (twos < 32) return power_of_limbs(a, p, 2);
  const std::size_t run = twos - 2;
  Fp<M, B> ones = a;
  for (auto bit = static_cast<std::size_t>(std::bit_width(run)) - 1; bit-- > 0;) {
    Fp<M, B> shifted = ones;
    for (std::size_t k = run >> (bit + 1); k > 0; --k) shifted *= shifted;
    ones *= shifted;
    if ((run >> bit) % 2 == 1) ones = sqr(ones) * a;
  }
  return power_of_limbs(ones * a, p, twos) * ones;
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

/// Whether a has a root in Fp. Zero has. Constant time.
template <Modulus M, BackendFor<M> B>
ct::Choice is_square(const Fp<M, B>& a) {
  const auto arithmetic = detail::ElementAccess::handle(a);
  detail::LimbBuffer limbs(arithmetic->prime().size());
  arithmetic->store(limbs.span(), detail::ElementAccess::value(a));
  return mp::detail::is_square_modulo(limbs.span(), arithmetic->prime());
}

/// Whether z has a root in Fp2, which is when its norm has one in Fp. Zero has. Constant time.
template <Modulus M, BackendFor<M> B>
ct::Choice is_square(const Fp2<M, B>& z) {
  return is_square(z.norm());
}

}  // namespace isowalk
