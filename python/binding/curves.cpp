// Curve and MontgomeryModel.
#include "binding.hpp"

namespace isowalk::python {

using vartime::Curve;
using vartime::Element;
using vartime::Field;
using vartime::Point;

std::string text_of(const Curve& curve) {
  const auto term = [](const Element& coefficient, const std::string& power) {
    const std::string text = text_of(coefficient);
    if (text == "0") return std::string();
    return " + " + (text == "1" ? "" : text.find(' ') == std::string::npos ? text + "*" : "(" + text + ")*") + power;
  };
  return "Elliptic Curve defined by y^2 = x^3" + term(curve.a_invariants()[1], "x^2") +
         term(curve.a_invariants()[3], "x") + " over " + text_of(curve.field());
}

namespace {

using MaybeField = std::optional<Field>;

/// A point of the same equation over the other field moves to this one.
Point point_on(const Curve& curve, const PointOperand& value) {
  Point point = point_of(curve, value);
  if (point.curve() == curve) return point;
  return curve.zero() + point.change_ring(curve.field());  // Refuses a stranger.
}

/// As in Sage: whether it is a point of the curve, or calling the curve on it gives one.
bool contains(const Curve& curve, nb::handle value) try {
  PointOperand operand = Integer();
  return nb::try_cast(value, operand) && point_of(curve, operand).curve() == curve;
} catch (const Refusal&) {
  return false;
} catch (const nb::builtin_exception&) {
  return false;
}

std::variant<Point, std::vector<Point>> lift_x(const Curve& given, const Operand& operand, bool all, bool extend) {
  const Element x = element_of(extend ? given.field().extension() : given.field(), operand);
  const LongCall call;
  const bool needs_fp2 = extend && (x.imaginary() != Natural() || !given.is_x_coordinate(x));
  const Curve curve = needs_fp2 ? given.base_extend() : given;
  if (all && !extend && !curve.is_x_coordinate(x)) return std::vector<Point>();
  Point p = curve.lift_x(x);
  if (!all) return p;
  return p.y().is_zero() ? std::vector{p} : std::vector{p, -p};
}

Point random_point(const Curve& curve, const OptionalInteger& seed) {
  const runtime::Random random = random_from(seed);
  return long_call([&](const Progress&) { return curve.random_point(random); });
}

Integer point_count(const Curve& curve, const std::optional<std::string>& /*algorithm*/,
                    const Integer& extension_degree) {
  const std::size_t degree = extension_degree.between(1, UINT32_MAX, "the extension's degree");
  return long_call([&](const Progress& progress) { return cardinality(curve, degree, progress); });
}

/// Nothing is stored, since a supersingular curve's order is known.
void set_curve_order(const Curve& curve, const Integer& value, bool check, const Integer& checks) {
  if (!check || checks.magnitude == Natural()) return;
  if (value.is_negative || point_count(curve, {}, Natural(1)).magnitude != value.magnitude)
    throw Refusal(Cause::wrong_order, "the curve does not have this order");
}

std::variant<Curve, std::pair<Curve, vartime::Isogeny>> model_of(const Curve& curve, bool /*twisted*/, bool morphism) {
  const LongCall call;
  Curve model = montgomery_model(curve);
  if (!morphism) return model;
  return std::pair(model, isomorphism(curve, model));
}

bool supersingular(const Curve& curve, bool /*proof*/) {
  return long_call([&](const Progress& progress) { return is_supersingular(curve, progress); });
}

void bind_equation(nb::class_<Curve>& type) {
  const auto field_of = [](const Curve& curve) { return curve.field(); };
  const std::array names{"a1", "a2", "a3", "a4", "a6"};
  for (std::size_t k = 0; k < names.size(); ++k)
    type.def(
        names[k], [k](const Curve& curve) { return curve.a_invariants()[k]; }, "One of `a_invariants()`.");
  type.def(
          "__init__",
          [](Curve* self, const Field& field, const Operand& a, const Operand& b) {
            new (self) Curve(field, element_of(field.extension(), a), element_of(field.extension(), b));
          },
          "field"_a, "A"_a, "B"_a = 1,
          "y^2 = x^3 + A*x^2 + x. Raises a Refusal if it is singular.\n\n"
          "With B it is y^2 = x^3 + A*B*x^2 + B^2*x, which is isomorphic to B*y^2 = x^3 + A*x^2 + x.")
      .def_prop_ro("A", &Curve::a, "The Montgomery coefficient, which is that of x^2 where B is 1.")
      .def_prop_ro("B", &Curve::b, "It is 1, except on a twist, and on a curve over Fp with no Montgomery model there.")
      .def(
          "a_invariants",
          [](const Curve& curve) {
            const auto& [a1, a2, a3, a4, a6] = curve.a_invariants();
            return std::tuple(a1, a2, a3, a4, a6);
          },
          "(0, A*B, 0, B^2, 0).")
      .def("base_field", field_of, "Its field.")
      .def("base_ring", field_of, "Its field.")
      .def("j_invariant", &Curve::j_invariant, "256 (A^2 - 3)^3 / (A^2 - 4).")
      .def("change_ring", &Curve::change_ring, "field"_a, "The same equation over Fp or Fp2, if it lies there.")
      .def(
          "base_extend",
          [](const Curve& curve, const MaybeField& field) {
            return curve.change_ring(larger_field(curve.field(), field));
          },
          "field"_a = nb::none(), "The same equation over Fp2. Call that on a point to move the point.")
      .def(
          "quadratic_twist",
          [](const Curve& curve, const std::optional<Operand>& d) {
            return d ? curve.quadratic_twist(element_of(curve.field(), *d)) : curve.quadratic_twist();
          },
          "D"_a = nb::none(),
          "The twist, the same each time: over Fp it has -A, and over Fp2 another B. With D, Sage's twist by D.")
      .def(
          "montgomery_model",
          [](const Curve& curve, bool twisted) { return std::get<Curve>(model_of(curve, twisted, false)); },
          "twisted"_a = false,
          "The isomorphic curve with B = 1 that Sage chooses. Over Fp2 it may have another A than this one.")
      .def("montgomery_model", model_of, "twisted"_a = false, "morphism"_a = false,
           "With `morphism`, that curve and an isomorphism to it.")
      .def("__hash__", [](const Curve& curve) { return nb::hash(nb::cast(curve.a())); })
      .def("__repr__", [](const Curve& curve) { return text_of(curve); })
      .def("__reduce__",
           [](const Curve& curve) { return reduction(nb::type<Curve>(), curve.field(), curve.a(), curve.b()); });
  def_equality(type);
}

void bind_points_of_curve(nb::class_<Curve>& type) {
  for (const char* const name : {"order", "cardinality"}) {
    type.def(name, point_count, "algorithm"_a = nb::none(), "extension_degree"_a = 1,
             "The number of points. Raises a Refusal for an ordinary curve.");
  }
  for (const char* const name : {"random_point", "random_element"})
    type.def(name, random_point, "seed"_a = nb::none(),
             "Uniform among the points with x != 0. With a seed it repeats.");
  type.def("is_supersingular", supersingular, "proof"_a = true,
           "Whether it is. Whatever `proof` says, it errs with probability below 2^-64.")
      .def("set_order", set_curve_order, "value"_a, nb::kw_only(), "check"_a = true, "num_checks"_a = 8,
           "Raises a Refusal unless it has that order. Nothing needs it, and unchecked it does nothing.")
      .def("__call__", point_on, "point"_a,
           "From a point, from 0 for the point at infinity, or from [x, y] or [X, Y, Z].")
      .def(
          "__call__",
          [](const Curve& curve, const Operand& x, const Operand& y, const std::optional<Operand>& z) {
            return point_of(curve, z ? std::vector{x, y, *z} : std::vector{x, y});
          },
          "x"_a, "y"_a, "z"_a = nb::none(),
          "The point (x, y), or (x : y : z). Raises a Refusal unless it is on the curve.")
      .def("__contains__", contains, "value"_a.none())
      .def("zero", &Curve::zero, "The point at infinity.")
      .def(
          "is_x_coord",
          [](const Curve& curve, const Operand& x) { return curve.is_x_coordinate(element_of(curve.field(), x)); },
          "x"_a, "Whether a point of the curve has this x.")
      .def(
          "lift_x",
          [](const Curve& curve, const Operand& x, bool extend) {
            return std::get<Point>(lift_x(curve, x, false, extend));
          },
          "x"_a, nb::kw_only(), "extend"_a = false,
          "The point with this x that Sage chooses. Raises a Refusal if there is none.\n\n"
          "With `extend`, a curve over Fp may give a point of its `base_extend`.")
      .def("lift_x", lift_x, "x"_a, "all"_a, "extend"_a = false, "With `all`, the list of every such point.")
      .def(
          "points",
          [](const Curve& curve) {
            return long_call([&](const Progress& progress) { return points(curve, progress); });
          },
          "All of them, in ascending order, for a field of up to 2^20 elements.")
      .def(
          "gens",
          [](const Curve& curve) {
            return as_tuple(long_call([&](const Progress& progress) { return generators(curve, progress); }));
          },
          "One or two independent points that generate a supersingular curve's group, the same each time.")
      .def(
          "torsion_basis",
          [](const Curve& curve, const Integer& n) {
            const Natural& order = n.natural("the order");
            const auto [p, q] =
                long_call([&](const Progress& progress) { return torsion_basis(curve, order, progress); });
            return std::pair(p, q);
          },
          "n"_a,
          "A basis (P, Q) of E[n] on a supersingular curve, for a smooth n that divides p + 1, or on a twist p - 1.\n\n"
          "It is the same each time. For even n, [n/2]Q = (0, 0). Over Fp, n is at most 2: see `gens`.");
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
  nb::class_<Curve> curve(
      module, "Curve", nb::is_final(), nb::pooled(),
      "A Montgomery curve or its twist, over a Field. Its arithmetic takes VARIABLE TIME, and so leaks secrets.");
  nb::class_<Point> point(module, "Point", nb::is_final(), nb::pooled(),
                          "A point of a Curve. Its arithmetic takes VARIABLE TIME.");
  nb::class_<vartime::Isogeny> isogeny(
      module, "Isogeny", nb::is_final(),
      "An isogeny, from `Curve.isogeny`. It keeps its steps, and takes VARIABLE TIME.");
  nb::class_<vartime::IsogenySum> sum(module, "IsogenySum", nb::is_final(),
                                      "A sum of multiples of isogenies, as a map on points. It takes VARIABLE TIME.");
  bind_equation(curve);
  bind_points_of_curve(curve);
  bind_point(point);
  bind_isogenies(curve, isogeny);
  bind_sums(curve, isogeny, sum);
  bind_model(module);
}

}  // namespace isowalk::python
