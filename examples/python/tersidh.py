"""terSIDH from scratch (Basso and Fouotsa, Asiacrypt 2023), in an exchange with the built-in one.

The set here is a toy, for speed: pass tersidh-128 for a real one. This code takes variable time.
"""

import math
import secrets
import sys

import isowalk
from isowalk import Isogeny, Point

built_in = isowalk.Exchange(sys.argv[1] if len(sys.argv) > 1 else "msidh-32", scheme="tersidh")
params = built_in.params
print(built_in.security)


def isogeny(digits: list[int], basis: tuple[Point, ...]) -> Isogeny:
    """At each of Alice's factors, the digit 1 takes the direction P, 2 takes P - Q, and 0 none."""
    P, Q = basis
    orders = [1, 1, 1]
    for digit, (prime, exponent) in zip(digits, params.factors("alice"), strict=True):
        orders[digit] *= prime**exponent
    whole = params.degree("alice")
    return P.curve().isogeny(whole // orders[1] * P + whole // orders[2] * (P - Q))


def unit(modulus: int) -> int:
    while math.gcd(value := secrets.randbelow(modulus), modulus) != 1:
        pass
    return value


# Alice, by hand. Two independent masks hide the degree from the pairing.
digits = [secrets.randbelow(3) for _ in params.factors("alice")]
alpha, beta = unit(params.degree("bob")), unit(params.degree("bob"))
phi = isogeny(digits, built_in.basis("alice"))
R, S = built_in.basis("bob")
R_masked = alpha * phi(R)
S_masked = R_masked - beta * phi(R - S)
alice_key = built_in.key_of(R_masked, S_masked)

# Bob, built in. He validates her key.
bob = built_in.keygen("bob")
at_bob = built_in.derive(bob.secret, alice_key)
at_alice = isogeny(digits, built_in.points(bob.public_key)).codomain().j_invariant()
assert at_alice.to_bytes() == at_bob

# With her secret and masks, the built-in Alice reaches the same curve.
twin = built_in.keygen("alice", secret=digits, mask=(alpha, beta))
assert built_in.points(twin.public_key)[0].curve().is_isomorphic(phi.codomain())
assert built_in.derive(twin.secret, bob.public_key) == at_bob
print("Both parties agree, on an isogeny of", phi.degree().bit_length(), "bits.")
print("Their session key is", built_in.session_key(bob.public_key, alice_key, at_bob).hex())
