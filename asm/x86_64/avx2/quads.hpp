// A quad is four elements of Fp2, one in each lane. backends/quads/avx2.hpp has the bounds.
//
//                 lane 0          lane 1          lane 2          lane 3
//            +-------+-------+-------+-------+-------+-------+-------+-------+
//   digit k  | re a  | im a  | re b  | im b  | re c  | im c  | re d  | im d  |     32 bits each
//            +-------+-------+-------+-------+-------+-------+-------+-------+
//
// Digits are signed and have 28 bits. The two halves of a quad's digits are the low and the high half of each number,
// or the coefficients u and v of each surd u + v sqrt(n). Here are the operations that take one digit at a time.
#pragma once

#include <isowalk/ct/choice.hpp>

#include "lanes_reduction.hpp"

// A product runs through several kernels, which nearly fill the cache of decoded instructions. The linker keeps hot
// functions together, so that they share its sets evenly.
#define ISOWALK_QUAD_KERNEL [[gnu::hot]] ISOWALK_AVX2_KERNEL

namespace isowalk::detail::avx2 {

struct QuadSum {
  ISOWALK_AVX2_STEP Ints operator()(Ints a, Ints b) const { return a + b; }
};

struct QuadDifference {
  ISOWALK_AVX2_STEP Ints operator()(Ints a, Ints b) const { return a - b; }
};

/// Four of the lanes of a, which are 0 to 3, and of b, which are 4 to 7.
template <int... Lanes>
struct QuadShuffle {
  ISOWALK_AVX2_STEP Ints operator()(Ints a, Ints b) const { return Ints(lanes_of<Lanes...>(Words(a), Words(b))); }
};

/// For an even number of digits.
template <class Operation>
ISOWALK_QUAD_KERNEL void map_digits(Word* r, const Word* a, const Word* b, std::size_t words) {
  for (std::size_t k = 0; k != words; k += 8) {
    const Ints even = Operation()(load<Ints>(a + k), load<Ints>(b + k));
    const Ints odd = Operation()(load<Ints>(a + k + 4), load<Ints>(b + k + 4));
    store(r + k, even);
    store(r + k + 4, odd);
  }
}

/// Unrolled, for any number.
template <class Operation, std::size_t Size>
ISOWALK_QUAD_KERNEL void map_digits(Word* r, const Word* a, const Word* b,
                                    std::integral_constant<std::size_t, Size> /*words*/) {
#pragma GCC unroll 10
  for (std::size_t k = 0; k != Size; k += 4) store(r + k, Operation()(load<Ints>(a + k), load<Ints>(b + k)));
}

/// Lane j of r becomes lane `from[j]` of a, for public choices.
ISOWALK_QUAD_KERNEL void permute_lanes(Word* r, const Word* a, const std::array<int, 4>& from, std::size_t words) {
  const Ints first = Ints{from[0], from[0], from[1], from[1], from[2], from[2], from[3], from[3]};
  const Ints positions = first + first + Ints{0, 1, 0, 1, 0, 1, 0, 1};
  for (std::size_t k = 0; k != words; k += 4) store(r + k, __builtin_ia32_permvarsi256(load<Ints>(a + k), positions));
}

/// The lanes of a whose secret masks are set, and those of b elsewhere.
ISOWALK_QUAD_KERNEL void blend_lanes(Word* r, const std::array<Word, 4>& masks, const Word* a, const Word* b,
                                     std::size_t words) {
  const Words mask{ct::opaque(masks[0]), ct::opaque(masks[1]), ct::opaque(masks[2]), ct::opaque(masks[3])};
  for (std::size_t k = 0; k != words; k += 4)
    store(r + k, load<Words>(b + k) ^ ((load<Words>(a + k) ^ load<Words>(b + k)) & mask));
}

/// (a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d).
ISOWALK_AVX2_STEP Ints hadamard(Ints x) {
  const Ints pairs = shuffle<2, 3, 0, 1>(x) + with_signs(x, Ints{1, 1, -1, -1, 1, 1, -1, -1});
  return Ints(__builtin_ia32_permti256(Longs(pairs), Longs(pairs), 1)) +
         with_signs(pairs, Ints{1, 1, 1, 1, -1, -1, -1, -1});
}

template <bool Transforms>
ISOWALK_AVX2_STEP Ints digit_of(const Word* a) {
  return Transforms ? hadamard(load<Ints>(a)) : load<Ints>(a);
}

/// Copies a number or its Hadamard transform. Each of the first `carried` digits is balanced, and gives the next a
/// carry that goes no further. The top digit is never one of those.
template <bool Transforms>
ISOWALK_QUAD_KERNEL void carry_digits(Word* r, const Word* a, std::size_t carried, std::size_t digits) {
  static constexpr std::array constants{1 << (lane_bits - 1), (1 << lane_bits) - 1};
  const int* from = constants.data();
  asm("" : "+r"(from));  // g++ would build each vector from a register, which takes longer than the loop.
  const Ints half = all(from[0]), mask = all(from[1]);
  Ints carry{};
  std::size_t k = 0;
  for (; k != 4 * carried; k += 4) {
    const Ints raised = digit_of<Transforms>(a + k) + half;
    store(r + k, (raised & mask) - half + carry);
    carry = raised >> lane_bits;
  }
  store(r + k, digit_of<Transforms>(a + k) + carry);
  for (k += 4; k != 4 * digits; k += 4) store(r + k, digit_of<Transforms>(a + k));
}

}  // namespace isowalk::detail::avx2
