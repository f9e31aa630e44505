// Which primes fit quads in AVX2, and whether as whole numbers or as surds.
//
// Let h be half the base, and m a coefficient's modulus: p + 1 for a whole number, and n g and g for a surd's u and v.
//  - R is at least 2^10 m, or 2^11 n g. A product of weights 4 and 4 is then below R m/100, so that a normal
//    coefficient is below 0.51 m. Zero so has one normal form.
//  - A normal digit lies in [-h, h), but for the top one.
//  - A factor has a weight of at most `light`, or is a Hadamard transform with its first digits carried. Any other is
//    carried whole, which leaves no digit larger than such a transform's.
//  - Gauss's trick and each level of Karatsuba's add two digits, and the sum must fit 32 bits, which is 16 h.
//  - A column must fit 64 bits, which is 512 h^2. It sums two products for each pair of digits, n + 1 times as many in
//    a surd's u and twice as many in its v, and what the reduction adds.
#pragma once

#include <optional>

#include "../../asm/x86_64/avx2/quad_reduction.hpp"
#include "../digits/avx2/surd_kernels.hpp"
#include "quad_method.hpp"

namespace isowalk::backend::detail {

/// A half that is split in turn has an even length.
constexpr std::size_t even_if_long(std::size_t half) {
  return half > avx2::longest_schoolbook ? half + half % 2 : half;
}

struct QuadShape {
  /// Of a coefficient.
  [[nodiscard]] std::size_t digits() const { return n == 0 ? 2 * half : half; }
  /// The digit products of a multiplication, with an allowance for its carries.
  [[nodiscard]] std::size_t cost() const { return 9 * half * half + (n == 0 ? 2 : 4) * (rows * span.width + carried); }

  std::size_t n;  ///< Of the surds, or 0 for whole numbers.
  std::array<Natural, 2> moduli;
  std::size_t half, rows;
  DigitSpan span;
  bool is_sparse;
  unsigned light = 0;
  std::size_t carried = 0;  ///< The digits of a coefficient that a Hadamard transform carries.
};

/// Whether the factors and the columns fit. All sizes here are in hundredths of h.
[[gnu::cold]] inline bool meets_bounds(const QuadShape& shape) {
  const std::size_t digits = shape.digits();
  const auto modulus_digit = [&](std::size_t k) { return unsigned_digit(shape.moduli[0].limbs(), k, avx2::lane_bits); };
  const std::int64_t top_digit = modulus_digit(digits - 1) + (modulus_digit(digits) << avx2::lane_bits);
  const auto top = static_cast<std::size_t>((top_digit + 1) * 51 >> (avx2::lane_bits - 1)) + 1;
  const auto size = [&](bool is_transform, std::size_t place) {
    const std::size_t k = place % digits, normal = k + 1 == digits ? top : 100;
    if (!is_transform) return shape.light * normal;
    return (k < shape.carried ? 100 : 4 * normal) + (shape.carried > 0 && k <= shape.carried ? 1 : 0);
  };

  const std::size_t block = shape.half > avx2::longest_schoolbook ? shape.half / 2 : shape.half;
  std::size_t factor = 0, column = 0;
  for (const bool left : {false, true}) {
    for (std::size_t k = 0; k < block; ++k) {
      std::size_t sum = 0;
      for (std::size_t j = k; j < 2 * shape.half; j += block) sum += 2 * size(left, j);
      factor = std::max(factor, sum);
    }
    for (std::size_t k = 0; k < 2 * digits - 1; ++k) {
      for (const bool right : {false, true}) {
        std::size_t sum = 0;
        for (std::size_t j = k < digits ? 0 : k + 1 - digits; j <= k && j < digits; ++j)
          sum += 2 * size(left, j) * size(right, k - j);
        column = std::max(column, sum * (shape.n == 0 ? 1 : std::max<std::size_t>(shape.n + 1, 2)));
      }
    }
  }
  return factor <= 1600 && column / 10'000 + 2 * shape.span.width + top / 25 + 4 < 512;
}

/// The shortest shape that meets the bounds, with the fewest carries.
[[gnu::cold]] inline std::optional<QuadShape> quad_shape(std::size_t n, const Natural& first, const Natural& second) {
  const std::size_t bits = first.bit_length();
  for (std::size_t half = 2; half <= avx2::longest_quad_half; half = even_if_long(half + 1)) {
    const std::size_t digits = n == 0 ? 2 * half : half;
    if (bits > digits * avx2::lane_bits + 1) continue;
    const DigitSpan span(first, digits, avx2::lane_bits);
    if (DigitSpan(second, digits, avx2::lane_bits).zeros != span.zeros) return std::nullopt;
    if (span.zeros == 0 || span.width > avx2::widest_quad_modulus) return std::nullopt;
    const bool is_sparse = n == 0 && span.zeros + 1 == digits;
    const std::size_t rows = std::max(digits + (is_sparse ? 1 : 0), lane_digits_for(bits + (n == 0 ? 10 : 11)));
    QuadShape shape{n, {first, second}, half, rows, span, is_sparse};
    for (const std::size_t carried : {std::size_t{0}, std::min(half, digits - 1), digits - 1}) {
      shape.carried = carried;
      for (shape.light = carried == 0 ? 4 : 2; shape.light > (carried == 0 ? 2 : 0); shape.light /= 2) {
        if (meets_bounds(shape)) return shape;
      }
    }
  }
  return std::nullopt;
}

/// Surds halve the reduction, unless p + 1 is so nearly a power of two that it has next to none.
[[gnu::cold]] inline std::optional<QuadShape> quad_shape(const Natural& p) {
  auto whole = quad_shape(0, p + 1, p + 1);
  const auto form = surd_form(p, 127, 127);  // No column has room for a larger n.
  auto surds = form ? quad_shape(form->n, form->g * form->n, form->g) : std::nullopt;
  return surds && (!whole || surds->cost() < whole->cost()) ? surds : whole;
}

}  // namespace isowalk::backend::detail
