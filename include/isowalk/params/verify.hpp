// The checks of a parameter set that need its field. Everything here is public and takes variable time.
#pragma once

#include <isowalk/core/progress.hpp>
#include <isowalk/curve/torsion.hpp>
#include <isowalk/field/square_root.hpp>
#include <isowalk/params/parameter_set.hpp>

namespace isowalk {

template <Modulus M, BackendFor<M> B>
Fp2<M, B> to_element(const Fp2Field<M, B>& field, const Coordinates& x) {
  return field.from_naturals(x[0], x[1]);
}

template <Modulus M, BackendFor<M> B>
Basis<Fp2<M, B>> to_basis(const Fp2Field<M, B>& field, const Side& side) {
  return {to_element(field, side.basis[0]), to_element(field, side.basis[1]), to_element(field, side.basis[2])};
}

/// Trial division, then Euler's criterion to base 2 and a Frobenius test: for a prime p = 3 mod 4, z^p is the
/// conjugate of z. It catches accidents, and is no proof.
template <Modulus M, BackendFor<M> B>
bool is_probable_prime_vartime(const Fp2Field<M, B>& field) {
  const Natural p = field.base().prime();
  for (mp::Limb divisor = 3; divisor < 1000; divisor += 2) {
    if (p % divisor == 0) return p == Natural(divisor);
  }
  const auto one = field.base().one();
  const auto z = field.from_integer(3, 2);
  return equal_vartime(power(twice(one), p / 2), p % 8 == 7 ? one : -one) && equal_vartime(power(z, p), z.conjugate());
}

/// Whether x belongs to a point of y^2 = x^3 + Ax^2 + x, and not only of its twist.
template <Modulus M, BackendFor<M> B>
ct::Choice is_on_curve(const Fp2<M, B>& x, const Fp2<M, B>& a) {
  return is_square(((x + a) * x + x.field().one()) * x);
}

/// Throws a Refusal unless p is a probable prime and both bases are right. The set has passed check_structure, and the
/// field is over its prime. The quick checks come first.
template <Modulus M, BackendFor<M> B>
void verify_vartime(const ParameterSet& set, const Fp2Field<M, B>& field, const Progress& progress = {}) {
  constexpr std::string_view task = "checking parameters";
  progress(task, 0);
  const auto a = to_element(field, set.curve_a);
  const auto refuse = [](Role role, const std::string& why) {
    detail::refuse_parameters(std::string(name(role)) + ".basis: " + why);
  };

  if (!is_probable_prime_vartime(field)) detail::refuse_parameters("p is not a prime");
  if (Curve<Fp2<M, B>>::from_coefficient(a).is_singular().reveal_vartime()) {
    detail::refuse_parameters("curve.A: the curve is singular");
  }
  for (const Role role : {alice, bob}) {
    const auto basis = to_basis(field, set.side(role));
    const auto curve = curve_of_vartime(basis);
    if (!curve) refuse(role, curve.refusal().what());
    if (!equal_vartime(curve->coefficient(), a)) refuse(role, "the points lie on another curve than curve.A");
    if (!is_on_curve(basis.xp, a).reveal_vartime()) refuse(role, "the points lie on the twist of the curve");
  }
  for (const Role role : {alice, bob}) {
    const Side& side = set.side(role);
    if (const auto refusal = check_basis_vartime(to_basis(field, side), Torsion(side.factors))) {
      refuse(role, refusal->what());
    }
    progress(task, role == alice ? 0.5 : 1);
  }
}

}  // namespace isowalk
