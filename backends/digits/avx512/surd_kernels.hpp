// Surds over IFMA: which primes fit its digits of 52 bits, their bounds, and the tables for one.
//
// A normal surd has u in [0, 1.01 n g) and v in [0, 1.01 g). Its digits are the columns of a reduction, with no carry:
// each sums at most 60 halves of products and 10 of the reduction's, so it is below 71 base.
//  - Weights go up to 8. A digit times 3, or the sum of two, then stays below 2^63 = 2048 base.
//  - `normalize` carries and multiplies a number of weight up to 16. The bias is 33 (n g - 1, g - 1), so each factor
//    lies between 0 and 66 (n g, g), and u or n v fits the digits.
//  - A coefficient of a product is below 13200 n g times its own modulus. With R above 2^21 n g, that adds under 0.01
//    moduli to the one that the quotient can add.
#pragma once

#include "../surds.hpp"
#include "lane_kernels.hpp"

namespace isowalk::backend::detail {

struct IfmaSurdShape : SurdForm {
  std::size_t digits;  ///< Of u, and of v.
  std::size_t radix_digits;
};

constexpr std::size_t ifma_digits_for(std::size_t bits) { return (bits + avx512::ifma_bits - 1) / avx512::ifma_bits; }

/// Empty unless p has a surd form that meets the bounds, as the four SIDH primes do.
[[gnu::cold]] inline std::optional<IfmaSurdShape> ifma_surd_shape(const Natural& p) {
  const auto form = surd_form(p);
  if (!form || form->n == 1) return std::nullopt;
  const Natural root = form->g * form->n;
  const std::size_t digits = ifma_digits_for((root * 66).bit_length());
  if (digits < avx512::shortest_surd || digits > avx512::longest_surd) return std::nullopt;
  if (2 * digits > ifma_lanes_length(p.bit_length())) return std::nullopt;  // It would not fit an element's storage.
  for (std::size_t k = 0; k < avx512::surd_zeros(digits); ++k) {
    if (unsigned_digit(form->g.limbs(), k, avx512::ifma_bits) != 0) return std::nullopt;
  }
  return IfmaSurdShape{*form, digits, ifma_digits_for(root.bit_length() + 21)};
}

/// `Code` is a namespace's `SurdCode`. Its ring points into the heap, so it can be moved and not copied.
template <class Code>
class IfmaSurds {
 public:
  static constexpr std::size_t most_words = 4 * avx512::longest_surd;

  static constexpr bool may_hold(std::size_t least_bits, std::size_t most_bits) {
    return fewest_digits(least_bits) <= most_digits(most_bits);
  }

  /// Compiles the code for primes of those sizes alone.
  template <std::size_t LeastBits, std::size_t MostBits>
  [[gnu::cold]] static std::optional<IfmaSurds> find(const Natural& p) {
    const auto shape = ifma_surd_shape(p);
    if (!shape) return std::nullopt;
    return IfmaSurds(*shape, p,
                     Code::template routines<fewest_digits(LeastBits), most_digits(MostBits)>(shape->digits));
  }

  [[nodiscard]] Footprint footprint() const { return {.element = words(), .prepared = words(), .sum = words()}; }
  static CostModel costs() { return {.sqr = 0.73, .product = 4, .reduce = 0.1, .invert = 70}; }
  static unsigned max_weight() { return 8; }
  [[nodiscard]] std::size_t radix_bits() const { return radix_digits_ * avx512::ifma_bits; }

  void to_digits(Word* r, std::span<const mp::Limb> real, std::span<const mp::Limb> imaginary) const {
    reduce_integer(r, real);
    reduce_integer(r + 2, imaginary);
  }

  /// One part of u + v n g, with the bias.
  void to_limbs(std::span<mp::Limb> limbs, const Word* a, unsigned part) const {
    std::array<Word, most_words> positive;
    for (std::size_t k = 0; k < words(); ++k) positive[k] = a[k] + ring_.bias[k / 4 * 8 + k % 4];
    carry(positive.data(), positive.data());
    const Word* const coefficients = positive.data() + std::size_t{2} * part;
    Columns columns{};
    for (std::size_t k = 0; k < digits_; ++k) {
      columns[k] += coefficients[4 * k];
      add_multiple(&columns[k], coefficients[4 * k + 1], ring_.modulus);
    }
    write_limbs(limbs, 2 * digits_, avx512::ifma_bits, [&](std::size_t k) { return columns[k]; });
  }

  void add(Word* r, const Word* a, const Word* b) const { routines_.add(r, a, b); }
  void sub(Word* r, const Word* a, const Word* b) const { routines_.sub(r, a, b); }
  void swap_masked(Word mask, Word* a, Word* b) const { Code::swap(mask, a, b, words()); }

  /// A whole product, but the SIDH formulas have no sum that is heavy enough to need it.
  void normalize(Word* r, const Word* a) const {
    carry(r, a);
    mul_pair(r, r, r, r, one_, one_);
  }

  void mul_pair(Word* r0, Word* r1, const Word* a0, const Word* a1, const Word* b0, const Word* b1) const {
    routines_.multiply(ring_, r0, r1, a0, a1, b0, b1);
  }
  void sqr_pair(Word* r0, Word* r1, const Word* a0, const Word* a1) const { routines_.square(ring_, r0, r1, a0, a1); }

 private:
  template <class>
  friend class IfmaBundles;

  using Columns = std::array<Word, 2 * avx512::longest_surd + 1>;
  static constexpr Word base = Word{1} << avx512::ifma_bits;

  // 66 n g has from 6 to 8 bits more than half of those of p.
  static constexpr std::size_t fewest_digits(std::size_t prime_bits) {
    return std::max(ifma_digits_for(prime_bits / 2 + 6), avx512::shortest_surd);
  }
  static constexpr std::size_t most_digits(std::size_t prime_bits) {
    return std::min(ifma_digits_for(prime_bits / 2 + 8), avx512::longest_surd);
  }

  [[gnu::cold]] IfmaSurds(const IfmaSurdShape& shape, const Natural& p, const avx512::SurdRoutines& routines)
      : routines_(routines), digits_(shape.digits), radix_digits_(shape.radix_digits), tables_(5 * words()) {
    Word* const modulus = tables_.data();
    Word* const bias = modulus + 2 * words();
    Word* const one = bias + 2 * words();
    ring_ = {bias, modulus, shape.n, radix_digits_ > digits_};
    one_ = one;
    const std::array moduli{shape.g * shape.n, shape.g};
    const std::array biases{moduli[0] * 33, moduli[1] * 33};
    for (std::size_t k = 0; k < 2 * words(); ++k) {
      modulus[k] = static_cast<Word>(unsigned_digit(moduli[k % 2].limbs(), k / 8, avx512::ifma_bits));
      bias[k] = static_cast<Word>(unsigned_digit(biases[k % 2].limbs(), k / 8, avx512::ifma_bits)) - (k < 8 ? 33 : 0);
    }
    reduce_integer(one, power_of_two_modulo(2 * radix_bits(), p).limbs());
  }

  [[nodiscard]] std::size_t words() const { return 4 * digits_; }

  /// Adds a multiple of n g or of g, whose digits are eight words apart.
  void add_multiple(Word* columns, Word digit, const Word* modulus) const {
    for (std::size_t j = avx512::surd_zeros(digits_); j < digits_; ++j) {
      const auto product = mp::detail::DoubleLimb{digit} * modulus[8 * j];
      columns[j] += mp::detail::low(product) % base;
      columns[j + 1] += mp::detail::low(product >> avx512::ifma_bits);
    }
  }

  /// One part of a number, from an integer below p. That is the columns of u, and this is the kernels' reduction.
  [[gnu::noinline]] void reduce_integer(Word* r, std::span<const mp::Limb> limbs) const {
    std::array<Columns, 2> columns{};
    for (std::size_t k = 0; k < 2 * digits_; ++k)
      columns[0][k] = static_cast<Word>(unsigned_digit(limbs, k, avx512::ifma_bits));
    for (std::size_t k = 0; k < 2 * radix_digits_; ++k) {
      const std::size_t own = k % 2;
      const Word column = columns[own][k / 2];
      columns[own][k / 2 + 1] += column / base;
      add_multiple(&columns[1 - own][k / 2], column % base, ring_.modulus + 1 - own);
    }
    for (std::size_t k = 0; k < 2 * digits_; ++k) r[k / 2 * 4 + k % 2] = columns[k % 2][radix_digits_ + k / 2];
  }

  /// All the way, and the top digit keeps its sign.
  void carry(Word* r, const Word* a) const {
    std::array<Word, 4> carries{};
    for (std::size_t k = 0; k < words(); ++k) {
      const Word column = a[k] + carries[k % 4];
      carries[k % 4] = static_cast<Word>(static_cast<std::int64_t>(column) >> avx512::ifma_bits);
      r[k] = k + 4 < words() ? column % base : column;
    }
  }

  avx512::SurdRoutines routines_;
  std::size_t digits_, radix_digits_;
  AlignedWords tables_;
  const Word* one_ = nullptr;  ///< R, as a surd.
  avx512::SurdRing ring_{};
};

}  // namespace isowalk::backend::detail
