// The coordinates of secret points in a basis of the N-torsion.
#pragma once

#include <isowalk/curve/canonical_basis.hpp>

namespace isowalk {

/// The point [a]P + [b]Q, for a basis (P, Q) of E[N]. Both numbers are below N, and as wide as N - 1.
struct BasisCoordinates {
  Scalar a;  ///< The multiple of P.
  Scalar b;  ///< The multiple of Q.
};

/// The coordinates of two points R and S of E[N] in a basis (P, Q), up to one sign for all four, since x-coordinates
/// fix no more. R and S need not be independent, but their orders are above 2. The curve has (p + 1)^2 points over Fp2.
///
/// With g = e_N(P, Q), the point R = [a]P + [b]Q has e_N(R, Q) = g^a and e_N(P, R) = g^b. That takes five Weil
/// pairings, and timing depends only on N.
template <Field F>
std::array<BasisCoordinates, 2> coordinates_in_basis(const Basis<F>& points, const Basis<F>& basis,
                                                     const Torsion& torsion, const Curve<F>& e) {
  const detail::TorsionBasis<F> lifted(e.coefficient(), basis, torsion);
  const std::vector<Scalar> logs = lifted.coordinates(lifted.group().lift(points), torsion);
  return {{{logs[0], logs[1]}, {logs[2], logs[3]}}};
}

}  // namespace isowalk
