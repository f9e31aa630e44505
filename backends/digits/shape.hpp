#pragma once

#include <algorithm>
#include <cstddef>

namespace isowalk::backend::detail {

/// How the numbers modulo one prime are cut into digits.
struct DigitShape {
  std::size_t length = 0;        ///< The digits that are stored.
  int bits = 0;                  ///< In each. The base is 2^bits.
  std::size_t used = 0;          ///< The digits that a number can reach. The others are zero.
  std::size_t radix_digits = 0;  ///< Montgomery's R is base^radix_digits, less 1 for the FFT.
  std::size_t max_products = 0;  ///< Of normal numbers, in one sum. A product of weights v and w counts as v w.

  [[nodiscard]] constexpr std::size_t radix_bits() const { return radix_digits * static_cast<std::size_t>(bits); }
  /// Of any element, so that any two can be multiplied as they are.
  [[nodiscard]] constexpr unsigned max_weight() const { return max_products >= 9 ? 3 : 2; }
};

constexpr std::size_t used_digits(std::size_t prime_bits, int bits) {
  return std::max<std::size_t>((prime_bits + 1) / static_cast<std::size_t>(bits) + 1, 2);
}

/// `make.operator()<Size>()` for the one size that is asked for. It compiles the others of that range too.
template <std::size_t Least, std::size_t Most, class Make>
auto for_size(std::size_t size, const Make& make) {
  if constexpr (Least < Most) {
    if (size > Least) return for_size<Least + 1, Most>(size, make);
  }
  return make.template operator()<Least>();
}

}  // namespace isowalk::backend::detail
