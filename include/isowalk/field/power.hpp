#pragma once

#include <algorithm>

#include <isowalk/ct/detail/buffer.hpp>
#include <isowalk/field/concepts.hpp>
#include <isowalk/mp/scalar.hpp>

namespace isowalk {

/// base^exponent by sliding windows. Timing depends on the exponent, which is public, and not on the base.
template <FieldElement F>
F power(const F& base, const Natural& exponent) {
  const std::size_t bits = exponent.bit_length();
  if (bits == 0) return base.field().one();
  const std::size_t window = bits <= 24 ? 1 : bits <= 512 ? 4 : 6;

  detail::Buffer<F> odd_powers{base};
  if (window > 1) {
    const F square = sqr(base);
    while (odd_powers.size() < std::size_t{1} << (window - 1)) odd_powers.push_back(odd_powers.back() * square);
  }

  F result = base;
  for (std::size_t end = bits; end > 0;) {
    if (!exponent.bit(end - 1)) {
      result = sqr(result);
      --end;
      continue;
    }
    std::size_t begin = end - std::min(end, window);
    while (!exponent.bit(begin)) ++begin;
    std::size_t digit = 0;
    for (std::size_t k = end; k-- > begin;) {
      digit = 2 * digit + (exponent.bit(k) ? 1 : 0);
      if (end != bits) result = sqr(result);
    }
    result = end == bits ? odd_powers[digit / 2] : result * odd_powers[digit / 2];
    end = begin;
  }
  return result;
}

/// base^exponent for a secret exponent, by squaring and always multiplying. Timing depends only on its width.
template <FieldElement F>
F power(const F& base, const Scalar& exponent) {
  F result = base.field().one();
  for (std::size_t k = exponent.bits(); k-- > 0;) {
    result = sqr(result);
    result = select(exponent.bit(k), result * base, result);
  }
  return result;
}

}  // namespace isowalk
