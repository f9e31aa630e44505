// Schoolbook products of Gaussian digits in NEON. A column is one register, with its real and imaginary part in 64 bits
// each, which may wrap round on the way. One factor's digits are scalars, and the other's are turned by i as well:
//
//                low half    high half
//              +-----+-----+-----+-----+
//   y, turned  |  c  |  d  | -d  |  c  |      (a + bi)(c + di) = a (low half) + b (high half)
//              +-----+-----+-----+-----+
#pragma once

#include <algorithm>
#include <concepts>
#include <utility>

#include "digits.hpp"

namespace isowalk::detail::neon {

using Column = int64x2_t;

inline constexpr int lane_bits = 28;
/// Longer factors are split. A block's digits take one and a half registers each.
inline constexpr std::size_t longest_block = 20;
inline constexpr std::size_t longest_lanes = 60;

/// The columns that a reduction of numbers of this length touches.
constexpr std::size_t columns_for(std::size_t length) { return 2 * length + 8; }
using Columns = std::array<Word, 2 * columns_for(longest_lanes)>;

/// What a reduction adds for each quotient digit.
struct Multiple {
  std::size_t zeros;  ///< The columns that it skips.
  std::size_t fours;  ///< Its digits, in groups of four.
  const std::int32_t* digits;
};

struct LaneRing {
  std::size_t length;  ///< R is base^length.
  std::size_t split;   ///< The digits of a factor: a block, doubled for each level of Karatsuba's method.
  std::size_t block;
  void (*multiply)(Word* to, const Word* x, const Word* y);
  void (*square)(Word* to, const Word* x, const Word* same);
  std::size_t folded_rows;  ///< The first rows, which add `fold`. The others find a true quotient, and add `prime`.
  Multiple fold;            ///< base^4 (base^-4 mod p).
  Multiple prime;
  std::int32_t inverse;  ///< -1/p modulo the base.
};

template <std::size_t Digits>
class BlockFactors {
 public:
  ISOWALK_NEON_STEP BlockFactors(const Word* x, const Word* y) {
    const int32x4_t signs{1, 1, -1, 1};
#pragma GCC unroll 20
    for (std::size_t k = 0; k < Digits; ++k) {
      const auto digit = load_register<int32x2_t>(y + k);
      turned_[k] = vcombine_s32(digit, vrev64_s32(digit)) * signs;
      if (k % 2 == 1) continue;
      scalars_[k / 2] = k + 1 < Digits ? load_register<int32x4_t>(x + k)
                                       : vcombine_s32(load_register<int32x2_t>(x + k), vdup_n_s32(0));
    }
  }

  /// The real or the imaginary part of x[j], times y[k], added to `sum`. A real part may start the sum.
  ISOWALK_NEON_STEP void add_term(Column& sum, std::size_t j, std::size_t part, std::size_t k, bool starts) const {
    const int32x4_t x = scalars_[j / 2], y = turned_[k];
    if (j % 2 == 0) return part == 0 ? add_product<0>(sum, x, y, starts) : add_product<1>(sum, x, y, starts);
    return part == 0 ? add_product<2>(sum, x, y, starts) : add_product<3>(sum, x, y, starts);
  }

 private:
  /// In assembly, since g++ would start every column at once, and spill their sums.
  template <int Lane>
  ISOWALK_NEON_STEP static void add_product(Column& sum, int32x4_t x, int32x4_t y, bool starts) {
    if constexpr (Lane % 2 == 1) {  // NOLINT(bugprone-branch-clone)
      asm volatile("smlal2 %0.2d, %1.4s, %2.s[%3]" : "+w"(sum) : "w"(y), "w"(x), "n"(Lane));
    } else if (starts) {
      asm volatile("smull %0.2d, %1.2s, %2.s[%3]" : "=w"(sum) : "w"(y), "w"(x), "n"(Lane));
    } else {
      asm volatile("smlal %0.2d, %1.2s, %2.s[%3]" : "+w"(sum) : "w"(y), "w"(x), "n"(Lane));
    }
  }

  std::array<int32x4_t, (Digits + 1) / 2> scalars_;
  std::array<int32x4_t, Digits> turned_;
};

/// Writes 2 Digits columns, of which the last is zero.
template <std::size_t Digits, bool IsSquare>
ISOWALK_NEON_KERNEL void multiply_block(Word* to, const Word* x, const Word* y) {
  const BlockFactors<Digits> factors(x, y);
#pragma GCC unroll 10
  for (std::size_t k = 0; k < 2 * Digits; k += 4) {
    // Four columns at a time, so that no sum waits for its last term.
    std::array<Column, 4> sums{};
#pragma GCC unroll 20
    for (std::size_t step = 0; step < Digits; ++step) {
#pragma GCC unroll 8
      for (std::size_t turn = 0; turn < 8; ++turn) {
        const std::size_t column = k + turn % 4, j = step + (column < Digits ? 0 : column + 1 - Digits);
        if (IsSquare ? 2 * j < column : j <= column && j < Digits)
          factors.add_term(sums[turn % 4], j, turn / 4, column - j, step == 0);
      }
    }
#pragma GCC unroll 4
    for (std::size_t c = 0; c < 4; ++c) {
      if (k + c >= 2 * Digits) continue;
      if (IsSquare) sums[c] = vaddq_s64(sums[c], sums[c]);
      if (IsSquare && c % 2 == 0) {
        factors.add_term(sums[c], (k + c) / 2, 0, (k + c) / 2, false);
        factors.add_term(sums[c], (k + c) / 2, 1, (k + c) / 2, false);
      }
      store_register(to + 2 * (k + c), sums[c]);
    }
  }
}

/// Writes 2 `digits` columns, by Karatsuba's L + (M - L - H) X + H X^2. The same pointer twice makes a square.
ISOWALK_NEON_KERNEL void multiply(Word* to, const Word* x, const Word* y, std::size_t digits, const LaneRing& ring) {
  if (digits == ring.block) return (x == y ? ring.square : ring.multiply)(to, x, y);
  const std::size_t half = digits / 2;
  std::array<Word, longest_lanes / 2> x_sum, y_sum;
  std::array<Word, 2 * longest_lanes> middle;
  const auto add_halves = [&](Word* sum, const Word* a) {
    for (std::size_t k = half % 2; k < half; k += 2)
      store_register(sum + k, load_register<int32x4_t>(a + k) + load_register<int32x4_t>(a + half + k));
    store_register(sum, load_register<int32x2_t>(a) + load_register<int32x2_t>(a + half));
    return sum;
  };
  const Word* const left = add_halves(x_sum.data(), x);
  const Word* const right = x == y ? left : add_halves(y_sum.data(), y);
  multiply(to, x, y, half, ring);
  multiply(to + 2 * digits, x + half, y + half, half, ring);
  multiply(middle.data(), left, right, half, ring);
  for (std::size_t k = 0; k < digits; k += 2) {
    const auto at = [&](const Word* columns, std::size_t part) {
      return load_register<uint64x2_t>(columns + part * digits + k);
    };
    const uint64x2_t shared = at(to, 1) - at(to, 2);
    store_register(to + digits + k, at(middle.data(), 0) - at(to, 0) + shared);
    store_register(to + 2 * digits + k, at(middle.data(), 1) - at(to, 3) - shared);
  }
}

/// The balanced digit in a number's low bits. What is left is the number, shifted with rounding.
ISOWALK_NEON_STEP int32x2_t low_digit(int32x2_t number) {
  return vshr_n_s32(vshl_n_s32(number, 32 - lane_bits), 32 - lane_bits);
}
ISOWALK_NEON_STEP Column with_carry(Column column, Column below) { return vrsraq_n_s64(column, below, lane_bits); }

/// Four rows of a reduction. Their products with four digits fall on seven columns, of which the last three slide on.
class FourRows {
 public:
  ISOWALK_NEON_STEP explicit FourRows(Word* columns) : columns_(columns) {}

  /// Each takes the last column that was cleared, and returns its own.
  ISOWALK_NEON_STEP Column fold(Column below, const Multiple& multiple) {
#pragma GCC unroll 4
    for (std::size_t row = 0; row < 4; ++row) {
      below = with_carry(load_register<Column>(columns_ + 2 * row), below);
      quotients_[row] = low_digit(vmovn_s64(below));
    }
    columns_ += 2 * multiple.zeros;
    load_window(0, 3);
    add(multiple, 0);
    return below;
  }

  ISOWALK_NEON_STEP Column divide(Column below, const LaneRing& ring) {
    const int32x4_t digits = vld1q_s32(ring.prime.digits);
    load_window(0, 7);
#pragma GCC unroll 4
    for (std::size_t row = 0; row < 4; ++row) {
      window_[row] = with_carry(window_[row], below);
      quotients_[row] = low_digit(vmul_n_s32(vmovn_s64(window_[row]), ring.inverse));
      add_row(row, digits);
      below = window_[row];
    }
    slide();
    add(ring.prime, 1);
    return below;
  }

 private:
  ISOWALK_NEON_STEP void load_window(std::size_t first, std::size_t end) {
#pragma GCC unroll 7
    for (std::size_t k = first; k < end; ++k) window_[k] = load_register<Column>(columns_ + 2 * k);
  }
  ISOWALK_NEON_STEP void store_window(std::size_t end) const {
#pragma GCC unroll 4
    for (std::size_t k = 0; k < end; ++k) store_register(columns_ + 2 * k, window_[k]);
  }
  ISOWALK_NEON_STEP void slide() {
    window_ = {window_[4], window_[5], window_[6]};
    columns_ += 8;
  }

  template <int Lane = 0>
  ISOWALK_NEON_STEP void add_row(std::size_t row, int32x4_t digits) {
    asm volatile("smlal %0.2d, %1.2s, %2.s[%3]"
                 : "+w"(window_[row + Lane])
                 : "w"(quotients_[row]), "w"(digits), "n"(Lane));
    if constexpr (Lane < 3) add_row<Lane + 1>(row, digits);
  }

  ISOWALK_NEON_STEP void add(const Multiple& multiple, std::size_t first) {
#pragma GCC unroll 2
    for (std::size_t four = first; four < multiple.fours; ++four) {
      const int32x4_t digits = vld1q_s32(multiple.digits + 4 * four);
      load_window(3, 7);
#pragma GCC unroll 4
      for (std::size_t row = 0; row < 4; ++row) add_row(row, digits);
      store_window(4);
      slide();
    }
    store_window(3);
  }

  Word* columns_;
  std::array<int32x2_t, 4> quotients_;
  std::array<Column, 7> window_;
};

/// Divides by R, and destroys the columns.
ISOWALK_NEON_KERNEL void reduce(Word* r, Word* columns, const LaneRing& shared) {
  const LaneRing ring = shared;
  Column below = vdupq_n_s64(0);
  std::size_t row = 0;
  for (; row < ring.folded_rows; row += 4) below = FourRows(columns + 2 * row).fold(below, ring.fold);
  for (; row < ring.length; row += 4) below = FourRows(columns + 2 * row).divide(below, ring);
  for (std::size_t k = 0; k < ring.length; k += 2) {
    const Column even = with_carry(load_register<Column>(columns + 2 * (row + k)), below);
    below = with_carry(load_register<Column>(columns + 2 * (row + k + 1)), even);
    const int32x4_t both = vuzp1q_s32(vreinterpretq_s32_s64(even), vreinterpretq_s32_s64(below));
    store_register(r + k, vshrq_n_s32(vshlq_n_s32(both, 32 - lane_bits), 32 - lane_bits));
  }
}

/// Leaves a digit in each of so many columns, and the rest in the next.
ISOWALK_NEON_KERNEL void carry_columns(Word* columns, std::size_t count) {
  auto sum = load_register<Column>(columns);
  for (std::size_t k = 0; k < count; ++k) {
    store_register(columns + 2 * k, vmovl_s32(low_digit(vmovn_s64(sum))));
    sum = with_carry(load_register<Column>(columns + 2 * k + 2), sum);
  }
  store_register(columns + 2 * count, sum);
}

}  // namespace isowalk::detail::neon
