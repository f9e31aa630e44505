// Eight lanes in a register of AVX-512. portable_vectors.hpp has the same names, and says what each does.
//
// g++ needs a builtin wherever it would not find the one instruction in the vector extensions.
#pragma once

#include "../avx2/vectors.hpp"
#include "rings.hpp"

#define ISOWALK_AVX512_KERNEL [[gnu::target("avx512f,avx512ifma,fma"), gnu::noinline, gnu::aligned(64)]] inline
#define ISOWALK_AVX512_STEP [[gnu::target("avx512f,avx512ifma,fma"), gnu::always_inline]] inline

namespace isowalk::detail::avx512::native {

using Words [[gnu::vector_size(64)]] = Word;
using Doubles [[gnu::vector_size(64)]] = double;
using HalfWords = avx2::Words;

// The types that the builtins take.
using Longs [[gnu::vector_size(64)]] = long long;
using HalfLongs [[gnu::vector_size(32)]] = long long;
using Ints [[gnu::vector_size(64)]] = int;

template <class Vector = Words>
ISOWALK_AVX512_STEP Vector load(const Word* from) {
  return reinterpret_cast<const avx2::Unaligned<Vector>*>(from)->value;
}

template <class Vector>
ISOWALK_AVX512_STEP void store(Word* to, Vector value) {  // NOLINT(readability-non-const-parameter)
  reinterpret_cast<avx2::Unaligned<Vector>*>(to)->value = value;
}

template <class Vector = Words>
ISOWALK_AVX512_STEP Vector broadcast(Word x) {
  return Vector(Words{x, x, x, x, x, x, x, x});
}
ISOWALK_AVX512_STEP Doubles each(double x) { return Doubles{x, x, x, x, x, x, x, x}; }

ISOWALK_AVX512_STEP Words as_words(Doubles value) { return Words(value); }
ISOWALK_AVX512_STEP Doubles as_doubles(Words value) { return Doubles(value); }

template <class Vector>
ISOWALK_AVX512_STEP Vector opaque(Vector value) {
  asm("" : "+v"(value));
  return value;
}

template <int... Indices, class Vector>
ISOWALK_AVX512_STEP Vector lanes_of(Vector a, Vector b) {
  return __builtin_shufflevector(a, b, Indices...);
}

ISOWALK_AVX512_STEP Words shift_signed(Words value, int bits) { return Words(Longs(value) >> bits); }

#ifdef __clang__

ISOWALK_AVX512_STEP Words broadcast_pair(const Word* from) {
  const auto pair = load<avx2::HalfInts>(from);
  return Words(__builtin_shufflevector(pair, pair, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3));
}
ISOWALK_AVX512_STEP Words load_halves(const Word* low, const Word* high) {
  return __builtin_shufflevector(load<HalfWords>(low), load<HalfWords>(high), 0, 1, 2, 3, 4, 5, 6, 7);
}
ISOWALK_AVX512_STEP void store_halves(Word* low, Word* high, Words value) {
  store(low, __builtin_shufflevector(value, value, 0, 1, 2, 3));
  store(high, __builtin_shufflevector(value, value, 4, 5, 6, 7));
}

template <int Count>
ISOWALK_AVX512_STEP Words slide(Words low, Words high) {
  return Words(__builtin_ia32_alignq512(Longs(high), Longs(low), Count));
}
ISOWALK_AVX512_STEP Words chosen_lanes(Words low, Words high, Words choices) {
  return Words(__builtin_ia32_vpermi2varq512(Longs(low), Longs(choices), Longs(high)));
}

template <unsigned char Mask>
ISOWALK_AVX512_STEP Words add_in(Words others, Words a, Words b) {
  return Words(__builtin_ia32_selectq_512(Mask, Longs(a + b), Longs(others)));
}
template <unsigned char Mask>
ISOWALK_AVX512_STEP Words sub_in(Words others, Words a, Words b) {
  return Words(__builtin_ia32_selectq_512(Mask, Longs(a - b), Longs(others)));
}

ISOWALK_AVX512_STEP Words add_low(Words sum, Words a, Words b) {
  return Words(__builtin_ia32_vpmadd52luq512(Longs(sum), Longs(a), Longs(b)));
}
ISOWALK_AVX512_STEP Words add_high(Words sum, Words a, Words b) {
  return Words(__builtin_ia32_vpmadd52huq512(Longs(sum), Longs(a), Longs(b)));
}

ISOWALK_AVX512_STEP Doubles mul_add(Doubles a, Doubles b, Doubles c) {
#if __has_builtin(__builtin_elementwise_fma)
  return __builtin_elementwise_fma(a, b, c);
#else
  return __builtin_ia32_vfmaddpd512_mask(a, b, c, 0xff, 4);
#endif
}

#else

ISOWALK_AVX512_STEP Words broadcast_pair(const Word* from) {
  return Words(__builtin_ia32_broadcasti32x4_512(load<avx2::HalfInts>(from), Ints{}, 0xffff));
}
ISOWALK_AVX512_STEP Words load_halves(const Word* low, const Word* high) {
  const auto lower = Longs(__builtin_ia32_si512_256si(load<avx2::Ints>(low)));
  return Words(__builtin_ia32_inserti64x4_mask(lower, load<HalfLongs>(high), 1, Longs{}, 0xff));
}
ISOWALK_AVX512_STEP void store_halves(Word* low, Word* high, Words value) {
  store(low, __builtin_ia32_extracti64x4_mask(Longs(value), 0, HalfLongs{}, 0xff));
  store(high, __builtin_ia32_extracti64x4_mask(Longs(value), 1, HalfLongs{}, 0xff));
}

template <int Count>
ISOWALK_AVX512_STEP Words slide(Words low, Words high) {
  return Words(__builtin_ia32_alignq512_mask(Longs(high), Longs(low), Count, Longs{}, 0xff));
}
ISOWALK_AVX512_STEP Words chosen_lanes(Words low, Words high, Words choices) {
  return Words(__builtin_ia32_vpermt2varq512_mask(Longs(choices), Longs(low), Longs(high), 0xff));
}

template <unsigned char Mask>
ISOWALK_AVX512_STEP Words add_in(Words others, Words a, Words b) {
  return Words(__builtin_ia32_paddq512_mask(Longs(a), Longs(b), Longs(others), Mask));
}
template <unsigned char Mask>
ISOWALK_AVX512_STEP Words sub_in(Words others, Words a, Words b) {
  return Words(__builtin_ia32_psubq512_mask(Longs(a), Longs(b), Longs(others), Mask));
}

ISOWALK_AVX512_STEP Words add_low(Words sum, Words a, Words b) {
  return Words(__builtin_ia32_vpmadd52luq512_mask(Longs(sum), Longs(a), Longs(b), 0xff));
}
ISOWALK_AVX512_STEP Words add_high(Words sum, Words a, Words b) {
  return Words(__builtin_ia32_vpmadd52huq512_mask(Longs(sum), Longs(a), Longs(b), 0xff));
}

ISOWALK_AVX512_STEP Doubles mul_add(Doubles a, Doubles b, Doubles c) {
  constexpr int in_the_current_mode = 4;
  return __builtin_ia32_vfmaddpd512_mask(a, b, c, 0xff, in_the_current_mode);
}

#endif

}  // namespace isowalk::detail::avx512::native
