"""Lifetimes, threads, signals and abuse. Each runs in an interpreter of its own, which must survive."""

import pytest
from support import python

SETUP = """
        import isowalk
        F = isowalk.Field(2**216 * 3**137 - 1)
        E = isowalk.Curve(F, 6)
        P, Q = E.torsion_basis(3**137)
"""


def test_importing_it_imports_no_sage():
    script = "import sys, isowalk; isowalk.sage.to_sage; print([name for name in sys.modules if name[:4] == 'sage'])"
    assert python(script) == "[]\n"


@pytest.mark.parametrize("imports", ["neighbour", "neighbour, isowalk", "isowalk, neighbour"])
def test_importing_it_changes_no_other_modules_exceptions(imports):
    script = f"""
        import {imports}
        try:
            neighbour.fail()
        except Exception as error:
            print(type(error).__name__)
    """
    assert python(script) == "ValueError\n"


def test_values_keep_their_field_alive():
    script = """
        import gc
        phi, z, text = E.isogeny(P), Q.x(), repr(Q.x())
        x = isowalk.Exchange("msidh-32")
        secret, points = x.keygen("alice").secret, x.basis("bob")
        del F, E, P, x
        gc.collect()
        others = [isowalk.Field(2**k - 1)(1, 2) ** 99 for k in (127, 521, 607, 1279)]
        print(phi.dual()(phi(Q)).is_zero(), repr(z * z / z) == text, sum(points).order() > 1, secret.role)
    """
    assert python(SETUP + script) == "True True True alice\n"


def test_threads_share_values_and_free_each_others():
    script = """
        from concurrent.futures import ThreadPoolExecutor
        phi, x = E.isogeny(P), isowalk.Exchange(isowalk.generate(8), threads=2)
        bob = x.keygen("bob")
        def work(k):
            small = isowalk.Curve(isowalk.Field([419, 431, 2**127 - 1][k % 3]), 0)
            alice = x.keygen("alice", secret=k)
            shared = x.derive(alice.secret, bob.public_key)
            return phi(k * Q), E.isogeny(P + k * Q).codomain(), small.random_point(k), shared
        with ThreadPoolExecutor(8) as pool:
            results = list(pool.map(work, range(24)))
        print(results == [work(k) for k in range(24)])
    """
    assert python(SETUP + script) == "True\n"


def test_daemon_threads_may_be_at_work_when_it_ends():
    script = """
        import threading, time
        def forever(work):
            while True:
                work()
        x = isowalk.Exchange("msidh-64")
        for work in (lambda: 3 * P, lambda: E.isogeny(P).dual(), lambda: x.keygen("bob"), lambda: P.x().sqrt):
            threading.Thread(target=forever, args=[work], daemon=True).start()
        class Lingering:
            def __del__(self, sleep=time.sleep):
                sleep(0.4)
        lingering = Lingering()
        time.sleep(0.2)
    """
    assert python(SETUP + script) == ""


LONG_CALLS = {
    "a multiple": ("", "P.__mul__, 1 << 10**9"),
    "generation": ("", "isowalk.generate, 256"),
    "an exchange": ("x = isowalk.Exchange('msidh-128', threads=2)", "x.keygen, 'bob'"),
    "a comparison": ("", "partial(isowalk.compare, rounds=10**6), 'msidh-p992'"),
    "a signature": ("x = isowalk.Exchange('sidh-p751', 'signature', 'generic')", "x.sign, x.keygen().secret, ''"),
    "an isogeny": ("K = isowalk.Exchange('binsidh-192').basis('bob')[0]", "K.curve().isogeny, K"),
    "a basis": ("x = isowalk.Exchange('binsidh-256')", "x.curve().torsion_basis, x.params.degree('bob')"),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_a_long_call_lets_threads_run_and_stops_on_ctrl_c(name):
    # The signal comes from a Python thread. No bytecode runs between the call and the storing of its result, so a
    # result is missing only if the call itself stopped.
    prepare, call = LONG_CALLS[name]
    script = f"""
        import itertools, os, signal, threading
        from functools import partial
        signal.signal(signal.SIGINT, signal.default_int_handler)
        {prepare}
        function, *arguments = {call}
        results = []
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            results.extend(itertools.starmap(function, [arguments]))
        except KeyboardInterrupt:
            print("stopped", results, E.isogeny(P).degree() == 3**137)
    """
    assert python(SETUP + script) == "stopped [] True\n"


def test_no_call_with_any_arguments_crashes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # Keys.save writes there.
    script = """
        import pickle, random, warnings
        import isowalk
        warnings.simplefilter("ignore")  # nanobind warns of an instance that was never initialised.
        class Hostile:
            def __index__(self):
                raise RuntimeError
        F = isowalk.Field(419)
        E, made = isowalk.Curve(F, 0), isowalk.generate(4)
        P, Q = E.torsion_basis(420)
        exchanges = [isowalk.Exchange(made, scheme) for scheme in ("msidh", "tersidh", "pqdh", "pake-p")]
        keys = [x.keygen(role) for x, role in zip(exchanges, ("alice", "bob", None, None))]
        types = [value for name in isowalk.__all__ if isinstance(value := getattr(isowalk, name), type)]
        types.remove(isowalk.Refusal)
        loop = []
        loop.append(loop)
        pool = [F, F(0), F(3, 4), isowalk.Field(2**521 - 1)(1, 2), E, isowalk.Curve(F, 5), P, Q, E(0), E(0, 0), made]
        pool += [E.isogeny(P), isowalk.MontgomeryModel(F, [0, 1]), *exchanges, *keys, *(k.secret for k in keys)]
        low = isowalk.Curve(isowalk.Field(419, degree=1), 0)
        pool += [low, low.A, low.base_field(), *low.gens(), E.quadratic_twist(), *E.quadratic_twist().gens()]
        pool += [2 * low.frobenius_isogeny(), low.isogeny(low(0, 0)), E.isogeny(60 * P).dual()]
        pool += [each.__new__(each) for each in types]
        plain = [None, 0, 1, 2, -1, 420, 2**70, 1.5, "", "alice", "bob", "\\udcff", b"", [], [P, Q], [0, 1], loop]
        plain += [Hostile(), *(k.public_key for k in keys)]
        barred = {"__class__", "__getattribute__", "__delattr__", "__setattr__", "__new__", "__init_subclass__"}
        slow = {"points", "isogenies_prime_degree"}  # Each lists hundreds or thousands.
        rng, returned = random.Random(4), 0
        for _ in range(60_000):
            target = rng.choice(pool + types)
            arguments = [rng.choice(rng.choice([pool, plain])) for _ in range(rng.choice([0, 1, 1, 1, 2, 2, 3]))]
            try:
                name = rng.choice([name for name in dir(type(target)) if name not in barred | slow])
                result = target(*arguments) if isinstance(target, type) else getattr(target, name)(*arguments)
            except (OSError, TypeError, ValueError, ZeroDivisionError, IndexError, RuntimeError, OverflowError):
                continue
            if type(result) in types:
                returned += 1
                is_secret = isinstance(result, isowalk.Secret | isowalk.Keys)
                repr(result if is_secret else pickle.loads(pickle.dumps(result)))
                if len(pool) < 150:
                    pool.append(result)
        print(returned > 500)
    """
    assert python(script) == "True\n"
