// The Weil pairing of any two points, and the logarithms that it gives.
#pragma once

#include <isowalk/toolkit/torsion.hpp>

namespace isowalk::vartime {
namespace detail {

template <QuadraticField F>
struct LadderInput {
  Basis<F> xs;  ///< P, Q and P - Q on the line.
  std::array<F, 3> inverses;
  bool is_swapped;  ///< They are instead Q, -P and Q + P.
};

/// Empty unless the ladders can take the points: their orders are above 2, and they differ by more than a sign.
template <QuadraticField F>
[[gnu::noinline]] std::optional<LadderInput<F>> ladder_input(const Point<F>& p, const Point<F>& q) {
  if (p.is_zero() || q.is_zero() || is_zero(Access::xyz(p)->y * Access::xyz(q)->y)) return std::nullopt;
  const Equation<F>& e = Access::equation(p.curve());
  std::array xs{p.x_only(), q.x_only(), e.x_only(e.add(Access::xyz(p), e.negate(Access::xyz(q))))};
  if (is_zero(xs[0].x * xs[1].z - xs[1].x * xs[0].z)) return std::nullopt;
  // They cannot take P - Q = (0, 0) either.
  const bool is_swapped = is_zero(xs[2].x);
  if (is_swapped) xs = {xs[1], xs[0], e.x_only(e.add(Access::xyz(p), Access::xyz(q)))};
  std::array over{xs[0].z, xs[1].z, xs[2].z, xs[0].x, xs[1].x, xs[2].x};
  isowalk::detail::invert_all<F>(over, Inverse());
  const auto ratios = [&](std::size_t k) { return F::products({xs[k].x, over[k]}, {xs[k].z, over[3 + k]}); };
  const std::array both{ratios(0), ratios(1), ratios(2)};
  return {{{both[0][0], both[1][0], both[2][0]}, {both[0][1], both[1][1], both[2][1]}, is_swapped}};
}

template <QuadraticField F>
[[gnu::noinline]] std::optional<Pairing<F>> pairing_by_ladders(const Point<F>& p, const Point<F>& q, const Natural& n) {
  const auto input = ladder_input(p, q);
  if (!input) return std::nullopt;
  return isowalk::detail::weil_from_inverses(input->xs, input->inverses, n, Access::equation(p.curve()).line, 1,
                                             Inverse());
}

/// For two points of E[n] that the ladders cannot take. For T of order 2, e_n(T, Q) = e_2(T, [n/2]Q).
template <QuadraticField F>
[[gnu::noinline]] F pairing_by_rule(const Point<F>& p, const Point<F>& q, const Natural& n) {
  const F& one = ground_of(p.curve()).one;
  if (p.is_zero() || q.is_zero()) return one;
  const bool p_has_order_two = is_zero(Access::xyz(p)->y);
  if (!p_has_order_two && !is_zero(Access::xyz(q)->y)) return one;
  const Point<F> half = n / 2 * (p_has_order_two ? q : p);
  return half.is_zero() || half == (p_has_order_two ? p : q) ? one : -one;
}

/// For two points of E[n].
template <QuadraticField F>
F pairing_in_torsion(const Point<F>& p, const Point<F>& q, const Natural& n) {
  const auto pairing = pairing_by_ladders(p, q, n);
  return pairing ? pairing->value : pairing_by_rule(p, q, n);
}

[[gnu::cold]] inline Refusal not_killed(bool is_first, const Natural& n) {
  return {is_first ? Cause::p_outside_torsion : Cause::q_outside_torsion,
          phrase({"the ", is_first ? "first" : "second", " point's order does not divide ", in_brief(n)})};
}

template <QuadraticField F>
std::vector<Factor> base_order(const Point<F>& base, const Progress& progress) {
  return smooth_factors(factored_order(base, {}, progress), "the base's order");
}

/// The order of U = [u]P + [v]Q is the least common multiple of P's and Q's, and U and V = [v]P + [u]Q span what those
/// do. For that, u is prime to the primes at which P has the larger order, and v to the others; each vanishes at the
/// rest.
struct LcmSplit {
  LcmSplit(std::span<const Factor> p_order, std::span<const Factor> q_order) {
    std::map<std::uint32_t, std::array<std::uint32_t, 2>> exponents;
    for (const Factor& factor : p_order) exponents[factor.prime][0] = factor.exponent;
    for (const Factor& factor : q_order) exponents[factor.prime][1] = factor.exponent;
    for (const auto& [prime, of] : exponents) {
      order.push_back({prime, std::max(of[0], of[1])});
      Natural& vanishing = of[0] >= of[1] ? v : u;
      vanishing = vanishing * power(order.back());
    }
  }

  std::vector<Factor> order;
  Natural u{1}, v{1};
};

[[gnu::cold]] inline Refusal outside_span() {
  return {Cause::no_logarithm, "the point is not in the subgroup that the base generates"};
}

}  // namespace detail

/// e_n(P, Q), with the value that PARI and Sage give it. Throws a Refusal unless n kills both points.
template <QuadraticField F>
F weil_pairing(const Point<F>& p, const Point<F>& q, const Natural& n, const Progress& progress = {}) {
  detail::require_one_curve(p.curve(), q.curve());
  detail::require_order_in_range(n);
  progress("pairing", 0);
  const auto pairing = detail::pairing_by_ladders(p, q, n);
  if (pairing && (pairing->p_in_torsion & pairing->q_in_torsion).reveal_vartime()) return pairing->value;
  const detail::XMultiples<F> line{p.curve().x_only()};
  for (const bool is_p : {true, false}) {
    if (!line.is_neutral(line.times((is_p ? p : q).x_only(), n))) throw detail::not_killed(is_p, n);
    progress("pairing", 0);
  }
  return detail::pairing_by_rule(p, q, n);
}

/// The least k with K = [k]P, for P of smooth order. Throws a Refusal if there is none.
template <QuadraticField F>
Natural log(const Point<F>& point, const Point<F>& base, const Progress& progress = {}) {
  detail::require_one_curve(point.curve(), base.curve());
  auto k = detail::logarithm(detail::Points<F>(), base, point, detail::base_order(base, progress), progress);
  if (!k) throw detail::outside_span();
  return *std::move(k);
}

/// (a, b) with K = [a]P + [b]Q, each below the order of its point. The orders are smooth, and P and Q need not be
/// independent. Throws a Refusal if there are none.
template <QuadraticField F>
std::array<Natural, 2> log(const Point<F>& point, const Point<F>& p, const Point<F>& q, const Progress& progress = {}) {
  for (const Point<F>* const base : {&p, &q}) detail::require_one_curve(point.curve(), base->curve());
  const auto p_order = detail::base_order(p, progress), q_order = detail::base_order(q, progress);
  const auto [order, u, v] = detail::LcmSplit(p_order, q_order);
  const Natural n = product(order);
  if (!(n * point).is_zero()) throw detail::outside_span();
  const Point<F> first = u * p + v * q, second = v * p + u * q;
  const auto pairing = [&](const Point<F>& left, const Point<F>& right) {
    progress("pairing", 0);
    return detail::pairing_in_torsion(left, right, n);
  };

  // K = [c]U + [d]V has e(U, K) = e(U, V)^d, which gives d modulo the order of V over the multiples of U.
  const detail::Units<F> units(point.curve().a());
  const F root = pairing(first, second);
  const auto root_order = detail::smooth_order(units, root, order, progress).value_or(std::vector<Factor>());
  const auto d = detail::logarithm(units, root, pairing(first, point), root_order, progress);
  if (!d) throw detail::outside_span();
  // For a basis, a second pairing gives c, and spares a slower logarithm on the curve.
  const auto c = root_order == order
                     ? detail::logarithm(units, root, pairing(point, second), order, progress)
                     : detail::logarithm(detail::Points<F>(), first, point - *d * second, order, progress);
  if (!c) throw detail::outside_span();
  return {(*c * u + *d * v) % product(p_order), (*c * v + *d * u) % product(q_order)};
}

}  // namespace isowalk::vartime
