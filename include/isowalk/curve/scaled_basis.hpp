// One secret multiple of a whole basis.
#pragma once

#include <isowalk/curve/ladder.hpp>

namespace isowalk::detail {

/// [k]P, [k]Q and [k](P - Q) from `ladder_pair` on P and on Q, for k prime to their common order.
///
/// For any two points, 2 y(P) y(Q) = H(P, Q) - (x(P) - x(Q))^2 x(P + Q), where H = (x(P) x(Q) + 1)(x(P) + x(Q)) +
/// 2A x(P) x(Q) (Okeya and Sakurai). Three such products give y([k]P) y([k]Q), and so the third point without a ladder.
template <Field F>
PointTriple<F> scaled_basis(const Basis<F>& basis, const std::array<Point<F>, 2>& along_p,
                            const std::array<Point<F>, 2>& along_q, const AffineCurve<F>& e) {
  const F one = e.a24.field().one();
  const F two_a = twice(twice(twice(e.a24) - one));
  const auto h = [&](const F& x1, const F& x2) { return (x1 * x2 + one) * (x1 + x2 + two_a) - two_a; };
  const auto two_yy = [&](const F& x1, const F& x2, const F& x_of_sum) { return h(x1, x2) - sqr(x1 - x2) * x_of_sum; };

  std::array inverses{along_p[0].z, along_p[1].z, along_q[0].z, along_q[1].z};
  invert_all<F>(inverses);
  const F xp = along_p[0].x * inverses[0];
  const F xq = along_q[0].x * inverses[2];
  const F before = two_yy(basis.xp, basis.xq, basis.xpmq);
  const F along = two_yy(basis.xp, xp, along_p[1].x * inverses[1]) * two_yy(basis.xq, xq, along_q[1].x * inverses[3]);
  Point<F> difference{h(xp, xq) * before - along, sqr(xp - xq) * before};

  Point<F> unchanged = Point<F>::affine(basis.xpmq);
  swap_if(along_p[1].is_infinity(), difference, unchanged);  // k = -1.
  return {along_p[0], along_q[0], difference};
}

}  // namespace isowalk::detail
