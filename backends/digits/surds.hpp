// Numbers as surds, for p + 1 = n g^2. The integer n g is then a square root of n modulo p, so a number can be held as
// u + v sqrt(n), with u and v of half its size. A product is three products of those halves, and a Montgomery reduction
// by g, which takes half the work of one by p (Bouvier and Imbert, "An alternative approach for SIDH arithmetic",
// 2021).
//
// x is held as x R. That leaves no room for a lazy sum, so each product is reduced, and a sum is a normal number.
#pragma once

#include <optional>

#include <isowalk/mp/natural.hpp>

#include "digit_method.hpp"

namespace isowalk::backend::detail {

/// p + 1 = n g^2.
struct SurdForm {
  unsigned n;
  Natural g;
};

/// Empty unless n is at most `largest_n`, and g has no prime factor above `largest_prime`. The defaults take in the
/// four SIDH primes.
[[gnu::cold]] inline std::optional<SurdForm> surd_form(const Natural& p, unsigned largest_n = 3,
                                                       unsigned largest_prime = 3) {
  Natural rest = p + 1;
  Natural g(1);
  for (mp::Limb prime = 2; prime <= largest_prime; ++prime) {
    for (; rest % (prime * prime) == 0; g *= prime) rest = rest / (prime * prime);
  }
  if (rest > Natural(largest_n)) return std::nullopt;
  return SurdForm{static_cast<unsigned>(rest.limbs()[0]), g};
}

/// Their way into digits is a reduction, so it also divides by R.
template <class K>
concept SurdKernels = DigitKernels<K> && requires(const K k, Word* r, const Word* a) {
  typename std::integral_constant<std::size_t, K::most_words>;  // Of any surd.
  k.mul_pair(r, r, a, a, a, a);                                 // Both results may be one if both products are.
  k.sqr_pair(r, r, a, a);
};

template <SurdKernels Kernels>
class SurdMethod final : public DigitMethod<Kernels> {
  using Digits = DigitMethod<Kernels>;
  using Digits::element;
  using Digits::kernels;

 public:
  [[gnu::cold]] SurdMethod(std::string_view name, const Method& limbs, Kernels&& kernels)
      : Digits(name, limbs, std::move(kernels), any_number, factors(*limbs.base(), kernels.radix_bits())) {}

  void mul(Out r, In a, In b) const noexcept override { mul_pair(r, r, a, a, b, b); }
  void sqr(Out r, In a) const noexcept override { sqr_pair(r, r, a, a); }
  void mul_pair(Out r0, Out r1, In a0, In a1, In b0, In b1) const noexcept override {
    kernels().mul_pair(element(r0), element(r1), a0.data(), a1.data(), b0.data(), b1.data());
  }
  void sqr_pair(Out r0, Out r1, In a0, In a1) const noexcept override {
    kernels().sqr_pair(element(r0), element(r1), a0.data(), a1.data());
  }

  void prepare(Out r, In a) const noexcept override { copy_as_normal(r, a); }
  void set_product(Out r, In a, In b) const noexcept override { mul(r, a, b); }
  void add_product(Out r, In a, In b) const noexcept override {
    FixedBlock<Kind::element, Kernels::most_words> product;
    mul(product.out(), a, b);
    add_sums(r, r, product.in());
  }
  void add_sums(Out r, In a, In b) const noexcept override { this->add_and_normalize(r, a, b); }
  void sub_sums(Out r, In a, In b) const noexcept override { this->sub_and_normalize(r, a, b); }
  void reduce(Out r, In sum) const noexcept override { copy_as_normal(r, sum); }

 private:
  static constexpr std::size_t any_number = std::size_t{1} << 30U;

  void copy_as_normal(Out r, In a) const {
    if (a.weight() > 1) return kernels().normalize(element(r), a.data());
    std::memcpy(element(r), a.data(), this->facts().words.element * sizeof(Word));
  }

  static typename Digits::Factors factors(const BaseField& field, std::size_t radix_bits) {
    return {power_of_two(field, 2 * radix_bits), inverse_of(field, power_of_two(field, radix_bits))};
  }
};

}  // namespace isowalk::backend::detail
