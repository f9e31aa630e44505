// What lanes, surds and the FFT share: the way in and out of digits, and additions that put off their carries.
//
// A number is normal when it has just been reduced. A sum of w normal numbers, taken digit by digit, has weight w. The
// kernels multiply any two numbers of up to their `max_weight()`, so only a heavier sum is carried and reduced.
#pragma once

#include "conversion.hpp"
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
  // Both conversions take Fp's limbs as they are, and change the radix by one product in digits.
  void join(Out r, In real, In imaginary) const noexcept final {
    const auto p = base()->prime();
    std::array<Limbs, 2> parts;
    for (const unsigned part : {0U, 1U}) {
      mp::Limb* const limbs = parts[part].data();
      const mp::Limb* const given = (part == 0 ? real : imaginary).data();
      const mp::Limb top = facts().words.base > p.size() ? given[p.size()] : 0;
      mp::detail::add_if(limbs, p.data(), mp::detail::sub(limbs, given, p.data(), p.size()) & ~top, p.size());
    }
    kernels_.to_digits(element(r), {parts[0].data(), p.size()}, {parts[1].data(), p.size()});
    mul(r, r, In(into_digits_.data() + line_words));
  }

  void split(Out real, Out imaginary, In a) const noexcept final {
    const std::size_t count = facts().words.base;
    const Out scaled(ISOWALK_STACK_WORDS(line_words + facts().words.element) + line_words);
    mul(scaled, a, In(out_of_digits_.data() + line_words));
    for (const unsigned part : {0U, 1U}) {
      const std::span limbs((part == 0 ? real : imaginary).claim(count), count);
      kernels_.to_limbs(limbs, In(scaled).data(), part);
      below_twice_p_(limbs);
    }
  }

  /// Zero is zero in any radix.
  [[nodiscard]] ct::Choice is_zero(In a) const noexcept final {
    std::array<Limbs, 2> parts;
    for (const unsigned part : {0U, 1U}) {
      const std::span limbs(parts[part].data(), facts().words.base);
      kernels_.to_limbs(limbs, a.data(), part);
      below_twice_p_(limbs);
    }
    return base()->is_zero(In(parts[0].data())) & base()->is_zero(In(parts[1].data()));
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
        below_twice_p_(base()->prime()) {
    const Residue radix = power_of_two(*base(), facts().words.base * mp::limb_bits);
    into_digits_ = constant(factors.into_digits, inverse_of(*base(), radix), factors);
    out_of_digits_ = constant(factors.out_of_digits, radix, factors);
  }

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

  /// a b as an element, after a header of `line_words`.
  [[nodiscard, gnu::cold]] AlignedWords constant(const Residue& a, const Residue& b, const Factors& factors) const {
    Residue value;
    base()->mul(value.out(), a.in(), b.in());
    base()->mul(value.out(), value.in(), factors.into_digits.in());
    Buffer<mp::Limb> real(base()->prime().size()), imaginary(real.size());
    base()->store(real, value.in());
    AlignedWords words(line_words + facts().words.element);
    kernels_.to_digits(element(Out(words.data() + line_words)), real, imaginary);
    return words;
  }

  Kernels kernels_;
  ShortQuotient below_twice_p_;
  AlignedWords into_digits_, out_of_digits_;
};

}  // namespace isowalk::backend::detail
