// Supersingularity, the orders of points, and bases of the torsion.
//
// Every supersingular curve y^2 = x^3 + Ax^2 + x over Fp2 has the group (Z/(p + 1))^2, so there all of this is quick.
#pragma once

#include <isowalk/curve/find_basis.hpp>
#include <isowalk/toolkit/curve.hpp>

namespace isowalk::vartime {
namespace detail {

/// The multiples of any x-only point.
template <QuadraticField F>
struct XMultiples {
  using Element = XPoint<F>;

  static bool is_neutral(const Element& p) { return is_zero(p.z); }

  /// Doubling and tripling are cheaper than a ladder, and hold for every point.
  [[nodiscard]] Element times(const Element& start, Natural k) const {
    Element p = start;
    for (; k.is_even(); k = k / 2) p = dbl(p, curve);
    for (; k % 3 == 0; k = k / 3) p = tpl(p, curve);
    return k == Natural(1) || is_zero(p.z) || is_zero(p.x) ? p : multiply(p, k, curve);
  }

  XCurve<F> curve;
};

template <QuadraticField F>
struct Points {
  using Element = Point<F>;

  static bool is_neutral(const Element& p) { return p.is_zero(); }
  static Element times(const Element& p, const Natural& k) { return k * p; }
  static Element subtract(const Element& p, const Element& q) { return p - q; }
  static std::vector<std::uint8_t> key(const Element& p) {
    if (p.is_zero()) return {};
    auto bytes = bytes_of(p.x());
    for (const std::uint8_t byte : bytes_of(p.y())) bytes.push_back(byte);
    return bytes;
  }
};

/// Up to this many bits of p, Hasse's interval is searched for a multiple of an ordinary point's order.
inline constexpr std::size_t largest_searched_prime = 24;

/// What is tried on an ordinary curve. Over a larger prime that is any power of 2 and of 3, and every other prime power
/// up to max_degree.
template <QuadraticField F>
Factored ordinary_multiple(const Point<F>& point, const Natural& p) {
  if (p.bit_length() <= largest_searched_prime) {
    const Natural least = (p - 1) * (p - 1);
    const auto width = static_cast<std::uint32_t>(4 * p.limbs()[0] + 1);
    return factor_smooth_part(least + log_below(Points<F>(), point, -(least * point), width).value());
  }
  const auto bits = static_cast<std::uint32_t>(2 * p.bit_length());
  Factored multiple{{{2, bits}, {3, bits}}};
  for (std::uint32_t prime = 5; prime <= max_degree; prime += 2) {
    if (!is_small_prime(prime)) continue;
    Factor& factor = multiple.smooth.emplace_back(Factor{prime});
    for (std::uint64_t reached = prime; (reached *= prime) <= max_degree;) ++factor.exponent;
  }
  return multiple;
}

/// No order is this long, so a longer multiple of one is a mistake.
inline void require_order_in_range(const Natural& n) {
  constexpr std::size_t most_bits = 2 * max_prime_bits + 1;
  if (n == Natural()) throw Refusal(Cause::wrong_order, "an order must be positive");
  if (n.bit_length() > most_bits)
    throw Refusal(Cause::wrong_order, phrase({"an order has at most ", most_bits, " bits"}));
}

/// As `order_dividing` gives it. Throws a Refusal if `multiple` is none, or without one if the order is out of reach.
template <QuadraticField F>
Factored factored_order(const Point<F>& point, const std::optional<Natural>& multiple, const Progress& progress) {
  const auto within = [&](const Factored& n) {
    return order_dividing(XMultiples<F>{point.curve().x_only()}, point.x_only(), n, progress);
  };
  if (multiple) {
    require_order_in_range(*multiple);
    if (const auto order = within(factor_smooth_part(*multiple))) return *order;
    throw Refusal(Cause::wrong_order, "the point's order does not divide " + in_brief(*multiple));
  }
  if (const Annihilator& known = Access::annihilator(point)) return within({*known}).value();
  const Natural p = characteristic(point.curve().a());
  if (const auto order = within(factor_smooth_part(p + 1))) return *order;
  if (const auto order = within(ordinary_multiple(point, p))) return *order;
  throw Refusal(Cause::order_not_smooth,
                phrase({"the curve is ordinary, and the point's order has a prime power above the limit of ",
                        max_degree, ": if you know a multiple of the order, pass it"}));
}

}  // namespace detail

/// Whether p + 1 kills points that are drawn from a hash of the curve. An ordinary curve has fewer than one such point
/// in p/4, so this errs with probability below 2^-64.
template <QuadraticField F>
bool is_supersingular(const Curve<F>& curve, const Progress& progress = {}) {
  const Natural p = detail::characteristic(curve.a());
  if (p == Natural(3)) return detail::is_zero(curve.a());
  // For the smallest primes, those points are at least a proper subgroup.
  const std::size_t bits_per_point = std::max<std::size_t>(p.bit_length(), 5) - 4;
  const detail::XMultiples<F> line{curve.x_only()};
  detail::CurveRandom random("supersingular", curve, progress);
  for (std::size_t bits = 0; bits < 64; bits += bits_per_point) {
    if (!line.is_neutral(line.times(detail::XPoint<F>::affine(random_point(curve.a(), random)), p + 1))) return false;
  }
  return true;
}

/// The least k > 0 with [k]P = 0. On a supersingular curve it is found unless p + 1 and the order have primes above
/// max_degree, and p + 1 more than one. On an ordinary curve it is found if it is 2^a 3^b times prime powers up to
/// max_degree. Otherwise this throws a Refusal, and needs a `multiple` of the order to take the place of p + 1.
template <QuadraticField F>
Natural order(const Point<F>& point, const std::optional<Natural>& multiple = {}, const Progress& progress = {}) {
  return detail::exact_order(detail::factored_order(point, multiple, progress), progress);
}

/// A basis of E[n] on a supersingular curve, for a smooth n that divides p + 1. It depends only on A and n, and for
/// even n it has [n/2]Q = (0, 0).
template <QuadraticField F>
std::array<Point<F>, 2> torsion_basis(const Curve<F>& curve, const Natural& n, const Progress& progress = {}) {
  detail::require_order_in_range(n);
  if ((detail::characteristic(curve.a()) + 1) % n != Natural())
    throw Refusal(Cause::wrong_order,
                  "a torsion basis needs an order that divides p + 1, and " + detail::in_brief(n) + " does not");
  const Torsion torsion(detail::smooth_factors(detail::factor_smooth_part(n), "the order"));
  if (n == Natural(1)) return {curve.zero(), curve.zero()};
  if (!is_supersingular(curve, progress))
    throw Refusal(Cause::not_supersingular, "a torsion basis needs a supersingular curve, and this one is ordinary");
  detail::CurveRandom random("basis", curve, progress);
  const auto [xp, xq] = isowalk::detail::BasisFinder(curve.a(), random).find(torsion);
  const auto order = detail::annihilator({torsion.factors().begin(), torsion.factors().end()});
  return {detail::Access::killed_by(detail::Access::lift(curve, xp), order),
          detail::Access::killed_by(detail::Access::lift(curve, xq), order)};
}

}  // namespace isowalk::vartime
