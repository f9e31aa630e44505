#pragma once

#include <cstdint>
#include <span>

#include <isowalk/mp/natural.hpp>

namespace isowalk {

/// prime^exponent.
struct Factor {
  std::uint32_t prime = 0;
  std::uint32_t exponent = 1;

  friend constexpr bool operator==(const Factor&, const Factor&) = default;
};

inline Natural product(std::span<const Factor> factors) {
  Natural result(1);
  for (const Factor& factor : factors) {
    for (std::uint32_t k = 0; k < factor.exponent; ++k) result *= factor.prime;
  }
  return result;
}

/// n divided by the product of the factors, rounded down.
inline Natural quotient(Natural n, std::span<const Factor> factors) {
  for (const Factor& factor : factors) {
    for (std::uint32_t k = 0; k < factor.exponent; ++k) n = n / factor.prime;
  }
  return n;
}

inline Natural power(const Factor& factor) { return product({&factor, 1}); }

/// By trial division.
constexpr bool is_small_prime(std::uint32_t n) {
  for (std::uint64_t divisor = 2; divisor * divisor <= n; ++divisor) {
    if (n % divisor == 0) return false;
  }
  return n >= 2;
}

}  // namespace isowalk
