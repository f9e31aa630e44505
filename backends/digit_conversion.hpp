// The way between limbs and signed digits.
#pragma once

#include <algorithm>
#include <vector>

#include <isowalk/mp/natural.hpp>

#include "fft_tables.hpp"

namespace isowalk::backend::detail {

inline avx2::Word pack_digit(std::int32_t re, std::int32_t im) {
  return static_cast<std::uint32_t>(re) | avx2::Word{static_cast<std::uint32_t>(im)} << 32U;
}

/// The real part for 0, and the imaginary part for 1.
inline std::int64_t part_of(avx2::Word digit, unsigned part) { return static_cast<std::int32_t>(digit >> (32 * part)); }

inline std::int32_t unsigned_digit(std::span<const mp::Limb> limbs, std::size_t k, int bits) {
  const std::size_t bit = k * static_cast<std::size_t>(bits);
  const auto limb = [&](std::size_t at) { return at < limbs.size() ? limbs[at] : 0; };
  const mp::detail::DoubleLimb window = mp::detail::DoubleLimb{limb(bit / 64 + 1)} << 64U | limb(bit / 64);
  return static_cast<std::int32_t>(window >> (bit % 64)) & ((1 << bits) - 1);
}

/// Of a public number, modulo base^count - 1.
inline std::vector<std::int32_t> balanced_digits(const Natural& value, std::size_t count, int bits) {
  std::vector<std::int32_t> digits(count);
  std::int32_t carry = 0;
  for (std::size_t k = 0; k < count; ++k) {
    const std::int32_t digit = unsigned_digit(value.limbs(), k, bits) + carry;
    carry = digit >= 1 << (bits - 1) ? 1 : 0;
    digits[k] = digit - (carry << bits);
  }
  digits[0] += carry;
  return digits;
}

/// The limbs of a positive number that has these columns, each below 2^62.
template <std::invocable<std::size_t> Column>
void write_limbs(std::span<mp::Limb> limbs, std::size_t count, int bits, const Column& column) {
  __extension__ __int128 pending = 0;
  std::size_t k = 0;
  int shift = 0;
  for (mp::Limb& limb : limbs) {
    for (; shift < 64 && k < count; shift += bits, ++k) pending += static_cast<decltype(pending)>(column(k)) << shift;
    limb = static_cast<mp::Limb>(pending);
    pending >>= 64;
    shift -= 64;
  }
}

/// A vector for each digit.
inline AlignedWords as_vectors(std::span<const std::int32_t> digits) {
  AlignedWords words(4 * digits.size());
  for (std::size_t k = 0; k < digits.size(); ++k) std::fill_n(words.data() + 4 * k, 4, pack_digit(digits[k], 0));
  return words;
}

}  // namespace isowalk::backend::detail
