// Every kernel, over the vectors of the namespace that includes this. A template could not serve both kinds of vector,
// because a function's target cannot depend on its arguments.

inline constexpr bool joins_passes = true;

// clang-format off
#include "words.ipp"
#include "lanes_product.ipp"
#include "lanes_reduction.ipp"
#include "surds.ipp"
#include "bundles.ipp"
#include "cells.ipp"
#include "../../fft/kernels.ipp"
// clang-format on

/// How a backend names one namespace's kernels.
struct Code {
  using Schoolbook = SchoolbookCode;
  using Surds = SurdCode;
  using Bundles = BundleCode;
  using Fft = FftCode;
};
