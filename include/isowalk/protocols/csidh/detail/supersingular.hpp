// Whether a curve over Fp has p + 1 = 4 l1 ... ln points (Castryck, Lange, Martindale, Panny and Renes, Algorithm 1).
// By Hasse's bound it has, if a point of it or of its twist has an order that divides p + 1 and exceeds 4 sqrt(p).
#pragma once

#include <optional>

#include <isowalk/curve/ladder.hpp>
#include <isowalk/mp/detail/order_tree.hpp>

namespace isowalk::detail {

/// For a point whose order divides the product of `primes` if the curve is supersingular. It gathers the primes of that
/// order, from the largest down, until their product passes 4 sqrt(p). Empty if this point settles nothing.
template <Field F>
std::optional<bool> order_settles_vartime(const Point<F>& point, std::span<const Factor> primes, const Curve<F>& e) {
  const Natural bound = e.a24.field().prime() * 16;
  Natural order_squared(1);
  const auto times = [&](const Point<F>& p, FactorRange range) { return multiply(p, product(range.of(primes)), e); };
  const auto visit = [&](const Point<F>& p, FactorRange range) {
    if (p.is_infinity().reveal_vartime()) return Next::skip;
    if (p.x.is_zero().reveal_vartime()) return Next::stop;
    if (!range.is_leaf()) return Next::descend;
    if (!times(p, range).is_infinity().reveal_vartime()) return Next::stop;
    order_squared *= mp::Limb{primes[range.begin].prime} * primes[range.begin].prime;
    return order_squared > bound ? Next::stop : Next::descend;
  };
  if (walk_order_tree(point, {0, primes.size()}, times, visit, FirstHalf::upper)) return std::nullopt;
  return order_squared > bound;
}

/// For a non-singular curve. Nearly every point settles it, so a curve on which none of 256 does is taken as ordinary.
template <Field F>
bool is_supersingular_vartime(const Curve<F>& e, std::span<const Factor> primes) {
  const auto field = e.a24.field();
  for (std::uint64_t x = 2; x < 258; ++x) {
    const Point<F> p = dbl(dbl(Point<F>::affine(field.from_integer(x)), e), e);
    if (const auto verdict = order_settles_vartime(p, primes, e)) return *verdict;
  }
  return false;
}

}  // namespace isowalk::detail
