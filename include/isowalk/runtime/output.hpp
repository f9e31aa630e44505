// Files that appear whole or not at all, and are on the disk when the call returns.
//
// Each function throws std::system_error if a file cannot be written, and a UsageError if it would replace one.
#pragma once

#include <string>
#include <vector>

#include <isowalk/ct/text.hpp>
#include <isowalk/runtime/usage_error.hpp>

namespace isowalk::runtime {

/// A file to write, whose content is wiped afterwards.
struct OutputFile {
  OutputFile(std::string file, std::string_view text, bool for_owner_only = false)
      : path(std::move(file)), content(text), is_secret(for_owner_only) {}

  std::string path;
  SecretText content;
  bool is_secret;  ///< Its mode is then 0600.
};

/// Throws now, before any long work, if writing the file would.
void require_writable(const std::string& path, bool replace = false);

/// Writes all the files or none. SIGKILL or a loss of power may leave the first few. With `replace`, each takes the
/// place of any old one in a single step.
void write_files(const std::vector<OutputFile>& files, bool replace = false);

/// For a file that was written in another way: puts its content and its name on the disk.
void make_durable(const std::string& path);

}  // namespace isowalk::runtime
