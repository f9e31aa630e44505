// A file's whole content on the disk beside its destination, and the ways to give it its name.
#pragma once

#include <sys/types.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <optional>
#include <utility>

#include <isowalk/runtime/output.hpp>

namespace isowalk::runtime::detail {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  /// Negative if opening failed.
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

/// Holds signals back, so that an interruption cannot leave a draft behind or a pair half written.
class SignalPause {
 public:
  SignalPause() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
  }
  SignalPause(const SignalPause&) = delete;
  SignalPause& operator=(const SignalPause&) = delete;
  ~SignalPause() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

[[noreturn]] void fail_to_write(const std::filesystem::path& path, int error);

/// Returns 0 or the error.
int sync_descriptor(int descriptor);
/// Puts the file's name on the disk. Returns 0 or the error.
int sync_folder_of(const std::filesystem::path& path);

/// It has no name where the system allows, so that it vanishes even if the process is killed, and else a hidden one.
class Draft {
 public:
  /// The file must outlive it.
  explicit Draft(const OutputFile& file, std::optional<uid_t> owner = {});
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  /// Never replaces a file.
  void publish();
  void replace_target();

 private:
  void write_named();
  void fill();
  [[nodiscard]] int link_as(const std::filesystem::path& path) const;
  [[nodiscard]] int rename_to_new() const;
  [[nodiscard]] std::filesystem::path hidden_name() const;

  const OutputFile& file_;
  std::optional<uid_t> owner_;
  std::filesystem::path name_;
  Descriptor descriptor_;
};

}  // namespace isowalk::runtime::detail
