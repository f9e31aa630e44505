// A secret of any scheme, to and from the text of its parts.
#pragma once

#include "schemes/scheme.hpp"

namespace isowalk::runtime::detail {

std::vector<SecretText> spell_secret(const Suite& suite, const Secret& secret, Spelling spelling);
/// Throws a UsageError or a Refusal that names `what`.
Secret read_secret(const Suite& suite, std::optional<Role> role, std::span<const SecretText> parts,
                   const std::string& what);

/// Marked as the suite's.
inline Secret secret_of(const Suite& suite, std::optional<Role> role, WipedBytes bytes) {
  return {role, std::move(bytes), isowalk::detail::SecretRecord(suite.key_use())};
}

}  // namespace isowalk::runtime::detail
