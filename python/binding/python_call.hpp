// Running Python code from C++, in a thread that may outlive the interpreter.
#pragma once

#include <unistd.h>

#include <concepts>

#include <nanobind/nanobind.h>

namespace isowalk::python {

/// Before Python 3.14, a daemon thread that asks for the GIL while the interpreter ends is unwound, and unwinding
/// through C++ would abort the process. This parks the thread instead, as later versions do. Any Python code may ask,
/// so `work` is one call of Python's C interface, with no destructor of its own.
template <std::invocable Work>
[[gnu::noinline]] void run_or_park(const Work& work) {
  struct Parking {
    ~Parking() {
      while (is_unwound) pause();
    }
    volatile bool is_unwound = true;
  } parking;
  work();
  parking.is_unwound = false;
}

/// The same for a call that gives a new reference, or else sets an error, which this throws.
template <class... Arguments>
nanobind::object result_of(PyObject* (*function)(Arguments...), std::type_identity_t<Arguments>... arguments) {
  PyObject* result = nullptr;
  run_or_park([&] { result = function(arguments...); });
  if (result == nullptr) throw nanobind::python_error();
  return nanobind::steal(result);
}

template <class... Arguments>
nanobind::object call_python(nanobind::handle callable, Arguments&&... arguments) {
  return result_of(PyObject_CallObject, callable.ptr(),
                   nanobind::make_tuple(std::forward<Arguments>(arguments)...).ptr());
}

inline nanobind::object imported(const char* name) { return result_of(PyImport_ImportModule, name); }

}  // namespace isowalk::python
