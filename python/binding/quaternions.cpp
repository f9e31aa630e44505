// QuaternionAlgebra and Quaternion.
#include "quaternions.hpp"

namespace isowalk::python {

using vartime::Quaternion;
using vartime::Rational;

Quaternion quaternion_of(const vartime::Field& field, const QuaternionOperand& operand) {
  if (const auto* const scalar = std::get_if<Rational>(&operand)) return {field, {*scalar, 0, 0, 0}};
  return Quaternion(field, {}) + std::get<Quaternion>(operand);
}

std::string text_of(const Quaternion& x) {
  std::string text;
  const std::array coefficients = x.coefficients();
  for (std::size_t k = 0; k < 4; ++k) {
    const auto& [above, below, is_negative] = coefficients[k];
    if (above == Natural()) continue;
    text += text.empty() ? (is_negative ? "-" : "") : (is_negative ? " - " : " + ");
    const std::string number = decimal(above) + (below == Natural(1) ? "" : "/" + decimal(below));
    text += k == 0 ? number : (number == "1" ? "" : number + "*") + " ijk"[k];
  }
  return text.empty() ? "0" : text;
}

std::string text_of(const QuaternionAlgebra& algebra) {
  return "Quaternion Algebra (-1, -" + decimal(algebra.field.prime()) + ") with base ring Rational Field";
}

namespace {

using FourRationals = nb::typed<nb::tuple, Rational, Rational, Rational, Rational>;

FourRationals coefficient_tuple(const Quaternion& x) {
  const auto [a, b, c, d] = x.coefficients();
  return nb::make_tuple(a, b, c, d);
}

Quaternion from_coefficients(const QuaternionAlgebra& algebra, const std::vector<Rational>& list) {
  if (list.size() != 4) throw nb::value_error("a quaternion has four coefficients");
  return {algebra.field, {list[0], list[1], list[2], list[3]}};
}

Quaternion quaternion_power(const Quaternion& x, const Integer& exponent) {
  const LongCall call;
  const Quaternion base = exponent.is_negative ? x.inverse() : x;
  Quaternion power = quaternion_of(x.field(), 1);
  for (std::size_t k = exponent.magnitude.bit_length(); k-- > 0;)
    power = exponent.magnitude.bit(k) ? power * power * base : power * power;
  return power;
}

/// The operator, and its reflection for a number on the left.
template <class Operator>
  requires std::invocable<Operator, Quaternion, Quaternion>
void def_quaternion_operator(nb::class_<Quaternion>& type, const char* name, const char* reflected) {
  type.def(
          name,
          [](const Quaternion& x, const QuaternionOperand& y) { return Operator()(x, quaternion_of(x.field(), y)); },
          nb::is_operator())
      .def(
          reflected, [](const Quaternion& x, const Rational& y) { return Operator()(quaternion_of(x.field(), y), x); },
          nb::is_operator());
}

void bind_quaternion(nb::class_<Quaternion>& type) {
  def_quaternion_operator<std::plus<>>(type, "__add__", "__radd__");
  def_quaternion_operator<std::minus<>>(type, "__sub__", "__rsub__");
  def_quaternion_operator<std::multiplies<>>(type, "__mul__", "__rmul__");
  def_quaternion_operator<std::divides<>>(type, "__truediv__", "__rtruediv__");
  type.def("__neg__", [](const Quaternion& x) { return -x; })
      .def("__invert__", &Quaternion::inverse)
      .def("__pow__", quaternion_power, nb::is_operator())
      .def(
          "__eq__",
          [](const Quaternion& x, const QuaternionOperand& y) {
            return x == (y.index() == 0 ? std::get<Quaternion>(y) : quaternion_of(x.field(), y));
          },
          nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__hash__",
           [](const Quaternion& x) {
             return x == x.conjugate() ? nb::hash(coefficient_tuple(x)[0]) : nb::hash(coefficient_tuple(x));
           })
      .def("__bool__", [](const Quaternion& x) { return x != -x; })
      .def("__getitem__",
           [](const Quaternion& x, const Integer& k) {
             if (k.is_negative || k.magnitude > Natural(3)) throw nb::index_error("a quaternion has four coefficients");
             return x.coefficients()[k.between(0, 3, "the index")];
           })
      .def("__iter__",
           [](const Quaternion& x) { return nb::typed<nb::iterator, Rational>(nb::iter(coefficient_tuple(x))); })
      .def("coefficient_tuple", coefficient_tuple, "The coefficients of 1, i, j and k.")
      .def("conjugate", &Quaternion::conjugate, "a - bi - cj - dk.")
      .def("inverse", &Quaternion::inverse, "Raises ZeroDivisionError for zero.")
      .def("reduced_norm", &Quaternion::reduced_norm, "Its product with its conjugate.")
      .def("reduced_trace", &Quaternion::reduced_trace, "Its sum with its conjugate.")
      .def(
          "parent", [](const Quaternion& x) { return QuaternionAlgebra{x.field()}; }, "Its algebra.")
      .def("__repr__", [](const Quaternion& x) { return text_of(x); })
      .def("__reduce__",
           [](const Quaternion& x) { return reduction(nb::cast(QuaternionAlgebra{x.field()}), coefficient_tuple(x)); });
}

}  // namespace

void bind_quaternions(nb::module_& module) {
  nb::class_<QuaternionAlgebra> algebra(module, "QuaternionAlgebra", nb::is_final(),
                                        "Q(i, j), with i^2 = -1, j^2 = -p and k = ij. It takes variable time.");
  nb::class_<Quaternion> quaternion(module, "Quaternion", nb::is_final(),
                                    "a + bi + cj + dk, with rational coefficients. Call an algebra to make one.");
  bind_quaternion(quaternion);
  algebra
      .def(
          "__init__",
          [](QuaternionAlgebra* self, const std::variant<vartime::Field, Integer>& p) {
            new (self) QuaternionAlgebra{long_call([&](const Progress& progress) {
              return p.index() == 0 ? std::get<0>(p).extension()
                                    : vartime::Field(std::get<1>(p).natural("p"), "auto", progress);
            })};
          },
          "p"_a, "For a prime p = 3 mod 4, or for the Field over which its isogenies are wanted.")
      .def("__call__", from_coefficients, "coefficients"_a, "a + bi + cj + dk, from four integers or Fractions.")
      .def(
          "__call__", [](const QuaternionAlgebra& b, const QuaternionOperand& x) { return quaternion_of(b.field, x); },
          "x"_a, "A number, as a quaternion.")
      .def(
          "gens",
          [](const QuaternionAlgebra& b) {
            return nb::typed<nb::tuple, Quaternion, Quaternion, Quaternion>(
                nb::make_tuple(Quaternion(b.field, {0, 1, 0, 0}), Quaternion(b.field, {0, 0, 1, 0}),
                               Quaternion(b.field, {0, 0, 0, 1})));
          },
          "(i, j, k).")
      .def(
          "discriminant", [](const QuaternionAlgebra& b) { return Integer(b.field.prime()); }, "p.")
      .def("__hash__", [](const QuaternionAlgebra& b) { return nb::hash(nb::cast(Integer(b.field.prime()))); })
      .def("__repr__", [](const QuaternionAlgebra& b) { return text_of(b); })
      .def("__reduce__", [](const QuaternionAlgebra& b) { return reduction(nb::type<QuaternionAlgebra>(), b.field); });
  def_equality(algebra);
  bind_ideals(module, algebra);
}

}  // namespace isowalk::python
