// The checks of a parameter set that need its field. Everything here is public and takes variable time.
#pragma once

#include <isowalk/core/progress.hpp>
#include <isowalk/curve/points.hpp>
#include <isowalk/curve/torsion.hpp>
#include <isowalk/field/primality.hpp>
#include <isowalk/params/parameter_set.hpp>

namespace isowalk {

/// Throws std::invalid_argument unless both parts are below p. Variable time.
template <Modulus M, BackendFor<M> B>
Fp2<M, B> to_element(const Fp2Field<M, B>& field, const Coordinates& x) {
  return field.from_naturals(x[0], x[1]);
}

/// The side's three x-coordinates as elements. It checks only that they are below p.
template <Modulus M, BackendFor<M> B>
Basis<Fp2<M, B>> to_basis(const Fp2Field<M, B>& field, const Side& side) {
  return {to_element(field, side.basis[0]), to_element(field, side.basis[1]), to_element(field, side.basis[2])};
}

namespace detail {

template <Modulus M, BackendFor<M> B>
void verify_prime_and_curve(const ParameterSet& set, const Fp2Field<M, B>& field) {
  if (!is_probable_prime_vartime(field)) refuse_parameters("p is not a prime");
  if (Curve<Fp2<M, B>>::from_coefficient(to_element(field, set.curve_a)).is_singular().reveal_vartime()) {
    refuse_parameters("curve.A: the curve is singular");
  }
}

template <Modulus M, BackendFor<M> B>
void verify_bases(const ParameterSet& set, const Fp2Field<M, B>& field, const Progress& progress) {
  const auto a = to_element(field, set.curve_a);
  const auto refuse = [](Role role, const std::string& why) {
    refuse_parameters(phrase({name(role), ".basis: ", why}));
  };
  for (const Role role : {alice, bob}) {
    const auto basis = to_basis(field, set.side(role));
    const auto curve = curve_of_vartime(basis);
    if (!curve) refuse(role, curve.refusal().what());
    if (!equal_vartime(curve->coefficient(), a)) refuse(role, "the points lie on another curve than curve.A");
    if (!is_on_curve(basis.xp, a).reveal_vartime()) refuse(role, "the points lie on the twist of the curve");
  }
  for (const Role role : {alice, bob}) {
    progress("checking the bases", role == alice ? 0 : 0.5);
    const Side& side = set.side(role);
    // That cause is found last, and only a public key need keep to it.
    const auto refusal = check_basis_vartime(to_basis(field, side), Torsion(side.factors));
    if (refusal && refusal->cause() != Cause::q_not_above_origin) refuse(role, refusal->what());
  }
}

}  // namespace detail

/// Throws a Refusal unless p is a probable prime and both bases are right, which is all that an exchange relies on. The
/// set has passed check_structure, and the field is over its prime. The quick checks come first.
template <Modulus M, BackendFor<M> B>
void verify_vartime(const ParameterSet& set, const Fp2Field<M, B>& field, const Progress& progress = {}) {
  detail::verify_prime_and_curve(set, field);
  detail::verify_bases(set, field, progress);
}

}  // namespace isowalk
