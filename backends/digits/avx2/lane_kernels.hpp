// Schoolbook products in AVX2: the digits and bounds of lanes_shape.hpp, and the tables that a reduction needs.
#pragma once

#include <isowalk/core/cost.hpp>

#include "../../../asm/x86_64/avx2/lanes.hpp"
#include "../lanes_shape.hpp"

namespace isowalk::backend::detail {

namespace avx2 = isowalk::detail::avx2;

/// A vector for each digit, with that digit in all its lanes.
[[gnu::cold]] inline AlignedWords as_vectors(std::span<const std::int64_t> digits) {
  AlignedWords words(4 * digits.size());
  for (std::size_t k = 0; k < 4 * digits.size(); ++k) words.data()[k] = pack_digit(digits[k / 4], 0);
  return words;
}

static_assert(avx2::lane_bits == lane_bits && lanes_shape(largest_schoolbook).length == avx2::longest_lanes &&
              lanes_shape(largest_schoolbook).max_products == 4);

/// A fold of d digits multiplies them by base^-d mod p, and so needs no quotient. But it adds to the result, unless
/// more than d digits are cleared after it. So the last digits are left to a true quotient, and the folds are planned
/// backwards from those, each as wide as that rule allows.
constexpr std::size_t fold_width(const DigitShape& shape, std::size_t cleared_after) {
  return std::min(cleared_after - 1, avx2::even_width(shape.radix_digits - cleared_after));
}

/// The strips that primes of these sizes can use. A static prime needs few of them.
constexpr avx2::StripWidths strip_widths(std::size_t least_bits, std::size_t most_bits) {
  if (least_bits != most_bits) return {};
  const auto cutting = [](std::size_t digits) {
    return 1U << avx2::even_width(digits) | 1U << digits % avx2::even_width(digits);
  };
  const DigitShape shape = lanes_shape(most_bits);
  avx2::StripWidths widths{cutting(shape.used), cutting((shape.used + 1) / 2)};
  for (std::size_t cleared = avx2::after_folds; cleared < shape.radix_digits; cleared += fold_width(shape, cleared))
    widths.add |= 1U << fold_width(shape, cleared);
  return widths;
}

class Avx2Schoolbook : public WholeDigits<avx2::DigitCode> {
 public:
  static constexpr bool reduces_to_limbs = false;

  static constexpr Footprint footprint_for(std::size_t prime_bits) {
    const std::size_t length = lanes_shape(prime_bits).length;
    return {.element = length, .prepared = length, .sum = 8 * length};
  }

  template <std::size_t LeastBits, std::size_t MostBits>
  static Avx2Schoolbook make(const Natural& p) {
    return {p, avx2::strip_table<strip_widths(LeastBits, MostBits)>};
  }

  /// The table must outlive it.
  [[gnu::cold]] Avx2Schoolbook(const Natural& p, const avx2::StripTable& strips)
      : WholeDigits(lanes_shape(p.bit_length()), p), prime_bits_(p.bit_length()) {
    // A reduction adds q p = q (p + 1) - q. That skips the zero digits of p + 1, which pays from a strip's four on.
    auto modulus = digits_of(p + 1);
    std::size_t zeros = 0;
    while (modulus[zeros] == 0) ++zeros;
    std::span<const avx2::Fold> folds;
    if (zeros < 4) {
      zeros = 0;
      modulus = digits_of(p);
      folds = plan_folds(p);
    }
    modulus_ = as_vectors(std::span(modulus).subspan(zeros));

    static_cast<isowalk::detail::DigitRing&>(lanes_) = ring();
    lanes_.radix_digits = shape().radix_digits;
    lanes_.width = avx2::even_width(shape().used);
    lanes_.spread_width = avx2::even_width((shape().used + 1) / 2);
    lanes_.zeros = zeros;
    lanes_.modulus = modulus_.data();
    lanes_.folds = folds;
    lanes_.strips = strips.data();
    lanes_.inverse = mp::detail::negated_inverse(p.limbs()[0]);
  }

  [[nodiscard]] Footprint footprint() const { return footprint_for(prime_bits_); }
  static CostModel costs() {
    return {.sqr = 0.73, .product = 0.65, .reduce = 0.5, .invert = 35, .karatsuba_length = 4};
  }
  [[nodiscard]] std::size_t products_in_columns() const { return shape().max_products; }
  [[nodiscard]] std::size_t products_in_sum() const { return longest_lanes_sum(shape(), prime_bits_); }

  void mul(Word* r, const Word* a, const Word* b) const {
    alignas(32) avx2::Columns columns;
    set_columns(columns.data(), a, b);
    reduce_pair(r, r, columns.data(), columns.data());
  }
  void mul_pair(Word* r0, Word* r1, const Word* a0, const Word* a1, const Word* b0, const Word* b1) const {
    avx2::lanes_multiply_two(r0, r1, a0, a1, b0, b1, lanes_);
  }
  void sqr_pair(Word* r0, Word* r1, const Word* a0, const Word* a1) const {
    avx2::lanes_square_two(r0, r1, a0, a1, lanes_);
  }

  void prepare(Word* r, const Word* a, unsigned weight) const {
    if (weight > 1) return normalize(r, a);
    __builtin_memcpy(r, a, lanes_.length * sizeof(Word));
  }
  void set_columns(Word* r, const Word* a, const Word* b) const { avx2::lanes_product<false>(r, a, b, lanes_); }
  void add_to_columns(Word* r, const Word* a, const Word* b) const { avx2::lanes_product<true>(r, a, b, lanes_); }
  void add_columns(Word* r, const Word* a, const Word* b) const {
    avx2::combine<avx2::Words, false>(r, a, b, 8 * lanes_.length);
  }
  void sub_columns(Word* r, const Word* a, const Word* b) const {
    avx2::combine<avx2::Words, true>(r, a, b, 8 * lanes_.length);
  }
  void carry_columns(Word* r) const { avx2::lanes_carry(r, lanes_); }
  void reduce_pair(Word* r0, Word* r1, const Word* a0, const Word* a1) const {
    avx2::lanes_reduce(r0, r1, a0, a1, lanes_);
  }

 private:
  static constexpr std::size_t most_folds = avx2::longest_lanes / avx2::after_folds;

  [[gnu::cold]] std::span<const avx2::Fold> plan_folds(const Natural& p) {
    folds_ = Buffer<avx2::Fold>(most_folds);
    std::size_t first = most_folds;
    for (std::size_t cleared_after = avx2::after_folds; cleared_after < shape().radix_digits;) {
      const std::size_t digits = fold_width(shape(), cleared_after);
      --first;
      fold_factors_[first] = as_vectors(digits_of(inverse_power_of_two(digits * avx2::lane_bits, p)));
      folds_[first] = {digits, fold_factors_[first].data()};
      cleared_after += digits;
    }
    return std::span(folds_).subspan(first);
  }

  std::size_t prime_bits_;
  AlignedWords modulus_;
  Buffer<avx2::Fold> folds_;
  std::array<AlignedWords, most_folds> fold_factors_;
  avx2::LaneRing lanes_{};
};

}  // namespace isowalk::backend::detail
