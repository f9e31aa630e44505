"""What the tests share: paths, primes, vectors and other interpreters."""

import json
import subprocess
import sys
import textwrap
from pathlib import Path

import isowalk

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(isowalk.__file__).parents[2]
VECTORS = ROOT / "tests" / "vectors"
P434 = 2**216 * 3**137 - 1
P900 = (
    2**300 * 3**190 * 5**120 * 7 * 11 * 13 * 1009 * 211 - 1
)  # Too large for a short isogeny to have its anchor's sign.


def vector(name):
    return json.loads((VECTORS / name).read_text(encoding="utf-8"))


def params(name):
    return name if name in isowalk.built_in_sets() else VECTORS / "params" / f"{name}.json"


def python(script, timeout=120):
    """Runs a script in an interpreter of its own, which must end cleanly. Returns its output."""
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(script)], capture_output=True, text=True, timeout=timeout
    )
    assert (done.returncode, done.stderr) == (0, ""), f"status {done.returncode}: {done.stderr}"
    return done.stdout


def divisors(n):
    return [d for d in range(1, n + 1) if n % d == 0]


def subgroups(P, Q, n):
    """Each subgroup of (Z/n)^2 once, as its order and two generators in Hermite's form."""
    for a in divisors(n):
        for d in divisors(n):
            for b in range(d):
                if n // a * b % d == 0:
                    yield n * n // (a * d), [a * P + b * Q, d * Q]


def supersingular_curves(field):
    """One for each j-invariant."""
    curves = [isowalk.Curve(field, 0)]
    seen = {curves[0].j_invariant()}
    for curve in curves:
        P, Q = curve.torsion_basis(2)
        for codomain in (curve.isogeny(T).codomain() for T in (P, Q, P + Q)):
            if codomain.j_invariant() not in seen:
                seen.add(codomain.j_invariant())
                curves.append(codomain)
    return curves


def all_elements(field):
    p = field.characteristic()
    return [field(real, imag) for real in range(p) for imag in range(p if field.degree() == 2 else 1)]


def all_curves(field):
    return [isowalk.Curve(field, A) for A in all_elements(field) if A * A != 4]


def all_points(curve):
    return [curve.zero()] + [P for x in all_elements(curve.base_field()) for P in curve.lift_x(x, all=True)]


def curves_over_fp(p):
    """Each y^2 = x^3 + ax^2 + bx with b = 1 or -1. Those with -1 may have no Montgomery model."""
    field, i = isowalk.Field(p, degree=1), isowalk.Field(p).gen()
    return all_curves(field) + [isowalk.Curve(field, a / i, i) for a in range(p)]


def span(generators):
    """The subgroup, by additions alone."""
    found = [generators[0].curve().zero()]
    for G in generators:
        known, multiple = set(found), G
        while multiple not in known:
            found += [multiple + P for P in known]
            multiple += G
    return found
