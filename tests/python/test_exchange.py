"""Exchange, sets and comparisons, against the oracle's vectors."""

import pickle

import pandas
import pytest
from support import params, vector

import isowalk
from isowalk import Exchange, ParameterSet

ROLES = {"alice": "bob", "bob": "alice"}


def integers(text):
    return [int(part, 0) for part in text.split(",")]


def j_of(x, key):
    return x.points(key)[0].curve().j_invariant().to_bytes().hex()


@pytest.mark.parametrize("name", ["sidh-p434", "msidh-l8", "msidh-32", "msidh-p-above", "twice-odd", "prime-powers"])
def test_vectors_by_the_exchange_and_by_the_toolkit(name):
    x = Exchange(params(name))
    for case in vector(f"exchange/{name}.json")["cases"][:2]:
        for role, peer in ROLES.items():
            secret, mask = int(case[role]["secret"], 0), case[role].get("mask")
            keys = x.keygen(role, secret=secret, mask=int(mask, 0) if x.scheme == "msidh" else None)
            peer_key = bytes.fromhex(case[peer]["public_key"])
            assert j_of(x, keys.public_key) == case[role]["j"]
            assert x.derive(keys.secret, peer_key).hex() == case["shared"]
            assert x.key_of(*x.points(peer_key)) == peer_key

            for (P, Q), j in [(x.basis(role), case[role]["j"]), (x.points(peer_key), case["shared"])]:
                assert P.curve().isogeny(P + secret * Q).codomain().j_invariant().to_bytes().hex() == j
            assert x.basis(role)[0].curve() == x.curve()


def test_vectors_with_secret_degrees():
    cases = vector("secret-degrees/msidh-l8.json")["cases"]
    assert {case["scheme"] for case in cases} == {"tersidh", "binsidh", "mdsidh"}
    for case in cases:
        x = Exchange(params("msidh-l8"), scheme=case["scheme"])
        for role, peer in ROLES.items():
            text = case[role]["secret"]
            for secret in (text, integers(text) if x.scheme == "mdsidh" else [int(digit) for digit in text]):
                keys = x.keygen(role, secret=secret, mask=integers(case[role]["mask"]))
                assert j_of(x, keys.public_key) == case[role]["j"]
                assert x.derive(keys.secret, bytes.fromhex(case[peer]["public_key"])).hex() == case["shared"]


def test_vectors_of_pqdh_and_the_pakes():
    seen = set()
    for case in vector("protocols/msidh-l16.json")["cases"]:
        for scheme in case["schemes"]:
            seen.add(scheme)
            x, (own, peer) = Exchange(params("msidh-l16"), scheme, weak_password=True), case["users"]
            secret = x.keygen(secret=own["secret"]).secret
            extra = {key: case[key] for key in ("password", "counter") if case.get(key) is not None}
            assert x.derive(secret, bytes.fromhex(peer["public_key"]), **extra).hex() == case["shared"]
    assert len(seen) == 5


@pytest.mark.parametrize("name", ["csidh-512", "ctidh-512"])
def test_csidh_and_ctidh(name):
    x, case = Exchange(name), vector(name + ".json")["cases"][0]
    keys = x.keygen(secret=case["secret"])
    assert keys.public_key.hex() == case["public_key"]
    assert x.derive(keys.secret, bytes.fromhex(case["peer_key"])).hex() == case["shared"]
    assert x.curve().A == 0 and x.curve().base_field().characteristic().bit_length() == 511


@pytest.mark.parametrize("scheme", [name for name in isowalk.schemes() if name != "sqisign"])
def test_every_scheme_runs_and_exports(scheme):
    own = {
        "csidh": "csidh-512",
        "ctidh": "ctidh-512",
        "poke": "poke-128",
        "sike": "sidh-p434",
        "signature": "sidh-p434",
    }
    over = own.get(scheme, params("msidh-l8"))
    x = Exchange(over, scheme=scheme, strategy="balanced", formula="velu", threads=2)
    has_roles = scheme.endswith("sidh") and scheme != "csidh"
    first, second = (x.keygen(role if has_roles else None) for role in ROLES)
    far, exported = pickle.loads(pickle.dumps((x, first.secret.reveal_vartime())))
    keys = isowalk.Keys(isowalk.Secret(over, scheme, first.secret.role, exported), first.public_key)
    assert x.security in repr(far) and len(x.security) > 20
    assert first.secret.reveal_vartime() not in repr(first) + repr(first.secret)
    x.validate(keys.public_key, keys.secret.role)
    if scheme in ("sike", "fo", "poke"):
        ciphertext, shared = x.encapsulate(first.public_key)
        assert far.decapsulate(keys.secret, ciphertext) == shared != x.decapsulate(second.secret, ciphertext)
    elif scheme == "signature":
        signature = far.sign(keys.secret, "é")
        assert x.verify(first.public_key, "é".encode(), signature)
        with pytest.raises(isowalk.Refusal):
            x.verify(first.public_key, "e", signature)
    else:
        extra = {"password": isowalk.generate_password()} if scheme.startswith("pake") else {}
        shared = far.derive(keys.secret, second.public_key, **extra)
        assert type(shared) is bytes and shared == x.derive(second.secret, memoryview(first.public_key), **extra)
        session = x.session_key(first.public_key, second.public_key, shared)
        assert len(session) == 32 and session == x.session_key(second.public_key, first.public_key, shared)


def test_invalid_keys_are_refused():
    x = Exchange(params("msidh-l8"))
    causes = set()
    for case in vector("invalid/msidh-l8.json")["cases"]:
        with pytest.raises(isowalk.Refusal) as caught:
            x.derive(x.keygen(case["receiver"]).secret, bytes.fromhex(case["public_key"]))
        causes.add(caught.value.cause)
    assert {"p_order_too_small", "dependent_points", "wrong_pairing"} <= causes


def test_compression():
    x = Exchange("sidh-p434")
    alice, bob = x.keygen("alice"), x.keygen("bob")
    small = x.compress(bob.public_key, "bob")
    assert len(small) < len(bob.public_key)
    assert x.derive(alice.secret, x.decompress(small, "bob")) == x.derive(bob.secret, alice.public_key)


@pytest.mark.parametrize("backend", isowalk.backends())
def test_a_backend_changes_no_key(backend):
    x = Exchange("sidh-p434", backend=backend)
    assert x.backend == backend
    assert x.keygen("bob", secret=5).public_key == Exchange("sidh-p434").keygen("bob", secret=5).public_key
    assert x.curve() == Exchange("sidh-p434").curve()


def test_generation(tmp_path):
    made = isowalk.generate(alice=2**8, bob=[(3, 4), 5], name="mine", seed=b"1")
    assert made == isowalk.generate(alice="2^8", bob=405, name="mine", seed="31") != made.walk_on("mine")
    assert (made.name, made.degree("alice"), made.factors("bob")) == ("mine", 256, [(3, 4), (5, 1)])
    assert (made.p + 1) % (256 * 405) == 0 and made.check()["warnings"]

    path = tmp_path / "é.json"
    path.write_bytes(b"\xef\xbb\xbf" + made.to_json().replace("\n", "\r\n").encode())
    assert made == ParameterSet(path) == ParameterSet(json=made.to_json()) == Exchange(str(path)).params
    kept = pickle.dumps(Exchange(path))
    path.unlink()
    assert pickle.loads(kept).curve().is_supersingular()

    assert isowalk.generate(8).check()["strength"] >= 8
    assert Exchange(isowalk.generate(factors_per_side=5, scheme="tersidh")).scheme == "tersidh"
    assert "is broken" in isowalk.generate(8, start="a6").security


def test_compare_gives_rows_that_pandas_takes():
    frame = pandas.DataFrame(isowalk.compare(params("msidh-l8")))
    assert len(frame) == len(isowalk.strategies()) * len(isowalk.formulas())
    assert (frame.seconds > 0).all() and frame["mul"].dtype.kind == "i"
    velu = frame[frame.formula == "velu"].set_index("strategy").cost
    assert velu["optimal"] < velu["multiplication"]
    (row,) = isowalk.compare("msidh-128", strategies=["optimal"], formulas=["auto"], rounds=0)
    assert (row["seconds"], row["bits"], row["scheme"]) == (None, 5911, "msidh")
