// Two products or squares of surds u + v sqrt(n), as backends/digits/surds.hpp describes them. The pairs (n g, -1) and
// (-1, g) stand for zero. backends/digits/avx512/surd_kernels.hpp has the bounds.
//
// A digit of a + bi is the four signed words (a_u, a_v, b_u, b_v), so two numbers fill a vector, and every product and
// the reduction use all its lanes. Nothing is carried until it is a factor.
//
//   lane        0     1     2     3     4      5      6      7
//            +-----+-----+-----+-----+------+------+------+------+
//   digit k  | a_u | a_v | b_u | b_v | a'_u | a'_v | b'_u | b'_v |
//            +-----+-----+-----+-----+------+------+------+------+
//            | words 4k to 4k + 3 of | the same words of the     |
//            | the first number      | second number             |

inline constexpr unsigned char real_lanes = 0x33;

ISOWALK_STEP Words swap_parts(Words x) { return in_halves<2, 3, 0, 1>(x); }

/// For the digits of a positive number, in turn. What it carries also stays above bit 52, where IFMA does not look.
class SurdCarry {
 public:
  ISOWALK_STEP Words operator()(Words column) {
    last_ = std::exchange(is_first_, false) ? column : column + shift_signed(last_, ifma_bits);
    return last_;
  }

 private:
  Words last_{};
  bool is_first_ = true;
};

/// These lanes times n, which is 2 or 3.
template <unsigned char Mask>
ISOWALK_STEP Words times_n(Words x, Word n) {
  return add_in<Mask>(x, x, x << broadcast(n - 2));
}

/// Adds a digit of weight base^k times a whole factor.
template <std::size_t Columns, std::size_t Digits>
ISOWALK_STEP void add_digit_products(std::array<Words, Columns>& sums, std::size_t k, Words digit,
                                     const std::array<Words, Digits>& factor) {
#pragma GCC unroll 8
  for (std::size_t j = 0; j < Digits; ++j) sums[k + j] = add_low(sums[k + j], digit, factor[j]);
#pragma GCC unroll 8
  for (std::size_t j = 0; j < Digits; ++j) sums[k + j + 1] = add_high(sums[k + j + 1], digit, factor[j]);
}

/// One operand of both products.
struct SurdPair {
  [[nodiscard]] ISOWALK_STEP Words digit(std::size_t k) const { return load_halves(first + 4 * k, second + 4 * k); }

  const Word *first, *second;
};

/// Each column is kept as two sums. One sum's chain of IFMAs, at four cycles each, would starve two multipliers.
template <std::size_t Digits>
class SurdColumns {
 public:
  using Factor = std::array<Words, Digits>;

  ISOWALK_STEP explicit SurdColumns(const SurdRing& ring) : ring_(ring) {}

  /// Digit k of a factor, made positive. The bias has the same zeros as g, but for its lowest digit.
  [[nodiscard]] ISOWALK_STEP Words biased(Words digit, std::size_t k) const {
    return k > 0 && k < zeros ? digit : digit + load(ring_.bias + 8 * k);
  }

  /// Adds digit k of one factor times all of the other.
  ISOWALK_STEP void add_row(std::size_t k, Words digit, const Factor& factor) {
    add_digit_products(first_, k, digit, factor);
  }

  /// For what `add_row` has summed.
  ISOWALK_STEP void add_parts_together() {
#pragma GCC unroll 16
    for (std::size_t k = 0; k < 2 * Digits; ++k) first_[k] = first_[k] + swap_parts(first_[k]);
  }

  /// For each part, adds digit k of the surd t times s, as t_u (s_u, s_v) + t_v (n s_v, s_u). That finishes column k.
  ISOWALK_STEP void add_surd_row(std::size_t k, Words t, const Factor& s, const Factor& s_times_root) {
    add_digit_products(first_, k, in_halves<0, 0, 2, 2>(t), s);
    add_digit_products(second_, k, in_halves<1, 1, 3, 3>(t), s_times_root);
    clear(k);
  }

  ISOWALK_STEP void finish(Word* r0, Word* r1) {
    if (!ring_.has_long_radix) return write(r0, r1, Digits);
    clear(Digits);
    write(r0, r1, Digits + 1);
  }

 private:
  using Sums = std::array<Words, 2 * Digits + 1>;
  static constexpr std::size_t zeros = surd_zeros(Digits);

  [[nodiscard]] ISOWALK_STEP Words column(std::size_t k) const { return first_[k] + second_[k]; }

  /// The column's low bits are its quotient: those of u go to v times g, and those of v go to u times n g.
  ISOWALK_STEP void clear(std::size_t k) {
    const Words quotient = swap_neighbours(column(k));
    first_[k + 1] = first_[k + 1] + (column(k) >> ifma_bits);
#pragma GCC unroll 8
    for (std::size_t j = zeros; j < Digits; ++j)
      first_[k + j] = add_low(first_[k + j], quotient, load(ring_.modulus + 8 * j));
#pragma GCC unroll 8
    for (std::size_t j = zeros; j < Digits; ++j)
      second_[k + j + 1] = add_high(second_[k + j + 1], quotient, load(ring_.modulus + 8 * j));
  }

  ISOWALK_STEP void write(Word* r0, Word* r1, std::size_t cleared) const {
#pragma GCC unroll 8
    for (std::size_t k = 0; k < Digits; ++k) store_halves(r0 + 4 * k, r1 + 4 * k, column(cleared + k));
  }

  const SurdRing& ring_;
  Sums first_{}, second_{};
};

/// (a + bi)(c + di) = d (a - b) + a (c - d) + (d (a - b) + b (c + d)) i. The shared product takes one pass, with its
/// four products of coefficients side by side, and the other two take two passes together.
template <std::size_t Digits>
ISOWALK_KERNEL void multiply_surds(const SurdRing& ring, Word* r0, Word* r1, const Word* a0, const Word* a1,
                                   const Word* b0, const Word* b1) noexcept {
  const SurdPair left{a0, a1};
  const SurdPair right{b0, b1};
  SurdColumns<Digits> columns(ring);
  typename SurdColumns<Digits>::Factor d, ab, ab_times_root;
  SurdCarry d_carry, difference_carry, ab_carry, root_carry, cd_carry;
#pragma GCC unroll 8
  for (std::size_t k = 0; k < Digits; ++k)  // (d_u, d_v, n d_v, d_u).
    d[k] = d_carry(times_n<0x44>(in_halves<2, 3, 3, 2>(columns.biased(right.digit(k), k)), ring.n));
#pragma GCC unroll 8
  for (std::size_t k = 0; k < Digits; ++k) {
    const Words digit = left.digit(k);
    const Words positive = columns.biased(digit, k);
    columns.add_row(k, in_halves<0, 0, 1, 1>(difference_carry(positive - swap_parts(digit))), d);
    ab[k] = ab_carry(positive);
    ab_times_root[k] = root_carry(times_n<even_lanes>(swap_neighbours(positive), ring.n));
  }
  columns.add_parts_together();
#pragma GCC unroll 8
  for (std::size_t k = 0; k < Digits; ++k) {
    const Words digit = right.digit(k);
    const Words positive = columns.biased(digit, k);
    const Words swapped = swap_parts(digit);
    columns.add_surd_row(k, cd_carry(sub_in<real_lanes>(positive + swapped, positive, swapped)), ab, ab_times_root);
  }
  columns.finish(r0, r1);
}

/// (a + bi)^2 = (a + b)(a - b) + 2a b i, in two passes.
template <std::size_t Digits>
ISOWALK_KERNEL void square_surds(const SurdRing& ring, Word* r0, Word* r1, const Word* a0, const Word* a1) noexcept {
  const SurdPair operand{a0, a1};
  SurdColumns<Digits> columns(ring);
  typename SurdColumns<Digits>::Factor s, s_times_root;
  SurdCarry s_carry, root_carry, t_carry;
#pragma GCC unroll 8
  for (std::size_t k = 0; k < Digits; ++k) {
    const Words digit = operand.digit(k);
    const Words positive = columns.biased(digit, k);
    // A difference has no room for the factor n until it is carried.
    s[k] = s_carry(sub_in<real_lanes>(positive, positive, swap_parts(digit))) & broadcast((Word{1} << ifma_bits) - 1);
    s_times_root[k] = root_carry(times_n<even_lanes>(swap_neighbours(s[k]), ring.n));
  }
#pragma GCC unroll 8
  for (std::size_t k = 0; k < Digits; ++k) {
    const Words digit = operand.digit(k);
    const Words t = in_halves<0, 1, 0, 1>(columns.biased(digit, k)) + swap_parts(digit);
    columns.add_surd_row(k, t_carry(t), s, s_times_root);
  }
  columns.finish(r0, r1);
}

/// A digit at a time, as products store them. A wider load would have to wait for both stores to reach the cache.
template <bool Subtract, std::size_t Digits>
ISOWALK_KERNEL void combine_surds(Word* r, const Word* a, const Word* b) noexcept {
#pragma GCC unroll 8
  for (std::size_t k = 0; k < 4 * Digits; k += 4) {
    const auto x = load<HalfWords>(a + k);
    const auto y = load<HalfWords>(b + k);
    store(r + k, Subtract ? x - y : x + y);
  }
}

struct SurdCode {
  /// Compiles the code for `Fewest` to `Most` digits alone.
  template <std::size_t Fewest, std::size_t Most>
  static SurdRoutines routines(std::size_t digits) {
    if constexpr (Fewest < Most) {
      if (digits > Fewest) return routines<Fewest + 1, Most>(digits);
    }
    return {multiply_surds<Fewest>, square_surds<Fewest>, combine_surds<false, Fewest>, combine_surds<true, Fewest>};
  }

  static void swap(Word mask, Word* a, Word* b, std::size_t words) { swap_masked<HalfWords>(mask, a, b, words); }
};
