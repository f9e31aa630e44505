#include <fcntl.h>
#include <sys/stat.h>

#include <list>

#include "draft.hpp"

namespace isowalk::runtime {
namespace {

void sync_name(const std::string& path) {
  if (const int error = detail::sync_folder_of(path)) detail::fail_to_write(path, error);
}

/// In a sticky folder, such as /tmp, only the owner of a file or of the folder may replace the file.
bool may_replace(const std::filesystem::path& path, const struct stat& file) {
  struct stat folder {};
  const uid_t user = geteuid();
  return stat((path.parent_path() / ".").c_str(), &folder) != 0 || (folder.st_mode & S_ISVTX) == 0 || user == 0 ||
         user == file.st_uid || user == folder.st_uid;
}

}  // namespace

void require_writable(const std::string& path, bool replace) {
  if (!std::filesystem::path(path).has_filename()) throw UsageError("the output must name a file, not '" + path + "'");
  struct stat old {};
  if (lstat(path.c_str(), &old) != 0) {
    if (errno != ENOENT) detail::fail_to_write(path, errno);
  } else if (!replace || !S_ISREG(old.st_mode)) {
    detail::fail_to_write(path, EEXIST);
  } else if (!may_replace(path, old)) {
    detail::fail_to_write(path, EPERM);
  }
  const detail::SignalPause pause;
  const OutputFile file(path, " ");
  const detail::Draft trial(file);
}

void write_files(const std::vector<OutputFile>& files, bool replace) {
  const detail::SignalPause pause;
  std::list<detail::Draft> drafts(files.begin(), files.end());
  std::size_t named = 0;
  try {
    for (detail::Draft& draft : drafts) {
      replace ? draft.replace_target() : draft.publish();
      sync_name(files[named++].path);
    }
  } catch (...) {
    while (!replace && named > 0) unlink(files[--named].path.c_str());
    throw;
  }
}

void make_durable(const std::string& path) {
  const detail::Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (const int error = file.number() < 0 ? errno : detail::sync_descriptor(file.number()))
    detail::fail_to_write(path, error);
  sync_name(std::filesystem::canonical(path));
}

}  // namespace isowalk::runtime
