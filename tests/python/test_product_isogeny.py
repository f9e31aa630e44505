"""ProductIsogeny, against Kani's lemma, the oracle's chains and the laws of a homomorphism."""

import collections
import itertools
import pickle
import random

import pytest
from support import supersingular_curves, vector

import isowalk
from isowalk import Curve, Field, ProductIsogeny, Refusal


def add(X, Y):
    return X[0] + Y[0], X[1] + Y[1]


def times(k, X):
    return k * X[0], k * X[1]


def pairing(X, Y, n):
    return X[0].weil_pairing(Y[0], n) * X[1].weil_pairing(Y[1], n)


def random_pair(curves, draw):
    return tuple(curve.random_point(seed=draw.getrandbits(60)) for curve in curves)


def check_laws(Phi, P, Q, n, draw):
    """It kills the kernel, is additive, has the right degree on the Weil pairing, and has its dual."""
    exponent = P[0].curve().base_field().characteristic() + 1
    X, Y = random_pair(Phi.domain(), draw), random_pair(Phi.domain(), draw)
    zero, also_zero, U, V, W = Phi.images([P, Q, X, Y, add(X, Y)])
    assert zero == also_zero == tuple(curve.zero() for curve in Phi.codomain())
    assert add(U, V) == W
    assert pairing(U, V, exponent) == pairing(X, Y, exponent) ** 2**n
    back = Phi.dual()
    assert (back.domain(), back.codomain()) == (Phi.codomain(), Phi.domain())
    assert back(*U) == times(2**n, X)
    Z = random_pair(Phi.codomain(), draw)
    assert pairing(U, Z, exponent) == pairing(X, back(*Z), exponent)  # 2^n may kill every point.


def cause_of(work):
    with pytest.raises(Refusal) as caught:
        work()
    return caught.value.cause


def oracle_case(case, backend="auto"):
    """The stored generators have no y, so the second takes the signs that make the kernel isotropic."""
    field = Field(int(case["p"], 16), backend=backend)

    def element(parts):
        return field(*(int(part, 16) for part in parts))

    domain = [Curve(field, element(a)) for a in case["domain"]]

    def lift(curves, xs):
        return tuple(E.lift_x(element(x)) if x else E.zero() for E, x in zip(curves, xs, strict=True))

    P, Q = (lift(domain, xs) for xs in case["generators"])
    if pairing(times(4, P), times(4, Q), 2 ** case["steps"]) != 1:
        Q = Q[0], -Q[1]
    codomain = tuple(Curve(field, element(a)) for a in case["codomain"])
    return P, Q, [lift(domain, xs) for xs in case["points"]], codomain, [lift(codomain, xs) for xs in case["images"]]


@pytest.mark.parametrize("case", vector("theta.json"), ids=lambda case: f"{int(case['p'], 16).bit_length()} bits")
def test_it_agrees_with_the_oracle(case):
    P, Q, points, codomain, images = oracle_case(case)
    n = case["steps"]
    Phi = ProductIsogeny(P, Q, n)
    assert Phi.codomain() == codomain
    for found, known in zip(Phi.images(points), images, strict=True):
        assert all(U in (V, -V) for U, V in zip(found, known, strict=True))
    exact = ProductIsogeny(times(4, P), times(4, Q), n)
    assert set(exact.codomain()) == set(codomain)
    if codomain[0].base_field().characteristic() < 2**800:
        check_laws(exact, times(4, P), times(4, Q), n, random.Random(n))


def test_no_strategy_or_backend_changes_the_map():
    case = vector("theta.json")[1]
    seen = set()
    for backend, strategy in itertools.product(isowalk.backends(), isowalk.strategies()):
        P, Q, points, _, _ = oracle_case(case, backend)
        seen.add(repr(ProductIsogeny(P, Q, case["steps"], strategy=strategy)(points[0][0], points[3][1])))
    assert len(seen) == 1


def random_kernel(curves, n, draw):
    """Uniform among the isotropic kernels of type (2^n, 2^n), so that two fifths start with a product step."""
    bases = [curve.torsion_basis(2**n) for curve in curves]
    roots = [P.weil_pairing(Q, 2**n) for P, Q in bases]
    ratio = roots[1].log(roots[0])
    while True:
        u, v = ([draw.randrange(2**n) for _ in range(4)] for _ in range(2))
        is_basis = any((u[j] * v[k] - u[k] * v[j]) % 2 for j, k in itertools.combinations(range(4), 2))
        if is_basis and (u[0] * v[1] - u[1] * v[0] + ratio * (u[2] * v[3] - u[3] * v[2])) % 2**n == 0:
            return [tuple(w[2 * k] * bases[k][0] + w[2 * k + 1] * bases[k][1] for k in range(2)) for w in (u, v)]


def survey(p, lengths, count):
    """Over a small field, products, diagonals and accidental zeros meet a chain at every place."""
    draw = random.Random(p)
    curves = supersingular_curves(Field(p))
    split = collections.Counter()
    for n, _ in itertools.product(lengths, range(count)):
        P, Q = random_kernel([draw.choice(curves), draw.choice(curves)], n, draw)
        Phi = ProductIsogeny(P, Q, n)
        # Another basis of the kernel takes other theta coordinates, and must reach the same surface.
        other = ProductIsogeny(add(Q, times(2 * draw.randrange(2**n), P)), add(P, Q), n)
        assert Phi.splits() == other.splits()
        if Phi.splits():
            split[n] += 1
            assert {E.j_invariant() for E in Phi.codomain()} == {E.j_invariant() for E in other.codomain()}
            check_laws(Phi, P, Q, n, draw)
    assert all(0 < split[n] < count for n in lengths), split


@pytest.mark.parametrize("p, longest", [(7, 3), (31, 5), (127, 7), (191, 6)])
def test_random_kernels_over_small_fields(p, longest):
    survey(p, range(1, longest + 1), 60)


@pytest.mark.slow
@pytest.mark.parametrize("p, longest", [(7, 3), (11, 2), (23, 3), (31, 5), (47, 4), (127, 7), (383, 7), (431, 4)])
def test_many_random_kernels_over_small_fields(p, longest):
    survey(p, range(1, longest + 1), 1500)


def all_graphs(E, F, n):
    """Every isotropic kernel that is the graph of a map from E[2^n], as the images of its basis."""
    (P, Q), (R, S) = E.torsion_basis(2**n), F.torsion_basis(2**n)
    ratio = R.weil_pairing(S, 2**n).log(P.weil_pairing(Q, 2**n))
    for a, b, c, d in itertools.product(range(2**n), repeat=4):
        if (1 + ratio * (a * d - b * c)) % 2**n == 0:
            yield a * R + b * S, c * R + d * S


def cyclic_isogenies(curve, prime):
    U, V = curve.torsion_basis(prime)
    return [curve.isogeny(K) for K in [U + k * V for k in range(prime)] + [V]]


def test_graphs_split_where_kanis_lemma_says():
    """With 8 = 1 + 7 = 3 + 5, the isogenies of degree 7 and 15 give all the graphs that end at a product of curves and
    meet none before."""
    curves = supersingular_curves(Field(839))  # p + 1 = 8 * 3 * 5 * 7.
    E = curves[11]
    P, Q = E.torsion_basis(8)
    taus = [(1, tau) for tau in cyclic_isogenies(E, 7)]
    taus += [(3, psi * phi) for phi in cyclic_isogenies(E, 3) for psi in cyclic_isogenies(phi.codomain(), 5)]
    seen = 0
    for F in curves[::5]:
        known = {
            (pow(d, -1, 8) * iso(tau(P)), pow(d, -1, 8) * iso(tau(Q)))
            for d, tau in taus
            for iso in tau.codomain().isomorphisms(F)
        }
        seen += len(known)
        assert known == {(U, V) for U, V in all_graphs(E, F, 3) if ProductIsogeny((P, U), (Q, V), 3).splits()}
    assert seen > 10


@pytest.fixture(scope="module")
def kani():
    """A kernel of order 2^31 over a prime of 64 bits, with its spare torsion."""
    case = vector("theta.json")[1]
    return (*oracle_case(case)[:2], case["steps"])


def kernel_of(legs, n, draw):
    """Generators of the kernel of a composition of degree 2^n, if that has the type (2^n, 2^n): its dual's images."""
    cofactor = (legs[0].domain()[0].base_field().characteristic() + 1) // 2**n
    points = [times(cofactor, random_pair(legs[-1].codomain(), draw)) for _ in range(8)]
    for leg in reversed(legs):
        points = leg.dual().images(points)
    for P, Q in itertools.combinations(points, 2):
        bottoms = [times(2 ** (n - 1), X) for X in (P, Q, add(P, Q))]
        if all(any(X) for X in bottoms):
            return P, Q
    return None


def separate_leg(curves, n, draw):
    P, Q = (curve.torsion_basis(2**n) for curve in curves)
    return ProductIsogeny(
        (P[0] + draw.randrange(2**n) * P[1], curves[1].zero()),
        (curves[0].zero(), Q[0] + draw.randrange(2**n) * Q[1]),
        n,
    )


def test_products_before_and_after_a_long_chain(kani):
    draw = random.Random(5)
    P, Q, n = kani
    middle = ProductIsogeny(P, Q, n)
    for before, after in (1, 0), (0, 1), (0, 2), (1, 1):
        steps, kernel = before + n + after, None
        while kernel is None:  # A step may undo a part of the one before it.
            legs = [separate_leg(middle.domain(), before, draw).dual()] if before else []
            legs += [middle, separate_leg(middle.codomain(), after, draw)] if after else [middle]
            kernel = kernel_of(legs, steps, draw)
        Phi = ProductIsogeny(*kernel, steps)
        assert {E.j_invariant() for E in Phi.codomain()} == {E.j_invariant() for E in legs[-1].codomain()}
        check_laws(Phi, *kernel, steps, draw)


def test_a_diagonal_step():
    """On any curve, (R, R') -> (R + R', R - R') has the diagonal of the 2-torsion as its kernel."""
    E = Curve(Field(5 * 2**248 - 1), 6)
    P, Q = E.torsion_basis(2)
    Phi = ProductIsogeny((P, P), (Q, Q), 1)
    R, S = random_pair((E, E), random.Random(6))
    assert Phi(R, S) == (R + S, R - S)
    check_laws(Phi, (P, P), (Q, Q), 1, random.Random(7))


def test_each_refusal_names_its_cause(kani):
    P, Q, n = kani
    assert cause_of(lambda: ProductIsogeny(P, (Q[0], -Q[1]), n)) == "not_isotropic"
    assert cause_of(lambda: ProductIsogeny(P, times(3, P), n)) == "dependent_points"
    for wrong in n - 1, n + 1, n + 3, 16000:
        assert cause_of(lambda wrong=wrong: ProductIsogeny(P, Q, wrong)) == "wrong_kernel_order"
    assert cause_of(lambda: ProductIsogeny(P, Q[::-1], n)) == "different_curves"
    assert cause_of(lambda: ProductIsogeny(P, Q, n)(P[1], P[0])) == "different_curves"
    assert cause_of(lambda: ProductIsogeny(P, (Q[0], Curve(Field(31), 0).zero()), n)) == "different_fields"
    with pytest.raises(ValueError, match="n must be"):
        ProductIsogeny(P, Q, 0)

    short = ProductIsogeny(times(2**10, P), times(2**10, Q), n - 8)
    assert not short.splits() and short.domain() == (P[0].curve(), P[1].curve())
    for work in short.codomain, short.dual, lambda: short(*P):
        assert cause_of(work) == "not_split"


def test_ordinary_curves_are_refused():
    field = Field(11)
    for A in (field(a, b) for a in range(11) for b in range(1, 11)):
        E = Curve(field, A)
        points = [T for x in itertools.product(range(11), repeat=2) for T in E.lift_x(field(*x), all=True)]
        fours = [T for T in points if 2 * T and not 4 * T]
        if len(fours) == 12 and not E.is_supersingular():
            P = fours[0]
            Q = next(T for T in fours if 2 * T != 2 * P)
            assert cause_of(lambda P=P, Q=Q: ProductIsogeny((P, Q), (Q, P), 2)) == "not_supersingular"
            return
    pytest.fail("no ordinary curve has all its 4-torsion")


def test_it_pickles_with_its_dual(kani):
    Phi = ProductIsogeny(*kani)
    for each in Phi, Phi.dual(), Phi.dual().dual():
        X = random_pair(each.domain(), random.Random(8))
        assert pickle.loads(pickle.dumps(each))(*X) == each(*X)
    assert repr(Phi).startswith("(2^31, 2^31)-isogeny from the product of Elliptic Curve")
