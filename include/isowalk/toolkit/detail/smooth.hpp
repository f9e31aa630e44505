// The small primes of an integer, and what is left of it.
#pragma once

#include <vector>

#include <isowalk/core/progress.hpp>
#include <isowalk/core/result.hpp>
#include <isowalk/hash/seeded_random.hpp>
#include <isowalk/mp/detail/lehmer.hpp>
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

/// Divides n > 0 by the prime as often as it goes, up to `most` times, and returns how often.
[[gnu::noinline]] inline std::uint32_t divide_out(Natural& n, std::uint32_t prime, std::uint32_t most = UINT32_MAX) {
  if (most == 0 || n % prime != 0) return 0;
  mp::Limb word = prime;
  std::uint32_t per_word = 1, count = 0;
  for (; word <= UINT64_MAX / prime; ++per_word) word *= prime;
  mp::Limb rest = 0;
  for (; most - count >= per_word && (rest = n % word) == 0; count += per_word) n = std::move(n) / word;
  if (most - count < per_word) rest = n % word;
  mp::Limb last = 1;
  for (; count < most && rest % prime == 0; ++count, rest /= prime) last *= prime;
  n = std::move(n) / last;
  return count;
}

/// By trial division, for n >= 1. One remainder serves four odd divisors.
[[gnu::noinline]] inline Factored factor_smooth_part(const Natural& n) {
  Factored result{{}, n};
  Natural& rest = result.rough;
  const auto take = [&](std::uint32_t prime) {
    if (const std::uint32_t exponent = divide_out(rest, prime)) result.smooth.push_back({prime, exponent});
  };
  take(2);
  for (std::uint32_t first = 3; first <= max_degree; first += 8) {
    const mp::Limb lowest = rest.limbs()[0];
    const bool is_word = rest.limbs().size() == 1;
    if (is_word && lowest < mp::Limb{first} * first) {
      if (lowest > 1 && lowest <= max_degree) take(static_cast<std::uint32_t>(lowest));
      break;
    }
    const mp::Limb residue = is_word ? lowest : rest % (mp::Limb{first} * (first + 2) * (first + 4) * (first + 6));
    for (std::uint32_t divisor = first; divisor < first + 8 && divisor <= max_degree; divisor += 2) {
      if (residue % divisor == 0) take(divisor);
    }
  }
  return result;
}

struct ExtendedGcd {
  Natural gcd;
  Natural factor;  ///< Below the modulus. It takes the value to the gcd, modulo that.
};

[[gnu::noinline]] inline ExtendedGcd extended_gcd(const Natural& value, const Natural& modulus) {
  const Natural rest = value % modulus;
  isowalk::detail::Buffer<mp::Limb> gcd(modulus.limbs().size()), factor(gcd.size());
  std::ranges::copy(rest.limbs(), gcd.begin());
  mp::detail::lehmer::extended_gcd_vartime(gcd, factor, modulus.limbs());
  return {Natural(gcd), Natural(factor)};
}

/// For k >= 1. It works on Naturals, since a field needs a modulus that is 3 mod 4.
[[gnu::noinline]] inline Natural power_modulo(const Natural& base, const Natural& k, const Natural& n,
                                              const Progress& progress) {
  Natural value = base % n;
  for (std::size_t bit = k.bit_length() - 1; bit-- > 0;) {
    progress("raising to a power", 0);
    value = value * value % n;
    if (k.bit(bit)) value = value * base % n;
  }
  return value;
}

/// For n > max_degree with no small prime. Rounds of Miller and Rabin's test, to bases that are hashed from n.
[[gnu::cold]] inline bool is_probable_prime(const Natural& n, const Progress& progress) {
  constexpr int rounds = 32;
  SeededRandom random(n.hex());
  std::vector<std::uint8_t> bytes(n.bit_length() / 8 + 8);
  for (int round = 0; round < rounds; ++round) {
    const auto power_mod_n = [&](const Natural& a, const Natural& k) { return power_modulo(a, k, n, progress); };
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
[[gnu::noinline]] inline std::vector<Factor> smooth_factors(const Factored& n, std::string_view what) {
  if (n.rough != Natural(1)) throw not_smooth(what);
  return n.smooth;
}

}  // namespace isowalk::vartime::detail
