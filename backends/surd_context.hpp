// Which primes are held as surds, and all that those kernels derive from one.
#pragma once

#include <optional>

#include "../asm/x86_64/avx2/surd_product.hpp"
#include "digit_conversion.hpp"

namespace isowalk::backend::detail {

/// p + 1 = n g^2.
struct SurdShape {
  unsigned n;
  Natural g;
  std::size_t digits;
  std::size_t radix_digits;
};

/// Empty unless p + 1 is 2^a 3^b and meets these bounds, as the four SIDH primes do. With n at most 3:
///  - 9/8 n g is below base^digits, so the top digit of a factor fits 32 bits like the others.
///  - A column of u sums 8 (n + 1) products for each digit at weight 2. With the top digits and the reduction, that is
///    under 480 times the square of half the base, where 2^63 is 512 times.
///  - At weight 2, v's columns sum to at most 19.4 n g^2. With R above 128 g, that adds under 0.46 g to v, and less in
///    proportion to u.
///  - g's top digit is at least 64, so that it alone gives a quotient.
[[gnu::cold]] inline std::optional<SurdShape> surd_shape(const Natural& p, std::size_t length) {
  Natural rest = p + 1;
  Natural g(1);
  for (const mp::Limb prime : {2U, 3U}) {
    for (; rest % (prime * prime) == 0; g *= prime) rest = rest / (prime * prime);
  }
  if (rest > Natural(3)) return std::nullopt;
  const auto n = static_cast<unsigned>(rest.limbs()[0]);
  const auto digits_for = [](std::size_t bits) { return (bits + avx2::lane_bits - 1) / avx2::lane_bits; };
  const std::size_t digits = digits_for((g * n * 9).bit_length() - 3);
  if (digits < avx2::shortest_surd || digits > avx2::widest_strip || 2 * digits > length) return std::nullopt;
  if (digits_for(g.bit_length() - 6) < digits) return std::nullopt;
  for (std::size_t k = 0; k < avx2::surd_zeros(digits); ++k) {
    if (unsigned_digit(g.limbs(), k, avx2::lane_bits) != 0) return std::nullopt;
  }
  return SurdShape{n, g, digits, digits_for(g.bit_length() + 7)};
}

/// Immutable once built. Its ring points into it.
class SurdContext {
  using Word = avx2::Word;

 public:
  [[gnu::cold]] SurdContext(const SurdShape& shape, const Natural& p, std::size_t length)
      : prime_(balanced_digits(p, length, avx2::lane_bits)),
        root_(coefficient_digits(shape.g * shape.n, shape.digits)),
        moduli_(2 * shape.digits),
        first_columns_(std::tuple_size_v<avx2::Block>),
        kernels_(avx2::surd_kernels(shape.digits)) {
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
    const float u_share = 1 / static_cast<float>(root_.back());
    const float v_share = 1 / static_cast<float>(g.back());
    ring_ = {shape.digits,
             shape.radix_digits,
             length,
             shape.n,
             moduli_.data(),
             {u_share, u_share, v_share, v_share},
             u_modulus_.emplace(as_vectors(std::span(root_).subspan(zeros))).data(),
             v_modulus_.emplace(as_vectors(std::span(g).subspan(zeros))).data(),
             first_columns_.data()};
  }
  SurdContext(const SurdContext&) = delete;
  SurdContext& operator=(const SurdContext&) = delete;
  ~SurdContext() = default;

  [[nodiscard]] const avx2::SurdRing& ring() const { return ring_; }
  [[nodiscard]] const avx2::SurdKernels& kernels() const { return kernels_; }

  /// A normal surd for the number over R, from parts below p.
  void to_digits(Word* digits, std::span<const mp::Limb> real, std::span<const mp::Limb> imaginary) const {
    avx2::SurdColumns columns;
    for (std::size_t k = 0; k < columns.u.size(); ++k) {
      const std::int32_t digit = unsigned_digit(k % 2 == 0 ? real : imaginary, k / 4, avx2::lane_bits);
      columns.v[k] = ring_.first_columns[k];
      columns.u[k] = ring_.first_columns[k] + static_cast<Word>(digit);
    }
    kernels_.reduce(digits, digits, columns, ring_);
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

 private:
  /// Balanced, but for the top one.
  static std::vector<std::int32_t> coefficient_digits(const Natural& value, std::size_t count) {
    auto digits = balanced_digits(value, count + 1, avx2::lane_bits);
    digits[count - 1] += digits[count] << avx2::lane_bits;
    digits.pop_back();
    return digits;
  }

  std::vector<std::int32_t> prime_;
  std::vector<std::int32_t> root_;  ///< n g.
  AlignedWords moduli_, first_columns_;
  std::optional<AlignedWords> u_modulus_, v_modulus_;
  avx2::SurdKernels kernels_;
  avx2::SurdRing ring_{};
};

}  // namespace isowalk::backend::detail
