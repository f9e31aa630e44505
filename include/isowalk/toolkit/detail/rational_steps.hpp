// Steps as explicit rational functions of x. A chain's formulas take only field elements. These also take a number with
// its derivative, which gives y, and a polynomial, which gives the kernel polynomial.
#pragma once

#include <variant>

#include <isowalk/toolkit/detail/dual_kernel.hpp>

namespace isowalk::vartime::detail {

/// value + slope e, where e^2 = 0.
template <QuadraticField F>
struct Jet {
  F value, slope;

  [[gnu::noinline]] friend Jet operator+(const Jet& a, const Jet& b) { return {a.value + b.value, a.slope + b.slope}; }
  [[gnu::noinline]] friend Jet operator-(const Jet& a, const Jet& b) { return {a.value - b.value, a.slope - b.slope}; }
  [[gnu::noinline]] friend Jet operator*(const F& scale, const Jet& a) {
    return from(F::products({scale, a.value}, {scale, a.slope}));
  }
  [[gnu::noinline]] friend Jet operator*(const Jet& a, const Jet& b) {
    Jet result = a.value * b;
    result.slope += a.slope * b.value;
    return result;
  }
  [[gnu::noinline]] friend Jet sqr(const Jet& a) {
    return from(F::products({a.value, a.value}, {twice(a.value), a.slope}));
  }

 private:
  static Jet from(std::array<F, 2>&& parts) { return {std::move(parts[0]), std::move(parts[1])}; }
};

template <class R, class F>
concept AlgebraOver = requires(const R a, const F scale) {
  { a + a - scale* sqr(a) * a } -> std::same_as<R>;
};

/// x (x^d h(1/x) / h(x))^2 for the kernel polynomial h of degree d, from its roots. Degree 2 has no square.
template <QuadraticField F>
struct RootStep {
  std::vector<XPoint<F>> roots;
  bool is_odd = true;
  XCurve<F> domain = {};  ///< Only beyond degree 3.

  template <AlgebraOver<F> R>
  void operator()(R& x, R& z) const {
    const R plus = x + z, minus = x - z;
    std::optional<R> straight, crossed;
    for (const XPoint<F>& root : roots) {
      const R u = (root.x + root.z) * minus, v = (root.x - root.z) * plus;
      straight = straight ? *straight * (u + v) : u + v;
      crossed = crossed ? *crossed * (u - v) : u - v;
    }
    x = x * (is_odd ? sqr(*straight) : *straight);
    z = z * (is_odd ? sqr(*crossed) : *crossed);
  }

  [[nodiscard]] Fraction<F> root_product() const {
    Fraction<F> product{roots[0].x, roots[0].z};
    for (const XPoint<F>& root : std::span(roots).subspan(1)) scale_by(product, {root.x, root.z});
    return product;
  }
};

/// The same from the coefficients of h.
template <QuadraticField F>
struct PolynomialStep {
  Polynomial<F> h;

  template <AlgebraOver<F> R>
  void operator()(R& x, R& z) const {
    const std::size_t d = h.size() - 1;
    R straight = h[0] * x + h[1] * z, crossed = h[d] * x + h[d - 1] * z, place = z;
    for (std::size_t k = 2; k <= d; ++k) {
      place = place * z;
      straight = straight * x + h[k] * place;
      crossed = crossed * x + h[d - k] * place;
    }
    x = x * sqr(straight);
    z = z * sqr(crossed);
  }
};

/// (n2 x^2 + n1 x + n0)/(d x), whose kernel is (0, 0).
template <QuadraticField F>
struct OriginStep {
  F n2, n1, n0, d;

  template <AlgebraOver<F> R>
  void operator()(R& x, R& z) const {
    const R both = x * z;
    x = n2 * sqr(x) + n1 * both + n0 * sqr(z);
    z = d * both;
  }
};

/// (m x - t)/s.
template <QuadraticField F>
struct LinearStep {
  F m, t, s;

  template <AlgebraOver<F> R>
  void operator()(R& x, R& z) const {
    x = m * x - t * z;
    z = s * z;
  }
};

template <QuadraticField F>
using RationalStep = std::variant<RootStep<F>, PolynomialStep<F>, OriginStep<F>, LinearStep<F>>;

template <QuadraticField F>
using RationalSteps = std::vector<RationalStep<F>>;

template <QuadraticField F, AlgebraOver<F> R>
[[gnu::noinline]] void apply_step(const RationalStep<F>& step, R& x, R& z) {
  std::visit([&](const auto& each) { each(x, z); }, step);
}

/// The limit of f(x)/x at infinity, for a step that is no dual.
template <QuadraticField F>
[[gnu::noinline]] Fraction<F> leading_coefficient(const RationalStep<F>& step) {
  if (const auto* const linear = std::get_if<LinearStep<F>>(&step)) return {linear->m, linear->s};
  if (const auto* const origin = std::get_if<OriginStep<F>>(&step)) return {origin->n2, origin->d};
  const auto& by_roots = std::get<RootStep<F>>(step);
  const Fraction<F> product = by_roots.root_product();
  return by_roots.is_odd ? Fraction<F>{sqr(product.numerator), sqr(product.denominator)} : product;
}

/// The step that follows this one to give the x of [degree]P. This one is no dual itself, so at the origin it is
/// x + A + 1/x.
template <QuadraticField F>
[[gnu::noinline]] RationalStep<F> dual_step(const RationalStep<F>& step) {
  if (const auto* const linear = std::get_if<LinearStep<F>>(&step))
    return LinearStep<F>{linear->s, -linear->t, linear->m};
  if (const auto* const origin = std::get_if<OriginStep<F>>(&step)) {
    const F four = twice(twice(origin->d));
    return OriginStep<F>{origin->d, -twice(origin->n1), sqr(origin->n1) - four, four};
  }
  const auto& by_roots = std::get<RootStep<F>>(step);
  if (by_roots.roots.size() > 1) return PolynomialStep<F>{dual_kernel<F>(by_roots.domain, by_roots.roots)};
  const auto& [x, z] = by_roots.roots[0];
  if (by_roots.is_odd) return RootStep<F>{{{-z, twice(x) + x}}};
  return OriginStep<F>{z, twice(z), z, twice(twice(x))};
}

/// (x, y) -> (f(x), scale y f'(x)), for the composition f of the steps. The square of `scale` is f's leading
/// coefficient.
template <QuadraticField F>
struct RationalMap {
  RationalSteps<F> steps;
  F scale;

  [[gnu::noinline]] void operator()(Xyz<F>& p) const {
    if (!p) return;
    Jet<F> x{p->x, p->y}, z{p->z, p->z - p->z};
    for (const RationalStep<F>& step : steps) apply_step(step, x, z);
    if (is_zero(z.value)) return p.reset();
    const Jet<F> scaled = z.value * x;
    p = Projective<F>{scaled.value, scale * (scaled.slope - x.value * z.slope), sqr(z.value)};
  }
};

/// Monic, with each x of the kernel once. From the last step back, it is the step's own times the pull-back of the
/// rest. That has a point of order 2 above each double root.
template <QuadraticField F>
[[gnu::noinline]] Polynomial<F> kernel_polynomial_of(const RationalSteps<F>& steps, const Ground<F>& ground,
                                                     const Progress& progress) {
  Polynomial<F> h{{ground.one}};
  bool has_two_torsion = false;
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    const bool is_linear = std::holds_alternative<LinearStep<F>>(*step);
    if (h.size() > 1) {
      Polynomial<F> x{{ground.zero, ground.one}}, z{{ground.one}}, place = z, pulled{{h.coefficients.back()}};
      apply_step(*step, x, z);
      z.trim();
      for (std::size_t k = h.size() - 1; k-- > 0;) {
        progress("polynomials", 0);
        place = place * z;
        pulled = pulled * x + h[k] * place;
      }
      h = pulled.monic();
      if (has_two_torsion && !is_linear) h = Polynomial<F>(h).divide(gcd(h, h.derivative(), progress));
    }
    if (const auto* const by_roots = std::get_if<RootStep<F>>(&*step)) {
      for (const XPoint<F>& root : by_roots->roots) {
        progress("polynomials", 0);
        h = h * Polynomial<F>{{-root.x, root.z}};
      }
      has_two_torsion = has_two_torsion || !by_roots->is_odd;
    } else if (const auto* const by_coefficients = std::get_if<PolynomialStep<F>>(&*step)) {
      h = h * by_coefficients->h;
    } else if (!is_linear) {
      h.coefficients.insert(h.coefficients.begin(), ground.zero);
      has_two_torsion = true;
    }
  }
  return h.monic();
}

}  // namespace isowalk::vartime::detail
