"""Curves over Fp and twists: their groups, pairings, isogenies and duals, against PARI and against enumeration."""

import itertools
import pickle
import random

import pytest
from support import P900, all_points, curves_over_fp, divisors, span, subgroups, supersingular_curves

import isowalk
from isowalk import Curve, Field


def submit(pari, phi, kernel, exponent, points):
    pari.check_isogeny(phi.domain(), kernel, exponent, phi.degree(), phi.codomain(), points, phi.images(points))


def test_a_curve_and_its_twist_over_f419_are_not_isomorphic():
    F, F2 = Field(419, degree=1), Field(419)
    E, T = Curve(F, 6), Curve(F, -6)
    assert E.quadratic_twist() == T and T.quadratic_twist() == E and E.j_invariant() == T.j_invariant()
    assert not E.is_isomorphic(T) and E.isomorphisms(T) == [] and E.is_isomorphic(T, F2)
    assert E.base_extend() == E.base_extend(F2) == Curve(F2, 6) != E and Curve(F2, 6).change_ring(F) == E
    assert len(Curve(F, 0).automorphisms()) == 2 and len(Curve(F2, 0).automorphisms()) == 4
    P = E.random_point(1)
    assert P.x().parent() == P.y().parent() == E.A.parent() == E.j_invariant().parent() == F
    assert E.base_extend()(P) == P.base_extend() != P and E(P.base_extend()) == P and P not in E.base_extend()
    assert all(E.is_x_coord(x) != T.is_x_coord(-x) for x in range(1, 419))


@pytest.mark.parametrize("p", [3, 7, 11, 19, 23, 47, 59])
def test_every_isogeny_over_fp(pari, p):
    pari.use_field(p, 1)
    for E in curves_over_fp(p)[:: 1 if p < 30 else 3]:
        points = E.points()
        assert points == sorted(all_points(E))
        pari.check_count(E, len(points))
        two_torsion = [P for P in points if not 2 * P]
        for kernel in [[P] for P in {frozenset(span([P])): P for P in points}.values()] + [[points[-1], *two_torsion]]:
            phi = E.isogeny(kernel)
            submit(pari, phi, kernel, len(points), points[:6])
            assert (phi.codomain().B == 1) == any(
                phi.codomain().is_isomorphic(Curve(E.base_field(), A)) for A in range(p) if A * A % p != 4 % p
            ) or E.B != 1
            if E.is_supersingular():
                back, stored = phi.dual(), pickle.loads(pickle.dumps(phi.dual()))
                assert back.codomain() == E and [back(phi(P)) for P in points] == [phi.degree() * P for P in points]
                assert back == stored != -stored and stored.dual() == phi
        pari.check_isomorphisms(E, E.quadratic_twist(), len(E.isomorphisms(E.quadratic_twist())))
    assert pari.failures() == []


@pytest.mark.parametrize("p", [7, 11, 19, 23, 31, 43, 431])
def test_every_subgroup_of_a_twist(pari, p):
    pari.use_field(p)
    for E in supersingular_curves(Field(p))[:3]:
        T = E.quadratic_twist()
        assert T.quadratic_twist() == E and not T.is_isomorphic(E) and T.is_supersingular()
        pari.check_count(T, T.order())
        basis = T.torsion_basis(p - 1)
        pari.check_basis(T, *basis, p - 1)
        pari.check_pairing(T, *basis, p - 1, basis[0].weil_pairing(basis[1], p - 1))
        for order, kernel in list(subgroups(*basis, p - 1))[:: 1 if p < 50 else 23]:
            phi = T.isogeny(kernel)
            assert phi.degree() == order
            submit(pari, phi, kernel, p - 1, basis)
            far = phi.codomain().torsion_basis(p - 1)
            for back in (phi.dual(), pickle.loads(pickle.dumps(phi.dual()))):
                pari.check_dual(T, phi.codomain(), p - 1, basis, phi.images(basis), far, back.images(far))
    assert pari.failures() == []


@pytest.mark.parametrize("degree", [1, 2])
def test_any_b(pari, degree):
    F, rng = Field(47, degree=degree), random.Random(degree)
    pari.use_field(47, degree)
    for seed in range(60):
        A, D = F.random_element(seed), F.random_element(100 + seed)
        if A * A == 4 or D == 0:
            continue
        E = Curve(F, A).quadratic_twist(D)
        assert E.a_invariants() == (0, 4 * D * A, 0, 16 * D * D, 0) and Curve(F, -A, -4 * D) == E
        assert E.is_isomorphic(Curve(F, A)) == D.is_square() or A * (A * A - 3) * (2 * A * A - 9) == 0
        assert pickle.loads(pickle.dumps(E)) == E
        P, Q = E.random_point(seed), E.random_point(seed + 1)
        pari.check_combination(E, seed, P, -3, Q, seed * P - 3 * Q)
        K = rng.choice([d for d in divisors(P.order()) if P.order() // d < 100]) * P
        try:
            phi = E.isogeny(K)
        except isowalk.Refusal as refusal:
            assert refusal.cause == "no_montgomery_model" and degree == 2 and not E.is_supersingular()
            continue
        submit(pari, phi, [K], K.order(), [P, Q])
        assert pickle.loads(pickle.dumps(-phi))(Q) == -phi(Q)
    assert pari.failures() == []


@pytest.mark.parametrize("degree", [1, 2])
def test_short_and_long_isogenies_over_a_large_prime(pari, degree):
    pari.use_field(P900, degree)
    start = Curve(Field(P900, degree=degree), 6)
    E = start.isogeny((P900 + 1) // 15 * start.gens()[0]).codomain()
    R = E.random_point(1)
    for n, G in itertools.product([2, 3, 4, 5, 8, 12, 13, 77, 1009, 1009 * 32], E.gens()):
        K = (G.order() // n or 1) * G
        phi = E.isogeny(K)
        if n < 100:  # PARI would take minutes over the others.
            submit(pari, phi, [K], 2 * n, [R])  # Over Fp the second generator has the order 2.
        assert phi.dual()(phi(R)) == phi.degree() * R
        # The map depends on the subgroup, and not on the generator or on what that remembers.
        for other in (E.isogeny(E(K.xy())), E.isogeny(-17 * K, strategy="table"), pickle.loads(pickle.dumps(phi))):
            assert other(R) == phi(R)
    assert pari.failures() == []


def small_curves():
    over_fp = [E for p in (3, 7, 19, 23, 47) for E in curves_over_fp(p) if E.is_supersingular()]
    over_fp2 = [E for p in (3, 7, 11) for E in supersingular_curves(Field(p))]
    return over_fp[::2] + over_fp2 + [E.quadratic_twist() for E in over_fp2]


@pytest.mark.parametrize("E", small_curves(), ids=lambda E: f"{E.base_field().order()}, {E.A}, {E.B}")
def test_the_group_against_enumeration(E):
    points, gens = E.points(), E.gens()
    assert points == sorted(set(all_points(E))) == sorted(span(gens)) and len(points) == E.order() == E.cardinality()
    assert len(points) == gens[0].order() * (gens[1].order() if len(gens) == 2 else 1)
    assert E.base_extend().order() == E.order(extension_degree=3 - E.base_field().degree())
    for P, m in itertools.product(points[:: len(points) // 9 + 1], [-2, 1, 2, 3, 4, 5, 6, 12, 24]):
        assert P.division_points(m) == [Q for Q in points if m * Q == P]
        assert P.has_order(m) == (len(span([P])) == m)


def test_generators_with_one_large_prime():
    q = 2**127 - 1
    for degree in (1, 2):
        gens = Curve(Field(80 * q - 1, degree=degree), 0).gens()
        assert [G.order() for G in gens] == [80 * q] * degree
    assert gens[0].weil_pairing(gens[1], 80 * q).multiplicative_order() == 80 * q


@pytest.mark.parametrize("p, degree", [(7, 1), (19, 1), (31, 1), (43, 1), (7, 2), (11, 2), (19, 2)])
def test_the_tate_pairing(pari, p, degree):
    pari.use_field(p, degree)
    F, rng = Field(p, degree=degree), random.Random(p)
    curves = [Curve(F, A, F.random_element(k) or 1) for k in range(25) if (A := F.random_element(50 + k)) ** 2 != 4]
    for E in curves + [Curve(F, 0)] * 6:
        E.is_supersingular()
        points = E.points()
        for n in divisors(F.order() - 1):
            P = rng.choice([P for P in points if not n * P])
            for Q in (rng.choice(points), P, -P, 2 * P, -2 * P, 3 * P, E(0, 0), E(0)):
                pari.check_tate(E, P, Q, n, (F.order() - 1) // n, P.tate_pairing(Q, n, degree))
            Q = rng.choice(points)
            pari.check_tate(E, P, Q, n, (F.order() ** 2 - 1) // n, P.tate_pairing(Q, n, 2, F.order()))
    assert pari.failures() == []


@pytest.mark.parametrize("p, degree, primes", [(419, 1, [2, 3, 5, 7, 11]), (419, 2, [2, 3, 5, 11]), (431, 1, [2, 3])])
def test_isogenies_of_prime_degree(pari, p, degree, primes):
    pari.use_field(p, degree)
    E = Curve(Field(p, degree=degree), 6)
    for step, prime in itertools.product(range(6), primes):
        found = E.isogenies_prime_degree(prime)
        pari.check_neighbours(E, prime, [phi.codomain().j_invariant() for phi in found])
        assert len({tuple(phi.kernel_polynomial()) for phi in found}) == len(found)
        assert degree == 1 or len(found) == prime + 1
        P = E.random_point(step)
        for phi in found:
            assert phi.degree() == prime and phi.dual()(phi(P)) == prime * P and phi(2 * P) == 2 * phi(P)
            assert pickle.loads(pickle.dumps(phi)) == phi
        E = found[-1].codomain() if found else E
    assert pari.failures() == []
