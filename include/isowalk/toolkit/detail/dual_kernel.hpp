// The kernel polynomial of the dual of an odd step, with no point of that kernel. It is Elkies's method ("Elliptic and
// modular curves over finite fields and related computational issues", 1998) on y^2 = G(x) = x^3 + A'x^2 + x.
//
// Scaled to begin with x, the dual's map is a series g = x + g0 + g1/x + ..., with G g'^2 = g^3 + a g^2 + b g. That and
// its derivative give each g_k from the earlier ones. By Velu's formula, the power sums p_k of the kernel then follow
// from g_k = (4k + 2) p_(k+1) + 4k A' p_k + (4k - 2) p_(k-1).
#pragma once

#include <isowalk/field/detail/inversion.hpp>
#include <isowalk/toolkit/detail/equation.hpp>
#include <isowalk/toolkit/detail/polynomial.hpp>

namespace isowalk::vartime::detail {

/// `roots` are those of the step's own kernel polynomial. It divides by numbers up to the degree and by 7, so p > 7.
template <QuadraticField F>
[[gnu::noinline]] Polynomial<F> dual_kernel(const XCurve<F>& domain, std::span<const XPoint<F>> roots) {
  const std::size_t d = roots.size(), degree = 2 * d + 1;
  const F one = domain.a24.field().one(), zero = one - one;
  std::vector<F> n{zero};  // The integers.
  while (n.size() <= 2 * degree + 7) n.push_back(n.back() + one);
  std::vector<F> over(n.begin(), n.begin() + static_cast<std::ptrdiff_t>(std::max<std::size_t>(degree, 7) + 1));
  const std::size_t last = over.size() - 1;
  over[0] = domain.c24;
  for (const XPoint<F>& root : roots) over.insert(over.end(), {root.x, root.z});
  isowalk::detail::invert_all<F>(over, Inverse());

  F sum = zero, inverse_sum = zero, root_product = one;
  for (std::size_t k = 0; k < d; ++k) {
    const F x = roots[k].x * over[last + 2 + 2 * k];
    sum += x;
    inverse_sum += roots[k].z * over[last + 1 + 2 * k];
    root_product *= x;
  }
  const F own = domain.coefficient_fraction().numerator * over[0], leading = sqr(root_product);
  const F image = leading * (own + n[6] * (inverse_sum - sum));  // A'.
  const F scale = leading * sqr(n[degree]), a = own * scale, b = sqr(scale);

  std::vector<F> g{(image - a) * over[3]};
  for (std::size_t m = 0; m + 2 <= d; ++m) {
    F square = zero;
    for (std::size_t j = 0; j <= m; ++j) square += g[j] * g[m - j];
    const F next = n[3] * square + twice(a - sqr(n[m]) * image) * g[m];
    if (m == 0) {
      g.push_back(-(next + b - one) * over[5]);
    } else if (m == 1) {  // The derivative says nothing of g2.
      g.push_back(-((twice(image + a) + n[6] * g[0]) * g[1] + ((g[0] + a) * g[0] + b) * g[0]) * over[7]);
    } else {
      g.push_back((next - n[m - 1] * n[2 * m - 1] * g[m - 1]) * over[2 * m + 5] * over[m - 1]);
    }
  }

  // The x of all the l-torsion add up to -(l^2 - 1) A/6, and each root of the dual has l of them above it.
  std::vector<F> sums{n[d], -leading * ((sqr(n[degree]) - one) * own * over[6] + sum + n[2 * d] * inverse_sum)};
  for (std::size_t k = 1; k < d; ++k)
    sums.push_back((g[k] - n[4 * k] * image * sums[k] - n[4 * k - 2] * sums[k - 1]) * over[2] * over[2 * k + 1]);

  // Newton's identities, from the top coefficient down.
  std::vector<F> h{one};
  for (std::size_t k = 1; k <= d; ++k) {
    F total = zero;
    for (std::size_t j = 1; j <= k; ++j) total -= h[k - j] * sums[j];
    h.push_back(total * over[k]);
  }
  return {{h.rbegin(), h.rend()}};
}

}  // namespace isowalk::vartime::detail
