#pragma once

#include "../asm/x86_64/avx2/fft.hpp"
#include "adx_or_generic.hpp"
#include "digits/avx2/lane_kernels.hpp"
#include "digits/avx2/surd_kernels.hpp"
#include "digits/choice.hpp"
#include "digits/fft/kernels.hpp"

namespace isowalk::backend {
namespace detail {

template <std::size_t LargestSchoolbook>
struct Avx2Instructions {
  static constexpr std::string_view name = "avx2";
  static bool available() { return x86::detect_avx2(); }
  static constexpr std::size_t smallest_schoolbook = 0, largest_schoolbook = LargestSchoolbook;
  using Schoolbook = Avx2Schoolbook;
  using Surds = Avx2Surds;
  using Fft = Transforms<avx2::FftCode, avx2::DigitCode>;
};

template <std::size_t LargestSchoolbook>
using BasicAvx2 = DigitBackend<AdxOrGeneric, GuardedAdxKernels, Avx2Instructions<LargestSchoolbook>>;

}  // namespace detail

/// x86-64 with AVX2 and FMA: products in lanes for primes of up to 1584 bits, and by FFT above.
struct Avx2 : detail::BasicAvx2<detail::largest_schoolbook> {};

/// The FFT at every size, to compare the two.
struct Avx2Fft : detail::BasicAvx2<0> {};

}  // namespace isowalk::backend
