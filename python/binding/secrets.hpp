// Secrets and key pairs, as Python holds them.
#pragma once

#include "binding.hpp"

namespace isowalk::python {

/// It stays in the library's constant-time form, and knows what it is for.
struct Secret {
  std::shared_ptr<const runtime::Suite> suite;
  runtime::Secret value;
};

struct Keys {
  Secret secret;
  Blob public_key;
};

void bind_secrets(nb::module_& module);

std::optional<Role> role_if_given(const std::optional<std::string>& name);

inline nb::str str_of(const SecretText& text) { return nb::str(text.data(), text.size()); }

/// From a Secret, or from what a vector gives: integers, digits, text or bytes.
runtime::Secret secret_from(const runtime::Suite& suite, std::optional<Role> role, nb::handle given);
std::vector<Natural> masks_from(const runtime::Suite& suite, std::optional<Role> role, nb::handle given);

/// What `suite_of` takes back, without a file.
nb::object params_of(const runtime::Suite& suite);

}  // namespace isowalk::python
