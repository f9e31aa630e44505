"""A secret serves one exchange, and stays in the process."""

import copy
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import VECTORS, params

import isowalk
from isowalk import Exchange, Keys, Refusal


def cause_of(call, *arguments, **options):
    try:
        call(*arguments, **options)
    except Refusal as refusal:
        return refusal.cause
    return None


def adaptive_attack(x, kept):
    """Each crafted key passes full validation, and moves one direction at one factor."""
    honest = x.keygen("bob")
    expected = x.derive(honest.secret, kept.public_key)
    P, Q = x.points(honest.public_key)
    N, digits = x.params.degree("alice"), ""
    for prime, exponent in x.params.factors("alice"):
        q = prime**exponent
        shift = (2 if prime == 2 else 1) * (N // q) * pow(N // q, -1, q) * Q
        if x.derive(kept.secret, x.key_of(P + shift, Q + shift)) != expected:
            digits += "1"
        else:
            digits += "0" if x.derive(kept.secret, x.key_of(P, Q + shift)) == expected else "2"
    return digits


def test_the_adaptive_attack_needs_allow_reuse():
    lenient = Exchange(params("msidh-l8"), "tersidh", allow_reuse=True)
    kept = lenient.keygen("alice")
    assert adaptive_attack(pickle.loads(pickle.dumps(lenient)), kept) == kept.secret.reveal_vartime()
    assert cause_of(adaptive_attack, Exchange(lenient.params, "tersidh"), kept) == "secret_reused"


@pytest.mark.parametrize("scheme", ["pake-p", "pake-tb-p"])
def test_a_precomputing_pake_is_no_oracle_for_its_passwords_isogeny(scheme):
    # At 3, the altered key has the password's kernel for just one shift, so a refusal would give a digit away.
    x, password, outcomes = Exchange("sidh-p434", scheme), isowalk.generate_password(), set()
    for k in range(3):
        own = x.keygen()
        P, Q = x.points(own.public_key)
        shift = 3**136 * Q
        outcomes.add(cause_of(x.derive, own.secret, x.key_of(P - k * shift, Q + shift), password=password))
    assert outcomes == {None}


def test_every_copy_shares_the_binding():
    x = Exchange(params("msidh-l8"))
    keys, first, second = x.keygen("alice"), x.keygen("bob"), x.keygen("bob")
    copies = [keys.secret, copy.copy(keys.secret), copy.deepcopy([keys])[0].secret]
    copies += [x.keygen(secret=keys.secret).secret, isowalk.Secret(x.params, None, None, keys.secret)]
    shared = x.derive(keys.secret, first.public_key)
    for secret in copies:
        assert cause_of(x.derive, secret, second.public_key) == "secret_reused"
        assert x.derive(secret, first.public_key) == shared


def test_of_many_threads_one_succeeds():
    x = Exchange("sidh-p434")
    peers = [x.keygen("bob").public_key for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        for _ in range(10):
            causes = list(pool.map(cause_of, [x.derive] * 8, [x.keygen("alice").secret] * 8, peers))
            assert causes.count("secret_reused") == 7 and None in causes


def test_secrets_are_saved_and_not_pickled(tmp_path):
    x = Exchange(params("msidh-l8"), "mdsidh")
    keys = x.keygen("alice")
    for value in (keys, keys.secret):
        for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
            with pytest.raises(TypeError, match="Keys.save"):
                pickle.dumps(value, protocol)
    keys.save(tmp_path / "a")
    loaded = Keys.load(tmp_path / "a.key")
    assert (loaded.public_key, loaded.secret.reveal_vartime()) == (keys.public_key, keys.secret.reveal_vartime())
    x.derive(loaded.secret, x.keygen("bob").public_key)
    assert "bound_to" in json.loads((tmp_path / "a.key").read_text())
    for secret in (keys.secret, Keys.load(tmp_path / "a.key").secret):
        assert cause_of(x.derive, secret, x.keygen("bob").public_key) == "secret_reused"
    with pytest.raises(ValueError, match="already exists"):
        keys.save(tmp_path / "a")


def test_stored_pickles_of_every_schemes_secrets_still_load():
    cases = pickle.loads((VECTORS / "python" / "secrets.pickle").read_bytes())
    assert len(cases) == 13
    for x, keys, text, peer, result in cases:
        assert keys.secret.reveal_vartime() == text
        if x.scheme == "sike":
            assert x.decapsulate(keys.secret, peer) == result
        elif x.scheme == "signature":
            assert x.verify(keys.public_key, "m", x.sign(keys.secret, "m"))
        elif x.scheme.startswith("pake"):
            assert cause_of(x.derive, keys.secret, peer, password="horse") == "bad_password"
            assert (
                Exchange(x.params, x.scheme, weak_password=True).derive(keys.secret, peer, password="horse") == result
            )
        else:
            assert x.derive(keys.secret, peer) == result


def test_arguments_are_checked_against_each_other():
    x, password = Exchange(params("msidh-l8"), "pake"), isowalk.generate_password()
    a, b, c = x.keygen(), x.keygen(), x.keygen()
    assert cause_of(x.derive, a.secret, b.public_key, password=password, own_key=c.public_key) == "bad_secret"
    assert cause_of(Keys, a.secret, c.public_key) == "bad_secret"
    shared = x.derive(a.secret, b.public_key, password=password.upper(), own_key=a.public_key)
    assert shared == x.derive(b.secret, a.public_key, password=bytearray(password.encode()))
    assert cause_of(x.session_key, a.public_key, b.public_key, b"") == "wrong_length"
    assert cause_of(x.session_key, shared, a.public_key, b.public_key) == "wrong_length"


def test_a_list_has_one_digit_for_each_factor():
    x = Exchange(isowalk.generate(factors_per_side=8, scheme="tersidh"))
    assert x.keygen("alice", secret=[0, 1, 1, 1, 2, 2, 2, 2]).secret.reveal_vartime() == "01112222"
    for secret in ([11, 11, 2, 2, 2, 2], [[1, 1], 1, 1, 2, 2, 2, 2], ["11", 1, 1, 2, 2, 2, 2], [1] * 7, [1] * 7 + [-1]):
        assert cause_of(x.keygen, "alice", secret=secret) == "bad_secret"
