// What Montgomery arithmetic derives from a prime, by the same code at compile time and at run time.
#pragma once

#include <algorithm>
#include <array>

#include <isowalk/mp/detail/long_division.hpp>
#include <isowalk/mp/modulus.hpp>

namespace isowalk::mp::detail {

/// R = 2^(64 n) is at least 2^headroom_bits p. The slack pays for unreduced operands and for sums of products.
inline constexpr std::size_t headroom_bits = 7;

constexpr std::size_t montgomery_limbs(std::size_t bits) { return limbs_for(bits + headroom_bits); }

template <std::size_t Capacity>
struct MontgomeryConstants {
  constexpr explicit MontgomeryConstants(std::span<const Limb> value)
      : bits(bit_length_vartime(value)), limbs(montgomery_limbs(bits)), inverse(negated_inverse(value[0])) {
    std::copy_n(value.begin(), limbs_for(bits), prime.begin());
    add(twice.data(), prime.data(), prime.data(), limbs);
    sub(minus_twice.data(), minus_twice.data(), twice.data(), limbs);
    successor = prime;
    add_word(successor.data(), 1, limbs);
    while (successor[zero_limbs] == 0) ++zero_limbs;
    std::array<Limb, 2 * Capacity + 2> power{};
    std::array<Limb, Capacity> divisor = prime;
    power[2 * limbs] = 1;
    divide_vartime(power.data(), 2 * limbs + 2, divisor.data(), limbs_for(bits));
    std::copy_n(power.begin(), limbs_for(bits), radix_squared.begin());
  }

  std::size_t bits;
  std::size_t limbs;
  std::size_t zero_limbs = 0;  ///< At the low end of p + 1.
  Limb inverse;                ///< -1/p mod 2^64.
  std::array<Limb, Capacity> prime{};
  std::array<Limb, Capacity> twice{};
  std::array<Limb, Capacity> minus_twice{};    ///< R - 2p.
  std::array<Limb, Capacity> successor{};      ///< p + 1.
  std::array<Limb, Capacity> radix_squared{};  ///< R^2 mod p.
};

}  // namespace isowalk::mp::detail
