import pickle

import pytest
from support import vector

from isowalk import Exchange, Refusal


def fields(case):
    return [bytes.fromhex(case[name]) for name in ("public_key", "message", "signature")]


@pytest.mark.parametrize("name", ["sqisign-128", "sqisign-192", "sqisign-256"])
def test_it_gives_the_known_verdicts(name):
    scheme, known = Exchange(name), vector(f"sqisign/{name}.json")
    assert scheme.scheme == "sqisign" and "unbroken" in scheme.security
    for case in known["cases"] + known["altered"]:
        if case.get("valid", True):
            assert scheme.verify(*fields(case)) is True
        else:
            with pytest.raises(Refusal):
                scheme.verify(*fields(case))


def test_a_prepared_key_outlives_its_exchange_and_pickles():
    key, message, signature = fields(vector("sqisign/sqisign-128.json")["cases"][1])
    prepared = pickle.loads(pickle.dumps(Exchange("sqisign-128").prepare(key)))
    assert prepared.verify(message, signature)
    with pytest.raises(Refusal, match="does not match"):
        prepared.verify(message + b"!", signature)
    with pytest.raises(Refusal, match="a key has 83"):
        Exchange("sqisign-128").prepare(key[1:])


def test_it_says_that_it_cannot_sign():
    with pytest.raises(ValueError, match="only verifies"):
        Exchange("sqisign-128").keygen()
