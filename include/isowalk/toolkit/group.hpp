// A curve's whole group: its order, its generators, its points, and division in it.
#pragma once

#include <isowalk/toolkit/pairing.hpp>

namespace isowalk::vartime {
namespace detail {

/// Independent generators of the part of a supersingular curve's group at some primes. `factors` has their whole powers
/// in the exponent.
///
/// Over Fp the group is cyclic, or else a cyclic one of half the order times a point of order 2.
template <QuadraticField F>
[[gnu::noinline]] std::vector<Point<F>> primary_generators(const Curve<F>& curve, std::vector<Factor> factors,
                                                           const Progress& progress) {
  if (curve.over() == Over::fp2) {
    const auto [p, q] = torsion_basis(curve, product(factors), progress);
    return {p, q};
  }
  const Natural cofactor = quotient(exponent_of(curve), factors);
  const std::vector<F> roots = factors[0].prime == 2 ? two_torsion(curve) : std::vector<F>();
  if (roots.size() == 3) --factors[0].exponent;
  CurveRandom random("generators", curve, progress);
  Point<F> generator = curve.zero();
  for (std::vector<Factor> reached; reached != factors;) {
    const Point<F> next = Access::killed_by(cofactor * curve.random_point(random), annihilator(factors));
    const LcmSplit split(reached, base_order(next, progress));
    generator = split.u * generator + split.v * next;
    reached = split.order;
  }
  Access::state(generator).order.offer({factors});
  if (roots.size() != 3) return {generator};
  const Point<F> origin = Access::lift(curve, roots[0]);
  return {generator, product(factors) / 2 * generator == origin ? Access::lift(curve, roots[1]) : origin};
}

template <QuadraticField F>
std::vector<Point<F>> sorted(const std::vector<Point<F>>& points, const Curve<F>& curve) {
  return sorted(points, ground_of(curve).prime, [](const Point<F>& p) {
    return p.is_zero() ? std::vector<F>() : std::vector{p.x(), p.y()};
  });
}

}  // namespace detail

/// The number of points over the extension of this degree of the curve's field. Throws a Refusal for an ordinary curve.
template <QuadraticField F>
Natural cardinality(const Curve<F>& curve, std::size_t extension_degree = 1, const Progress& progress = {}) {
  const Natural& p = detail::ground_of(curve).prime;
  if (extension_degree == 0 || extension_degree > longest_list / p.bit_length())
    throw Refusal(Cause::too_large, detail::phrase({"the degree must be from 1 to ", longest_list / p.bit_length()}));
  detail::require_supersingular(curve, "counting points", progress);
  const std::size_t degree = curve.over() == Over::fp ? extension_degree : 2 * extension_degree;
  Natural root(1);
  for (std::size_t k = 0; k < degree / 2; ++k) root = root * p;
  if (degree % 2 == 1) return root * root * p + 1;
  // The p^2-th power is [-p], and on a twist [p].
  root = degree % 4 == 2 && !detail::is_twist(curve) ? root + 1 : root - 1;
  return root * root;
}

/// One or two independent points that generate a supersingular curve's group, the same each time. The first has the
/// highest order. Throws a Refusal if the group's exponent has more than one prime above max_degree.
template <QuadraticField F>
std::vector<Point<F>> generators(const Curve<F>& curve, const Progress& progress = {}) {
  detail::require_supersingular(curve, "a list of generators", progress);
  const detail::Factored& exponent = detail::ground_of(curve).exponent_factors(detail::is_twist(curve));
  (void)detail::exact_order(exponent, progress);
  std::vector<Point<F>> all = detail::primary_generators(curve, exponent.smooth, progress);
  if (exponent.rough == Natural(1)) return all;
  const Natural cofactor = product(exponent.smooth);
  detail::CurveRandom random("large generators", curve, progress);
  return isowalk::detail::draw_until_accepted([&]() -> std::optional<std::vector<Point<F>>> {
    std::vector<Point<F>> sums = all;
    const Point<F> p = cofactor * curve.random_point(random);
    sums[0] = sums[0] + p;
    if (curve.over() == Over::fp) return p.is_zero() ? std::nullopt : std::optional(sums);
    const Point<F> q = cofactor * curve.random_point(random);
    sums[1] = sums[1] + q;
    const bool are_dependent =
        equal_vartime(detail::pairing_in_torsion(p, q, exponent.rough), detail::ground_of(curve).one);
    return are_dependent ? std::nullopt : std::optional(sums);
  });
}

/// All of them, in Sage's ordering. Throws a Refusal if the field has more than `longest_list` elements.
template <QuadraticField F>
std::vector<Point<F>> points(const Curve<F>& curve, const Progress& progress = {}) {
  const Natural& p = detail::ground_of(curve).prime;
  const std::size_t count = detail::list_length(curve.over() == Over::fp ? p : p * p, "the field's elements");
  const std::size_t prime = p.limbs()[0];
  std::vector all{curve.zero()};
  for (std::size_t k = 0; k < count; ++k) {
    progress("listing points", static_cast<double>(k) / static_cast<double>(count));
    const F x = curve.a().field().from_integer(k % prime, k / prime);
    if (!curve.is_x_coordinate(x)) continue;
    all.push_back(detail::Access::lift(curve, x));
    if (!detail::is_zero(all.back().y())) all.push_back(-all.back());
  }
  return detail::sorted(all, curve);
}

/// Every Q over the curve's field with [m]Q = P, in Sage's ordering. For m = 0 that is only zero, if P is, as in Sage.
/// The curve is supersingular. Throws a Refusal for more than `longest_list`, and if m shares a prime above max_degree
/// with the group's order.
///
/// At the primes that do not divide m, division is a multiplication. At the others it is done on P's logarithm.
template <QuadraticField F>
std::vector<Point<F>> division_points(const Point<F>& point, const Natural& m, const Progress& progress = {}) {
  const Curve<F>& curve = point.curve();
  if (m == Natural(1) || (m == Natural() && point.is_zero())) return {point};
  if (m == Natural()) return {};
  detail::require_supersingular(curve, "division", progress);
  const detail::Factored& exponent = detail::ground_of(curve).exponent_factors(detail::is_twist(curve));
  const Natural divisor = m % detail::exponent_of(curve);
  if (detail::extended_gcd(divisor, exponent.rough).gcd != Natural(1)) throw detail::not_smooth("the divisor");
  std::vector<Factor> factors = exponent.smooth;
  std::erase_if(factors, [&](const Factor& factor) { return divisor % factor.prime != 0; });
  const Natural shared = product(factors), rest = detail::exponent_of(curve) / shared;
  std::vector all{detail::extended_gcd(divisor * shared, rest).factor * shared * point};
  if (factors.empty()) return all;

  const Point<F> left = point - divisor * all[0];
  const std::vector<Point<F>> basis = detail::primary_generators(curve, factors, progress);
  const std::array coordinates = basis.size() == 2 ? log(left, basis[0], basis[1], progress)
                                                   : std::array{log(left, basis[0], progress), Natural()};
  Natural count(1);
  std::vector<std::pair<Point<F>, Natural>> killed;
  for (std::size_t k = 0; k < basis.size(); ++k) {
    const Natural n = order(basis[k], {}, progress);
    const auto [gcd, factor] = detail::extended_gcd(divisor, n);
    if (coordinates[k] % gcd != Natural()) return {};
    all[0] = all[0] + coordinates[k] / gcd * factor % n * basis[k];
    killed.emplace_back(n / gcd * basis[k], gcd);
    count = count * gcd;
  }
  all.reserve(detail::list_length(count, "points"));
  for (const auto& [step, multiples] : killed) {
    for (std::size_t k = 0, added = all.size() * (multiples.limbs()[0] - 1); k < added; ++k) {
      progress("listing points", 0);
      all.push_back(all[k] + step);
    }
  }
  return detail::sorted(all, curve);
}

}  // namespace isowalk::vartime
