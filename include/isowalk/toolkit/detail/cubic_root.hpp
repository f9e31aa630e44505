// A root of a cubic over Fp2, by Cantor and Zassenhaus's method.
#pragma once

#include <isowalk/field/random_element.hpp>
#include <isowalk/toolkit/elements.hpp>

namespace isowalk::vartime::detail {

/// Polynomials are lists of coefficients from the constant up, whose last is not zero.
template <QuadraticField F>
std::vector<F> remainder(std::vector<F> a, const std::vector<F>& monic) {
  for (; !a.empty() && (a.size() >= monic.size() || is_zero(a.back())); a.pop_back()) {
    if (a.size() < monic.size()) continue;
    const std::size_t shift = a.size() - monic.size();
    for (std::size_t k = 0; k + 1 < monic.size(); ++k) a[shift + k] -= a.back() * monic[k];
  }
  return a;
}

/// The monic gcd of f and (x + shift)^exponent - x^degree.
template <QuadraticField F>
std::vector<F> gcd_with_power(std::vector<F> f, const F& shift, const Natural& exponent, std::size_t degree,
                              const Progress& progress) {
  const F zero = shift.field().zero(), one = shift.field().one();
  const auto multiply = [&](const std::vector<F>& a, const std::vector<F>& b) {
    std::vector<F> whole(a.size() + b.size(), zero);
    for (std::size_t j = 0; j < a.size(); ++j) {
      for (std::size_t k = 0; k < b.size(); ++k) whole[j + k] += a[j] * b[k];
    }
    return remainder(std::move(whole), f);
  };
  std::vector<F> g{one};
  for (std::size_t bit = exponent.bit_length(); bit-- > 0;) {
    progress("finding a root", 0);
    g = multiply(g, g);
    if (exponent.bit(bit)) g = multiply(g, {shift, one});
  }
  g.resize(f.size(), zero);
  g[degree] -= one;
  for (g = remainder(std::move(g), f); !g.empty(); g = remainder(std::exchange(f, g), g)) {
    const F scale = g.back().inverse();
    for (F& coefficient : g) coefficient *= scale;
  }
  return f;
}

/// Of x^3 + a2 x^2 + a4 x + a6, which has no repeated root. It depends only on the cubic, and is 0 where that is a
/// root.
template <QuadraticField F>
std::optional<F> cubic_root(const F& a2, const F& a4, const F& a6, const Progress& progress) {
  if (is_zero(a6)) return a6;
  const auto field = a2.field();
  const std::vector<F> f{a6, a4, a2, field.one()};
  const Natural q = characteristic(a2) * characteristic(a2);
  std::vector<F> factor = gcd_with_power(f, field.zero(), q, 1, progress);
  if (factor.size() == 1) return std::nullopt;
  // Three roots are split by whether each, plus a random shift, is a square.
  SeededRandom random("isowalk-toolkit/1 root");
  return isowalk::detail::draw_until_accepted([&]() -> std::optional<F> {
    if (factor.size() == 2) return -factor[0];
    if (factor.size() == 3) return factor[1] - a2;
    factor = gcd_with_power(f, random_element(field, random), q / 2, 0, progress);
    return std::nullopt;
  });
}

}  // namespace isowalk::vartime::detail
