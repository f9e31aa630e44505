"""Times every call on elements, points, curves and isogenies in turn with Sage, over Fp2 and Fp at four sizes.

A ratio is the median of the turns' ratios. Sage is stopped at the limit, and the ratio is then a lower bound.
"""

import argparse
import multiprocessing
import re
import signal
import timeit
from importlib import import_module
from itertools import count, product
from math import log
from statistics import geometric_mean, median
from typing import Any

import isowalk
from isowalk.sage import to_sage

SAGE = import_module("passagemath_schemes")

# p = 2^a 3^b 5^c f - 1, and 7 divides p - 1.
PRIMES = {32: (8, 6, 3, 157), 250: (80, 50, 34, 1429), 1500: (497, 313, 214, 4889), 6000: (1997, 1260, 860, 13511)}

# Each case is a statement. One with a | has its operands made afresh before each call, since a side would remember the
# result. Sage is told every order that it could not find as quickly.
ELEMENTS = """
    z + w; z - w; z * w; z / w; -z; ~z; z + 1; 3 * z; z**2; z**n; z == w; z == same; z < w; hash(z); F(5); F(n);
    int(real); z.is_zero(); z.is_square(); square.sqrt(); square.sqrt(all=True); cube.nth_root(3); z.norm(); z.trace();
    F.random_element()
"""
ELEMENTS_OF_FP2 = "z.conjugate(); z.list(); F([3, 4]); power.log(root); root.multiplicative_order()"
READS = """
    P.x(); P.xy(); P[0]; P.curve(); P.is_zero(); P == Q; P < Q; hash(P); E.a_invariants(); E.base_field(); E.zero();
    phi.degree(); phi.domain(); phi.codomain()
"""
CALLS = """
    P + Q; P - Q; -P; 2 * P; 3 * P; n * P; (P + Q).xy(); E(x, y); E(x, y, 1); E.lift_x(x); E.is_x_coord(x);
    E.random_point(); E.quadratic_twist(); d = F.random_element()|E.quadratic_twist(d); E.frobenius_isogeny()(P);
    R = bare(K)|R.order(); R = bare(K)|R.has_order(N); R = bare(K)|R.set_order(N); (3 * P).division_points(3);
    multiple.log(K); K.weil_pairing(L, N); K3.weil_pairing(L3, 3); K.tate_pairing(P, N, 2);
    A = walk()|curve(A); C = fresh()|C.j_invariant(); C = curve(walk())|C.is_supersingular(proof=False);
    C = curve(walk())|C.order(); C = fresh()|C.gens(); C = fresh()|C.montgomery_model();
    C = fresh()|C.isogenies_prime_degree(2); C = fresh()|C.isogenies_prime_degree(3);
    E.is_isomorphic(other); E.isomorphism_to(other); E.automorphisms();
    E.isogeny(K2); E.isogeny(K3); E.isogeny(K4); E.isogeny(K5); R = bare(K3)|E.isogeny(R);
    E.isogeny(origin); R = bare(K2)|E.isogeny(R)(P);
    E.isogeny(K2)(P); E.isogeny(K3)(P); E.isogeny(K5)(P); phi(P); psi * phi; -phi; (phi + phi)(P); phi == twin;
    f = E.isogeny(K2)|f.dual(); f = E.isogeny(K3)|f.dual(); f = E.isogeny(K5)|f.dual();
    f = E.isogeny(K2); R = f(P)|f.dual()(R); f = E.isogeny(K3); R = f(P)|f.dual()(R);
    f = E.isogeny(K5); R = f(P)|f.dual()(R); f = E.isogeny(K5)|f.kernel_polynomial(); steps(2); steps(3);
    E.isogeny(K, algorithm="factored")(P);
    f = E.isogeny(K, algorithm="factored")|f.dual(); E.isogeny(K, algorithm="factored").factors()
"""
CALLS_OVER_FP2 = """
    combination.log([K, L]); C = fresh()|C.torsion_basis(2); C = fresh()|C.torsion_basis(3); T.isogeny(K7)
"""
CALLS_OVER_FP = "E.base_extend(larger)"


def cases(text: str) -> list[str]:
    """A semicolon ends a case, unless an assignment stands before it."""
    found, held = [], ""
    for part in (each.strip() for each in text.split(";")):
        held += part
        if " = " in held and "|" not in held:
            held += "; "
        else:
            found.append(held)
            held = ""
    return found


def our_values(bits: int, degree: int) -> dict[str, Any]:
    a, b, c, f = PRIMES[bits]
    p, N = 2**a * 3**b * 5**c * f - 1, 3**b
    F = isowalk.Field(p, degree=degree)
    start = isowalk.Curve(F, 6)
    E = start.isogeny((p + 1) // 15 * start.gens()[0]).codomain()
    G, H = E.torsion_basis(p + 1) if degree == 2 else (E.gens()[0], 2 * E.gens()[0])
    z, w, K, L = F.random_element(1), F.random_element(2), (p + 1) // N * G, (p + 1) // N * H
    values: dict[str, Any] = {"F": F, "E": E, "z": z, "w": w}
    values |= {"same": z + 1 - 1, "real": F(p // 7), "square": z * z, "cube": z**3}
    values |= {"P": E.random_point(1), "Q": E.random_point(2), "origin": E(0, 0), "K": K, "L": L, "L3": N // 3 * L}
    values |= {f"K{order}": G.order() // order * G for order in (2, 3, 4, 5)}
    values |= {"K2_power": G.order() // 2 ** min(a - 1, 30) * G, "K3_power": (p + 1) // 3 ** min(b, 30) * G}
    values |= {"multiple": p // 7 * K, "combination": p // 7 * K + p // 11 * L, "larger": F.extension(3 - degree)}
    values |= {"other": E.isogeny(values["K3"]).dual().codomain()}
    if degree == 2:
        root, T = K.weil_pairing(L, N), E.quadratic_twist()
        values |= {"root": root, "power": root ** (p // 7), "T": T, "K7": T.torsion_basis(7)[0]}
        values["other"] = next(model for model in (E.montgomery_model(), isowalk.Curve(F, -E.A)) if model != E)
    return values | {"n": p // 3, "N": N}


class Walk:
    """Gives the A of supersingular curves that its side has not met."""

    def __init__(self, start: isowalk.Curve) -> None:
        self.curve, self.seeds = start, count()

    def __call__(self) -> isowalk.Element:
        cofactor = (self.curve.base_field().characteristic() + 1) // 15
        kernels = (cofactor * self.curve.random_point(seed) for seed in self.seeds)
        self.curve = self.curve.isogeny(next(filter(None, kernels))).codomain()
        return self.curve.A


class Side:
    """The names that the cases use, as isowalk's values or as Sage's."""

    def __init__(self, values: dict[str, Any], is_sage: bool) -> None:
        self.is_sage, self.order = is_sage, values["E"].order()
        self.names = {name: self.convert(value) for name, value in values.items()}
        self.lengths = {prime: round(log(values[f"K{prime}_power"].order(), prime)) for prime in (2, 3)}
        E, P = self.names["E"], self.names["P"]
        if is_sage and values["F"].degree() == 1:  # Its first isogeny would prove the prime, for hours at 6000 bits.
            self.names["F"].is_field.set_cache(True, proof=True)
        E.set_order(self.order, num_checks=0)
        for name, value in values.items():
            if isinstance(value, isowalk.Point) and name[0] in "KL":
                self.names[name].set_order(value.order(), check=False)
        phi, walk = E.isogeny(self.names["K3"]), Walk(values["E"])
        self.names |= {"x": P[0], "y": P[1], "phi": phi, "twin": E.isogeny(self.names["K3"])}
        self.names |= {"psi": phi.codomain().isogeny(phi(self.names["K5"])), "steps": self.steps}
        self.names |= {"bare": lambda R: E(R[0], R[1]), "walk": lambda: self.convert(walk())}
        self.names |= {"curve": self.curve, "fresh": self.fresh}

    def convert(self, value: Any) -> Any:
        if not self.is_sage:
            return value
        return SAGE.Integer(value) if type(value) is int else to_sage(value)

    def curve(self, A: Any) -> Any:
        return SAGE.EllipticCurve(A.parent(), [0, A, 0, 1, 0]) if self.is_sage else isowalk.Curve(A.parent(), A)

    def fresh(self) -> Any:
        curve = self.curve(self.names["walk"]())
        curve.set_order(self.order, check=not self.is_sage)
        return curve

    def steps(self, prime: int) -> None:
        """Up to 30 single steps, as a script takes them."""
        K, length = self.names[f"K{prime}_power"], self.lengths[prime]
        for left in reversed(range(length)):
            kernel = prime**left * K
            kernel.set_order(prime, check=False)
            K = K.curve().isogeny(kernel)(K)

    def seconds(self, case: str, limit: float = 0) -> float:
        """Of one call. A quick one is first run to warm up. At the limit, the timer's signal ends the process."""
        setup, _, statement = case.rpartition("|")
        timer = timeit.Timer(statement, globals=self.names)

        def run(calls: int) -> float:
            exec(setup, self.names)
            signal.setitimer(signal.ITIMER_PROF, limit)
            seconds = timer.timeit(calls) / calls
            signal.setitimer(signal.ITIMER_PROF, 0)
            return seconds

        if (first := run(1)) > 0.1:
            return first
        return run(1 if setup else int(0.005 / run(1)) + 1)


def seconds_within(side: Side, case: str, limit: float) -> float | None:
    """In a process of its own, since Sage does not survive an interruption. None if a call reaches the limit."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=lambda: sender.send(side.seconds(case, limit)))
    process.start()
    process.join()
    if process.exitcode not in (0, -signal.SIGPROF):
        raise RuntimeError(f"{case} has failed")
    return float(receiver.recv()) if process.exitcode == 0 else None


def ratio_of(ours: Side, sage: Side, case: str, arguments: argparse.Namespace) -> tuple[float, float, bool]:
    """Our time, the ratio, and whether that is only a bound. A slow case gets one turn."""
    turns: list[tuple[float, float]] = []
    while len(turns) < arguments.turns and (not turns or turns[0][1] < arguments.limit / arguments.turns):
        own = ours.seconds(case)
        limit = max(arguments.limit, 4 * own)
        if (other := seconds_within(sage, case, limit)) is None:
            return own, limit / own, True
        turns.append((own, other))
    return median(own for own, _ in turns), median(other / own for own, other in turns), False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bits", type=int, nargs="+", choices=PRIMES, default=list(PRIMES))
    parser.add_argument("--degrees", type=int, nargs="+", choices=(2, 1), default=[2, 1])
    parser.add_argument("--only", default="", help="a regular expression for the cases")
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--limit", type=float, default=1, help="seconds, or four times our time if that is more")
    arguments = parser.parse_args()
    SAGE.proof.all(False)
    for bits, degree in product(arguments.bits, arguments.degrees):
        values = our_values(bits, degree)
        ours, sage = (Side(values, is_sage) for is_sage in (False, True))
        groups = {
            "elements": cases(ELEMENTS) + cases(ELEMENTS_OF_FP2) * (degree == 2),
            "reads": cases(READS),
            "calls": cases(CALLS) + cases(CALLS_OVER_FP2 if degree == 2 else CALLS_OVER_FP),
        }
        for group, every in groups.items():
            ratios, label = [], f"{bits:4} Fp{'2' if degree == 2 else ' '}"
            for case in (case for case in every if re.search(arguments.only, case)):
                own, ratio, is_bound = ratio_of(ours, sage, case, arguments)
                ratios.append(ratio)
                print(f"{label} {case:66} {1e6 * own:12.2f} us {'>' if is_bound else ' '}{ratio:8.2f}", flush=True)
            if ratios:
                summary = (
                    f"least {min(ratios):.2f}, median {median(ratios):.2f}, geometric mean {geometric_mean(ratios):.2f}"
                )
                print(f"{label} {len(ratios)} {group}: {summary}\n", flush=True)


if __name__ == "__main__":
    main()
