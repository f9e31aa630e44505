// Two Montgomery products in Fp2 at once, in the lanes (re, im, re', im'), for R = base^length.
//
// A column is a vector of 64-bit sums of digit products. backends/digit_shape.hpp keeps each below 2^63 in absolute
// value, so that nothing carries before the reduction.
#pragma once

#include <utility>

#include "digits.hpp"

namespace isowalk::detail::avx2 {

inline constexpr int lane_bits = 28;
inline constexpr std::size_t longest_lanes = 56;

/// What a digit puts in the lanes. A lane of the result is a sum of this many products.
template <std::size_t Terms>
using Operand = std::array<Words, Terms>;

struct LaneRing : DigitRing {
  std::size_t zeros;    ///< Zero digits at the low end of p + 1, or 0 if they are fewer than a strip's 4.
  const Word* modulus;  ///< A vector for each digit of p + 1 after those, or for each digit of p.
  const Word* fold;     ///< Without zeros, a vector for each digit of base^-4 mod p.
  Word inverse;         ///< -1/p modulo the base.
  void (*reduce)(Word* first, Word* second, Word* columns, const LaneRing& ring);
};

/// The signed products of the lanes' low halves.
ISOWALK_AVX2_STEP Words product(Words a, Words b) { return Words(_mm256_mul_epi32(__m256i(a), __m256i(b))); }

template <std::size_t Terms>
ISOWALK_AVX2_STEP Words dot(const Operand<Terms>& a, const Operand<Terms>& b) {
  if constexpr (Terms == 1)
    return product(a[0], b[0]);
  else
    return product(a[0], b[0]) + product(a[1], b[1]);
}

/// Adds `Width` held digits times `rows` streamed ones to the columns. Width - 1 running sums slide up a column with
/// each row. The columns under the rows, and those after them, are read only if `AddsRows` and `AddsTail` say so.
template <std::size_t Width, bool AddsRows, bool AddsTail, class Held, class Stream>
ISOWALK_AVX2_STEP void strip(Word* columns, const Held& held, Stream& stream, std::size_t rows) {
  std::array<Words, Width> sums{};
#pragma GCC unroll 2
  for (const Word* const end = columns + 4 * rows; columns != end; columns += 4) {
    const auto digit = stream.next();
    const Words sum = sums[0] + dot(held[0], digit);
    store(columns, AddsRows ? sum + load<Words>(columns) : sum);
#pragma GCC unroll 16
    for (std::size_t k = 1; k < Width; ++k)
      sums[k - 1] = k + 1 < Width ? sums[k] + dot(held[k], digit) : dot(held[k], digit);
  }
#pragma GCC unroll 16
  for (std::size_t k = 0; k + 1 < Width; ++k)
    store(columns + 4 * k, AddsTail ? sums[k] + load<Words>(columns + 4 * k) : sums[k]);
}

template <std::size_t Terms>
struct StoredDigits {
  ISOWALK_AVX2_STEP Operand<Terms> next() {
    at += 4 * Terms;
    if constexpr (Terms == 1)
      return {load<Words>(at - 4)};
    else
      return {load<Words>(at - 8), load<Words>(at - 4)};
  }
  ISOWALK_AVX2_STEP Operand<1> operator[](std::size_t k) const { return {load<Words>(at + 4 * k)}; }

  const Word* at;
};

/// Digit k of two numbers, the first's twice in the low half and the second's twice in the high half.
ISOWALK_AVX2_STEP Words side_by_side(const Word* first, const Word* second, std::size_t k) {
  return blend<0xf0>(broadcast<Words>(first[k]), broadcast<Words>(second[k]));
}

/// From the digits x + yi side by side, the lanes (x, y) and (-y, x): the digit, and i times it.
ISOWALK_AVX2_STEP Words as_parts(Words digits) { return digits >> Words{0, 32, 0, 32}; }
ISOWALK_AVX2_STEP Words as_parts_times_i(Words digits) {
  return Words(_mm256_sign_epi32(__m256i(digits >> Words{32, 0, 32, 0}), __m256i(Ints{-1, 0, 1, 0, -1, 0, 1, 0})));
}

/// a (x + yi) = a x + (ia) y, for two products.
struct TwoProducts {
  static constexpr std::size_t terms = 2;
  [[nodiscard]] ISOWALK_AVX2_STEP Operand<2> held(std::size_t k) const {
    const Words digits = side_by_side(a[0], a[1], k);
    return {as_parts(digits), as_parts_times_i(digits)};
  }
  [[nodiscard]] ISOWALK_AVX2_STEP Operand<2> streamed(std::size_t k) const {
    const Words digits = side_by_side(b[0], b[1], k);
    return {digits, digits >> 32};
  }

  std::array<const Word*, 2> a, b;
};

/// The same for one product, with a term in each half of the vector.
struct OneProduct {
  static constexpr std::size_t terms = 1;
  [[nodiscard]] ISOWALK_AVX2_STEP Operand<1> held(std::size_t k) const {
    const Words digits = broadcast<Words>(a[k]) >> Words{0, 32, 32, 0};
    return {Words(_mm256_sign_epi32(__m256i(digits), __m256i(Ints{1, 0, 1, 0, -1, 0, 1, 0})))};
  }
  [[nodiscard]] ISOWALK_AVX2_STEP Operand<1> streamed(std::size_t k) const {
    return {broadcast<Words>(b[k]) >> Words{0, 0, 32, 32}};
  }

  const Word *a, *b;
};

/// (x + yi)^2 = (x + y)(x - y) + x (2y) i, for two squares.
struct TwoSquares {
  static constexpr std::size_t terms = 1;
  [[nodiscard]] ISOWALK_AVX2_STEP Operand<1> held(std::size_t k) const {
    const Words digits = side_by_side(a[0], a[1], k);
    return {digits + blend<0xcc>(digits >> 32, Words{})};
  }
  [[nodiscard]] ISOWALK_AVX2_STEP Operand<1> streamed(std::size_t k) const {
    const Words digits = side_by_side(a[0], a[1], k);
    const __m256i y = _mm256_sign_epi32(__m256i(digits >> 32), __m256i(Ints{-1, 0, 1, 0, -1, 0, 1, 0}));
    return {as_parts(digits) + Words(y)};
  }

  std::array<const Word*, 2> a;
};

template <class Factors, std::size_t... K>
ISOWALK_AVX2_STEP std::array<Operand<Factors::terms>, sizeof...(K)> hold(const Factors& factors, std::size_t at,
                                                                         std::index_sequence<K...> /*offsets*/) {
  return {factors.held(at + K)...};
}

/// The strip of the digits from `at`. Without `Adds`, the columns beyond the last strip's hold nothing yet.
template <std::size_t Width, bool Adds, class Factors>
ISOWALK_AVX2_STEP void product_strip(Word* columns, const Factors& factors, std::size_t at,
                                     StoredDigits<Factors::terms> stream, std::size_t rows) {
  const auto held = hold(factors, at, std::make_index_sequence<Width>());
  if (!Adds && at == 0) {
    strip<Width, false, false>(columns, held, stream, rows);
  } else {
    strip<Width, true, Adds>(columns + 4 * at, held, stream, rows);
  }
  if constexpr (!Adds) store(columns + 4 * (at + rows + Width - 1), Words{});
}

/// Sets the 2 length columns to the product, or with `Adds` adds it to them. A strip holds up to 8 vectors.
template <bool Adds, class Factors>
ISOWALK_AVX2_STEP void multiply_columns(Word* columns, const Factors& factors, const LaneRing& ring) {
  constexpr std::size_t widest = 8 / Factors::terms;
  const std::size_t rows = ring.used;
  alignas(32) std::array<Word, 4 * Factors::terms * longest_lanes> streamed;
  for (std::size_t k = 0; k < rows; ++k) {
    const auto digit = factors.streamed(k);
    store(&streamed[4 * Factors::terms * k], digit[0]);
    if constexpr (Factors::terms == 2) store(&streamed[8 * k + 4], digit[1]);
  }

  std::size_t at = 0;
  for (; at + widest <= rows; at += widest) product_strip<widest, Adds>(columns, factors, at, {streamed.data()}, rows);
  if (widest > 4 && at + 4 <= rows)
    product_strip<4, Adds>(columns, factors, std::exchange(at, at + 4), {streamed.data()}, rows);
  if (at + 3 == rows) {
    product_strip<3, Adds>(columns, factors, std::exchange(at, at + 3), {streamed.data()}, rows);
  } else if (at < rows) {
    product_strip<2, Adds>(columns, factors, std::exchange(at, at + 2), {streamed.data()}, rows);
  }
  if constexpr (!Adds) {
    for (at += rows; at < 2 * ring.length; ++at) store(columns + 4 * at, Words{});
  }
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

ISOWALK_AVX2_STEP std::array<Operand<1>, 4> low_digits(const Word* columns, ColumnCarry& carry) {
  std::array<Operand<1>, 4> digits;
#pragma GCC unroll 4
  for (std::size_t k = 0; k < 4; ++k) digits[k] = {carry(load<Words>(columns + 4 * k))};
  return digits;
}

/// The four digits of the quotient that clear the next four columns.
ISOWALK_AVX2_STEP std::array<Operand<1>, 4> quotient_digits(const Word* columns, ColumnCarry& carry,
                                                            const LaneRing& ring) {
  if (ring.zeros > 0) return low_digits(columns, carry);  // q p = q (p + 1) - q, so each digit is its own quotient.
  std::array<Operand<1>, 4> q;
#pragma GCC unroll 4
  for (std::size_t k = 0; k < 4; ++k) {
    auto column = load<Words>(columns + 4 * k);
#pragma GCC unroll 3
    for (std::size_t j = 0; j < k; ++j) column += product(q[j][0], load<Words>(ring.modulus + 4 * (k - j)));
    const auto low = __m256i(product(carry.with_carry(column), broadcast<Words>(ring.inverse)));
    q[k] = {Words(_mm256_srai_epi32(_mm256_slli_epi32(low, 32 - lane_bits), 32 - lane_bits))};
    carry(column + product(q[k][0], load<Words>(ring.modulus)));
  }
  return q;
}

/// Where p + 1 has zero digits, the quotient's digits as they fall out of the columns.
struct OwnQuotients {
  ISOWALK_AVX2_STEP Operand<1> next() { return {carry(load<Words>(std::exchange(column, column + 4)))}; }
  const Word* column;
  ColumnCarry& carry;
};

/// Montgomery's reduction, which destroys the columns. With balanced quotient digits, the results are within 0.51 p of
/// the columns' value over R. `second` may be `first` if both halves hold the same. If p + 1 has only `Width` digits
/// above its zeros, one strip holds them all; 0 stands for any prime.
template <std::size_t Width>
ISOWALK_AVX2_KERNEL void reduce_columns(Word* first, Word* second, Word* columns, const LaneRing& shared) {
  const LaneRing ring = shared;
  ColumnCarry carry;
  if constexpr (Width > 0) {
    OwnQuotients quotients{columns, carry};
    strip<Width, true, true>(columns + 4 * ring.zeros, StoredDigits<1>{ring.modulus}, quotients, ring.length);
    columns += 4 * ring.length;
  } else {
    // Folding needs no quotient: d = d base^4 (base^-4 mod p). Eight true quotient digits leave no trace of its size.
    const Word* const end = columns + 4 * ring.length;
    for (; ring.zeros == 0 && end - columns > 32; columns += 16) {
      StoredDigits<1> fold{ring.fold};
      strip<4, true, true>(columns + 16, low_digits(columns, carry), fold, ring.used);
    }
    for (; columns != end; columns += 16) {
      StoredDigits<1> modulus{ring.modulus};
      strip<4, true, true>(columns + 4 * ring.zeros, quotient_digits(columns, carry, ring), modulus,
                           ring.used - ring.zeros);
    }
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

using Columns = std::array<Word, 8 * longest_lanes>;

template <class Factors>
ISOWALK_AVX2_KERNEL void multiply_two(Word* first, Word* second, const Factors factors, const LaneRing& ring) {
  alignas(32) Columns columns;
  multiply_columns<false>(columns.data(), factors, ring);
  ring.reduce(first, second, columns.data(), ring);
}

/// A sum is the 2 length columns of such products.
template <bool Adds>
ISOWALK_AVX2_KERNEL void lanes_product(Word* sum, const Word* a, const Word* b, const LaneRing& ring) {
  multiply_columns<Adds>(sum, OneProduct{a, b}, ring);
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
  for (std::size_t k = 0, end = 8 * ring.length; k < end; k += 4) {
    const auto x = load<Words>(a + k);
    const auto y = load<Words>(b + k);
    store(columns.data() + k, blend<0xf0>(x, y) + __builtin_shufflevector(x, y, 2, 3, 4, 5));
  }
  ring.reduce(first, second, columns.data(), ring);
}

}  // namespace isowalk::detail::avx2
