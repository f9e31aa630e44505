// Two products or squares of surds at once, each in three products of coefficients:
//   (u + v r)(s + t r) = u (s + t) + (n v - u) t + (u (s + t) + (v - u) s) r,   for r = sqrt(n).
// For weights up to 2 and n up to 3, each factor's digits fit 32 bits even where they are sums of both parts.
#pragma once

#include "surds.hpp"

namespace isowalk::detail::avx2 {

/// A factor of a block, which is one product of coefficients. It has a vector for each digit.
struct BlockFactor {
  ISOWALK_AVX2_STEP void set(std::size_t k, Words digit) { store(&words[4 * k], digit); }
  [[nodiscard]] const Word* low() const { return words.data(); }
  /// The lanes' high halves in place of their low ones, for unaligned loads. They reach into one more digit.
  [[nodiscard]] const Word* high() const {
    return reinterpret_cast<const Word*>(reinterpret_cast<const char*>(words.data()) + 4);
  }

  alignas(32) std::array<Word, 4 * (widest_strip + 1)> words;
};

using Block = decltype(SurdColumns::u);

/// What a product starts from: columns, and optionally one lane of each number from the block that follows them.
enum class Start : std::uint8_t { columns, with_first_lane, with_second_lane };

template <Start From>
ISOWALK_AVX2_STEP Words starting_value(const Word* column) {
  if constexpr (From == Start::columns) return load<Words>(column);
  const auto lanes = load<Words>(column + sizeof(Block) / sizeof(Word));
  return load<Words>(column) +
         (From == Start::with_first_lane ? Words(_mm256_movedup_pd(Doubles(lanes))) : shuffle<2, 3, 2, 3>(lanes));
}

template <Start From, std::size_t Digits>
ISOWALK_AVX2_STEP void multiply_row(Strip<Digits>& strip, Word*& column, const Word*& from, const Word*& digit) {
  store(column, strip.row(opaque(load<Words>(digit))));
  strip.add_to(Digits - 2, starting_value<From>(from + 4 * (Digits - 1)));
  column += 4;
  digit += 4;
  from += 4;
}

/// Sets 2 Digits - 1 columns to the product plus `from`, which may be those columns.
template <std::size_t Digits, Start From = Start::columns>
ISOWALK_AVX2_KERNEL void multiply_block(Word* columns, const Word* from, const Word* held, const Word* digit) {
  Strip<Digits> strip(held);
#pragma GCC unroll 16
  for (std::size_t k = 0; k + 1 < Digits; ++k) strip.add_to(k, starting_value<From>(from + 4 * k));
  if constexpr (Digits <= 9) {  // Wider ones would overflow Intel's cache of decoded instructions.
#pragma GCC unroll 16
    for (std::size_t k = 0; k < Digits; ++k) multiply_row<From>(strip, columns, from, digit);
  } else {
    const Word* const end = digit + 4 * Digits;
    do {
      asm("" : "+r"(from), "+r"(columns), "+r"(digit));  // An indexed operand would cost Intel's decoders more.
      multiply_row<From>(strip, columns, from, digit);
    } while (digit != end);
  }
#pragma GCC unroll 16
  for (std::size_t k = 0; k + 1 < Digits; ++k) store(columns + 4 * k, strip.tail(k));
}

/// Digit k of two surds, one in each half of the vector.
ISOWALK_AVX2_STEP Ints surd_digits(const Word* first, const Word* second, std::size_t k) {
  return Ints(
      _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(second) + k, reinterpret_cast<const __m128i*>(first) + k));
}

// From such digits, lanes that each hold a digit of u and then one of v.
ISOWALK_AVX2_STEP Ints real_parts(Ints digits) { return shuffle<0, 2, 0, 2>(digits); }
ISOWALK_AVX2_STEP Ints imaginary_parts(Ints digits) { return shuffle<1, 3, 1, 3>(digits); }
ISOWALK_AVX2_STEP Ints negate_first_lanes(Ints lanes) {
  return Ints(_mm256_sign_epi32(__m256i(lanes), __m256i(Ints{-1, -1, 1, 1, -1, -1, 1, 1})));
}

/// The factors of the three products.
struct SurdFactors {
  /// From such lanes. Only their low halves reach a product.
  ISOWALK_AVX2_STEP void set(std::size_t k, Words left, Words right, Words n) {
    u.set(k, left);
    nv_less_u.set(k, product(left >> 32, n) - left);
    v_less_u.set(k, (left >> 32) - left);
    s_and_t.set(k, right);
    s_plus_t.set(k, right + (right >> 32));
  }

  BlockFactor u, nv_less_u, v_less_u, s_and_t, s_plus_t;
};

template <std::size_t Digits>
ISOWALK_AVX2_STEP void reduce_product(Word* first, Word* second, SurdColumns& columns, const SurdRing& ring) {
  for (const std::size_t k : {2 * Digits - 1, 2 * Digits}) {
    store(&columns.u[4 * k], broadcast<Words>(ColumnCarry::raise));
    store(&columns.v[4 * k], broadcast<Words>(ColumnCarry::raise));
  }
  reduce_surds<Digits>(first, second, columns, ring);
}

/// By Gauss's three products, as in `lanes_multiply_two`. The term (a + b) c that both lanes of a number share takes
/// two blocks and not three, since one lane computes its product for v and the other that for u.
template <std::size_t Digits>
ISOWALK_AVX2_KERNEL void multiply_two_surds(Word* first, Word* second, const Word* left0, const Word* left1,
                                            const Word* right0, const Word* right1, const SurdRing& ring) {
  const auto n = broadcast<Words>(ring.n);
  const Words one_and_n = blend<0xcc>(broadcast<Words>(1), n);
  SurdFactors own;
  BlockFactor shared_u, shared_sum, shared_left, shared_right;
  for (std::size_t k = 0; k < Digits; ++k) {
    const Ints left = surd_digits(left0, left1, k);
    const Ints right = surd_digits(right0, right1, k);
    const Ints reals = real_parts(right);
    const Words sums = Words(left) + (Words(left) >> 32);
    own.set(k, Words(shuffle<1, 3, 0, 2>(left)), Words(negate_first_lanes(imaginary_parts(right)) - reals), n);
    shared_u.set(k, Words(reals));
    shared_sum.set(k, sums + shuffle<2, 3, 0, 1>(sums));
    shared_left.set(k, product(Words(reals) >> 32, one_and_n) - Words(reals));
    shared_right.set(k, sums);
  }
  own.s_and_t.set(Digits, Words{});
  SurdColumns parts;  // In u the lanes' own common product, and in v the shared term.
  multiply_block<Digits>(parts.v.data(), filled<Block, 0>.data(), shared_u.low(), shared_sum.low());
  multiply_block<Digits>(parts.u.data(), filled<Block, ColumnCarry::raise>.data(), own.u.low(), own.s_plus_t.low());
  multiply_block<Digits>(parts.v.data(), parts.v.data(), shared_left.low(), shared_right.low());
  SurdColumns columns;
  multiply_block<Digits, Start::with_second_lane>(columns.u.data(), parts.u.data(), own.nv_less_u.low(),
                                                  own.s_and_t.high());
  multiply_block<Digits, Start::with_first_lane>(columns.v.data(), parts.u.data(), own.v_less_u.low(),
                                                 own.s_and_t.low());
  reduce_product<Digits>(first, second, columns, ring);
}

/// (x + yi)^2 = (x + y)(x - y) + x (2y) i.
template <std::size_t Digits>
ISOWALK_AVX2_KERNEL void square_two_surds(Word* first, Word* second, const Word* a, const Word* b,
                                          const SurdRing& ring) {
  const auto n = broadcast<Words>(ring.n);
  SurdFactors factors;
  for (std::size_t k = 0; k < Digits; ++k) {
    const Ints digits = surd_digits(a, b, k);
    const Ints imaginary = imaginary_parts(digits);
    factors.set(k, Words(real_parts(digits) + blend<0xcc>(imaginary, Ints{})),
                Words(shuffle<0, 2, 1, 3>(digits) + negate_first_lanes(imaginary)), n);
  }
  factors.s_and_t.set(Digits, Words{});
  SurdColumns columns;
  multiply_block<Digits>(columns.v.data(), filled<Block, ColumnCarry::raise>.data(), factors.u.low(),
                         factors.s_plus_t.low());
  multiply_block<Digits>(columns.u.data(), columns.v.data(), factors.nv_less_u.low(), factors.s_and_t.high());
  multiply_block<Digits>(columns.v.data(), columns.v.data(), factors.v_less_u.low(), factors.s_and_t.low());
  reduce_product<Digits>(first, second, columns, ring);
}

/// Shorter numbers fit one strip whole.
inline constexpr std::size_t shortest_surd = widest_strip / 2 + 1;

struct SurdKernels {
  decltype(multiply_two_surds<shortest_surd>)* multiply;
  decltype(square_two_surds<shortest_surd>)* square;
  decltype(reduce_surds<shortest_surd>)* reduce;
};

/// For up to `widest_strip` digits.
template <std::size_t Digits = shortest_surd>
SurdKernels surd_kernels(std::size_t digits) {
  if constexpr (Digits < widest_strip) {
    if (digits > Digits) return surd_kernels<Digits + 1>(digits);
  }
  return {multiply_two_surds<Digits>, square_two_surds<Digits>, reduce_surds<Digits>};
}

}  // namespace isowalk::detail::avx2
