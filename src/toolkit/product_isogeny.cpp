#include "../policies/policies.hpp"
#include "../policies/quads.hpp"
#include "values.hpp"

namespace isowalk::runtime::vartime {

using detail::value_in;
using detail::wrap;

namespace {

detail::typed::PointPair<detail::F> pair_in(const Field& field, const PointPair& p) {
  return {value_in(field, p[0]), value_in(field, p[1])};
}

CurvePair wrap_curves(const Field& field, const detail::typed::CurvePair<detail::F>& curves) {
  return {wrap(field, curves[0]), wrap(field, curves[1])};
}

}  // namespace

ProductIsogeny::ProductIsogeny(const PointPair& p, const PointPair& q, std::size_t n, const ProductOptions& options) {
  const Field& field = detail::field_of(p[0]);
  const detail::typed::ProductOptions<lab::NamedStrategy> named{
      runtime::detail::strategy_of({.strategy = options.strategy, .plan = options.plan}), options.progress};
  value_ = std::make_shared<const detail::ProductIsogenyValue>(
      detail::ProductIsogenyValue{{field, {pair_in(field, p), pair_in(field, q), n, named}}});
}

CurvePair ProductIsogeny::domain() const { return wrap_curves(value_->field, value_->value.domain()); }
CurvePair ProductIsogeny::codomain() const { return wrap_curves(value_->field, value_->value.codomain()); }
std::size_t ProductIsogeny::steps() const { return value_->value.steps(); }
bool ProductIsogeny::splits() const { return value_->value.splits(); }

PointPair ProductIsogeny::operator()(const Point& first, const Point& second, const Progress& progress) const {
  return images({{first, second}}, progress)[0];
}

std::vector<PointPair> ProductIsogeny::images(const std::vector<PointPair>& points, const Progress& progress) const {
  std::vector<detail::typed::PointPair<detail::F>> values;
  values.reserve(points.size());
  for (const PointPair& p : points) values.push_back(pair_in(value_->field, p));
  std::vector<PointPair> results;
  results.reserve(points.size());
  for (const auto& image : value_->value.images(std::move(values), progress))
    results.push_back(wrap(value_->field, image));
  return results;
}

ProductIsogeny ProductIsogeny::dual(const Progress& progress) const {
  ProductIsogeny back = *this;
  back.value_ = std::make_shared<const detail::ProductIsogenyValue>(
      detail::ProductIsogenyValue{{value_->field, value_->value.dual(progress)}});
  return back;
}

}  // namespace isowalk::runtime::vartime
