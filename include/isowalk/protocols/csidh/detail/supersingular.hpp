// Whether a curve over Fp has p + 1 = 4 l1 ... ln points (Castryck, Lange, Martindale, Panny and Renes, Algorithm 1).
// By Hasse's bound it has, if a point of it or of its twist has an order that divides p + 1 and exceeds 4 sqrt(p).
#pragma once

#include <optional>

#include <isowalk/curve/ladder.hpp>
#include <isowalk/mp/factor.hpp>

namespace isowalk::detail {

/// For a point whose order must divide the product of `primes`. `square` gathers the squares of those that do divide
/// it, until it passes `bound`. Empty if this point settles nothing.
template <Field F>
std::optional<bool> order_settles_vartime(const Point<F>& p, std::span<const Factor> primes, const Curve<F>& e,
                                          const Natural& bound, Natural& square) {
  if (p.is_infinity().reveal_vartime()) return std::nullopt;
  if (p.x.is_zero().reveal_vartime()) return false;
  if (primes.size() == 1) {
    if (!multiply(p, product(primes), e).is_infinity().reveal_vartime()) return false;
    square *= mp::Limb{primes[0].prime} * primes[0].prime;
    return square > bound ? std::optional(true) : std::nullopt;
  }
  const auto small = primes.first(primes.size() / 2);
  const auto large = primes.subspan(small.size());
  const auto verdict = order_settles_vartime(multiply(p, product(small), e), large, e, bound, square);
  return verdict ? verdict : order_settles_vartime(multiply(p, product(large), e), small, e, bound, square);
}

/// For a non-singular curve. Nearly every point settles it, so a curve on which none of 256 does is taken as ordinary.
template <Field F>
bool is_supersingular_vartime(const Curve<F>& e, std::span<const Factor> primes) {
  const auto field = e.a24.field();
  const Natural bound = field.prime() * 16;
  for (std::uint64_t x = 2; x < 258; ++x) {
    Natural square(1);
    const Point<F> p = dbl(dbl(Point<F>::affine(field.from_integer(x)), e), e);
    if (const auto verdict = order_settles_vartime(p, primes, e, bound, square)) return *verdict;
  }
  return false;
}

}  // namespace isowalk::detail
