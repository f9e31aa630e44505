#pragma once

#include <type_traits>

#include <isowalk/mp/natural.hpp>

namespace isowalk::detail {

/// (a, k) -> a^k mod n, for a < n and k >= 1.
template <class Power>
concept ModularPower = std::is_invocable_r_v<Natural, const Power&, const Natural&, const Natural&>;

/// One round of Miller and Rabin's test, for an odd n >= 3 and 0 < base < n. With n - 1 = 2^s d and d odd, a prime has
/// base^d = 1, or base^(2^r d) = -1 for some r < s. A composite passes for at most a quarter of the bases.
template <ModularPower Power>
bool is_strong_probable_prime_vartime(const Natural& n, const Natural& base, const Power& power_mod_n) {
  const Natural minus_one = n - 1;
  Natural d = minus_one;
  std::size_t s = 0;
  for (; d.is_even(); ++s) d = d / 2;
  Natural x = power_mod_n(base, d);
  if (x == Natural(1)) return true;
  for (std::size_t r = 1; r < s && x != minus_one; ++r) x = power_mod_n(x, Natural(2));
  return x == minus_one;
}

}  // namespace isowalk::detail
