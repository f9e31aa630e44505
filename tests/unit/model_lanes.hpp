// A second instruction set for the digit backend, modelled in Boost's integers: digits of 52 bits, a word for each.
// It supplies kernels alone, and so shows that the methods assume nothing of AVX2's layout and keep to stated bounds.
#pragma once

#include <gtest/gtest.h>

#include "../../backends/digits/choice.hpp"
#include "../../backends/generic.hpp"
#include "support/reference.hpp"

namespace isowalk::test {

class ModelSchoolbook {
  using Word = backend::detail::Word;
  using Footprint = backend::detail::Footprint;
  static constexpr std::size_t digit_bits = 52;

 public:
  static constexpr bool reduces_to_limbs = false;

  static constexpr Footprint footprint_for(std::size_t bits) {
    const std::size_t words = 2 * (bits / digit_bits + 1);
    return {.element = words, .prepared = words, .sum = words};
  }

  template <std::size_t LeastBits, std::size_t MostBits>
  static ModelSchoolbook make(const Natural& p) {
    return ModelSchoolbook(p);
  }

  explicit ModelSchoolbook(const Natural& p)
      : p_(to_integer(p)),
        digits_(p.bit_length() / digit_bits + 1),
        over_radix_{inverse_mod(power_of_two(radix_bits()), p_), 0, p_} {}

  [[nodiscard]] Footprint footprint() const { return footprint_for(digits_ * digit_bits - 1); }
  [[nodiscard]] std::size_t radix_bits() const { return digits_ * digit_bits; }
  static CostModel costs() { return {}; }
  static unsigned max_weight() { return 5; }
  static std::size_t products_in_columns() { return 3; }
  static std::size_t products_in_sum() { return 50; }

  void to_digits(Word* r, std::span<const mp::Limb> re, std::span<const mp::Limb> im) const {
    write(r, {to_integer(re), to_integer(im), p_});
  }
  void to_limbs(std::span<mp::Limb> limbs, const Word* a, unsigned part) const {
    const Complex value = read(a, max_weight());
    std::ranges::copy(test::to_limbs(part == 0 ? value.re : value.im, limbs.size()), limbs.begin());
  }
  void add(Word* r, const Word* a, const Word* b) const { std::transform(a, a + 2 * digits_, b, r, std::plus()); }
  void sub(Word* r, const Word* a, const Word* b) const { std::transform(a, a + 2 * digits_, b, r, std::minus()); }
  void normalize(Word* r, const Word* a) const { write(r, read(a, 2 * std::size_t{max_weight()})); }
  void swap_masked(Word mask, Word* a, Word* b) const { ct::swap_if(ct::Choice::from_bit(mask), a, b, 2 * digits_); }

  void mul(Word* r, const Word* a, const Word* b) const {
    write(r, read(a, max_weight()) * read(b, max_weight()) * over_radix_);
  }
  void mul_pair(Word* r0, Word* r1, const Word* a0, const Word* a1, const Word* b0, const Word* b1) const {
    mul(r0, a0, b0);
    if (r1 != r0) mul(r1, a1, b1);
  }
  void sqr_pair(Word* r0, Word* r1, const Word* a0, const Word* a1) const { mul_pair(r0, r1, a0, a1, a0, a1); }

  void prepare(Word* r, const Word* a, unsigned weight) const { write(r, read(a, weight)); }
  void set_columns(Word* r, const Word* a, const Word* b) const { write(r, read(a, 1) * read(b, 1)); }
  void add_to_columns(Word* r, const Word* a, const Word* b) const {
    std::vector<Word> product(2 * digits_);
    set_columns(product.data(), a, b);
    add(r, r, product.data());
  }
  void add_columns(Word* r, const Word* a, const Word* b) const { add(r, a, b); }
  void sub_columns(Word* r, const Word* a, const Word* b) const { sub(r, a, b); }
  void carry_columns(Word* r) const { write(r, read(r, products_in_sum())); }
  void reduce_pair(Word* r0, Word* r1, const Word* a0, const Word* a1) const {
    write(r0, read(a0, products_in_sum()) * over_radix_);
    write(r1, read(a1, products_in_sum()) * over_radix_);
  }

 private:
  [[nodiscard]] Complex read(const Word* words, std::size_t weight) const {
    std::array<Integer, 2> parts;
    for (std::size_t k = 2 * digits_; k-- > 0;) {
      const auto digit = static_cast<std::int64_t>(words[k]);
      EXPECT_LT(static_cast<std::size_t>(std::abs(digit)) >> digit_bits, weight);
      parts[k % 2] = parts[k % 2] * power_of_two(digit_bits) + digit;
    }
    return {reduce(parts[0], p_), reduce(parts[1], p_), p_};
  }

  void write(Word* words, const Complex& value) const {
    for (std::size_t k = 0; k < 2 * digits_; ++k)
      words[k] =
          static_cast<Word>(((k % 2 == 0 ? value.re : value.im) >> (k / 2 * digit_bits)) % power_of_two(digit_bits));
  }

  Integer p_;
  std::size_t digits_;
  Complex over_radix_;
};

struct ModelInstructions {
  static constexpr std::string_view name = "model";
  static bool available() { return true; }
  static constexpr std::size_t smallest_schoolbook = 0, largest_schoolbook = max_prime_bits;
  using Schoolbook = ModelSchoolbook;
  using Surds = void;
  using Fft = void;
};

using ModelBackend =
    backend::detail::DigitBackend<backend::Generic, backend::detail::PortableKernels, ModelInstructions>;

}  // namespace isowalk::test
