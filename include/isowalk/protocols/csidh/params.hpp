// CSIDH's kind of parameter set.
#pragma once

#include <concepts>
#include <string_view>

#include <isowalk/core/cost.hpp>
#include <isowalk/mp/modulus.hpp>

namespace isowalk {

/// p = 4 (the product of `primes`) - 1, for odd primes in ascending order. Exponents lie in [-bound, bound].
template <class P>
concept CsidhParams = requires {
  { P::name } -> std::convertible_to<std::string_view>;
  { P::primes } -> std::convertible_to<std::span<const Factor>>;
  requires P::bound >= 1 && P::bound <= 127;
};

/// The set's prime, as a `Modulus`.
template <CsidhParams P>
struct CsidhPrime {
  static constexpr auto value = mp::detail::smooth_minus_one<mp::detail::product_bits(P::primes)>(4, P::primes);
};

/// The bytes of a public key, and of a shared value.
template <CsidhParams P>
inline constexpr std::size_t csidh_key_size = (mp::detail::bit_length_vartime(CsidhPrime<P>::value) + 7) / 8;

/// What is known against it.
inline constexpr std::string_view csidh_status =
    "CSIDH is a baseline for comparison; its quantum security is disputed; for research only";

/// What CSIDH plans for unless it is told otherwise. Sums of products in Fp are not lazy.
inline constexpr CostModel csidh_costs{.sqr = 1, .product = 1.2, .reduce = 0, .invert = 100, .karatsuba_length = 3};

}  // namespace isowalk
