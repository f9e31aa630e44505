// The two ways to name a prime p = 3 mod 4: as a type, or as a value.
#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include <isowalk/mp/factor.hpp>

namespace isowalk {

/// A type whose `value` is the prime, as a constexpr array of limbs.
template <class M>
concept StaticModulus = requires {
  typename std::integral_constant<mp::Limb, M::value[0]>;
  std::span<const mp::Limb>(M::value);
};

/// A prime known only at run time. `MaxBits` sets the storage of each element; the work follows the prime's own size.
template <std::size_t MaxBits>
  requires(MaxBits <= max_prime_bits)
class RuntimeModulus {
 public:
  static constexpr std::size_t max_bits = MaxBits;  ///< The longest prime that this type holds.

  /// Throws std::invalid_argument unless it fits and is 3 mod 4. Primality is not tested.
  explicit RuntimeModulus(Natural prime) : prime_(std::move(prime)) {
    if (prime_.bit_length() > MaxBits) {
      throw std::invalid_argument(
          detail::phrase({"the prime has ", prime_.bit_length(), " bits, but this modulus type holds ", MaxBits}));
    }
    if (prime_ % 4 != 3) throw std::invalid_argument("the prime must be 3 mod 4");
  }

  [[nodiscard]] const Natural& prime() const { return prime_; }

 private:
  Natural prime_;
};

namespace detail {

template <class M>
inline constexpr bool is_runtime_modulus = false;
template <std::size_t MaxBits>
inline constexpr bool is_runtime_modulus<RuntimeModulus<MaxBits>> = true;

}  // namespace detail

/// A prime p = 3 mod 4, known at compile time or at run time.
template <class M>
concept Modulus = StaticModulus<M> || detail::is_runtime_modulus<M>;

namespace mp::detail {

/// At least the bit length of the product.
constexpr std::size_t product_bits(std::span<const Factor> factors) {
  std::size_t bits = 0;
  for (const Factor& factor : factors) {
    bits += static_cast<std::size_t>(32 - std::countl_zero(factor.prime)) * factor.exponent;
  }
  return bits;
}

/// cofactor * (all the factors) - 1. Factors are gathered into whole limbs to stay within constexpr step limits.
template <std::size_t Bits, class... Lists>
constexpr auto smooth_minus_one(Limb cofactor, const Lists&... lists) {
  std::array<Limb, limbs_for(Bits) + 2> value{1};
  std::size_t used = 1;
  Limb pending = cofactor;
  const auto flush = [&] {
    value[used] = mul_word(value.data(), value.data(), std::exchange(pending, 1), used);
    if (value[used] != 0) ++used;
  };
  for (const std::span<const Factor> factors : {std::span<const Factor>(lists)...}) {
    for (const Factor& factor : factors) {
      for (std::uint32_t k = 0; k < factor.exponent; ++k) {
        if (high(DoubleLimb{pending} * factor.prime) != 0) flush();
        pending *= factor.prime;
      }
    }
  }
  flush();
  sub_word(value.data(), 1, used);
  return value;
}

}  // namespace mp::detail

/// The product of the factors, minus 1: SmoothPrime<Factor{2, 216}, Factor{3, 137}> is SIKE's p434.
template <Factor... Factors>
struct SmoothPrime {
  /// Of p + 1.
  static constexpr std::array factors{Factors...};
  /// The limbs of p, lowest first.
  static constexpr auto value = mp::detail::smooth_minus_one<mp::detail::product_bits(factors)>(1, factors);
};

}  // namespace isowalk
