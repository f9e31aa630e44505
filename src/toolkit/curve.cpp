// Curves, points, and what is asked of them.
#include "values.hpp"

namespace isowalk::runtime::vartime {

using detail::field_of;
using detail::value_in;
using detail::value_of;
using detail::wrap;

Curve::Curve(const Element& a) : Curve(wrap(a.field(), detail::typed::Curve(value_of(a)))) {}

const Field& Curve::field() const { return value_->field; }
Element Curve::a() const { return wrap(field(), value_->value.a()); }
Element Curve::j_invariant() const { return wrap(field(), value_->value.j_invariant()); }
Point Curve::zero() const { return wrap(field(), value_->value.zero()); }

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

Curve Point::curve() const { return wrap(value_->field, value_->value.curve()); }
bool Point::is_zero() const { return value_->value.is_zero(); }
Element Point::x() const { return wrap(value_->field, value_->value.x()); }
Element Point::y() const { return wrap(value_->field, value_->value.y()); }

Point Point::times(const Natural& k, const Progress& progress) const {
  return wrap(value_->field, value_->value.times(k, progress));
}

Point Point::operator+(const Point& other) const {
  return wrap(value_->field, value_->value + value_in(value_->field, other));
}
Point Point::operator-(const Point& other) const { return *this + -other; }
Point Point::operator-() const { return wrap(value_->field, -value_->value); }

bool Point::operator==(const Point& other) const {
  return value_->field == field_of(other) && value_->value == value_of(other);
}

Point operator*(const Natural& k, const Point& p) { return p.times(k); }
Point operator*(mp::SignedWord k, const Point& p) { return wrap(field_of(p), k * value_of(p)); }

bool is_supersingular(const Curve& curve, const Progress& progress) {
  return is_supersingular(value_of(curve), progress);
}

Natural order(const Point& point, const std::optional<Natural>& multiple, const Progress& progress) {
  return order(value_of(point), multiple, progress);
}

std::array<Point, 2> torsion_basis(const Curve& curve, const Natural& n, const Progress& progress) {
  return wrap(curve.field(), torsion_basis(value_of(curve), n, progress));
}

Element weil_pairing(const Point& p, const Point& q, const Natural& n, const Progress& progress) {
  return wrap(field_of(p), weil_pairing(value_of(p), value_in(field_of(p), q), n, progress));
}

Natural log(const Point& point, const Point& base, const Progress& progress) {
  return log(value_of(point), value_in(field_of(point), base), progress);
}

std::array<Natural, 2> log(const Point& point, const Point& p, const Point& q, const Progress& progress) {
  return log(value_of(point), value_in(field_of(point), p), value_in(field_of(point), q), progress);
}

MontgomeryModel::MontgomeryModel(const std::array<Element, 5>& invariants, const Progress& progress) {
  const Field& field = invariants[0].field();
  std::array<detail::F, 5> values;
  for (std::size_t k = 0; k < values.size(); ++k) values[k] = value_in(field, invariants[k]);
  value_ = std::make_shared<const detail::ModelValue>(
      detail::ModelValue{{field, detail::typed::MontgomeryModel(values, progress)}});
}

Curve MontgomeryModel::curve() const { return wrap(value_->field, value_->value.curve()); }

Point MontgomeryModel::operator()(const Element& x, const Element& y) const {
  return wrap(value_->field, value_->value(value_in(value_->field, x), value_in(value_->field, y)));
}

}  // namespace isowalk::runtime::vartime
