// What quaternions.cpp and ideals.cpp share.
#pragma once

#include "binding.hpp"

namespace isowalk::python {

struct QuaternionAlgebra {
  vartime::Field field;

  bool operator==(const QuaternionAlgebra& other) const { return field.prime() == other.field.prime(); }
};

/// What may stand for a quaternion.
using QuaternionOperand = std::variant<vartime::Quaternion, vartime::Rational>;
/// Throws a Refusal for a quaternion of another algebra.
vartime::Quaternion quaternion_of(const vartime::Field& field, const QuaternionOperand& operand);

/// As Sage prints it.
std::string text_of(const vartime::Quaternion& x);
std::string text_of(const QuaternionAlgebra& algebra);

void bind_ideals(nb::module_& module, nb::class_<QuaternionAlgebra>& algebra);

}  // namespace isowalk::python

/// An integer, or anything with a numerator and a denominator, on the way in. An int or a Fraction on the way out.
template <>
struct nanobind::detail::type_caster<isowalk::runtime::vartime::Rational> {
  NB_TYPE_CASTER(isowalk::runtime::vartime::Rational,
                 io_name("typing.SupportsIndex | fractions.Fraction", "int | fractions.Fraction"))

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept try {
    using isowalk::python::Integer;
    const bool is_fraction = hasattr(source, "numerator") && hasattr(source, "denominator");
    if (!is_fraction && PyIndex_Check(source.ptr()) == 0) return false;
    const auto part = [&](const char* name) {
      const object found = source.attr(name);
      return Integer::from_python(PyCallable_Check(found.ptr()) != 0 ? found() : found);  // Sage's are methods.
    };
    const Integer above = is_fraction ? part("numerator") : Integer::from_python(source);
    const Integer below = is_fraction ? part("denominator") : Integer(isowalk::Natural(1));
    value = {above.magnitude, below.magnitude, above.is_negative != below.is_negative};
    return true;
  } catch (const std::exception&) {
    return false;
  }

  static handle from_cpp(const Value& x, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept try {
    isowalk::python::Integer above(x.numerator);
    above.is_negative = x.is_negative;
    if (x.denominator == isowalk::Natural(1)) return above.to_python().release();
    return isowalk::python::call_python(isowalk::python::imported("fractions").attr("Fraction"), above,
                                        isowalk::python::Integer(x.denominator))
        .release();
  } catch (const std::exception&) {
    return PyErr_NoMemory();
  }
};
