// Legendre's symbol by the binary gcd, in constant time. It takes quadratic time, where Euler's power takes cubic.
#pragma once

#include <isowalk/ct/detail/buffer.hpp>
#include <isowalk/mp/limbs.hpp>

namespace isowalk::mp::detail {

/// Whether `value` is a square modulo the odd prime p. It is below p, in as many limbs. Zero is a square.
///
/// An odd a becomes |a - b|, and b the smaller of the two. Then a is halved, so the sum of their lengths falls by a
/// bit.
inline ct::Choice is_square_modulo(std::span<const Limb> value, std::span<const Limb> p) {
  isowalk::detail::Buffer<Limb> a(value.data(), value.size()), b(p.data(), p.size()), difference(p.size());
  Limb is_negative = 0;
  for (std::size_t bits = 2 * bit_length_vartime(p); bits > 0; --bits) {
    const std::size_t n = std::min(p.size(), limbs_for(bits));
    const Limb odd = ct::Choice::from_bit(a[0]).mask();
    const Limb swap = odd & ct::Choice::from_bit(sub(difference.data(), a.data(), b.data(), n)).mask();
    is_negative ^= (swap & a[0] & b[0]) >> 1U;  // Quadratic reciprocity.
    Limb above = 0;
    for (std::size_t k = n; k-- > 0;) {
      // a - b is even, so half of its negative is one more than half of its complement.
      const Limb next = (a[k] ^ ((a[k] ^ difference[k]) & odd)) ^ swap;
      b[k] ^= (a[k] ^ b[k]) & swap;
      a[k] = next >> 1U | above << (limb_bits - 1);
      above = next;
    }
    add_word(a.data(), swap & 1U, n);
    is_negative ^= (b[0] + 2) >> 2U;  // 2 is a square modulo a prime of the form 8k + 1 or 8k - 1.
  }
  return ct::all_zero(value.data(), value.size()) | !ct::Choice::from_bit(is_negative);
}

}  // namespace isowalk::mp::detail
