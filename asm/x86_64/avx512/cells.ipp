// What the FFT needs of its vectors, for eight lanes.

inline constexpr std::size_t lanes = 8;

/// Each lane moves up by one, and the top lane comes round.
ISOWALK_STEP Doubles rotate_lanes(Doubles x) { return lanes_of<7, 0, 1, 2, 3, 4, 5, 6>(x, x); }

ISOWALK_STEP Doubles ones_after(double first) { return lanes_of<0, 9, 10, 11, 12, 13, 14, 15>(each(first), each(1)); }

/// The low 32 bits of each lane of `low`, under the high 32 bits of `high`.
ISOWALK_STEP Words join_halves(Words low, Words high) {
  const Words mask = broadcast(0xffffffff);
  return high ^ ((high ^ low) & mask);
}

using Rows = std::array<Doubles, lanes>;

/// Transposes the four corners of 4 by 4, each in its place.
ISOWALK_STEP void transpose_corners(Rows& x) {
#pragma GCC unroll 2
  for (std::size_t k = 0; k < lanes; k += 4) {
    const Doubles ab_even = lanes_of<0, 8, 2, 10, 4, 12, 6, 14>(x[k], x[k + 1]);
    const Doubles ab_odd = lanes_of<1, 9, 3, 11, 5, 13, 7, 15>(x[k], x[k + 1]);
    const Doubles cd_even = lanes_of<0, 8, 2, 10, 4, 12, 6, 14>(x[k + 2], x[k + 3]);
    const Doubles cd_odd = lanes_of<1, 9, 3, 11, 5, 13, 7, 15>(x[k + 2], x[k + 3]);
    x[k] = lanes_of<0, 1, 8, 9, 4, 5, 12, 13>(ab_even, cd_even);
    x[k + 1] = lanes_of<0, 1, 8, 9, 4, 5, 12, 13>(ab_odd, cd_odd);
    x[k + 2] = lanes_of<2, 3, 10, 11, 6, 7, 14, 15>(ab_even, cd_even);
    x[k + 3] = lanes_of<2, 3, 10, 11, 6, 7, 14, 15>(ab_odd, cd_odd);
  }
}

/// The transpose of rows that are `stride` words apart. Half loads and stores exchange two corners, and so spare the
/// one port that shuffles.
ISOWALK_STEP Rows load_transposed(const Word* from, std::size_t stride) {
  Rows x;
#pragma GCC unroll 8
  for (std::size_t k = 0; k < lanes; ++k) {
    const Word* const upper = from + k % 4 * stride + k / 4 * 4;
    x[k] = as_doubles(load_halves(upper, upper + 4 * stride));
  }
  transpose_corners(x);
  return x;
}

ISOWALK_STEP void store_transposed(Word* to, std::size_t stride, Rows x) {
  transpose_corners(x);
#pragma GCC unroll 4
  for (std::size_t k = 0; k < 4; ++k) {
    Word* const upper = to + k * stride;
    store_halves(upper, upper + 4 * stride, as_words(x[k]));
    store_halves(upper + 4, upper + 4 * stride + 4, as_words(x[k + 4]));
  }
}

ISOWALK_STEP void transpose(Rows& x) {
  Rows pairs;
#pragma GCC unroll 4
  for (std::size_t k = 0; k < 4; ++k) {
    pairs[k] = lanes_of<0, 8, 2, 10, 4, 12, 6, 14>(x[2 * k], x[2 * k + 1]);
    pairs[k + 4] = lanes_of<1, 9, 3, 11, 5, 13, 7, 15>(x[2 * k], x[2 * k + 1]);
  }
  // The even and then the odd columns are now a 4 by 4 matrix of pairs.
#pragma GCC unroll 2
  for (std::size_t odd = 0; odd < 2; ++odd) {
    const Doubles a = pairs[4 * odd], b = pairs[4 * odd + 1], c = pairs[4 * odd + 2], d = pairs[4 * odd + 3];
    const Doubles ab_even = lanes_of<0, 1, 4, 5, 8, 9, 12, 13>(a, b),
                  ab_odd = lanes_of<2, 3, 6, 7, 10, 11, 14, 15>(a, b);
    const Doubles cd_even = lanes_of<0, 1, 4, 5, 8, 9, 12, 13>(c, d),
                  cd_odd = lanes_of<2, 3, 6, 7, 10, 11, 14, 15>(c, d);
    x[odd] = lanes_of<0, 1, 4, 5, 8, 9, 12, 13>(ab_even, cd_even);
    x[odd + 2] = lanes_of<0, 1, 4, 5, 8, 9, 12, 13>(ab_odd, cd_odd);
    x[odd + 4] = lanes_of<2, 3, 6, 7, 10, 11, 14, 15>(ab_even, cd_even);
    x[odd + 6] = lanes_of<2, 3, 6, 7, 10, 11, 14, 15>(ab_odd, cd_odd);
  }
}
