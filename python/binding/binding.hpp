// What the parts of the module share.
#pragma once

#include "long_call.hpp"

namespace isowalk::python {

using namespace nb::literals;

void bind_fields(nb::module_& module);
nb::class_<vartime::Element> element_class(nb::module_& module);
void bind_element(nb::class_<vartime::Element>& type);
void bind_curves(nb::module_& module);
void bind_point(nb::class_<vartime::Point>& type);
void bind_isogenies(nb::class_<vartime::Curve>& curve, nb::class_<vartime::Isogeny>& isogeny);
void bind_sums(nb::class_<vartime::Curve>& curve, nb::class_<vartime::Isogeny>& isogeny,
               nb::class_<vartime::IsogenySum>& sum);
void bind_step(nb::module_& module);
void bind_laboratory(nb::module_& module);
void bind_products(nb::module_& module);
void bind_quaternions(nb::module_& module);
void bind_sets(nb::module_& module);
void bind_exchanges(nb::module_& module);

/// What may stand for an element.
using Operand = std::variant<vartime::Element, Integer>;
vartime::Element element_of(const vartime::Field& field, const Operand& operand);

/// What may stand for a point: itself, 0, or its two or three coordinates.
using PointOrZero = std::variant<vartime::Point, Integer>;
using PointOperand = std::variant<vartime::Point, Integer, std::vector<Operand>>;
/// A point is returned as it is, on whatever curve.
vartime::Point point_of(const vartime::Curve& curve, const PointOperand& operand);

/// For `base_extend`: Fp2 over the same prime, unless a field is given.
vartime::Field larger_field(const vartime::Field& field, const std::optional<vartime::Field>& given);

using Record = nb::typed<nb::dict, nb::str, nb::any>;

template <class T>
using TupleOf = nb::typed<nb::tuple, T, nb::ellipsis>;

template <class T>
TupleOf<T> as_tuple(std::vector<T> items) {
  return TupleOf<T>(nb::tuple(nb::cast(std::move(items))));
}

/// As Sage prints them.
std::string text_of(const vartime::Field& field);
std::string text_of(const vartime::Element& z);
std::string text_of(const vartime::Curve& curve);

/// The operating system's generator, or SHAKE256's stream of a seed.
runtime::Random random_from(const OptionalInteger& seed);

/// A ParameterSet, a built-in name or a path.
struct Params {
  nb::handle source;
};
runtime::Suite suite_of(const Params& params, const std::optional<std::string>& scheme);
/// A name, or a path as the file system spells it.
std::string path_of(nb::handle path);
Role role_of(const std::string& name);

/// For `==` with any object: false unless it is a T too.
template <class T>
void def_equality(nb::class_<T>& type) {
  type.def(
      "__eq__", [](const T& a, const T& b) { return a == b; }, nb::is_operator(),
      nb::sig("def __eq__(self, other: object, /) -> bool"));
}

/// What pickle calls, and with what.
using Reduction = nb::typed<nb::tuple, nb::object, nb::object>;

template <class... Arguments>
Reduction reduction(nb::handle callable, const Arguments&... arguments) {
  return nb::make_tuple(callable, nb::make_tuple<nb::rv_policy::copy>(arguments...));
}

}  // namespace isowalk::python

template <>
struct nanobind::detail::type_caster<isowalk::python::Params> {
  NB_TYPE_CASTER(isowalk::python::Params, const_name("ParameterSet | str | os.PathLike[str]"))

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    value.source = source;
    return true;
  }
};
