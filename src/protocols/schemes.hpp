// The table of schemes. A new one is a `Protocol` and a row there.
#pragma once

#include <isowalk/params/scheme.hpp>

#include "protocol.hpp"

namespace isowalk::runtime::detail {

/// The two-role exchange that the suite runs on. Throws a UsageError if it has no set.
Scheme exchange_under(const Suite& suite);

inline const isowalk::detail::SchemeRules& rules_under(const Suite& suite) {
  return isowalk::detail::rules_of(exchange_under(suite));
}

/// The text of each of a secret's parts. PQDH has two.
std::vector<std::string> spell_secret_vartime(const Suite& suite, const Secret& secret);

MakeProtocol make_protocol;

}  // namespace isowalk::runtime::detail
