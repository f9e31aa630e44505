#include "../policies/policies.hpp"
#include "values.hpp"

namespace isowalk::runtime::vartime {

using detail::value_in;
using detail::value_of;
using detail::wrap;

namespace {

using TypedIsogeny = detail::typed::Isogeny<detail::F>;

std::vector<detail::typed::Point<detail::F>> values_in(const Field& field, const std::vector<Point>& points) {
  std::vector<detail::typed::Point<detail::F>> values;
  values.reserve(points.size());
  for (const Point& p : points) values.push_back(value_in(field, p));
  return values;
}

Isogeny as_isogeny(const Isomorphism& map) {
  const Field& field = map.domain.field();
  return wrap(field, TypedIsogeny(detail::typed::Isomorphism(value_of(map.domain), value_in(field, map.u),
                                                             value_in(field, map.r))));
}

Isogeny quotient_by(const Curve& domain, const std::vector<Point>& kernel, const IsogenyOptions& options) {
  const detail::typed::IsogenyOptions<lab::NamedStrategy, lab::NamedFormula> named{
      runtime::detail::strategy_of({.strategy = options.strategy}),
      runtime::detail::formula_of({.formula = options.formula}), options.degree, options.progress};
  return wrap(domain.field(), TypedIsogeny(value_of(domain), values_in(domain.field(), kernel), named));
}

}  // namespace

Isogeny::Isogeny(const Curve& curve) : Isogeny(wrap(curve.field(), TypedIsogeny(value_of(curve)))) {}
Isogeny::Isogeny(const Isomorphism& isomorphism) : Isogeny(as_isogeny(isomorphism)) {}
Isogeny::Isogeny(const Point& kernel, const IsogenyOptions& options) : Isogeny(kernel.curve(), {kernel}, options) {}
Isogeny::Isogeny(const Curve& domain, const std::vector<Point>& kernel, const IsogenyOptions& options)
    : Isogeny(quotient_by(domain, kernel, options)) {}

Curve Isogeny::domain() const { return wrap(value_->field, value_->value.domain()); }
Curve Isogeny::codomain() const { return wrap(value_->field, value_->value.codomain()); }
const Natural& Isogeny::degree() const { return value_->value.degree(); }

Point Isogeny::operator()(const Point& p, const Progress& progress) const { return images({p}, progress)[0]; }

std::vector<Point> Isogeny::images(const std::vector<Point>& points, const Progress& progress) const {
  std::vector<Point> results;
  results.reserve(points.size());
  for (const auto& image : value_->value.images(values_in(value_->field, points), progress))
    results.push_back(wrap(value_->field, image));
  return results;
}

Isogeny Isogeny::dual(const Progress& progress) const { return wrap(value_->field, value_->value.dual(progress)); }

std::vector<std::variant<CyclicKernel, Isomorphism>> Isogeny::parts() const {
  const Field& field = value_->field;
  std::vector<std::variant<CyclicKernel, Isomorphism>> all;
  for (const auto& part : value_->value.parts()) {
    if (const auto* const kernel = std::get_if<0>(&part)) {
      all.emplace_back(CyclicKernel{wrap(field, kernel->generator), kernel->order});
    } else {
      const auto& map = std::get<1>(part);
      all.emplace_back(Isomorphism{wrap(field, map.domain()), wrap(field, map.u()), wrap(field, map.r())});
    }
  }
  return all;
}

Isogeny Isogeny::operator*(const Isogeny& first) const {
  return wrap(value_->field, value_->value * value_in(value_->field, first));
}

Isogeny Isogeny::operator-() const { return wrap(value_->field, -value_->value); }

bool Isogeny::equals(const Isogeny& other, const Progress& progress) const {
  return value_->field == detail::field_of(other) && value_->value.equals(value_of(other), progress);
}

std::vector<Isogeny> isomorphisms(const Curve& from, const Curve& to) {
  std::vector<Isogeny> all;
  for (const auto& each : isomorphisms(value_of(from), value_in(from.field(), to)))
    all.push_back(wrap(from.field(), TypedIsogeny(each)));
  return all;
}

Isogeny isomorphism(const Curve& from, const Curve& to) {
  return wrap(from.field(), TypedIsogeny(isomorphism(value_of(from), value_in(from.field(), to))));
}

}  // namespace isowalk::runtime::vartime
