"""CSIDH-512 from scratch, over Fp. Its security against quantum computers is disputed, and this takes variable time."""

import secrets
from math import prod

from isowalk import Curve, Element, Exchange, Field

PRIMES = [n for n in range(3, 374) if all(n % k for k in range(2, n))] + [587]
p = 4 * prod(PRIMES) - 1
F = Field(p, degree=1)


def act(A: Element, exponents: list[int]) -> Element:
    """A positive exponent counts steps with kernels on the curve, and a negative one those on its twist."""
    E = Curve(F, A)
    for sign in (1, -1):
        left = {prime: sign * exponent for prime, exponent in zip(PRIMES, exponents, strict=True)}
        while wanted := [prime for prime in PRIMES if left[prime] > 0]:
            P = (p + 1) // prod(wanted) * E.random_point()
            while wanted:
                prime = wanted.pop()
                if K := prod(wanted) * P:
                    phi = E.isogeny(K, degree=prime)
                    E, P = phi.codomain(), phi(P)
                    left[prime] -= 1
        E = E.quadratic_twist()
    return E.A


if __name__ == "__main__":
    secret = [secrets.randbelow(11) - 5 for _ in PRIMES]
    public = act(F(0), secret)

    # The other party is the built-in, constant-time CSIDH.
    built_in = Exchange("csidh-512")
    peer = built_in.keygen()
    shared = act(F.from_bytes(peer.public_key), secret)
    assert shared.to_bytes() == built_in.derive(peer.secret, public.to_bytes())
    print("Both parties reach A =", shared)
