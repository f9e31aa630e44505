#pragma once

#include <istream>

#include "long_call.hpp"

namespace isowalk::python {

/// A file that is open for reading bytes.
struct BinaryFile {
  nb::handle object;
};

/// The file as a stream, which takes the GIL whenever it needs the file. An error of the file's passes through.
class FileStream final : std::streambuf, public std::istream {
 public:
  explicit FileStream(BinaryFile file) : std::istream(this), file_(file.object) { exceptions(badbit); }

 private:
  std::streambuf::int_type underflow() override {
    const WithGil gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    const nb::object part = call_python(file_.attr("read"), 1 << 20);
    if (!nb::try_cast(part, block_)) throw nb::type_error("the file must give bytes: open it with 'rb'");
    char* const start = reinterpret_cast<char*>(block_.bytes.data());
    setg(start, start, start + block_.bytes.size());
    return block_.bytes.empty() ? EOF : block_.bytes[0];
  }

  /// It is asked only for its position, and before any reading.
  std::streampos seekoff(std::streamoff /*zero*/, seekdir /*from here*/, openmode /*in*/) override {
    const WithGil gil;
    return nb::cast<bool>(call_python(file_.attr("seekable")))
               ? nb::cast<std::streamoff>(call_python(file_.attr("tell")))
               : -1;
  }

  std::streampos seekpos(std::streampos position, openmode /*in*/) override {
    const WithGil gil;
    call_python(file_.attr("seek"), static_cast<std::streamoff>(position));
    setg(nullptr, nullptr, nullptr);
    return position;
  }

  nb::handle file_;
  Blob block_;
};

}  // namespace isowalk::python

template <>
struct nanobind::detail::type_caster<isowalk::python::BinaryFile> {
  NB_TYPE_CASTER(isowalk::python::BinaryFile, const_name("typing.IO[bytes]"))

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    value.object = source;
    return hasattr(source, "read") && hasattr(source, "seekable");
  }
};
