// The FFT's kernels, over the vectors of the namespace that includes this: the four lanes of AVX2 or NEON, or AVX-512's
// eight.

// clang-format off
#include "transform.ipp"
#include "carry.ipp"
#include "product.ipp"
// clang-format on

/// How a backend names one namespace's kernels.
struct FftCode {
  static constexpr FftWidth width{lanes, joins_passes};
  static constexpr auto prepare = fft_prepare;
  static constexpr auto scale = fft_scale;
  static constexpr auto dot = fft_dot;
  static constexpr auto reduce = fft_reduce;

  template <bool Adds>
  static void multiply(Word* r, const Word* a, const Word* b, std::size_t words) {
    multiply_spectra<Adds>(r, a, b, r, words);
  }
  template <bool Subtract>
  static void combine(Word* r, const Word* a, const Word* b, std::size_t words) {
    combine_spectra<Subtract>(r, a, b, words);
  }

  /// The square of a polynomial, times its length and before any rounding to integers.
  static void square_unrounded(Word* cells, const FftTransform& transform) {
    forward(cells, transform);
    inverse(cells, DotSquares{cells, cells}, transform);
  }
};
