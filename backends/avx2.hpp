#pragma once

#include "digit_arithmetic.hpp"

namespace isowalk::backend {
namespace detail {

template <std::size_t LargestLanes>
struct BasicAvx2 {
  static std::string_view name() { return "avx2"; }
  static bool available() { return x86::detect_avx2(); }
  template <Modulus M>
  using For = DigitArithmetic<M, LargestLanes>;
};

}  // namespace detail

/// x86-64 with AVX2 and FMA: products in lanes for primes of up to 1561 bits, and by FFT above.
struct Avx2 : detail::BasicAvx2<detail::largest_lanes> {};

/// The FFT at every size, to compare the two.
struct Avx2Fft : detail::BasicAvx2<0> {};

}  // namespace isowalk::backend
