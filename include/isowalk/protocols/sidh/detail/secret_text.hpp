// Secrets as people write them: an integer, a string of digits such as 0112020, or MD-SIDH's "d,s". In constant time.
#pragma once

#include <isowalk/mp/scalar_text.hpp>
#include <isowalk/protocols/sidh/detail/secret_digits.hpp>

namespace isowalk::detail {

[[noreturn]] inline void refuse_secret(const std::string& why) { throw Refusal(Cause::bad_secret, why); }

inline Scalar parse_secret_part(std::string_view text, std::string_view what) {
  try {
    return parse_scalar(text);
  } catch (const std::invalid_argument& error) {
    refuse_secret(phrase({what, " ", error.what()}));
  }
}

inline Scalar parse_digits(SecretForm form, std::size_t count, std::string_view text) {
  const Digits digits = digits_of(text);
  const mp::Limb least = form == SecretForm::binary ? 1 : 0;
  if (digits.has_hex_prefix || !digits.are_between(0, 2))
    refuse_secret("the secret must be a string of the digits 0, 1 and 2");
  if (!digits.are_between(least, 2)) refuse_secret("a binSIDH secret has only the digits 1 and 2, and no 0");
  if (digits.values.size() != count) {
    refuse_secret(
        phrase({"the secret has ", digits.values.size(), " digits, but this party's degree has ", count, " factors"}));
  }
  Scalar secret(2 * count);
  for (std::size_t k = count; k-- > 0;) secret.multiply_add(radix_at(form, {}), digits.values[k] - least);
  return secret;
}

inline Scalar parse_divisor(std::span<const Factor> sorted, std::string_view text) {
  const std::size_t comma = ct::find_layout(text, ",");
  if (comma == text.size()) refuse_secret("an MD-SIDH secret is a divisor and a scalar, as d,s");
  Scalar divisor = parse_secret_part(text.substr(0, comma), "the secret's d");
  const SecretSpace residues(product(sorted));
  const auto s = residues.fitted(parse_secret_part(text.substr(comma + 1), "the secret's s"));
  if (!s) refuse_secret("the secret's s is not below this party's degree");

  Scalar secret = Scalar::from_bytes(s->bytes(), secret_bound(SecretForm::divisor, sorted).bit_length());
  for (std::size_t k = sorted.size(); k-- > 0;) {
    mp::Limb exponent = 0;
    for (std::uint32_t n = 0; n < sorted[k].exponent; ++n) {
      const mp::Limb rest = divisor.divide(sorted[k].prime);
      const ct::Choice divides = ct::Choice::is_zero(rest);
      divisor.multiply_add(1 + ((sorted[k].prime - 1) & ~divides.mask()), rest);  // Undoes an inexact division.
      exponent += divides.bit();
    }
    secret.multiply_add(radix_at(SecretForm::divisor, sorted[k]), exponent);
  }
  if (!ct::declare_public(divisor.equals(Scalar::from_natural_vartime(Natural(1), divisor.bits()))))
    refuse_secret("the secret's d does not divide this party's degree");
  return secret;
}

/// The integer that holds the secret, in any width. Throws a Refusal that names any fault in the text.
inline Scalar parse_secret(const SchemeRules& rules, std::span<const Factor> factors, std::string_view text) {
  if (!rules.hides_degree()) return parse_secret_part(text, "the secret");
  if (rules.secret == SecretForm::divisor) return parse_divisor(by_prime(factors), text);
  return parse_digits(rules.secret, factors.size(), text);
}

/// For a secret that is in range, and in its space's width.
inline SecretText format_secret(const SchemeRules& rules, std::span<const Factor> factors, Scalar secret,
                                Spelling spelling) {
  if (!rules.hides_degree()) return format_scalar(secret, spelling);
  SecretText text;
  if (rules.secret == SecretForm::divisor) {
    const HiddenKernel kernel = SecretDigits(rules.secret, factors).kernel_of(secret);
    ((text += format_scalar(kernel.degree, spelling)) += ',') += format_scalar(kernel.s, spelling);
    return text;
  }
  const mp::Limb least = rules.secret == SecretForm::binary ? 1 : 0;
  while (text.size() < factors.size()) text += ct::hex_digit(secret.divide(radix_at(rules.secret, {})) + least);
  return text;
}

}  // namespace isowalk::detail
