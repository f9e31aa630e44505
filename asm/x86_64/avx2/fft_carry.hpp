// Between digits and the FFT's doubles: conversion one way, and rounding and carrying the other.
#pragma once

#include <bit>

#include "digits.hpp"
#include "fft.hpp"

namespace isowalk::detail::avx2 {

/// Digits enter times 2^300, which keeps subnormals out. Every constant is a multiple of 2^-62 and a transform
/// multiplies by at most six in turn, so whatever cancels, each value is a multiple of 2^(600 - 3 * 6 * 62).
inline constexpr int fft_exponent = 300;

/// Exact. Each part, made positive, becomes the low half of a double's fraction.
ISOWALK_AVX2_STEP Cell to_cell(Ints digits) {
  constexpr Word sign = Word{1} << 31U;
  constexpr Word exponent = Word{1023 + 52 + fft_exponent} << 52U;
  const Words positive = Words(digits) ^ (sign << 32U | sign);
  const auto offset = broadcast<Doubles>(exponent | sign);
  return {Doubles(blend<0xaa>(positive, Words(offset))) - offset, Doubles(positive >> 32 | exponent) - offset};
}

/// A number plus this is rounded to a whole unit of the digits, and has that integer in its low bits.
inline constexpr double integers = std::bit_cast<double>(Word{1023 + 52 + fft_exponent} << 52U) * 1.5;

/// Rounds coefficients below 2^50 and carries them, with one quarter of the number in each lane. All steps but the
/// rounding are exact.
class LaneCarry {
 public:
  /// Digits come out plus `offset`, which is 0 or `integers`.
  ISOWALK_AVX2_STEP LaneCarry(int bits, double offset)
      : base_(1 << bits), offset_(offset), carry_{each(integers), each(integers)} {}

  /// Takes the next four coefficients of each quarter, which `unit` scales, and returns their balanced digits.
  ISOWALK_AVX2_STEP Quad operator()(const Word* from, std::size_t quarter, double unit) {
    Quad x{load_cell(from), load_cell(from + quarter), load_cell(from + 2 * quarter), load_cell(from + 3 * quarter)};
    transpose(x);
    return {next(x[0], unit), next(x[1], unit), next(x[2], unit), next(x[3], unit)};
  }

  /// Adds each lane's last carry to the next lane's first digits, or with the `sign` of base^length to the first
  /// lane's. After three digits the carry is at most 2^(50 - 4 * 12) + 1, and stays in the fourth.
  ISOWALK_AVX2_STEP Quad come_round(const Quad& first, double sign) {
    const Cell out = less(carry_, integers);
    const Doubles signs{sign, 1, 1, 1};
    carry_ = {mul_add(_mm256_permute4x64_pd(out.re, 0b10'01'00'11), signs, each(integers)),
              mul_add(_mm256_permute4x64_pd(out.im, 0b10'01'00'11), signs, each(integers))};
    return {next(less(first[0], offset_), 1), next(less(first[1], offset_), 1), next(less(first[2], offset_), 1),
            first[3] + less(carry_, integers)};
  }

 private:
  ISOWALK_AVX2_STEP static Cell less(Cell a, double by) { return {opaque(a.re - by), opaque(a.im - by)}; }

  ISOWALK_AVX2_STEP Cell next(Cell value, double unit) {
    const Cell sum = scale_add(unit, value, carry_);
    const Doubles lift = each(integers - integers / base_);
    const Doubles drop = each((base_ - 1) * integers + offset_);
    carry_ = scale_add(1 / base_, sum, {lift, lift});
    return sum + scale_add(-base_, carry_, {drop, drop});
  }

  double base_, offset_;
  Cell carry_;  ///< Plus `integers`.
};

/// Stores digits as the FFT's input.
struct ToCells {
  static constexpr double offset = 0;
  ISOWALK_AVX2_STEP static void write(Word* to, Quad x, std::size_t at, std::size_t quarter) {
    transpose(x);
#pragma GCC unroll 4
    for (std::size_t t = 0; t < 4; ++t) store_cell(to + at + t * quarter, x[t]);
  }
};

/// Stores them as a number's words.
struct ToDigits {
  static constexpr double offset = integers;
  ISOWALK_AVX2_STEP static void write(Word* to, const Quad& x, std::size_t at, std::size_t quarter) {
    std::array<Doubles, 4> words;
#pragma GCC unroll 4
    for (std::size_t t = 0; t < 4; ++t) words[t] = blend<0xaa>(x[t].re, Doubles(Words(x[t].im) << 32));
    transpose(words[0], words[1], words[2], words[3]);
#pragma GCC unroll 4
    for (std::size_t t = 0; t < 4; ++t) store(to + (at + t * quarter) / 2, words[t]);
  }
};

/// Makes normal digits of the output of an inverse transform, which `unit` scales to the units of the digits.
template <class Output>
ISOWALK_AVX2_KERNEL void carry_coefficients(Word* to, const Word* from, const DigitRing& ring, double unit,
                                            double sign) {
  const std::size_t quarter = ring.length / 2;
  LaneCarry carry(ring.bits, Output::offset);
  const Quad first = carry(from, quarter, unit);
  for (std::size_t at = cell_words; at < quarter; at += cell_words)
    Output::write(to, carry(from + at, quarter, unit), at, quarter);
  Output::write(to, carry.come_round(first, sign), 0, quarter);
}

}  // namespace isowalk::detail::avx2
