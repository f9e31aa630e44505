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
    return [field(real, imag) for real in range(p) for imag in range(p)]


def all_curves(field):
    return [isowalk.Curve(field, A) for A in all_elements(field) if A * A != 4]


def all_points(curve):
    return [curve.zero()] + [P for x in all_elements(curve.base_field()) for P in curve.lift_x(x, all=True)]
