// The FFT in doubles, at any width: its tables for a prime, and its rounding mode.
#pragma once

#include "../../dispatch/method.hpp"
#include "table.hpp"

namespace isowalk::backend::detail {

/// `Code` is a namespace's `FftCode`, and `Digits` a `DigitCode`. AVX-512 takes AVX2's, since additions take little of
/// the time.
template <class Code, class Digits>
class Transforms : public WholeDigits<Digits> {
 public:
  static constexpr DigitShape shape_for(std::size_t prime_bits) { return fft_shape(prime_bits, Code::width); }
  static constexpr std::size_t radix_bits_for(std::size_t prime_bits) { return shape_for(prime_bits).radix_bits(); }
  static constexpr Footprint footprint_for(std::size_t prime_bits) {
    return footprint_of(shape_for(prime_bits).length);
  }

  [[gnu::cold]] Transforms(const Natural& p, const Natural& negated_inverse)
      : WholeDigits<Digits>(shape_for(p.bit_length()), p),
        cyclic_(this->shape().length, Code::width, false),
        negacyclic_(this->shape().length, Code::width, true) {
    fft_.length = this->shape().length;
    fft_.bits = this->shape().bits;
    fft_.cyclic = cyclic_.transform();
    fft_.negacyclic = negacyclic_.transform();
    fft_.unit =
        isowalk::detail::reciprocal(static_cast<std::int64_t>(this->shape().length), -isowalk::detail::fft_exponent);
    inverse_spectra_ = spectra_of(negated_inverse);
    prime_spectra_ = spectra_of(p);
    fft_.inverse_spectrum = inverse_spectra_.data();                         // Modulo R.
    fft_.prime_spectrum = prime_spectra_.data() + 2 * this->shape().length;  // Modulo Q.
  }

  [[nodiscard]] Footprint footprint() const { return footprint_of(this->shape().length); }
  static CostModel costs() {
    return {
        .sqr = 0.8, .product = 0.08, .reduce = 0.7, .invert = 50, .karatsuba_length = 1000, .paired_products = false};
  }
  [[nodiscard]] std::size_t products_in_sum() const { return this->shape().max_products; }

  void prepare(Word* r, const Word* a) const {
    const typename Digits::Rounding rounding;
    Code::prepare(r, a, fft_);
  }
  void scale(Word* r, const Word* a) const {
    const typename Digits::Rounding rounding;
    Code::scale(r, a, fft_);
  }
  void dot(Word* r, std::span<const Term> terms, Word* work) const {
    const typename Digits::Rounding rounding;
    Code::dot(r, terms, work, fft_);
  }

  void set_spectra(Word* r, const Word* a, const Word* b) const {
    const typename Digits::Rounding rounding;
    Code::template multiply<false>(r, a, b, 4 * fft_.length);
  }
  void add_to_spectra(Word* r, const Word* a, const Word* b) const {
    const typename Digits::Rounding rounding;
    Code::template multiply<true>(r, a, b, 4 * fft_.length);
  }
  void add_spectra(Word* r, const Word* a, const Word* b) const {
    const typename Digits::Rounding rounding;
    Code::template combine<false>(r, a, b, 4 * fft_.length);
  }
  void sub_spectra(Word* r, const Word* a, const Word* b) const {
    const typename Digits::Rounding rounding;
    Code::template combine<true>(r, a, b, 4 * fft_.length);
  }
  void reduce(Word* r, const Word* sum, Word* work) const {
    const typename Digits::Rounding rounding;
    Code::reduce(r, sum, work, fft_);
  }

 private:
  /// A spectrum is two doubles for each digit.
  static constexpr Footprint footprint_of(std::size_t length) {
    return {.element = length, .prepared = 4 * length, .sum = 4 * length, .scaled = 6 * length};
  }

  /// A real constant as a prepared factor.
  [[nodiscard]] AlignedWords spectra_of(const Natural& value) const {
    const auto real = this->digits_of(value);
    AlignedWords digits(real.size());
    for (std::size_t k = 0; k < real.size(); ++k) digits.data()[k] = pack_digit(real[k], 0);
    AlignedWords spectra(footprint().prepared);
    prepare(spectra.data(), digits.data());
    return spectra;
  }

  FftTable cyclic_, negacyclic_;
  AlignedWords inverse_spectra_, prime_spectra_;
  isowalk::detail::FftRing fft_{};
};

}  // namespace isowalk::backend::detail
