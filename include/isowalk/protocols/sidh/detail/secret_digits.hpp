// The secrets of terSIDH, binSIDH and MD-SIDH, each held as one integer so that it is drawn and stored like any other.
//
// That integer is in a mixed radix, with a digit for each factor of the degree N, from the least prime up. In terSIDH
// it is the scheme's digit, in binSIDH that less 1, and in MD-SIDH the exponent in d. What lies above them is MD-SIDH's
// s.
#pragma once

#include <isowalk/params/detail/scheme_rules.hpp>
#include <isowalk/protocols/sidh/detail/mask_space.hpp>

namespace isowalk::detail {

constexpr std::uint32_t radix_at(SecretForm form, const Factor& factor) {
  if (form == SecretForm::divisor) return factor.exponent + 1;
  return form == SecretForm::ternary ? 3 : 2;
}

/// The secrets of any form lie below this.
[[gnu::cold]] inline Natural secret_bound(SecretForm form, std::span<const Factor> factors) {
  Natural bound = product(factors);
  if (form == SecretForm::whole_bits) return Natural::power_of_two(bound.bit_length() - 1);
  if (form == SecretForm::scalar) return bound;
  if (form != SecretForm::divisor) bound = Natural(1);
  for (const Factor& factor : factors) bound *= radix_at(form, factor);
  return bound;
}

inline Buffer<Factor> by_prime(std::span<const Factor> factors) {
  return sorted_by(factors, [](const Factor& a, const Factor& b) { return a.prime < b.prime; });
}

/// The kernel [cofactor](P + [s]Q), whose order is `degree`. Each is as wide as N.
struct HiddenKernel {
  Scalar s, cofactor, degree;
};

class SecretDigits {
 public:
  [[gnu::cold]] SecretDigits(SecretForm form, std::span<const Factor> factors)
      : form_(form), factors_(by_prime(factors)) {
    const Natural order = product(factors);
    order_ = Scalar::from_natural_vartime(order, order.bit_length());
    if (form == SecretForm::divisor) return;
    for (const Factor& factor : factors_)
      minus_ones_.push_back(Scalar::from_natural_vartime(minus_one_at(factor, order), order_.bits()));
  }

  /// Otherwise the cofactor is always 1.
  [[nodiscard]] bool may_omit_steps() const { return form_ != SecretForm::binary; }

  /// In constant time, for a secret that is in range. P + [s]Q has the direction of P where s = 0, and that of P - Q
  /// where s = -1.
  [[nodiscard]] HiddenKernel kernel_of(Scalar secret) const {
    const Scalar one = Scalar::from_natural_vartime(Natural(1), order_.bits());
    HiddenKernel kernel{Scalar(order_.bits()), one, one};
    for (std::size_t k = 0; k < factors_.size(); ++k) {
      const Factor& factor = factors_[k];
      mp::Limb exponent = secret.divide(radix_at(form_, factor));
      if (form_ != SecretForm::divisor) {
        const mp::Limb digit = exponent + (form_ == SecretForm::binary ? 1 : 0);
        kernel.s.add_mod_if(ct::Choice::from_bit(digit >> 1U), minus_ones_[k], order_);
        exponent = factor.exponent & ~ct::Choice::is_zero(digit).mask();
      }
      for (mp::Limb n = 0; n < factor.exponent; ++n) {
        // Unless n is hidden, a compiler may count the loop from the secret exponent.
        const mp::Limb if_taken = (factor.prime - 1) & ct::is_below(ct::opaque(n), exponent).mask();
        kernel.degree.multiply_add(1 + if_taken, 0);
        kernel.cofactor.multiply_add(factor.prime - if_taken, 0);
      }
    }
    if (form_ == SecretForm::divisor) kernel.s = Scalar::from_bytes(secret.bytes(), order_.bits());
    return kernel;
  }

 private:
  SecretForm form_;
  Buffer<Factor> factors_;
  Scalar order_;
  Buffer<Scalar> minus_ones_;  ///< Each is -1 at one factor, and 0 at the rest.
};

}  // namespace isowalk::detail
