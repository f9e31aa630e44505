"""Kani's lemma: an isogeny's action on 2^n-torsion gives the whole isogeny, inside one of dimension 2.

This is what broke SIDH, and what SQIsign's verifier does.
"""

from isowalk import Curve, Field, Point, ProductIsogeny

F = Field(2**216 * 3**137 - 1)
E0 = Curve(F, 0)

# A secret isogeny phi of degree d1, and a public endomorphism gamma = x + y*i of degree d2, with d1 + d2 = 2^n.
n, d1 = 208, 3**129
x, y = 17559780370411098074646206932827, 8225551588800038662205767639462
assert d1 + x**2 + y**2 == 2**n
R, S = E0.torsion_basis(d1)
phi = E0.isogeny(R + 2027 * S)


def gamma(T: Point) -> Point:
    return x * T + y * E0(-T.x(), F(0, 1) * T.y())


# Only E and the images of a basis of E0[2^(n + 2)] are published.
P, Q = E0.torsion_basis(2 ** (n + 2))
E, phi_P, phi_Q = phi.codomain(), phi(P), phi(Q)

# The pairs (gamma(T), phi(T)) span the kernel of Phi. Its codomain has E0 as a factor, onto which it acts as the duals.
Phi = ProductIsogeny((gamma(P), phi_P), (gamma(Q), phi_Q), n)
k = [curve.j_invariant() for curve in Phi.codomain()].index(E0.j_invariant())

# The dual of phi takes E[d1] onto the secret kernel, so Phi does too.
images = [pair[k] for pair in Phi.images([(E0.zero(), T) for T in E.torsion_basis(d1)])]
recovered = images[0].curve().isogeny(images)
assert recovered.degree() == d1 and recovered.codomain().j_invariant() == E.j_invariant()
print(f"The secret isogeny of degree {d1} is recovered.")
