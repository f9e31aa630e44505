// What the AVX2 kernels share. Each function names its own target, so a build needs no -march.
//
// These are the compilers' vector extensions, with a builtin where those lack an instruction. Reading <immintrin.h>
// would take a fifteenth of the time that a user's file compiles in.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// A kernel starts on a cache line. Otherwise its speed depends on where the linker puts it.
#define ISOWALK_AVX2_KERNEL [[gnu::target("avx2,fma"), gnu::noinline, gnu::aligned(64)]] inline
#define ISOWALK_AVX2_STEP [[gnu::target("avx2,fma"), gnu::always_inline]] inline

namespace isowalk::detail::avx2 {

/// All storage is in these. It is aligned to 32 bytes for speed alone, since g++ leaves some temporaries at 16.
using Word = std::uint64_t;

using Ints [[gnu::vector_size(32)]] = std::int32_t;
using Bits [[gnu::vector_size(32)]] = std::uint32_t;
using Words [[gnu::vector_size(32)]] = Word;
using Longs [[gnu::vector_size(32)]] = long long;  // As the builtins take them.
using Floats [[gnu::vector_size(32)]] = float;
using Doubles [[gnu::vector_size(32)]] = double;
using HalfInts [[gnu::vector_size(16)]] = std::int32_t;
using HalfFloats [[gnu::vector_size(16)]] = float;
using HalfDoubles [[gnu::vector_size(16)]] = double;

template <class Vector>
struct [[gnu::packed, gnu::may_alias]] Unaligned {
  Vector value;
};

template <class Vector>
ISOWALK_AVX2_STEP Vector load(const void* from) {
  return static_cast<const Unaligned<Vector>*>(from)->value;
}

template <class Vector>
ISOWALK_AVX2_STEP void store(Word* to, Vector value) {  // NOLINT(readability-non-const-parameter)
  reinterpret_cast<Unaligned<Vector>*>(to)->value = value;
}

ISOWALK_AVX2_STEP Ints load_halves(const Word* low, const Word* high) {
  const auto lower = load<HalfInts>(low);
  return __builtin_ia32_vinsertf128_si256(__builtin_shufflevector(lower, lower, 0, 1, 2, 3, -1, -1, -1, -1),
                                          load<HalfInts>(high), 1);
}

template <class Vector>
ISOWALK_AVX2_STEP Vector broadcast(Word value) {
  return Vector(Words{value, value, value, value});
}

ISOWALK_AVX2_STEP Ints all(int value) { return Ints{value, value, value, value, value, value, value, value}; }
ISOWALK_AVX2_STEP Doubles each(double value) { return Doubles{value, value, value, value}; }

/// The same value in a register, with its origin hidden, so that the compiler neither reloads nor regroups it.
template <class Vector>
ISOWALK_AVX2_STEP Vector opaque(Vector value) {
  asm("" : "+x"(value));
  return value;
}

/// The same, and made after all the earlier values that passed through here.
ISOWALK_AVX2_STEP Words in_order(Words value) {
  asm volatile("" : "+x"(value));
  return value;
}

/// Lanes of a where the mask's bit for that 32-bit position is clear, and of b where it is set.
template <int Mask, class Vector>
ISOWALK_AVX2_STEP Vector blend(Vector a, Vector b) {
  return Vector(__builtin_ia32_pblendd256(Ints(a), Ints(b), Mask));
}

/// In each half, the 32-bit positions A, B, C and D.
template <int A, int B, int C, int D, class Vector>
ISOWALK_AVX2_STEP Vector shuffle(Vector value) {
  return Vector(__builtin_ia32_pshufd256(Ints(value), A | B << 2 | C << 4 | D << 6));
}

/// Four of the 64-bit lanes of a, which are 0 to 3, and of b, which are 4 to 7.
template <int A, int B, int C, int D, class Vector>
ISOWALK_AVX2_STEP Vector lanes_of(Vector a, Vector b) {
  return __builtin_shufflevector(a, b, A, B, C, D);
}

/// Each lane moves up by one, and the top lane comes round.
template <class Vector>
ISOWALK_AVX2_STEP Vector rotate_lanes(Vector value) {
  return lanes_of<3, 0, 1, 2>(value, value);
}

// g++ would choose instructions for these two that take a shuffle's port, or another register.

/// Lanes 0, 0, 2 and 2.
ISOWALK_AVX2_STEP Words load_even_lanes(const Word* from) {
  Words lanes;
  asm("vmovddup {%1, %0|%0, %1}" : "=x"(lanes) : "m"(*reinterpret_cast<const Unaligned<Words>*>(from)));
  return lanes;
}

/// Lane 1, zero, lane 3 and zero.
ISOWALK_AVX2_STEP Ints odd_lanes(Ints value) {
  Ints lanes;
  asm("vpsrldq {$8, %1, %0|%0, %1, 8}" : "=x"(lanes) : "x"(value));
  return lanes;
}

/// In each half, the low 32 bits of a's two lanes and then of b's.
ISOWALK_AVX2_STEP Ints low_halves(Words a, Words b) {
  return Ints(__builtin_ia32_shufps256(Floats(a), Floats(b), 0b10'00'10'00));
}

/// The signed products of the lanes' low halves.
ISOWALK_AVX2_STEP Words product(Words a, Words b) { return Words(__builtin_ia32_pmuldq256(Ints(a), Ints(b))); }

/// Each position times 1, 0 or -1.
ISOWALK_AVX2_STEP Ints with_signs(Ints value, Ints signs) { return __builtin_ia32_psignd256(value, signs); }

/// To the nearest integers, whatever the rounding mode, and with no exception.
inline constexpr int to_nearest_quietly = 8;
ISOWALK_AVX2_STEP HalfInts nearest(HalfFloats x) {
  return __builtin_ia32_cvttps2dq(__builtin_ia32_roundps(x, to_nearest_quietly));
}
ISOWALK_AVX2_STEP HalfInts nearest(HalfDoubles x) {
  return __builtin_ia32_cvttpd2dq(__builtin_ia32_roundpd(x, to_nearest_quietly));
}

/// a b + c, rounded once.
ISOWALK_AVX2_STEP Doubles mul_add(Doubles a, Doubles b, Doubles c) {
#if __has_builtin(__builtin_elementwise_fma)
  return __builtin_elementwise_fma(a, b, c);
#else
  return __builtin_ia32_vfmaddpd256(a, b, c);
#endif
}

}  // namespace isowalk::detail::avx2
