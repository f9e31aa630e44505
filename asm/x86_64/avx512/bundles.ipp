// Eight surds at once, one in each lane. No lane waits for another, so Karatsuba's trick serves the surds as Gauss's
// serves Fp2, and a product takes nine products of coefficients where surds.ipp takes twelve.
//
// A bundle is the vectors of u and then those of v. Each coefficient is the digits of the real part and then those of
// the imaginary part. backends/digits/avx512/bundle_kernels.hpp has the bounds.
//
// For D digits:
//
//   vector                             lane 0   lane 1         lane 7
//                                    +--------+--------+-- --+--------+
//    0 to  D - 1    digits of re u   |        |        |     |        |
//    D to 2D - 1    digits of im u   | surd 0 | surd 1 | ... | surd 7 |
//   2D to 3D - 1    digits of re v   |        |        |     |        |
//   3D to 4D - 1    digits of im v   |        |        |     |        |
//                                    +--------+--------+-- --+--------+

/// The real and the imaginary part of u, of v or of u + v.
template <std::size_t Digits>
struct BundleCoefficient {
  static constexpr std::size_t words = 2 * Digits * bundle_lanes;

  [[nodiscard]] ISOWALK_STEP Words real(std::size_t k) const { return load(from + k * bundle_lanes); }
  [[nodiscard]] ISOWALK_STEP Words imaginary(std::size_t k) const { return real(Digits + k); }

  const Word* from;
};

/// The three coefficients that Karatsuba's trick multiplies.
template <std::size_t Digits>
class BundleOperand {
  using Coefficient = BundleCoefficient<Digits>;

 public:
  ISOWALK_STEP explicit BundleOperand(const Word* a) : a_(a) {
#pragma GCC unroll 16
    for (std::size_t k = 0; k < Coefficient::words; k += bundle_lanes)
      store(&sum_[k], load(a + k) + load(a + Coefficient::words + k));
  }

  ISOWALK_STEP Coefficient operator[](std::size_t which) const {
    return {which < 2 ? a_ + which * Coefficient::words : sum_.data()};
  }

 private:
  const Word* a_;
  alignas(64) std::array<Word, Coefficient::words> sum_;
};

/// Makes a factor's digits positive and carries them, in turn.
template <std::size_t Digits>
struct BundleFactor {
  ISOWALK_STEP Words operator()(std::size_t k, Words digit) {
    return carry(k > 0 && k < surd_zeros(Digits) ? digit : digit + broadcast(bias[k]));
  }

  const Word* bias;
  SurdCarry carry = {};
};

/// A product of two coefficients, or a sum of such products.
template <std::size_t Digits>
struct BundleColumns {
  static constexpr std::size_t words = 2 * Digits * bundle_lanes;

  ISOWALK_STEP void add_row(std::size_t k, Words digit, const std::array<Words, Digits>& factor) {
    add_digit_products(sums, k, digit, factor);
  }
  ISOWALK_STEP void read(const Word* from) {
#pragma GCC unroll 16
    for (std::size_t k = 0; k < 2 * Digits; ++k) sums[k] = load(from + k * bundle_lanes);
  }
  ISOWALK_STEP void write(Word* to) const {
#pragma GCC unroll 16
    for (std::size_t k = 0; k < 2 * Digits; ++k) store(to + k * bundle_lanes, sums[k]);
  }

  std::array<Words, 2 * Digits> sums{};
};

/// One part's products of u by u, of v by v, and of the two sums.
template <std::size_t Digits>
struct BundleProducts {
  [[nodiscard]] ISOWALK_STEP Word* operator[](std::size_t which) {
    return &words[which * BundleColumns<Digits>::words];
  }
  [[nodiscard]] ISOWALK_STEP Words column(std::size_t which, std::size_t k) const {
    return load(&words[which * BundleColumns<Digits>::words + k * bundle_lanes]);
  }

  alignas(64) std::array<Word, 3 * BundleColumns<Digits>::words> words;
};

/// The reduction of surds.ipp. Its columns are signed, since v is a difference.
template <std::size_t Digits>
class BundleReduction {
 public:
  ISOWALK_STEP BundleReduction(const BundleRing& ring, const BundleProducts<Digits>& products)
      : ring_(ring), products_(products) {}

  ISOWALK_STEP void run(Word* r) {
#pragma GCC unroll 8
    for (std::size_t k = 0; k < Digits; ++k) combine(k);
#pragma GCC unroll 8
    for (std::size_t k = 0; k < Digits; ++k) {
      combine(Digits + k);
      clear(k);
    }
    if (!ring_.has_long_radix) return write(r, Digits);
    clear(Digits);
    write(r, Digits + 1);
  }

 private:
  ISOWALK_STEP void combine(std::size_t k) {
    const Words vv = products_.column(1, k);
    const Words both = products_.column(0, k) + vv;
    u_[k] = both + vv + (vv & broadcast(ring_.n_is_three));
    v_[k] = products_.column(2, k) - both;
  }

  ISOWALK_STEP void clear(std::size_t k) {
    u_[k + 1] = u_[k + 1] + shift_signed(u_[k], ifma_bits);
    v_[k + 1] = v_[k + 1] + shift_signed(v_[k], ifma_bits);
#pragma GCC unroll 8
    for (std::size_t j = surd_zeros(Digits); j < Digits; ++j) {
      u_[k + j] = add_low(u_[k + j], v_[k], broadcast(ring_.moduli[0][j]));
      v_[k + j] = add_low(v_[k + j], u_[k], broadcast(ring_.moduli[1][j]));
    }
#pragma GCC unroll 8
    for (std::size_t j = surd_zeros(Digits); j < Digits; ++j) {
      u_[k + j + 1] = add_high(u_[k + j + 1], v_[k], broadcast(ring_.moduli[0][j]));
      v_[k + j + 1] = add_high(v_[k + j + 1], u_[k], broadcast(ring_.moduli[1][j]));
    }
  }

  ISOWALK_STEP void write(Word* r, std::size_t cleared) const {
    const Words mask = broadcast((Word{1} << ifma_bits) - 1);
    SurdCarry u_carry, v_carry;
#pragma GCC unroll 8
    for (std::size_t k = 0; k < Digits; ++k) {
      store(r + k * bundle_lanes, u_carry(u_[cleared + k]) & mask);
      store(r + (2 * Digits + k) * bundle_lanes, v_carry(v_[cleared + k]) & mask);
    }
  }

  const BundleRing& ring_;
  const BundleProducts<Digits>& products_;
  std::array<Words, 2 * Digits + 1> u_{}, v_{};
};

template <std::size_t Digits>
ISOWALK_KERNEL void reduce_bundle(const BundleRing& ring, Word* r, const BundleProducts<Digits>& products) noexcept {
  BundleReduction<Digits>(ring, products).run(r);
}

/// (a + bi)(c + di) = d (a - b) + a (c - d) + (d (a - b) + b (c + d)) i, for one coefficient.
template <std::size_t Digits>
ISOWALK_KERNEL void multiply_coefficients(const Word* bias, Word* real, Word* imaginary, BundleCoefficient<Digits> left,
                                          BundleCoefficient<Digits> right) noexcept {
  BundleFactor<Digits> a{bias}, b{bias}, d{bias}, a_minus_b{bias}, c_minus_d{bias}, c_plus_d{bias};
  BundleColumns<Digits> columns;
  std::array<Words, Digits> factor;
#pragma GCC unroll 8
  for (std::size_t k = 0; k < Digits; ++k) factor[k] = d(k, right.imaginary(k));
#pragma GCC unroll 8
  for (std::size_t k = 0; k < Digits; ++k) columns.add_row(k, a_minus_b(k, left.real(k) - left.imaginary(k)), factor);
  columns.write(imaginary);

#pragma GCC unroll 8
  for (std::size_t k = 0; k < Digits; ++k) factor[k] = a(k, left.real(k));
#pragma GCC unroll 8
  for (std::size_t k = 0; k < Digits; ++k) columns.add_row(k, c_minus_d(k, right.real(k) - right.imaginary(k)), factor);
  columns.write(real);

  columns.read(imaginary);
#pragma GCC unroll 8
  for (std::size_t k = 0; k < Digits; ++k) factor[k] = b(k, left.imaginary(k));
#pragma GCC unroll 8
  for (std::size_t k = 0; k < Digits; ++k) columns.add_row(k, c_plus_d(k, right.real(k) + right.imaginary(k)), factor);
  columns.write(imaginary);
}

/// (a + bi)^2 = (a + b)(a - b) + 2a b i, for one coefficient.
template <std::size_t Digits>
ISOWALK_KERNEL void square_coefficient(const Word* bias, Word* real, Word* imaginary,
                                       BundleCoefficient<Digits> x) noexcept {
  BundleFactor<Digits> sum{bias}, difference{bias}, twice_a{bias}, b{bias};
  BundleColumns<Digits> first, second;
  std::array<Words, Digits> factor;
#pragma GCC unroll 8
  for (std::size_t k = 0; k < Digits; ++k) factor[k] = sum(k, x.real(k) + x.imaginary(k));
#pragma GCC unroll 8
  for (std::size_t k = 0; k < Digits; ++k) first.add_row(k, difference(k, x.real(k) - x.imaginary(k)), factor);
  first.write(real);

#pragma GCC unroll 8
  for (std::size_t k = 0; k < Digits; ++k) factor[k] = b(k, x.imaginary(k));
#pragma GCC unroll 8
  for (std::size_t k = 0; k < Digits; ++k) second.add_row(k, twice_a(k, x.real(k) + x.real(k)), factor);
  second.write(imaginary);
}

template <std::size_t Digits>
ISOWALK_KERNEL void multiply_bundles(const BundleRing& ring, Word* r, const Word* a, const Word* b) noexcept {
  const BundleOperand<Digits> left(a), right(b);
  BundleProducts<Digits> real, imaginary;
  for (std::size_t which = 0; which < 3; ++which)
    multiply_coefficients(ring.biases[which].data(), real[which], imaginary[which], left[which], right[which]);
  reduce_bundle(ring, r, real);
  reduce_bundle(ring, r + Digits * bundle_lanes, imaginary);
}

template <std::size_t Digits>
ISOWALK_KERNEL void square_bundle(const BundleRing& ring, Word* r, const Word* a) noexcept {
  const BundleOperand<Digits> operand(a);
  BundleProducts<Digits> real, imaginary;
  for (std::size_t which = 0; which < 3; ++which)
    square_coefficient(ring.biases[which].data(), real[which], imaginary[which], operand[which]);
  reduce_bundle(ring, r, real);
  reduce_bundle(ring, r + Digits * bundle_lanes, imaginary);
}

/// Lane k of the result is lane `choices[k]` of the sixteen. The choices may be secret.
ISOWALK_KERNEL void pick_words(Word* r, const Word* low, const Word* high, const Word* choices, std::size_t words) {
  const Words chosen = load(choices);
  for (std::size_t k = 0; k < words; k += bundle_lanes)
    store(r + k, chosen_lanes(load(low + k), load(high + k), chosen));
}

struct BundleCode {
  /// Compiles the code for `Fewest` to `Most` digits alone.
  template <std::size_t Fewest, std::size_t Most>
  static BundleRoutines routines(std::size_t digits) {
    if constexpr (Fewest < Most) {
      if (digits > Fewest) return routines<Fewest + 1, Most>(digits);
    }
    return {multiply_bundles<Fewest>, square_bundle<Fewest>};
  }

  template <bool Subtract>
  static void combine(Word* r, const Word* a, const Word* b, std::size_t words) {
    combine_words<Subtract>(r, a, b, words);
  }
  static constexpr auto pick = pick_words;
};
