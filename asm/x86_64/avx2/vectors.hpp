// What the AVX2 kernels share. Each function names its own target, so a build needs no -march.
#pragma once

#include <immintrin.h>

#include <array>
#include <cstddef>
#include <cstdint>

#define ISOWALK_AVX2_KERNEL [[gnu::target("avx2,fma"), gnu::noinline]] inline
#define ISOWALK_AVX2_STEP [[gnu::target("avx2,fma"), gnu::always_inline]] inline

namespace isowalk::detail::avx2 {

/// All storage is in these. It is aligned to 32 bytes for speed alone, since g++ leaves some temporaries at 16.
using Word = std::uint64_t;

using Ints [[gnu::vector_size(32)]] = std::int32_t;
using Words [[gnu::vector_size(32)]] = Word;
using Doubles [[gnu::vector_size(32)]] = double;

template <class Vector>
ISOWALK_AVX2_STEP Vector load(const Word* from) {
  return Vector(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from)));
}

template <class Vector>
ISOWALK_AVX2_STEP void store(Word* to, Vector value) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), __m256i(value));
}

template <class Vector>
ISOWALK_AVX2_STEP Vector broadcast(Word value) {
  return Vector(Words{value, value, value, value});
}

ISOWALK_AVX2_STEP Ints all(int value) { return Ints(_mm256_set1_epi32(value)); }
ISOWALK_AVX2_STEP Doubles each(double value) { return _mm256_set1_pd(value); }

/// The same value in a register, with its origin hidden, so that the compiler neither reloads nor regroups it.
template <class Vector>
ISOWALK_AVX2_STEP Vector opaque(Vector value) {
  asm("" : "+x"(value));
  return value;
}

/// Lanes of a where the mask's bit for that 32-bit position is clear, and of b where it is set.
template <int Mask, class Vector>
ISOWALK_AVX2_STEP Vector blend(Vector a, Vector b) {
  return Vector(_mm256_blend_epi32(__m256i(a), __m256i(b), Mask));
}

/// In each half, the 32-bit positions A, B, C and D.
template <int A, int B, int C, int D, class Vector>
ISOWALK_AVX2_STEP Vector shuffle(Vector value) {
  return Vector(_mm256_shuffle_epi32(__m256i(value), A | B << 2 | C << 4 | D << 6));
}

/// a b + c and c - a b, each rounded once.
ISOWALK_AVX2_STEP Doubles mul_add(Doubles a, Doubles b, Doubles c) { return _mm256_fmadd_pd(a, b, c); }
ISOWALK_AVX2_STEP Doubles mul_sub(Doubles a, Doubles b, Doubles c) { return _mm256_fnmadd_pd(a, b, c); }

}  // namespace isowalk::detail::avx2
