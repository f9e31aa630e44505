"""Each fault raises ValueError or TypeError, and names its cause."""

import pickle

import pytest
from support import P434, params

import isowalk
from isowalk import Curve, Exchange, Field, Isogeny, MontgomeryModel  # noqa: F401 (the calls below are text)

F = Field(431)
E, OTHER, ORDINARY = Curve(F, 6), Curve(F, 0), Curve(F, 5)
P, Q = E.torsion_basis(432)
R = OTHER.random_point(1)
FOREIGN = Curve(Field(419), 6).random_point(1)
PHI = E.isogeny(16 * P)
ROUGH = Curve(Field(4 * 65537 - 1), 0)
TWICE_ROUGH = Curve(Field(4 * 65537 * 65539 * 7 - 1), 0)
NON_SQUARE = F(4, 1)
FP = Field(431, degree=1)
LOW, TWIST = Curve(FP, 6), E.quadratic_twist()
G = LOW.gens()[0]
X = Exchange(params("msidh-l4"))
ALICE, BOB = X.keygen("alice"), X.keygen("bob")

REFUSALS = [
    ("Field(435)", "bad_prime", "not a prime"),
    ("Field(2047)", "bad_prime", "not a prime"),
    ("Field(3825123056546413051)", "bad_prime", "not a prime"),  # A strong pseudoprime to the first nine primes.
    ("Field(P434 * (2**127 + 29))", "bad_prime", "not a prime"),
    ("Field(13)", "bad_prime", "3 mod 4, and this is 1 mod 4"),
    ("Field(2)", "bad_prime", "3 mod 4"),
    ("Field(0)", "bad_prime", "3 mod 4"),
    ("Field(2**10**7 - 1)", "bad_prime", "limit of 16384"),
    ("Curve(F, 2)", "singular_curve", "singular"),
    ("Curve(F, F(-2))", "singular_curve", "singular"),
    ("Curve(F, FOREIGN.x())", "different_fields", "different fields"),
    ("F(1) + FOREIGN.x()", "different_fields", "different fields"),
    ("F.from_bytes(b'123')", "wrong_length", "3 bytes"),
    ("F.from_bytes(b'\\xff' * 4)", "coordinate_too_large", "below p"),
    ("NON_SQUARE.sqrt()", "not_a_square", "not a square"),
    ("F(0).multiplicative_order()", "wrong_order", "zero"),
    ("F(0).log(F(2))", "no_logarithm", "no power"),
    ("E(1, 1)", "not_on_curve", "not on the curve"),
    ("E([1, 1, 0])", "not_on_curve", "not on the curve"),
    ("E.lift_x(next(F(k, 1) for k in range(99) if not E.is_x_coord(F(k, 1))))", "not_on_curve", "x-coordinate"),
    ("E(0).xy()", "zero_coordinate", "infinity"),
    ("E(R)", "different_curves", "different curves"),
    ("P + R", "different_curves", "different curves"),
    ("E(0) - OTHER(0)", "different_curves", "different curves"),
    ("P + FOREIGN", "different_fields", "different fields"),
    ("P.weil_pairing(R, 432)", "different_curves", "different curves"),
    ("P.weil_pairing(Q, 27)", "p_outside_torsion", "does not divide 27"),
    ("(16 * P).weil_pairing(Q, 27)", "q_outside_torsion", "does not divide 27"),
    ("P.weil_pairing(Q, 0)", "wrong_order", "positive"),
    ("P.weil_pairing(Q, 432 << 10**7)", "wrong_order", "at most"),
    ("P.order(27)", "wrong_order", "does not divide 27"),
    ("P.log(Q)", "no_logarithm", "not in the subgroup"),
    ("P.log([3 * P, Q])", "no_logarithm", "not in the subgroup"),
    ("P.log([P, R])", "different_curves", "different curves"),
    ("E.torsion_basis(5)", "wrong_order", "divides p \\+ 1"),
    ("E.torsion_basis(0)", "wrong_order", "positive"),
    ("ORDINARY.torsion_basis(2)", "not_supersingular", "ordinary"),
    ("ROUGH.torsion_basis(65537)", "order_not_smooth", "limit of 65535"),
    ("ROUGH.isogeny(ROUGH.random_point(1))", "order_not_smooth", "limit of 65535"),
    ("ROUGH(0).log(ROUGH.random_point(1))", "order_not_smooth", "limit of 65535"),
    ("TWICE_ROUGH.random_point(1).order()", "order_not_smooth", "limit of 65535"),
    ("Curve(Field(P434), 5).random_point(1).order()", "order_not_smooth", "ordinary"),
    ("E.isogeny(R)", "different_curves", "not on the domain"),
    ("E.isogeny([P, FOREIGN])", "different_fields", "different fields"),
    ("E.isogeny(16 * P, degree=54)", "wrong_order", "order 27, not 54"),
    ("E.isogeny(16 * P, degree=2**10**6)", "wrong_order", "^an order has at most 32769 bits$"),
    ("E.isogeny(16 * P, degree=2**30000)", "wrong_order", "order 27, not a number of 30001 bits$"),
    ("E.torsion_basis(2**30000)", "wrong_order", "and a number of 30001 bits does not$"),
    ("E.isogeny(E(0), codomain=OTHER)", "not_isomorphic", "j-invariants differ"),
    ("E.isomorphism_to(OTHER)", "not_isomorphic", "j-invariants differ"),
    ("PHI(R)", "different_curves", "not on the domain"),
    ("PHI * PHI", "different_curves", "do not compose"),
    ("Isogeny(E, [(F(2), F(0))])", "no_montgomery_model", "u and r"),
    ("Isogeny(E, [(R, 432)])", "different_curves", "do not compose"),
    ("MontgomeryModel(F, [-3, 2])", "singular_curve", "singular"),
    ("MontgomeryModel(F, [0, NON_SQUARE])", "no_montgomery_model", "no model"),
    ("MontgomeryModel(F, [0, 1])(1, 1)", "not_on_curve", "not on the curve"),
    ("Field(431, degree=3)", "not_in_field", "no larger extension"),
    ("F.extension(2)", "not_in_field", "no larger extension"),
    ("FP(F(1, 1))", "not_in_field", "prime field"),
    ("FP(1, 1)", "not_in_field", "prime field"),
    ("FP(-1).sqrt()", "not_a_square", "not a square"),
    ("NON_SQUARE.sqrt(extend=True)", "not_in_field", "no larger extension"),
    ("NON_SQUARE.nth_root(6)", "not_a_square", "no such root"),
    ("F(2).nth_root(0)", "wrong_order", "not be zero"),
    ("Field(P434)(1).nth_root(2**100, all=True)", "too_large", "limit of 1048576"),
    ("Curve(FP, F(1, 1))", "not_in_field", "prime field"),
    ("Curve(F, 6, 0)", "singular_curve", "B is 0"),
    ("Curve(F, F(1, 1)).change_ring(FP)", "not_in_field", "prime field"),
    ("LOW(P)", "not_in_field", "prime field"),
    ("LOW.lift_x(F(1, 1))", "not_in_field", "prime field"),
    ("G + P", "different_fields", "base_extend"),
    ("LOW.isogeny(P)", "different_fields", "base_extend"),
    ("LOW.isomorphism_to(LOW.quadratic_twist())", "not_isomorphic", "twists"),
    ("LOW.torsion_basis(3)", "not_in_field", "gens and base_extend"),
    ("E.torsion_basis(43)", "wrong_order", "quadratic twist"),
    ("TWIST.torsion_basis(3)", "wrong_order", "divides p - 1"),
    ("TWIST.montgomery_model()", "no_montgomery_model", "no model"),
    ("isowalk.ProductIsogeny((G, G), (G, G), 2)", "different_fields", "base_extend"),
    ("ORDINARY.order()", "not_supersingular", "counting points"),
    ("ORDINARY.gens()", "not_supersingular", "ordinary"),
    ("ORDINARY(0).division_points(2)", "not_supersingular", "ordinary"),
    ("E.set_order(432)", "wrong_order", "this order"),
    ("P.set_order(216)", "wrong_order", "this order"),
    ("P.set_order(multiple=216)", "wrong_order", "does not divide 216"),
    ("E.order(extension_degree=10**9)", "too_large", "from 1 to"),
    ("Curve(Field(P434), 6).points()", "too_large", "limit of 1048576"),
    ("Curve(Field(P434), 6)(0).division_points(2**50)", "too_large", "limit of 1048576"),
    ("E.isogenies_prime_degree(4)", "wrong_order", "not a prime"),
    ("E.isogenies_prime_degree(7)", "not_in_field", "larger field"),
    ("P.tate_pairing(Q, 27, 2)", "p_outside_torsion", "does not divide 27"),
    ("P.tate_pairing(Q, 7, 2)", "wrong_order", "does not divide q"),
    ("P.tate_pairing(Q, 432, 1)", "wrong_order", "unless q is given"),
    ("E.isogeny([P, Q]).kernel_polynomial()", "too_large", "at most 16384"),
    ("PHI + E.identity_morphism()", "different_curves", "do not add"),
    ("Isogeny(E, [(P.x(), 216)])", "wrong_order", "order 216"),
    ("X.derive(ALICE.secret, BOB.public_key[1:])", "wrong_length", "bytes"),
    ("X.derive(ALICE.secret, ALICE.public_key)", "p_outside_torsion", "torsion"),
    ("X.derive(ALICE.secret, bytes(len(BOB.public_key)))", "zero_coordinate", "zero"),
    ("X.derive(Exchange('msidh-32').keygen('alice').secret, BOB.public_key)", "bad_secret", "over msidh-32"),
    ("Exchange(X.params, 'tersidh').derive(ALICE.secret, BOB.public_key)", "bad_secret", "in msidh"),
    ("X.keygen('bob', secret=ALICE.secret)", "bad_secret", "other role"),
    ("X.keygen('alice', secret=2**200)", "bad_secret", "range"),
    ("X.keygen('alice', mask=2)", "bad_mask", "mask"),
    ("X.points(b'')", "wrong_length", "0 bytes"),
    ("X.key_of(P, Q)", "different_fields", "different field"),
    ("isowalk.ParameterSet(json='{')", "bad_parameters", "JSON"),
    ("isowalk.generate(alice=65537, bob=3)", "order_not_smooth", "limit of 65535"),
]

MISUSES = [
    ("Field(-5)", ValueError, "negative"),
    ("Field(431.0)", TypeError, "SupportsIndex"),
    ("Field('431')", TypeError, "SupportsIndex"),
    ("Field(431, 'abacus')", ValueError, "abacus"),
    ("F(1.5)", TypeError, "float"),
    ("F(1) + 1.5", TypeError, "float"),
    ("int(F(1, 1))", ValueError, "prime field"),
    ("Curve(None, 6)", TypeError, "None"),
    ("E(1)", TypeError, "is 0"),
    ("E([1])", ValueError, "two coordinates"),
    ("P + 1", TypeError, "is 0"),
    ("P.set_order()", ValueError, "multiple"),
    ("PHI(1)", TypeError, "is 0"),
    ("E.base_extend(FP)", ValueError, "change_ring"),
    ("F(1) < FOREIGN.x()", TypeError, "different fields"),
    ("P * Q", TypeError, "Point"),
    ("E.torsion_basis(-27)", ValueError, "negative"),
    ("E.isogeny(None)", TypeError, "None"),
    ("E.isogeny([P, 3])", TypeError, "Point"),
    ("E.isogeny(P, strategy='lucky')", ValueError, "lucky"),
    ("E.isogeny(P, algorithm='lucky')", ValueError, "factored"),
    ("E.isogeny(P, model='short_weierstrass')", ValueError, "montgomery"),
    ("P.log([P, Q, P])", TypeError, "Point"),
    ("~PHI", ValueError, "degree 1"),
    ("MontgomeryModel(F, [1, 2, 3])", ValueError, "a1, a2"),
    ("Exchange('absent')", ValueError, "absent"),
    ("Exchange('msidh-32\\0')", ValueError, "null"),
    ("Exchange(5)", TypeError, "int"),
    ("Exchange('msidh-32', scheme='rsa')", ValueError, "rsa"),
    ("Exchange('msidh-32', threads=0)", ValueError, "threads"),
    ("Exchange('msidh-32', threads=10**6)", ValueError, "threads"),
    ("X.keygen()", ValueError, "needs a role"),
    ("X.keygen('eve')", ValueError, "eve"),
    ("X.keygen('alice', secret=-1)", ValueError, "non-negative"),
    ("X.keygen('alice', secret=1.5)", TypeError, "the secret"),
    ("X.keygen('alice', secret=b'12')", TypeError, "bytes"),
    ("X.keygen('alice', secret=[[[1]]])", TypeError, "the secret"),
    ("Exchange('sidh-p434').keygen('alice', mask=1)", ValueError, "no mask"),
    ("X.derive(ALICE.secret, BOB.public_key.hex())", TypeError, "bytes"),
    ("X.derive(ALICE.secret, BOB.public_key, validate='some')", ValueError, "validate"),
    ("X.derive(ALICE.secret, BOB.public_key, password='x')", ValueError, "no password"),
    ("X.sign(ALICE.secret, b'')", ValueError, "has no sign"),
    ("Exchange('csidh-512').basis('alice')", ValueError, "no bases"),
    ("isowalk.generate()", TypeError, "lambda_"),
    ("isowalk.generate(1000)", ValueError, "lambda_"),
    ("isowalk.compare('msidh-32', rounds=-1)", ValueError, "rounds"),
]


@pytest.mark.parametrize("call, cause, phrase", REFUSALS, ids=[case[0] for case in REFUSALS])
def test_refusal(call, cause, phrase):
    with pytest.raises(isowalk.Refusal, match=phrase) as caught:
        eval(call)
    assert isinstance(caught.value, ValueError)
    assert caught.value.cause == pickle.loads(pickle.dumps(caught.value)).cause == cause


@pytest.mark.parametrize("call, kind, phrase", MISUSES, ids=[case[0] for case in MISUSES])
def test_misuse(call, kind, phrase):
    with pytest.raises(kind, match=phrase):
        eval(call)


def test_an_ordinary_curve_has_isogenies_and_no_duals():
    K = next(T for A in range(7, 99) if (T := Curve(F, F(A, 1)).random_point(1)).order() % 5 == 0)
    phi = K.curve().isogeny(K.order() // 5 * K)
    with pytest.raises(isowalk.Refusal, match="ordinary"):
        phi.dual()


def test_a_wrong_unchecked_order_changes_no_result():
    for wrong in (1, 216, 431, 864):
        K = E(P.xy())
        K.set_order(wrong, check=False)
        assert E.isogeny(K).degree() == K.order() == 432


def test_two_backends_do_not_mix():
    if len(isowalk.backends()) == 1:
        pytest.skip("this CPU runs one backend")
    with pytest.raises(isowalk.Refusal, match="different backends"):
        Field(P434)(1) + Field(P434, "generic")(1)
