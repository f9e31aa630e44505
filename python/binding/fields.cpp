// Field.
#include <isowalk/hash/seeded_random.hpp>

#include "binding.hpp"

namespace isowalk::python {

using vartime::Element;
using vartime::Field;

std::string text_of(const Field& field) {
  const std::string prime = decimal(field.prime());
  return field.degree() == 1 ? "Finite Field of size " + prime : "Finite Field in i of size " + prime + "^2";
}

runtime::Random random_from(const OptionalInteger& seed) {
  if (!seed) return {};
  const auto stream = std::make_shared<SeededRandom>(seed->natural("the seed").hex());
  return {[stream](std::span<std::uint8_t> bytes) { stream->fill(bytes); }};
}

Field larger_field(const Field& field, const std::optional<Field>& given) {
  if (given && given->degree() < field.degree()) throw nb::value_error("Fp is no extension of Fp2: see change_ring");
  return given.value_or(field.extension());
}

namespace {

Field field_of_degree(const Field& field, const Integer& degree) {
  if (degree.is_negative || degree.magnitude == Natural()) throw nb::value_error("the degree must be 1 or 2");
  if (degree.magnitude > Natural(2))
    throw Refusal(Cause::not_in_field, "the only fields are Fp and Fp2, and no larger extension");
  return degree.magnitude == Natural(1) ? field.prime_subfield() : field.extension();
}

Element from_parts(const Field& field, const Operand& real, const Operand& imaginary) {
  const auto residue = [&](const Operand& part) {
    const auto* const integer = std::get_if<Integer>(&part);
    return integer != nullptr && !integer->is_negative ? integer->magnitude
                                                       : element_of(field.prime_subfield(), part).real();
  };
  return field.from_naturals(residue(real), residue(imaginary));
}

bool has_element(const Field& field, nb::handle value) try {
  Operand operand = Integer();
  if (!nb::try_cast(value, operand)) return false;
  (void)element_of(field, operand);
  return true;
} catch (const Refusal&) {
  return false;
}

/// A field of the default backend pickles as that, so that it opens on any CPU.
Reduction reduce_field(const Field& field) {
  return reduction(nb::type<Field>(), Integer(field.prime()), field.has_default_backend() ? "auto" : field.backend(),
                   field.degree());
}

void bind_field(nb::class_<Field>& type) {
  const auto size = [](const Field& field) { return Integer(field.order()); };
  type.def(
          "__init__",
          [](Field* self, const Integer& p, const std::string& backend, const Integer& degree) {
            const Natural& prime = p.natural("the prime p");
            const Field field = long_call([&](const Progress& progress) { return Field(prime, backend, progress); });
            new (self) Field(field_of_degree(field, degree));
          },
          "p"_a, "backend"_a = "auto", "degree"_a = 2,
          "Fp2, or with degree=1 Fp, for a prime p = 3 mod 4 of up to 16384 bits. `backend` is one of `backends()`.")
      .def(
          "__call__", [](const Field& field, std::int64_t word) { return field.from_integer(word); }, "value"_a)
      .def("__call__", element_of, "value"_a, "An integer, or an element of Fp or Fp2 that lies in this field.")
      .def("__call__", from_parts, "real"_a, "imag"_a, "real + imag*i.")
      .def(
          "__call__",
          [](const Field& field, const std::pair<Operand, Operand>& parts) {
            return from_parts(field, parts.first, parts.second);
          },
          "parts"_a, "From [real, imag].")
      .def("__contains__", has_element, "value"_a.none())
      .def(
          "characteristic", [](const Field& field) { return Integer(field.prime()); }, "The prime p.")
      .def("degree", &Field::degree, "1 or 2.")
      .def("order", size, "p or p^2.")
      .def("cardinality", size, "The same as `order`.")
      .def("prime_subfield", &Field::prime_subfield, "Fp.")
      .def(
          "extension",
          [](const Field& field, const Integer& degree) {
            return field_of_degree(field, degree.natural("the degree") * field.degree());
          },
          "degree"_a, "The extension of this degree, as far as Fp2.")
      .def(
          "gen",
          [](const Field& field) { return field.degree() == 1 ? field.from_integer(1) : field.from_integer(0, 1); },
          "i, whose square is -1. In Fp it is 1.")
      .def(
          "zero", [](const Field& field) { return field.from_integer(0); }, "The element 0.")
      .def(
          "one", [](const Field& field) { return field.from_integer(1); }, "The element 1.")
      .def(
          "random_element",
          [](const Field& field, const OptionalInteger& seed) {
            return seed ? field.random_element(random_from(seed)) : field.random_element();
          },
          "seed"_a = nb::none(), "A uniform element. With a seed it repeats.")
      .def(
          "from_bytes", [](const Field& field, const Blob& data) { return field.decode(data.bytes); }, "data"_a,
          "The inverse of `Element.to_bytes`. It reads a shared value.")
      .def_prop_ro("backend", &Field::backend, "The backend that runs for this prime on this CPU.")
      .def("__hash__", [](const Field& field) { return nb::hash(to_python(field.prime())); })
      .def("__repr__", [](const Field& field) { return text_of(field); })
      .def("__reduce__", reduce_field);
  def_equality(type);
}

}  // namespace

void bind_fields(nb::module_& module) {
  nb::class_<Field> field(module, "Field", nb::is_final(), nb::pooled(),
                          "The field Fp(i), or Fp. Call it to make an element.");
  nb::class_<Element> element = element_class(module);
  bind_field(field);
  bind_element(element);
}

}  // namespace isowalk::python
