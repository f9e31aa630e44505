// The AVX-512 kernels, on its registers.
#pragma once

#include "../../fft/ring.hpp"
#include "vectors.hpp"

#define ISOWALK_KERNEL ISOWALK_AVX512_KERNEL
#define ISOWALK_STEP ISOWALK_AVX512_STEP
namespace isowalk::detail::avx512::native {
#include "kernels.ipp"
}
#undef ISOWALK_KERNEL
#undef ISOWALK_STEP
