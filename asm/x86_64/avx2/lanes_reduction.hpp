// Montgomery's reduction of four numbers at once, from their columns, for R = base^length.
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

/// The last digits, which a true quotient clears.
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

/// Destroys the columns. With balanced quotient digits, the results are within 0.51 p of the columns' value over R.
/// `second` may be `first` if both halves hold the same. If p + 1 has only `Width` digits above its zeros, one strip
/// holds them all, and each column's digit is its own quotient; 0 stands for any prime.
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

}  // namespace isowalk::detail::avx2
