// A secret non-backtracking random walk in the isogeny graph.
//
// Each round takes one isogeny of a smooth odd degree M. A point D of order M is carried along. It generates the dual
// of the steps so far, so a random kernel point R goes back at a prime exactly where e_M(R, D) is trivial. Those primes
// sit the round out; at the others, R is uniform among the l ways forward. Which primes sit out is independent of the
// path, so timing shows the walk's degree and nothing else.
#pragma once

#include <isowalk/curve/find_basis.hpp>
#include <isowalk/isogeny/chain.hpp>
#include <isowalk/strategy/optimal.hpp>

namespace isowalk {

/// Where a random walk stopped. It holds nothing of the path.
template <Field F>
struct WalkEnd {
  F a;                   ///< The last curve's coefficient.
  std::size_t bits = 0;  ///< The walk's degree is at least 2^bits.
};

namespace detail {

/// The odd factors that walk. A round also pays for a ladder over all of p + 1, which makes the primes up to about
/// sqrt(32 bits) worth their cost.
inline std::vector<Factor> walking_factors(std::vector<Factor> factors, std::size_t prime_bits) {
  std::erase_if(factors, [](const Factor& factor) { return factor.prime == 2; });
  std::ranges::sort(factors, {}, &Factor::prime);
  constexpr std::size_t fewest = 4;
  while (factors.size() > fewest && std::size_t{factors.back().prime} * factors.back().prime > 32 * prime_bits) {
    factors.pop_back();
  }
  return factors;
}

template <Field F, RandomSource Random>
[[gnu::noinline]] WalkEnd<F> walk_rounds(const F& start, const Torsion& torsion, std::size_t bits, Random& random,
                                         const Progress& progress) {
  [[maybe_unused]] const backend::detail::PoolScopeFor<F> scope;
  const Natural cofactor = quotient(start.field().base().prime() + 1, torsion.factors());
  WalkEnd<F> end{start};
  progress("walking", 0);
  // At first D only bars one of the l + 1 directions, so it need not be secret.
  F dual = find_basis_vartime(start, torsion, random).xq;
  while (end.bits < bits) {
    const Curve<F> curve = Curve<F>::from_coefficient(end.a);
    const AffineCurve<F> affine(curve);
    const F x = multiply_affine(random_point(end.a, random), cofactor, affine);
    const auto backward = test_pair(x, dual, torsion, end.a, affine).failed;
    const auto forward = filter_factors(torsion.factors(), backward, false);
    if (forward.empty()) continue;

    const F kernel = multiply_affine(x, quotient(torsion.order(), forward), affine);
    std::array carried{Point<F>::affine(dual)};
    const Chain chain(forward, strategy::Optimal{}, start.field().costs());
    end.a = chain.template run<F>(curve, Point<F>::affine(kernel), carried).coefficient();
    dual = carried[0].affine_x();
    end.bits += product(forward).bit_length() - 1;
    progress("walking", std::min(1.0, static_cast<double>(end.bits) / static_cast<double>(bits)));
  }
  return end;
}

}  // namespace detail

/// The end of a cyclic isogeny of degree at least 2^bits, from y^2 = x^3 + Ax^2 + x with group (Z/(p + 1))^2. The
/// factors divide p + 1, and one at least is odd. The path is wiped, from the heap and from the stack.
template <Field F, RandomSource Random>
WalkEnd<F> random_walk(const F& a, std::span<const Factor> factors, std::size_t bits, Random& random,
                       const Progress& progress = {}) {
  const Torsion torsion(detail::walking_factors({factors.begin(), factors.end()}, a.field().base().bits()));
  if (torsion.factors().empty()) throw std::invalid_argument("a walk needs an odd prime that divides p + 1");
  WalkEnd<F> end = detail::walk_rounds(a, torsion, bits, random, progress);
  ct::wipe_stack();
  return end;
}

}  // namespace isowalk
