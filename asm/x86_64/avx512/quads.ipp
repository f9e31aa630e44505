// A quad is four elements of Fp2, in a vector for each digit. backends/quads/avx512.hpp has the bounds.
//
//              lane 0   lane 1   lane 2   lane 3   lane 4   lane 5   lane 6   lane 7
//            +--------+--------+--------+--------+--------+--------+--------+--------+
//   digit k  |  re a  |  im a  |  re b  |  im b  |  re c  |  im c  |  re d  |  im d  |     signed, of 52 bits
//            +--------+--------+--------+--------+--------+--------+--------+--------+
//
// Both parts of a square are one product of vectors, those of a multiplication are two, and one reduction serves both.

/// The products of `Width` held vectors, which are `Stride` columns apart, with a stream of digits. Its sums slide up a
/// column with each row.
template <std::size_t Width, std::size_t Stride = 1>
class QuadStrip {
  static constexpr std::size_t top = Stride * (Width - 1) + 1;

 public:
  ISOWALK_STEP void add(std::size_t k, Words digit, Words held) {
    sums_[Stride * k] = add_low(sums_[Stride * k], digit, held);
    sums_[Stride * k + 1] = add_high(sums_[Stride * k + 1], digit, held);
  }

  /// The low halves go first, since each shares its sum with a high one.
  ISOWALK_STEP void add(Words digit, const Word* held)
    requires(Stride == 1)
  {
#pragma GCC unroll 32
    for (std::size_t k = 0; k < Width; ++k) sums_[k] = add_low(sums_[k], digit, load(held + 8 * k));
#pragma GCC unroll 32
    for (std::size_t k = 0; k < Width; ++k) sums_[k + 1] = add_high(sums_[k + 1], digit, load(held + 8 * k));
  }

  /// Returns the column that is complete.
  ISOWALK_STEP Words advance() {
    const Words column = sums_[0];
    slide_down(std::make_index_sequence<top>());
    sums_[top] = Words{};
    return column;
  }

  [[nodiscard]] ISOWALK_STEP Words tail(std::size_t k) const { return sums_[k]; }

 private:
  /// Clang would make a loop into memmove, and keep the sums in memory.
  template <std::size_t... K>
  ISOWALK_STEP void slide_down(std::index_sequence<K...> /*places*/) {
    ((sums_[K] = sums_[K + 1]), ...);
  }

  std::array<Words, top + 1> sums_{};
};

/// Makes a factor's digits positive and carries them, in turn. IFMA ignores the bits that have been carried.
struct QuadFactor {
  ISOWALK_STEP Words operator()(std::size_t k, Words digit) {
    const Words sum = digit + load(bias + 8 * k) + carry;
    carry = shift_signed(sum, ifma_bits);
    return sum;
  }

  const Word* bias;
  Words carry{};
};

/// Montgomery's reduction of 2 digits + 1 columns, which it destroys. As p is -1 modulo the base, a column's low digit
/// is its own quotient, and what it adds is a multiple of p + 1.
template <std::size_t Width>
ISOWALK_KERNEL void reduce_quad(const QuadRing& ring, Word* r, Word* column) noexcept {
  QuadStrip<Width> strip;
  const std::size_t skip = 8 * ring.zeros, words = 8 * ring.digits;
  Words carry{};
  for (const Word* const end = column + words + 8; column != end; column += 8) {
    const Words quotient = load(column) + carry;
    carry = shift_signed(quotient, ifma_bits);
    strip.add(quotient, ring.modulus);
    store(column + skip, load(column + skip) + strip.advance());
  }
#pragma GCC unroll 32
  for (std::size_t k = 0; k < Width; ++k) store(column + skip + 8 * k, load(column + skip + 8 * k) + strip.tail(k));

  const Words mask = broadcast((Word{1} << ifma_bits) - 1);
  for (std::size_t k = 0; k + 8 != words; k += 8) {
    const Words sum = load(column + k) + carry;
    carry = shift_signed(sum, ifma_bits);
    store(r + k, sum & mask);
  }
  store(r + words - 8, load(column + words - 8) + carry);
}

template <std::size_t Digits>
struct QuadColumns {
  /// After the strip's last row.
  ISOWALK_STEP void reduce(const QuadRing& ring, Word* r, const QuadStrip<Digits>& strip) {
#pragma GCC unroll 32
    for (std::size_t k = 0; k <= Digits; ++k) store(&words[8 * (Digits + k)], strip.tail(k));
    ring.reduce(ring, r, words.data());
  }

  alignas(64) std::array<Word, 8 * (2 * Digits + 1)> words;
};

/// (a + bi)(c + di) = (a, b)(c, c) + (b, a)(-d, d).
template <std::size_t Digits>
ISOWALK_KERNEL void multiply_quads(const QuadRing& ring, Word* r, const Word* x, const Word* y) noexcept {
  alignas(64) std::array<Word, 8 * Digits> reals, imaginaries;
  QuadFactor left{ring.bias}, real{ring.bias}, imaginary{ring.bias};
#pragma GCC unroll 32
  for (std::size_t k = 0; k < Digits; ++k) {
    const Words digit = load(y + 8 * k);
    store(&reals[8 * k], real(k, in_halves<0, 0, 2, 2>(digit)));
    store(&imaginaries[8 * k], imaginary(k, sub_in<even_lanes>(digit, Words{}, swap_neighbours(digit))));
  }
  QuadColumns<Digits> columns;
  QuadStrip<Digits> strip;
#pragma GCC unroll 1
  for (std::size_t k = 0; k < Digits; ++k) {
    const Words digit = left(k, load(x + 8 * k));
    strip.add(digit, reals.data());
    strip.add(swap_neighbours(digit), imaginaries.data());
    store(&columns.words[8 * k], strip.advance());
  }
  columns.reduce(ring, r, strip);
}

/// (a + bi)^2 = (a + b, 2a)(a - b, b).
template <std::size_t Digits>
ISOWALK_KERNEL void square_quad(const QuadRing& ring, Word* r, const Word* x) noexcept {
  alignas(64) std::array<Word, 8 * Digits> held;
  QuadFactor left{ring.bias}, right{ring.bias};
#pragma GCC unroll 32
  for (std::size_t k = 0; k < Digits; ++k) {
    const Words digit = load(x + 8 * k);
    store(&held[8 * k], right(k, sub_in<even_lanes>(digit, digit, swap_neighbours(digit))));
  }
  QuadColumns<Digits> columns;
  QuadStrip<Digits> strip;
#pragma GCC unroll 1
  for (std::size_t k = 0; k < Digits; ++k) {
    const Words digit = load(x + 8 * k);
    strip.add(left(k, in_halves<0, 0, 2, 2>(digit) + swap_neighbours(digit)), held.data());
    store(&columns.words[8 * k], strip.advance());
  }
  columns.reduce(ring, r, strip);
}

/// Sets no bit for an element that is zero. Less the bias it is a negative multiple of p, which reduces to exactly 0.
ISOWALK_KERNEL void find_zero_quads(const QuadRing& ring, Word* any_bits, const Word* x) {
  alignas(64) std::array<Word, 8 * (2 * longest_quad + 1)> columns;
  const std::size_t words = 8 * ring.digits;
  for (std::size_t k = 0; k <= 2 * words; k += 8)
    store(&columns[k], k < words ? load(x + k) - load(ring.bias + k) : Words{});
  ring.reduce(ring, columns.data(), columns.data());
  Words any{};
  for (std::size_t k = 0; k < words; k += 8) any = any | load(&columns[k]);
  store(any_bits, any | swap_neighbours(any));
}

ISOWALK_KERNEL void transform_quad(Word* r, const Word* a, std::size_t words) {
  for (std::size_t k = 0; k < words; k += 8) {
    const Words digit = load(a + k), beside = in_halves<2, 3, 0, 1>(digit);
    const Words pairs = sub_in<0b1100'1100>(digit + beside, beside, digit);
    const Words across = lanes_of<4, 5, 6, 7, 0, 1, 2, 3>(pairs, pairs);
    store(r + k, sub_in<0b1111'0000>(pairs + across, across, pairs));
  }
}

/// Hexadecimal digit j in both words of lane j. A vector that was stored word by word would be slow to load.
ISOWALK_STEP Words spread_digits(Word digits) {
  static constexpr std::array<Word, 8> shifts{0, 0, 4, 4, 8, 8, 12, 12};
  return (broadcast(digits) >> load(shifts.data())) & broadcast(15);
}

/// Each digit of `from` names a lane of a, which are 0 to 3, or of b.
ISOWALK_KERNEL void pick_quad_lanes(Word* r, const Word* a, const Word* b, Word from, std::size_t words) {
  static constexpr std::array<Word, 8> parts{0, 1, 0, 1, 0, 1, 0, 1};
  const Words chosen = spread_digits(2 * from) + load(parts.data());
  for (std::size_t k = 0; k < words; k += 8) store(r + k, chosen_lanes(load(a + k), load(b + k), chosen));
}

/// Each secret digit is 1 for the lane of a, or 0 for that of b.
ISOWALK_KERNEL void blend_quads(Word* r, Word digits, const Word* a, const Word* b, std::size_t words) {
  const Words mask = opaque(Words{} - spread_digits(digits));
  for (std::size_t k = 0; k < words; k += 8) store(r + k, load(b + k) ^ ((load(a + k) ^ load(b + k)) & mask));
}

/// How a backend names one namespace's kernels.
struct QuadCode {
  template <std::size_t Digits>
  static constexpr QuadRoutines routines{multiply_quads<Digits>, square_quad<Digits>};
  template <std::size_t Width>
  static constexpr auto reduce = reduce_quad<Width>;
  template <bool Subtract>
  static constexpr auto combine = combine_words<Subtract>;
  static constexpr auto find_zeros = find_zero_quads;
  static constexpr auto hadamard = transform_quad;
  static constexpr auto pick = pick_quad_lanes;
  static constexpr auto blend = blend_quads;
  static constexpr auto swap = swap_masked<Words>;
};
