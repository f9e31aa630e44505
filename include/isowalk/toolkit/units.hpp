// The multiplicative group of a field: orders, logarithms and roots.
#pragma once

#include <isowalk/field/random_element.hpp>
#include <isowalk/toolkit/detail/cyclic_group.hpp>
#include <isowalk/toolkit/detail/lists.hpp>

namespace isowalk::vartime {
namespace detail {

template <QuadraticField F>
struct Units {
  using Element = F;

  explicit Units(const F& any) : one(any.field().one()) {}

  [[nodiscard]] bool is_neutral(const F& z) const { return is_zero(z - one); }
  static F times(const F& z, const Natural& k) { return raised(z, k); }
  static F add(const F& a, const F& b) { return a * b; }
  static F negate(const F& z) { return inverse(z); }
  static std::vector<std::uint8_t> key(const F& z) { return bytes_of(z); }

  F one;
};

/// The roots of unity that pairings give have norm 1, and so an order that divides p + 1.
template <QuadraticField F>
Factored unit_order(const F& z, const Progress& progress) {
  if (is_zero(z)) throw Refusal(Cause::wrong_order, "zero has no multiplicative order");
  const Natural p = characteristic(z);
  const Units<F> units(z);
  const Natural multiple = units.is_neutral(z * z.conjugate()) ? p + 1 : lies_in(Over::fp, z) ? p - 1 : p * p - 1;
  if (const auto order = order_dividing(units, z, factor_smooth_part(multiple), progress)) return *order;
  throw Refusal(Cause::bad_prime, "p is not a prime");
}

template <QuadraticField F, RandomSource Random>
F random_element_in(Over over, const F& any, Random& random) {
  const auto field = any.field();
  return over == Over::fp2 ? random_element(field, random)
                           : F(random_element(field.base(), random), field.base().zero());
}

template <QuadraticField F>
struct Roots {
  F first;
  F unit;         ///< The others are `first` times its powers.
  Natural count;  ///< Its order.
};

/// The units are a product of two cyclic groups, whose orders have the primes of n and none of them. In the second, a
/// root is a power. In the first, it comes from a logarithm.
template <QuadraticField F>
std::optional<Roots<F>> roots_of(const F& z, const Natural& n, Over field, const Progress& progress) {
  if (n == Natural()) throw Refusal(Cause::wrong_order, "a root's index must not be zero");
  if (!lies_in(field, z)) throw outside_prime_field();
  const Units<F> units(z);
  if (is_zero(z)) return Roots<F>{z, units.one, Natural(1)};
  if (n == Natural(2)) {
    const auto root = square_root(z, field);
    return root ? std::optional(Roots<F>{*root, -units.one, n}) : std::nullopt;
  }
  const Natural p = characteristic(z), order = (field == Over::fp ? p : p * p) - 1;
  const Natural index = n % order, count = extended_gcd(index, order).gcd;
  if (count == Natural(1)) return Roots<F>{raised(z, extended_gcd(index, order).factor), units.one, count};
  std::vector<Factor> factors = smooth_factors(factor_smooth_part(count), "the number of roots");
  Natural rest = order;
  for (Factor& factor : factors) factor.exponent = divide_out(rest, factor.prime);
  const Natural shared = product(factors);

  const F base = raised(z, extended_gcd(index * shared, rest).factor * shared), left = z * inverse(power(base, index));
  if (!units.is_neutral(power(left, shared / count))) return std::nullopt;
  SeededRandom random("isowalk-toolkit/1 unit");
  const F generator = isowalk::detail::draw_until_accepted([&]() -> std::optional<F> {
    progress("finding a root", 0);
    const F g = raised(random_element_in(field, z, random), rest);
    return smooth_order(units, g, factors, progress) == factors ? std::optional(g) : std::nullopt;
  });
  const Natural k = logarithm(units, generator, left, factors, progress).value();
  return Roots<F>{base * power(generator, k / count * extended_gcd(index, shared).factor % shared),
                  power(generator, shared / count), count};
}

}  // namespace detail

/// The least k > 0 with z^k = 1. Throws a Refusal for zero, and where `order` would for a point.
template <QuadraticField F>
Natural multiplicative_order(const F& z, const Progress& progress = {}) {
  return detail::exact_order(detail::unit_order(z, progress), progress);
}

/// The least k with z = base^k, for a base of smooth order. Throws a Refusal if there is none.
template <QuadraticField F>
Natural log(const F& z, const F& base, const Progress& progress = {}) {
  detail::require_one_field(z, base);
  const auto order = detail::smooth_factors(detail::unit_order(base, progress), "the base's order");
  if (auto k = detail::logarithm(detail::Units<F>(z), base, z, order, progress)) return *std::move(k);
  throw Refusal(Cause::no_logarithm, "the element is no power of the base");
}

/// An n-th root in that field, the same each time, if there is one. Throws a Refusal unless their number is smooth.
template <QuadraticField F>
std::optional<F> nth_root(const F& z, const Natural& n, Over field = Over::fp2, const Progress& progress = {}) {
  const auto roots = detail::roots_of(z, n, field, progress);
  return roots ? std::optional(roots->first) : std::nullopt;
}

/// All of them, in Sage's ordering of elements. Throws a Refusal for more than `longest_list`.
template <QuadraticField F>
std::vector<F> nth_roots(const F& z, const Natural& n, Over field = Over::fp2, const Progress& progress = {}) {
  const auto roots = detail::roots_of(z, n, field, progress);
  if (!roots) return {};
  std::vector<F> all{roots->first};
  for (const std::size_t count = detail::list_length(roots->count, "roots"); all.size() < count;) {
    progress("listing roots", 0);
    all.push_back(all.back() * roots->unit);
  }
  return detail::sorted(all, detail::characteristic(z), [](const F& root) { return std::array{root}; });
}

}  // namespace isowalk::vartime
