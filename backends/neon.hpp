#pragma once

#include "../asm/aarch64/fft.hpp"
#include "a64.hpp"
#include "digits/choice.hpp"
#include "digits/fft/kernels.hpp"
#include "digits/neon/lane_kernels.hpp"

namespace isowalk::backend {
namespace detail {

template <std::size_t LargestSchoolbook>
struct NeonInstructions {
  static constexpr std::string_view name = "neon";
  static bool available() { return true; }
  static constexpr std::size_t smallest_schoolbook = 0, largest_schoolbook = LargestSchoolbook;
  using Schoolbook = NeonSchoolbook;
  using Surds = void;
  using Fft = Transforms<neon::FftCode, neon::DigitCode>;
};

template <std::size_t LargestSchoolbook>
using BasicNeon = DigitBackend<A64, A64Kernels, NeonInstructions<LargestSchoolbook>>;

/// From 17 digits up to the FFT, scripts/arm-estimate gives NEON no clear lead.
constexpr bool favours_a64(std::size_t prime_bits) {
  return lanes_shape(prime_bits).length > 16 && prime_bits <= largest_schoolbook;
}

}  // namespace detail

/// ARMv8's vector unit: products in lanes for primes of up to 1584 bits, and by FFT above.
struct Neon : detail::BasicNeon<detail::largest_schoolbook> {};

/// The FFT at every size, to compare the two.
struct NeonFft : detail::BasicNeon<0> {};

}  // namespace isowalk::backend
