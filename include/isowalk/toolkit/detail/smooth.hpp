// The small primes of an integer, and what is left of it.
#pragma once

#include <vector>

#include <isowalk/core/progress.hpp>
#include <isowalk/core/result.hpp>
#include <isowalk/hash/seeded_random.hpp>
#include <isowalk/mp/factor.hpp>
#include <isowalk/mp/natural_arithmetic.hpp>

namespace isowalk::vartime::detail {

using isowalk::detail::in_brief;
using isowalk::detail::phrase;

struct Factored {
  std::vector<Factor> smooth;  ///< The primes up to max_degree, ascending.
  Natural rough{1};            ///< The product of all larger ones.
};

/// By trial division, for n >= 1.
[[gnu::cold]] inline Factored factor_smooth_part(const Natural& n) {
  Factored result{{}, n};
  Natural& rest = result.rough;
  for (std::uint32_t divisor = 2; divisor <= max_degree && rest != Natural(1); divisor += divisor == 2 ? 1 : 2) {
    Factor factor{divisor, 0};
    for (; rest % divisor == 0; ++factor.exponent) rest = rest / divisor;
    if (factor.exponent > 0) result.smooth.push_back(factor);
  }
  return result;
}

/// For n > max_degree with no small prime. Rounds of Miller and Rabin's test, to bases that are hashed from n.
[[gnu::cold]] inline bool is_probable_prime(const Natural& n, const Progress& progress) {
  constexpr int rounds = 32;
  const Natural one(1), minus_one = n - 1;
  std::size_t twos = 0;
  while (!minus_one.bit(twos)) ++twos;
  SeededRandom random(n.hex());
  std::vector<std::uint8_t> bytes(n.bit_length() / 8 + 8);
  for (int round = 0; round < rounds; ++round) {
    random.fill(bytes);
    const Natural base = Natural::from_bytes(bytes) % minus_one + 1;
    Natural value = one;
    for (std::size_t bit = minus_one.bit_length(); bit-- > twos;) {
      progress("testing a prime", static_cast<double>(round) / rounds);
      value = value * value % n;
      if (minus_one.bit(bit)) value = value * base % n;
    }
    if (value == one) continue;
    for (std::size_t k = 1; k < twos && value != minus_one; ++k) value = value * value % n;
    if (value != minus_one) return false;
  }
  return true;
}

[[gnu::cold]] inline Refusal not_smooth(std::string_view what) {
  return {Cause::order_not_smooth, phrase({what, " has a prime factor above the limit of ", max_degree})};
}

/// Throws a Refusal unless there is no other prime.
inline std::vector<Factor> smooth_factors(const Factored& n, std::string_view what) {
  if (n.rough != Natural(1)) throw not_smooth(what);
  return n.smooth;
}

}  // namespace isowalk::vartime::detail
