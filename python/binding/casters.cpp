#include "casters.hpp"

namespace isowalk::python {
namespace {

/// Looked up once, and never released.
struct IntegerNames {
  static nb::handle of_int(const char* name) { return nb::getattr(nb::int_(0).type(), name).release(); }

  nb::handle bit_length = of_int("bit_length"), to_bytes = of_int("to_bytes"), from_bytes = of_int("from_bytes");
  nb::handle little = nb::str("little").release();
};

const IntegerNames& names() {
  static const IntegerNames all;
  return all;
}

}  // namespace

Integer Integer::from_python(nb::handle index) {
  nb::object value = result_of(PyNumber_Index, index.ptr());
  int overflow = 0;
  const long long word = PyLong_AsLongLongAndOverflow(value.ptr(), &overflow);
  Integer integer;
  integer.is_negative = overflow == 0 ? word < 0 : overflow < 0;
  if (overflow == 0) {
    if (word != 0) integer.magnitude = Natural(mp::SignedWord(word).magnitude);
    return integer;
  }
  if (integer.is_negative) value = -value;
  const auto bits = nb::cast<std::size_t>(names().bit_length(value));
  const nb::bytes bytes(names().to_bytes(value, (bits + 7) / 8, names().little));
  integer.magnitude = Natural::from_bytes({static_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  return integer;
}

nb::object to_python(const Natural& value) {
  const auto limbs = value.limbs();
  if (limbs.size() <= 1) return nb::int_(limbs.empty() ? 0 : limbs[0]);
  static_assert(std::endian::native == std::endian::little);
  return names().from_bytes(nb::bytes(limbs.data(), limbs.size_bytes()), names().little);
}

nb::object Integer::to_python() const {
  return is_negative ? -python::to_python(magnitude) : python::to_python(magnitude);
}

const Natural& Integer::natural(const std::string& what) const {
  if (is_negative) throw runtime::UsageError(what + " must not be negative");
  return magnitude;
}

std::uint64_t Integer::between(std::uint64_t least, std::uint64_t most, const std::string& what) const {
  if (is_negative || magnitude < Natural(least) || magnitude > Natural(most))
    throw runtime::UsageError(what + " must be from " + std::to_string(least) + " to " + std::to_string(most));
  return magnitude.limbs().empty() ? 0 : magnitude.limbs()[0];
}

std::optional<Natural> natural_if_given(const OptionalInteger& value, const std::string& what) {
  return value ? std::optional(value->natural(what)) : std::nullopt;
}

}  // namespace isowalk::python
