// A Gaussian integer as signed digits in base 2^bits. A word holds one digit: its real part, then its imaginary part.
//
// A normal number has parts of at most 1.1 p, and digits of at most half the base plus `digit_slack`. A sum of w normal
// numbers, taken digit by digit with no carry, has weight w.
//
//        word 0        word 1        word 2        word 3        word 4
//   +------+------+------+------+------+------+------+------+------+------+--
//   | re0  | im0  | re1  | im1  | re2  | im2  | re3  | im3  | re4  | im4  | ...     32 bits each
//   +------+------+------+------+------+------+------+------+------+------+--
//   |<------- NEON's vector --->|
//   |<--------------------- AVX2's vector ----------------->|
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace isowalk::detail {

inline constexpr int digit_slack = 64;

struct DigitRing {
  std::size_t length;  ///< A multiple of 4.
  int bits;
  std::size_t used;              ///< At least 2. Higher digits are zero, as any other would outweigh the whole.
  const std::uint64_t* prime;    ///< The normal digits of (1 + i) p.
  std::array<double, 2> shares;  ///< What a unit in each of the last two used digits is of p.
};

}  // namespace isowalk::detail
