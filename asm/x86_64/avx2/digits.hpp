// The digits of digit_ring.hpp in AVX2, and the rounding mode that the FFT runs in.
#pragma once

#include "../../digit_ring.hpp"
#include "vectors.hpp"

namespace isowalk::detail::avx2 {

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

/// The error bounds are for rounding to nearest, whatever mode the caller's thread is in.
class NearestRounding {
 public:
  NearestRounding() {
    if ((before_ & rounding_bits) != 0) [[unlikely]]
      __builtin_ia32_ldmxcsr(before_ & ~rounding_bits);
  }
  NearestRounding(const NearestRounding&) = delete;
  NearestRounding& operator=(const NearestRounding&) = delete;
  ~NearestRounding() {
    if ((before_ & rounding_bits) != 0) [[unlikely]]
      __builtin_ia32_ldmxcsr(before_);
  }

 private:
  static constexpr unsigned rounding_bits = 0x6000;
  unsigned before_ = __builtin_ia32_stmxcsr();
};

/// How a backend names these kernels.
struct DigitCode {
  using Rounding = NearestRounding;
  template <bool Subtract>
  static constexpr auto combine = avx2::combine<Ints, Subtract>;
  static constexpr auto normalize = avx2::normalize;
  static constexpr auto swap_masked = avx2::swap_masked;
};

}  // namespace isowalk::detail::avx2
