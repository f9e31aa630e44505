// NAME.key and NAME.pub. docs/formats.md describes them.
#pragma once

#include <filesystem>
#include <string>

#include <isowalk/protocols/keys.hpp>

namespace isowalk::tool {

/// What a key is for.
struct KeyContext {
  std::string scheme;
  ParameterSet set;
  Role role;
};

struct SecretKeyFile {
  KeyContext context;
  Natural secret;
};

/// Throws a UsageError now if `write_key_files` would fail.
void require_new_key_files(const std::string& name);
void write_key_files(const std::string& name, const KeyContext& context, const Scalar& secret, const Bytes& public_key);

SecretKeyFile read_secret_key(const std::filesystem::path& path);

/// Hex, or @FILE with hex or a public-key file. Such a file must be for `expected`.
Bytes read_public_key(const std::string& argument, const KeyContext& expected);

/// Throws a Refusal that says how the key's scheme, set or role differs.
void require_same_context(const std::string& what, const KeyContext& found, const KeyContext& expected);

}  // namespace isowalk::tool
