#pragma once

#include <isowalk/mp/factor.hpp>
#include <isowalk/protocols/sidh/detail/secret_space.hpp>

namespace isowalk::detail {

/// The x < N that is -1 modulo this factor and 0 modulo the rest, found a digit at a time in base `prime`.
[[gnu::cold]] inline Natural minus_one_at(const Factor& factor, const Natural& order) {
  const mp::Limb prime = factor.prime;
  const Natural rest = quotient(order, {&factor, 1});
  const mp::Limb residue = rest % prime;
  mp::Limb minus_inverse = 1;
  while ((minus_inverse * residue + 1) % prime != 0) ++minus_inverse;

  Natural x;
  Natural place = rest;
  Natural carry(1);  // (x + 1) / prime^k.
  for (std::uint32_t k = 0; k < factor.exponent; ++k, place *= prime) {
    const mp::Limb digit = carry % prime * minus_inverse % prime;
    x += place * digit;
    carry += rest * digit;
    carry = carry / prime;
  }
  return x;
}

/// The square roots of 1 modulo a smooth N: a sign for each factor, joined by the Chinese remainder theorem.
class MaskSpace {
 public:
  [[gnu::cold]] explicit MaskSpace(std::span<const Factor> factors)
      : order_(product(factors)), modulus_(widen(order_)), one_(widen(Natural(1))) {
    for (const Factor& factor : factors) {
      if (factor == Factor{2, 1}) continue;  // 1 = -1.
      const Scalar minus_idempotent = widen(minus_one_at(factor, order_));
      Scalar& flip = flips_.emplace_back(minus_idempotent);
      flip.add_mod_if(ct::Choice::from_bit(1), minus_idempotent, modulus_);
      // From 8 upwards, 1 + 2^(e - 1) and its negative are roots too.
      if (factor.prime == 2 && factor.exponent >= 3) flips_.push_back(widen(order_ / 2));
    }
  }

  /// Uniform, in constant time.
  template <RandomSource Random>
  Scalar draw(Random& random) const {
    const Scalar signs = random_bits(random, flips_.size());
    Scalar mask = one_;
    for (std::size_t k = 0; k < flips_.size(); ++k) mask.add_mod_if(signs.bit(k), flips_[k], modulus_);
    return mask;
  }

  /// Timing shows only the answer.
  [[nodiscard]] bool contains(const Scalar& mask) const {
    if (mask.bits() != modulus_.bits()) return false;
    Scalar square(mask.bits());
    for (std::size_t k = mask.bits(); k-- > 0;) {
      square.add_mod_if(ct::Choice::from_bit(1), square, modulus_);
      square.add_mod_if(mask.bit(k), mask, modulus_);
    }
    return ct::declare_public(mask.is_below(modulus_) & square.equals(one_));
  }

  [[nodiscard]] static Refusal not_a_mask() {
    return {Cause::bad_mask, "the mask must be below the other party's degree, and square to 1 modulo it"};
  }

  [[nodiscard]] Scalar from_natural_vartime(const Natural& value) const {
    if (value >= order_ || !contains(widen(value))) throw not_a_mask();
    return widen(value);
  }

 private:
  [[nodiscard, gnu::cold]] Scalar widen(const Natural& value) const {
    return Scalar::from_natural_vartime(value, order_.bit_length());
  }

  Natural order_;
  Scalar modulus_;
  Scalar one_;
  Buffer<Scalar> flips_;  ///< Adding one of these changes the root at one factor and nowhere else.
};

}  // namespace isowalk::detail
