// The duals of legs, on supersingular curves.
#pragma once

#include <isowalk/toolkit/detail/legs.hpp>
#include <isowalk/toolkit/pairing.hpp>

namespace isowalk::vartime::detail {

/// The quotient by phi(E[degree]), and then the one isomorphism that makes the composition [degree]. That may kill
/// nearly every point over Fp2, and then e(phi(P), R) = e(P, dual(R)) decides.
template <QuadraticField F>
[[gnu::noinline]] Path<F> dual_by_kernel(const Quotient<F>& phi, const Progress& progress) {
  const Ground<F>& ground = ground_of(phi.domain());
  const Curve<F> side = side_of(phi.domain(), ground.exponent(false) % phi.degree() != Natural());
  const auto [xp, xq] = basis_on_line(side, Torsion(phi.order()), progress);
  std::array kernel{XPoint<F>{xp, ground.one}, XPoint<F>{xq, ground.one}};
  phi.push(kernel, progress);
  Path<F> back(phi.codomain());
  for (std::size_t k = 0; k < kernel.size(); ++k) {
    const auto quotient = quotient_within(back.codomain(), kernel[k], phi.order(), phi.walker(), progress);
    if (!quotient) continue;
    quotient->push(std::span(kernel).subspan(k + 1), progress);
    back.append(quotient);
  }

  auto candidates = isomorphisms(back.codomain(), phi.domain());
  const Curve<F> from = phi.domain().base_extend(), to = phi.codomain().base_extend();
  const auto pairing = [&](const Curve<F>& on, const Xyz<F>& p, const Xyz<F>& q) {
    progress("pairing", 0);
    return pairing_in_torsion(Access::point(on, p), Access::point(on, q), exponent_of(on));
  };
  TestPoints<F> draw("dual", from, progress), draw_image("dual's domain", to, progress);
  for (int drawn = 0; drawn < 128 && candidates.size() > 1; ++drawn) {
    const Xyz<F> p = draw();
    Xyz<F> there = p;
    phi.evaluate({&there, 1}, progress);
    const Xyz<F> r = drawn == 0 ? there : draw_image(), image = back(r, progress);
    const Xyz<F> multiple = drawn == 0 ? Access::equation(from).multiply(p, phi.degree()) : std::nullopt;
    const F expected = drawn == 0 ? ground.one : pairing(to, there, r);
    std::erase_if(candidates, [&](const Isomorphism<F>& each) {
      return drawn == 0 ? !Equation<F>::are_equal(each(image), multiple)
                        : !equal_vartime(pairing(from, p, each(image)), expected);
    });
  }
  if (candidates.size() != 1) throw not_comparable();
  back.append(candidates[0]);
  return back;
}

/// The p^2-th power is [-p], and on a twist [p].
template <QuadraticField F>
[[gnu::noinline]] Path<F> dual_of(const Leg<F>& leg, const Progress& progress) {
  if (const auto* const quotient = std::get_if<0>(&leg))
    return (*quotient)->has_explicit_dual() ? Path<F>(DualLeg<F>{*quotient}) : dual_by_kernel(**quotient, progress);
  if (const auto* const dual = std::get_if<1>(&leg)) return Leg<F>(dual->forward);
  if (const auto* const isomorphism = std::get_if<2>(&leg)) return Leg<F>(isomorphism->inverse());
  Path<F> back(FrobeniusLeg<F>(std::get<3>(leg).codomain));
  if (!is_twist(back.domain())) back.append(Isomorphism<F>::negation(back.codomain()));
  return back;
}

template <QuadraticField F>
[[gnu::noinline]] Path<F> dual_of(const Path<F>& path, const Progress& progress) {
  const std::vector<Leg<F>> legs = path.legs();
  if (legs.size() > 1 || (legs.size() == 1 && legs[0].index() != 2))
    require_supersingular(path.domain(), "a dual", progress);
  Path<F> back(path.codomain());
  for (auto leg = legs.rbegin(); leg != legs.rend(); ++leg) {
    progress("dual", 0);
    back.append(dual_of<F>(*leg, progress));
  }
  return back;
}

/// The same map with a kernel point for every quotient, and so with no `DualLeg`.
template <QuadraticField F>
[[gnu::noinline]] std::vector<Leg<F>> legs_by_kernels(const Path<F>& path, const Progress& progress) {
  Path<F> whole(path.domain());
  for (const Leg<F>& leg : path.legs()) {
    const auto* const dual = std::get_if<1>(&leg);
    whole.append(dual != nullptr ? dual_by_kernel(*dual->forward, progress) : Path<F>(leg));
  }
  return whole.legs();
}

}  // namespace isowalk::vartime::detail
