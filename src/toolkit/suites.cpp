// A suite's curve, bases and keys, as the toolkit's values.
#include <isowalk/protocols/basis_encoding.hpp>

#include "../schemes/scheme.hpp"
#include "values.hpp"

namespace isowalk::runtime::vartime {
namespace {

Field suite_field(const Suite& suite, const Progress& progress) {
  return Field(suite.definition().facts().prime, "auto", progress);
}

const ParameterSet& set_with_points(const Suite& suite) {
  if (!suite.has_set()) throw UsageError(suite.scheme().name + " has no bases, and its keys hold no points");
  return suite.set();
}

/// A point that one party's degree kills remembers that.
std::array<Point, 2> wrap_basis(const Field& field, std::array<detail::typed::Point<detail::F>, 2> pair,
                                const ParameterSet& set) {
  namespace inner = detail::inner;
  for (auto& point : pair) {
    const inner::XMultiples<detail::F> line{point.curve().x_only()};
    for (const Role role : {alice, bob}) {
      if (!line.is_neutral(line.times(point.x_only(), set.degree(role)))) continue;
      point = inner::Access::killed_by(point, inner::annihilator(inner::factor_smooth_part(set.degree(role)).smooth));
      break;
    }
  }
  return detail::wrap(field, pair);
}

}  // namespace

Curve start_curve(const Suite& suite, const Progress& progress) {
  const auto& [real, imaginary] = suite.definition().facts().start_curve;
  return Curve(suite_field(suite, progress).from_naturals(real, imaginary));
}

std::array<Point, 2> start_basis(const Suite& suite, Role role, const Progress& progress) {
  const Side& side = set_with_points(suite).side(role);
  const Curve curve = start_curve(suite, progress);
  const auto basis = to_basis(detail::Access::held(curve.field()).value, side);
  return wrap_basis(curve.field(), detail::value_of(curve).lift_basis(basis), suite.set());
}

std::vector<Point> key_points(const Suite& suite, const Bytes& key, const Progress& progress) {
  const std::size_t size = set_with_points(suite).public_key_size();
  if (const auto refusal = suite.check_key_size(key)) throw Refusal(*refusal);
  const Field field = suite_field(suite, progress);
  std::vector<Point> points;
  for (std::size_t at = 0; at < key.size(); at += size) {
    const auto basis = *decode_basis(detail::Access::held(field).value, std::span(key).subspan(at, size));
    const detail::typed::Curve curve(curve_of_vartime(basis)->coefficient());
    if (!curve.is_x_coordinate(basis.xp))
      throw Refusal(Cause::not_on_curve, "the key's points lie on the twist of its curve");
    for (const Point& p : wrap_basis(field, curve.lift_basis(basis), suite.set())) points.push_back(p);
  }
  return points;
}

Bytes key_of(const Suite& suite, const Point& p, const Point& q) {
  if (p.curve().field().prime() != set_with_points(suite).p)
    throw Refusal(Cause::different_fields, "the points are over a different field from the set's");
  detail::inner::require_plain(detail::value_of(p).curve().base_extend());
  const auto x_of = [](const Point& point) { return detail::value_of(point).x(); };
  return encode(Basis<detail::F>{x_of(p), x_of(q), x_of(p - q)});
}

}  // namespace isowalk::runtime::vartime
