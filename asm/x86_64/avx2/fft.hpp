// The FFT on AVX2's four lanes.
#pragma once

#include "../../fft/ring.hpp"
#include "vectors.hpp"

namespace isowalk::detail::avx2 {

inline constexpr std::size_t lanes = 4;
inline constexpr bool joins_passes = false;

ISOWALK_AVX2_STEP Words as_words(Doubles value) { return Words(value); }
ISOWALK_AVX2_STEP Doubles as_doubles(Words value) { return Doubles(value); }
ISOWALK_AVX2_STEP Doubles ones_after(double first) { return Doubles{first, 1, 1, 1}; }

/// The low 32 bits of each lane of `low`, under the high 32 bits of `high`.
ISOWALK_AVX2_STEP Words join_halves(Words low, Words high) { return blend<0xaa>(low, high); }

using Rows = std::array<Doubles, lanes>;

ISOWALK_AVX2_STEP void transpose(Rows& x) {
  const Doubles ab_even = lanes_of<0, 4, 2, 6>(x[0], x[1]), ab_odd = lanes_of<1, 5, 3, 7>(x[0], x[1]);
  const Doubles cd_even = lanes_of<0, 4, 2, 6>(x[2], x[3]), cd_odd = lanes_of<1, 5, 3, 7>(x[2], x[3]);
  x[0] = lanes_of<0, 1, 4, 5>(ab_even, cd_even);
  x[1] = lanes_of<0, 1, 4, 5>(ab_odd, cd_odd);
  x[2] = lanes_of<2, 3, 6, 7>(ab_even, cd_even);
  x[3] = lanes_of<2, 3, 6, 7>(ab_odd, cd_odd);
}

#define ISOWALK_KERNEL ISOWALK_AVX2_KERNEL
#define ISOWALK_STEP ISOWALK_AVX2_STEP
#include "../../fft/four_lanes.ipp"
#undef ISOWALK_KERNEL
#undef ISOWALK_STEP

}  // namespace isowalk::detail::avx2
