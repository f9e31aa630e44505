// Long division on limbs, at compile time or at run time (Knuth, The Art of Computer Programming, 4.3.1, Algorithm D).
#pragma once

#include <isowalk/mp/limbs.hpp>

namespace isowalk::mp::detail {

/// Divides `a`, whose top limb is zero, by the n < size limbs of `divisor`, whose top limb is not. The low n limbs of
/// `a` become the remainder and the others the quotient. It destroys the divisor.
constexpr void divide_vartime(Limb* a, std::size_t size, Limb* divisor, std::size_t n) {
  // With the divisor's top bit set, a digit estimated from the top limbs is at most 2 too large (Theorem B).
  const int shift = std::countl_zero(divisor[n - 1]);
  mul_word(a, a, Limb{1} << shift, size);
  mul_word(divisor, divisor, Limb{1} << shift, n);
  for (std::size_t k = size - n; k-- > 0;) {
    Limb* const rest = a + k;
    const DoubleLimb leading = DoubleLimb{rest[n]} << limb_bits | rest[n - 1];
    Limb digit = rest[n] >= divisor[n - 1] ? ~Limb{0} : low(leading / divisor[n - 1]);
    if (digit == 0) continue;
    for (rest[n] -= sub_mul_word(rest, divisor, digit, n); rest[n] != 0; --digit)
      rest[n] += add(rest, rest, divisor, n);
    rest[n] = digit;
  }
  for (std::size_t k = 0; k < n; ++k) a[k] = low((DoubleLimb{k + 1 < n ? a[k + 1] : 0} << limb_bits | a[k]) >> shift);
}

}  // namespace isowalk::mp::detail
