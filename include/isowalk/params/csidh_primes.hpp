// What the sets of CSIDH and CTIDH are made of.
#pragma once

#include <array>
#include <string_view>

#include <isowalk/mp/factor.hpp>

namespace isowalk {

/// The next `size` primes of a set. The absolute values of their exponents sum to at most `bound`.
struct PrimeBatch {
  std::size_t size;
  int bound;

  friend constexpr bool operator==(const PrimeBatch&, const PrimeBatch&) = default;
};

namespace detail {

/// The first Count - 1 odd primes other than `missing`, and then `last`.
template <std::size_t Count>
constexpr std::array<Factor, Count> odd_primes_then(std::uint32_t last, std::uint32_t missing = 0) {
  std::array<Factor, Count> factors{};
  std::size_t count = 0;
  for (std::uint32_t n = 3; count + 1 < Count; n += 2) {
    if (n != missing && is_small_prime(n)) factors[count++] = {n, 1};
  }
  factors.back() = {last, 1};
  return factors;
}

}  // namespace detail
}  // namespace isowalk
