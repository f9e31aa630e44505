// Field and Element.
#include <isowalk/hash/seeded_random.hpp>

#include "binding.hpp"

namespace isowalk::python {

using vartime::Element;
using vartime::Field;

Element element_of(const Field& field, const Operand& operand) {
  if (const auto* const z = std::get_if<Element>(&operand)) return field.from_integer(0) + *z;  // Refuses a stranger.
  const auto& integer = std::get<Integer>(operand);
  const Element z = field.from_naturals(integer.magnitude);
  return integer.is_negative ? -z : z;
}

std::string text_of(const Field& field) { return "Finite Field in i of size " + decimal(field.prime()) + "^2"; }

std::string text_of(const Element& z) {
  const auto [real, imaginary] = z.parts();
  if (imaginary == Natural()) return decimal(real);
  return (imaginary == Natural(1) ? "i" : decimal(imaginary) + "*i") + (real == Natural() ? "" : " + " + decimal(real));
}

runtime::Random random_from(const OptionalInteger& seed) {
  if (!seed) return {};
  const auto stream = std::make_shared<SeededRandom>(seed->natural("the seed").hex());
  return {[stream](std::span<std::uint8_t> bytes) { stream->fill(bytes); }};
}

namespace {

Element from_parts(const Field& field, const Integer& real, const Integer& imaginary) {
  return element_of(field, real) + element_of(field, imaginary) * field.from_integer(0, 1);
}

/// A field of the default backend pickles as that, so that it opens on any CPU.
Reduction reduce_field(const Field& field) {
  const bool is_default =
      long_call([&](const Progress& progress) { return Field(field.prime(), "auto", progress) == field; });
  return reduction(nb::type<Field>(), Integer(field.prime()), is_default ? "auto" : field.backend());
}

void bind_field(nb::class_<Field>& type) {
  type.def(
          "__init__",
          [](Field* self, const Integer& p, const std::string& backend) {
            const Natural& prime = p.natural("the prime p");
            new (self) Field(long_call([&](const Progress& progress) { return Field(prime, backend, progress); }));
          },
          "p"_a, "backend"_a = "auto", "For a prime p = 3 mod 4 of up to 16384 bits. `backend` is one of `backends()`.")
      .def("__call__", from_parts, "real"_a, "imag"_a, "real + imag*i.")
      .def("__call__", element_of, "value"_a, "An integer, or an element of this field.")
      .def(
          "__call__",
          [](const Field& field, const std::pair<Integer, Integer>& parts) {
            return from_parts(field, parts.first, parts.second);
          },
          "parts"_a, "From [real, imag].")
      .def(
          "characteristic", [](const Field& field) { return Integer(field.prime()); }, "The prime p.")
      .def(
          "order", [](const Field& field) { return Integer(field.prime() * field.prime()); }, "p^2.")
      .def(
          "gen", [](const Field& field) { return field.from_integer(0, 1); }, "i, whose square is -1.")
      .def(
          "zero", [](const Field& field) { return field.from_integer(0); }, "The element 0.")
      .def(
          "one", [](const Field& field) { return field.from_integer(1); }, "The element 1.")
      .def(
          "random_element",
          [](const Field& field, const OptionalInteger& seed) { return field.random_element(random_from(seed)); },
          "seed"_a = nb::none(), "A uniform element. With a seed it repeats.")
      .def(
          "from_bytes", [](const Field& field, const Blob& data) { return field.decode(data.bytes); }, "data"_a,
          "The inverse of `Element.to_bytes`. It reads a shared j-invariant.")
      .def_prop_ro("backend", &Field::backend, "The backend that runs for this prime on this CPU.")
      .def("__hash__", [](const Field& field) { return nb::hash(nb::cast(Integer(field.prime()))); })
      .def("__repr__", [](const Field& field) { return text_of(field); })
      .def("__reduce__", reduce_field);
  def_equality(type);
}

/// The operator, and its reflection for an integer on the left.
void def_operator(nb::class_<Element>& type, const char* name, const char* reflected,
                  Element (Element::*apply)(const Element&) const) {
  type.def(
      name, [=](const Element& z, const Operand& other) { return (z.*apply)(element_of(z.field(), other)); },
      nb::is_operator());
  type.def(
      reflected, [=](const Element& z, const Integer& other) { return (element_of(z.field(), other).*apply)(z); },
      nb::is_operator());
}

Element raised(const Element& z, const Integer& exponent) {
  return long_call([&](const Progress&) { return power(exponent.is_negative ? z.inverse() : z, exponent.magnitude); });
}

Element root_of(const Element& z) {
  if (const auto root = long_call([&](const Progress&) { return square_root(z); })) return *root;
  throw Refusal(Cause::not_a_square, "the element is not a square");
}

bool equals_element(const Element& z, const Operand& other) {
  const auto* const element = std::get_if<Element>(&other);
  return z == (element != nullptr ? *element : element_of(z.field(), other));
}

/// An element of Fp has its integer's.
Py_hash_t element_hash(const Element& z) {
  const auto [real, imaginary] = z.parts();
  return nb::hash(imaginary == Natural() ? nb::cast(Integer(real)) : nb::make_tuple(Integer(real), Integer(imaginary)));
}

Integer integer_of(const Element& z) {
  const auto [real, imaginary] = z.parts();
  if (imaginary != Natural()) throw nb::value_error("the element is not in the prime field");
  return real;
}

void bind_element(nb::class_<Element>& type) {
  def_operator(type, "__add__", "__radd__", &Element::operator+);
  def_operator(type, "__sub__", "__rsub__", &Element::operator-);
  def_operator(type, "__mul__", "__rmul__", &Element::operator*);
  def_operator(type, "__truediv__", "__rtruediv__", &Element::operator/);
  type.def("__neg__", [](const Element& z) { return -z; })
      .def("__invert__", &Element::inverse)
      .def("__pow__", raised, nb::is_operator())
      .def("__eq__", equals_element, nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__hash__", element_hash)
      .def("__bool__", [](const Element& z) { return !z.is_zero(); })
      .def("__int__", integer_of)
      .def_prop_ro(
          "real", [](const Element& z) { return Integer(z.parts()[0]); }, "The real part, below p.")
      .def_prop_ro(
          "imag", [](const Element& z) { return Integer(z.parts()[1]); }, "The coefficient of i, below p.")
      .def(
          "parent", [](const Element& z) { return z.field(); }, "Its field.")
      .def("is_zero", &Element::is_zero, "Whether it is 0.")
      .def("inverse", &Element::inverse, "1/z. Raises ZeroDivisionError for 0.")
      .def("conjugate", &Element::conjugate, "real - imag*i, which is z^p.")
      .def(
          "is_square", [](const Element& z) { return long_call([&](const Progress&) { return is_square(z); }); },
          "Whether it has a square root.")
      .def("sqrt", root_of, "The root with the smaller (real, imag). Raises a Refusal if there is none.")
      .def(
          "multiplicative_order",
          [](const Element& z) {
            return Integer(long_call([&](const Progress& progress) { return multiplicative_order(z, progress); }));
          },
          "The least n > 0 with z^n = 1. Raises a Refusal if that would take factoring.")
      .def(
          "log",
          [](const Element& z, const Operand& base) {
            const Element g = element_of(z.field(), base);
            return Integer(long_call([&](const Progress& progress) { return log(z, g, progress); }));
          },
          "base"_a, "The least k with z = base^k, for a base of smooth order.")
      .def(
          "to_bytes", [](const Element& z) { return Blob(z.encode()); },
          "The real part and then the imaginary, each little-endian, as in public keys and shared values.")
      .def("__repr__", [](const Element& z) { return text_of(z); })
      .def("__reduce__", [](const Element& z) {
        const auto [real, imaginary] = z.parts();
        return reduction(nb::cast(Field(z.field())), Integer(real), Integer(imaginary));
      });
}

}  // namespace

void bind_fields(nb::module_& module) {
  nb::class_<Field> field(module, "Field", nb::is_final(),
                          "The field Fp(i) of p^2 elements. Call it to make one of them.");
  nb::class_<Element> element(module, "Element", nb::is_final(),
                              "An element of a Field. It mixes with integers, and takes variable time.");
  bind_field(field);
  bind_element(element);
}

}  // namespace isowalk::python
