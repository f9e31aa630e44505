// Four elements of Fp, with two digits of each in a vector. backends/quads/avx512_base.hpp has the bounds.
//
//               lane 0    lane 1    lane 2    lane 3    lane 4    lane 5    lane 6    lane 7
//            +---------+---------+---------+---------+---------+---------+---------+---------+
//   vector k |  a[2k]  | a[2k+1] |  b[2k]  | b[2k+1] |  c[2k]  | c[2k+1] |  d[2k]  | d[2k+1] |    signed, with no carry
//            +---------+---------+---------+---------+---------+---------+---------+---------+
//
// Sum k of a product has its column k in the even lanes, and more of column k + 1 in the odd ones.
//
// p has no special form, and Montgomery's rows would each wait for the last. So all the n low digits are folded at
// once, digit k as its product with base^(k - n) mod p, and a single row follows.

ISOWALK_STEP Words even_lanes_of(Words a, Words b) { return lanes_of<0, 8, 2, 10, 4, 12, 6, 14>(a, b); }
ISOWALK_STEP Words odd_lanes_of(Words a, Words b) { return lanes_of<1, 9, 3, 11, 5, 13, 7, 15>(a, b); }

/// A column in both lanes, from its two sums.
ISOWALK_STEP Words whole_column(Words below, Words sum) {
  return in_halves<1, 1, 3, 3>(below) + in_halves<0, 0, 2, 2>(sum);
}

template <BaseQuadShape Shape>
class BaseQuadProduct {
  static constexpr std::size_t n = Shape.digits(), width = Shape.width;
  using Strip = QuadStrip<width, 2>;

 public:
  /// Makes both factors positive, and carries them side by side. IFMA ignores the bits that have been carried.
  ISOWALK_STEP BaseQuadProduct(const BaseQuadRing& ring, const Word* x, const Word* y) {
    Words carry{};
#pragma GCC unroll 32
    for (std::size_t k = 0; k < n / 2; ++k) {
      const Words bias = broadcast_pair(ring.bias + 2 * k), a = load(x + 8 * k) + bias, b = load(y + 8 * k) + bias;
      const Words low = even_lanes_of(a, b) + carry, high = odd_lanes_of(a, b) + shift_signed(low, ifma_bits);
      carry = shift_signed(high, ifma_bits);
      held_[k] = even_lanes_of(low, high);
      rows_[2 * k] = in_halves<1, 1, 3, 3>(low);
      rows_[2 * k + 1] = in_halves<1, 1, 3, 3>(high);
    }
  }

  ISOWALK_STEP void multiply() {
#pragma GCC unroll 2
    for (std::size_t first = 0; first < n; first += 2 * width) {
      Strip strip;
#pragma GCC unroll 10
      for (std::size_t row = 0; row < n; ++row) {
#pragma GCC unroll 16
        for (std::size_t k = 0; k < width; ++k) strip.add(k, rows_[row], held_[first / 2 + k]);
        sums_[first + row] = first == 0 ? strip.advance() : sums_[first + row] + strip.advance();
      }
#pragma GCC unroll 32
      for (std::size_t k = 0; k < 2 * width; ++k) sums_[first + n + k] = strip.tail(k);
    }
  }

  /// Divides by base^(n + 1).
  ISOWALK_STEP void reduce(const BaseQuadRing& ring, Word* r) {
    Words carry{};
#pragma GCC unroll 10
    for (std::size_t k = 0; k < n; ++k) {
      rows_[k] = whole_column(k == 0 ? Words{} : sums_[k - 1], sums_[k]) + carry;
      carry = rows_[k] >> ifma_bits;
    }
    sums_[n] = add_in<even_lanes>(sums_[n], sums_[n], in_halves<1, 1, 3, 3>(sums_[n - 1]) + carry);

    Words quotient{};
#pragma GCC unroll 2
    for (std::size_t first = 0; first < n; first += 2 * width) {
      Strip strip;
#pragma GCC unroll 10
      for (std::size_t row = 0; row < n; ++row) add_row(strip, rows_[row], ring.folds + row * n + first);
      if (first == 0)
        quotient = add_low(Words{}, in_halves<0, 0, 2, 2>(sums_[n] + strip.tail(0)), broadcast(ring.inverse));
      add_row(strip, quotient, ring.folds + n * n + first);
#pragma GCC unroll 32
      for (std::size_t k = 0; k < 2 * width; ++k) sums_[n + first + k] = sums_[n + first + k] + strip.tail(k);
    }

    sums_[n + 1] = add_in<even_lanes>(sums_[n + 1], sums_[n + 1], sums_[n] >> ifma_bits);
#pragma GCC unroll 32
    for (std::size_t k = n; k < 2 * n; k += 2) {
      const Words above = k + 2 < 2 * n ? sums_[k + 2] : Words{};
      store(r + 4 * (k - n), sums_[k + 1] + lanes_of<1, 8, 3, 10, 5, 12, 7, 14>(sums_[k], above));
    }
  }

 private:
  ISOWALK_STEP static void add_row(Strip& strip, Words digit, const Word* table) {
#pragma GCC unroll 16
    for (std::size_t k = 0; k < width; ++k) strip.add(k, digit, broadcast_pair(table + 2 * k));
  }

  std::array<Words, n / 2> held_;
  std::array<Words, n> rows_;  ///< A digit in both lanes: of the second factor, and then of the product.
  std::array<Words, 2 * n> sums_;
};

template <BaseQuadShape Shape>
ISOWALK_KERNEL void multiply_base_quads(const BaseQuadRing& ring, Word* r, const Word* x, const Word* y) noexcept {
  BaseQuadProduct<Shape> product(ring, x, y);
  product.multiply();
  product.reduce(ring, r);
}

/// How a backend names one namespace's kernels.
struct BaseQuadCode : QuadCode {
  template <BaseQuadShape Shape>
  static constexpr auto multiply = multiply_base_quads<Shape>;
};
