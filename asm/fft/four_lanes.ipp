// The FFT's kernels on four lanes, where a square is transposed in registers.

/// The transpose of rows that are `stride` words apart.
ISOWALK_STEP Rows load_transposed(const Word* from, std::size_t stride) {
  Rows x;
#pragma GCC unroll 4
  for (std::size_t k = 0; k < lanes; ++k) x[k] = load<Doubles>(from + k * stride);
  transpose(x);
  return x;
}

ISOWALK_STEP void store_transposed(Word* to, std::size_t stride, Rows x) {
  transpose(x);
#pragma GCC unroll 4
  for (std::size_t k = 0; k < lanes; ++k) store(to + k * stride, x[k]);
}

#include "kernels.ipp"
