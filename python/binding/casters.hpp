// Integers and byte strings, between Python and the library.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <isowalk/runtime.hpp>

#include "python_call.hpp"

namespace isowalk::python {

namespace nb = nanobind;
namespace vartime = runtime::vartime;

/// Anything with __index__ on the way in, and an int on the way out.
struct Integer {
  Integer(Natural value = {}) : magnitude(std::move(value)) {}

  static Integer from_python(nb::handle index);
  [[nodiscard]] nb::object to_python() const;

  // These raise a ValueError that names `what`.
  [[nodiscard]] const Natural& natural(const std::string& what) const;
  [[nodiscard]] std::uint64_t between(std::uint64_t least, std::uint64_t most, const std::string& what) const;

  Natural magnitude;
  bool is_negative = false;
};

nb::object to_python(const Natural& value);

using OptionalInteger = std::optional<Integer>;
std::optional<Natural> natural_if_given(const OptionalInteger& value, const std::string& what);

/// Any buffer on the way in, and bytes on the way out. It may be a secret, so it wipes itself.
struct Blob {
  Blob() = default;
  Blob(std::span<const std::uint8_t> view) : bytes(view.begin(), view.end()) {}
  Blob(Bytes all) : bytes(std::move(all)) {}
  Blob(const Blob&) = default;
  Blob(Blob&&) = default;
  Blob& operator=(Blob other) {
    bytes.swap(other.bytes);
    return *this;
  }
  ~Blob() {
    if (!bytes.empty()) ct::wipe(bytes.data(), bytes.size());
  }

  Bytes bytes;
};

}  // namespace isowalk::python

template <>
struct nanobind::detail::type_caster<isowalk::python::Integer> {
  NB_TYPE_CASTER(isowalk::python::Integer, io_name("typing.SupportsIndex", "int"))

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept try {
    if (PyIndex_Check(source.ptr()) == 0) return false;
    value = Value::from_python(source);
    return true;
  } catch (const std::exception&) {
    return false;
  }

  static handle from_cpp(const Value& integer, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept try {
    return integer.to_python().release();
  } catch (const std::exception&) {
    return PyErr_NoMemory();
  }
};

template <>
struct nanobind::detail::type_caster<isowalk::python::Blob> {
  NB_TYPE_CASTER(isowalk::python::Blob, io_name("bytes | bytearray | memoryview", "bytes"))

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept try {
    if (PyObject_CheckBuffer(source.ptr()) == 0 || PyIndex_Check(source.ptr()) != 0) return false;
    const object view = steal(PyMemoryView_FromObject(source.ptr()));
    if (!view.is_valid()) throw python_error();
    Py_buffer* const buffer = PyMemoryView_GET_BUFFER(view.ptr());
    value = isowalk::Bytes(static_cast<std::size_t>(buffer->len));
    if (buffer->len > 0 && PyBuffer_ToContiguous(value.bytes.data(), buffer, buffer->len, 'C') != 0)
      throw python_error();
    return true;
  } catch (const std::exception&) {
    return false;
  }

  static handle from_cpp(const Value& blob, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
    return PyBytes_FromStringAndSize(reinterpret_cast<const char*>(blob.bytes.data()),
                                     static_cast<Py_ssize_t>(blob.bytes.size()));
  }
};
