// One face for the two ways of holding a number in lanes: whole, or as a surd.
#pragma once

#include "digit_context.hpp"
#include "surd_context.hpp"

namespace isowalk::backend::detail {

class DigitKernels {
  using Word = avx2::Word;

 public:
  /// The FFT needs 1/R mod p.
  DigitKernels(const DigitShape& shape, const std::optional<SurdShape>& surd, const Natural& p,
               const Natural& inverse_radix)
      : whole_(shape, p, inverse_radix), max_weight_(surd ? avx2::heaviest_surd : shape.max_weight()) {
    if (surd) surds_.emplace(*surd, p, shape.length);
  }

  [[nodiscard]] const DigitShape& shape() const { return whole_.shape(); }
  [[nodiscard]] const avx2::LaneRing& lanes() const { return whole_.lanes(); }
  [[nodiscard]] const avx2::FftRing& fft() const { return whole_.fft(); }
  [[nodiscard]] bool holds_surds() const { return surds_.has_value(); }
  [[nodiscard]] unsigned max_weight() const { return max_weight_; }

  /// For surds, this also divides by R.
  void to_digits(Word* digits, std::span<const mp::Limb> real, std::span<const mp::Limb> imaginary) const {
    surds_ ? surds_->to_digits(digits, real, imaginary) : whole_.to_digits(digits, real, imaginary);
  }
  void to_limbs(std::span<mp::Limb> limbs, const Word* digits, unsigned part) const {
    surds_ ? surds_->to_limbs(limbs, digits, part) : whole_.to_limbs(limbs, digits, part);
  }
  void normalize(Word* r, const Word* a) const {
    surds_ ? avx2::normalize_surd(r, a, surds_->ring()) : avx2::normalize(r, a, whole_.ring());
  }

  // Not for the FFT.
  void multiply_two(Word* r0, Word* r1, const Word* a0, const Word* a1, const Word* b0, const Word* b1) const {
    surds_ ? surds_->kernels().multiply(r0, r1, a0, a1, b0, b1, surds_->ring())
           : avx2::lanes_multiply_two(r0, r1, a0, a1, b0, b1, lanes());
  }
  void square_two(Word* r0, Word* r1, const Word* a0, const Word* a1) const {
    surds_ ? surds_->kernels().square(r0, r1, a0, a1, surds_->ring()) : avx2::lanes_square_two(r0, r1, a0, a1, lanes());
  }

 private:
  DigitContext whole_;
  std::optional<SurdContext> surds_;
  unsigned max_weight_;
};

}  // namespace isowalk::backend::detail
