// All that the AVX2 kernels derive from a prime that is held whole.
#pragma once

#include <optional>

#include "../asm/x86_64/avx2/fft_product.hpp"
#include "digit_conversion.hpp"

namespace isowalk::backend::detail {

/// Immutable once built. Its rings point into it.
class DigitContext {
  using Word = avx2::Word;

 public:
  /// The FFT needs 1/R mod p.
  [[gnu::cold]] DigitContext(const DigitShape& shape, const Natural& p, const Natural& inverse_radix)
      : shape_(shape), prime_(shape.length) {
    const auto digits = digits_of(p);
    for (std::size_t k = 0; k < shape.length; ++k) prime_.data()[k] = pack_digit(digits[k], digits[k]);
    long double top = 0;  // p, in units of the last used digit.
    for (std::size_t k = 0; k < shape.used; ++k) top = std::ldexp(top, -shape.bits) + digits[k];
    const auto share = static_cast<double>(1 / top);
    ring_ = {shape.length, shape.bits, shape.used, prime_.data(), {std::ldexp(share, -shape.bits), share}};
    shape.method == Method::lanes ? set_up_lanes(p) : set_up_fft(p, inverse_radix);
  }
  DigitContext(const DigitContext&) = delete;
  DigitContext& operator=(const DigitContext&) = delete;
  ~DigitContext() = default;

  [[nodiscard]] const DigitShape& shape() const { return shape_; }
  [[nodiscard]] const avx2::DigitRing& ring() const { return ring_; }
  [[nodiscard]] const avx2::LaneRing& lanes() const { return lanes_; }
  [[nodiscard]] const avx2::FftRing& fft() const { return fft_; }

  /// Normal digits, from parts below p.
  [[gnu::noinline]] void to_digits(Word* digits, std::span<const mp::Limb> real,
                                   std::span<const mp::Limb> imaginary) const {
    for (std::size_t k = 0; k < shape_.length; ++k)
      digits[k] = pack_digit(unsigned_digit(real, k, shape_.bits), unsigned_digit(imaginary, k, shape_.bits));
    avx2::normalize(digits, digits, ring_);
  }

  /// One part plus 4p, which is positive for weights up to 3, and below 8p.
  [[gnu::noinline]] void to_limbs(std::span<mp::Limb> limbs, const Word* digits, unsigned part) const {
    write_limbs(limbs, shape_.used, shape_.bits,
                [&](std::size_t k) { return 4 * part_of(ring_.prime[k], 0) + part_of(digits[k], part); });
  }

 private:
  [[nodiscard]] std::vector<std::int32_t> digits_of(const Natural& value) const {
    return balanced_digits(value, shape_.length, shape_.bits);
  }

  void set_up_lanes(const Natural& p) {
    auto digits = digits_of(p + 1);
    auto zeros = static_cast<std::size_t>(std::ranges::find_if(digits, std::identity()) - digits.begin());
    if (zeros < 4) {
      zeros = 0;
      digits = digits_of(p);
    }
    lanes_ = {ring_,
              shape_.radix_digits,
              avx2::even_width(shape_.used),
              avx2::even_width((shape_.used + 1) / 2),
              zeros,
              keep_vectors(std::span(digits).subspan(zeros)),
              zeros == 0 ? plan_folds(p) : std::span<const avx2::Fold>(),
              mp::detail::negated_inverse(p.limbs()[0])};
  }

  /// A fold needs no quotient, but adds to the result unless more digits are cleared after it than it takes. So the
  /// last digits are left to a true quotient, and each fold before them is as wide as that allows.
  std::span<const avx2::Fold> plan_folds(const Natural& p) {
    for (std::size_t after = avx2::after_folds; after < shape_.radix_digits; after += folds_.front().digits) {
      const std::size_t digits = std::min(after - 1, avx2::even_width(shape_.radix_digits - after));
      Natural factor(1);
      for (std::size_t k = 0; k < digits * avx2::lane_bits; ++k) {
        if (!factor.is_even()) factor += p;
        factor = factor / 2;
      }
      folds_.insert(folds_.begin(), {digits, keep_vectors(digits_of(factor))});
    }
    return folds_;
  }

  const Word* keep_vectors(std::span<const std::int32_t> digits) {
    return constants_.emplace_back(as_vectors(digits)).data();
  }

  void set_up_fft(const Natural& p, const Natural& inverse_radix) {
    const std::size_t length = shape_.length;
    Word* const spectra = constants_.emplace_back(4 * length).data();
    fft_ = {ring_,
            cyclic_.emplace(length, false).transform(),
            negacyclic_.emplace(length, true).transform(),
            spectra,
            spectra + 2 * length,
            std::ldexp(1 / static_cast<double>(length), -avx2::fft_exponent)};
    const auto write_spectrum = [&](const Natural& value, std::size_t offset) {
      AlignedWords digits(length);
      AlignedWords both(4 * length);
      std::ranges::transform(digits_of(value), digits.data(), [](std::int32_t digit) { return pack_digit(digit, 0); });
      const NearestRounding rounding;
      avx2::fft_prepare(both.data(), digits.data(), fft_);
      std::copy_n(both.data() + offset, 2 * length, spectra + offset);
    };
    write_spectrum(negated_inverse_of(p, inverse_radix), 0);
    write_spectrum(p, 2 * length);
  }

  /// -1/p mod R is (uR - 1)/p for u = 1/R mod p. An exact division can go from the low limb up, on -u - 1 alone.
  [[nodiscard]] Natural negated_inverse_of(const Natural& p, const Natural& u) const {
    const std::size_t radix_bits = shape_.length * static_cast<std::size_t>(shape_.bits);
    const std::size_t n = mp::limbs_for(radix_bits);
    std::vector<mp::Limb> rest(n);
    std::vector<mp::Limb> divisor(n);
    std::vector<mp::Limb> quotient(n);
    const Natural start = u + 1;
    std::ranges::copy(start.limbs(), rest.begin());
    std::ranges::copy(p.limbs(), divisor.begin());
    for (std::size_t k = 0; k < n; ++k) {
      quotient[k] = rest[k] * mp::detail::negated_inverse(divisor[0]);
      mp::detail::add_mul_word(rest.data() + k, divisor.data(), quotient[k], n - k);
    }
    return Natural(quotient);  // Its bits beyond base^length are never read.
  }

  DigitShape shape_;
  AlignedWords prime_;
  std::vector<AlignedWords> constants_;
  std::vector<avx2::Fold> folds_;
  std::optional<FftTable> cyclic_, negacyclic_;
  avx2::DigitRing ring_{};
  avx2::LaneRing lanes_{};
  avx2::FftRing fft_{};
};

}  // namespace isowalk::backend::detail
