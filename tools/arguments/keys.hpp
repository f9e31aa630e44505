// Keys as the command line gives them, and whether their files agree with the options and with one another.
#pragma once

#include "commands/commands.hpp"

namespace isowalk::tool {

/// A byte string from the command line.
struct KeyArgument {
  Bytes bytes;
  std::optional<runtime::KeyFile> file = {};  ///< If it came from a key file.
};

// Each reads hex, or @FILE with hex. `option` names the argument in errors.

/// The file may also be a public-key file.
KeyArgument read_public_key(const std::string& argument, const std::string& option);
/// The file may also be a secret-key file, with which the options must agree.
runtime::KeyFile read_secret_key(const std::string& argument, const SchemeArguments& arguments,
                                 runtime::Purpose purpose);
Bytes read_bytes(const std::string& argument, const std::string& option);

/// A key file with no keys yet. Throws a UsageError if the scheme needs a role or has no such role.
runtime::KeyFile key_for(const runtime::Suite& suite, std::optional<Role> role);

/// Throws a Refusal that says how the key's set, scheme or role differs. Some schemes share their keys.
void require_same_use(const std::string& what, const runtime::KeyFile& found, const runtime::KeyFile& expected);

/// What the options ask for, with a key file filling in those that are empty. They must agree with it.
runtime::KeyFile agreed_use(const std::string& what, const std::optional<runtime::KeyFile>& found,
                            const std::string& params, const std::string& scheme, std::optional<Role> role = {});
/// The same for a command that runs only schemes with this purpose.
runtime::KeyFile agreed_use(const std::string& what, const std::optional<runtime::KeyFile>& found,
                            const SchemeArguments& arguments, runtime::Purpose purpose);

/// Throws a UsageError now if `write_key_files` would fail.
void require_new_key_files(const std::string& name);
/// Returns what to tell the user.
std::string write_key_files(const std::string& name, const runtime::Suite& suite, const runtime::Keys& keys,
                            Console& console);
/// For a secret file on FAT and the like, where one mode holds for all.
void warn_if_shared(const std::string& path, Console& console);

}  // namespace isowalk::tool
