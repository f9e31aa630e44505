"""The hash of Charles, Goren and Lauter: a message steers a walk of 2-isogenies that never turns back.

From a curve whose endomorphisms are known, as here, it is BROKEN: collisions can be found.
"""

import sys

from isowalk import Curve, Element, Field

START = Curve(Field(5 * 2**248 - 1), 6)


def cgl(message: bytes) -> Element:
    curve, back = START, START(0, 0)
    for bit in (byte >> place & 1 for byte in message for place in range(8)):
        P, Q = curve.torsion_basis(2)
        onward = sorted((T for T in (P, Q, P + Q) if back != T), key=lambda T: (T.x().real, T.x().imag))
        phi = curve.isogeny(onward[bit])
        # The rest of the 2-torsion goes to the kernel of the dual.
        curve, back = phi.codomain(), phi(back)
    return curve.j_invariant()


if __name__ == "__main__":
    print(cgl(" ".join(sys.argv[1:]).encode() or b"isowalk").to_bytes().hex())
