// Schoolbook products in signed digits of 28 bits, as AVX2 and NEON take them: their bounds.
#pragma once

#include "whole_digits.hpp"

namespace isowalk::backend::detail {

inline constexpr int lane_bits = 28;

/// A lanes sum carries its columns at `max_products`, so only the size of the result limits it. With R above 128 p, 27
/// products of parts up to 1.1 p add under 0.59 p to that, and each further bit of R allows twice as many.
constexpr std::size_t longest_lanes_sum(const DigitShape& shape, std::size_t prime_bits) {
  return std::size_t{27} << std::min<std::size_t>(shape.radix_bits() - prime_bits - 7, 5);
}

/// A part of a finished column is 2 products for each used digit and each product in the sum, and `length` in the
/// reduction. That many of the largest digit's square must stay below 2^63. Each half of AVX2's vector has one of the
/// 2, so two full sums can be added before a carry.
///
/// A 57th digit is below 2^17. Its 4 products for each in the sum add less than the 3 squares that 56 digits leave
/// over.
constexpr DigitShape lanes_shape(std::size_t prime_bits) {
  constexpr std::uint64_t digit = (std::uint64_t{1} << (lane_bits - 1)) + isowalk::detail::digit_slack;
  const std::size_t used = used_digits(prime_bits, lane_bits);
  const std::size_t length = (used_digits(prime_bits + 5, lane_bits) + 3) / 4 * 4;
  const std::size_t room = ((std::uint64_t{1} << 63U) - (std::uint64_t{1} << 37U)) / (digit * digit);
  const std::size_t radix_digits = std::min(used_digits(prime_bits + 10, lane_bits), length);
  const std::size_t max_products = std::min<std::size_t>((room - length) / (2 * std::min<std::size_t>(used, 56)), 27);
  return {length, lane_bits, used, radix_digits, max_products};
}

/// With a full 57th digit, a column could not take the product of two sums.
inline constexpr std::size_t largest_schoolbook = 56 * lane_bits + 16;

}  // namespace isowalk::backend::detail
