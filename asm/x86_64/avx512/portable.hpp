// The AVX-512 kernels, on portable vectors.
#pragma once

#include "../../fft/ring.hpp"
#include "portable_vectors.hpp"

#define ISOWALK_KERNEL [[gnu::noinline]] inline
#if __has_cpp_attribute(gnu::noipa)
#define ISOWALK_STEP [[gnu::noipa]] inline  // With LTO, g++ 12's -fipa-modref makes these calls give wrong results.
#else
#define ISOWALK_STEP [[gnu::noinline]] inline
#endif
namespace isowalk::detail::avx512::portable {
#include "kernels.ipp"
#include "quads.ipp"
// It builds on those.
#include "base_quads.ipp"
}  // namespace isowalk::detail::avx512::portable
#undef ISOWALK_KERNEL
#undef ISOWALK_STEP
