// Surds in AVX2: which primes fit its digits of 28 bits, and the tables for one.
#pragma once

#include "../../../asm/x86_64/avx2/surd_product.hpp"
#include "../surds.hpp"
#include "lane_kernels.hpp"

namespace isowalk::backend::detail {

struct SurdShape : SurdForm {
  std::size_t digits;  ///< Of u, and of v.
  std::size_t radix_digits;
};

constexpr std::size_t lane_digits_for(std::size_t bits) { return (bits + avx2::lane_bits - 1) / avx2::lane_bits; }

/// Empty unless p has a surd form that meets these bounds, as the four SIDH primes do:
///  - 9/8 n g is below base^digits, so the top digit of a factor fits 32 bits like the others.
///  - A column of u sums 8 (n + 1) products for each digit at weight 2. With the top digits and the reduction, that is
///    under 480 times the square of half the base, where 2^63 is 512 times.
///  - At weight 2, v's columns sum to at most 19.4 n g^2. With R above 128 g, that adds under 0.46 g to v, and less in
///    proportion to u.
///  - g's top digit is at least 64, so that it alone gives a quotient.
[[gnu::cold]] inline std::optional<SurdShape> surd_shape(const Natural& p) {
  const auto form = surd_form(p);
  if (!form) return std::nullopt;
  const Natural& g = form->g;
  const std::size_t digits = lane_digits_for((g * form->n * 9).bit_length() - 3);
  if (digits < avx2::shortest_surd || digits > avx2::widest_strip) return std::nullopt;
  if (2 * digits > lanes_shape(p.bit_length()).length) return std::nullopt;  // It would not fit an element's storage.
  if (lane_digits_for(g.bit_length() - 6) < digits) return std::nullopt;
  for (std::size_t k = 0; k < avx2::surd_zeros(digits); ++k) {
    if (unsigned_digit(g.limbs(), k, avx2::lane_bits) != 0) return std::nullopt;
  }
  return SurdShape{*form, digits, lane_digits_for(g.bit_length() + 7)};
}

/// Balanced, but for the top one.
[[gnu::cold]] inline Buffer<std::int64_t> coefficient_digits(const Natural& value, std::size_t count) {
  auto digits = balanced_digits(value, count + 1, avx2::lane_bits);
  digits[count - 1] += digits[count] << avx2::lane_bits;
  digits.pop_back();
  return digits;
}

/// Its ring points into the heap, so it can be moved and not copied.
class Avx2Surds {
 public:
  static constexpr std::size_t most_words = avx2::surd_words(avx2::widest_strip);

  static constexpr bool may_hold(std::size_t least_bits, std::size_t most_bits) {
    return fewest_digits(least_bits) <= most_digits(most_bits);
  }

  /// Compiles the code for primes of those sizes alone.
  template <std::size_t LeastBits, std::size_t MostBits>
  [[gnu::cold]] static std::optional<Avx2Surds> find(const Natural& p) {
    const auto shape = surd_shape(p);
    if (!shape) return std::nullopt;
    return Avx2Surds(*shape, p, avx2::surd_routines<fewest_digits(LeastBits), most_digits(MostBits)>(shape->digits));
  }

  [[nodiscard]] Footprint footprint() const {
    const std::size_t words = avx2::surd_words(ring_.digits);
    return {.element = words, .prepared = words, .sum = words};
  }
  static CostModel costs() { return {.sqr = 0.73, .product = 2, .reduce = 0.1, .invert = 60}; }
  static unsigned max_weight() { return avx2::heaviest_surd; }
  [[nodiscard]] std::size_t radix_bits() const { return ring_.radix_digits * avx2::lane_bits; }

  /// The number is the columns of u, with v = 0, and a reduction makes a surd of that.
  void to_digits(Word* digits, std::span<const mp::Limb> real, std::span<const mp::Limb> imaginary) const {
    avx2::SurdColumns columns;
    for (std::size_t k = 0; k < columns.u.size(); ++k) {
      const std::int64_t digit = unsigned_digit(k % 2 == 0 ? real : imaginary, k / 4, avx2::lane_bits);
      columns.v[k] = ring_.first_columns[k];
      columns.u[k] = ring_.first_columns[k] + static_cast<Word>(digit);
    }
    routines_.reduce(digits, columns, ring_);
  }

  /// One part of u + v n g, plus 4p: positive, and below 8p.
  void to_limbs(std::span<mp::Limb> limbs, const Word* digits, unsigned part) const {
    const std::size_t count = ring_.digits;
    write_limbs(limbs, prime_.size(), avx2::lane_bits, [&](std::size_t k) {
      std::int64_t column = std::int64_t{4} * prime_[k] + (k < count ? part_of(digits[2 * k], part) : 0);
      for (std::size_t j = k < count ? 0 : k + 1 - count; j < count && j + avx2::surd_zeros(count) <= k; ++j)
        column += part_of(digits[2 * j + 1], part) * root_[k - j];
      return column;
    });
  }

  void add(Word* r, const Word* a, const Word* b) const { routines_.add(r, a, b); }
  void sub(Word* r, const Word* a, const Word* b) const { routines_.sub(r, a, b); }
  void normalize(Word* r, const Word* a) const { avx2::normalize_surd(r, a, ring_); }
  void swap_masked(Word mask, Word* a, Word* b) const { avx2::swap_masked(mask, a, b, avx2::surd_words(ring_.digits)); }

  void mul_pair(Word* r0, Word* r1, const Word* a0, const Word* a1, const Word* b0, const Word* b1) const {
    routines_.multiply(ring_, r0, r1, a0, a1, b0, b1);
  }
  void sqr_pair(Word* r0, Word* r1, const Word* a0, const Word* a1) const { routines_.square(ring_, r0, r1, a0, a1); }

 private:
  // 9/8 n g has at least half the bits of p, and at most 2 more.
  static constexpr std::size_t fewest_digits(std::size_t prime_bits) {
    return std::max(lane_digits_for(prime_bits / 2), avx2::shortest_surd);
  }
  static constexpr std::size_t most_digits(std::size_t prime_bits) {
    return std::min(lane_digits_for(prime_bits / 2 + 2), avx2::widest_strip);
  }

  [[gnu::cold]] Avx2Surds(const SurdShape& shape, const Natural& p, const avx2::SurdRoutines& routines)
      : routines_(routines),
        prime_(balanced_digits(p, lanes_shape(p.bit_length()).length, avx2::lane_bits)),
        root_(coefficient_digits(shape.g * shape.n, shape.digits)),
        moduli_(2 * shape.digits),
        first_columns_(std::tuple_size_v<avx2::Block>) {
    const auto g = coefficient_digits(shape.g, shape.digits);
    for (std::size_t k = 0; k < shape.digits; ++k) {
      moduli_.data()[2 * k] = pack_digit(root_[k], root_[k]);
      moduli_.data()[2 * k + 1] = pack_digit(g[k], g[k]);
    }
    for (std::size_t k = 0; k < std::tuple_size_v<avx2::Block>; ++k) {
      const bool is_balanced = k / 4 + 1 >= shape.radix_digits;  // The quotient's last digit, and the result.
      first_columns_.data()[k] = is_balanced ? avx2::ColumnCarry::raise : avx2::ColumnCarry::unsigned_raise;
    }
    const std::size_t zeros = avx2::surd_zeros(shape.digits);
    constexpr int float_bits = 24;
    const auto u_share = static_cast<float>(isowalk::detail::reciprocal(root_.back(), 0, float_bits));
    const auto v_share = static_cast<float>(isowalk::detail::reciprocal(g.back(), 0, float_bits));
    u_modulus_ = as_vectors(std::span(root_).subspan(zeros));
    v_modulus_ = as_vectors(std::span(g).subspan(zeros));
    ring_ = {.digits = shape.digits,
             .radix_digits = shape.radix_digits,
             .n = shape.n,
             .moduli = moduli_.data(),
             .shares = {u_share, u_share, v_share, v_share},
             .u_modulus = u_modulus_.data(),
             .v_modulus = v_modulus_.data(),
             .first_columns = first_columns_.data()};
  }

  avx2::SurdRoutines routines_;
  Buffer<std::int64_t> prime_;
  Buffer<std::int64_t> root_;  ///< n g.
  AlignedWords moduli_, first_columns_, u_modulus_, v_modulus_;
  avx2::SurdRing ring_{};
};

}  // namespace isowalk::backend::detail
