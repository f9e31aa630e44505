"""POKE's decryption from scratch, on a ciphertext of the built-in scheme. POKE is young, and this takes variable time.

The secret is an isogeny of degree q(2^a - q), with masks on its images. The ciphertext has the images of 2^a-torsion
along a parallel one, from E_B to E_AB. Kani's lemma rebuilds that, and its images of 5^c-torsion give the pad.
"""

import hashlib

from isowalk import Curve, Exchange, Field, Point, ProductIsogeny

a, T, C = 127, 2**129, 5**18
F = Field(T * 3**164 * C - 1)
WIDTH = len(F.one().to_bytes())


def part(P: Point, order: int) -> Point:
    """The part of this order, in a point of order T*C."""
    rest = T * C // order
    return rest * pow(rest, -1, order) * P


def decrypt(secret: bytes, ciphertext: bytes) -> bytes:
    # docs/formats.md has both encodings.
    q, alpha, beta = (int.from_bytes(secret[start : start + 17], "little") for start in (32, 49, 66))
    delta = int.from_bytes(secret[83:89], "little")
    A_B, x1, x2, A_AB, x3, x4 = (F.from_bytes(ciphertext[k * WIDTH : (k + 1) * WIDTH]) for k in range(6))
    near, far = Curve(F, A_B), Curve(F, A_AB)
    (P, Q), (X, Y) = ([part(near.lift_x(x), order) for x in (x1, x2)] for order in (T, C))
    far_P, far_Q = pow(q * alpha, -1, T) * far.lift_x(x3), pow(q * beta, -1, T) * far.lift_x(x4)

    # An x fixes its point up to sign, and the Weil pairing tells which signs belong together.
    if P.weil_pairing(Q, T) ** (2**a - q) != far_P.weil_pairing(far_Q, T) ** q:
        far_Q = -far_Q
    Phi = ProductIsogeny((P, far_P), (Q, far_Q), a)

    # Phi's first curve is where the degrees q and 2^a - q meet. The second isogeny is undone there by logarithms.
    U, V = far.torsion_basis(C)
    pairs = Phi.images([(X, far(0)), (Y, far(0)), (near(0), U), (near(0), V)])
    middle_X, middle_Y, *basis = (first for first, _ in pairs)
    shared = [delta * (2**a - q) * (u * U + v * V) for u, v in (middle_X.log(basis), middle_Y.log(basis))]

    masked = ciphertext[6 * WIDTH :]
    pad = hashlib.shake_256(b"isowalk-poke-pad/1" + b"".join(R.x().to_bytes() for R in shared)).digest(len(masked))
    return bytes(x ^ y for x, y in zip(masked, pad, strict=True))


if __name__ == "__main__":
    poke, message = Exchange("poke-128"), b"a message of thirty-two letters."
    keys = poke.keygen()
    assert decrypt(bytes.fromhex(keys.secret.reveal_vartime()), poke.encrypt(keys.public_key, message)) == message
    print("The message is recovered.")
