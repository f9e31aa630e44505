// The Weil pairing from x-coordinates alone, by cubical ladders (Robert, "Fast pairings via biextensions and cubical
// arithmetic", 2024). Run without rescaling, the usual formulas bring [N]P + Q back to Q times a factor, and those
// factors make up the pairing. The Tate pairing would not serve: it is degenerate at primes shared with the cofactor.
#pragma once

#include <optional>

#include <isowalk/core/detail/team.hpp>
#include <isowalk/curve/ladder.hpp>
#include <isowalk/field/power.hpp>

namespace isowalk {

/// A value of the Weil pairing, with what its ladders show about the two points.
template <Field F>
struct Pairing {
  F value;                    ///< e_N(P, Q), if both points are in the N-torsion.
  ct::Choice p_in_torsion;    ///< [N]P is infinity.
  ct::Choice q_in_torsion;    ///< [N]Q is infinity.
  ct::Choice q_above_origin;  ///< N is even and [N/2]Q = (0, 0).
};

namespace detail {

/// The factor by which [N]P + Q differs from Q, relative to that of [N]P from infinity.
template <Field F>
struct Monodromy {
  F numerator;
  F denominator;
  ct::Choice in_torsion;
  ct::Choice above_origin;
};

/// [k]P and [k]P + Q. `inverses` holds 1/x for P, Q and P - Q.
template <Field F>
std::array<Point<F>, 2> cubical_ladder(const F& xp, const F& xq, const std::array<F, 3>& inverses, const Natural& k,
                                       const AffineCurve<F>& e) {
  const F one = xp.field().one();
  std::array pair{Point<F>{one, one - one}, Point<F>{xp, one}};  // NOLINT(misc-redundant-expression)
  Point<F> shifted{xq, one};
  const std::array scales{Reused<F>(inverses[0]), Reused<F>(inverses[1]), Reused<F>(inverses[2])};
  for (std::size_t bit = k.bit_length(); bit-- > 0;) {
    const std::size_t doubled = k.bit(bit) ? 1 : 0;
    const ReusedPlusMinus<F> h(pair[doubled]);
    const Point<F> next = begin_add(h, shifted);
    const Point<F> sum = begin_add(h, pair[1 - doubled]);
    const auto [next_x, sum_x] = Reused<F>::products({scales[1 + doubled], next.x}, {scales[0], sum.x});
    shifted = {next_x, next.z};
    pair[1 - doubled] = {sum_x, sum.z};
    xdbl(pair[doubled], h, e);
  }
  return {pair[0], shifted};
}

/// The two sides of a monodromy, from T and T + Q for T of order at most 2. Adding T = (a : b) sends (X : Z) to
/// (aX - bZ : bX - aZ), except that (0, 0) swaps X and Z and infinity keeps them.
template <Field F>
Fraction<F> translated(const Point<F>& t, const Point<F>& shifted) {
  const auto by_case = [&](const F& at_origin, const F& at_infinity, const F& otherwise) {
    return select(t.x.is_zero(), at_origin, select(t.is_infinity(), at_infinity, otherwise));
  };
  return {by_case(shifted.x, shifted.z, t.z * shifted.x - t.x * shifted.z), by_case(t.z, t.x, sqr(t.x) - sqr(t.z))};
}

/// For odd N this is the square of what the pairing needs. For even N, the last doubling is instead a translation by
/// the 2-torsion point T = [N/2]P, which is linear and so avoids the square.
template <Field F>
Monodromy<F> monodromy(const F& xp, const F& xq, const std::array<F, 3>& inverses, const Natural& n,
                       const AffineCurve<F>& e) {
  const auto [t, shifted] = cubical_ladder(xp, xq, inverses, n.is_even() ? n / 2 : n, e);
  if (!n.is_even()) return {shifted.z, t.x, t.is_infinity(), ct::Choice::from_bit(0)};
  const auto [numerator, denominator] = translated(t, shifted);
  return {numerator, denominator, dbl(t, e.projective()).is_infinity(), t.x.is_zero()};
}

/// `inverses` holds 1/x for P, Q and P - Q.
template <Field F, std::invocable<F> Invert>
Pairing<F> weil_from_inverses(const Basis<F>& basis, const std::array<F, 3>& inverses, const Natural& n,
                              const AffineCurve<F>& e, std::size_t threads, Invert invert) {
  std::array<std::optional<Monodromy<F>>, 2> along;
  Team::run(2, threads, [&](std::size_t k) {
    along[k] = monodromy(k == 0 ? basis.xp : basis.xq, k == 0 ? basis.xq : basis.xp,
                         {inverses[k], inverses[1 - k], inverses[2]}, n, e);
  });
  const Monodromy<F>& along_p = *along[0];
  const Monodromy<F>& along_q = *along[1];
  // The additions' stray factors of 4 are the same in both ladders, and cancel here.
  const F ratio = along_p.numerator * along_q.denominator * invert(along_p.denominator * along_q.numerator);
  return {n.is_even() ? ratio : power(ratio, (n + 1) / 2), along_p.in_torsion, along_q.in_torsion,
          along_q.above_origin};
}

}  // namespace detail

/// e_N(P, Q) for a public N, on a non-singular curve, with no x-coordinate zero. 18M + 12S for each bit of N. Timing
/// depends on N and not on the points. A second thread takes one of the two ladders.
template <Field F>
Pairing<F> weil_pairing(const Basis<F>& basis, const Natural& n, const AffineCurve<F>& e, std::size_t threads = 1) {
  std::array inverses{basis.xp, basis.xq, basis.xpmq};
  detail::invert_all<F>(inverses);
  return detail::weil_from_inverses(basis, inverses, n, e, threads, detail::FieldInverse());
}

}  // namespace isowalk
