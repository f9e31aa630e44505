// A Gaussian integer as signed digits in base 2^bits. A word holds one digit: its real part, then its imaginary part.
//
// A normal number has parts of at most 1.1 p, and digits of at most half the base plus `digit_slack`. A sum of w normal
// numbers, taken digit by digit with no carry, has weight w.
//
//        word 0        word 1        word 2        word 3        word 4
//   +------+------+------+------+------+------+------+------+------+------+--
//   | re0  | im0  | re1  | im1  | re2  | im2  | re3  | im3  | re4  | im4  | ...     32 bits each
//   +------+------+------+------+------+------+------+------+------+------+--
//   |<--------------------- one vector -------------------->|
#pragma once

#include "vectors.hpp"

namespace isowalk::detail::avx2 {

inline constexpr int digit_slack = 64;

struct DigitRing {
  std::size_t length;  ///< A multiple of 4.
  int bits;
  std::size_t used;              ///< At least 2. Higher digits are zero, as any other would outweigh the whole.
  const Word* prime;             ///< The normal digits of (1 + i) p.
  std::array<double, 2> shares;  ///< What a unit in each of the last two used digits is of p.
};

/// Moves a stream of vectors up by one digit.
struct Delay {
  ISOWALK_AVX2_STEP Ints operator()(Ints digits) {
    const Ints rotated = Ints(rotate_lanes(Words(digits)));
    const Ints delayed = blend<0b11>(rotated, held);
    held = rotated;
    return delayed;
  }

  Ints held;
};

/// Balances each digit and adds the carry from the one below, which goes no further.
ISOWALK_AVX2_STEP Ints carry_once(Ints digits, int bits, Delay& carries) {
  const Ints half = all(1 << (bits - 1));
  const Ints raised = digits + half;
  const Ints carry = __builtin_ia32_psrav8si(raised, all(bits));
  return (raised & (half + half - 1)) - half + carries(carry);
}

ISOWALK_AVX2_STEP HalfDoubles parts_as_doubles(const Word* digit) {
  using TwoWords [[gnu::vector_size(16)]] = Word;
  const auto parts = __builtin_convertvector(HalfInts(TwoWords{*digit, 0}), Doubles);
  return __builtin_shufflevector(parts, parts, 0, 1);
}

/// Subtracts the nearest multiple of p from each part, and carries. For weights up to 6 a digit then stays below 14
/// halves of the base, which fits 32 bits.
ISOWALK_AVX2_KERNEL void normalize(Word* r, const Word* a, const DigitRing& ring) {
  const HalfDoubles low = parts_as_doubles(a + ring.used - 2);
  const HalfDoubles high = parts_as_doubles(a + ring.used - 1);
  const HalfInts parts = nearest(low * ring.shares[0] + high * ring.shares[1]);
  const Ints quotient = __builtin_shufflevector(parts, parts, 0, 1, 0, 1, 0, 1, 0, 1);
  const DigitRing local = ring;
  Delay carries{};
  for (std::size_t k = 0; k < local.length; k += 4)
    store(r + k, carry_once(load<Ints>(a + k) - quotient * load<Ints>(local.prime + k), local.bits, carries));
}

/// Digit by digit, or for `Words` word by word.
template <class Vector, bool Subtract>
ISOWALK_AVX2_KERNEL void combine(Word* r, const Word* a, const Word* b, std::size_t words) {
  for (std::size_t k = 0; k < words; k += 4)
    store(r + k, Subtract ? load<Vector>(a + k) - load<Vector>(b + k) : load<Vector>(a + k) + load<Vector>(b + k));
}

/// The same for digits, unrolled for a length known at compile time.
template <bool Subtract, std::size_t Length>
ISOWALK_AVX2_KERNEL void combine_digits(Word* r, const Word* a, const Word* b) noexcept {
#pragma GCC unroll 8
  for (std::size_t k = 0; k < Length; k += 4)
    store(r + k, Subtract ? load<Ints>(a + k) - load<Ints>(b + k) : load<Ints>(a + k) + load<Ints>(b + k));
}

ISOWALK_AVX2_KERNEL void swap_masked(Word mask, Word* a, Word* b, std::size_t words) {
  for (std::size_t k = 0; k < words; k += 4) {
    const auto x = load<Words>(a + k);
    const auto y = load<Words>(b + k);
    store(a + k, x ^ ((x ^ y) & mask));
    store(b + k, y ^ ((x ^ y) & mask));
  }
}

}  // namespace isowalk::detail::avx2
