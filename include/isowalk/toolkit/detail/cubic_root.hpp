// A root of a cubic, by Cantor and Zassenhaus's method.
#pragma once

#include <isowalk/toolkit/detail/polynomial.hpp>
#include <isowalk/toolkit/units.hpp>

namespace isowalk::vartime::detail {

/// The gcd of f and (x + shift)^exponent - x^degree.
template <QuadraticField F>
Polynomial<F> gcd_with_power(const Polynomial<F>& f, const F& shift, const Natural& exponent, std::size_t degree,
                             const Progress& progress) {
  const F one = shift.field().one();
  Polynomial<F> g{{one}}, monomial{std::vector(degree, shift.field().zero())};
  for (std::size_t bit = exponent.bit_length(); bit-- > 0;) {
    progress("finding a root", 0);
    g = exponent.bit(bit) ? sqr(g) * Polynomial<F>{{shift, one}} : sqr(g);
    g.divide(f);
  }
  monomial.coefficients.push_back(one);
  return gcd(f, g - monomial, progress);
}

/// Of x^3 + a2 x^2 + a4 x + a6, which has no repeated root, in that field. It depends only on the cubic, and is 0 where
/// that is a root.
template <QuadraticField F>
std::optional<F> cubic_root(const F& a2, const F& a4, const F& a6, Over over, const Progress& progress) {
  if (is_zero(a6)) return a6;
  const Polynomial<F> f{{a6, a4, a2, a2.field().one()}};
  const Natural p = characteristic(a2), q = over == Over::fp ? p : p * p;
  Polynomial<F> factor = gcd_with_power(f, a2.field().zero(), q, 1, progress);
  if (factor.size() == 1) return std::nullopt;
  // Three roots are split by whether each, plus a random shift, is a square.
  SeededRandom random("isowalk-toolkit/1 root");
  return isowalk::detail::draw_until_accepted([&]() -> std::optional<F> {
    if (factor.size() == 2) return -factor[0];
    if (factor.size() == 3) return factor[1] - a2;
    factor = gcd_with_power(f, random_element_in(over, a2, random), q / 2, 0, progress);
    return std::nullopt;
  });
}

}  // namespace isowalk::vartime::detail
