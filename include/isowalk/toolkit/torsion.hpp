// Supersingularity, the orders of points, and bases of the torsion.
//
// Over Fp2, a supersingular curve has the group (Z/(p + 1))^2 if B is a square, and otherwise (Z/(p - 1))^2. Over Fp it
// has p + 1 points. So there all of this is quick.
#pragma once

#include <isowalk/curve/find_basis.hpp>
#include <isowalk/toolkit/point.hpp>

namespace isowalk::vartime {
namespace detail {

/// The multiples of any x-only point.
template <QuadraticField F>
struct XMultiples {
  using Element = XPoint<F>;

  static bool is_neutral(const Element& p) { return is_zero(p.z); }

  /// Doubling and tripling are cheaper than a ladder, and hold for every point.
  [[nodiscard, gnu::noinline]] Element times(const Element& start, const Natural& k) const {
    const auto [x, z] = in_least_field<2>(std::array{start.x, start.z, curve.a24, curve.c24}, k,
                                          [&]<Field R>(const std::array<R, 4>& values) {
                                            XPoint<R> p{values[0], values[1]};
                                            const XCurve<R> e{values[2], values[3]};
                                            Natural rest = k;
                                            for (const std::uint32_t prime : {2U, 3U}) {
                                              for (std::uint32_t n = divide_out(rest, prime); n > 0; --n)
                                                isowalk::detail::set_small_multiple(p, p, prime, e);
                                            }
                                            if (rest != Natural(1) && !is_zero(p.z) && !is_zero(p.x))
                                              p = multiply(p, rest, e);
                                            return std::array{p.x, p.z};
                                          });
    return {x, z};
  }

  /// The order of a point, if it is at most the bound. Its multiples meet infinity, or (0, 0) halfway there.
  [[nodiscard, gnu::noinline]] std::optional<std::uint32_t> small_order(const Element& p, std::size_t bound) const {
    Element previous = p, current = p;
    for (std::uint32_t k = 1; k <= bound; ++k) {
      if (is_zero(current.x * current.z)) return is_zero(current.z) ? k : 2 * k;
      previous = std::exchange(current, k == 1 ? dbl(p, curve) : add(current, p, previous));
    }
    return std::nullopt;
  }

  XCurve<F> curve;
};

template <QuadraticField F>
struct Points {
  using Element = Point<F>;

  static bool is_neutral(const Element& p) { return p.is_zero(); }
  static Element times(const Element& p, const Natural& k) { return k * p; }
  static Element add(const Element& p, const Element& q) { return p + q; }
  static Element negate(const Element& p) { return -p; }
  static std::vector<std::uint8_t> key(const Element& p) {
    if (p.is_zero()) return {};
    auto bytes = bytes_of(p.x());
    for (const std::uint8_t byte : bytes_of(p.y())) bytes.push_back(byte);
    return bytes;
  }
};

template <QuadraticField F>
bool is_twist(const Curve<F>& curve) {
  return Access::equation(curve).scale.is_twist;
}

/// Without a test.
template <QuadraticField F>
bool is_known_supersingular(const Curve<F>& curve) {
  const bool* const verdict = Access::equation(curve).supersingular->peek();
  return verdict != nullptr && *verdict;
}

/// What kills every point, if the curve is supersingular.
template <QuadraticField F>
Natural exponent_of(const Curve<F>& curve) {
  return ground_of(curve).exponent(is_twist(curve));
}

/// Up to this many bits of p, Hasse's interval is searched for a multiple of an ordinary point's order.
inline constexpr std::size_t largest_searched_prime = 24;

/// What is tried on an ordinary curve. Over a larger prime that is any power of 2 and of 3, and every other prime power
/// up to max_degree.
template <QuadraticField F>
Factored ordinary_multiple(const Point<F>& point, const Natural& p) {
  if (p.bit_length() <= largest_searched_prime) {
    const Natural least = (p - 1) * (p - 1);
    const auto width = static_cast<std::uint32_t>(4 * p.limbs()[0] + 1);
    return factor_smooth_part(least + steps_to_neutral(Points<F>(), point, least * point, width).value());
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
[[gnu::noinline]] Factored factored_order(const Point<F>& point, const std::optional<Natural>& multiple,
                                          const Progress& progress) {
  const auto& state = Access::state(point);
  if (const Factored* const known = state.order.peek(); known != nullptr && !multiple) return *known;
  const XMultiples<F> line{point.curve().x_only()};
  std::optional<Factored> order;
  const auto divides = [&](const Factored& n) {
    order = order_dividing(line, point.x_only(), n, progress);
    if (order && order->rough == Natural(1)) state.order.offer(*order);
    return order.has_value();
  };
  if (multiple) {
    require_order_in_range(*multiple);
    if (divides(factor_smooth_part(*multiple))) return *order;
    throw Refusal(Cause::wrong_order, "the point's order does not divide " + in_brief(*multiple));
  }
  if (state.annihilator && divides({*state.annihilator})) return *order;
  const Natural* const claimed = state.claimed_multiple.peek();
  if (claimed != nullptr && divides(factor_smooth_part(*claimed))) return *order;
  // This search costs about a twentieth of the next.
  const Ground<F>& ground = ground_of(point.curve());
  if (const auto small = line.small_order(point.x_only(), 7 + ground.prime.bit_length() / 16))
    return state.order.offer(factor_smooth_part(Natural(*small)));
  if (divides(ground.exponent_factors(is_twist(point.curve()))) || divides(ordinary_multiple(point, ground.prime)))
    return *order;
  throw Refusal(Cause::order_not_smooth,
                phrase({"the curve is ordinary, and the point's order has a prime power above the limit of ",
                        max_degree, ": if you know a multiple of the order, pass it"}));
}

/// The x of each point of order 2 over the curve's field, from 0 on.
template <QuadraticField F>
std::vector<F> two_torsion(const Curve<F>& curve) {
  const Equation<F>& e = Access::equation(curve);
  const F mean = -twice(e.a2 * e.ground->quarter);
  const auto offset = square_root(sqr(mean) - e.a4, curve.over());
  return offset ? std::vector{e.ground->zero, mean + *offset, mean - *offset} : std::vector{e.ground->zero};
}

}  // namespace detail

/// Whether p + 1 kills points that are drawn from a hash of A. An ordinary curve has fewer than one such point in p/4,
/// so this errs with probability below 2^-64. The curve's twists and quotients inherit the answer.
template <QuadraticField F>
[[gnu::noinline]] bool is_supersingular(const Curve<F>& curve, const Progress& progress = {}) {
  return (*detail::Access::equation(curve).supersingular)([&] {
    const detail::Ground<F>& ground = detail::ground_of(curve);
    if (ground.prime == Natural(3)) return detail::is_zero(curve.a());
    // For the smallest primes, those points are at least a proper subgroup.
    const std::size_t bits_per_point = std::max<std::size_t>(ground.prime.bit_length(), 5) - 4;
    const Curve<F> plain = detail::side_of(curve, false);
    const detail::XMultiples<F> line{curve.x_only()};
    detail::CurveRandom random("supersingular", curve, progress);
    for (std::size_t bits = 0; bits < 64; bits += bits_per_point) {
      if (!line.is_neutral(line.times({detail::Access::random_x(plain, random), plain.b()}, ground.prime + 1)))
        return false;
    }
    return true;
  });
}

namespace detail {

template <QuadraticField F>
void require_supersingular(const Curve<F>& curve, std::string_view what, const Progress& progress) {
  if (!is_supersingular(curve, progress))
    throw Refusal(Cause::not_supersingular, phrase({what, " needs a supersingular curve, and this one is ordinary"}));
}

/// A basis on the line, for a supersingular curve over Fp2 and an order above 1 that divides its exponent.
template <QuadraticField F>
[[gnu::noinline]] std::array<F, 2> basis_on_line(const Curve<F>& curve, const Torsion& torsion,
                                                 const Progress& progress) {
  CurveRandom random("basis", curve, progress);
  const F scale = Access::equation(curve).scale.is_one ? curve.b() : inverse(curve.b());
  const auto draw = [&] { return Access::random_x(curve, random) * scale; };
  return isowalk::detail::BasisFinder<F>(curve.a(), exponent_of(curve), draw).find(torsion);
}

}  // namespace detail

/// The least k > 0 with [k]P = 0. On a supersingular curve it is found unless the order has a prime above max_degree,
/// and the group's exponent more than one. On an ordinary curve it is found if it is 2^a 3^b times prime powers up to
/// max_degree. Otherwise this throws a Refusal, and needs a `multiple` of the order to take the exponent's place.
template <QuadraticField F>
Natural order(const Point<F>& point, const std::optional<Natural>& multiple = {}, const Progress& progress = {}) {
  const auto& known = detail::Access::state(point).order;
  if (known.peek() != nullptr && !multiple) return product(known.peek()->smooth) * known.peek()->rough;
  const detail::Factored found = detail::factored_order(point, multiple, progress);
  Natural exact = detail::exact_order(found, progress);
  known.offer(found);
  return exact;
}

/// Whether its order is n. Throws a Refusal if that takes factoring n.
template <QuadraticField F>
bool has_order(const Point<F>& point, const Natural& n, const Progress& progress = {}) {
  if (n == Natural()) return false;
  detail::require_order_in_range(n);
  const auto& known = detail::Access::state(point).order;
  if (known.peek() != nullptr) return order(point) == n;
  const auto found = detail::order_dividing(detail::XMultiples<F>{point.curve().x_only()}, point.x_only(),
                                            detail::factor_smooth_part(n), progress);
  if (!found || product(found->smooth) * found->rough != n) return false;
  (void)detail::exact_order(*found, progress);
  known.offer(*found);
  return true;
}

/// Tells the point, and its copies, a multiple of its order. That is checked when it is first needed, and a wrong one
/// is ignored.
template <QuadraticField F>
void suggest_order(const Point<F>& point, const Natural& multiple) {
  detail::require_order_in_range(multiple);
  detail::Access::state(point).claimed_multiple.offer(multiple);
}

/// A basis of E[n], for a smooth n that divides p + 1, or on a twist p - 1. The curve is supersingular, and over Fp n
/// is at most 2. It depends only on the curve and n, and for even n it has [n/2]Q = (0, 0).
template <QuadraticField F>
std::array<Point<F>, 2> torsion_basis(const Curve<F>& curve, const Natural& n, const Progress& progress = {}) {
  using detail::Access;
  detail::require_order_in_range(n);
  if (detail::exponent_of(curve) % n != Natural()) {
    const bool twist_has_it = detail::ground_of(curve).exponent(!detail::is_twist(curve)) % n == Natural();
    throw Refusal(Cause::wrong_order,
                  detail::phrase({"a torsion basis needs an order that divides p ", detail::is_twist(curve) ? "-" : "+",
                                  " 1, and ", detail::in_brief(n), " does not",
                                  twist_has_it ? ": it lies on the quadratic twist over Fp2" : ""}));
  }
  const Torsion torsion(detail::smooth_factors(detail::factor_smooth_part(n), "the order"));
  if (n == Natural(1)) return {curve.zero(), curve.zero()};
  detail::require_supersingular(curve, "a torsion basis", progress);
  const auto lift = [&, order = detail::annihilator({torsion.factors().begin(), torsion.factors().end()})](const F& x) {
    Point<F> point = Access::killed_by(Access::lift(curve, x), order);
    Access::state(point).order.offer({*order});
    return point;
  };
  if (curve.over() == Over::fp) {
    if (const auto xs = n == Natural(2) ? detail::two_torsion(curve) : std::vector<F>(); xs.size() == 3)
      return {lift(xs[1]), lift(xs[0])};
    throw Refusal(Cause::not_in_field, "this torsion has no basis over Fp: see gens and base_extend");
  }
  const auto [xp, xq] = detail::basis_on_line(curve, torsion, progress);
  return {lift(xp * curve.b()), lift(xq * curve.b())};
}

}  // namespace isowalk::vartime
