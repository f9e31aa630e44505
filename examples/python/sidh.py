"""SIDH from scratch, on SIKE's prime of 434 bits. SIDH is BROKEN, and this takes variable time."""

import hashlib
import secrets

from isowalk import Curve, Element, Field, Point

Basis = tuple[Point, Point]

A, B = 2**216, 3**137
E = Curve(Field(A * B - 1), 6)


def keygen(degree: int, own: Basis, other: Basis) -> tuple[int, Basis]:
    """A secret, and the images of the other party's basis under its isogeny."""
    secret = secrets.randbelow(degree)
    phi = E.isogeny(own[0] + secret * own[1])
    return secret, (phi(other[0]), phi(other[1]))


def derive(secret: int, key: Basis) -> Element:
    P, Q = key
    return P.curve().isogeny(P + secret * Q).codomain().j_invariant()


basis_a, basis_b = E.torsion_basis(A), E.torsion_basis(B)
secret_a, key_a = keygen(A, basis_a, basis_b)
secret_b, key_b = keygen(B, basis_b, basis_a)

# The pairing of a key's points shows the degree of the isogeny that made them.
assert key_a[0].weil_pairing(key_a[1], B) == basis_b[0].weil_pairing(basis_b[1], B) ** A

shared = derive(secret_a, key_b)
assert shared == derive(secret_b, key_a)
print("Both parties reach j =", shared)
print("Its hash is their key:", hashlib.shake_256(shared.to_bytes()).hexdigest(32))
