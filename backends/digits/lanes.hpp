// Schoolbook Montgomery products, side by side in the lanes of a vector. x is held as the digits of x R.
//
// A sum of products is their columns, with no carry. Its weight counts the products in those columns.
#pragma once

#include "digit_method.hpp"

namespace isowalk::backend::detail {

template <class K>
concept SchoolbookKernels =
    DigitKernels<K> && requires(const K k, Word* r, const Word* a, const Natural& p, std::size_t bits) {
      { K::template make<0, max_prime_bits>(p) } -> std::same_as<K>;  // It need compile the code for those sizes alone.
      { K::footprint_for(bits) } -> std::same_as<Footprint>;
      { k.products_in_columns() } -> std::same_as<std::size_t>;  // Two sums of this many can still be added.
      { k.products_in_sum() } -> std::same_as<std::size_t>;      // So many reduce to a normal number.
      { K::reduces_to_limbs } -> std::convertible_to<bool>;      // Then `to_limbs` also divides by R.
      k.prepare(r, a, 1U);                                       // The last argument is the weight.
      k.mul(r, a, a);
      k.mul_pair(r, r, a, a, a, a);
      k.sqr_pair(r, r, a, a);  // Here and in reduce_pair, both results may be one if both operands are.
      k.set_columns(r, a, a);  // For prepared factors.
      k.add_to_columns(r, a, a);
      k.add_columns(r, a, a);
      k.sub_columns(r, a, a);
      k.carry_columns(r);
      k.reduce_pair(r, r, a, a);
    };

template <SchoolbookKernels Kernels>
class SchoolbookMethod final : public DigitMethod<Kernels> {
  using Digits = DigitMethod<Kernels>;
  using Digits::element;
  using Digits::kernels;

 public:
  [[gnu::cold]] SchoolbookMethod(std::string_view name, const Method& limbs, Kernels&& kernels)
      : Digits(name, limbs, std::move(kernels), kernels.products_in_sum(),
               factors(*limbs.base(), kernels.radix_bits())) {}

  void mul(Out r, In a, In b) const noexcept override { kernels().mul(element(r), a.data(), b.data()); }
  void sqr(Out r, In a) const noexcept override { sqr_pair(r, r, a, a); }
  void mul_pair(Out r0, Out r1, In a0, In a1, In b0, In b1) const noexcept override {
    kernels().mul_pair(element(r0), element(r1), a0.data(), a1.data(), b0.data(), b1.data());
  }
  void sqr_pair(Out r0, Out r1, In a0, In a1) const noexcept override {
    kernels().sqr_pair(element(r0), element(r1), a0.data(), a1.data());
  }

  void prepare(Out r, In a) const noexcept override {
    const unsigned weight = a.weight();
    kernels().prepare(r.claim(this->facts().words.prepared), a.data(), weight);
  }
  void set_product(Out r, In a, In b) const noexcept override { kernels().set_columns(sum(r, 1), a.data(), b.data()); }
  void add_product(Out r, In a, In b) const noexcept override {
    kernels().add_to_columns(sum(r, In(r).weight() + 1), a.data(), b.data());
    carry_if_full(r);
  }
  void add_sums(Out r, In a, In b) const noexcept override {
    kernels().add_columns(sum(r, a.weight() + b.weight()), a.data(), b.data());
    carry_if_full(r);
  }
  void sub_sums(Out r, In a, In b) const noexcept override {
    kernels().sub_columns(sum(r, a.weight() + b.weight()), a.data(), b.data());
    carry_if_full(r);
  }

  void reduce(Out r, In a) const noexcept override { reduce_pair(r, r, a, a); }
  void reduce_pair(Out r0, Out r1, In a0, In a1) const noexcept override {
    kernels().reduce_pair(element(r0), element(r1), a0.data(), a1.data());
  }

 private:
  static typename Digits::Factors factors(const BaseField& field, std::size_t radix_bits) {
    const Residue radix = power_of_two(field, radix_bits);
    return {radix, Kernels::reduces_to_limbs ? residue_of_one(field) : inverse_of(field, radix)};
  }

  [[nodiscard]] Word* sum(Out r, unsigned weight) const { return r.claim(this->facts().words.sum, weight); }

  void carry_if_full(Out r) const {
    if (In(r).weight() > kernels().products_in_columns()) kernels().carry_columns(sum(r, 0));
  }
};

}  // namespace isowalk::backend::detail
