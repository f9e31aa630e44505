#pragma once

#include <functional>
#include <string_view>
#include <utility>

namespace isowalk {

/// Hears how far a long task has come, from 0 to 1, on the thread that does the work. The calls depend on public
/// values only.
class Progress {
 public:
  /// Takes the task's name, and the share of it that is done.
  using Listener = std::function<void(std::string_view task, double fraction)>;

  /// Tells nobody.
  Progress() = default;
  explicit Progress(Listener listener) : listener_(std::move(listener)) {}

  /// Passes a report to the listener, and the listener's exception to the caller.
  void operator()(std::string_view task, double fraction) const {
    if (listener_) listener_(task, fraction);
  }

 private:
  Listener listener_;
};

}  // namespace isowalk
