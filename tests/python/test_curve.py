"""Points and isogenies as Python objects."""

import copy
import itertools
import pickle
import random

import pytest
from support import P434, VECTORS, all_curves, all_points, subgroups, supersingular_curves

import isowalk
from isowalk import Curve, Field, MontgomeryModel

F = Field(419)  # p + 1 = 4 * 3 * 5 * 7
E = Curve(F, 0)
P, Q = E.torsion_basis(420)


def test_sages_spellings():
    x, y = P.xy()
    assert P == E(x, y) == E((x, y)) == E([3 * x, 3 * y, 3]) == E(P) == E(P[0], P[1]) == E(P.x(), P.y())
    assert E(0) == E([0, 5, 0]) == E.zero() == 0 == P - P and P != 0 and not E(0)
    assert (list(P), list(E(0))) == ([x, y, 1], [0, 1, 0])
    assert sum([P, Q, P]) == 2 * P + Q == P * 2 - -Q and -3 * P == -(3 * P)
    assert E.lift_x(x, all=True) == sorted([P, -P], key=lambda R: (R.y().real, R.y().imag))
    assert P in E and 3 not in E and P not in Curve(F, 6) and P.curve().base_field() == x.parent() == F
    assert all(value in E for value in [(0, 0), P.xy(), [x, y, 1], [0, 1, 0], 0])
    assert not any(value in E for value in [(1, 1), (0,), (0, 0, 0), None, "0", 1.5, (Field(431)(0), 0)])
    assert Curve(Field(11), 6).lift_x(Field(11)(5, 1)).y() == Field(11)(8, 5)
    assert len({P, E(x, y), -P, E(0), 420 * P}) == 3
    assert repr(E(0, 0)) == "(0 : 0 : 1)"
    assert repr(Curve(F, F(3, 4))) == (
        "Elliptic Curve defined by y^2 = x^3 + (4*i + 3)*x^2 + x over Finite Field in i of size 419^2"
    )
    assert E.isogeny(P, algorithm="factored", model="montgomery", degree=420) == E.isogeny([P]) == E.isogeny((P,))


def test_random_points_repeat_only_with_a_seed():
    big = Curve(Field(P434), 6)
    assert big.random_point(5) == big.random_point(seed=5) != big.random_point(6)
    assert big.random_point() != big.random_point()


def test_a_multiplier_far_above_any_order():
    k = random.Random(2).getrandbits(100_000)
    assert k * P == k % 420 * P


def test_the_group_of_the_smallest_field():
    for curve in all_curves(Field(3)):
        points = all_points(curve)
        assert curve.is_supersingular() == (len(points) % 3 == 1)
        assert all(R.order() == next(n for n in itertools.count(1) if not sum([R] * n)) for R in points)
    curve = Curve(Field(3), 0)
    assert len(curve.automorphisms()) == 12
    for order, kernel in subgroups(*curve.torsion_basis(4), 4):
        phi = curve.isogeny(kernel)
        assert sum(phi(R).is_zero() for R in all_points(curve)) == phi.degree() == order
        assert all(phi.dual()(phi(R)) == order * R and phi(2 * R) == 2 * phi(R) for R in all_points(curve))


def test_a_trivial_kernel_gives_the_identity():
    for phi in (E.isogeny(E(0)), E.isogeny([]), E.isomorphism_to(E), isowalk.Isogeny(E)):
        assert (phi.degree(), phi.codomain(), phi(P), phi.dual()(Q)) == (1, E, P, Q)


def test_composition_duals_and_equality():
    phi = E.isogeny(12 * P)
    psi = phi.codomain().isogeny(phi(Q))
    both = psi * phi
    assert (both.domain(), both.codomain(), both.degree()) == (E, psi.codomain(), 35 * 420)
    assert both(P + Q) == psi(phi(P)) + psi(phi(Q))
    assert both.dual() == phi.dual() * psi.dual() and both.dual().dual() == both
    assert (-phi)(Q) == -phi(Q) and -phi != phi and -(-phi) == phi  # noqa: B002
    assert len({phi * each for each in E.automorphisms()} | {phi}) == 4
    assert E.isogeny([P, Q], codomain=E).codomain() == E


def test_a_points_history_changes_no_result():
    curve = Curve(Field(431), 6)
    U, V = curve.torsion_basis(432)
    phi = curve.isogeny(36 * U)
    for a, b in itertools.product([0, 1, 2, 3, 4, 9, 16, 54, 216, 431], repeat=2):
        for K in (a * U + b * V, (a * U + V) - (b * U + V), phi(a * U + b * V), a * E.torsion_basis(35)[0] + b * P - P):
            bare = K.curve()(list(K))
            assert K.order() == bare.order() and K.curve().isogeny(K) == K.curve().isogeny(bare)


def test_no_policy_changes_the_map():
    curve = Curve(Field(2**7 * 3**2 * 5**2 * 13 * 37 - 1), 6)
    U, V = curve.torsion_basis(curve.base_field().characteristic() + 1)
    for kernel in (U, V, 2 * U, 2 * V):
        usual = curve.isogeny(kernel)
        for strategy, formula in itertools.product(isowalk.strategies(), isowalk.formulas()):
            phi = curve.isogeny(kernel, strategy=strategy, formula=formula)
            assert phi.images([U, V, U + V]) == [usual(U), usual(V), usual(U + V)]


def test_the_largest_degree():
    curve = Curve(Field(4 * 65521 * 3 - 1), 0)
    U, V = curve.torsion_basis(65521)
    phi = curve.isogeny(U)
    assert phi.degree() == 65521 and phi.dual()(phi(V)).is_zero() and phi(V)
    assert (54321 * U + 65520 * V).log([U, V]) == (54321, 65520) and (54321 * U).log(U) == 54321


def test_an_order_with_one_large_prime_is_found():
    q = 2**127 - 1
    curve = Curve(Field(80 * q - 1), 0)
    R = curve.random_point(1)
    assert (80 * R).order() == q and R.order() == q * (q * R).order()


def test_a_smooth_order_on_a_large_ordinary_curve():
    # x is 3-torsion where 3x^4 + 4Ax^3 + 6x^2 = 1.
    field = Field(2**127 - 1)
    curves = ((x, Curve(field, (1 - 3 * x**4 - 6 * x**2) / (4 * x**3))) for x in map(field.random_element, range(99)))
    K = next(curve.lift_x(x) for x, curve in curves if curve.is_x_coord(x))
    assert not K.curve().is_supersingular() and K.curve().isogeny(K).degree() == 3
    K += K.curve()(0, 0)
    assert K.order() == 6 == K.order(multiple=6 * 65537)


def test_every_weierstrass_form_has_its_model():
    rng = random.Random(3)
    for curve in supersingular_curves(F):
        u, r, s, t = (F(rng.randrange(1, 419), rng.randrange(419)) for _ in range(4))
        A = curve.A
        # Silverman, The Arithmetic of Elliptic Curves, table 3.1.
        a = [2 * s, A + 3 * r - s * s, 2 * t, 1 + 2 * r * A + 3 * r * r - 2 * s * t, r + r * r * A + r**3 - t * t]
        model = MontgomeryModel(F, [each / u**k for each, k in zip(a, (1, 2, 3, 4, 6), strict=True)])
        basis = curve.torsion_basis(420)
        moved = [model((R.x() - r) / u**2, (R.y() - s * (R.x() - r) - t) / u**3) for R in basis]
        assert moved in [iso.images(basis) for iso in curve.isomorphisms(model.curve())]
        assert MontgomeryModel(F, [0, A, 0, 1, 0])(*basis[0].xy()) == basis[0]
    assert MontgomeryModel(F, [0, 1]).curve().j_invariant() == 0


@pytest.mark.parametrize("p, n", [(3, 2), (3, 4), (7, 8), (11, 12), (431, 216), (431, 432), (419, 420)])
def test_maps_that_agree_on_every_point_are_told_apart(p, n):
    for curve in supersingular_curves(Field(p))[:3]:
        R, S = curve.torsion_basis(n)
        m = curve.isogeny([R, S])
        assert m != -m and -m == -m and m == pickle.loads(pickle.dumps(m))
        assert [alpha * m == m for alpha in m.codomain().automorphisms()].count(True) == 1


def multiplication(T):
    phi = T.curve().isogeny(T)
    return phi.dual() * phi


@pytest.mark.parametrize("p", [7, 11, 23, 59, 431])
def test_one_map_by_two_paths_is_equal_and_no_other_is(p):
    rng = random.Random(p)
    for curve in supersingular_curves(Field(p))[:4]:
        R, S = curve.torsion_basis(p + 1)
        by_r, by_s, by_sum = map(multiplication, (R, S, R + S))  # Each is [p + 1], which kills every point.
        assert by_r == by_s and by_r * by_sum == by_s * by_s != -(by_r * by_s)
        for _ in range(3):
            walks = []
            for _ in range(2):
                phi = curve.isogeny(rng.randrange(p + 1) * R + S)
                walks.append(phi.codomain().isogeny(phi.codomain().random_point(rng.randrange(99))) * phi)
            phi, psi = walks
            there = multiplication(phi.codomain().torsion_basis(p + 1)[1])
            assert phi * by_r == there * phi != -there * phi
            # Rings of endomorphisms have no zero divisors, and points tell single quotients apart.
            f, g = (curve.isogeny(rng.randrange(p + 1) * R + S) for _ in range(2))
            for alpha in g.codomain().isomorphisms(f.codomain()):
                same = all(f(T) == alpha(g(T)) for T in (R, S)) and f(g.parts()[0][0]) == 0
                assert (f * by_r == alpha * g * by_s) == same
            assert (psi * by_r == psi * by_sum) and (psi.dual() * psi * by_r == by_s * psi.dual() * psi)


def pickled_values():
    phi = E.isogeny([6 * P, 105 * Q])
    return [F, F(3, 4), E, P, E(0), phi, phi.dual(), -phi, E.automorphisms()[2]]


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_values_pickle(protocol):
    for value in [*pickled_values(), Field(P434, "generic")(1, 2)]:
        assert pickle.loads(pickle.dumps(value, protocol)) == value == copy.deepcopy(value) == copy.copy(value)
    model = MontgomeryModel(F, [0, 1])
    assert pickle.loads(pickle.dumps(model, protocol))(0, 1) == model(0, 1)


def test_stored_pickles_open_as_the_same_maps():
    stored = pickle.loads((VECTORS / "python" / "values.pickle").read_bytes())
    assert stored["values"][:3] == [F, F(3, 4), E]
    assert len(stored["isogenies"]) > 20
    for phi, point, image in stored["isogenies"]:
        assert phi(point) == image
    exchange, alice, bob, shared = stored["exchange"]
    assert exchange.derive(alice.secret, bob.public_key) == shared
