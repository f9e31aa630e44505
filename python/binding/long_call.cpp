#include "long_call.hpp"

namespace isowalk::python {
namespace {

thread_local LongCall* current_call = nullptr;

void take_gil(PyThreadState* state) {
  run_or_park([&] { PyEval_RestoreThread(state); });
}

}  // namespace

// Once the interpreter has ended, only a saved state is safe to ask with.
WithGil::WithGil() : call_(std::exchange(current_call, nullptr)) {
  if (call_ != nullptr) {
    take_gil(call_->state_);
  } else {
    run_or_park([&] { state_ = PyGILState_Ensure(); });
  }
}

WithGil::~WithGil() {
  current_call = call_;
  if (call_ != nullptr) {
    call_->state_ = PyEval_SaveThread();
  } else {
    PyGILState_Release(state_);
  }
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
    const WithGil gil;
    call->is_interrupted_ = PyErr_CheckSignals() != 0;
    call->last_poll_ = std::chrono::steady_clock::now();
  }
  if (call->is_interrupted_) throw Interrupted();
}

}  // namespace isowalk::python
