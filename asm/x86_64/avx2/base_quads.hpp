// Four elements of Fp, one in each lane. backends/quads/avx2_base.hpp has the bounds. A vector holds a digit from each
// half of a number, so that sums and shuffles are those of quads.hpp.
//
//                    lane 0                  lane 1                  lane 2                  lane 3
//            +---------+-----------+ +---------+-----------+ +---------+-----------+ +---------+-----------+
//   vector k | a[k]    | a[k+half] | | b[k]    | b[k+half] | | c[k]    | c[k+half] | | d[k]    | d[k+half] |
//            +---------+-----------+ +---------+-----------+ +---------+-----------+ +---------+-----------+
//
// p has no special form. So each row of the reduction but the last is a fold, which replaces the lowest digit by its
// product with base^-d mod p, d columns higher. The greater that distance, the less the next rows wait for it. A fold
// adds next to nothing to the result if more than d rows follow it.
#pragma once

#include "quad_product.hpp"

namespace isowalk::detail::avx2 {

inline constexpr std::size_t longest_base_block = 10, most_base_rows = 11;

struct BaseQuadShape {
  /// The rows of a reduction go in blocks.
  [[nodiscard]] constexpr std::size_t blocks() const { return (digits - 1) / most_base_rows + 1; }
  [[nodiscard]] constexpr std::size_t rows() const { return (digits - 1) / blocks() + 1; }
  [[nodiscard]] constexpr std::size_t last_rows() const { return digits - (blocks() - 1) * rows(); }
  /// Of each table. The first is p itself, and the last serves all blocks but the last.
  [[nodiscard]] constexpr std::array<std::size_t, 4> distances() const { return {0, 1, 2, last_rows() - 1}; }

  int bits;
  std::size_t digits;  ///< R is base^digits.
  std::size_t half;    ///< At least half of the digits. Those beyond them are zero.
  unsigned light;      ///< The heaviest factor that needs no carry.
};

struct BaseQuadRing {
  const Word* tables;  ///< For each distance d, a vector for each digit of base^-d mod p.
  Word inverse;        ///< -1/p modulo the base.
};

template <std::size_t Digits>
struct SquaredColumns {
  [[nodiscard]] ISOWALK_AVX2_STEP Words column(std::size_t k) const {
    const std::size_t first = k < Digits ? 0 : k + 1 - Digits;
    if (2 * first == k) return product(x[first], x[first]);
    Words sum = product(x[first], x[k - first]);
#pragma GCC unroll 8
    for (std::size_t j = first + 1; 2 * j < k; ++j) sum = opaque(sum) + product(x[j], x[k - j]);
    return k % 2 == 1 ? sum + sum : sum + sum + product(x[k / 2], x[k / 2]);
  }

  const Vectors<Digits>& x;
};

template <std::size_t Digits>
ISOWALK_AVX2_STEP Vectors<Digits> loaded(const Word* x) {
  Vectors<Digits> digits;
#pragma GCC unroll 16
  for (std::size_t k = 0; k < Digits; ++k) digits[k] = load<Words>(x + 4 * k);
  return digits;
}

/// The columns of the product of two factors, or of the square of one, from the low 32 bits of their lanes.
template <std::size_t Digits, Placing How, std::same_as<const Word*>... Factors>
ISOWALK_QUAD_KERNEL void real_product(Word* __restrict to, Factors... factors) {
  if constexpr (Digits <= longest_base_block && sizeof...(Factors) == 1) {
    place<Digits, How>(to, SquaredColumns<Digits>{loaded<Digits>(factors)...});
  } else if constexpr (Digits <= longest_base_block) {
    place<Digits, How>(to, ScannedColumns<Digits>{loaded<Digits>(factors)...});
  } else if constexpr (How == Placing::alone) {
    real_product<Digits / 2, How>(to, factors...);
    real_product<Digits / 2, How>(to + 4 * Digits, (factors + 2 * Digits)...);
    real_product<Digits / 2, Placing::middle>(to, SumOfHalves<Digits / 2>(factors).data()...);
  } else {
    alignas(32) std::array<Word, 4 * (2 * Digits - 1)> middle;
    real_product<Digits, Placing::alone>(middle.data(), factors...);
    place<Digits, How>(to, StoredColumns{middle.data()});
  }
}

template <std::size_t Half>
struct SplitFactor {
  ISOWALK_AVX2_STEP explicit SplitFactor(const Word* a) : low(a) {
#pragma GCC unroll 16
    for (std::size_t k = 0; k < Half; ++k) {
      const Words upper = imaginary_part(a, k);
      store(&high[4 * k], upper);
      store(&sum[4 * k], upper + real_part(a, k));
    }
  }

  alignas(32) std::array<Word, 4 * Half> high, sum;
  const Word* low;
};

/// A block of rows, whose quotients stay in registers. Columns are raised as `ColumnCarry` describes.
template <BaseQuadShape Shape, bool IsLast>
class ReductionRows {
  static constexpr Word half = Word{1} << (Shape.bits - 1), mask = 2 * half - 1;
  static constexpr std::size_t rows = IsLast ? Shape.last_rows() : Shape.rows();

 public:
  static constexpr Word no_carry = Word{1} << (63 - Shape.bits);

  /// The first column holds the carry into it. The last block leaves carried digits, each plus half the base.
  // NOLINTNEXTLINE(readability-non-const-parameter)
  ISOWALK_AVX2_STEP static void clear(Word* columns, const BaseQuadRing& ring) {
    constexpr std::size_t all_begun = std::max(first_column(rows - 1), rows),
                          one_ended = first_column(0) + Shape.digits;
    ReductionRows block(columns, ring);
#pragma GCC unroll 16
    for (std::size_t k = 0; k < rows; ++k) block.find_quotient(k, ring);
    if constexpr (!IsLast) store(block.column_, load<Words>(block.column_) + block.carry_);
#pragma GCC unroll 16
    for (std::size_t k = rows; k < all_begun; ++k) block.add_to_column(k);
#pragma GCC unroll 3
    for (std::size_t k = all_begun; k < one_ended; ++k) block.add_to_column(all_begun);
#pragma GCC unroll 16
    for (std::size_t k = one_ended; k < all_begun + Shape.digits; ++k) block.add_to_column(k);
  }

 private:
  static constexpr Word raise = (Word{1} << 63U) - no_carry;

  static constexpr std::size_t table_of(std::size_t row) {
    if (!IsLast) return 3;
    return row + 3 < rows ? 2 : std::min<std::size_t>(rows - 1 - row, 1);
  }
  static constexpr std::size_t first_column(std::size_t row) { return row + Shape.distances()[table_of(row)]; }

  ISOWALK_AVX2_STEP ReductionRows(Word* columns, const BaseQuadRing& ring) : column_(columns), tables_(ring.tables) {}

  /// With what the rows before `end` add to the next column, which is like column k. Hiding the tables keeps their
  /// digits off the stack.
  ISOWALK_AVX2_STEP Words with_rows(Words sum, std::size_t k, std::size_t end) {
#pragma GCC unroll 16
    for (std::size_t row = 0; row < rows; ++row) {
      if (row >= end || k < first_column(row) || k >= first_column(row) + Shape.digits) continue;
      sum = opaque(sum) +
            product(quotients_[row], load<Words>(tables_ + 4 * table_of(row) * Shape.digits - 4 * first_column(row)));
    }
    column_ += 4;
    tables_ += 4;
    asm volatile("" : "+r"(tables_));
    return sum;
  }

  ISOWALK_AVX2_STEP void find_quotient(std::size_t row, const BaseQuadRing& ring) {
    Words sum = opaque(with_rows(load<Words>(column_) + raise, row, row)) + carry_;
    if (table_of(row) == 0) {
      quotients_[row] = ((product(sum, broadcast<Words>(ring.inverse)) + half) & mask) - half;
      sum += product(quotients_[row], load<Words>(ring.tables));
    } else {
      quotients_[row] = opaque(sum & mask);
    }
    carry_ = sum >> Shape.bits;
  }

  ISOWALK_AVX2_STEP void add_to_column(std::size_t k) {
    Word* const column = column_;
    if constexpr (IsLast) {
      const Words sum = opaque(with_rows(load<Words>(column) + (raise + half), k, rows)) + carry_;
      carry_ = sum >> Shape.bits;
      store(column, sum);
    } else {
      store(column, with_rows(load<Words>(column), k, rows));
    }
  }

  Word* column_;
  const Word* tables_;  ///< It moves on with the column.
  Vectors<rows> quotients_;
  Words carry_{};
};

template <BaseQuadShape Shape>
ISOWALK_QUAD_KERNEL void fold_rows(Word* columns, const BaseQuadRing& ring) {
  ReductionRows<Shape, false>::clear(columns, ring);
}

/// Divides by R, and destroys the columns.
template <BaseQuadShape Shape>
ISOWALK_QUAD_KERNEL void reduce_base_quad(const BaseQuadRing& ring, Word* r, Word* columns) {
  using Last = ReductionRows<Shape, true>;
  store(columns, load<Words>(columns) + Last::no_carry);
  for (std::size_t block = 1; block < Shape.blocks(); ++block, columns += 4 * Shape.rows())
    fold_rows<Shape>(columns, ring);
  Last::clear(columns, ring);

  constexpr int half = 1 << (Shape.bits - 1);
  const Word* const digits = columns + 4 * Shape.last_rows();
#pragma GCC unroll 40
  for (std::size_t k = 0; k < Shape.half; ++k) {
    const Words high =
        k + Shape.half < Shape.digits ? load<Words>(digits + 4 * (k + Shape.half)) : broadcast<Words>(half);
    store(r + 4 * k, (Ints(blend<0b1010'1010>(load<Words>(digits + 4 * k), high << 32U)) & (2 * half - 1)) - half);
  }
}

template <std::size_t Half, std::same_as<SplitFactor<Half>>... Factors>
ISOWALK_AVX2_STEP void split_product(Word* columns, const Factors&... factors) {
  real_product<Half, Placing::alone>(columns, factors.low...);
  real_product<Half, Placing::alone>(columns + 8 * Half, factors.high.data()...);
  real_product<Half, Placing::middle>(columns, factors.sum.data()...);
}

/// Of two factors, or the square of one.
template <BaseQuadShape Shape, std::same_as<const Word*>... Factors>
ISOWALK_QUAD_KERNEL void multiply_base_quads(const BaseQuadRing& ring, Word* r, Factors... factors) {
  alignas(32) std::array<Word, 16 * Shape.half> columns;
  store(&columns[columns.size() - 4], Words{});
  split_product<Shape.half>(columns.data(), SplitFactor<Shape.half>(factors)...);
  reduce_base_quad<Shape>(ring, r, columns.data());
}

/// Copies a number or its Hadamard transform. Each digit is balanced, and gives the next a carry that goes no further.
template <BaseQuadShape Shape, bool Transforms>
ISOWALK_QUAD_KERNEL void carry_base_quad(Word* r, const Word* a) {
  constexpr int half = 1 << (Shape.bits - 1);
  auto carry = Ints(Words((digit_of<Transforms>(a + 4 * (Shape.half - 1)) + half) >> Shape.bits) << 32U);
#pragma GCC unroll 4
  for (std::size_t k = 0; k != 4 * Shape.half; k += 4) {
    const Ints raised = digit_of<Transforms>(a + k) + half;
    store(r + k, (raised & (2 * half - 1)) - half + carry);
    carry = raised >> Shape.bits;
  }
}

}  // namespace isowalk::detail::avx2
