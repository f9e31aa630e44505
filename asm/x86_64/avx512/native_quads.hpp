// The kernels for quads, on AVX-512's registers. They stand apart, so that only their schemes compile them.
#pragma once

#include "native.hpp"

#define ISOWALK_KERNEL ISOWALK_AVX512_KERNEL
#define ISOWALK_STEP ISOWALK_AVX512_STEP
namespace isowalk::detail::avx512::native {
#include "quads.ipp"
// It builds on those.
#include "base_quads.ipp"
}  // namespace isowalk::detail::avx512::native
#undef ISOWALK_KERNEL
#undef ISOWALK_STEP
