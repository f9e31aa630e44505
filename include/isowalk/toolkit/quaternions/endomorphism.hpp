// O0 as the endomorphism ring of E0 : y^2 = x^3 + x, where i is (x, y) -> (-x, i y), j is the p-th power, and a product
// x y is y and then x.
#pragma once

#include <isowalk/toolkit/pairing.hpp>
#include <isowalk/toolkit/quaternions/detail/omega.hpp>
#include <isowalk/toolkit/quaternions/detail/special.hpp>

namespace isowalk::vartime {
namespace detail {

template <QuadraticField F>
void require_special_curve(const QuaternionAlgebra& algebra, const Curve<F>& curve) {
  if (big_integer(characteristic(curve.a())) != algebra.prime())
    throw Refusal(Cause::different_fields, "the quaternion algebra and the field have different primes");
  require_plain(curve);
  if (!is_zero(curve.a())) throw Refusal(Cause::different_curves, "quaternions act only on the curve y^2 = x^3 + x");
}

}  // namespace detail

/// The image of any point of E0 under an element of O0. Throws a Refusal for another quaternion or curve.
template <QuadraticField F>
[[gnu::noinline]] Point<F> image_under(const Quaternion& x, const Point<F>& point) {
  detail::require_special_curve(x.algebra(), point.curve());
  const detail::Vector4 coordinates = detail::coordinates_in_order(x);
  const auto part = [&](std::size_t k, const Point<F>& base) {
    const auto multiple = [&](std::size_t j) {
      return magnitude(detail::residue(coordinates[j], x.algebra().prime() + 1)) * base;
    };
    return multiple(k) + detail::times_i(multiple(k + 1));
  };
  return part(0, point) + part(2, detail::Omega(point.curve())(point));
}

/// The left ideal of all elements of O0 that kill a point of E0. Its norm is the point's order, which has no prime
/// above max_degree. The images of the point under a basis of O0 span E0[n], and Cramer's rule gives the relations
/// among them.
template <QuadraticField F>
QuaternionLattice ideal_of_kernel(const QuaternionAlgebra& algebra, const Point<F>& kernel,
                                  const Progress& progress = {}) {
  detail::require_special_curve(algebra, kernel.curve());
  const Natural n = order(kernel, {}, progress);
  const auto [p, q] = torsion_basis(kernel.curve(), n, progress);
  const QuaternionLattice special = QuaternionLattice::maximal_order(algebra);
  const std::vector<Quaternion> basis = special.basis();
  std::array<std::array<Natural, 2>, 4> images;
  for (std::size_t k = 0; k < 4; ++k) images[k] = log(image_under(basis[k], kernel), p, q, progress);

  const auto term = [&](std::size_t k, std::size_t first, std::size_t second) {
    const auto &u = images[first % 4], &v = images[second % 4];
    return basis[k % 4] *
           Rational{detail::residue(big_integer(u[0] * v[1]) - big_integer(u[1] * v[0]), big_integer(n))};
  };
  std::vector<Quaternion> generators{{algebra, Rational{big_integer(n)}}};
  for (std::size_t k = 0; k < 4; ++k)
    generators.push_back(term(k, k + 1, k + 2) + term(k + 1, k + 2, k) + term(k + 2, k, k + 1));
  return special.left_ideal(generators);
}

}  // namespace isowalk::vartime
