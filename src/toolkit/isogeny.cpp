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

using TypedPart = detail::typed::IsogenyPart<detail::F>;

detail::typed::Isomorphism<detail::F> typed_isomorphism(const Field& field, const Isomorphism& map) {
  const auto& domain = value_in(field, map.domain);
  const detail::F u = value_in(field, map.u), r = value_in(field, map.r);
  if (map.codomain) return {domain, u, r, value_in(field, *map.codomain)};
  return {domain, u, r};
}

TypedPart typed_part(const Field& field, const IsogenyPart& part) {
  if (const auto* const kernel = std::get_if<CyclicKernel>(&part))
    return detail::typed::CyclicKernel<detail::F>{value_in(field, kernel->generator), kernel->order};
  if (const auto* const kernel = std::get_if<KernelAbscissa>(&part))
    return detail::typed::KernelAbscissa<detail::F>{value_in(field, kernel->x), kernel->order};
  if (const auto* const map = std::get_if<Isomorphism>(&part)) return typed_isomorphism(field, *map);
  return detail::typed::Frobenius();
}

IsogenyPart wrap_part(const Field& field, const TypedPart& part) {
  if (const auto* const kernel = std::get_if<0>(&part))
    return CyclicKernel{wrap(field, kernel->generator), kernel->order};
  if (const auto* const kernel = std::get_if<2>(&part)) return KernelAbscissa{wrap(field, kernel->x), kernel->order};
  const auto* const map = std::get_if<1>(&part);
  if (map == nullptr) return Frobenius();
  const bool is_plain = detail::inner::Access::equation(map->codomain()).scale.is_one;
  return Isomorphism{wrap(field, map->domain()), wrap(field, map->u()), wrap(field, map->r()),
                     is_plain ? std::nullopt : std::optional(wrap(field, map->codomain()))};
}

detail::typed::IsogenyOptions<lab::NamedStrategy, lab::NamedFormula> typed_options(const IsogenyOptions& options) {
  const Options named{.strategy = options.strategy, .formula = options.formula, .plan = options.plan};
  return {runtime::detail::strategy_of(named), runtime::detail::formula_of(named), options.degree, options.progress};
}

}  // namespace

Isogeny::Isogeny(const Curve& curve) : Isogeny(wrap(curve.field(), TypedIsogeny(value_of(curve)))) {}
Isogeny::Isogeny(const Isomorphism& isomorphism)
    : Isogeny(wrap(isomorphism.u.field(), TypedIsogeny(typed_isomorphism(isomorphism.u.field(), isomorphism)))) {}
Isogeny::Isogeny(const Point& kernel, const IsogenyOptions& options) : Isogeny(kernel.curve(), {kernel}, options) {}
Isogeny::Isogeny(const Curve& domain, const std::vector<Point>& kernel, const IsogenyOptions& options)
    : Isogeny(wrap(domain.field(),
                   TypedIsogeny(value_of(domain), values_in(domain.field(), kernel), typed_options(options)))) {}

Isogeny Isogeny::from_parts(const Curve& domain, const std::vector<IsogenyPart>& parts, const Progress& progress) {
  std::vector<TypedPart> typed;
  typed.reserve(parts.size());
  for (const IsogenyPart& part : parts) typed.push_back(typed_part(domain.field(), part));
  return wrap(domain.field(), TypedIsogeny::from_parts(value_of(domain), typed, typed_options({.progress = progress})));
}

Curve Isogeny::domain() const {
  return value_->domain([&] { return wrap(value_->field, value_->value.domain()); });
}
Curve Isogeny::codomain() const {
  return value_->codomain([&] { return wrap(value_->field, value_->value.codomain()); });
}
const Natural& Isogeny::degree() const { return value_->value.degree(); }

Point Isogeny::operator()(const Point& p, const Progress& progress) const {
  return wrap(value_->field, value_->value(value_in(value_->field, p), progress));
}

std::vector<Point> Isogeny::images(const std::vector<Point>& points, const Progress& progress) const {
  return detail::wrap_each(value_->field, value_->value.images(values_in(value_->field, points), progress));
}

Isogeny Isogeny::dual(const Progress& progress) const { return wrap(value_->field, value_->value.dual(progress)); }

std::vector<IsogenyPart> Isogeny::parts(const Progress& progress) const {
  const std::vector<TypedPart> typed = value_->value.parts(progress);
  std::vector<IsogenyPart> all;
  all.reserve(typed.size());
  for (const TypedPart& part : typed) all.push_back(wrap_part(value_->field, part));
  return all;
}

std::vector<Element> Isogeny::kernel_polynomial(const Progress& progress) const {
  return detail::wrap_each(value_->field, value_->value.kernel_polynomial(progress));
}

Isogeny Isogeny::operator*(const Isogeny& first) const {
  return wrap(value_->field, value_->value * value_in(value_->field, first));
}

Isogeny Isogeny::operator-() const { return wrap(value_->field, -value_->value); }

bool Isogeny::equals(const Isogeny& other, const Progress& progress) const {
  return value_->field == detail::field_of(other) && value_->value.equals(value_of(other), progress);
}

std::vector<Isogeny> factors(const Isogeny& phi, const Progress& progress) {
  return detail::wrap_each(detail::field_of(phi), factors(value_of(phi), progress));
}

std::vector<Isogeny> isogenies_prime_degree(const Curve& curve, std::uint32_t prime, const IsogenyOptions& options) {
  return detail::wrap_each(curve.field(), isogenies_prime_degree(value_of(curve), prime, typed_options(options)));
}

Isogeny frobenius_isogeny(const Curve& curve, std::size_t n) {
  return wrap(curve.field(), frobenius_isogeny(value_of(curve), n));
}

bool is_isomorphic(const Curve& from, const Curve& to) {
  return is_isomorphic(value_of(from), value_in(from.field(), to));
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

IsogenySum::IsogenySum(const Isogeny& phi, const Natural& k)
    : IsogenySum(wrap(detail::field_of(phi), detail::typed::IsogenySum(value_of(phi), k))) {}

Curve IsogenySum::domain() const { return wrap(value_->field, value_->value.domain()); }
Curve IsogenySum::codomain() const { return wrap(value_->field, value_->value.codomain()); }

std::vector<std::pair<Natural, Isogeny>> IsogenySum::terms() const {
  std::vector<std::pair<Natural, Isogeny>> all;
  all.reserve(value_->value.terms().size());
  for (const auto& [multiplier, map] : value_->value.terms()) all.emplace_back(multiplier, wrap(value_->field, map));
  return all;
}

Point IsogenySum::operator()(const Point& p, const Progress& progress) const {
  return wrap(value_->field, value_->value(value_in(value_->field, p), progress));
}

IsogenySum IsogenySum::dual(const Progress& progress) const {
  return wrap(value_->field, value_->value.dual(progress));
}

bool IsogenySum::equals(const IsogenySum& other, const Progress& progress) const {
  return value_->field == detail::field_of(other) && value_->value.equals(value_of(other), progress);
}

IsogenySum operator+(const IsogenySum& a, const IsogenySum& b) {
  return wrap(detail::field_of(a), value_of(a) + value_in(detail::field_of(a), b));
}
IsogenySum operator-(const IsogenySum& a, const IsogenySum& b) { return a + -b; }
IsogenySum operator-(const IsogenySum& a) { return wrap(detail::field_of(a), -value_of(a)); }
IsogenySum operator*(const IsogenySum& second, const IsogenySum& first) {
  return wrap(detail::field_of(second), value_of(second) * value_in(detail::field_of(second), first));
}
IsogenySum operator*(mp::SignedWord k, const Isogeny& phi) { return wrap(detail::field_of(phi), k * value_of(phi)); }

}  // namespace isowalk::runtime::vartime
