#pragma once

#include <isowalk/mp/factor.hpp>
#include <isowalk/mp/natural_arithmetic.hpp>

namespace isowalk::detail {

/// The integers modulo a smooth N, for public values below N. Like Natural, it takes variable time.
class SmoothRing {
 public:
  explicit SmoothRing(std::span<const Factor> factors) : factors_(factors), modulus_(product(factors)) {}

  [[nodiscard]] Natural add(const Natural& a, const Natural& b) const { return (a + b) % modulus_; }
  [[nodiscard]] Natural negate(const Natural& a) const { return (modulus_ - a) % modulus_; }
  [[nodiscard]] Natural subtract(const Natural& a, const Natural& b) const { return add(a, negate(b)); }
  [[nodiscard]] Natural multiply(const Natural& a, const Natural& b) const { return a * b % modulus_; }

  [[nodiscard]] bool is_unit(const Natural& a) const {
    return std::ranges::all_of(factors_, [&](const Factor& factor) { return a % factor.prime != 0; });
  }

  /// Garner's method gives it modulo each prime, and each of Newton's steps doubles the exponents.
  [[nodiscard]] Natural inverse(const Natural& unit) const {
    if (!is_unit(unit)) throw std::domain_error("the value has no inverse");
    Natural y;
    Natural place(1);
    for (const Factor& factor : factors_) {
      const mp::Limb prime = factor.prime;
      const mp::Limb step = unit % prime * (place % prime) % prime;
      mp::Limb digit = 0;
      for (mp::Limb value = unit % prime * (y % prime) % prime; value != 1; value = (value + step) % prime) ++digit;
      y += place * digit;
      place *= prime;
    }
    for (Natural check = multiply(unit, y); check != Natural(1); check = multiply(unit, y)) {
      y = subtract(add(y, y), multiply(y, check));
    }
    return y;
  }

  /// The value that is 1 modulo each factor whose prime does not divide `a`, and 0 modulo the others.
  [[nodiscard]] Natural unit_part(const Natural& a) const {
    std::vector<Factor> where_unit;
    std::vector<Factor> elsewhere;
    for (const Factor& factor : factors_) (a % factor.prime != 0 ? where_unit : elsewhere).push_back(factor);
    const Natural vanishing = product(elsewhere);
    return multiply(vanishing, inverse(add(vanishing, product(where_unit))));
  }

  /// `if_one` modulo the factors at which `part` is 1, and `if_zero` modulo those at which it is 0.
  [[nodiscard]] Natural choose(const Natural& part, const Natural& if_one, const Natural& if_zero) const {
    return add(if_zero, multiply(part, subtract(if_one, if_zero)));
  }

 private:
  std::span<const Factor> factors_;
  Natural modulus_;
};

}  // namespace isowalk::detail
