// The table of schemes. A new one is a `Protocol` and a row there.
#pragma once

#include <isowalk/mp/scalar_text.hpp>
#include <isowalk/params/scheme.hpp>

#include "protocol.hpp"

namespace isowalk::runtime::detail {

/// The two-role exchange that the suite runs on. Throws a UsageError if it has no set.
Scheme exchange_under(const Suite& suite);

inline const isowalk::detail::SchemeRules& rules_under(const Suite& suite) {
  return isowalk::detail::rules_of(exchange_under(suite));
}

/// The text of each of a secret's parts. PQDH has two.
std::vector<SecretText> spell_secret(const Suite& suite, const Secret& secret, isowalk::detail::Spelling spelling);
/// The way back. Throws a UsageError or a Refusal that names `what`.
Secret read_secret(const Suite& suite, std::optional<Role> role, std::span<const SecretText> parts,
                   const std::string& what);

MakeProtocol make_protocol;

}  // namespace isowalk::runtime::detail
