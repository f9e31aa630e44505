// Montgomery's reduction of a quad's products, and the whole multiplication.
//
// p is -1 modulo the base, so a column's low digit is its own quotient, and what it adds is a multiple of p + 1. For
// p = c 2^f - 1 that is one product for each digit. A surd's quotients cross over: those of u add multiples of g to v,
// and those of v add multiples of n g to u. Columns are raised as they are carried, as `ColumnCarry` describes.
#pragma once

#include "quad_product.hpp"

namespace isowalk::detail::avx2 {

inline constexpr std::size_t longest_quad_half = 16, widest_quad_modulus = 16;

/// A surd's columns are those of u, and from this one on those of v.
inline constexpr std::size_t columns_to_v = 2 * longest_quad_half + 1;

/// A coefficient of d digits takes 2d + 1 columns.
using QuadColumns = SpareColumns<columns_to_v + 1>;

struct QuadRing {
  /// Of a coefficient.
  [[nodiscard]] std::size_t digits() const { return n == 0 ? 2 * half : half; }

  std::size_t half;   ///< The digits in each half of a number.
  std::size_t rows;   ///< R is base^rows.
  std::size_t zeros;  ///< The low digits of both moduli that are zero.
  Word n;             ///< Of the surds, or 0 for whole numbers.
  bool is_sparse;     ///< p + 1 has no digit but its top one, and R is one digit longer than a number.
  /// A vector for each digit after the zeros: of p + 1 twice, or of n g and g.
  std::array<const Word*, 2> moduli;
  void (*clear)(Word* first, Word* second, const QuadRing& ring);
};

/// The carry into the first column.
inline constexpr Word no_carry = Word{1} << (63 - lane_bits);

/// Balancing the last digit alone centres the whole quotient.
ISOWALK_AVX2_STEP Words quotient_digit(Words sum, bool is_last) {
  return is_last ? ColumnCarry::balanced(sum) : sum & ((Word{1} << lane_bits) - 1);
}

/// From both parts' raised sums to a balanced digit. The top digit takes all that remains.
ISOWALK_AVX2_STEP Ints packed_digit(Words real, Words imaginary, bool is_top) {
  const auto both = Ints(blend<0b1010'1010>(real, imaginary << 32U));
  return is_top ? both - (1 << (lane_bits - 1)) : ColumnCarry::balanced(both);
}

/// One number's side of a reduction.
template <std::size_t Width>
class ClearedColumns {
 public:
  ISOWALK_AVX2_STEP ClearedColumns(Word* columns, const Word* modulus, std::size_t zeros)
      : strip_(modulus), carry_(broadcast<Words>(no_carry)), column_(columns), skip_(4 * zeros) {}

  ISOWALK_AVX2_STEP Words quotient(bool is_last) {
    const Words sum =
        opaque(load<Words>(column_) + (is_last ? ColumnCarry::raise : ColumnCarry::unsigned_raise)) + carry_;
    carry_ = sum >> lane_bits;
    return quotient_digit(sum, is_last);
  }

  ISOWALK_AVX2_STEP void add_row(Words quotient) {
    add(skip_, strip_.row(quotient));
    column_ += 4;
  }

  ISOWALK_AVX2_STEP void finish() {
    add(0, carry_);
#pragma GCC unroll 16
    for (std::size_t k = 0; k + 1 < Width; ++k) add(skip_ + 4 * k, strip_.tail(k));
  }

 private:
  ISOWALK_AVX2_STEP void add(std::size_t at, Words term) { store(column_ + at, load<Words>(column_ + at) + term); }

  Strip<Width, Width + 4> strip_;
  Words carry_;
  Word* column_;
  std::size_t skip_;
};

template <bool Crossed, std::size_t Width>
ISOWALK_AVX2_STEP void clear_row(ClearedColumns<Width>& first, ClearedColumns<Width>& second, bool is_last) {
  const Words x = first.quotient(is_last), y = second.quotient(is_last);
  first.add_row(Crossed ? y : x);
  second.add_row(Crossed ? x : y);
}

/// Clears the low columns of two numbers: a real and an imaginary part, or if `Crossed` the coefficients of a surd.
template <std::size_t Width, bool Crossed>
// NOLINTNEXTLINE(readability-non-const-parameter)
ISOWALK_QUAD_KERNEL void clear_columns(Word* first, Word* second, const QuadRing& ring) {
  ClearedColumns<Width> x(first, ring.moduli[0], ring.zeros), y(second, ring.moduli[1], ring.zeros);
  for (std::size_t row = ring.rows; row > 1; --row) clear_row<Crossed>(x, y, false);
  clear_row<Crossed>(x, y, true);
  x.finish();
  y.finish();
}

/// Carries what the cleared columns leave.
ISOWALK_AVX2_STEP void write_digits(Word* r, ProductColumns columns, std::size_t digits) {
  Words x = load<Words>(columns.real) + ColumnCarry::raise, y = load<Words>(columns.imaginary) + ColumnCarry::raise;
  const std::size_t top = 4 * (digits - 1);
#pragma GCC unroll 2
  for (std::size_t k = 0; k != top; k += 4) {
    store(r + k, packed_digit(x, y, false));
    x = (x >> lane_bits) + opaque(load<Words>(columns.real + k + 4) + ColumnCarry::raise);
    y = (y >> lane_bits) + opaque(load<Words>(columns.imaginary + k + 4) + ColumnCarry::raise);
  }
  store(r + top, packed_digit(x, y, true));
}

/// Divides by R, and destroys the columns, of which each coefficient has `count`.
ISOWALK_QUAD_KERNEL void reduce_quad(const QuadRing& ring, Word* r, ProductColumns u, std::size_t count) {
  const ProductColumns v = u.from(columns_to_v);
  for (std::size_t k = count; k <= 2 * ring.digits(); ++k) {
    for (Word* const column : {u.real, u.imaginary}) {
      store(column + 4 * k, Words{});
      if (ring.n != 0) store(column + 4 * (columns_to_v + k), Words{});
    }
  }
  if (ring.n == 0) {
    ring.clear(u.real, u.imaginary, ring);
    return write_digits(r, u.from(ring.rows), 2 * ring.half);
  }
  ring.clear(u.real, v.real, ring);
  ring.clear(u.imaginary, v.imaginary, ring);
  write_digits(r, u.from(ring.rows), ring.half);
  write_digits(r + 4 * ring.half, v.from(ring.rows), ring.half);
}

/// For a sparse modulus, one pass joins Karatsuba's three products and reduces them. Out of order, the compiler would
/// spill the sums and not the quotients.
template <std::size_t Half>
ISOWALK_QUAD_KERNEL void reduce_sparse(const QuadRing& ring, Word* __restrict r, ProductColumns outer,
                                       ProductColumns middle) {
  constexpr std::size_t digits = 2 * Half;
  std::array<JoinedColumns<Half, StoredColumns>, 2> joined{
      {{{outer.real}, {middle.real}}, {{outer.imaginary}, {middle.imaginary}}}};
  const auto modulus = load<Words>(ring.moduli[0]);
  std::array<Vectors<digits + 1>, 2> quotients;
  Vectors<2> sums;
#pragma GCC unroll 65
  for (std::size_t k = 0; k <= 2 * digits; ++k) {
#pragma GCC unroll 2
    for (std::size_t part = 0; part < 2; ++part) {
      auto sum =
          broadcast<Words>(k < digits ? ColumnCarry::unsigned_raise + (k == 0 ? no_carry : 0) : ColumnCarry::raise);
      if (k + 1 < 2 * digits) sum += joined[part].column(k);
      if (k + 1 >= digits && k < 2 * digits) sum = opaque(sum) + product(quotients[part][k + 1 - digits], modulus);
      sums[part] = in_order(k == 0 ? sum : opaque(sum) + (sums[part] >> lane_bits));
      if (k <= digits) quotients[part][k] = in_order(quotient_digit(sums[part], k == digits));
    }
    if (k > digits) store(r + 4 * (k - digits - 1), packed_digit(sums[0], sums[1], k == 2 * digits));
  }
}

/// Divides a quad's digits by R. For surds the first `count` are those of u, and any others those of v.
ISOWALK_QUAD_KERNEL void reduce_digits(const QuadRing& ring, Word* r, const Word* a, std::size_t count) {
  QuadColumns columns;
  const auto one = broadcast<Words>(1);
  for (std::size_t first = 0; first <= (ring.n == 0 ? 0 : columns_to_v); first += columns_to_v) {
    for (std::size_t k = 0; k < 2 * ring.digits(); ++k) {
      store(&columns.real[4 * (first + k)], k < count ? product(real_part(a, k), one) : Words{});
      store(&columns.imaginary[4 * (first + k)], k < count ? product(imaginary_part(a, k), one) : Words{});
    }
    a += 4 * count;
    count = 2 * ring.half - count;
  }
  reduce_quad(ring, r, columns.place(), 2 * ring.digits());
}

/// With L, M and H the products of u, of u + v and of v, a product of surds is L + n H + (M - L - H) sqrt(n). It finds
/// L in the place of u, and H in that of v.
ISOWALK_QUAD_KERNEL void join_coefficients(const QuadRing& ring, Word* u, const Word* middle) {
  const auto n = broadcast<Words>(ring.n);
  Word* const v = u + 4 * columns_to_v;
  for (std::size_t k = 0; k != 4 * (2 * ring.half - 1); k += 4) {
    const auto l = load<Words>(u + k), h = load<Words>(v + k);
    store(u + k, l + Words(__builtin_ia32_pmuludq256(Ints(h), Ints(n))) + Words(Bits(h) * Bits(n << 32U)));
    store(v + k, load<Words>(middle + k) - l - h);
  }
}

template <std::size_t Half>
ISOWALK_QUAD_KERNEL void join_halves(const QuadRing& /*ring*/, Word* outer, const Word* middle) {
  place<Half, Placing::middle>(outer, StoredColumns{middle});
}

/// Of two factors, or the square of one.
template <std::size_t Half, std::same_as<const Word*>... Factors>
ISOWALK_QUAD_KERNEL void multiply_quads(const QuadRing& ring, Word* r, Factors... factors) noexcept {
  QuadColumns outer;
  SpareColumns<Half> middle;
  take_product<Half>(outer.place(), factors...);
  take_product<Half>(middle.place(), SumOfHalves<Half>(factors).data()...);
  take_product<Half>(outer.place().from(ring.n == 0 ? 2 * Half : columns_to_v), (factors + 4 * Half)...);
  if (ring.is_sparse) return reduce_sparse<Half>(ring, r, outer.place(), middle.place());
  const auto join = ring.n == 0 ? join_halves<Half> : join_coefficients;
  join(ring, outer.real.data(), middle.real.data());
  join(ring, outer.imaginary.data(), middle.imaginary.data());
  reduce_quad(ring, r, outer.place(), 2 * ring.digits() - 1);
}

}  // namespace isowalk::detail::avx2
