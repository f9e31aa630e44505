// A long call lets other threads run, and stops on Ctrl-C.
#pragma once

#include <chrono>

#include "casters.hpp"

namespace isowalk::python {

/// Thrown through the library when a signal handler has raised. Python's error is set already.
struct Interrupted {};

/// While it lives, this thread does not hold the GIL.
class LongCall {
 public:
  LongCall();
  LongCall(const LongCall&) = delete;
  LongCall& operator=(const LongCall&) = delete;
  ~LongCall();

  /// For the library to call. Now and then it takes the GIL to run the signal handlers.
  static const Progress& listener();

 private:
  friend class WithGil;
  static void poll(std::string_view task, double fraction);

  LongCall* outer_;  ///< A signal handler may make a long call of its own.
  PyThreadState* state_;
  std::chrono::steady_clock::time_point last_poll_;
  bool is_interrupted_ = false;  ///< It then stops each task that the library still begins.
};

/// While it lives, this thread holds the GIL, whether or not it did before.
class WithGil {
 public:
  WithGil();
  WithGil(const WithGil&) = delete;
  WithGil& operator=(const WithGil&) = delete;
  ~WithGil();

 private:
  LongCall* call_;  ///< The one that it suspends, if any.
  PyGILState_STATE state_{};
};

/// work(listener), which must touch no Python object.
template <std::invocable<const Progress&> Work>
auto long_call(const Work& work) {
  const LongCall call;
  return work(LongCall::listener());
}

}  // namespace isowalk::python
