#pragma once

#include <concepts>
#include <string_view>

#include <isowalk/mp/modulus.hpp>

namespace isowalk {

/// p = 4 (the product of `primes`) - 1, for odd primes in ascending order. Exponents lie in [-bound, bound].
template <class P>
concept CsidhParams = requires {
  { P::name } -> std::convertible_to<std::string_view>;
  { P::primes } -> std::convertible_to<std::span<const Factor>>;
  requires P::bound >= 1 && P::bound <= 127;
};

namespace params {

/// Castryck, Lange, Martindale, Panny and Renes. A baseline for comparison; its quantum security is disputed.
struct Csidh512 {
  static constexpr std::string_view name = "csidh-512";
  static constexpr int bound = 5;
  /// The first 73 odd primes, and 587.
  static constexpr auto primes = [] {
    std::array<Factor, 74> factors{};
    std::size_t count = 0;
    for (std::uint32_t n = 3; count < 73; n += 2) {
      if (is_small_prime(n)) factors[count++] = {n, 1};
    }
    factors.back() = {587, 1};
    return factors;
  }();
};

}  // namespace params

template <CsidhParams P>
struct CsidhPrime {
  static constexpr auto value = mp::detail::smooth_minus_one<mp::detail::product_bits(P::primes)>(4, P::primes);
};

}  // namespace isowalk
