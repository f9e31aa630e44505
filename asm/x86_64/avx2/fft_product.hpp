// Montgomery products of Gaussian integers by FFT (McLaughlin, "New frameworks for Montgomery's modular multiplication
// method"). For n digits, R = base^n - 1 and Q = base^n + 1, and products modulo those are convolutions of length n.
//
// With m = -t/p mod R, the number (t + mp)/R is small. As R = -2 mod Q, t + mp mod Q is -2 times that number, so the
// Montgomery factor is -R/2. A prepared factor or a sum is both spectra, first modulo R and then modulo Q.
#pragma once

#include <bit>

#include "digits.hpp"
#include "fft.hpp"

namespace isowalk::detail::avx2 {

/// Digits enter times 2^300, which keeps subnormals out. Every constant is a multiple of 2^-62 and a transform
/// multiplies by at most six in turn, so whatever cancels, each value is a multiple of 2^(600 - 3 * 6 * 62).
inline constexpr int fft_scale = 300;

struct FftRing : DigitRing {
  Transform cyclic;
  Transform negacyclic;
  const Word* inverse_spectrum;  ///< Of -1/p mod R.
  const Word* prime_spectrum;    ///< Of p mod Q.
  double unscale;                ///< 2^-600 / length.
};

/// Exact. Each part, made positive, becomes the low half of a double's fraction.
ISOWALK_AVX2_STEP Cell to_cell(Ints digits) {
  constexpr Word sign = Word{1} << 31U;
  constexpr Word exponent = Word{1023 + 52 + fft_scale} << 52U;
  const Words positive = Words(digits) ^ (sign << 32U | sign);
  const auto offset = broadcast<Doubles>(exponent | sign);
  return {Doubles(blend<0xaa>(positive, Words(offset))) - offset, Doubles(positive >> 32 | exponent) - offset};
}

/// Rounds the coefficients of a convolution, which are below 2^50, and carries them into normal digits.
class Rounder {
 public:
  /// Starts with the carries out of the last cell, which come round to the first with the sign of base^n.
  ISOWALK_AVX2_STEP Rounder(const Word* coefficients, const FftRing& ring, int sign)
      : unscale_(Doubles{} + ring.unscale), bits_(ring.bits) {
    (*this)(coefficients + 2 * ring.length - cell_words);
    high_.held *= sign;
    middle_.held *= sign;
    carries_.held *= sign;
  }

  /// Cuts each coefficient in three. The sum of three pieces is below 2^18, so its carry is within the slack.
  ISOWALK_AVX2_STEP Ints operator()(const Word* cell) {
    constexpr double integers = 0x1.8p52;  // Adding it leaves the nearest integer in the low bits.
    const auto re = Words(mul_add(load<Doubles>(cell), unscale_, Doubles{} + integers));
    const auto im = Words(mul_add(load<Doubles>(cell + 4), unscale_, Doubles{} + integers));
    const auto shift = 2 * static_cast<Word>(bits_);
    const Ints low = Ints(blend<0xaa>(re, im << 32));
    const Ints high = Ints(blend<0xaa>(re >> broadcast<Words>(shift), im << broadcast<Words>(32 - shift))) -
                      static_cast<std::int32_t>(std::bit_cast<Word>(integers) >> shift);
    const Ints mask = all((1 << bits_) - 1);
    const Ints middle = Ints(_mm256_srlv_epi32(__m256i(low), __m256i(all(bits_)))) & mask;
    return carry_once((low & mask) + middle_(middle + high_(high)), bits_, carries_);
  }

 private:
  Doubles unscale_;
  int bits_;
  Delay high_{}, middle_{}, carries_{};
};

/// From a spectrum modulo R to the same number's normal digits, ready for a forward transform.
ISOWALK_AVX2_KERNEL void back_to_digits(Word* to, const Word* spectrum, const FftRing& ring) {
  inverse(to, spectrum, ring.cyclic);
  Rounder round(to, ring, 1);
  for (const Word* const end = to + 2 * ring.length; to != end; to += cell_words) store_cell(to, to_cell(round(to)));
}

/// r = a b, or with `Adds` r = a b + c, value by value.
template <bool Adds>
ISOWALK_AVX2_KERNEL void multiply_spectra(Word* r, const Word* a, const Word* b, const Word* c, std::size_t words) {
  for (std::size_t k = 0; k < words; k += cell_words) {
    const Cell term = load_cell(a + k) * load_cell(b + k);
    store_cell(r + k, Adds ? term + load_cell(c + k) : term);
  }
}

/// Two transforms, into 4 length words.
ISOWALK_AVX2_KERNEL void fft_prepare(Word* spectra, const Word* digits, const FftRing& ring) {
  const std::size_t length = ring.length;
  for (std::size_t k = 0; k < length; k += 4) {
    const Cell cell = to_cell(load<Ints>(digits + k));
    store_cell(spectra + 2 * k, cell);
    store_cell(spectra + 2 * (length + k), cell);
  }
  forward(spectra, ring.cyclic);
  forward(spectra + 2 * length, ring.negacyclic);
}

/// Five transforms, in 2 length words of `work`, which may be the sum itself. The parts of m are below 0.52 R, so the
/// result is within 1.04 p of the sum over -R/2.
ISOWALK_AVX2_KERNEL void fft_reduce(Word* r, const Word* sum, Word* work, const FftRing& ring) {
  const std::size_t length = ring.length;
  back_to_digits(work, sum, ring);
  forward(work, ring.cyclic);
  multiply_spectra<false>(work, work, ring.inverse_spectrum, nullptr, 2 * length);
  back_to_digits(work, work, ring);
  forward(work, ring.negacyclic);
  multiply_spectra<true>(work, work, ring.prime_spectrum, sum + 2 * length, 2 * length);
  inverse(work, work, ring.negacyclic);
  Rounder round(work, ring, -1);
  for (std::size_t k = 0; k < length; k += 4) store(r + k, round(work + 2 * k));
}

}  // namespace isowalk::detail::avx2
