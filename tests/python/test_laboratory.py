"""Strategies as Python functions, cost models and plans."""

import json
import pickle

import pytest
from support import VECTORS, params, python

import isowalk
from isowalk import Curve, Exchange, Field

SET = params("msidh-l8")


def halves(steps):
    return len(steps) // 2


def largest_first(steps):
    ordered = sorted(steps, key=lambda step: -step.degree * (step.degree % 2))
    return ordered[:1], ordered[1:]


def counts(row):
    return row["mul"], row["sqr"], row["add"], row["cost"]


@pytest.mark.parametrize("name", [SET, "csidh-512", "ctidh-512", "sqisign-128"], ids=str)
def test_a_function_counts_as_the_strategy_that_it_copies(name):
    named, own = isowalk.compare(name, strategies=["balanced", halves], formulas=["velu"])
    assert counts(named) == counts(own) and own["strategy"] == "halves"
    assert 0 < own["cpu_seconds"] < 1.5 * own["seconds"]
    assert isowalk.plan(name, halves) == isowalk.plan(name, "balanced")


def test_a_function_may_reorder_and_sees_the_costs():
    plan = isowalk.plan(SET, largest_first)
    assert plan["bob"]["degrees"] == sorted(plan["bob"]["degrees"], reverse=True)
    seen = []
    isowalk.plan("sidh-p434", lambda steps: seen.append(steps[0]) or 1, costs={"sqr": 0.5, "add": 0.25})
    assert (seen[-1].degree, seen[-1].multiply, seen[-1].evaluate) == (3, 8 + 2 + 2, 4 + 1 + 1)


def test_no_strategy_plan_or_costs_change_a_key(tmp_path):
    (tmp_path / "plan.json").write_text(json.dumps(isowalk.plan(SET, largest_first)))
    (tmp_path / "costs.json").write_text(json.dumps(isowalk.costs(SET)))
    expected = Exchange(SET).keygen("bob", secret=12345, mask=1).public_key
    choices = [{"strategy": halves}, {"strategy": largest_first}, {"plan": isowalk.plan(SET, "table")}]
    choices += [{"plan": tmp_path / "plan.json", "costs": str(tmp_path / "costs.json")}]
    choices += [{"costs": each} for each in ("count", "backend", "measure", {"add": 2})]
    exchanges = [Exchange(SET, **choice) for choice in choices]
    for path in tmp_path.iterdir():
        path.unlink()
    for exchange in exchanges:
        assert pickle.loads(pickle.dumps(exchange)).keygen("bob", secret=12345, mask=1).public_key == expected


@pytest.mark.parametrize("name", ["poke-128", "sqisign-128", "csidh-512"])
def test_every_family_takes_a_function(name):
    calls = []
    exchange = Exchange(name, strategy=lambda steps: calls.append(1) or (steps[1::2], steps[::2]), costs="count")
    keys = exchange.keygen()
    assert calls and Exchange(name).keygen(secret=keys.secret).public_key == keys.public_key
    if name.startswith("sqisign"):
        assert Exchange(name).verify(keys.public_key, "text", exchange.sign(keys.secret, "text"))
    if name.startswith("poke"):
        ciphertext, shared = exchange.encapsulate(keys.public_key)
        assert (
            Exchange(name).decapsulate(keys.secret, ciphertext)
            == exchange.decapsulate(keys.secret, ciphertext)
            == shared
        )


def test_the_toolkit_takes_a_function():
    E = Curve(Field(431), 6)
    P, Q = E.torsion_basis(432)
    assert E.isogeny(P, strategy=largest_first)(Q) == E.isogeny(P)(Q)
    tau = E.isogeny(144 * P)
    kernel = [(27 * T, tau(27 * T)) for T in (P, Q)]
    assert (
        isowalk.ProductIsogeny(*kernel, 2, strategy=halves).codomain() == isowalk.ProductIsogeny(*kernel, 2).codomain()
    )


def test_a_plan_is_a_row():
    rows = isowalk.compare(SET, strategies=["table"], formulas=["auto"], plan=isowalk.plan(SET, "table"), rounds=0)
    assert [row["strategy"] for row in rows] == ["table", "imported"] and counts(rows[0]) == counts(rows[1])
    assert rows[0]["cpu_seconds"] is None


@pytest.mark.parametrize("name", ["sidh-p434", "msidh-p992", "csidh-512", "ctidh-512", "sqisign-128"])
def test_additions_have_a_price(name):
    def row(costs):
        return isowalk.compare(name, strategies=["optimal"], formulas=["auto"], rounds=0, costs=costs)[0]

    free, dear = row(None), row({"add": 3})
    assert free["cost"] == pytest.approx(free["mul"] + 0.8 * free["sqr"])
    assert dear["cost"] == pytest.approx(dear["mul"] + 0.8 * dear["sqr"] + 3 * dear["add"])
    assert dear["cost"] <= (free["cost"] + 3 * free["add"]) * 1.01
    assert name != "msidh-p992" or dear["add"] < free["add"]


def test_a_stored_cost_file_prices_no_additions():
    stored = isowalk.costs(SET, VECTORS / "lab" / "costs.json")
    assert (stored["add"], stored["karatsuba_length"]) == (0, 4) and 0 < isowalk.costs(SET)["add"] < 1


@pytest.mark.parametrize(
    "options, kind, phrase",
    [
        ({"strategy": lambda steps: 0}, ValueError, "runs first"),
        ({"strategy": len}, ValueError, "runs first"),
        ({"strategy": lambda steps: None}, TypeError, "must return"),
        ({"strategy": lambda steps: (steps, [])}, isowalk.Refusal, "empty"),
        ({"strategy": lambda steps: (steps, steps)}, isowalk.Refusal, "once"),
        ({"strategy": lambda steps: (steps[:1], steps[:1])}, isowalk.Refusal, "once"),
        ({"strategy": lambda steps: (steps[1:], steps[:1])}, isowalk.Refusal, "degree 2 before"),
        ({"strategy": lambda steps: 1 / 0}, ZeroDivisionError, "zero"),
        ({"strategy": halves, "plan": {}}, TypeError, "not both"),
        ({"costs": {"addition": 1}}, isowalk.Refusal, 'unknown field "addition"'),
        ({"costs": {"add": -1}}, isowalk.Refusal, "add must be"),
        ({"costs": "absent"}, OSError, "absent"),
        ({"costs": 3}, TypeError, "int"),
        ({"plan": {}}, isowalk.Refusal, "format"),
        ({"plan": VECTORS / "lab" / "plan.json"}, isowalk.Refusal, "degree"),
    ],
)
def test_wrong_choices(options, kind, phrase):
    with pytest.raises(kind, match=phrase):
        Exchange("sidh-p610", **options)


@pytest.mark.parametrize(
    "call", ["Exchange('sidh-p434', strategy=slow)", "x.sign(secret, Slow())", "field(Slow())", "Exchange(Slow())"]
)
def test_a_callback_may_wake_while_the_interpreter_ends(call):
    script = f"""
        import threading, time
        from isowalk import Exchange, Field
        x, field, entered = Exchange("sqisign-128"), Field(431), threading.Event()
        secret = x.keygen().secret
        def slow(*arguments):
            entered.set()
            while True:
                time.sleep(0.01)
        class Slow:
            read = __fspath__ = {"__index__" if "field" in call else "tell"} = slow
            def seekable(self):
                return True
        class Lingering:
            def __del__(self, sleep=time.sleep):
                sleep(0.3)
        time.lingering = Lingering()
        threading.Thread(target=lambda: {call}, daemon=True).start()
        assert entered.wait(60)
    """
    assert python(script) == ""


def test_a_function_may_be_at_work_or_alive_when_the_interpreter_ends():
    script = """
        import isowalk, threading, time
        kept = isowalk.Exchange("csidh-512", strategy=lambda steps: 1)
        def forever():
            while True:
                isowalk.Exchange("sidh-p434", strategy=lambda steps: len(steps) // 2)
        for _ in range(3):
            threading.Thread(target=forever, daemon=True).start()
        time.sleep(0.2)
    """
    assert python(script) == ""
