#pragma once

#include <cstdint>
#include <span>

#include <isowalk/mp/natural.hpp>

namespace isowalk {

/// The largest prime degree of one isogeny.
inline constexpr std::uint32_t max_degree = 65535;

/// prime^exponent.
struct Factor {
  std::uint32_t prime = 0;
  std::uint32_t exponent = 1;

  friend constexpr bool operator==(const Factor&, const Factor&) = default;
};

namespace detail {

/// Words whose product is that of the factors.
[[gnu::noinline]] inline Buffer<mp::Limb> packed_in_words(std::span<const Factor> factors) {
  Buffer<mp::Limb> words{1};
  for (const Factor& factor : factors) {
    for (std::uint32_t k = 0; k < factor.exponent; ++k) {
      if (mp::detail::high(mp::detail::DoubleLimb{words.back()} * factor.prime) != 0) words.push_back(1);
      words.back() *= factor.prime;
    }
  }
  return words;
}

}  // namespace detail

/// The number that has this factorisation: 1 for none. Variable time.
[[gnu::noinline]] inline Natural product(std::span<const Factor> factors) {
  Natural result(1);
  for (const mp::Limb word : detail::packed_in_words(factors)) result *= word;
  return result;
}

/// n divided by the product of the factors, rounded down.
[[gnu::noinline]] inline Natural quotient(Natural n, std::span<const Factor> factors) {
  for (const mp::Limb word : detail::packed_in_words(factors)) n = std::move(n) / word;
  return n;
}

/// prime^exponent, in variable time.
inline Natural power(const Factor& factor) { return product({&factor, 1}); }

namespace detail {

/// By insertion, which compiles in a tenth of std::sort's time. A side has under a thousand factors.
[[gnu::cold]] inline Buffer<Factor> sorted_by(std::span<const Factor> factors,
                                              bool (*is_before)(const Factor&, const Factor&)) {
  Buffer<Factor> sorted(factors.size());
  for (std::size_t k = 0; k < factors.size(); ++k) {
    std::size_t place = k;
    for (; place > 0 && is_before(factors[k], sorted[place - 1]); --place) sorted[place] = sorted[place - 1];
    sorted[place] = factors[k];
  }
  return sorted;
}

}  // namespace detail

/// By trial division.
constexpr bool is_small_prime(std::uint32_t n) {
  for (std::uint64_t divisor = 2; divisor * divisor <= n; ++divisor) {
    if (n % divisor == 0) return false;
  }
  return n >= 2;
}

}  // namespace isowalk
