// A number held whole in signed Gaussian digits, as both lanes and the FFT hold it.
#pragma once

#include "../../asm/digit_ring.hpp"
#include "../../asm/exact_doubles.hpp"
#include "conversion.hpp"
#include "shape.hpp"

namespace isowalk::backend::detail {

/// A word has a digit's real part in its low half, and its imaginary part in its high half.
inline Word pack_digit(std::int64_t re, std::int64_t im) {
  return static_cast<std::uint32_t>(re) | Word{static_cast<std::uint32_t>(im)} << 32U;
}

/// The real part for 0, and the imaginary part for 1.
inline std::int64_t part_of(Word digit, unsigned part) { return static_cast<std::int32_t>(digit >> (32 * part)); }

/// The `DigitKernels` that do not multiply, over a `DigitCode`. Its ring points into the heap, so it can be moved and
/// not copied.
template <class Code>
class WholeDigits {
 public:
  [[gnu::cold]] WholeDigits(const DigitShape& shape, const Natural& p) : shape_(shape), prime_(shape.length) {
    const auto digits = digits_of(p);
    for (std::size_t k = 0; k < shape.length; ++k) prime_.data()[k] = pack_digit(digits[k], digits[k]);

    // A number's two top digits, times these shares, estimate its quotient by p.
    std::int64_t top = 0;  // The leading digits of p, of which all but one lie behind the point.
    int point = -shape.bits;
    for (std::size_t k = shape.used; k-- > 0 && top >> (62 - shape.bits) == 0; point += shape.bits)
      top = (top << shape.bits) + digits[k];
    using isowalk::detail::reciprocal;
    ring_ = {.length = shape.length,
             .bits = shape.bits,
             .used = shape.used,
             .prime = prime_.data(),
             .shares = {reciprocal(top, point - shape.bits), reciprocal(top, point)}};
  }

  [[nodiscard]] unsigned max_weight() const { return shape_.max_weight(); }
  [[nodiscard]] std::size_t radix_bits() const { return shape_.radix_bits(); }

  void to_digits(Word* digits, std::span<const mp::Limb> real, std::span<const mp::Limb> imaginary) const {
    for (std::size_t k = 0; k < shape_.length; ++k)
      digits[k] = pack_digit(unsigned_digit(real, k, shape_.bits), unsigned_digit(imaginary, k, shape_.bits));
    normalize(digits, digits);
  }

  /// The part plus 4p, which is positive for weights up to 3, and below 8p.
  void to_limbs(std::span<mp::Limb> limbs, const Word* digits, unsigned part) const {
    write_limbs(limbs, shape_.used, shape_.bits,
                [&](std::size_t k) { return 4 * part_of(ring_.prime[k], 0) + part_of(digits[k], part); });
  }

  void add(Word* r, const Word* a, const Word* b) const { Code::template combine<false>(r, a, b, shape_.length); }
  void sub(Word* r, const Word* a, const Word* b) const { Code::template combine<true>(r, a, b, shape_.length); }
  void normalize(Word* r, const Word* a) const { Code::normalize(r, a, ring_); }
  void swap_masked(Word mask, Word* a, Word* b) const { Code::swap_masked(mask, a, b, shape_.length); }

 protected:
  [[nodiscard]] const DigitShape& shape() const { return shape_; }
  [[nodiscard]] const isowalk::detail::DigitRing& ring() const { return ring_; }
  [[nodiscard]] Buffer<std::int64_t> digits_of(const Natural& value) const {
    return balanced_digits(value, shape_.length, shape_.bits);
  }

 private:
  DigitShape shape_;
  AlignedWords prime_;
  isowalk::detail::DigitRing ring_{};
};

}  // namespace isowalk::backend::detail
