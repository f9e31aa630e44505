// The kernels' floating-point constants, computed in integers. No flag and no state of the floating-point unit can then
// change them, and making them changes no state.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <isowalk/mp/limbs.hpp>

namespace isowalk::detail {

/// value 2^exponent, rounded to nearest at that many significant bits. It must be zero or a normal number.
constexpr double nearest_double(std::int64_t value, int exponent, int significant = 53) {
  if (value == 0) return 0;
  const auto size = static_cast<std::uint64_t>(value < 0 ? -value : value);
  const int width = 64 - std::countl_zero(size);
  const std::uint64_t rounded = ((size << (63 - width) >> (62 - significant)) + 1) / 2 << (53 - significant);
  // The leading bit of `rounded` adds 1 to the exponent field, or 2 if rounding has carried.
  const std::uint64_t bits = (static_cast<std::uint64_t>(1021 + exponent + width) << 52U) + rounded;
  return std::bit_cast<double>(static_cast<std::uint64_t>(value < 0) << 63U | bits);
}

/// 2^exponent / n, for n > 0.
constexpr double reciprocal(std::int64_t n, int exponent, int significant = 53) {
  const auto divisor = static_cast<std::uint64_t>(n);
  const int shift = 125 - std::countl_zero(divisor);
  return nearest_double(static_cast<std::int64_t>((mp::detail::DoubleLimb{1} << shift) / divisor), exponent - shift,
                        significant);
}

struct UnitRoot {
  double re, im;
};

/// e^(2 pi i k / n). Before its rounding, each part is a multiple of 2^-62 and within 2^-57 of the truth.
constexpr UnitRoot unit_root(std::uint64_t k, std::uint64_t n) {
  using mp::detail::DoubleLimb;
  constexpr int point = 62;
  constexpr std::uint64_t quarter_pi = 0x3243f6a8885a308d;

  // Taylor's series, at the distance from the nearest axis.
  const std::uint64_t octant = 8 * k / n % 8;
  const std::uint64_t rest = octant % 2 == 0 ? 8 * k % n : n - 8 * k % n;
  const std::uint64_t angle = mp::detail::low(DoubleLimb{quarter_pi} * rest / n);
  std::array<std::int64_t, 4> along{};  // The terms along 1, i, -1 and -i.
  for (std::uint64_t order = 0, term = std::uint64_t{1} << point; term != 0; ++order) {
    along[order % 4] += static_cast<std::int64_t>(term);
    term = mp::detail::low(DoubleLimb{term} * angle >> point) / (order + 1);
  }

  const std::int64_t cosine = along[0] - along[2], sine = along[1] - along[3];
  const bool is_steep = (octant + 1) % 4 >= 2;
  const std::int64_t re = is_steep ? sine : cosine, im = is_steep ? cosine : sine;
  return {nearest_double((octant + 2) % 8 >= 4 ? -re : re, -point), nearest_double(octant >= 4 ? -im : im, -point)};
}

}  // namespace isowalk::detail
