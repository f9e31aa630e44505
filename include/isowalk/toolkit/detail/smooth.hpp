// The small primes of an integer, and what is left of it.
#pragma once

#include <vector>

#include <isowalk/core/progress.hpp>
#include <isowalk/core/result.hpp>
#include <isowalk/hash/seeded_random.hpp>
#include <isowalk/mp/detail/miller_rabin.hpp>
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
  SeededRandom random(n.hex());
  std::vector<std::uint8_t> bytes(n.bit_length() / 8 + 8);
  for (int round = 0; round < rounds; ++round) {
    // On Naturals, since a field needs n = 3 mod 4.
    const auto power_mod_n = [&](const Natural& a, const Natural& k) {
      Natural value = a;
      for (std::size_t bit = k.bit_length() - 1; bit-- > 0;) {
        progress("testing a prime", static_cast<double>(round) / rounds);
        value = value * value % n;
        if (k.bit(bit)) value = value * a % n;
      }
      return value;
    };
    random.fill(bytes);
    const Natural base = Natural::from_bytes(bytes) % (n - 1) + 1;
    if (!isowalk::detail::is_strong_probable_prime_vartime(n, base, power_mod_n)) return false;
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
