"""The break of SIDH: Bob's secret from his public key alone, on the four SIKE primes.

    python break_sidh.py sidh-p434 HEX

It is the attack of Castryck and Decru (ePrint 2022/975) and of Maino and Martindale (2022/1026), in Oudompheng's
direct version. Bob's key holds the images of E[2^a] under his isogeny of degree 3^b. If an isogeny of degree 2^a - 3^b
starts from E too, Kani's lemma puts both inside one of dimension 2, which anyone can compute.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from math import factorial, gcd, isqrt

from isowalk import Curve, Exchange, Point, ProductIsogeny, QuaternionAlgebra

SETS = ("sidh-p434", "sidh-p503", "sidh-p610", "sidh-p751")
SMALL_PRIMES = factorial(1000)


def odd_quaternion(n: int, p: int) -> list[int]:
    """An h for which 1 + 2h has the norm n = x^2 + 4y^2 + 4p(z^2 + 1), by Cornacchia's algorithm."""
    rests = ((z, n - 4 * p * (z * z + 1)) for z in count())
    roots = ((z, m, pow(2, m // 4, m)) for z, m in rests if m % 8 == 5 and gcd(m, SMALL_PRIMES) == 1)
    z, m, x = next((z, m, root) for z, m, root in roots if root * root % m == m - 1)
    previous = m
    while x * x > m:
        previous, x = x, previous % x
    even, odd = sorted((x, isqrt(m - x * x)), key=lambda each: each % 2)
    return [odd // 2, even // 2, z, 1]


def auxiliary_images(P: Point, Q: Point, R: Point, S: Point, a: int, d: int) -> list[Point]:
    """Under an isogeny of degree c = 2^a - d, for d a power of 3, and bases of E[2^a] and of the 3-power torsion.

    E is next to y^2 = x^3 + x, whose endomorphisms are known. One of degree c d 3^k is long enough to be found. Its
    last 3^k is undone, and Kani's lemma cuts the rest into the degrees c and d.
    """
    E, c = P.curve(), 2**a - d
    algebra, k = QuaternionAlgebra(E.base_field()), 31
    half = algebra.maximal_order().endomorphism(algebra(odd_quaternion(c * d * 3**k, algebra.discriminant())))
    down = E.isogeny(E(0, 0), codomain=Curve(E.base_field(), 0))
    up = down.dual()  # 1 + 2 half is an endomorphism of E too, as 1 + up half down.
    U, V, *two_torsion = (T + up(half(down(T))) for T in (R.order() // 3**k * R, S.order() // 3**k * S, P, Q))
    tau_P, tau_Q = (pow(3, -k, 2**a) * T for T in E.isogeny([U, V]).images(two_torsion))

    images = ProductIsogeny((d * P, tau_P), (d * Q, tau_Q), a).images([(T, tau_P.curve()(0)) for T in (P, Q, R, S)])
    third = R.order() // 3
    side = 0 if (third * images[2][0]).weil_pairing(third * images[3][0], 3) != 1 else 1  # The other one kills a part.
    return [pair[side] for pair in images]


def recover(name: str, key: bytes) -> int:
    """The s for which R + s*S generates Bob's kernel."""
    exchange = Exchange(name)
    exchange.validate(key, "bob")
    A, B = exchange.params.degree("alice"), exchange.params.degree("bob")
    a, (phi_P, phi_Q) = A.bit_length() - 1, exchange.points(key)

    # The lemma needs a degree below 2^a, so Bob's first steps are guessed. On p751 that is one of 243.
    guesses = next(3**steps for steps in count() if B // 3**steps < A)
    P, Q, R, S = auxiliary_images(*exchange.basis("alice"), *exchange.basis("bob"), a, B // guesses)
    low_R, low_S = B // guesses * R, B // guesses * S

    def secret_for(guess: int) -> int | None:
        first = R.curve().isogeny(low_R + guess * low_S)
        Phi = ProductIsogeny((first(P), phi_P), (first(Q), phi_Q), a)
        if not Phi.splits():
            return None
        # One component of Phi takes the rest of Bob's steps, and so kills R + s*S.
        of_R, of_S = Phi.images([(first(T), phi_P.curve()(0)) for T in (R, S)])
        return next(((-of_R[k]).log(of_S[k]) for k in (0, 1) if of_R[k].weil_pairing(of_S[k], B) == 1), None)

    with ThreadPoolExecutor(os.cpu_count()) as pool:  # Long calls release the GIL.
        for secret in pool.map(secret_for, range(guesses)):
            if secret is not None:
                pool.shutdown(cancel_futures=True)
                return secret
    raise ValueError("no isogeny of Bob's gives this key")


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in SETS:
        sys.exit(f"usage: break_sidh.py SET HEX, with Bob's public key over one of {', '.join(SETS)}")
    try:
        print(recover(sys.argv[1], bytes.fromhex(sys.argv[2])))
    except ValueError as error:
        sys.exit(f"break_sidh.py: the key is refused: {error}")
