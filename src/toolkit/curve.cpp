// Curves, points, and what is asked of them.
#include "values.hpp"

namespace isowalk::runtime::vartime {

using detail::field_of;
using detail::value_in;
using detail::value_of;
using detail::wrap;

namespace {

Curve curve_over(const Field& field, const Element& a, const detail::F& b) {
  const auto& ground = detail::Access::held(field).ground;
  return wrap(field, detail::inner::Access::curve(ground, value_in(field, a), b, detail::over(field)));
}

const std::array<Element, 2>& coordinates_of(const detail::PointValue& point) {
  return point.xy([&] { return std::array{wrap(point.field, point.value.x()), wrap(point.field, point.value.y())}; });
}

/// Without an inversion.
bool has_coordinates(const detail::PointValue& point) {
  const auto& xyz = detail::inner::Access::xyz(point.value);
  return xyz && xyz->is_affine;
}

}  // namespace

Curve::Curve(const Element& a) : Curve(curve_over(a.field(), a, detail::Access::held(a.field()).ground->one)) {}
Curve::Curve(const Field& field, const Element& a, const Element& b)
    : Curve(curve_over(field, a, value_in(field, b))) {}

const Field& Curve::field() const { return value_->field; }
Element Curve::a() const {
  return value_->a([&] { return wrap(field(), value_->value.a()); });
}
Element Curve::b() const { return wrap(field(), value_->value.b()); }
Element Curve::j_invariant() const {
  return value_->j_invariant([&] { return wrap(field(), value_->value.j_invariant()); });
}

const std::array<Element, 5>& Curve::a_invariants() const {
  return value_->a_invariants([&] {
    const auto& equation = detail::inner::Access::equation(value_->value);
    const Element zero = field().from_integer(0);
    return std::array{zero, wrap(field(), equation.a2), zero, wrap(field(), equation.a4), zero};
  });
}

Curve Curve::change_ring(const Field& field) const {
  return wrap(field, value_in(field, *this).change_ring(detail::over(field)));
}
Curve Curve::quadratic_twist() const { return wrap(field(), value_->value.quadratic_twist()); }
Curve Curve::quadratic_twist(const Element& d) const {
  return wrap(field(), value_->value.quadratic_twist(value_in(field(), d)));
}

Point Curve::zero() const {
  return value_->zero([&] { return wrap(field(), value_->value.zero()); });
}

Point Curve::point(const Element& x, const Element& y) const {
  return wrap(field(), value_->value.point(value_in(field(), x), value_in(field(), y)));
}

bool Curve::is_x_coordinate(const Element& x) const { return value_->value.is_x_coordinate(value_in(field(), x)); }
Point Curve::lift_x(const Element& x) const { return wrap(field(), value_->value.lift_x(value_in(field(), x))); }

std::array<Point, 2> Curve::lift_basis(const std::array<Element, 3>& basis) const {
  const auto& [xp, xq, xpmq] = basis;
  return wrap(field(),
              value_->value.lift_basis({value_in(field(), xp), value_in(field(), xq), value_in(field(), xpmq)}));
}

Point Curve::random_point(const Random& random) const { return wrap(field(), value_->value.random_point(random)); }
bool Curve::operator==(const Curve& other) const {
  return field() == other.field() && value_->value == value_of(other);
}

Curve Point::curve() const {
  return value_->curve([&] { return wrap(value_->field, value_->value.curve()); });
}
bool Point::is_zero() const { return value_->value.is_zero(); }
Element Point::x() const { return coordinates_of(*value_)[0]; }
Element Point::y() const { return coordinates_of(*value_)[1]; }

Point Point::change_ring(const Field& field) const {
  return wrap(field, value_in(field, *this).change_ring(detail::over(field)));
}

Point Point::times(const Natural& k, const Progress& progress) const {
  return wrap(value_->field, value_->value.times(k, progress));
}

Point Point::operator+(const Point& other) const {
  return wrap(value_->field, value_->value + value_in(value_->field, other));
}
Point Point::operator-(const Point& other) const {
  return wrap(value_->field, value_->value - value_in(value_->field, other));
}
Point Point::operator-() const { return wrap(value_->field, -value_->value); }

bool Point::operator==(const Point& other) const {
  if (value_->field != field_of(other)) return false;
  if (!has_coordinates(*value_) || !has_coordinates(*other.value_)) return value_->value == value_of(other);
  return coordinates_of(*value_) == coordinates_of(*other.value_) && value_->value.curve() == value_of(other).curve();
}

std::strong_ordering Point::operator<=>(const Point& other) const {
  if (is_zero() || other.is_zero()) return compare(value_->value, value_in(value_->field, other));
  detail::inner::require_one_curve(value_->value.curve(), value_in(value_->field, other).curve());
  const auto& [x, y] = coordinates_of(*value_);
  const auto& [other_x, other_y] = coordinates_of(*other.value_);
  return std::tie(x, y) <=> std::tie(other_x, other_y);
}

Point operator*(const Natural& k, const Point& p) { return p.times(k); }
Point operator*(mp::SignedWord k, const Point& p) { return wrap(field_of(p), k * value_of(p)); }

bool is_supersingular(const Curve& curve, const Progress& progress) {
  return is_supersingular(value_of(curve), progress);
}

Natural order(const Point& point, const std::optional<Natural>& multiple, const Progress& progress) {
  return order(value_of(point), multiple, progress);
}

bool has_order(const Point& point, const Natural& n, const Progress& progress) {
  return has_order(value_of(point), n, progress);
}

void suggest_order(const Point& point, const Natural& multiple) { suggest_order(value_of(point), multiple); }

Natural cardinality(const Curve& curve, std::size_t extension_degree, const Progress& progress) {
  return cardinality(value_of(curve), extension_degree, progress);
}

std::vector<Point> generators(const Curve& curve, const Progress& progress) {
  return detail::wrap_each(curve.field(), generators(value_of(curve), progress));
}

std::vector<Point> points(const Curve& curve, const Progress& progress) {
  return detail::wrap_each(curve.field(), points(value_of(curve), progress));
}

std::vector<Point> division_points(const Point& point, const Natural& m, const Progress& progress) {
  return detail::wrap_each(field_of(point), division_points(value_of(point), m, progress));
}

std::array<Point, 2> torsion_basis(const Curve& curve, const Natural& n, const Progress& progress) {
  return wrap(curve.field(), torsion_basis(value_of(curve), n, progress));
}

Element weil_pairing(const Point& p, const Point& q, const Natural& n, const Progress& progress) {
  return wrap(field_of(p), weil_pairing(value_of(p), value_in(field_of(p), q), n, progress));
}

Element tate_pairing(const Point& p, const Point& q, const Natural& n, const Natural& k,
                     const std::optional<Natural>& size, const Progress& progress) {
  return wrap(field_of(p), tate_pairing(value_of(p), value_in(field_of(p), q), n, k, size, progress));
}

Natural log(const Point& point, const Point& base, const Progress& progress) {
  return log(value_of(point), value_in(field_of(point), base), progress);
}

std::array<Natural, 2> log(const Point& point, const Point& p, const Point& q, const Progress& progress) {
  return log(value_of(point), value_in(field_of(point), p), value_in(field_of(point), q), progress);
}

Curve montgomery_model(const Curve& curve) { return wrap(curve.field(), montgomery_model(value_of(curve))); }

MontgomeryModel::MontgomeryModel(const std::array<Element, 5>& invariants, const Progress& progress) {
  const Field& field = invariants[0].field();
  std::array<detail::F, 5> values;
  for (std::size_t k = 0; k < values.size(); ++k) values[k] = value_in(field, invariants[k]);
  value_ = std::make_shared<const detail::ModelValue>(
      detail::ModelValue{{field, detail::typed::MontgomeryModel(values, detail::over(field), progress)}});
}

Curve MontgomeryModel::curve() const { return wrap(value_->field, value_->value.curve()); }

Point MontgomeryModel::operator()(const Element& x, const Element& y) const {
  return wrap(value_->field, value_->value(value_in(value_->field, x), value_in(value_->field, y)));
}

}  // namespace isowalk::runtime::vartime
