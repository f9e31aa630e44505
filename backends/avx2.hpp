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

/// x86-64 with AVX2 and FMA: products in lanes for primes of up to 1700 bits, and by FFT above.
struct Avx2 : detail::BasicAvx2<1700> {};

/// The same with one method throughout, to compare them. Lanes reach 2500 bits, above which the FFT takes over.
struct Avx2Lanes : detail::BasicAvx2<2500> {};
struct Avx2Fft : detail::BasicAvx2<0> {};

}  // namespace isowalk::backend
