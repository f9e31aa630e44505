// Point.
#include "binding.hpp"

namespace isowalk::python {

using vartime::Curve;
using vartime::Element;
using vartime::Point;

Point point_of(const Curve& curve, const PointOperand& operand) {
  if (const auto* const point = std::get_if<Point>(&operand)) return *point;
  if (const auto* const zero = std::get_if<Integer>(&operand)) {
    // As in Sage, 0 stands for the point at infinity. So `sum` works.
    if (zero->magnitude != Natural()) throw nb::type_error("the only integer that stands for a point is 0");
    return curve.zero();
  }
  const auto& coordinates = std::get<2>(operand);
  const auto at = [&](std::size_t k) { return element_of(curve.field(), coordinates[k]); };
  if (coordinates.size() == 2) return curve.point(at(0), at(1));
  if (coordinates.size() != 3) throw nb::value_error("a point has two coordinates, or three projective ones");
  if (!at(2).is_zero()) {
    const Element scale = at(2).inverse();
    return curve.point(at(0) * scale, at(1) * scale);
  }
  if (at(0).is_zero() && !at(1).is_zero()) return curve.zero();
  throw Refusal(Cause::not_on_curve, "the point is not on the curve");
}

namespace {

Point point_beside(const Point& p, const PointOrZero& other) {
  return other.index() == 0 ? std::get<Point>(other) : point_of(p.curve(), std::get<Integer>(other));
}

Point times(const Point& p, const Integer& k) {
  return long_call([&](const Progress& progress) { return (k.is_negative ? -p : p).times(k.magnitude, progress); });
}

bool equals_point(const Point& p, const PointOrZero& other) {
  const auto* const q = std::get_if<Point>(&other);
  return q != nullptr ? p == *q : p.is_zero() && std::get<Integer>(other).magnitude == Natural();
}

Element coordinate(const Point& p, std::ptrdiff_t index) {
  if (index < -3 || index > 2) throw nb::index_error("a point has the coordinates 0, 1 and 2");
  const std::ptrdiff_t k = index < 0 ? index + 3 : index;
  if (p.is_zero() || k == 2) return p.curve().field().from_integer(k == (p.is_zero() ? 1 : 2) ? 1 : 0);
  return k == 0 ? p.x() : p.y();
}

nb::tuple coordinates_of(const Point& p) { return p.is_zero() ? nb::make_tuple(0) : nb::make_tuple(p.x(), p.y()); }

Integer order_of(const Point& p, const OptionalInteger& multiple) {
  const auto known = natural_if_given(multiple, "the multiple");
  return long_call([&](const Progress& progress) { return order(p, known, progress); });
}

bool order_is(const Point& p, const Integer& n) {
  return !n.is_negative && long_call([&](const Progress& progress) { return has_order(p, n.magnitude, progress); });
}

void set_order(const Point& p, const OptionalInteger& value, const OptionalInteger& multiple, bool check) {
  if (value.has_value() == multiple.has_value()) throw nb::value_error("give the order, or else a multiple of it");
  if (!check) return suggest_order(p, (value ? *value : *multiple).natural("the order"));
  if (multiple) (void)order_of(p, multiple);
  if (value && !order_is(p, *value)) throw Refusal(Cause::wrong_order, "the point does not have this order");
}

Integer log_to(const Point& k, const Point& base) {
  return long_call([&](const Progress& progress) { return log(k, base, progress); });
}

void bind_group(nb::class_<Point>& type) {
  type.def("order", order_of, "multiple"_a = nb::none(),
           "The least n > 0 with n*P = 0.\n\n"
           "Raises a Refusal if that would take factoring or point counting. Then give any `multiple` of it.")
      .def(
          "additive_order", [](const Point& p) { return order_of(p, {}); }, "The same as `order`.")
      .def("has_order", order_is, "n"_a, "Whether its order is n.")
      .def("set_order", set_order, "value"_a = nb::none(), nb::kw_only(), "multiple"_a = nb::none(), "check"_a = true,
           "Tells it its order, or a multiple of that. Raises a Refusal for a wrong one.\n\n"
           "With check=False the test waits until the order is needed, and a wrong one is then ignored.")
      .def(
          "division_points",
          [](const Point& p, const Integer& m) {
            return long_call([&](const Progress& progress) {
              return division_points(m.is_negative ? -p : p, m.magnitude, progress);
            });
          },
          "m"_a, "Every Q with m*Q == P, in ascending order. The curve must be supersingular.")
      .def(
          "weil_pairing",
          [](const Point& p, const Point& q, const Integer& n, const std::optional<std::string>& /*algorithm*/) {
            const Natural& order = n.natural("the order");
            return long_call([&](const Progress& progress) { return weil_pairing(p, q, order, progress); });
          },
          "Q"_a, "n"_a, "algorithm"_a = nb::none(),
          "e_n(P, Q), with Sage's and PARI's value. Raises a Refusal unless n kills both points.")
      .def(
          "tate_pairing",
          [](const Point& p, const Point& q, const Integer& n, const Integer& k, const OptionalInteger& size) {
            const Natural &order = n.natural("the order"), &degree = k.natural("the embedding degree");
            const auto given = natural_if_given(size, "q");
            return long_call(
                [&](const Progress& progress) { return tate_pairing(p, q, order, degree, given, progress); });
          },
          "Q"_a, "n"_a, "k"_a, "q"_a = nb::none(),
          "The reduced pairing f_{n,P}(Q)^((q^k - 1)/n), with Sage's value. By default q is p.")
      .def(
          "log",
          [](const Point& k, const std::variant<Point, std::tuple<Point>>& base) {
            return log_to(k, base.index() == 0 ? std::get<0>(base) : std::get<0>(std::get<1>(base)));
          },
          "base"_a, nb::sig("def log(self, base: Point) -> int"),
          "The least a with K == a*base, for a base of smooth order. Raises a Refusal if there is none.")
      .def(
          "log",
          [](const Point& k, const std::pair<Point, Point>& base) {
            const auto [a, b] =
                long_call([&](const Progress& progress) { return log(k, base.first, base.second, progress); });
            return std::pair<Integer, Integer>(a, b);
          },
          "base"_a, nb::sig("def log(self, base: collections.abc.Sequence[Point]) -> tuple[int, int]"),
          "For the base [P, Q], a pair (a, b) with K == a*P + b*Q. P and Q need not be independent.\n\n"
          "As in Sage, the base [P] is the same as P.");
}

}  // namespace

void bind_point(nb::class_<Point>& type) {
  type.attr("__array_ufunc__") = nb::none();  // NumPy's integers would take a point for a list of its coordinates.
  const auto plus = [](const Point& p, const PointOrZero& other) { return p + point_beside(p, other); };
  for (const auto& [name, holds] : std::initializer_list<std::pair<const char*, bool (*)(std::partial_ordering)>>{
           {"__lt__", [](std::partial_ordering order) { return std::is_lt(order); }},
           {"__le__", [](std::partial_ordering order) { return std::is_lteq(order); }},
           {"__gt__", [](std::partial_ordering order) { return std::is_gt(order); }},
           {"__ge__", [](std::partial_ordering order) { return std::is_gteq(order); }}}) {
    type.def(
        name, [test = holds](const Point& p, const PointOrZero& other) { return test(p <=> point_beside(p, other)); },
        nb::is_operator());
  }
  type.def("curve", &Point::curve, "The curve that it is on.")
      .def("is_zero", &Point::is_zero, "Whether it is the point at infinity.")
      .def(
          "xy", [](const Point& p) { return std::pair(p.x(), p.y()); }, "(x, y). Raises a Refusal at infinity.")
      .def("x", &Point::x, "The first of `xy()`.")
      .def("y", &Point::y, "The second of `xy()`.")
      .def("change_ring", &Point::change_ring, "field"_a, "The same point over Fp or Fp2, if it lies there.")
      .def(
          "base_extend",
          [](const Point& p, const std::optional<vartime::Field>& field) {
            return p.change_ring(larger_field(p.curve().field(), field));
          },
          "field"_a = nb::none(), "The same point of the curve's `base_extend`.")
      .def("__getitem__", coordinate)
      .def("__getitem__",
           [](const Point& p, const nb::slice& range) {
             return nb::borrow<TupleOf<Element>>(
                 nb::make_tuple(coordinate(p, 0), coordinate(p, 1), coordinate(p, 2)).attr("__getitem__")(range));
           })
      .def("__len__", [](const Point& /*p*/) { return 3; })
      .def("__add__", plus, nb::is_operator())
      .def("__radd__", plus, nb::is_operator())
      .def(
          "__sub__", [](const Point& p, const PointOrZero& other) { return p - point_beside(p, other); },
          nb::is_operator())
      .def(
          "__rsub__", [](const Point& p, const Integer& other) { return point_beside(p, other) - p; },
          nb::is_operator())
      .def("__neg__", [](const Point& p) { return -p; })
      .def("__mul__", times, nb::is_operator())
      .def("__rmul__", times, nb::is_operator())
      .def("__bool__", [](const Point& p) { return !p.is_zero(); })
      .def("__eq__", equals_point, nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__hash__", [](const Point& p) { return p.is_zero() ? 0 : nb::hash(coordinates_of(p)); })
      .def("__repr__",
           [](const Point& p) {
             return p.is_zero() ? "(0 : 1 : 0)" : "(" + text_of(p.x()) + " : " + text_of(p.y()) + " : 1)";
           })
      .def("__reduce__", [](const Point& p) { return Reduction(nb::make_tuple(p.curve(), coordinates_of(p))); });
  bind_group(type);
}

}  // namespace isowalk::python
