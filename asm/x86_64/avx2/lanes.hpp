// Two Montgomery products in Fp2 at once, in the lanes (re, im, re', im'), for R = base^length.
//
// A column is a vector of 64-bit sums of digit products. backends/digit_shape.hpp keeps each below 2^63 in absolute
// value, so that nothing carries before the reduction.
#pragma once

#include <span>

#include "digits.hpp"
#include "strips.hpp"

namespace isowalk::detail::avx2 {

inline constexpr int lane_bits = 28;

/// Low digits that a reduction replaces by their product with base^-digits mod p.
struct Fold {
  std::size_t digits;
  const Word* factor;  ///< A vector for each of its digits.
};

inline constexpr std::size_t after_folds = 8;

struct LaneRing : DigitRing {
  std::size_t width;         ///< Of the strips of `used` digits.
  std::size_t spread_width;  ///< Of the strips of half as many.
  std::size_t zeros;         ///< Zero digits at the low end of p + 1, or 0 if they are fewer than a strip's 4.
  const Word* modulus;       ///< A vector for each digit of p + 1 after those, or for each digit of p.
  std::span<const Fold> folds;
  Word inverse;  ///< -1/p modulo the base.
  void (*reduce)(Word* first, Word* second, Word* columns, const LaneRing& ring);
};

/// A vector for each digit of a factor, and two to spare.
using Spread = std::array<Word, 4 * (longest_lanes + 2)>;
using Columns = std::array<Word, 8 * (longest_lanes + 1)>;
alignas(32) inline constexpr Spread no_columns{};

/// Sets the 2 length columns to the product, or with `Adds` adds it to them.
template <bool Adds>
ISOWALK_AVX2_STEP void multiply_columns(Word* columns, const Spread& held, const Spread& stream, const LaneRing& ring) {
  const std::size_t rows = ring.used;
  for (std::size_t at = 0; at < rows; at += ring.width) {
    Word* const first = columns + 4 * at;
    strips_of(std::min(ring.width, rows - at))
        .add(first, &held[4 * at], stream.data(), rows, Adds || at > 0 ? first : no_columns.data(),
             Adds ? first + 4 * rows : no_columns.data());
  }
  if constexpr (!Adds) {
    for (Word *column = columns + 8 * rows, *const end = columns + 8 * ring.length; column != end; column += 8) {
      store(column, opaque(Words{}));
      store(column + 4, Words{});
    }
  }
}

/// Digit k of two numbers, the first's twice in the low half and the second's twice in the high half.
ISOWALK_AVX2_STEP Words side_by_side(const Word* first, const Word* second, std::size_t k) {
  return blend<0xf0>(broadcast<Words>(first[k]), broadcast<Words>(second[k]));
}

/// From digits x + yi side by side, the lanes (-y, y).
ISOWALK_AVX2_STEP Words signed_imaginary(Words digits) {
  return Words(_mm256_sign_epi32(__m256i(digits >> 32), __m256i(Ints{-1, 0, 1, 0, -1, 0, 1, 0})));
}

/// Gauss's three products: (a + bi)(c + di) = b (-c - d) + a (d - c) i + (a + b) c (1 + i). The last is spread over
/// both lanes of a number, so a pair takes 3/2 vector products for each two digits.
ISOWALK_AVX2_KERNEL void lanes_multiply_two(Word* first, Word* second, const Word* left0, const Word* left1,
                                            const Word* right0, const Word* right1, const LaneRing& ring) {
  alignas(32) Spread swapped, turned, sums, reals;
  const std::size_t pairs = (ring.used + 1) / 2;
  Words before{};
  for (std::size_t k = 0; k < 2 * pairs; k += 2) {
    std::array<Words, 2> sum;
#pragma GCC unroll 2
    for (std::size_t t = 0; t < 2; ++t) {
      const Words left = side_by_side(left0, left1, k + t);
      const Words right = side_by_side(right0, right1, k + t);
      store(&swapped[4 * (k + t)], left >> Words{32, 0, 32, 0});
      store(&turned[4 * (k + t)], signed_imaginary(right) - right);
      store(&reals[4 * (k + t)], blend<0xcc>(right, before));
      before = right;
      sum[t] = left;
    }
    const Words both = blend<0xcc>(sum[0], sum[1]);
    store(&sums[2 * k], both + (both >> 32));
  }
  store(&reals[8 * pairs], blend<0xcc>(Words{}, before));

  alignas(32) Columns columns;
  multiply_columns<false>(columns.data(), swapped, turned, ring);
  for (std::size_t at = 0; at < pairs; at += ring.spread_width)
    strips_of(std::min(ring.spread_width, pairs - at))
        .add_spread(&columns[8 * at], &sums[4 * at], reals.data(), ring.used + 1);
  ring.reduce(first, second, columns.data(), ring);
}

/// (x + yi)^2 = (x + y)(x - y) + x (2y) i.
ISOWALK_AVX2_KERNEL void lanes_square_two(Word* first, Word* second, const Word* a, const Word* b,
                                          const LaneRing& ring) {
  alignas(32) Spread held, stream;
  for (std::size_t k = 0, used = ring.used; k < used; ++k) {
    const Words digits = side_by_side(a, b, k);
    store(&held[4 * k], digits + blend<0xcc>(digits >> 32, Words{}));
    store(&stream[4 * k], (digits >> Words{0, 32, 0, 32}) + signed_imaginary(digits));
  }
  alignas(32) Columns columns;
  multiply_columns<false>(columns.data(), held, stream, ring);
  ring.reduce(first, second, columns.data(), ring);
}

/// A sum is the 2 length columns of products a (x + yi) = a x + (ia) y, with one term in each half of the vector.
template <bool Adds>
ISOWALK_AVX2_KERNEL void lanes_product(Word* sum, const Word* a, const Word* b, const LaneRing& ring) {
  alignas(32) Spread held, stream;
  for (std::size_t k = 0, used = ring.used; k < used; ++k) {
    const Words digits = broadcast<Words>(a[k]) >> Words{0, 32, 32, 0};
    store(&held[4 * k], _mm256_sign_epi32(__m256i(digits), __m256i(Ints{1, 0, 1, 0, -1, 0, 1, 0})));
    store(&stream[4 * k], broadcast<Words>(b[k]) >> Words{0, 0, 32, 32});
  }
  multiply_columns<Adds>(sum, held, stream, ring);
}

/// Carries along the columns. AVX2 cannot shift a signed 64-bit lane, so each sum is raised by 2^63 and half the base,
/// and each carry is too large by 2^(63 - bits).
class ColumnCarry {
 public:
  ISOWALK_AVX2_STEP ColumnCarry() : carry_(broadcast<Words>(excess)) {}

  /// Its low bits are those of the true sum.
  [[nodiscard]] ISOWALK_AVX2_STEP Words with_carry(Words column) const { return column + carry_; }

  /// Takes the last column, and returns all of it.
  [[nodiscard]] ISOWALK_AVX2_STEP Words finish(Words column) const { return with_carry(column) - excess; }

  /// Takes the next column, and returns its balanced digit.
  ISOWALK_AVX2_STEP Words operator()(Words column) {
    const Words raised = opaque(column + ((Word{1} << 63U) + half - excess));  // Off the chain of carries.
    const Words sum = with_carry(raised);
    carry_ = sum >> lane_bits;
    return (sum & (2 * half - 1)) - half;
  }

 private:
  static constexpr Word half = Word{1} << (lane_bits - 1);
  static constexpr Word excess = Word{1} << (63 - lane_bits);

  Words carry_;
};

/// The next `count` columns as balanced digits.
ISOWALK_AVX2_STEP void take_digits(Word* digits, const Word* columns, std::size_t count, ColumnCarry& carry) {
  for (std::size_t k = 0; k < 4 * count; k += 4) store(digits + k, carry(load<Words>(columns + k)));
}

/// The digits of the quotient that clear the next `Count` columns.
template <std::size_t Count>
ISOWALK_AVX2_STEP void find_quotient(Word* digits, const Word* columns, ColumnCarry& carry, const LaneRing& ring) {
  if (ring.zeros >= Count) return take_digits(digits, columns, Count, carry);  // q p = q (p + 1) - q.
  std::array<Words, Count> q;
#pragma GCC unroll 8
  for (std::size_t k = 0; k < Count; ++k) {
    auto column = load<Words>(columns + 4 * k);
#pragma GCC unroll 7
    for (std::size_t j = 0; j < k; ++j)
      column = opaque(column + product(q[j], load<Words>(ring.modulus + 4 * (k - j))));
    const auto low = __m256i(product(carry.with_carry(column), broadcast<Words>(ring.inverse)));
    q[k] = Words(_mm256_srai_epi32(_mm256_slli_epi32(low, 32 - lane_bits), 32 - lane_bits));
    carry(column + product(q[k], load<Words>(ring.modulus)));
    store(digits + 4 * k, q[k]);
  }
}

/// Adds the multiple of p that clears the next `Count` columns, and passes them.
template <std::size_t Count>
ISOWALK_AVX2_STEP void clear_columns(Word*& columns, Word* digits, ColumnCarry& carry, const LaneRing& ring) {
  find_quotient<Count>(digits, columns, carry, ring);
  const std::size_t rows = ring.used - ring.zeros;
  Word* const above = columns + 4 * ring.zeros;
  add_strip<Count>(above, digits, ring.modulus, rows, above, above + 4 * rows);
  columns += 4 * Count;
}

/// Montgomery's reduction, which destroys the columns. With balanced quotient digits, the results are within 0.51 p of
/// the columns' value over R. `second` may be `first` if both halves hold the same. If p + 1 has only `Width` digits
/// above its zeros, one strip holds them all, and each column's digit is its own quotient; 0 stands for any prime.
template <std::size_t Width>
ISOWALK_AVX2_KERNEL void reduce_columns(Word* first, Word* second, Word* columns, const LaneRing& shared) {
  const LaneRing ring = shared;
  const Word* const end = columns + 4 * ring.length;
  ColumnCarry carry;
  if constexpr (Width > 0) {
    Strip<Width> strip(ring.modulus);
    Word* above = columns + 4 * ring.zeros;
    for (; columns != end; columns += 4, above += 4) {
      asm("" : "+r"(above));
      store(above, strip.row(carry(load<Words>(columns))) + load<Words>(above));
    }
#pragma GCC unroll 16
    for (std::size_t k = 0; k + 1 < Width; ++k) store(above + 4 * k, strip.tail(k) + load<Words>(above + 4 * k));
  } else {
    alignas(32) std::array<Word, 4 * widest_strip> digits;
    for (const Fold& fold : ring.folds) {
      take_digits(digits.data(), columns, fold.digits, carry);
      columns += 4 * fold.digits;
      strips_of(fold.digits).add(columns, digits.data(), fold.factor, ring.used, columns, columns + 4 * ring.used);
    }
    if (!ring.folds.empty()) clear_columns<after_folds>(columns, digits.data(), carry, ring);
    while (columns != end) clear_columns<4>(columns, digits.data(), carry, ring);
  }

  for (std::size_t k = 0; k < ring.length; k += 4, columns += 16) {
    std::array<Ints, 2> pairs;
#pragma GCC unroll 2
    for (std::size_t half = 0; half < 2; ++half) {
      const auto even = __m256(carry(load<Words>(columns + 8 * half)));
      const auto odd = __m256(carry(load<Words>(columns + 8 * half + 4)));
      pairs[half] = Ints(_mm256_shuffle_ps(even, odd, 0b10'00'10'00));
    }
    store(first + k, _mm256_permute2x128_si256(__m256i(pairs[0]), __m256i(pairs[1]), 0x20));
    store(second + k, _mm256_permute2x128_si256(__m256i(pairs[0]), __m256i(pairs[1]), 0x31));
  }
}

inline auto* choose_reduction(std::size_t used, std::size_t zeros) {
  constexpr std::size_t narrowest = 8;
  constexpr std::array by_width{reduce_columns<8>,  reduce_columns<9>,  reduce_columns<10>, reduce_columns<11>,
                                reduce_columns<12>, reduce_columns<13>, reduce_columns<14>};
  const std::size_t index = used - zeros - narrowest;
  return zeros > 0 && index < by_width.size() ? by_width[index] : reduce_columns<0>;
}

/// The same sum, with each column cut to one digit, so that it takes more products.
ISOWALK_AVX2_KERNEL void lanes_carry(Word* sum, const LaneRing& ring) {
  ColumnCarry carry;
  for (const Word* const last = sum + 8 * ring.length - 4; sum != last; sum += 4) store(sum, carry(load<Words>(sum)));
  store(sum, carry.finish(load<Words>(sum)));
}

/// Two sums at once, which may be the same.
ISOWALK_AVX2_KERNEL void lanes_reduce(Word* first, Word* second, const Word* a, const Word* b, const LaneRing& ring) {
  alignas(32) Columns columns;
#pragma GCC unroll 4
  for (std::size_t k = 0, end = 8 * ring.length; k < end; k += 4) {
    const auto x = opaque(load<Words>(a + k));
    const auto y = opaque(load<Words>(b + k));
    store(columns.data() + k, blend<0xf0>(x, y) + __builtin_shufflevector(x, y, 2, 3, 4, 5));
  }
  ring.reduce(first, second, columns.data(), ring);
}

}  // namespace isowalk::detail::avx2
