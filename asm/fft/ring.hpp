// What the FFT's kernels are told about a prime, at any width of vector.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <span>
#include <utility>

#include "../exact_doubles.hpp"
#include "../product_term.hpp"

namespace isowalk::detail {

/// Digits enter times 2^300, which keeps subnormals out. Every constant is a multiple of 2^-62 and a transform
/// multiplies by at most six in turn, so whatever cancels, each value is a multiple of 2^(600 - 3 * 6 * 62).
inline constexpr int fft_exponent = 300;

struct FftWidth {
  std::size_t lanes;
  /// One pass through memory does two passes' work: radix 6 or 10, or the last two together. That pays with AVX-512's
  /// 32 registers, and with NEON's slow stores.
  bool joins_passes;
};

struct FftPass {
  std::size_t radix;
  std::size_t stride;           ///< The words in one part of a block.
  const std::uint64_t* powers;  ///< For each block, w, w^2, ... as real and imaginary part.
};

struct FftTransform {
  std::size_t words;  ///< Twice the length.
  bool is_cyclic;
  std::span<const FftPass> passes;   ///< Those that do not take a square at a time.
  const std::uint64_t* cell_powers;  ///< Of the last pass but one.
  const std::uint64_t* lane_powers;  ///< For each square, w, w^2, ... as cells.
};

struct FftRing {
  std::size_t length;  ///< In digits: a multiple of the square of the lanes.
  int bits;
  FftTransform cyclic;
  FftTransform negacyclic;
  const std::uint64_t* inverse_spectrum;  ///< Of -1/p mod R.
  const std::uint64_t* prime_spectrum;    ///< Of p mod Q.
  double unit;  ///< 2^-300 / length, which takes a convolution back to the units of its digits.
};

}  // namespace isowalk::detail
