"""Each of Sage's names gives Sage's result or raises. It is compared up to the differences in docs/sage.md."""

import random

import pytest
from support import P434

import isowalk
from isowalk import Curve, Field
from isowalk.sage import to_sage

pytestmark = pytest.mark.slow
FIELDS = [(p, degree) for p in (7, 11, 251, 419, 431, 2**8 * 3**6 * 5**3 * 157 - 1, P434) for degree in (1, 2)]
every_field = pytest.mark.parametrize("p, degree", FIELDS, ids=lambda n: str(n)[:10])


@pytest.fixture(scope="module")
def sage():
    return pytest.importorskip("passagemath_schemes", reason="passagemath is not installed")


def converted(value):
    if isinstance(value, list | tuple):
        return type(value)(map(converted, value))
    return to_sage(value) if isinstance(value, Field | isowalk.Element | Curve | isowalk.Point) else value


class SideBySide:
    """Evaluates one expression with our values and with Sage's. Only the refusals that it is told of may differ."""

    def __init__(self, sage, **values):
        self.ours = values
        self.theirs = {name: sage.Integer(v) if type(v) is int else converted(v) for name, v in values.items()}

    def results(self, expression):
        for names in (self.ours, self.theirs):
            try:
                yield eval(expression, dict(names))
            except (ArithmeticError, ValueError, TypeError, IndexError, NotImplementedError) as error:
                yield error

    def check(self, expressions, may_refuse=()):
        for expression in filter(None, map(str.strip, expressions.split(";"))):
            ours, theirs = self.results(expression)
            if isinstance(ours, Exception):
                assert isinstance(theirs, Exception) or getattr(ours, "cause", "") in may_refuse, (
                    expression,
                    self.ours,
                )
            else:
                assert converted(ours) == theirs, (expression, self.ours)
                assert not isinstance(ours, isowalk.Element) or converted(ours).parent() is theirs.parent(), expression


@every_field
def test_elements(sage, p, degree):
    F = Field(p, degree=degree)
    for seed in range(12):
        z, w = F.random_element(seed), F.random_element(seed + 50) if seed % 4 else F(seed)
        both = SideBySide(sage, F=F, z=z, w=w, real=Field(p, degree=1)(3), n=seed + 1, p=p)
        both.check("""
            z + w; z / w; z**-n; z * real; real - z; z < w; w <= z; z > 3; real < z; sorted([z, w, -z, F(0), F(1)]);
            z.norm(); z.trace(); z.is_square(); F.degree(); F.order(); F.gen(); F.prime_subfield(); repr(z); repr(F);
            z in F.prime_subfield(); real in F; F(real); F.prime_subfield()(z); F(0).sqrt(all=True); F(1).nth_root(0);
            z.nth_root(0); F(0).nth_root(-1); F(0).nth_root(3, all=True); w.is_zero()
        """)
        if degree == 2:
            both.check("z.list(); list(z); z.conjugate(); F([real, 4])")
        else:
            both.check("z.sqrt(extend=False); z.sqrt(extend=False, all=True); hash(z); int(z)")
        if p != P434 or degree == 1:
            both.check("""
                sorted(z.sqrt(extend=False, all=True)); z.sqrt(extend=False) ** 2; sorted(w.nth_root(n, all=True));
                (z**n).nth_root(n) ** n; sorted((z**n).nth_root(-n, all=True))
            """)
        if p < 1000 and z and w:
            both.check("z.multiplicative_order(); (z**n).log(z); w.log(z)")


def curves(p, degree):
    E = Curve(Field(p, degree=degree), 0)
    E = E.isogeny((p + 1) // (3 if p % 3 == 2 else 4) * E.gens()[0]).codomain()
    return [Curve(E.base_field(), 0), E, E.quadratic_twist(), E.isogeny(E(0, 0)).codomain(), E.quadratic_twist(2)]


@every_field
def test_curves(sage, p, degree):
    for E in curves(p, degree):
        F = E.base_field()
        both = SideBySide(sage, E=E, T=E.quadratic_twist(), F=F, F2=Field(p), d=F.random_element(7), p=p)
        both.check("""
            E.a_invariants(); E.a1(); E.a2(); E.a3(); E.a4(); E.a6(); E.base_ring(); E.j_invariant(); E.base_extend(F2);
            E.is_supersingular(proof=False); E.quadratic_twist(d); E.change_ring(F2); E(0, 1, 0); E(0, 0, 5);
            E(0, 0, 0);
            E.is_x_coord(d); E.frobenius_isogeny().codomain(); E.frobenius_isogeny(3).degree(); E.set_order(p)
        """)
        if p != P434 or degree == 1:
            both.check(
                """
                E.order(); E.cardinality(extension_degree=2); E.cardinality(extension_degree=3); E.set_order(E.order());
                E.montgomery_model(); E.is_isomorphic(T); E.is_isomorphic(T, F2); len(E.automorphisms()); E.lift_x(d);
                E.lift_x(d, all=True); [P.order() for P in E.torsion_basis(2)]; len(E.torsion_basis(3)); len(E.gens());
                E.montgomery_model(morphism=True)[1].codomain(); E.quadratic_twist().order()
            """,
                ["order_not_smooth", "wrong_order"],
            )
        if F.order() < 500:
            both.check("E.points()")
        if p < (1000 if degree == 1 else 256):  # Over other fields, Sage asks Singular, which passagemath cannot run.
            for prime in (2, 3, 5, 7, 11):
                ours, theirs = both.results(f"E.isogenies_prime_degree({prime})")
                if isinstance(ours, isowalk.Refusal):
                    assert ours.cause == "not_in_field" and theirs and (p + 1) % prime
                    continue
                assert sorted(converted(phi.kernel_polynomial()) for phi in ours) == sorted(
                    phi.kernel_polynomial().list() for phi in theirs
                )


@every_field
def test_points(sage, p, degree):
    for seed, E in enumerate(curves(p, degree)):
        exponent = p - 1 if E.order() == (p - 1) ** 2 else p + 1
        P, Q = E.random_point(seed), E.random_point(seed + 9)
        both = SideBySide(sage, E=E, P=P, Q=Q, n=exponent, p=p, k=random.Random(seed).randrange(p))
        both.check(
            """
            P + Q; P - 0; 0 - P; k * P; P[-1]; P[-3]; P[3]; P[0:2]; len(P); list(P); P < Q; P > 0;
            sorted([P, Q, -P, E(0)]);
            E(P[0] * 2, P[1] * 2, 2); repr(P); P.weil_pairing(Q, n); P.tate_pairing(Q, n, 2); P.tate_pairing(P, n, 2);
            P.tate_pairing(Q, n, 2, p * p); P.tate_pairing(Q, n, 1); P.tate_pairing(Q, 3, 2);
            P.set_order(multiple=n + 1);
            E.frobenius_isogeny()(P); P.division_points(0); E(0).division_points(0); P.division_points(-1)
        """,
            ["wrong_order"] if degree == 1 else [],
        )
        if p != P434:
            both.check(
                """
                P.order(); P.has_order(n); P.has_order(n // 2); P.set_order(P.order()); Q.set_order(multiple=n);
                P.division_points(2); (6 * P).division_points(6); E(0).division_points(3); (k * P).log(P);
                (k * P).log([P])
            """,
                ["order_not_smooth"],
            )


@every_field
def test_isogenies(sage, p, degree):
    for E in curves(p, degree):
        exponent = p - 1 if E.order() == (p - 1) ** 2 else p + 1
        for n in (n for n in (2, 3, 4, 5, 6, 7, 12) if exponent % n == 0):
            K, P = exponent // n * E.random_point(n), E.random_point(1)
            phi, theirs = E.isogeny(K, check=False), to_sage(E).isogeny(to_sage(K), algorithm="factored")
            assert (
                converted(phi.kernel_polynomial())
                == to_sage(E).isogeny(to_sage(K), algorithm="traditional").kernel_polynomial().list()
            )
            assert [step.degree() for step in phi.factors()] == [step.degree() for step in theirs.factors()]
            assert phi(0) == 0 and to_sage(phi.codomain()).j_invariant() == theirs.codomain().j_invariant()
            if p != P434:
                assert any(
                    to_sage((phi + 2 * phi)(P)) == iso((theirs + theirs + theirs)(to_sage(P)))
                    for iso in theirs.codomain().isomorphisms(to_sage(phi.codomain()))
                )
