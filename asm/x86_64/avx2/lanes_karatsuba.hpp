// Two products or squares in Fp2 by one level of Karatsuba's method, for numbers whose halves each fit one strip.
//
// The halves of a number are its even and its odd digits. Let E and O be the products of the even and of the odd
// halves, and M that of (even - odd) and (odd - even). Column 2k is then E[k] + O[k - 1], and column 2k + 1 is
// E[k] + O[k] + M[k]. For weights up to 3, a difference of two digits' sums of parts still fits 32 bits.
#pragma once

#include "lanes_reduction.hpp"

namespace isowalk::detail::avx2 {

/// The factors of one product of halves, a vector for each digit.
struct HalfFactors {
  alignas(32) std::array<Word, 4 * widest_strip> held, stream;
};

/// The whole product's columns, and after them O. A product of halves takes every other column.
inline constexpr std::size_t odd_product_at = 8 * (2 * widest_strip + 4);
using HalvedColumns = std::array<Word, 2 * odd_product_at>;

/// Each column gets one of E and one of O, so these two together raise it.
inline constexpr Word half_raise = ColumnCarry::raise / 2;

enum class Half : std::uint8_t { whole, odd, even };

/// A whole product starts from its column. E starts from that column's first lane for each number, and O from its
/// second.
template <Half Kind>
ISOWALK_AVX2_STEP Words starting_value(const Word* column) {
  if constexpr (Kind == Half::even) return Words(_mm256_movedup_pd(load<Doubles>(column)));
  return Kind == Half::odd ? shuffle<2, 3, 2, 3>(load<Words>(column)) : load<Words>(column);
}

template <Half Kind>
ISOWALK_AVX2_STEP void put_column(Word* column, Words value) {
  if constexpr (Kind == Half::even) {
    store(column, value + load<Words>(column + odd_product_at - 8));
    store(column + 4, value + load<Words>(column + odd_product_at));
  } else {
    store(column + (Kind == Half::odd ? odd_product_at : 0), value);
  }
}

template <Half Kind, std::size_t Width>
ISOWALK_AVX2_STEP void multiply_row(Strip<Width>& strip, Word*& column, const Word*& from, const Word*& digit) {
  put_column<Kind>(column, strip.row(opaque(load<Words>(digit))));
  strip.add_to(Width - 2, starting_value<Kind>(from + 8 * (Width - 1)));
  column += 8;
  from += 8;
  digit += 4;
}

/// `from` may be `columns`.
template <std::size_t Width, Half Kind>
ISOWALK_AVX2_STEP void multiply_halves(Word* columns, const Word* from, const HalfFactors& factors) {
  Strip<Width> strip(factors.held.data());
#pragma GCC unroll 16
  for (std::size_t k = 0; k + 1 < Width; ++k) strip.add_to(k, starting_value<Kind>(from + 8 * k));
  const Word* digit = factors.stream.data();
  if constexpr (Width <= 9) {  // Wider ones would overflow Intel's cache of decoded instructions.
#pragma GCC unroll 16
    for (std::size_t k = 0; k < Width; ++k) multiply_row<Kind>(strip, columns, from, digit);
  } else {
    const Word* const end = digit + 4 * Width;
    do {
      asm("" : "+r"(from), "+r"(columns), "+r"(digit));  // An indexed operand would cost Intel's decoders more.
      multiply_row<Kind>(strip, columns, from, digit);
    } while (digit != end);
  }
#pragma GCC unroll 16
  for (std::size_t k = 0; k + 1 < Width; ++k) put_column<Kind>(columns + 8 * k, strip.tail(k));
}

template <std::size_t Width>
ISOWALK_AVX2_KERNEL void add_whole(Word* columns, const Word* from, const HalfFactors& factors) {
  multiply_halves<Width, Half::whole>(columns, from, factors);
}

/// All of the product but M. It sets five columns more, which is as far as any reduction reads.
template <std::size_t Digits>
ISOWALK_AVX2_KERNEL void join_halves(Word* columns, const Word* from, const HalfFactors& even, const HalfFactors& odd) {
  constexpr std::size_t width = (Digits + 1) / 2;
  multiply_halves<Digits / 2, Half::odd>(columns, from, odd);
  for (std::size_t k = Digits / 2 * 2 - 1; k < 2 * width - 1; ++k)  // The odd half may be a digit shorter.
    put_column<Half::odd>(columns + 8 * k, starting_value<Half::odd>(from + 8 * k));
  store(columns + odd_product_at - 8, broadcast<Words>(half_raise));
  asm("" : "+r"(columns), "+r"(from));  // Or the compiler keeps O on the stack too.
  multiply_halves<width, Half::even>(columns, from, even);
  Word* const last = columns + 8 * (2 * width - 1);
  store(last, load<Words>(last + odd_product_at - 8) + half_raise);
#pragma GCC unroll 6
  for (std::size_t k = 1; k <= 6; ++k) store(last + 4 * k, broadcast<Words>(ColumnCarry::raise));
}

/// Digits 2k and 2k + 1 of two numbers, one number in each half of the vector.
ISOWALK_AVX2_STEP Ints digit_pairs(const Word* first, const Word* second, std::size_t k) {
  return Ints(
      _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(second) + k, reinterpret_cast<const __m128i*>(first) + k));
}

/// In `Ints` whose lanes each hold an even digit and then an odd one.
ISOWALK_AVX2_STEP Ints odd_digits(Ints pairs) { return Ints(Words(pairs) >> 32); }
ISOWALK_AVX2_STEP Ints real_parts(Ints digits) { return shuffle<0, 2, 0, 2>(digits); }
ISOWALK_AVX2_STEP Ints imaginary_parts(Ints digits) { return shuffle<1, 3, 1, 3>(digits); }
ISOWALK_AVX2_STEP Ints negate_first_lanes(Ints pairs) {
  return Ints(_mm256_sign_epi32(__m256i(pairs), __m256i(Ints{-1, -1, 1, 1, -1, -1, 1, 1})));
}

/// The factors of E, O and M.
struct KaratsubaFactors {
  ISOWALK_AVX2_STEP void set(std::size_t k, Ints held, Ints stream) {
    store(&even.held[4 * k], held);
    store(&even.stream[4 * k], stream);
    store(&odd.held[4 * k], odd_digits(held));
    store(&odd.stream[4 * k], odd_digits(stream));
    store(&middle.held[4 * k], held - odd_digits(held));
    store(&middle.stream[4 * k], odd_digits(stream) - stream);
  }

  HalfFactors even, odd, middle;
};

/// `lanes_multiply_two` in five products of halves, not six. Gauss's shared term (a + b) c has its E and O in the two
/// lanes of one, and its M in both lanes of another.
template <std::size_t Digits>
ISOWALK_AVX2_KERNEL void halved_multiply_two(Word* first, Word* second, const Word* left0, const Word* left1,
                                             const Word* right0, const Word* right1, const LaneRing& ring) {
  constexpr std::size_t width = (Digits + 1) / 2;
  KaratsubaFactors own;
  HalfFactors shared, shared_middle;
  for (std::size_t k = 0; k < width; ++k) {
    const Ints left = digit_pairs(left0, left1, k);
    const Ints right = digit_pairs(right0, right1, k);
    const Ints swapped = shuffle<1, 3, 0, 2>(left);
    const Ints reals = real_parts(right);
    const Ints difference = swapped - odd_digits(swapped);
    own.set(k, swapped, negate_first_lanes(imaginary_parts(right)) - reals);
    store(&shared.held[4 * k], left + odd_digits(left));
    store(&shared.stream[4 * k], right);
    store(&shared_middle.held[4 * k], difference + shuffle<2, 3, 0, 1>(difference));
    store(&shared_middle.stream[4 * k], odd_digits(reals) - reals);
  }
  alignas(32) HalvedColumns columns;
  add_whole<width>(columns.data(), filled<HalvedColumns, half_raise>.data(), shared);
  join_halves<Digits>(columns.data(), columns.data(), own.even, own.odd);
  add_whole<width>(columns.data() + 4, columns.data() + 4, own.middle);
  add_whole<width>(columns.data() + 4, columns.data() + 4, shared_middle);
  ring.pair.reduce(first, second, columns.data(), ring);
}

/// `lanes_square_two` in three products of halves, not four.
template <std::size_t Digits>
ISOWALK_AVX2_KERNEL void halved_square_two(Word* first, Word* second, const Word* a, const Word* b,
                                           const LaneRing& ring) {
  constexpr std::size_t width = (Digits + 1) / 2;
  KaratsubaFactors factors;
  for (std::size_t k = 0; k < width; ++k) {
    const Ints digits = digit_pairs(a, b, k);
    const Ints imaginary = imaginary_parts(digits);
    factors.set(k, real_parts(digits) + blend<0xcc>(imaginary, Ints{}),
                shuffle<0, 2, 1, 3>(digits) + negate_first_lanes(imaginary));
  }
  alignas(32) HalvedColumns columns;
  join_halves<Digits>(columns.data(), filled<HalvedColumns, half_raise>.data(), factors.even, factors.odd);
  add_whole<width>(columns.data() + 4, columns.data() + 4, factors.middle);
  ring.pair.reduce(first, second, columns.data(), ring);
}

}  // namespace isowalk::detail::avx2
