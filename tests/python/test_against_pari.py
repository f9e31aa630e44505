"""Codomains, images, duals, pairings, orders and logarithms, judged by PARI/GP."""

import itertools
import math
import random

import pytest
from support import P434, all_curves, all_points, divisors, params, subgroups, supersingular_curves

import isowalk
from isowalk import Curve, Field

F431 = Field(431)


def submit_isogeny(pari, phi, generators, exponent, points):
    images = [phi(R) for R in points]
    pari.check_isogeny(phi.domain(), generators, exponent, phi.degree(), phi.codomain(), points, images)
    return images


def check_every_subgroup(pari, E):
    p = E.base_field().characteristic()
    pari.use_field(p)
    basis = E.torsion_basis(p + 1)
    pari.check_basis(E, *basis, p + 1)
    far_bases = {}
    count = 0
    for order, generators in subgroups(*basis, p + 1):
        count += 1
        phi = E.isogeny(generators)
        assert phi.degree() == order
        images = submit_isogeny(pari, phi, generators, p + 1, [*basis, E(0, 0), basis[0] + count * basis[1]])
        C = phi.codomain()
        if C not in far_bases:
            far_bases[C] = C.torsion_basis(p + 1)
            pari.check_basis(C, *far_bases[C], p + 1)
        dual = phi.dual()
        assert (dual.domain(), dual.codomain(), dual.degree()) == (C, E, order)
        pari.check_dual(E, C, p + 1, basis, images[:2], far_bases[C], dual.images(far_bases[C]))
    assert pari.failures() == []
    return count


@pytest.mark.parametrize("j", [1728, 0, 4])
def test_every_subgroup_at_431(pari, j):
    (E,) = (curve for curve in supersingular_curves(F431) if curve.j_invariant() == j)
    assert check_every_subgroup(pari, E) == 6308


@pytest.mark.slow
def test_every_subgroup_of_every_curve_at_431(pari):
    assert [check_every_subgroup(pari, E) for E in supersingular_curves(F431)] == [6308] * 37


@pytest.mark.parametrize("p", [7, 11, 19, 23, 59])
def test_every_subgroup_of_every_model_at_tiny_primes(pari, p):
    curves = [E for E in all_curves(Field(p)) if E.is_supersingular()]
    assert len(curves) == (p - 1) // 2  # The roots of the Hasse polynomial.
    for E in curves[:: 1 if p < 30 else 8]:
        check_every_subgroup(pari, E)


def test_the_judge_notices_a_wrong_sign_a_wrong_automorphism_and_an_inverse(pari):
    pari.use_field(431)
    E = Curve(F431, 0)
    P, Q = basis = E.torsion_basis(432)
    phi = E.isogeny(16 * P)
    C, far = phi.codomain(), phi.codomain().torsion_basis(432)
    pari.check_isogeny(E, [16 * P], 432, 27, C, basis, [phi(P), -phi(Q)])
    for wrong in E.automorphisms()[1:]:
        pari.check_dual(E, C, 432, basis, phi.images(basis), far, (wrong * phi.dual()).images(far))
    pari.check_pairing(E, P, Q, 432, 1 / P.weil_pairing(Q, 432))
    assert len(pari.failures()) == 5


def test_pairings_orders_and_logarithms_for_every_subgroup_at_431(pari):
    pari.use_field(431)
    rng = random.Random(1)
    for E in (Curve(F431, 0), Curve(F431, 6)):
        P, Q = E.torsion_basis(432)
        for order, (U, V) in subgroups(P, Q, 432):
            U, V = U + rng.randrange(432) * V, V
            U, V = rng.sample([U, V + rng.randrange(3) * U], 2)
            n = math.lcm(U.order(), V.order()) * rng.choice([1, 1, 2, 3, 5])
            pari.check_order(E, U, U.order(), 432)
            pari.check_pairing(E, U, V, n, U.weil_pairing(V, n))
            K = rng.randrange(432) * U + rng.randrange(432) * V
            a, b = K.log([U, V])
            assert 0 <= a < U.order() and 0 <= b < V.order()
            pari.check_combination(E, a, U, b, V, K)
            if order < 432**2:
                with pytest.raises(isowalk.Refusal, match="not in the subgroup"):
                    P.log([U, V]), Q.log([U, V])
    assert pari.failures() == []


def test_the_pairing_of_every_two_points(pari):
    pari.use_field(11)
    for E in supersingular_curves(Field(11)):
        for P, Q in itertools.product(all_points(E), repeat=2):
            n = math.lcm(P.order(), Q.order())
            pari.check_pairing(E, P, Q, n, P.weil_pairing(Q, n))
    assert pari.failures() == []


@pytest.mark.parametrize("p", [7, 11, 19, 23, 31, 43, 59, 83, 139, 419, 431])
def test_a_basis_for_every_order(pari, p):
    pari.use_field(p)
    for E, n in itertools.product(supersingular_curves(Field(p)), divisors(p + 1)):
        P, Q = E.torsion_basis(n)
        pari.check_basis(E, P, Q, n)
        assert n % 2 == 1 or n // 2 * Q == E(0, 0)
    assert pari.failures() == []


@pytest.mark.parametrize("p", [7, 11, 19, 23])
def test_supersingularity_and_isomorphisms_of_every_curve(pari, p):
    pari.use_field(p)
    by_j = {}
    for E in all_curves(Field(p)):
        pari.check_curve(E, E.j_invariant(), E.is_supersingular())
        by_j.setdefault(E.j_invariant(), []).append(E)
    for models in by_j.values():
        for E, C in itertools.product(models, repeat=2):
            pari.check_isomorphisms(E, C, len(E.isomorphisms(C)))
            P, Q = E.random_point(1), E.random_point(2)
            for iso in E.isomorphisms(C):
                pari.check_isogeny(E, [], 1, 1, C, [P, Q], [iso(P), iso(Q)])
                assert (~iso)(iso(P)) == P
    assert pari.failures() == []


@pytest.mark.parametrize("p", [7, 11, 19, 59])
def test_ordinary_curves(pari, p):
    pari.use_field(p)
    rng = random.Random(p)
    ordinary = [E for E in all_curves(Field(p)) if not E.is_supersingular()]
    built = refused = 0
    for E in rng.sample(ordinary, min(len(ordinary), 100)):
        P, Q = E.random_point(rng.getrandbits(32)), E.random_point(rng.getrandbits(32))
        n = math.lcm(P.order(), Q.order())
        pari.check_order(E, P, P.order(), 0)
        pari.check_pairing(E, P, Q, n, P.weil_pairing(Q, n))
        a, b = (5 * P + 7 * Q).log([P, Q])
        pari.check_combination(E, a, P, b, Q, 5 * P + 7 * Q)
        for kernel in [[E(0, 0)], [P, Q], *([d * P] for d in divisors(P.order()))]:
            if max(K.order() for K in kernel) > 150:
                continue
            try:
                submit_isogeny(pari, E.isogeny(kernel), kernel, 2 * n, [P, Q, P + Q, E(0, 0)])
                built += 1
            except isowalk.Refusal as refusal:
                assert refusal.cause == "no_montgomery_model"
                pari.check_no_model(E, kernel, 2 * n)
                refused += 1
    assert pari.failures() == []
    assert built > refused > 0


def prime_factors(name):
    given = isowalk.ParameterSet(name)
    return given.p, [q for role in ("alice", "bob") for q, e in given.factors(role) for _ in range(e)]


PRIMES = {
    "prime powers": prime_factors(params("prime-powers")),
    "251 bits": (5 * 2**248 - 1, [5] + [2] * 248),
    "434 bits": (P434, [2] * 216 + [3] * 137),
    "751 bits": prime_factors("sidh-p751"),
    "992 bits": prime_factors("msidh-p992"),
    "1570 bits": prime_factors("tersidh-128"),
    "2017 bits": prime_factors("msidh-p2017"),
}


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))])
@pytest.mark.parametrize("size", PRIMES)
def test_seeded_kernels(pari, size, seed):
    p, primes = PRIMES[size]
    rng = random.Random(f"{size} {seed}")
    primes = [q for q in primes if q < 120]
    field = Field(p, rng.choice(isowalk.backends()))
    pari.use_field(p)
    E = Curve(field, 0)
    for _ in range(3 if p < 2**800 else 2):
        n = math.prod(primes[:2]) * math.prod(rng.sample(primes[2:], min(len(primes) - 2, 24 if p < 2**800 else 5)))
        P, Q = E.torsion_basis(n)
        pari.check_basis(E, P, Q, n)
        pari.check_pairing(E, P, Q, n, P.weil_pairing(Q, n))
        a, b = rng.randrange(n), rng.randrange(n)
        K = a * P + b * Q
        pari.check_combination(E, a, P, b, Q, K)
        pari.check_order(E, K, K.order(), n)
        assert K.log([P, Q]) == (a, b)

        kernel = [K, n // rng.choice(primes[:2]) * Q]
        phi = E.isogeny(kernel, strategy=rng.choice(isowalk.strategies()), formula=rng.choice(isowalk.formulas()))
        R = E.random_point(rng.getrandbits(64))
        image, *_ = submit_isogeny(pari, phi, kernel, n, [R, P, K])
        pari.check_combination(E, phi.degree(), R, 0, R, phi.dual()(image))
        E = phi.codomain()
    assert pari.failures() == []


@pytest.mark.parametrize("degree", [2**216, 3**137])
def test_sikes_whole_degrees(pari, degree):
    pari.use_field(P434)
    E = Curve(Field(P434), 6)
    P, Q = E.torsion_basis(degree)
    R = E.random_point(1)
    for K in (P + 12345 * Q, Q):
        phi = E.isogeny(K)
        (image,) = submit_isogeny(pari, phi, [K], degree, [R])
        pari.check_combination(E, degree, R, 0, R, phi.dual()(image))
    assert pari.failures() == []
