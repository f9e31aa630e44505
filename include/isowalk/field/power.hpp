#pragma once

#include <algorithm>

#include <isowalk/ct/detail/inline_buffer.hpp>
#include <isowalk/field/concepts.hpp>
#include <isowalk/mp/scalar.hpp>

namespace isowalk {
namespace detail {

/// The base to a public power, by sliding windows. The exponent is these limbs without their `lowest` bits.
template <FieldElement F>
F power_of_limbs(const F& base, std::span<const mp::Limb> limbs, std::size_t lowest = 0) {
  const std::size_t bits = std::max(mp::detail::bit_length_vartime(limbs), lowest) - lowest;
  if (bits == 0) return base.field().one();
  const auto bit = [&](std::size_t k) {
    return limbs[(k + lowest) / mp::limb_bits] >> (k + lowest) % mp::limb_bits & 1U;
  };
  const std::size_t window = bits <= 24 ? 1 : bits <= 512 ? 4 : 6;

  InlineBuffer<F, 32> odd_powers(std::size_t{1} << (window - 1));
  odd_powers[0] = base;
  if (window > 1) {
    const F square = sqr(base);
    for (std::size_t k = 1; k < odd_powers.size(); ++k) odd_powers[k] = odd_powers[k - 1] * square;
  }

  F result = base;
  for (std::size_t end = bits; end > 0;) {
    if (bit(end - 1) == 0) {
      result = sqr(result);
      --end;
      continue;
    }
    std::size_t begin = end - std::min(end, window);
    while (bit(begin) == 0) ++begin;
    std::size_t digit = 0;
    for (std::size_t k = end; k-- > begin;) {
      digit = 2 * digit + bit(k);
      if (end != bits) result = sqr(result);
    }
    result = end == bits ? odd_powers[digit / 2] : result * odd_powers[digit / 2];
    end = begin;
  }
  return result;
}

}  // namespace detail

/// base^exponent by sliding windows. Timing depends on the exponent, which is public, and not on the base.
template <FieldElement F>
F power(const F& base, const Natural& exponent) {
  return detail::power_of_limbs(base, exponent.limbs());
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
