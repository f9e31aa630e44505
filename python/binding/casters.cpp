#include "casters.hpp"

namespace isowalk::python {

Integer Integer::from_python(nb::handle index) {
  nb::object value = nb::steal(PyNumber_Index(index.ptr()));
  if (!value.is_valid()) throw nb::python_error();
  Integer integer;
  integer.is_negative = value < nb::int_(0);
  if (integer.is_negative) value = -value;
  const auto bits = nb::cast<std::size_t>(value.attr("bit_length")());
  const nb::bytes bytes(value.attr("to_bytes")((bits + 7) / 8, "little"));
  integer.magnitude = Natural::from_bytes({static_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  return integer;
}

nb::object Integer::to_python() const {
  const nb::object value = nb::steal(PyLong_FromString(magnitude.hex().c_str(), nullptr, 0));
  if (!value.is_valid()) throw nb::python_error();
  return is_negative ? -value : value;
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
