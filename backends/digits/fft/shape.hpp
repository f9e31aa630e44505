// The length and digit size of the FFT for a prime, and the bound on its rounding error that keeps it exact.
#pragma once

#include <bit>

#include "../../../asm/fft/ring.hpp"
#include "../whole_digits.hpp"

namespace isowalk::backend::detail {

using isowalk::detail::FftWidth;

/// The radix of the pass that splits blocks of this many cells.
constexpr std::size_t next_radix(std::size_t cells, FftWidth width) {
  if (cells == width.lanes) return width.lanes;
  const std::size_t odd = cells >> std::countr_zero(cells);
  const bool has_lone_two = std::countr_zero(cells / width.lanes) % 2 == 1;
  if (odd == 1) return has_lone_two ? 2 : 4;
  return has_lone_two && width.joins_passes ? 2 * odd : odd;
}

/// A transform's relative error, in hundredths of u = 2^-53, after Percival ("Rapid multiplication modulo the sum and
/// difference of highly composite numbers"). Each pass is a multiple of a unitary map, so the passes' errors add.
///  - A power of w is off by at most 1.01 u, and a complex product with FMA by 2 u (Jeannerod, Kornerup, Louvet and
///    Muller, "Error bounds on complex floating-point multiplication with an FMA").
///  - Radices 2 and 4 are one and two levels of sums, at u each.
///  - Radices 3 and 5 have w = 1 or -1. A term meets at most 3 and 5 roundings, a constant's included. The absolute
///    values of a row's or a column's real coefficients sum to at most 3.74 and 6.32, over gains of sqrt 3 and sqrt 5.
///  - Radices 6 and 10 have w = 1 or i, and are those after one level of sums.
///  - Radix 8 is three levels of sums. Half its terms also meet the sum and the constant of an eighth root, at u and
///    0.62 u, whose product is fused with the last level.
/// The same figures cover one output's error relative to the sum of the inputs' sizes.
constexpr std::uint64_t transform_error(std::size_t length, FftWidth width) {
  constexpr std::array<std::uint64_t, 11> by_radix{0,         0, 301 + 100,       650, 301 + 200, 1420,
                                                   100 + 650, 0, 301 + 300 + 162, 0,   100 + 1420};
  std::uint64_t error = by_radix[width.lanes];
  for (std::size_t cells = length / width.lanes; cells > 1; cells /= next_radix(cells, width))
    error += by_radix[next_radix(cells, width)];
  return error;
}

/// The largest error in a coefficient of a sum of convolutions, in units of u. Each has factors of squared norm at most
/// 2 length digit^2. By Cauchy-Schwarz, each of its three transforms adds its relative error times that, the product
/// adds 2 u, each addition u, and the final scaling 2 u. A further thousandth covers terms of higher order.
constexpr std::uint64_t convolution_error(std::size_t length, FftWidth width, int bits, std::size_t terms) {
  const std::uint64_t digit = (std::uint64_t{1} << (bits - 1)) + isowalk::detail::digit_slack;
  const auto norms = mp::detail::DoubleLimb{terms} * 2 * length * digit * digit;
  return mp::detail::low(norms * (3 * transform_error(length, width) + 100 * (3 + terms)) * 1001 / 100'000) + 1;
}

/// The shortest transform that takes sums of 24 products, to which the reduction adds one term. With R above 2^14 p,
/// 120 products add under 0.04 p to a result. Digits of 12 to 16 bits suit the rounding kernel.
constexpr DigitShape fft_shape(std::size_t prime_bits, FftWidth width) {
  constexpr std::uint64_t one_half = std::uint64_t{1} << 52U;
  for (std::size_t length = width.lanes * width.lanes;; length += width.lanes * width.lanes) {
    const std::size_t odd_part = length >> std::countr_zero(length);
    const int bits = std::max(static_cast<int>((prime_bits + 14) / length + 1), 12);
    if (odd_part > 5 || bits > 16) continue;
    std::size_t products = 120;
    while (convolution_error(length, width, bits, products + 1) >= one_half) --products;
    if (products >= 24) return {length, bits, used_digits(prime_bits, bits), length, products};
  }
}

}  // namespace isowalk::backend::detail
