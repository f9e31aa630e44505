// Element.
#include "binding.hpp"

namespace isowalk::python {

using vartime::Element;
using vartime::Field;

Element element_of(const Field& field, const Operand& operand) {
  if (const auto* const z = std::get_if<Element>(&operand)) return field.convert(*z);
  const auto& integer = std::get<Integer>(operand);
  const Element z = field.from_naturals(integer.magnitude);
  return integer.is_negative ? -z : z;
}

std::string text_of(const Element& z) {
  const Natural &real = z.real(), &imaginary = z.imaginary();
  if (imaginary == Natural()) return decimal(real);
  return (imaginary == Natural(1) ? "i" : decimal(imaginary) + "*i") + (real == Natural() ? "" : " + " + decimal(real));
}

namespace {

using Roots = std::variant<Element, std::vector<Element>>;

/// An element of Fp2 keeps its field beside one of Fp.
Element beside(const Element& z, const Operand& other) {
  return other.index() == 0 ? std::get<Element>(other) : element_of(z.field(), other);
}

/// The operator with an element, or with an integer on either side. A word needs no `Natural` on its way, and as a
/// factor no element.
void def_operator(nb::class_<Element>& type, const char* name, const char* reflected,
                  Element (Element::*apply)(const Element&) const) {
  const auto with_integers = [&]<class T>(Element (*convert)(const Field&, const T&)) {
    type.def(
        name, [=](const Element& z, const T& other) { return (z.*apply)(convert(z.field(), other)); },
        nb::is_operator());
    type.def(
        reflected, [=](const Element& z, const T& other) { return (convert(z.field(), other).*apply)(z); },
        nb::is_operator());
  };
  type.def(name, apply, nb::is_operator());
  if (name == std::string_view("__mul__")) {
    for (const char* const each : {name, reflected})
      type.def(
          each, [](const Element& z, std::int64_t k) { return z * k; }, nb::is_operator());
  } else {
    with_integers(+[](const Field& field, const std::int64_t& word) { return field.from_integer(word); });
  }
  with_integers(+[](const Field& field, const Integer& integer) { return element_of(field, integer); });
}

Element raised(const Element& z, const Integer& exponent) {
  const auto work = [&](const Progress&) { return power(exponent.is_negative ? z.inverse() : z, exponent.magnitude); };
  return exponent.magnitude.limbs().size() <= 1 ? work({}) : long_call(work);
}

Roots roots_of(const Element& z, const Integer& n, bool extend, bool all) {
  if (n.magnitude == Natural() && !all && z == z.field().from_integer(1)) return z;
  const LongCall call;
  const Element base = n.is_negative ? z.inverse() : z;
  for (const Field& field : {z.field(), z.field().extension()}) {
    if (all) {
      auto roots = nth_roots(field.convert(base), n.magnitude, LongCall::listener());
      if (!roots.empty() || !extend) return roots;
    } else if (auto root = nth_root(field.convert(base), n.magnitude, LongCall::listener())) {
      return *root;
    }
    if (!extend) {
      throw Refusal(Cause::not_a_square, n.magnitude == Natural(2) ? "the element is not a square in its field"
                                                                   : "the element has no such root in its field");
    }
  }
  throw Refusal(Cause::not_in_field, "the element has no such root in Fp2, and there is no larger extension");
}

/// Null for any other object, and for one that was never initialised.
const Element* element_in(PyObject* object, PyTypeObject* type) {
  return Py_TYPE(object) == type && nb::inst_ready(object) ? nb::inst_ptr<Element>(object) : nullptr;
}

PyObject* compare_elements(const Element& z, const Element& other, int operation) {
  if (operation == Py_EQ || operation == Py_NE)
    return Py_NewRef((z == other) == (operation == Py_EQ) ? Py_True : Py_False);
  const std::strong_ordering order = z <=> other;
  Py_RETURN_RICHCOMPARE(std::is_gt(order), std::is_lt(order), operation);
}

/// A slot, since a comparison takes less time than the call of a method would.
PyObject* rich_compare(PyObject* self, PyObject* other, int operation) noexcept try {
  const Element* const z = element_in(self, Py_TYPE(self));
  if (z == nullptr) Py_RETURN_NOTIMPLEMENTED;
  if (const Element* const w = element_in(other, Py_TYPE(self))) return compare_elements(*z, *w, operation);
  Integer integer;
  if (!nb::try_cast(nb::handle(other), integer)) Py_RETURN_NOTIMPLEMENTED;
  return compare_elements(*z, element_of(z->field(), integer), operation);
} catch (const Refusal& refusal) {
  return PyErr_Format(PyExc_TypeError, "%s", refusal.what());
} catch (const std::exception&) {
  return PyErr_NoMemory();
}

/// Python's hash of that integer, which is its residue modulo 2^61 - 1.
std::uint64_t integer_hash(const Natural& value) {
  constexpr std::uint64_t modulus = (std::uint64_t{1} << 61U) - 1;
  const auto fold = [](std::uint64_t word) { return (word & modulus) + (word >> 61U); };
  std::uint64_t sum = 0;
  const auto limbs = value.limbs();
  for (std::size_t k = limbs.size(); k-- > 0;) sum = fold((sum << 3U & modulus) + (sum >> 58U) + fold(limbs[k]));
  return sum % modulus;
}

/// An element of Fp has its integer's.
Py_hash_t element_hash(PyObject* self) noexcept try {
  const Element* const z = element_in(self, Py_TYPE(self));
  if (z == nullptr) return 0;
  return static_cast<Py_hash_t>(integer_hash(z->real()) + 3 * integer_hash(z->imaginary()));
} catch (const std::exception&) {
  PyErr_NoMemory();
  return -1;
}

nb::int_ integer_of(const Element& z) {
  if (!z.imaginary().limbs().empty()) throw nb::value_error("the element is not in the prime field");
  return nb::borrow<nb::int_>(to_python(z.real()));
}

}  // namespace

nb::class_<Element> element_class(nb::module_& module) {
  static const std::array<PyType_Slot, 3> slots{{{Py_tp_richcompare, reinterpret_cast<void*>(rich_compare)},
                                                 {Py_tp_hash, reinterpret_cast<void*>(element_hash)},
                                                 {0, nullptr}}};
  return {module,
          "Element",
          nb::is_final(),
          nb::pooled(),
          nb::type_slots(slots.data()),
          "An element of a Field. It mixes with integers, is ordered as in Sage, and takes variable time."};
}

void bind_element(nb::class_<Element>& type) {
  def_operator(type, "__add__", "__radd__", &Element::operator+);
  def_operator(type, "__sub__", "__rsub__", &Element::operator-);
  def_operator(type, "__mul__", "__rmul__", &Element::operator*);
  def_operator(type, "__truediv__", "__rtruediv__", &Element::operator/);
  type.def("__neg__", [](const Element& z) { return -z; })
      .def("__invert__", &Element::inverse)
      .def("__pow__", raised, nb::is_operator())
      .def("__bool__", [](const Element& z) { return !z.is_zero(); })
      .def("__int__", integer_of)
      .def("__iter__",
           [](const Element& z) { return nb::typed<nb::iterator, Element>(nb::iter(nb::cast(z.coefficients()))); })
      .def_prop_ro(
          "real", [](const Element& z) { return Integer(z.real()); }, "The real part, below p.")
      .def_prop_ro(
          "imag", [](const Element& z) { return Integer(z.imaginary()); }, "The coefficient of i, below p.")
      .def(
          "parent", [](const Element& z) { return z.field(); }, "Its field.")
      .def("is_zero", &Element::is_zero, "Whether it is 0.")
      .def("inverse", &Element::inverse, "1/z. Raises ZeroDivisionError for 0.")
      .def("conjugate", &Element::conjugate, "real - imag*i, which is z^p.")
      .def("norm", &Element::norm, "The product of its conjugates, in Fp.")
      .def("trace", &Element::trace, "The sum of its conjugates, in Fp.")
      .def(
          "is_square", [](const Element& z) { return is_square(z); }, "Whether it has a square root in its field.")
      .def(
          "sqrt",
          [](const Element& z, bool extend) { return std::get<Element>(roots_of(z, Natural(2), extend, false)); },
          "extend"_a = false,
          "The root with the smaller (real, imag). Raises a Refusal if its field has none.\n\n"
          "With `extend`, an element of Fp may have its root in Fp2.")
      .def(
          "sqrt", [](const Element& z, bool extend, bool all) { return roots_of(z, Natural(2), extend, all); },
          "extend"_a = false, "all"_a = false, "With `all`, the list of every root, in ascending order.")
      .def(
          "nth_root",
          [](const Element& z, const Integer& n, bool extend) {
            return std::get<Element>(roots_of(z, n, extend, false));
          },
          "n"_a, "extend"_a = false, "An n-th root, the same each time. Otherwise it is as `sqrt`.")
      .def("nth_root", roots_of, "n"_a, "extend"_a = false, "all"_a = false,
           "With `all`, the list of every root, in ascending order.")
      .def(
          "multiplicative_order",
          [](const Element& z) {
            return Integer(long_call([&](const Progress& progress) { return multiplicative_order(z, progress); }));
          },
          "The least n > 0 with z^n = 1. Raises a Refusal if that would take factoring.")
      .def(
          "log",
          [](const Element& z, const Operand& base) {
            const Element g = beside(z, base);
            return Integer(long_call([&](const Progress& progress) { return log(z, g, progress); }));
          },
          "base"_a, "The least k with z = base^k, for a base of smooth order.")
      .def(
          "to_bytes", [](const Element& z) { return Blob(z.encode()); },
          "The real part and in Fp2 then the imaginary, each little-endian, as in public keys and shared values.")
      // After the roots, in whose stubs this name would hide the type.
      .def("list", &Element::coefficients, "Its coefficients, as elements of Fp.")
      .def("__repr__", [](const Element& z) { return text_of(z); })
      .def("__reduce__", [](const Element& z) {
        return reduction(nb::cast(Field(z.field())), Integer(z.real()), Integer(z.imaginary()));
      });
}

}  // namespace isowalk::python
