// NAME.key and NAME.pub. docs/formats.md describes them.
#pragma once

#include <filesystem>
#include <string>
#include <variant>

#include <isowalk/protocols/csidh_keys.hpp>

#include "schemes.hpp"

namespace isowalk::tool {

/// What a key is for.
struct KeyContext : SchemeContext {
  std::vector<Role> roles;  ///< One for each secret.
};

/// The context that a scheme and --role give. Throws a UsageError if the scheme needs a role or has no such role.
KeyContext with_role(const SchemeContext& context, const std::string& role);

struct SecretKeyFile {
  KeyContext context;
  std::vector<Natural> secrets = {};     ///< One for each role, except for SIKE.
  Bytes sike_secret = {};                ///< For SIKE.
  std::optional<Bytes> public_key = {};  ///< Optional in the format.
};

/// A byte string from the command line. It has a context if it came from a key file.
struct KeyBytes {
  Bytes bytes;
  std::optional<KeyContext> context = {};
};

/// Throws a UsageError now if `write_key_files` would fail.
void require_new_key_files(const std::string& name);
/// Returns what to tell the user.
std::string write_key_files(const std::string& name, const SecretKeyFile& key);
std::string write_key_files(const std::string& name, const CsidhKeyPair& pair);

SecretKeyFile read_secret_key(const std::filesystem::path& path);
/// The same, or a key for CSIDH-512.
std::variant<SecretKeyFile, CsidhKeyPair> read_any_secret_key(const std::filesystem::path& path);

/// Hex, or @FILE with hex or a public-key file. `option` names the argument in errors.
KeyBytes read_public_key(const std::string& argument, const std::string& option);
/// The same for CSIDH-512.
CsidhPublicKey read_csidh_public_key(const std::string& argument, const std::string& option);
/// The same for a SIKE secret key.
KeyBytes read_sike_secret(const std::string& argument, const std::string& option);
/// Hex, or @FILE with hex.
Bytes read_bytes(const std::string& argument, const std::string& option);

/// Throws a Refusal that says how the key's set, scheme or role differs. The PAKEs share their keys.
void require_same_context(const std::string& what, const KeyContext& found, const KeyContext& expected);

/// What the options ask for, with a key file's context filling in those that are empty. They must agree with it.
KeyContext agreed_context(const std::string& what, const std::optional<KeyContext>& found, const std::string& params,
                          const std::string& scheme, const std::string& role = {});

}  // namespace isowalk::tool
