"""Times the Python package in turn with Sage, the command or the headers. A ratio is the median of the turns' ratios.

python bench/python_bench.py sage [TURNS]
python bench/python_bench.py compose
python bench/python_bench.py command PATH_TO_ISOWALK [TURNS]
python bench/python_bench.py sqisign PATH_TO_BENCH_THETA [TURNS]
python bench/python_bench.py poke PATH_TO_BENCH_POKE [TURNS]
"""

import json
import secrets
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from itertools import product
from statistics import median
from typing import Any

import isowalk
from isowalk.sage import to_sage

ROUNDS = {"sidh-p434": 21, "sidh-p751": 7, "msidh-p992": 1, "tersidh-128": 1, "msidh-p2017": 1}
Turn = Callable[[], tuple[float, float]]


def report(label: str, turn: Turn, turns: int) -> None:
    times = [turn() for _ in range(turns)]
    ours, theirs = (median(column) for column in zip(*times, strict=True))
    ratio = median(other / own for own, other in times)
    print(f"{label:18} {1000 * ours:10.2f} ms against {1000 * theirs:10.2f} ms: {ratio:.3f} times as fast", flush=True)


def isogeny_and_images(K: Any, R: Any, S: Any, **options: str) -> tuple[float, Any]:
    start = time.perf_counter()
    phi = K.curve().isogeny(K, **options)
    phi(R), phi(S)
    return time.perf_counter() - start, phi.codomain().j_invariant()


def turn_with_sage(exchange: isowalk.Exchange, is_bare: bool) -> tuple[float, float]:
    """Bob's whole degree. Sage is told the kernel's order. A bare point has forgotten its basis, and so that order."""
    degree = exchange.params.degree("bob")
    P, Q = exchange.basis("bob")
    points = [P + secrets.randbelow(degree) * Q, *exchange.basis("alice")]
    if is_bare:
        points[0] = P.curve()(points[0].xy())
    ours, j = isogeny_and_images(*points)
    K, R, S = map(to_sage, points)
    K.set_order(degree, check=False)
    theirs, sage_j = isogeny_and_images(K, R, S, algorithm="factored")
    assert to_sage(j) == sage_j
    return ours, theirs


def composing(count: int) -> float:
    """So many isogenies, one at a time, with the degree and an image of the whole."""
    P, Q = isowalk.Exchange("sidh-p434").basis("bob")
    step = P.curve().isogeny(P.order() // 3 * P)
    steps, whole = (step, step.dual()), isowalk.Isogeny(P.curve())
    start = time.perf_counter()
    for k in range(count):
        whole = steps[k % 2] * whole
    whole.degree(), whole(Q)
    return time.perf_counter() - start


def one_exchange(exchange: isowalk.Exchange) -> float:
    start = time.perf_counter()
    alice, bob = exchange.keygen("alice"), exchange.keygen("bob")
    assert exchange.derive(alice.secret, bob.public_key) == exchange.derive(bob.secret, alice.public_key)
    return time.perf_counter() - start


def turn_with_command(command: str, exchange: isowalk.Exchange, rounds: int) -> tuple[float, float]:
    ours = median(one_exchange(exchange) for _ in range(rounds))
    arguments = ["exchange", "--json", "--threads", "1", "--params", exchange.params.name, "--rounds", str(rounds)]
    output = subprocess.run([command, *arguments], capture_output=True, check=True).stdout
    return ours, json.loads(output)["seconds"]["total"]


def turn_with_headers(benchmark: str, name: str, work: str) -> tuple[float, float]:
    """Both give the mean of many calls, each with a message as long as a key."""
    exchange = isowalk.Exchange(name)
    keys = exchange.keygen()
    calls: dict[str, Callable[[], object]] = {"keygen": exchange.keygen}
    if exchange.scheme == "poke":
        calls["encapsulate"] = partial(exchange.encapsulate, keys.public_key)
        calls["decapsulate"] = partial(exchange.decapsulate, keys.secret, exchange.encapsulate(keys.public_key)[0])
    else:
        calls["sign"] = partial(exchange.sign, keys.secret, keys.public_key)
        calls["verify"] = partial(
            exchange.verify, keys.public_key, keys.public_key, exchange.sign(keys.secret, keys.public_key)
        )
    count, seconds = timeit.Timer(calls[work]).autorange()
    options = ["--benchmark_format=json", f"--benchmark_filter=^{work}/{name}/{exchange.backend}"]
    output = subprocess.run([benchmark, *options], capture_output=True, check=True).stdout
    return seconds / count, json.loads(output)["benchmarks"][0]["real_time"] / 1e6


def main() -> None:
    match sys.argv[1:]:
        case ["sage", *turns]:
            for name, is_bare in product(("sidh-p434", "msidh-p992"), (False, True)):
                turn = partial(turn_with_sage, isowalk.Exchange(name), is_bare)
                report(name + ", bare" * is_bare, turn, int(turns[0]) if turns else 5)
        case ["compose"]:
            for count in (1000, 10_000, 100_000):
                print(f"{count:7} isogenies: {1000 * median(composing(count) for _ in range(5)):8.2f} ms")
        case ["command", command, *turns]:
            for name, rounds in ROUNDS.items():
                exchange = isowalk.Exchange(name)
                one_exchange(exchange)  # The command, too, prepares its validation before it starts the clock.
                report(name, partial(turn_with_command, command, exchange, rounds), int(turns[0]) if turns else 7)
        case ["poke" | "sqisign" as scheme, benchmark, *turns]:
            works = ("encapsulate", "decapsulate") if scheme == "poke" else ("sign", "verify")
            for name, work in product((f"{scheme}-{level}" for level in (128, 192, 256)), ("keygen", *works)):
                turn = partial(turn_with_headers, benchmark, name, work)
                report(f"{name} {work}", turn, int(turns[0]) if turns else 7)
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
