// The rules of each two-role exchange, and which one a set is for.
#pragma once

#include <isowalk/params/detail/scheme_status.hpp>
#include <isowalk/params/parameter_set.hpp>

namespace isowalk {
namespace detail {

/// In the order of `Scheme`.
inline constexpr std::array<SchemeRules, 5> scheme_rules{{
    {.name = "sidh", .secret = SecretForm::whole_bits, .masks = MaskForm::none, .proves_identity = true},
    {.name = "msidh", .secret = SecretForm::scalar, .masks = MaskForm::root_of_one},
    {.name = "tersidh",
     .secret = SecretForm::ternary,
     .masks = MaskForm::two_units,
     .factors_at_level = {93, 128, 162}},
    {.name = "binsidh",
     .secret = SecretForm::binary,
     .masks = MaskForm::two_units,
     .factors_at_level = {134, 192, 256}},
    {.name = "mdsidh", .secret = SecretForm::divisor, .masks = MaskForm::unit},
}};

constexpr const SchemeRules& rules_of(Scheme scheme) { return scheme_rules[static_cast<std::size_t>(scheme)]; }

}  // namespace detail

/// The enumerator's own spelling, as files and the command have it.
constexpr std::string_view name(Scheme scheme) { return detail::rules_of(scheme).name; }

/// The scheme of that name, if there is one.
constexpr std::optional<Scheme> scheme_named(std::string_view text) {
  for (std::size_t k = 0; k < detail::scheme_rules.size(); ++k) {
    if (detail::scheme_rules[k].name == text) return static_cast<Scheme>(k);
  }
  return std::nullopt;
}

/// The one that the set names. Otherwise SIDH where each degree is a prime power, since masks then hide nothing.
inline Scheme default_scheme(const ParameterSet& set) {
  const bool has_prime_powers = set.alice.factors.size() == 1 && set.bob.factors.size() == 1;
  return set.default_scheme.value_or(has_prime_powers ? Scheme::sidh : Scheme::msidh);
}

}  // namespace isowalk
