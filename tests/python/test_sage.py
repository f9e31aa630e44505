"""The conversions, and the toolkit's results, against a real Sage."""

import random
import re

import pytest
from support import P434, ROOT

import isowalk
from isowalk import Curve, Field
from isowalk.sage import from_sage, to_sage

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def sage():
    return pytest.importorskip("passagemath_schemes", reason="passagemath is not installed")


@pytest.mark.parametrize("p", [3, 7, 431, P434, isowalk.ParameterSet("msidh-p2017").p], ids=int.bit_length)
def test_there_and_back(sage, p):
    F = Field(p)
    E = Curve(F, 0).isogeny(Curve(F, 0).torsion_basis(4)[0]).codomain()
    P, Q = E.random_point(1), E.random_point(2)
    for value in (F, F(0), F(2), F(3, 4), E, P, E(0), E(0, 0)):
        assert from_sage(to_sage(value)) == value
    assert to_sage(P) + 5 * to_sage(Q) == to_sage(P + 5 * Q)
    assert to_sage(E).j_invariant() == to_sage(E.j_invariant())
    assert (repr(to_sage(P)), repr(to_sage(F))) == (repr(P), repr(F))


@pytest.mark.parametrize("p", [3, 7, 419, P434], ids=int.bit_length)
def test_any_quadratic_field_and_any_form(sage, p):
    rng = random.Random(p)
    for _ in range(4):
        ring = sage.GF(p)["x"]
        while not (modulus := ring([rng.randrange(p), rng.randrange(p), 1])).is_irreducible():
            pass
        K = sage.GF((p, 2), name="g", modulus=modulus)
        u, r, s, t = (K([rng.randrange(1, p), rng.randrange(p)]) for _ in range(4))
        assert from_sage(u * r + s / t) == from_sage(u) * from_sage(r) + from_sage(s) / from_sage(t)

        W = sage.EllipticCurve(K, [1, 0]).change_weierstrass_model(u, r, s, t)
        E, P, Q = from_sage(W), W.random_point(), W.random_point()
        assert E.j_invariant() == from_sage(W.j_invariant()) and from_sage(P).curve() == E
        assert from_sage(P + Q) == from_sage(P) + from_sage(Q)
        assert from_sage(P).weil_pairing(from_sage(Q), p + 1) == from_sage(P.weil_pairing(Q, p + 1))


@pytest.mark.parametrize("p", [3, 11, 251, 263, 431, P434], ids=int.bit_length)
def test_lift_x_and_membership_are_sages(sage, p):
    E = Curve(Field(p), 6 % p)
    W = to_sage(E)
    for x in (E.random_point(seed).x() for seed in range(40)):
        assert to_sage(E.lift_x(x)) == W.lift_x(to_sage(x))
        assert [to_sage(P) for P in E.lift_x(x, all=True)] == W.lift_x(to_sage(x), all=True)
    for value in [(0, 0), [0, 0, 5], (0, 1, 0), (1, 1), (0,), 0, 1, None, "a"]:
        assert (value in E) == (value in W)


def test_the_prime_field(sage):
    W = sage.EllipticCurve(sage.GF(431), [0, 1])
    P = W.lift_x(2)
    assert from_sage(W).j_invariant() == 0 and from_sage(P).order() == P.order()
    assert from_sage(sage.GF(431)(5)).parent() == from_sage(W).base_field() == Field(431, degree=1)


@pytest.mark.parametrize("p", [3, 7, 419, 431, P434], ids=int.bit_length)
@pytest.mark.parametrize("degree", [1, 2])
def test_twists_and_curves_over_fp_keep_their_groups(sage, p, degree):
    E = Curve(Field(p, degree=degree), 0 if p < 9 else 6)
    for curve in (E, E.quadratic_twist(), E.isogeny(E(0, 0)).codomain()):
        assert from_sage(to_sage(curve)) == curve
        assert from_sage(to_sage(curve.random_point(1))) == curve.random_point(1)
        W = to_sage(curve).quadratic_twist(-1 if degree == 1 else None).change_weierstrass_model(2, 1, 1, 1)
        P, Q = W.random_point(), W.random_point()
        assert from_sage(W).is_isomorphic(curve.quadratic_twist()) and from_sage(P + Q) == from_sage(P) + from_sage(Q)


def test_sages_integers_and_isogenies(sage):
    E = Curve(Field(sage.Integer(P434)), sage.Integer(6))
    P, Q = E.torsion_basis(sage.Integer(3) ** 137)
    K = P + sage.Integer(12345) * Q
    assert K.log([P, Q]) == (1, 12345) and sage.Integer(2) * E.A == E.A + sage.Integer(6)
    ours, theirs = E.isogeny(K), to_sage(E).isogeny(to_sage(K), algorithm="factored")
    image = from_sage(theirs(to_sage(Q)))
    assert image in [iso(ours(Q)) for iso in ours.codomain().isomorphisms(image.curve())]
    assert isowalk.generate(alice=sage.factor(256), bob=sage.Integer(81)).degree("alice") == 256


def test_what_cannot_be_converted(sage):
    odd_order = sage.EllipticCurve(sage.GF(7), [0, 2])
    for value, phrase in [
        (odd_order, "no model"),
        (sage.GF(13), "3 mod 4"),
        (sage.GF((7, 3), name="g").gen(), "degree 3"),
    ]:
        with pytest.raises(ValueError, match=phrase):
            from_sage(value)
    for value in (sage.EllipticCurve([1, 0]), sage.Integer(3), sage.Zmod(15)(2), "3"):
        with pytest.raises(TypeError, match="finite field"):
            from_sage(value)
    with pytest.raises(TypeError, match="int"):
        to_sage(3)


def test_the_manuals_snippets_run(sage):
    snippets = re.findall(r"```python\n(.*?)```", (ROOT / "docs/sage.md").read_text(encoding="utf-8"), re.DOTALL)
    assert any("isowalk.sage" in snippet for snippet in snippets)
    exec("".join(snippets), {})
