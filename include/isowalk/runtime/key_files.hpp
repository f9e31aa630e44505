// NAME.key and NAME.pub, which docs/formats.md lays out. Reading throws a Refusal that names the fault.
#pragma once

#include <isowalk/runtime/suite.hpp>

namespace isowalk::runtime {

/// What a key file holds, with the scheme and the set that it is for.
struct KeyFile {
  Suite suite;
  std::optional<Role> role = {};         ///< For a scheme that takes one.
  std::optional<Secret> secret = {};     ///< In a secret file.
  std::optional<Bytes> public_key = {};  ///< In a public file, and optionally in a secret one.
};

// A secret's digits are read and written in constant time. The rest of the text takes variable time, and in a file that
// an earlier release wrote, its layout shows the secret's leading zeros and signs.

/// The secret has the binding that the text records, and records a new one only in memory.
KeyFile parse_secret_key_vartime(const std::string& text);
/// From the text of a NAME.pub. It does not validate the key.
KeyFile parse_public_key(const std::string& text);

/// The same for a file. They throw std::system_error if it cannot be read. A loaded secret records its binding in the
/// file before `derive` returns, and `derive` throws if the file cannot be updated.
KeyFile load_secret_key_vartime(const std::string& path);
/// From the path of a NAME.pub.
KeyFile load_public_key(const std::string& path);

/// A set that is not built in goes into the text whole, so that the key opens without it.
SecretText format_secret_key_vartime(const Suite& suite, const Keys& keys);
/// The text of a NAME.pub.
std::string format_public_key(const Suite& suite, const Keys& keys);

/// Writes NAME.key, for its owner alone, and then NAME.pub, as `write_files` does. Neither replaces a file. The secret
/// then records its binding there, as a loaded one does.
void save_keys(const std::string& name, const Suite& suite, const Keys& keys);

}  // namespace isowalk::runtime
