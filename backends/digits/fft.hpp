// Montgomery products by FFT (McLaughlin, "New frameworks for Montgomery's modular multiplication method").
//
// For n digits, R = base^n - 1 and Q = base^n + 1, and products modulo those are convolutions of length n. With
// m = -t/p mod R, the number (t + mp)/R is small. As R = -2 mod Q, t + mp mod Q is -2 times that number. So x is held
// as the digits of -x R/2.
//
// A prepared factor, or a sum, is its spectra modulo R and modulo Q. A scaled factor also has the spectrum of its
// product with -1/p mod R. Products with such factors sum to m itself, so the two transforms that scale a factor are
// saved in every reduction that it takes part in.
#pragma once

#include <isowalk/mp/natural.hpp>

#include "conversion.hpp"
#include "digit_method.hpp"

namespace isowalk::backend::detail {

/// Each function leaves the caller's floating-point state as it was. `work` has the words of a prepared factor.
template <class K>
concept FftKernels = DigitKernels<K> && requires(const K k, Word* r, const Word* a, Word* work, const Natural& p,
                                                 std::size_t bits, std::span<const Term> terms) {
  K(p, p);  // From p and -1/p mod R.
  { K::radix_bits_for(bits) } -> std::same_as<std::size_t>;
  { K::footprint_for(bits) } -> std::same_as<Footprint>;
  { k.products_in_sum() } -> std::same_as<std::size_t>;  // Of normal numbers.
  k.prepare(r, a);
  k.scale(r, a);          // Its first words are the prepared factor.
  k.dot(r, terms, work);  // The first sign is 1, and `work` may be a prepared factor.
  k.set_spectra(r, a, a);
  k.add_to_spectra(r, a, a);
  k.add_spectra(r, a, a);
  k.sub_spectra(r, a, a);
  k.reduce(r, a, work);
};

/// -1/p mod R is (uR - 1)/p for u = 1/R mod p. That division is exact, so it can go from the low limb up. Modulo R + 1
/// the numerator is -u - 1.
[[gnu::cold]] inline Natural negated_inverse_modulo_radix(const Natural& p, std::span<const mp::Limb> u,
                                                          std::size_t radix_bits) {
  const std::size_t n = mp::limbs_for(radix_bits);
  Buffer<mp::Limb> limbs(3 * n);
  mp::Limb* const rest = limbs.data();  // The numerator, negated.
  mp::Limb* const divisor = rest + n;
  mp::Limb* const quotient = divisor + n;
  std::copy(u.begin(), u.end(), rest);
  mp::detail::add_word(rest, 1, n);
  std::copy(p.limbs().begin(), p.limbs().end(), divisor);
  for (std::size_t k = 0; k < n; ++k) {
    quotient[k] = rest[k] * mp::detail::negated_inverse(divisor[0]);
    mp::detail::add_mul_word(rest + k, divisor, quotient[k], n - k);
  }
  return Natural({quotient, n});  // Its bits beyond the radix are never read.
}

template <FftKernels Kernels>
class FftMethod final : public DigitMethod<Kernels> {
  using Digits = DigitMethod<Kernels>;
  using Digits::element;
  using Digits::kernels;

 public:
  /// Null where p shares a factor with R.
  [[gnu::cold]] static SharedMethod make(std::string_view name, const Method& limbs, const Natural& p) {
    const BaseField& field = *limbs.base();
    const std::size_t radix_bits = Kernels::radix_bits_for(p.bit_length());
    const Residue one = residue_of_one(field);
    Residue radix = power_of_two(field, radix_bits);
    field.sub(radix.out(), radix.in(), one.in());
    const Residue inverse = inverse_of(field, radix);
    Residue error;
    field.mul(error.out(), radix.in(), inverse.in());
    field.sub(error.out(), error.in(), one.in());
    if (!field.is_zero(error.in()).reveal_vartime()) return nullptr;

    Residue minus_two_over_radix = error;
    for (int k = 0; k < 2; ++k) field.sub(minus_two_over_radix.out(), minus_two_over_radix.in(), inverse.in());
    Buffer<mp::Limb> plain_inverse(p.limbs().size());
    field.store(plain_inverse, inverse.in());
    return share(new FftMethod(name, limbs, Kernels(p, negated_inverse_modulo_radix(p, plain_inverse, radix_bits)),
                               {inverse_of(field, minus_two_over_radix), minus_two_over_radix}));
  }

  /// Nine transforms.
  void mul(Out r, In a, In b) const noexcept override {
    Word* const left = ISOWALK_STACK_WORDS(words().prepared);
    Word* const right = ISOWALK_STACK_WORDS(words().scaled);
    kernels().scale(right, b.data());
    kernels().prepare(left, a.data());
    const Term term{left, right, 1};
    kernels().dot(element(r), {&term, 1}, left);
  }

  /// Seven.
  void sqr(Out r, In a) const noexcept override {
    Word* const scaled = ISOWALK_STACK_WORDS(words().scaled);
    kernels().scale(scaled, a.data());
    const Term term{scaled, scaled, 1};
    dot(r, {&term, 1});
  }

  /// Two.
  void prepare(Out r, In a) const noexcept override {
    kernels().prepare(r.claim(words().prepared), normal(a, ISOWALK_STACK_WORDS(words().element)));
  }

  /// Four.
  void scale(Out r, In a) const noexcept override {
    kernels().scale(r.claim(words().scaled), normal(a, ISOWALK_STACK_WORDS(words().element)));
  }

  /// Three, for any number of terms.
  void dot(Out r, std::span<const Term> terms) const noexcept override {
    kernels().dot(element(r), terms, ISOWALK_STACK_WORDS(words().prepared));
  }

  void set_product(Out r, In a, In b) const noexcept override { kernels().set_spectra(sum(r), a.data(), b.data()); }
  void add_product(Out r, In a, In b) const noexcept override { kernels().add_to_spectra(sum(r), a.data(), b.data()); }
  void add_sums(Out r, In a, In b) const noexcept override { kernels().add_spectra(sum(r), a.data(), b.data()); }
  void sub_sums(Out r, In a, In b) const noexcept override { kernels().sub_spectra(sum(r), a.data(), b.data()); }

  /// Five.
  void reduce(Out r, In a) const noexcept override {
    kernels().reduce(element(r), a.data(), ISOWALK_STACK_WORDS(words().prepared));
  }

 private:
  FftMethod(std::string_view name, const Method& limbs, Kernels&& kernels, const typename Digits::Factors& factors)
      : Digits(name, limbs, std::move(kernels), kernels.products_in_sum(), factors) {}

  [[nodiscard]] const Footprint& words() const { return this->facts().words; }
  [[nodiscard]] Word* sum(Out r) const { return r.claim(words().sum); }

  /// The bounds on sums are for normal factors.
  const Word* normal(In a, Word* room) const {
    if (a.weight() == 1) return a.data();
    kernels().normalize(room, a.data());
    return room;
  }
};

}  // namespace isowalk::backend::detail
