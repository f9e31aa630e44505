#include "long_call.hpp"

#include <unistd.h>

namespace isowalk::python {
namespace {

thread_local LongCall* current_call = nullptr;

/// Before Python 3.14, a daemon thread that asks for the GIL while the interpreter ends is unwound, and unwinding
/// through C++ would abort the process. This parks the thread instead, as later versions do.
template <std::invocable Take>
[[gnu::noinline]] void take_or_park(const Take& take) {
  struct Parking {
    ~Parking() {
      while (is_unwound) pause();
    }
    volatile bool is_unwound = true;
  } parking;
  take();
  parking.is_unwound = false;
}

void take_gil(PyThreadState* state) {
  take_or_park([&] { PyEval_RestoreThread(state); });
}

}  // namespace

WithGil::WithGil() {
  take_or_park([&] { state_ = PyGILState_Ensure(); });
}

LongCall::LongCall()
    : outer_(std::exchange(current_call, this)),
      state_(PyEval_SaveThread()),
      last_poll_(std::chrono::steady_clock::now()) {}

LongCall::~LongCall() {
  take_gil(state_);
  current_call = outer_;
}

const Progress& LongCall::listener() {
  static const auto* const listener = new Progress(poll);  // A daemon thread may outlive every static.
  return *listener;
}

void LongCall::poll(std::string_view /*task*/, double /*fraction*/) {
  // Taking the GIL from a busy thread takes 5 ms.
  constexpr std::chrono::milliseconds interval(100);
  LongCall* const call = current_call;
  if (call == nullptr) return;
  if (!call->is_interrupted_ && std::chrono::steady_clock::now() - call->last_poll_ >= interval) {
    take_gil(call->state_);
    call->is_interrupted_ = PyErr_CheckSignals() != 0;
    call->state_ = PyEval_SaveThread();
    call->last_poll_ = std::chrono::steady_clock::now();
  }
  if (call->is_interrupted_) throw Interrupted();
}

}  // namespace isowalk::python
