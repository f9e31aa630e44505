#!/usr/bin/env python3
"""Writes ../theta.json and ../sqisign/bases.json. The package isowalk draws the inputs, and the oracle answers."""

import json
import math
import random
from pathlib import Path
from typing import Any

import fp2
import sqisign
import theta

import isowalk

VECTORS = Path(__file__).resolve().parents[1]

# p = 2^a 3^b c f - 1 for the least f that gives a prime, with the chain's length.
SHAPES = [
    (16, 8, 1, 14),
    (33, 18, 1, 31),
    (64, 38, 1, 3),
    (128, 76, 35, 126),
    (324, 1, 1, 40),
    (129, 164, 5**18, 30),
    (250, 159, 1, 25),
    (300, 180, 7, 20),
    (372, 239, 1, 16),
    (450, 270, 1, 12),
    (600, 880, 1, 10),
]


def is_prime(n: int) -> bool:
    return n > 7 and all(pow(a, n - 1, n) == 1 for a in (2, 3, 5, 7))


def two_squares(n: int) -> tuple[int, int]:
    """Cornacchia's algorithm, for a prime that is 1 mod 4."""
    a, b = n, next(r for g in range(2, n) if (r := pow(g, n // 4, n)) * r % n == n - 1)
    while b * b > n:
        a, b = b, a % b
    return b, math.isqrt(n - b * b)


def kani_kernel(a: int, b: int, p: int, n: int, draw: random.Random) -> list[tuple[isowalk.Point, isowalk.Point]]:
    """tau is a long isogeny of degree 3^k after an endomorphism of y^2 = x^3 + x, or for a short chain a walk away."""
    field = isowalk.Field(p)
    start = isowalk.Curve(field, 0)

    def walk(curve: isowalk.Curve, k: int) -> isowalk.Isogeny:
        R, S = curve.torsion_basis(3**k)
        return curve.isogeny(R + draw.randrange(3**k) * S)

    order = 2 ** (n + 2)
    if n == 3:  # 8 = 3 + 5 has no endomorphism of degree 5 to spare, but 5 divides this p + 1.
        curve = walk(start, b).codomain()
        P, Q = curve.torsion_basis(order)
        first = walk(curve, 1)
        tau = first.codomain().isogeny(first.codomain().torsion_basis(5)[0]) * first
        return [(T, pow(3, -1, order) * tau(T)) for T in (P, Q)]
    k, c = next(
        (k, c)
        for k in range(min(b, int(n / 1.6)) - 1 | 1, 0, -2)
        for c in range(1, 2000, 2)
        if k <= b and is_prime(2**n - c * c * 3**k)
    )
    x, y = two_squares(2**n - c * c * 3**k)
    phi = walk(start, k)
    P, Q = start.torsion_basis(order)
    scale = c * pow(c * c * 3**k, -1, order)
    basis = [P + draw.randrange(order) * Q, Q]
    return [(T, scale * phi(x * T + y * start(-T.x(), field(0, 1) * T.y()))) for T in basis]


def chain_case(a: int, b: int, c: int, n: int) -> dict[str, Any]:
    draw = random.Random(a)
    c *= 5 if n == 3 else 1
    p = next(q for f in range(1, 10**6, 2) if is_prime(q := 2**a * 3**b * c * f - 1))
    generators = kani_kernel(a, b, p, n, draw)
    first, second = (T.curve() for T in generators[0])
    P, Q = first.torsion_basis(3 * 2**a)
    points = [(R, second.zero()) for R in (P, Q, P - Q)] + [(first.zero(), second.random_point(seed=a))]

    def element(z: isowalk.Element) -> fp2.Fp2:
        return fp2.Fp2(z.real, z.imag, p)

    def pair(both: tuple[isowalk.Point, isowalk.Point]) -> theta.Pair:
        U, V = (domain[0].origin() if T.is_zero() else fp2.Point.at(element(T.x())) for T in both)
        return U, V

    def spell_pair(both: theta.Pair) -> list[list[str] | None]:
        return [spell(U.x()) if U.Z else None for U in both]

    domain = fp2.Curve(element(first.A)), fp2.Curve(element(second.A))
    answer = theta.chain(domain, pair(generators[0]), pair(generators[1]), n, [pair(R) for R in points])
    return {
        "p": hex(p),
        "steps": n,
        "basis_order": hex(3 * 2**a),
        "domain": [spell(curve.A) for curve in domain],
        "generators": [spell_pair(pair(T)) for T in generators],
        "points": [spell_pair(pair(R)) for R in points],
        "codomain": [spell(curve.A) for curve in answer.codomain],
        "images": [spell_pair(R) for R in answer.images],
    }


def spell(z: fp2.Fp2) -> list[str]:
    return [hex(z.re), hex(z.im)]


def hinted_bases() -> list[dict[str, Any]]:
    """What honest signatures never reach: an index that must be searched for, and the curve A = 0."""
    cases = []
    for params in sqisign.LEVELS.values():
        known = json.loads((VECTORS / "sqisign" / f"sqisign-{params.lam}.json").read_text())
        parts = sqisign.decode(bytes.fromhex(known["cases"][0]["public_key"]), [params.width, params.width, 1])
        for A, hint in (parts[:2], 0), (parts[:2], 1), ([0, 0], 7):
            curve = fp2.Curve(fp2.Fp2(A[0], A[1], params.p))
            basis = sqisign.hinted_basis(params, curve, hint, params.e + 2)
            cases.append({"bits": params.lam, "a": spell(curve.A), "hint": hint, "xs": [spell(U.x()) for U in basis]})
    return cases


if __name__ == "__main__":
    for name, cases in ("theta.json", [chain_case(*shape) for shape in SHAPES]), ("sqisign/bases.json", hinted_bases()):
        (VECTORS / name).write_text("[\n" + ",\n".join(map(json.dumps, cases)) + "\n]\n")
