// What lanes, surds and the FFT share: the way in and out of digits, and additions that put off their carries.
//
// A number is normal when it has just been reduced. A sum of w normal numbers, taken digit by digit, has weight w. The
// kernels multiply any two numbers of up to their `max_weight()`, so only a heavier sum is carried and reduced.
#pragma once

#include "residue.hpp"

namespace isowalk::backend::detail {

/// One instruction set's code and tables for one prime, in constant time. A result may be an operand.
template <class K>
concept DigitKernels =
    requires(const K k, Word* r, const Word* a, std::span<mp::Limb> limbs, unsigned part, Word mask) {
      { k.footprint() } -> std::same_as<Footprint>;
      { k.costs() } -> std::same_as<CostModel>;
      { k.max_weight() } -> std::same_as<unsigned>;
      { k.radix_bits() } -> std::same_as<std::size_t>;  // Montgomery's R is 2 to this power, less 1 for the FFT.
      k.to_digits(r, limbs, limbs);                     // A normal number, from a real and an imaginary part below p.
      k.to_limbs(limbs, a, part);  // Part 0 or 1, as some integer in [0, 128 p) that stands for it.
      k.add(r, a, a);              // With no carry.
      k.sub(r, a, a);
      k.normalize(r, a);  // For up to twice the heaviest weight.
      k.swap_masked(mask, r, r);
    };

template <DigitKernels Kernels>
class DigitMethod : public Method {
 public:
  void join(Out r, In real, In imaginary) const noexcept final {
    std::array<Limbs, 2> parts;
    const std::size_t count = base()->prime().size();
    for (const unsigned part : {0U, 1U}) {
      Residue scaled;
      base()->mul(scaled.out(), part == 0 ? real : imaginary, into_digits_.in());
      base()->store({parts[part].data(), count}, scaled.in());
    }
    kernels_.to_digits(element(r), {parts[0].data(), count}, {parts[1].data(), count});
  }

  void split(Out real, Out imaginary, In a) const noexcept final {
    Limbs storage;
    const std::span<mp::Limb> limbs(storage.data(), facts().words.base);
    for (const unsigned part : {0U, 1U}) {
      const Out r = part == 0 ? real : imaginary;
      kernels_.to_limbs(limbs, a.data(), part);
      base()->load(r, limbs);
      base()->mul(r, r, out_of_digits_.in());
    }
  }

  void swap_if(ct::Choice choice, Out a, Out b) const noexcept final {
    const unsigned weight = std::max(In(a).weight(), In(b).weight());
    kernels_.swap_masked(choice.mask(), element(a, weight), element(b, weight));
  }

  void add(Out r, In a, In b) const noexcept final {
    const unsigned weight = a.weight() + b.weight();
    if (weight > kernels_.max_weight()) return add_and_normalize(r, a, b);
    kernels_.add(element(r, weight), a.data(), b.data());
  }

  void sub(Out r, In a, In b) const noexcept final {
    const unsigned weight = a.weight() + b.weight();
    if (weight > kernels_.max_weight()) return sub_and_normalize(r, a, b);
    kernels_.sub(element(r, weight), a.data(), b.data());
  }

 protected:
  /// A number is multiplied by `into_digits` before the kernels take it, and by `out_of_digits` when it comes back.
  struct Factors {
    Residue into_digits, out_of_digits;
  };

  /// `limbs` is this prime's method on limbs, which keeps Fp.
  [[gnu::cold]] DigitMethod(std::string_view name, const Method& limbs, Kernels&& kernels, std::size_t max_products,
                            const Factors& factors)
      : Method(limbs.base(), {name, kernels.footprint() | Footprint{.base = limbs.facts().words.base}, max_products,
                              kernels.costs()}),
        kernels_(std::move(kernels)),
        into_digits_(factors.into_digits),
        out_of_digits_(factors.out_of_digits) {}

  [[nodiscard]] const Kernels& kernels() const { return kernels_; }
  [[nodiscard]] Word* element(Out r, unsigned weight = 1) const { return r.claim(facts().words.element, weight); }

  [[gnu::noinline]] void add_and_normalize(Out r, In a, In b) const {
    Word* const words = element(r);
    kernels_.add(words, a.data(), b.data());
    kernels_.normalize(words, words);
  }

  [[gnu::noinline]] void sub_and_normalize(Out r, In a, In b) const {
    Word* const words = element(r);
    kernels_.sub(words, a.data(), b.data());
    kernels_.normalize(words, words);
  }

 private:
  using Limbs = std::array<mp::Limb, limb_footprint(max_prime_bits).base>;

  Kernels kernels_;
  Residue into_digits_, out_of_digits_;
};

}  // namespace isowalk::backend::detail
