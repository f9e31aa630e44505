// Isogenies of prime degree: those from a curve, and those that an isogeny is composed of.
#pragma once

#include <isowalk/toolkit/isogeny.hpp>

namespace isowalk::vartime {
namespace detail {

/// Takes the steps of `primes`, by halves, for the last of the stored points. The others are pushed along.
template <QuadraticField F>
void take_prime_steps(const Quotient<F>& whole, std::span<const Factor> primes, std::vector<XPoint<F>>& stored,
                      std::vector<Path<F>>& steps, const Progress& progress) {
  const Curve<F> curve = steps.empty() ? whole.domain() : steps.back().codomain();
  if (primes.size() == 1) {
    const SharedQuotient<F> step = quotient_within(curve, stored.back(), {primes[0]}, whole.walker(), progress);
    stored.pop_back();
    step->push(stored, progress);
    steps.emplace_back(step);
    return;
  }
  const auto lower = primes.first(primes.size() / 2), upper = primes.subspan(lower.size());
  stored.push_back(times_product(XMultiples<F>{curve.x_only()}, stored.back(), upper, progress));
  for (const auto half : {lower, upper}) take_prime_steps(whole, half, stored, steps, progress);
}

template <QuadraticField F>
[[gnu::noinline]] std::vector<Path<F>> prime_steps(const SharedQuotient<F>& whole, const Progress& progress) {
  const std::vector<Factor> primes = one_by_one(whole->order());
  if (primes.size() == 1) return {Path<F>(whole)};
  std::vector<Path<F>> steps;
  std::vector stored{whole->kernel()};
  take_prime_steps<F>(*whole, primes, stored, steps, progress);
  Path<F> all(whole->domain());
  for (const Path<F>& step : steps) all.append(step);
  const auto candidates = closing_isomorphisms(all, Path<F>(whole), progress);
  if (candidates.size() != 1) throw not_comparable();
  steps.back().append(candidates[0]);
  return steps;
}

/// A generator of each subgroup of odd prime order l, on the line, if Frobenius fixes the subgroup.
///
/// Over Fp2 it acts as -p or p, and so fixes all. Over Fp its eigenvalues are the roots of -p modulo l. Either way the
/// x are in the field just if those are 1 and -1.
template <QuadraticField F>
std::vector<XPoint<F>> odd_kernels(const Curve<F>& curve, std::uint32_t prime, const Progress& progress) {
  require_supersingular(curve, "a list of isogenies of odd degree", progress);
  const Ground<F>& ground = ground_of(curve);
  const mp::Limb residue = ground.prime % prime;
  std::vector<XPoint<F>> kernels;
  if (curve.over() == Over::fp2 && (residue == 1 || residue == prime - 1)) {
    const auto [p, q] = torsion_basis(side_of(curve, residue == 1), Natural(prime), progress);
    kernels.push_back(q.x_only());
    for (Point<F> sum = p; kernels.size() <= prime; sum = sum + q) {
      progress("listing kernels", 0);
      kernels.push_back(sum.x_only());
    }
    return kernels;
  }
  if (curve.over() == Over::fp && residue == prime - 1) {
    const XMultiples<F> line{curve.x_only()};
    CurveRandom random("kernels", curve, progress);
    Natural cofactor = ground.prime + 1;
    divide_out(cofactor, prime);
    for (const bool is_twist : {false, true}) {
      kernels.push_back(isowalk::detail::draw_until_accepted([&]() -> std::optional<XPoint<F>> {
        const F x = is_twist ? -Access::random_x(curve.quadratic_twist(), random) : Access::random_x(curve, random);
        std::optional<XPoint<F>> last;
        for (XPoint<F> p = line.times({x, curve.b()}, cofactor); !line.is_neutral(p); p = line.times(p, Natural(prime)))
          last = p;
        return last;
      }));
    }
    return kernels;
  }
  std::array<mp::Limb, 1> minus_p{(prime - residue) % prime}, modulus{prime};
  if (residue == 0 || (curve.over() == Over::fp && mp::detail::lehmer::jacobi_vartime(minus_p, modulus) < 0)) return {};
  throw Refusal(Cause::not_in_field, phrase({"the kernels of order ", prime, " have their x only in a larger field"}));
}

}  // namespace detail

/// One separable isogeny for each kernel of this prime order that is defined over the curve's field. An odd prime needs
/// a supersingular curve, and throws a Refusal if such kernels have their x only in a larger field.
template <QuadraticField F, Strategy S = strategy::Optimal, FormulaFor<F> Formula = formula::Auto>
std::vector<Isogeny<F>> isogenies_prime_degree(const Curve<F>& curve, std::uint32_t prime,
                                               const IsogenyOptions<S, Formula>& options = {}) {
  if (prime > max_degree) throw detail::not_smooth("the degree");
  if (!is_small_prime(prime))
    throw Refusal(Cause::wrong_order, detail::phrase({"the degree ", prime, " is not a prime"}));
  std::vector<detail::XPoint<F>> kernels;
  if (prime == 2) {
    for (const F& x : detail::two_torsion(curve)) kernels.push_back({x, curve.b()});
  } else {
    kernels = detail::odd_kernels(curve, prime, options.progress);
  }
  const auto walker =
      std::make_shared<const detail::Walker<F>>(detail::make_walker<F>(options.strategy, options.formula));
  std::vector<Isogeny<F>> all;
  all.reserve(kernels.size());
  for (const detail::XPoint<F>& kernel : kernels)
    all.emplace_back(
        detail::Path<F>(detail::quotient_within(curve, kernel, {Factor{prime}}, walker, options.progress)));
  return all;
}

/// Isogenies of prime degree whose composition is this one, from the domain on. Each quotient's go by ascending prime.
/// An isomorphism is its own only factor.
template <QuadraticField F>
std::vector<Isogeny<F>> factors(const Isogeny<F>& phi, const Progress& progress = {}) {
  using Path = detail::Path<F>;
  std::vector<Path> all;
  Path before(phi.domain());
  for (const detail::Leg<F>& leg : phi.path().legs()) {
    std::vector<Path> steps;
    if (const auto* const quotient = std::get_if<0>(&leg)) {
      steps = detail::prime_steps(*quotient, progress);
    } else if (const auto* const dual = std::get_if<1>(&leg)) {
      for (const Path& step : detail::prime_steps(dual->forward, progress))
        steps.insert(steps.begin(), detail::dual_of(step, progress));
    } else if (leg.index() == 2) {
      (all.empty() ? before : all.back()).append(leg);
    } else {
      steps.emplace_back(leg);
    }
    for (const Path& step : steps) all.push_back(all.empty() ? step * before : step);
  }
  return all.empty() ? std::vector{phi} : std::vector<Isogeny<F>>(all.begin(), all.end());
}

}  // namespace isowalk::vartime
