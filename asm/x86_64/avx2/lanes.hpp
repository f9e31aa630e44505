// Two Montgomery products in Fp2 at once, in the lanes (re, im, re', im').
//
// A column is a vector of 64-bit sums of digit products. `lanes_shape` keeps each finished one below 2^63 in
// absolute value, so that nothing carries before the reduction.
//
// An operand has a vector for each digit, and only the low 32 bits of a lane are multiplied. Lane by lane, with a prime
// for the second number of a pair:
//
//                                 lane 0    lane 1    lane 2     lane 3
//                               +---------+---------+----------+----------+
//   (a + bi)(c + di)   swapped  | b       | a       | b'       | a'       |
//                      turned   | -c - d  | d - c   | -c' - d' | d' - c'  |   and (a + b) c is added to both lanes
//                               +---------+---------+----------+----------+
//   (x + yi)^2         held     | x + y   | x       | x' + y'  | x'       |
//                      stream   | x - y   | 2y      | x' - y'  | 2y'      |
//                               +---------+---------+----------+----------+
//   their columns               | re      | im      | re'      | im'      |
//                               +---------+---------+----------+----------+
//
// A lazy sum is one number, whose two halves are added when it is reduced:
//
//                               +---------+---------+----------+----------+
//   (a + bi)(x + yi)   held     | a       | b       | -b       | a        |
//                      stream   | x       | x       | y        | y        |
//                               +---------+---------+----------+----------+
#pragma once

#include "lanes_reduction.hpp"

namespace isowalk::detail::avx2 {

inline constexpr std::size_t longest_lanes = 60;

/// A vector for each digit of a factor, and one to spare.
using Operand = std::array<Word, 4 * (longest_lanes + 1)>;
using Columns = std::array<Word, 8 * longest_lanes>;

/// Sets the 2 length columns to the product plus `Start`, or with `Adds` adds the product to them.
template <bool Adds, Word Start>
ISOWALK_AVX2_STEP void multiply_columns(Word* columns, const Operand& held, const Operand& stream,
                                        const LaneRing& ring) {
  const Word* const start = filled<Operand, Start>.data();
  const std::size_t rows = ring.used;
  for (std::size_t at = 0; at < rows; at += ring.width) {
    Word* const first = columns + 4 * at;
    ring.strips[std::min(ring.width, rows - at)].add(first, &held[4 * at], stream.data(), rows,
                                                     Adds || at > 0 ? first : start, Adds ? first + 4 * rows : start);
  }
  if constexpr (!Adds) {
    for (Word *column = columns + 8 * rows, *const end = columns + 8 * ring.length; column != end; column += 8) {
      store(column, opaque(broadcast<Words>(Start)));  // Too few for a call of memset.
      store(column + 4, broadcast<Words>(Start));
    }
  }
}

/// Digit k of two numbers, the first's twice in the low half and the second's twice in the high half.
ISOWALK_AVX2_STEP Words side_by_side(const Word* first, const Word* second, std::size_t k) {
  return blend<0xf0>(broadcast<Words>(first[k]), broadcast<Words>(second[k]));
}

/// From digits x + yi side by side, the lanes (-y, y).
ISOWALK_AVX2_STEP Words signed_imaginary(Words digits) {
  return Words(with_signs(Ints(digits >> 32), Ints{-1, 0, 1, 0, -1, 0, 1, 0}));
}

/// Gauss's three products: (a + bi)(c + di) = b (-c - d) + a (d - c) i + (a + b) c (1 + i). The last is spread over
/// both lanes of a number, so it costs half a vector product. For weights up to 3, a sum of two parts fits 32 bits.
ISOWALK_AVX2_KERNEL void lanes_multiply_two(Word* first, Word* second, const Word* left0, const Word* left1,
                                            const Word* right0, const Word* right1, const LaneRing& ring) {
  alignas(32) Operand swapped, turned, sums, reals;  // (b, a) and (-c - d, d - c); a + b and c.
  const std::size_t pairs = (ring.used + 1) / 2;
  Words before{};
  for (std::size_t k = 0; k < 2 * pairs; k += 2) {
    std::array<Words, 2> lefts;
#pragma GCC unroll 2
    for (std::size_t t = 0; t < 2; ++t) {
      const Words left = side_by_side(left0, left1, k + t);
      const Words right = side_by_side(right0, right1, k + t);
      store(&swapped[4 * (k + t)], left >> Words{32, 0, 32, 0});
      store(&turned[4 * (k + t)], signed_imaginary(right) - right);
      store(&reals[4 * (k + t)], blend<0xcc>(right, before));
      before = right;
      lefts[t] = left;
    }
    const Words both = blend<0xcc>(lefts[0], lefts[1]);
    store(&sums[2 * k], both + (both >> 32));
  }
  store(&reals[8 * pairs], blend<0xcc>(Words{}, before));

  alignas(32) Columns columns;
  multiply_columns<false, ColumnCarry::raise>(columns.data(), swapped, turned, ring);
  for (std::size_t at = 0; at < pairs; at += ring.spread_width)
    ring.strips[std::min(ring.spread_width, pairs - at)].add_spread(&columns[8 * at], &sums[4 * at], reals.data(),
                                                                    ring.used + 1);
  reduce_columns(first, second, columns.data(), ring);
}

/// (x + yi)^2 = (x + y)(x - y) + x (2y) i.
ISOWALK_AVX2_KERNEL void lanes_square_two(Word* first, Word* second, const Word* a, const Word* b,
                                          const LaneRing& ring) {
  alignas(32) Operand held, stream;
  for (std::size_t k = 0, used = ring.used; k < used; ++k) {
    const Words digits = side_by_side(a, b, k);
    store(&held[4 * k], digits + blend<0xcc>(digits >> 32, Words{}));
    store(&stream[4 * k], (digits >> Words{0, 32, 0, 32}) + signed_imaginary(digits));
  }
  alignas(32) Columns columns;
  multiply_columns<false, ColumnCarry::raise>(columns.data(), held, stream, ring);
  reduce_columns(first, second, columns.data(), ring);
}

/// A sum is the 2 length columns of products a (x + yi) = a x + (ia) y, with one term in each half of the vector.
template <bool Adds>
ISOWALK_AVX2_KERNEL void lanes_product(Word* sum, const Word* a, const Word* b, const LaneRing& ring) {
  alignas(32) Operand held, stream;
  for (std::size_t k = 0, used = ring.used; k < used; ++k) {
    const Words digits = broadcast<Words>(a[k]) >> Words{0, 32, 32, 0};
    store(&held[4 * k], with_signs(Ints(digits), Ints{1, 0, 1, 0, -1, 0, 1, 0}));
    store(&stream[4 * k], broadcast<Words>(b[k]) >> Words{0, 0, 32, 32});
  }
  multiply_columns<Adds, 0>(sum, held, stream, ring);
}

/// The same sum, with each column cut to one digit, so that it takes more products.
ISOWALK_AVX2_KERNEL void lanes_carry(Word* sum, const LaneRing& ring) {
  ColumnCarry carry;
  for (const Word* const last = sum + 8 * ring.length - 4; sum != last; sum += 4)
    store(sum, carry(opaque(load<Words>(sum) + ColumnCarry::raise)));
  store(sum, carry.finish(load<Words>(sum)));
}

/// Two sums at once, which may be the same.
ISOWALK_AVX2_KERNEL void lanes_reduce(Word* first, Word* second, const Word* a, const Word* b, const LaneRing& ring) {
  alignas(32) Columns columns;
#pragma GCC unroll 4
  for (std::size_t k = 0, end = 8 * ring.length; k < end; k += 4) {
    const auto x = opaque(load<Words>(a + k));
    const auto y = opaque(load<Words>(b + k));
    store(columns.data() + k, blend<0xf0>(x, y) + lanes_of<2, 3, 4, 5>(x, y) + ColumnCarry::raise);
  }
  reduce_columns(first, second, columns.data(), ring);
}

}  // namespace isowalk::detail::avx2
