// Which kernels serve a prime in lanes.
#pragma once

#include "lanes.hpp"
#include "lanes_karatsuba.hpp"

namespace isowalk::detail::avx2 {

struct KernelChoice {
  std::size_t zeros;  ///< As in `LaneRing`.
  PairKernels pair;
};

template <std::size_t Digits>
inline constexpr KernelChoice compiled_for{
    sparse_zeros(Digits), {halved_multiply_two<Digits>, halved_square_two<Digits>, reduce_sparse<Digits>}};

/// From 15 to 27 digits, kernels are compiled for each width of the halves. Shorter numbers fit one strip whole.
/// `zeros` counts all the zero digits at the low end of p + 1.
inline KernelChoice choose_kernels(std::size_t used, std::size_t zeros) {
  KernelChoice choice{zeros < 4 ? 0 : zeros, {lanes_multiply_two, lanes_square_two, reduce_columns}};
  if (used < 15 || used > 27) return choice;
  const KernelChoice compiled = std::array{compiled_for<16>, compiled_for<18>, compiled_for<20>, compiled_for<22>,
                                           compiled_for<24>, compiled_for<26>, compiled_for<27>}[(used - 15) / 2];
  if (zeros >= compiled.zeros) return compiled;
  choice.pair = {compiled.pair.multiply, compiled.pair.square, reduce_columns};
  return choice;
}

}  // namespace isowalk::detail::avx2
