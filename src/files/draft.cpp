#include "draft.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <cstdio>
#include <system_error>

#include <isowalk/core/random.hpp>

namespace isowalk::runtime::detail {
namespace {

constexpr const char* own_descriptors = "/proc/self/fd";

int error_of(int result) { return result == 0 ? 0 : errno; }
std::filesystem::path folder_of(const std::filesystem::path& path) { return path.parent_path() / "."; }
mode_t mode_of(const OutputFile& file) { return file.is_secret ? 0600 : 0666; }

int rename_without_replacing(const char* from, const char* to) {
#if defined(RENAME_NOREPLACE)
  return error_of(renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE));
#elif defined(RENAME_EXCL)
  return error_of(renamex_np(from, to, RENAME_EXCL));
#else
  return ENOSYS;
#endif
}

}  // namespace

void fail_to_write(const std::filesystem::path& path, int error) {
  if (error == EEXIST) throw UsageError(path.string() + " already exists, and is left as it is");
  throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
}

int sync_descriptor(int descriptor) {
#ifdef F_FULLFSYNC  // On macOS, fsync leaves the data in the drive's cache.
  if (fcntl(descriptor, F_FULLFSYNC) == 0) return 0;
#endif
  const int error = error_of(fsync(descriptor));
  return error == EINVAL || error == ENOTSUP ? 0 : error;  // Such a file has nothing to sync.
}

int sync_folder_of(const std::filesystem::path& path) {
  const Descriptor folder(open(folder_of(path).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (folder.number() >= 0) return sync_descriptor(folder.number());
  if (errno != EACCES) return errno;
  sync();  // A folder that takes files but may not be listed cannot be opened.
  return 0;
}

Draft::Draft(const OutputFile& file, std::optional<uid_t> owner) : file_(file), owner_(owner) {
#ifdef O_TMPFILE
  if (access(own_descriptors, X_OK) == 0)
    descriptor_ = Descriptor(open(folder_of(file.path).c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode_of(file)));
#endif
  descriptor_.number() >= 0 ? fill() : write_named();
}

Draft::~Draft() {
  descriptor_ = Descriptor();
  if (!name_.empty()) unlink(name_.c_str());
}

void Draft::publish() {
  int error = name_.empty() ? link_as(file_.path) : rename_to_new();
  if (name_.empty() && error != 0 && error != EEXIST) {
    write_named();
    error = rename_to_new();
  }
  if (error != 0) fail_to_write(file_.path, error);
}

/// Only a rename replaces a file in one step, and that takes a name.
void Draft::replace_target() {
  if (name_.empty()) {
    const std::filesystem::path name = hidden_name();
    link_as(name) == 0 ? void(name_ = name) : write_named();
  }
  if (rename(name_.c_str(), file_.path.c_str()) != 0) fail_to_write(file_.path, errno);
}

void Draft::write_named() {
  const std::filesystem::path name = hidden_name();
  Descriptor named(open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode_of(file_)));
  if (named.number() < 0) fail_to_write(file_.path, errno);
  descriptor_ = std::move(named);
  name_ = name;
  fill();
}

void Draft::fill() {
  const int number = descriptor_.number();
  struct stat made {};
  int error = error_of(fstat(number, &made));
  if (error == 0 && owner_.value_or(made.st_uid) != made.st_uid) error = error_of(fchown(number, *owner_, made.st_gid));
  for (std::string_view rest = file_.content; error == 0 && !rest.empty();) {
    const ssize_t written = write(number, rest.data(), rest.size());
    if (written < 0) error = errno;
    rest.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
  }
  if (error == 0) error = sync_descriptor(number);
  if (error == 0) return;
  if (!name_.empty()) unlink(name_.c_str());  // No destructor follows a constructor that throws.
  fail_to_write(file_.path, error);
}

int Draft::link_as(const std::filesystem::path& path) const {
  const auto source =
      name_.empty() ? std::filesystem::path(own_descriptors) / std::to_string(descriptor_.number()) : name_;
  return error_of(linkat(AT_FDCWD, source.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW));
}

/// FAT has no hard links, and NFS no rename that refuses to replace. Where both are missing, as through FUSE, an empty
/// file reserves the name first.
int Draft::rename_to_new() const {
  const char* const target = file_.path.c_str();
  int error = rename_without_replacing(name_.c_str(), target);
  if (error != 0 && error != EEXIST) error = link_as(target);
  if (error == 0 || error == EEXIST) return error;
  if (const Descriptor reserved(open(target, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)); reserved.number() < 0)
    return errno;
  error = error_of(rename(name_.c_str(), target));
  if (error != 0) unlink(target);
  return error;
}

/// It ends in the file's own name, so that a trial shows whether the file system takes that.
std::filesystem::path Draft::hidden_name() const {
  constexpr std::size_t longest_suffix = 200;
  std::array<std::uint8_t, 8> tag{};
  SystemRandom::fill(tag);
  const std::filesystem::path target = file_.path;
  const std::string own = target.filename();
  return target.parent_path() / (".isowalk-" + ct::hex_text(tag) + (own.size() <= longest_suffix ? "-" + own : ""));
}

}  // namespace isowalk::runtime::detail
