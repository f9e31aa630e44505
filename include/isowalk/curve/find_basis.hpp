// Bases of the N-torsion, on a curve whose group is (Z/(p + 1))^2. All of it is public and takes variable time.
#pragma once

#include <algorithm>

#include <isowalk/core/detail/function_ref.hpp>
#include <isowalk/curve/points.hpp>
#include <isowalk/curve/torsion.hpp>

namespace isowalk {
namespace detail {

struct NoBasis : std::runtime_error {
  NoBasis()
      : std::runtime_error("no basis found: the curve's group is not (Z/(p + 1))^2, or the random source is broken") {}
};

/// The factors whose primes are in the list, or those whose primes are not.
inline std::vector<Factor> filter_factors(std::span<const Factor> factors, std::span<const std::uint32_t> primes,
                                          bool listed) {
  std::vector<Factor> kept;
  for (const Factor& factor : factors) {
    if ((std::ranges::find(primes, factor.prime) != primes.end()) == listed) kept.push_back(factor);
  }
  return kept;
}

/// Two points of E[N], with x(P - Q), and the primes at which they are no basis.
template <Field F>
struct PartialBasis {
  Basis<F> basis;
  std::vector<std::uint32_t> failed;
  ct::Choice outside_torsion = ct::Choice::from_bit(0);
};

/// An x of 0 stands for infinity or (0, 0), which the pairing cannot take: every prime then counts as failed. Timing
/// shows only which primes fail.
template <Field F>
PartialBasis<F> test_pair(const F& xp, const F& xq, const Torsion& torsion, const F& a, const AffineCurve<F>& e) {
  PartialBasis<F> result{{xp, xq, sum_or_difference(xp, xq, a)}, {}};
  if ((xp.is_zero() | xq.is_zero() | equal(xp, xq) | result.basis.xpmq.is_zero()).reveal_vartime()) {
    for (const Factor& factor : torsion.factors()) result.failed.push_back(factor.prime);
  } else {
    const Pairing<F> pairing = weil_pairing(result.basis, torsion.order(), e);
    result.failed = deficient_primes_vartime(pairing.value, torsion.factors());
    result.outside_torsion = !(pairing.p_in_torsion & pairing.q_in_torsion);
  }
  return result;
}

/// Takes the first pair of random points that is a basis at some prime, and repairs it at the others with a basis of
/// their much smaller torsion, for which the same points are tried again before new ones are drawn.
template <Field F>
class BasisFinder {
 public:
  /// `draw` gives random x != 0 of the curve, or of its twist, whose group is (Z/exponent)^2. It must outlive this.
  BasisFinder(const F& a, Natural exponent, Callback<F> draw)
      : a_(a), curve_(Curve<F>::from_coefficient(a)), exponent_(std::move(exponent)), draw_(draw) {}

  /// x(P) and x(Q). `pool` holds points of E[N].
  std::array<F, 2> find(const Torsion& torsion, std::vector<F> pool = {}) {
    if (torsion.order() == Natural(2)) return two_torsion();
    if (torsion.factors().size() == 1 && torsion.factors()[0].prime == 3) return find_by_tripling(torsion, pool);
    for (std::size_t second = 1; second < most_points; ++second) {
      extend(pool, second + 1, torsion);
      for (std::size_t first = 0; first < second; ++first) {
        const auto [basis, failed, outside_torsion] = test_pair(pool[first], pool[second], torsion, a_, curve_);
        if (outside_torsion.reveal_vartime()) throw NoBasis();
        if (failed.size() < torsion.factors().size()) return repair(basis, torsion, failed, pool);
      }
    }
    throw NoBasis();
  }

 private:
  static constexpr std::size_t most_points = 64;  // They fail to span with probability about 2^-62.

  void extend(std::vector<F>& pool, std::size_t size, const Torsion& torsion) {
    while (pool.size() < size) {
      pool.push_back(multiply_affine(draw_(), quotient(exponent_, torsion.factors()), curve_));
    }
  }

  /// The same pair as pairings would find: for N = 3^e, a basis lies above two different subgroups of order 3.
  std::array<F, 2> find_by_tripling(const Torsion& torsion, std::vector<F>& pool) {
    const Curve<F> e = curve_.projective();
    std::optional<std::pair<F, Point<F>>> first;
    for (std::size_t k = 0; k < most_points; ++k) {
      extend(pool, k + 1, torsion);
      if (pool[k].is_zero().reveal_vartime()) continue;
      Point<F> leaf = Point<F>::affine(pool[k]);
      for (std::uint32_t n = 1; n < torsion.factors()[0].exponent; ++n) leaf = tpl(leaf, e);
      if (!tpl(leaf, e).is_infinity().reveal_vartime()) break;
      if (leaf.is_infinity().reveal_vartime()) continue;
      if (!first) first.emplace(pool[k], leaf);
      if (!equal(first->second, leaf).reveal_vartime()) return {first->first, pool[k]};
    }
    throw NoBasis();
  }

  /// A root of x^2 + Ax + 1, and (0, 0).
  [[nodiscard]] std::array<F, 2> two_torsion() const {
    const auto field = a_.field();
    return {(sqrt(sqr(a_) - field.from_integer(4)).root - a_) * field.from_integer(2).inverse(), field.zero()};
  }

  std::array<F, 2> repair(const Basis<F>& basis, const Torsion& torsion, std::span<const std::uint32_t> failed,
                          const std::vector<F>& pool) {
    const Torsion good(filter_factors(torsion.factors(), failed, false));
    const Torsion bad(filter_factors(torsion.factors(), failed, true));
    std::array pair{basis.xp, basis.xq};
    if (!failed.empty()) {
      for (F& x : pair) x = multiply_affine(x, bad.order(), curve_);
    }
    if (good.order().is_even()) pair = with_q_above_origin(pair, good.order());
    if (failed.empty()) return pair;

    std::vector<F> smaller;
    for (const F& x : pool) {
      if (!x.is_zero().reveal_vartime()) smaller.push_back(multiply_affine(x, good.order(), curve_));
    }
    const auto patch = find(bad, smaller);
    return {sum_or_difference(pair[0], patch[0], a_), sum_or_difference(pair[1], patch[1], a_)};
  }

  /// One of P, Q and P - Q lies above each point of order 2.
  [[nodiscard]] std::array<F, 2> with_q_above_origin(const std::array<F, 2>& pair, const Natural& order) const {
    const auto is_above_origin = [&](const F& x) {
      return (x.is_zero() | multiply_affine(x, order / 2, curve_).is_zero()).reveal_vartime();
    };
    if (is_above_origin(pair[1])) return pair;
    if (is_above_origin(pair[0])) return {pair[1], pair[0]};
    return {pair[0], sum_or_difference(pair[0], pair[1], a_)};
  }

  F a_;
  AffineCurve<F> curve_;
  Natural exponent_;
  Callback<F> draw_;
};

}  // namespace detail

/// A random basis of E[N] on y^2 = x^3 + Ax^2 + x, for N > 2 that divides p + 1. For even N, [N/2]Q = (0, 0).
template <Field F, RandomSource Random>
Basis<F> find_basis_vartime(const F& a, const Torsion& torsion, Random& random) {
  const auto draw = [&] { return random_point(a, random); };
  const auto [xp, xq] = detail::BasisFinder<F>(a, a.field().base().prime() + 1, draw).find(torsion);
  return {xp, xq, sum_or_difference(xp, xq, a)};
}

}  // namespace isowalk
