// Surds u + v sqrt(n) for p + 1 = n g^2, as backends/digits/surds.hpp describes them. The pairs (n g, -1) and (-1, g)
// stand for zero, and a reduction adds multiples of those.
//
// Word 2k holds Gaussian digit k of u, and word 2k + 1 that of v. A normal surd has parts of at most 1.1 n g in u and
// 1.1 g in v. Its digits lie in [-base/2, base/2), but for the top ones. Weights go up to 2.
//
//                    word 0          word 1          word 2          word 3
//               +-------+-------+-------+-------+-------+-------+-------+-------+--
//   a surd      | re u0 | im u0 | re v0 | im v0 | re u1 | im u1 | re v1 | im v1 | ...     32 bits each
//               +-------+-------+-------+-------+-------+-------+-------+-------+--
//
//               +---------------+---------------+---------------+---------------+
//   column k    |     re u      |     im u      |     re u'     |     im u'     |         in `SurdColumns::u`
//   of a pair   |     re v      |     im v      |     re v'     |     im v'     |         in `SurdColumns::v`
//               +---------------+---------------+---------------+---------------+
#pragma once

#include "lanes_reduction.hpp"

namespace isowalk::detail::avx2 {

inline constexpr unsigned heaviest_surd = 2;

/// The low digits of g that must be zero: just under half, as for an SIDH prime.
constexpr std::size_t surd_zeros(std::size_t digits) { return (digits - 1) / 2; }

/// The words of a number, in whole vectors. The spare ones are zero.
constexpr std::size_t surd_words(std::size_t digits) { return (digits + 1) / 2 * 4; }

struct SurdRing {
  std::size_t digits;        ///< Of u and of v.
  std::size_t radix_digits;  ///< R = base^radix_digits is at least 128 g. It is `digits` or one more.
  Word n;
  const Word* moduli;           ///< The surd (1 + i)(n g + g sqrt(n)).
  std::array<float, 4> shares;  ///< The inverses of its top digits.
  const Word* u_modulus;        ///< A vector for each digit of n g after the zeros.
  const Word* v_modulus;        ///< The same for g.
  const Word* first_columns;    ///< What the columns of a reduction must start from.
};

/// Raised columns of four surds, in the lanes (re, im, re', im').
struct SurdColumns {
  alignas(32) std::array<Word, 4 * (2 * widest_strip + 1)> u, v;
};

/// Subtracts the nearest multiples of both zeros, and carries all the way. For weights up to 4 a digit then stays below
/// 9 halves of the base.
ISOWALK_AVX2_KERNEL void normalize_surd(Word* r, const Word* a, const SurdRing& ring) {
  const Word* modulus = ring.moduli;
  const Word* const top = a + 2 * (ring.digits - 1);
  const HalfInts quotients =
      nearest(__builtin_convertvector(load<HalfInts>(top), HalfFloats) * load<HalfFloats>(ring.shares.data()));
  constexpr int half = 1 << (lane_bits - 1);
  HalfInts carry = __builtin_shufflevector(quotients, quotients, 2, 3, 0, 1);
  for (; a != top; a += 2, r += 2, modulus += 2) {
    const HalfInts raised = load<HalfInts>(a) - quotients * load<HalfInts>(modulus) + half + carry;
    carry = raised >> lane_bits;
    store(r, (raised & (2 * half - 1)) - half);
  }
  store(r, load<HalfInts>(a) - quotients * load<HalfInts>(modulus) + carry);
}

/// One coefficient's side of a reduction. Its digits are the quotient for the other's strip.
template <std::size_t Digits>
class CoefficientReduction {
  static constexpr std::size_t zeros = surd_zeros(Digits);

 public:
  ISOWALK_AVX2_STEP CoefficientReduction(const Word* columns, const Word* modulus) : strip_(modulus) {
#pragma GCC unroll 16
    for (std::size_t k = zeros; k + 1 < Digits; ++k) strip_.add_to(k - zeros, load<Words>(columns + 4 * k));
  }

  /// Balancing the last digit alone centres the whole quotient.
  template <bool IsLast>
  ISOWALK_AVX2_STEP Words quotient(const Word* column) {
    return IsLast ? carry_(load<Words>(column)) : carry_.unsigned_digit(load<Words>(column));
  }

  ISOWALK_AVX2_STEP void add_row(Word* column, Words other_quotient) {
    store(column + 4 * zeros, strip_.row(other_quotient));
    strip_.add_to(Digits - zeros - 2, load<Words>(column + 4 * (Digits - 1)));
  }

  /// For each k in turn after the last row: a sum whose low bits are digit k plus half the base.
  ISOWALK_AVX2_STEP Words result(const Word* columns, std::size_t k) {
    return carry_.pass(k >= zeros && k + 1 < Digits ? strip_.tail(k - zeros) : load<Words>(columns + 4 * k));
  }

 private:
  Strip<Digits - zeros, widest_strip / 2> strip_;
  ColumnCarry carry_;
};

/// Divides by R and destroys the columns, of which it reads 2 Digits + 1. The quotients add at most 0.51 n g to u and
/// 0.51 g to v. `second` may be `first` if both halves hold the same.
template <std::size_t Digits>
ISOWALK_AVX2_KERNEL void reduce_surds(Word* first, Word* second, SurdColumns& columns, const SurdRing& ring) {
  constexpr std::size_t to_v = offsetof(SurdColumns, v) / sizeof(Word);
  Word* column = reinterpret_cast<Word*>(&columns);
  CoefficientReduction<Digits> u(column, ring.u_modulus);
  CoefficientReduction<Digits> v(column + to_v, ring.v_modulus);
  const Word* const last = column + 4 * (ring.radix_digits - 1);
  do {
    v.add_row(column + to_v, u.template quotient<false>(column));
    u.add_row(column, v.template quotient<false>(column + to_v));
    column += 4;
    asm("" : "+r"(column));
  } while (column != last);
  v.add_row(column + to_v, u.template quotient<true>(column));
  u.add_row(column, v.template quotient<true>(column + to_v));
  column += 4;

  constexpr std::size_t written = surd_words(Digits) / 2;
  std::array<Ints, 2> pairs;
#pragma GCC unroll 16
  for (std::size_t k = 0; k < written; ++k) {
    pairs[k % 2] = Ints{};
    if (k < Digits) {
      const Ints sums = low_halves(u.result(column, k), v.result(column + to_v, k));
      pairs[k % 2] = k + 1 < Digits ? ColumnCarry::balanced(sums) : sums - (1 << (lane_bits - 1));
    }
    if (k % 2 == 1) store_both(first + 2 * (k - 1), second + 2 * (k - 1), pairs);
  }
}

}  // namespace isowalk::detail::avx2
