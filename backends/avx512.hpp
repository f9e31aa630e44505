#pragma once

#include "../asm/x86_64/avx512/native.hpp"
#include "avx2.hpp"
#include "digits/avx512/bundle_kernels.hpp"

namespace isowalk::backend {
namespace detail {

/// `Code` is the kernels on AVX-512's registers, or on the portable vectors that tests use.
template <class Code, std::size_t SmallestSchoolbook, std::size_t LargestSchoolbook>
struct Avx512Instructions {
  static constexpr std::string_view name = "avx512";
  static bool available() { return x86::detect_avx512_ifma(); }
  static constexpr std::size_t smallest_schoolbook = SmallestSchoolbook, largest_schoolbook = LargestSchoolbook;
  using Schoolbook = IfmaSchoolbook<typename Code::Schoolbook>;
  using Surds = IfmaSurds<typename Code::Surds>;
  using Bundles = IfmaBundles<Code>;
  using Fft = Transforms<typename Code::Fft, avx2::DigitCode>;
};

template <std::size_t LargestSchoolbook>
using BasicAvx512 = DigitBackend<AdxOrGeneric, GuardedAdxKernels,
                                 Avx512Instructions<avx512::native::Code, smallest_ifma_lanes, LargestSchoolbook>,
                                 Avx2Instructions<std::min(LargestSchoolbook, largest_schoolbook)>>;

}  // namespace detail

/// x86-64 with AVX-512 and IFMA: Intel's servers from Ice Lake, AMD from Zen 4. It leaves the smallest primes to AVX2.
struct Avx512 : detail::BasicAvx512<detail::largest_ifma_lanes> {};

/// The FFT at every size, to compare the two.
struct Avx512Fft : detail::BasicAvx512<0> {};

}  // namespace isowalk::backend
