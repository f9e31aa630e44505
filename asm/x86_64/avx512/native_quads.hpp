// The kernels for quads, on AVX-512's registers. They stand apart, so that only dimension 2 compiles them.
#pragma once

#include "native.hpp"

#define ISOWALK_KERNEL ISOWALK_AVX512_KERNEL
#define ISOWALK_STEP ISOWALK_AVX512_STEP
namespace isowalk::detail::avx512::native {
#include "quads.ipp"
}
#undef ISOWALK_KERNEL
#undef ISOWALK_STEP
