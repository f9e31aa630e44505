// The FFT on NEON. Two registers make a vector of four lanes, so its 32 registers hold what AVX2's 16 do. Every value
// then meets the same roundings as there, with each product fused, and backends/digits/fft/shape.hpp bounds both.
//
//            low register      high register
//          +-------+-------+ +-------+-------+
//          | lane 0| lane 1| | lane 2| lane 3|     64 bits each
//          +-------+-------+ +-------+-------+
#pragma once

#include "../fft/ring.hpp"
#include "digits.hpp"

namespace isowalk::detail::neon {

inline constexpr std::size_t lanes = 4;
inline constexpr bool joins_passes = true;

template <class Register>
struct Registers {
  ISOWALK_NEON_STEP friend Registers operator+(Registers a, Registers b) { return {a.low + b.low, a.high + b.high}; }
  ISOWALK_NEON_STEP friend Registers operator-(Registers a, Registers b) { return {a.low - b.low, a.high - b.high}; }
  ISOWALK_NEON_STEP friend Registers operator*(Registers a, Registers b) { return {a.low * b.low, a.high * b.high}; }
  ISOWALK_NEON_STEP friend Registers operator-(Registers a) { return {-a.low, -a.high}; }
  ISOWALK_NEON_STEP friend Registers operator^(Registers a, Registers b) { return {a.low ^ b.low, a.high ^ b.high}; }
  ISOWALK_NEON_STEP friend Registers operator|(Registers a, Registers b) { return {a.low | b.low, a.high | b.high}; }
  ISOWALK_NEON_STEP friend Registers operator>>(Registers a, int bits) { return {a.low >> bits, a.high >> bits}; }
  ISOWALK_NEON_STEP friend Registers operator<<(Registers a, int bits) { return {a.low << bits, a.high << bits}; }

  Register low, high;
};

using Words = Registers<uint64x2_t>;
using Doubles = Registers<float64x2_t>;

template <class Vector>
ISOWALK_NEON_STEP Vector load(const Word* from) {
  using Register = decltype(Vector::low);
  return {load_register<Register>(from), load_register<Register>(from + 2)};
}
template <class Register>
ISOWALK_NEON_STEP void store(Word* to, Registers<Register> value) {
  store_register(to, value.low);
  store_register(to + 2, value.high);
}

template <class Vector>
ISOWALK_NEON_STEP Vector broadcast(Word value) {
  const auto both = decltype(Vector::low)(vdupq_n_u64(value));
  return {both, both};
}
ISOWALK_NEON_STEP Doubles each(double value) { return {vdupq_n_f64(value), vdupq_n_f64(value)}; }
ISOWALK_NEON_STEP Doubles ones_after(double first) { return {float64x2_t{first, 1}, vdupq_n_f64(1)}; }

ISOWALK_NEON_STEP Words as_words(Doubles value) { return {uint64x2_t(value.low), uint64x2_t(value.high)}; }
ISOWALK_NEON_STEP Doubles as_doubles(Words value) { return {float64x2_t(value.low), float64x2_t(value.high)}; }

/// The same value, with its origin hidden, so that the compiler does not regroup it. These keep their order, or g++
/// would load a whole square early and spill it.
ISOWALK_NEON_STEP Doubles opaque(Doubles value) {
  asm volatile("" : "+w"(value.low), "+w"(value.high));
  return value;
}

/// a b + c, rounded once.
ISOWALK_NEON_STEP Doubles mul_add(Doubles a, Doubles b, Doubles c) {
  return {vfmaq_f64(c.low, a.low, b.low), vfmaq_f64(c.high, a.high, b.high)};
}

/// The low 32 bits of each lane of `low`, under the high 32 bits of `high`.
ISOWALK_NEON_STEP Words join_halves(Words low, Words high) {
  const uint64x2_t mask = vdupq_n_u64(0xffff'ffff);
  return {vbslq_u64(mask, low.low, high.low), vbslq_u64(mask, low.high, high.high)};
}

/// Each lane moves up by one, and the top lane comes round.
ISOWALK_NEON_STEP Doubles rotate_lanes(Doubles value) {
  return {vextq_f64(value.high, value.low, 1), vextq_f64(value.low, value.high, 1)};
}

using Rows = std::array<Doubles, lanes>;

ISOWALK_NEON_STEP void transpose(Rows& x) {
  const auto [a, b, c, d] = x;
  x[0] = {vzip1q_f64(a.low, b.low), vzip1q_f64(c.low, d.low)};
  x[1] = {vzip2q_f64(a.low, b.low), vzip2q_f64(c.low, d.low)};
  x[2] = {vzip1q_f64(a.high, b.high), vzip1q_f64(c.high, d.high)};
  x[3] = {vzip2q_f64(a.high, b.high), vzip2q_f64(c.high, d.high)};
}

#define ISOWALK_KERNEL ISOWALK_NEON_KERNEL
#define ISOWALK_STEP ISOWALK_NEON_STEP
#include "../fft/four_lanes.ipp"
#undef ISOWALK_KERNEL
#undef ISOWALK_STEP

}  // namespace isowalk::detail::neon
