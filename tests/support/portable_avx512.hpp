// The AVX-512 kernels on portable vectors, so that every x86-64 CPU, qemu and Valgrind can run their logic.
#pragma once

#include "../../asm/x86_64/avx512/portable.hpp"
#include "../../backends/avx512.hpp"
#include "../../backends/quads/avx512.hpp"
#include "../../backends/quads/avx512_base.hpp"

namespace isowalk::test {

template <std::size_t LargestLanes>
struct PortableInstructions : backend::detail::Avx512Instructions<detail::avx512::portable::Code, 0, LargestLanes> {
  /// The FFT leaves its additions of digits to AVX2.
  static bool available() { return LargestLanes > 0 || backend::Avx2::available(); }
};

template <std::size_t LargestLanes>
using BasicPortableAvx512 = backend::detail::DigitBackend<backend::AdxOrGeneric, backend::detail::GuardedAdxKernels,
                                                          PortableInstructions<LargestLanes>>;

using PortableAvx512 = BasicPortableAvx512<backend::detail::largest_ifma_lanes>;
using PortableAvx512Fft = BasicPortableAvx512<0>;
using PortableQuads = backend::detail::IfmaQuads<detail::avx512::portable::QuadCode>;

}  // namespace isowalk::test
