// A key file remembers the peer key that its secret has served. Runs take turns under a lock, and each replaces the
// file in one step.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "draft.hpp"
#include "key_document.hpp"

namespace isowalk::runtime::detail {
namespace {

using isowalk::detail::PeerDigest;

class FileLedger final : public isowalk::detail::Ledger {
 public:
  FileLedger(const std::string& path, std::function<bool(const KeyDocument&)> is_same_key)
      : name_(path), path_(std::filesystem::absolute(path)), is_same_key_(std::move(is_same_key)) {}

  void require_writable() const override {
    explaining([&] { runtime::require_writable(lock().path, true); });
  }

  [[nodiscard]] PeerDigest record(const PeerDigest& peer) const override {
    std::optional<PeerDigest> first;
    explaining([&] {
      const Locked file = lock();
      KeyDocument document(read_file(file.path));
      if (!is_same_key_(document)) throw UsageError("it now holds another key");
      first = document.binding();
      if (!first) {
        document.bind(peer);
        const OutputFile bound(file.path, document.text(), true);
        const SignalPause pause;
        Draft(bound, file.owner).replace_target();
      }
      if (const int error = sync_folder_of(file.path)) fail_to_write(file.path, error);
    });
    return first.value_or(peer);
  }

 private:
  struct Locked {
    Descriptor descriptor;
    std::string path;  ///< Without symbolic links, which a rename would replace.
    uid_t owner;
  };

  /// A run that waited may wake with the lock of a file that has been replaced, and then tries the new one.
  [[nodiscard]] Locked lock() const {
    const auto require = [](bool succeeded) {
      if (!succeeded) throw std::system_error(errno, std::generic_category());
    };
    while (true) {
      struct stat opened {};
      struct stat named {};
      require(stat(path_.c_str(), &named) == 0);
      if (!S_ISREG(named.st_mode)) throw UsageError("it is no regular file");
      std::string real = std::filesystem::canonical(path_);
      Descriptor file(open(real.c_str(), O_RDWR | O_CLOEXEC));
      require(file.number() >= 0);
      while (flock(file.number(), LOCK_EX) != 0) require(errno == EINTR);
      require(stat(real.c_str(), &named) == 0);
      const int error = fstat(file.number(), &opened) == 0 ? 0 : errno;
      if (error == ESTALE || error == ENOENT || (error == 0 && opened.st_ino != named.st_ino)) continue;
      require(error == 0);
      if (opened.st_nlink > 1) throw UsageError("it has another hard link, through which it could be used again");
      return {std::move(file), std::move(real), opened.st_uid};
    }
  }

  void explaining(isowalk::detail::Callback<void> work) const {
    const std::string subject =
        "cannot update " + name_ + ", which must record the one exchange that its secret serves";
    try {
      work();
    } catch (const std::system_error& error) {
      throw std::system_error(error.code(), subject);
    } catch (const std::invalid_argument& error) {
      throw UsageError(subject + ": " + error.what());
    }
  }

  std::string name_;
  std::filesystem::path path_;
  std::function<bool(const KeyDocument&)> is_same_key_;
};

}  // namespace

std::shared_ptr<const isowalk::detail::Ledger> file_ledger(const std::string& path,
                                                           std::function<bool(const KeyDocument&)> is_same_key) {
  return std::make_shared<const FileLedger>(path, std::move(is_same_key));
}

}  // namespace isowalk::runtime::detail
