// Polynomials of small degree, by the schoolbook methods.
#pragma once

#include <isowalk/toolkit/elements.hpp>

namespace isowalk::vartime::detail {

template <QuadraticField F>
struct Polynomial {
  /// From the constant up. Only `trim`, and so division, removes zeros from the top.
  std::vector<F> coefficients;

  [[nodiscard]] std::size_t size() const { return coefficients.size(); }
  const F& operator[](std::size_t k) const { return coefficients[k]; }

  [[gnu::noinline]] friend Polynomial operator+(Polynomial a, const Polynomial& b) {
    for (std::size_t k = 0; k < std::min(a.size(), b.size()); ++k) a.coefficients[k] += b[k];
    while (a.size() < b.size()) a.coefficients.push_back(b[a.size()]);
    return a;
  }
  [[gnu::noinline]] friend Polynomial operator-(const Polynomial& a, Polynomial b) {
    for (F& each : b.coefficients) each = -each;
    return std::move(b) + a;
  }
  [[gnu::noinline]] friend Polynomial operator*(const F& scale, Polynomial a) {
    for (F& each : a.coefficients) each *= scale;
    return a;
  }
  [[gnu::noinline]] friend Polynomial operator*(const Polynomial& a, const Polynomial& b) {
    Polynomial whole;
    for (std::size_t j = 0; j < a.size(); ++j) {
      for (std::size_t k = 0; k < b.size(); ++k) {
        if (j + k == whole.size()) {
          whole.coefficients.push_back(a[j] * b[k]);
        } else {
          whole.coefficients[j + k] += a[j] * b[k];
        }
      }
    }
    return whole;
  }
  friend Polynomial sqr(const Polynomial& a) { return a * a; }

  void trim() {
    while (size() > 0 && is_zero(coefficients.back())) coefficients.pop_back();
  }

  /// Not for zero.
  [[nodiscard, gnu::noinline]] Polynomial monic() const {
    Polynomial result = *this;
    result.trim();
    return inverse(result.coefficients.back()) * result;
  }

  [[nodiscard]] Polynomial derivative() const {
    Polynomial result;
    for (std::size_t k = 1; k < size(); ++k)
      result.coefficients.push_back(coefficients[k] * coefficients[k].field().from_integer(k));
    return result;
  }

  /// Leaves the remainder by a monic divisor, and returns the quotient.
  [[gnu::noinline]] Polynomial divide(const Polynomial& divisor) {
    Polynomial quotient;
    for (; size() >= divisor.size(); coefficients.pop_back()) {
      const F& top = quotient.coefficients.emplace_back(coefficients.back());
      for (std::size_t k = 0; k + 1 < divisor.size(); ++k)
        coefficients[size() - divisor.size() + k] -= top * divisor[k];
    }
    std::ranges::reverse(quotient.coefficients);
    trim();
    return quotient;
  }
};

/// It is monic, as f must be.
template <QuadraticField F>
Polynomial<F> gcd(Polynomial<F> f, Polynomial<F> g, const Progress& progress) {
  for (g.divide(f); g.size() > 0; g.divide(f)) {
    progress("polynomials", 0);
    g = std::exchange(f, g.monic());
  }
  return f;
}

}  // namespace isowalk::vartime::detail
