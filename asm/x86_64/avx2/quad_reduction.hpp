// Montgomery's reduction of a quad's products, and the whole multiplication.
//
// p is -1 modulo the base, so a column's low digit is its own quotient, and what it adds is a multiple of p + 1. For
// p = c 2^f - 1 that is one product for each digit. A surd's quotients cross over: those of u add multiples of g to v,
// and those of v add multiples of n g to u.
#pragma once

#include "quad_product.hpp"
#include "quads.hpp"

namespace isowalk::detail::avx2 {

inline constexpr std::size_t longest_quad_half = 16, widest_quad_modulus = 16;

/// A surd's columns are those of u, and from this one on those of v.
inline constexpr std::size_t columns_to_v = 2 * longest_quad_half + 1;

/// Of the real and of the imaginary part, raised as `ColumnCarry` describes.
struct alignas(32) QuadColumns : std::array<std::array<Word, 4 * 2 * columns_to_v>, 2> {};

/// What column k holds beyond its value. The first takes no carry, and the quotient's last digit and the result's are
/// balanced.
constexpr Word quad_raise(std::size_t k, std::size_t rows) {
  return (k + 1 >= rows ? ColumnCarry::raise : ColumnCarry::unsigned_raise) + (k == 0 ? Word{1} << (63 - lane_bits) : 0);
}

struct QuadRing {
  std::size_t half;                  ///< The digits in each half of a number.
  std::size_t rows;                  ///< R is base^rows.
  std::size_t zeros;                 ///< The low digits of both moduli that are zero.
  Word n;                            ///< Of the surds, or 0 for whole numbers.
  bool is_sparse;  ///< It suits `reduce_sparse`, and R is one digit longer than a number.
  std::array<const Word*, 2> moduli;  ///< A vector for each digit after the zeros: of p + 1 twice, or of n g and g.
  const Word* raises;                ///< A vector for each `quad_raise`.
  void (*clear)(Word* first, Word* second, const QuadRing& ring);
};

ISOWALK_AVX2_STEP Words quotient_digit(Words sum, bool is_balanced) {
  return is_balanced ? ColumnCarry::balanced(sum) : sum & ((Word{1} << lane_bits) - 1);
}

/// One number's side of a reduction.
template <std::size_t Width>
class ClearedColumns {
 public:
  ISOWALK_AVX2_STEP ClearedColumns(Word* columns, const Word* modulus, std::size_t zeros)
      : strip_(modulus), column_(columns), skip_(4 * zeros) {}

  /// Balancing the last digit alone centres the whole quotient.
  ISOWALK_AVX2_STEP Words quotient(bool is_last) {
    const Words sum = load<Words>(column_) + carry_;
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

  Strip<Width, Width + 3> strip_;
  Words carry_{};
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
ISOWALK_AVX2_KERNEL void clear_columns(Word* first, Word* second, const QuadRing& ring) {
  ClearedColumns<Width> x(first, ring.moduli[0], ring.zeros), y(second, ring.moduli[1], ring.zeros);
  for (std::size_t row = ring.rows; row > 1; --row) clear_row<Crossed>(x, y, false);
  clear_row<Crossed>(x, y, true);
  x.finish();
  y.finish();
}

/// From both parts' raised sums to a balanced digit. The top digit takes all that remains.
ISOWALK_AVX2_STEP Ints packed_digit(Words real, Words imaginary, bool is_top) {
  const auto both = Ints(blend<0b1010'1010>(real, imaginary << 32U));
  return is_top ? both - (1 << (lane_bits - 1)) : ColumnCarry::balanced(both);
}

/// Carries what the cleared columns leave.
ISOWALK_AVX2_STEP void write_digits(Word* r, const Word* real, const Word* imaginary, std::size_t digits) {
  Words x = load<Words>(real), y = load<Words>(imaginary);
  const std::size_t top = 4 * (digits - 1);
#pragma GCC unroll 2
  for (std::size_t k = 0; k != top; k += 4) {
    store(r + k, packed_digit(x, y, false));
    x = (x >> lane_bits) + load<Words>(real + k + 4);
    y = (y >> lane_bits) + load<Words>(imaginary + k + 4);
  }
  store(r + top, packed_digit(x, y, true));
}

/// Divides by R, and destroys the columns.
ISOWALK_AVX2_KERNEL void reduce_quad(Word* r, QuadColumns& columns, const QuadRing& ring) {
  Word* const real = columns[0].data();
  Word* const imaginary = columns[1].data();
  const std::size_t cleared = 4 * ring.rows, to_v = 4 * columns_to_v;
  if (ring.n == 0) {
    ring.clear(real, imaginary, ring);
    return write_digits(r, real + cleared, imaginary + cleared, 2 * ring.half);
  }
  ring.clear(real, real + to_v, ring);
  ring.clear(imaginary, imaginary + to_v, ring);
  write_digits(r, real + cleared, imaginary + cleared, ring.half);
  write_digits(r + 4 * ring.half, real + to_v + cleared, imaginary + to_v + cleared, ring.half);
}

/// Divides a quad's digits by R. For surds the first `count` are those of u, and the others those of v.
ISOWALK_AVX2_KERNEL void reduce_digits(const QuadRing& ring, Word* r, const Word* a, std::size_t count) {
  QuadColumns columns;
  const auto one = broadcast<Words>(1);
  const std::size_t length = 2 * (ring.n == 0 ? 2 * ring.half : ring.half) + 1;
  for (std::size_t coefficient = 0; coefficient < (ring.n == 0 ? 1 : 2); ++coefficient) {
    for (std::size_t k = 0; k < length; ++k) {
      const Words digit = k < count ? load<Words>(a + 4 * k) : Words{}, raise = load<Words>(ring.raises + 4 * k);
      store(&columns[0][4 * (coefficient * columns_to_v + k)], raise + product(digit, one));
      store(&columns[1][4 * (coefficient * columns_to_v + k)], raise + product(digit >> 32U, one));
    }
    a += 4 * count;
    count = 2 * ring.half - count;
  }
  reduce_quad(r, columns, ring);
}

/// For any modulus.
template <std::size_t Half>
ISOWALK_AVX2_KERNEL void reduce_whole(const QuadRing& ring, Word* r, const HalfProducts<Half>& products) {
  QuadColumns columns;
#pragma GCC unroll 1
  for (std::size_t part = 0; part < 2; ++part) {
    JoinedHalves<Half> halves = joined<Half>(products, part);
#pragma GCC unroll 65
    for (std::size_t k = 0; k <= 4 * Half; ++k)
      store(&columns[part][4 * k], halves.column(k) + load<Words>(ring.raises + 4 * k));
  }
  reduce_quad(r, columns, ring);
}

/// For p + 1 with no digit but its top one, as c 2^f has. One pass joins, clears and carries.
template <std::size_t Half>
ISOWALK_AVX2_KERNEL void reduce_sparse(const QuadRing& ring, Word* __restrict r, const HalfProducts<Half>& products) {
  constexpr std::size_t digits = 2 * Half;
  const auto modulus = load<Words>(ring.moduli[0]);
  std::array halves{joined<Half>(products, 0), joined<Half>(products, 1)};
  std::array<Vectors<digits + 1>, 2> quotients;
  Vectors<2> sums{};
#pragma GCC unroll 65
  for (std::size_t k = 0; k <= 2 * digits; ++k) {
    const auto raise = broadcast<Words>(quad_raise(k, digits + 1));
#pragma GCC unroll 2
    for (std::size_t part = 0; part < 2; ++part) {
      Words sum = halves[part].column(k) + raise;
      if (k + 1 >= digits && k < 2 * digits) sum += product(quotients[part][k + 1 - digits], modulus);
      sums[part] = opaque(sum) + (sums[part] >> lane_bits);
      if (k <= digits) quotients[part][k] = quotient_digit(sums[part], k == digits);
    }
    if (k > digits) store(r + 4 * (k - digits - 1), packed_digit(sums[0], sums[1], k == 2 * digits));
  }
}

/// For surds a product is L + n H + (M - L - H) sqrt(n).
template <std::size_t Half>
ISOWALK_AVX2_KERNEL void reduce_surd_quad(const QuadRing& ring, Word* r, const HalfProducts<Half>& products) {
  QuadColumns columns;
  const auto n = broadcast<Words>(ring.n);
  for (std::size_t part = 0; part < 2; ++part) {
    const auto &low = products[0][part], &high = products[1][part], &sums = products[2][part];
#pragma GCC unroll 1
    for (std::size_t k = 0; k < 2 * Half + 1; ++k) {
      Words u = load<Words>(ring.raises + 4 * k), v = u;
      if (k < 2 * Half - 1) {
        u += low[k] + Words(__builtin_ia32_pmuludq256(Ints(high[k]), Ints(n))) + Words(Bits(high[k]) * Bits(n << 32U));
        v += sums[k] - low[k] - high[k];
      }
      store(&columns[part][4 * k], u);
      store(&columns[part][4 * (columns_to_v + k)], v);
    }
  }
  reduce_quad(r, columns, ring);
}

template <std::size_t Half>
ISOWALK_AVX2_STEP void reduce_products(const QuadRing& ring, Word* r, const HalfProducts<Half>& products) {
  if (ring.is_sparse) return reduce_sparse<Half>(ring, r, products);
  if (ring.n == 0) return reduce_whole<Half>(ring, r, products);
  reduce_surd_quad<Half>(ring, r, products);
}

template <std::size_t Half>
ISOWALK_AVX2_KERNEL void multiply_quads(const QuadRing& ring, Word* r, const Word* a, const Word* b) noexcept {
  HalfProducts<Half> products;
  take_half_products<Half>(products, a, b);
  reduce_products<Half>(ring, r, products);
}

template <std::size_t Half>
ISOWALK_AVX2_KERNEL void square_quad(const QuadRing& ring, Word* r, const Word* a) noexcept {
  HalfProducts<Half> products;
  take_half_products<Half>(products, a);
  reduce_products<Half>(ring, r, products);
}

}  // namespace isowalk::detail::avx2
