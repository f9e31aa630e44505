"""Isogenies as maps: factors, kernel polynomials, sums, Frobenius, long compositions, and stored ones."""

import functools
import math
import pickle

import pytest
from support import P434, P900, VECTORS, span, subgroups

import isowalk
from isowalk import Curve, Field

E = Curve(Field(419), 6)
P, Q = E.torsion_basis(420)
R = E.random_point(3)


def with_roots(roots):
    coefficients = [1]
    for root in roots:
        coefficients = [low - root * high for low, high in zip([0, *coefficients], [*coefficients, 0], strict=True)]
    return coefficients


def maps_with_kernels():
    for curve, n in [(E, 12), (E, 10), (Curve(Field(431), 0), 8), (E.quadratic_twist(), 22)]:
        for _, kernel in list(subgroups(*curve.torsion_basis(n), n))[::2]:
            phi = curve.isogeny(kernel)
            yield phi, kernel
            yield phi.dual(), phi.images(curve.torsion_basis(n)) if len(span(kernel)) == n else None
    G = Curve(Field(419, degree=1), 6).gens()[0]
    yield from ((G.curve().isogeny(k * G), [k * G]) for k in (7, 35, 60, 105, 210))


def test_kernel_polynomials_and_factors():
    for phi, kernel in maps_with_kernels():
        if kernel:
            assert phi.kernel_polynomial() == with_roots({T.x() for T in span(kernel) if T})
        factors = phi.factors()
        assert functools.reduce(lambda first, second: second * first, factors) == phi
        assert math.prod(each.degree() for each in factors) == phi.degree()
        assert all(each.degree() in (2, 3, 5, 7, 11) for each in factors) or phi.degree() == 1


def test_the_kernel_polynomial_of_a_composition_with_no_rational_kernel():
    phi = E.isogeny(140 * P)
    both = phi.codomain().isogeny(phi(140 * Q + 140 * P)) * phi
    assert both.kernel_polynomial() == with_roots({T.x() for T in span([140 * P, 140 * Q]) if T})
    psi = next(step for step in phi.codomain().isogenies_prime_degree(3) if step(phi(140 * Q)))
    assert len((psi * phi).kernel_polynomial()) == 5 and E.identity_morphism().kernel_polynomial() == [1]


def test_a_long_isogenys_factors():
    big = Curve(Field(P434), 6)
    U, V = big.torsion_basis(2**33 * 3**40)
    phi = big.isogeny(U)
    assert [each.degree() for each in phi.factors()] == [2] * 33 + [3] * 40
    assert functools.reduce(lambda T, step: step(T), phi.factors(), V) == phi(V)


def test_sums_and_multiples():
    phi, (one, minus) = E.isogeny(84 * P), E.automorphisms()
    assert (phi + phi)(R) == (2 * phi)(R) == (phi * 2)(R) == 2 * phi(R) == (-3 * phi + 5 * phi)(R)
    assert phi + phi == 2 * phi == sum([phi, phi]) != 3 * phi and 1 * phi == phi == phi * 1 and phi != 2 * phi
    assert (phi - phi)(R) == (0 * phi)(R) == phi(0) == (phi + phi)(0) == 0 and one + minus == 0 * one
    assert phi.dual() * phi == E.scalar_multiplication(5) and (2 * phi).dual() * (phi + phi) == 20 * one
    assert (phi * (one + one))(R) == ((phi + phi) * one)(R) == -(-(2 * phi))(R)  # noqa: B002
    assert pickle.loads(pickle.dumps(phi - 3 * phi)) == -2 * phi and hash(1 * phi) == hash(phi)
    assert phi(R.xy()) == phi(R)
    with pytest.raises(isowalk.Refusal, match="do not show"):
        _ = 420 * one == 0 * one


@pytest.mark.parametrize("twisted", [False, True])
def test_frobenius(twisted):
    curve = E.isogeny(60 * P).codomain()
    curve = curve.quadratic_twist() if twisted else curve
    T, pi = curve.random_point(1), curve.frobenius_isogeny()
    assert pi(T).xy() == (T.x() ** 419, T.y() ** 419) and pi.degree() == 419 and pi.codomain() != curve
    assert curve.frobenius_isogeny(2)(T) == T and curve.frobenius_isogeny(0) == curve.identity_morphism()
    assert pi.dual()(pi(T)) == 419 * T and pi.kernel_polynomial() == [1] and pi.factors() == (pi,)
    assert pickle.loads(pickle.dumps(curve.frobenius_isogeny(3))) == curve.frobenius_isogeny(3)


def test_frobenius_over_fp_is_no_identity():
    curve = Curve(Field(419, degree=1), 6)
    pi, phi = curve.frobenius_isogeny(), curve.isogenies_prime_degree(3)[0]
    assert pi != -pi and phi * pi == phi.codomain().frobenius_isogeny() * phi and pi + pi.dual() == 0 * pi


def test_a_long_composition_neither_recurses_nor_changes_its_parts():
    phi = E.isogeny(210 * P)
    loop, whole, early = phi.dual() * phi, E.identity_morphism(), None
    for count in range(100_000):
        whole = loop * whole if count % 3 else whole * loop
        early = whole if count == 9 else early
    assert whole(R) == 2**100_000 * R and whole.degree() == 4**100_000
    del whole
    assert early(R) == 2**10 * R and early.degree() == 4**10
    with pytest.raises(isowalk.Refusal, match="at most 16777216"):
        for _ in range(30):
            loop *= loop


def test_isogenies_that_were_stored_over_a_large_prime_keep_their_signs():
    stored = pickle.loads((VECTORS / "python" / "large.pickle").read_bytes())
    assert stored[0][0].domain().base_field() == Field(P900) and len(stored) > 20
    for phi, point, image in stored:
        assert phi(point) == pickle.loads(pickle.dumps(phi))(point) == image
        assert phi.dual()(image) == phi.degree() * point


def test_stored_isogenies_over_a_small_prime_are_what_their_kernels_give():
    stored = pickle.loads((VECTORS / "python" / "values.pickle").read_bytes())["isogenies"]
    quotients = [(phi, point, image) for phi, point, image in stored if len(phi.parts()) == 1]
    assert len(quotients) > 5
    for phi, point, image in quotients:
        if isinstance(kernel := phi.parts()[0][0], isowalk.Point):
            assert phi.domain().isogeny(kernel)(point) == image
