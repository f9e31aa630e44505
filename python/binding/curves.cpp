// Curve, Point and MontgomeryModel.
#include "binding.hpp"

namespace isowalk::python {

using vartime::Curve;
using vartime::Element;
using vartime::Field;
using vartime::Point;

std::string text_of(const Curve& curve) {
  const Element a = curve.a();
  const std::string text = text_of(a);
  const std::string factor = text.find(' ') == std::string::npos ? text : "(" + text + ")";
  return "Elliptic Curve defined by y^2 = x^3 + " + (a.is_zero() ? "" : factor + "*x^2 + ") + "x over " +
         text_of(curve.field());
}

namespace {

Point point_at(const Curve& curve, const Operand& x, const Operand& y) {
  return curve.point(element_of(curve.field(), x), element_of(curve.field(), y));
}

Point point_from_list(const Curve& curve, const std::vector<Operand>& coordinates) {
  if (coordinates.size() == 2) return point_at(curve, coordinates[0], coordinates[1]);
  if (coordinates.size() != 3) throw nb::value_error("a point has two coordinates, or three projective ones");
  const auto at = [&](std::size_t k) { return element_of(curve.field(), coordinates[k]); };
  if (!at(2).is_zero()) return curve.point(at(0) / at(2), at(1) / at(2));
  if (at(0).is_zero() && !at(1).is_zero()) return curve.zero();
  throw Refusal(Cause::not_on_curve, "the point is not on the curve");
}

/// As in Sage, 0 stands for the point at infinity. So `sum` works.
Point zero_from(const Curve& curve, const Integer& zero) {
  if (zero.magnitude != Natural()) throw nb::type_error("the only integer that stands for a point is 0");
  return curve.zero();
}

using PointOrZero = std::variant<Point, Integer>;

Point point_on(const Curve& curve, const PointOrZero& value) {
  const auto* const point = std::get_if<Point>(&value);
  return point != nullptr ? curve.zero() + *point : zero_from(curve, std::get<Integer>(value));  // Refuses a stranger.
}

/// As in Sage: whether calling the curve on the value gives a point.
bool contains(nb::handle curve, nb::handle value) try {
  curve(value);
  return true;
} catch (const nb::python_error& error) {
  if (!error.matches(PyExc_TypeError) && !error.matches(PyExc_ValueError)) throw;
  return false;
}

std::variant<Point, std::vector<Point>> lift_x(const Curve& curve, const Operand& operand, bool all) {
  const Element x = element_of(curve.field(), operand);
  const LongCall call;
  if (!all) return curve.lift_x(x);
  if (!curve.is_x_coordinate(x)) return std::vector<Point>();
  const Point p = curve.lift_x(x);
  return p == -p ? std::vector{p} : std::vector{p, -p};
}

bool supersingular(const Curve& curve) {
  return long_call([&](const Progress& progress) { return is_supersingular(curve, progress); });
}

Py_hash_t curve_hash(const Curve& curve) { return nb::hash(nb::cast(curve.a())); }

void bind_curve(nb::class_<Curve>& type) {
  type.def(
          "__init__", [](Curve* self, const Field& field, const Operand& a) { new (self) Curve(element_of(field, a)); },
          "field"_a, "A"_a, "y^2 = x^3 + A*x^2 + x. Raises a Refusal if it is singular.")
      .def_prop_ro("A", &Curve::a, "The coefficient of x^2.")
      .def(
          "base_field", [](const Curve& curve) { return curve.field(); }, "Its field.")
      .def("j_invariant", &Curve::j_invariant, "256 (A^2 - 3)^3 / (A^2 - 4).")
      .def("is_supersingular", supersingular, "Whether it is, and so has the group (Z/(p + 1))^2.")
      .def("__call__", point_at, "x"_a, "y"_a, "The point (x, y). Raises a Refusal unless it is on the curve.")
      .def("__call__", point_on, "point"_a, "A point of this curve, or 0 for the point at infinity.")
      .def("__call__", point_from_list, "coordinates"_a, "From [x, y] or [X, Y, Z].")
      .def(
          "__contains__", [](const Curve& curve, nb::handle value) { return contains(nb::cast(Curve(curve)), value); },
          "value"_a.none())
      .def("zero", &Curve::zero, "The point at infinity.")
      .def(
          "is_x_coord",
          [](const Curve& curve, const Operand& x) { return curve.is_x_coordinate(element_of(curve.field(), x)); },
          "x"_a, "Whether a point of the curve has this x.")
      .def(
          "lift_x", [](const Curve& curve, const Operand& x) { return std::get<Point>(lift_x(curve, x, false)); },
          "x"_a, "The point with this x that Sage chooses. Raises a Refusal if there is none.")
      .def("lift_x", lift_x, "x"_a, "all"_a, "With `all`, the list of every such point.")
      .def(
          "random_point",
          [](const Curve& curve, const OptionalInteger& seed) {
            const runtime::Random random = random_from(seed);
            return long_call([&](const Progress&) { return curve.random_point(random); });
          },
          "seed"_a = nb::none(), "Uniform among the points with x != 0. With a seed it repeats.")
      .def(
          "torsion_basis",
          [](const Curve& curve, const Integer& n) {
            const Natural& order = n.natural("the order");
            const auto [p, q] =
                long_call([&](const Progress& progress) { return torsion_basis(curve, order, progress); });
            return std::pair(p, q);
          },
          "n"_a,
          "A basis (P, Q) of E[n] on a supersingular curve, for a smooth n that divides p + 1.\n\n"
          "It is the same each time. For even n, [n/2]Q = (0, 0).")
      .def("__hash__", curve_hash)
      .def("__repr__", [](const Curve& curve) { return text_of(curve); })
      .def("__reduce__", [](const Curve& curve) { return reduction(nb::type<Curve>(), curve.field(), curve.a()); });
  def_equality(type);
}

Point times(const Point& p, const Integer& k) {
  return long_call([&](const Progress& progress) { return (k.is_negative ? -p : p).times(k.magnitude, progress); });
}

Point plus(const Point& p, const PointOrZero& other) { return p + point_on(p.curve(), other); }

bool equals_point(const Point& p, const PointOrZero& other) {
  const auto* const q = std::get_if<Point>(&other);
  return q != nullptr ? p == *q : p.is_zero() && std::get<Integer>(other).magnitude == Natural();
}

Element coordinate(const Point& p, const Integer& index) {
  if (index.is_negative || index.magnitude > Natural(2))
    throw nb::index_error("a point has the coordinates 0, 1 and 2");
  const std::uint64_t k = index.between(0, 2, "the index");
  if (p.is_zero() || k == 2) return p.curve().field().from_integer(k == (p.is_zero() ? 1 : 2) ? 1 : 0);
  return k == 0 ? p.x() : p.y();
}

nb::tuple coordinates_of(const Point& p) { return p.is_zero() ? nb::make_tuple(0) : nb::make_tuple(p.x(), p.y()); }

void bind_point(nb::class_<Point>& type) {
  type.attr("__array_ufunc__") = nb::none();  // NumPy's integers would take a point for a list of its coordinates.
  type.def("curve", &Point::curve, "The curve that it is on.")
      .def("is_zero", &Point::is_zero, "Whether it is the point at infinity.")
      .def(
          "xy", [](const Point& p) { return std::pair(p.x(), p.y()); }, "(x, y). Raises a Refusal at infinity.")
      .def("x", &Point::x, "The first of `xy()`.")
      .def("y", &Point::y, "The second of `xy()`.")
      .def("__getitem__", coordinate)
      .def("__add__", plus, nb::is_operator())
      .def("__radd__", plus, nb::is_operator())
      .def(
          "__sub__", [](const Point& p, const Point& q) { return p - q; }, nb::is_operator())
      .def("__neg__", [](const Point& p) { return -p; })
      .def("__mul__", times, nb::is_operator())
      .def("__rmul__", times, nb::is_operator())
      .def("__bool__", [](const Point& p) { return !p.is_zero(); })
      .def(
          "order",
          [](const Point& p, const OptionalInteger& multiple) {
            const auto known = natural_if_given(multiple, "the multiple");
            return Integer(long_call([&](const Progress& progress) { return order(p, known, progress); }));
          },
          "multiple"_a = nb::none(),
          "The least n > 0 with n*P = 0.\n\n"
          "Raises a Refusal if that would take factoring or point counting. Then give any `multiple` of it.")
      .def(
          "weil_pairing",
          [](const Point& p, const Point& q, const Integer& n) {
            const Natural& order = n.natural("the order");
            return long_call([&](const Progress& progress) { return weil_pairing(p, q, order, progress); });
          },
          "Q"_a, "n"_a, "e_n(P, Q), with Sage's and PARI's value. Raises a Refusal unless n kills both points.")
      .def(
          "log",
          [](const Point& k, const Point& base) {
            return Integer(long_call([&](const Progress& progress) { return log(k, base, progress); }));
          },
          "base"_a, "The least a with K == a*base, for a base of smooth order. Raises a Refusal if there is none.")
      .def(
          "log",
          [](const Point& k, const std::pair<Point, Point>& base) {
            const auto [a, b] =
                long_call([&](const Progress& progress) { return log(k, base.first, base.second, progress); });
            return std::pair<Integer, Integer>(a, b);
          },
          "base"_a, nb::sig("def log(self, base: collections.abc.Sequence[Point]) -> tuple[int, int]"),
          "For the base [P, Q], a pair (a, b) with K == a*P + b*Q. P and Q need not be independent.")
      .def("__eq__", equals_point, nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__hash__", [](const Point& p) { return p.is_zero() ? 0 : nb::hash(coordinates_of(p)); })
      .def("__repr__",
           [](const Point& p) {
             return p.is_zero() ? "(0 : 1 : 0)" : "(" + text_of(p.x()) + " : " + text_of(p.y()) + " : 1)";
           })
      .def("__reduce__", [](const Point& p) { return Reduction(nb::make_tuple(p.curve(), coordinates_of(p))); });
}

/// It remembers its coefficients, for pickle.
struct Model {
  std::vector<Element> invariants;
  vartime::MontgomeryModel map;
};

Model make_model(const Field& field, std::vector<Operand> given) {
  if (given.size() == 2) given.insert(given.begin(), 3, Integer());
  if (given.size() != 5) throw nb::value_error("a curve has the coefficients [a1, a2, a3, a4, a6], or [a4, a6]");
  std::vector<Element> a;
  a.reserve(given.size());
  for (const Operand& each : given) a.push_back(element_of(field, each));
  return long_call([&](const Progress& progress) {
    return Model{a, vartime::MontgomeryModel({a[0], a[1], a[2], a[3], a[4]}, progress)};
  });
}

void bind_model(nb::module_& module) {
  nb::class_<Model>(module, "MontgomeryModel", nb::is_final(), "An isomorphism to a Curve from any Weierstrass form.")
      .def(
          "__init__",
          [](Model* self, const Field& field, const std::vector<Operand>& invariants) {
            new (self) Model(make_model(field, invariants));
          },
          "field"_a, "a_invariants"_a,
          "From [a1, a2, a3, a4, a6] or [a4, a6]. Raises a Refusal if the field has no such model of the curve.")
      .def(
          "curve", [](const Model& model) { return model.map.curve(); }, "The model.")
      .def(
          "__call__",
          [](const Model& model, const Operand& x, const Operand& y) {
            const Field& field = model.invariants[0].field();
            return model.map(element_of(field, x), element_of(field, y));
          },
          "x"_a, "y"_a, "The image of the point (x, y) of the given curve.")
      .def("__repr__", [](const Model& model) { return "Isomorphism to " + text_of(model.map.curve()); })
      .def("__reduce__", [](const Model& model) {
        return reduction(nb::type<Model>(), model.invariants[0].field(), model.invariants);
      });
}

}  // namespace

void bind_curves(nb::module_& module) {
  nb::class_<Curve> curve(module, "Curve", nb::is_final(),
                          "A Montgomery curve over a Field. Its arithmetic takes VARIABLE TIME, and so leaks secrets.");
  nb::class_<Point> point(module, "Point", nb::is_final(), "A point of a Curve. Its arithmetic takes VARIABLE TIME.");
  nb::class_<vartime::Isogeny> isogeny(
      module, "Isogeny", nb::is_final(),
      "A separable isogeny, from `Curve.isogeny`. It keeps its steps, and takes VARIABLE TIME.");
  bind_curve(curve);
  bind_point(point);
  bind_isogenies(curve, isogeny);
  bind_model(module);
}

}  // namespace isowalk::python
