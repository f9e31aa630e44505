"""Draws the graph of supersingular 2-isogenies. It needs matplotlib. Arguments: a prime, and the file to write."""

import cmath
import sys

from matplotlib.figure import Figure

from isowalk import Curve, Element, Field

p = int(sys.argv[1]) if len(sys.argv) > 1 else 431
out = sys.argv[2] if len(sys.argv) > 2 else f"graph-{p}.png"

# The graph is connected, so a search from j = 1728 finds all of it.
start = Curve(Field(p), 0)
curves = [start]
neighbours: dict[Element, list[Element]] = {start.j_invariant(): []}
for curve in curves:
    P, Q = curve.torsion_basis(2)
    for kernel in (P, Q, P + Q):
        codomain = curve.isogeny(kernel).codomain()
        j = codomain.j_invariant()
        neighbours[curve.j_invariant()].append(j)
        if j not in neighbours:
            neighbours[j] = []
            curves.append(codomain)

# From a circle, edges pull vertices together and all vertices push each other apart.
count = len(neighbours)
place = {j: cmath.rect(count**0.5, 2 * cmath.pi * k / count) for k, j in enumerate(neighbours)}
for heat in range(300, 0, -1):
    for j, z in place.items():
        force = sum(1 / (z - w).conjugate() for w in place.values() if w != z)
        force += sum((place[k] - z) * abs(place[k] - z) for k in neighbours[j])
        place[j] = z + force / max(abs(force), 1) * heat / 600

figure = Figure(figsize=(9, 9), layout="constrained")
axes = figure.subplots()
for j, z in place.items():
    for k in neighbours[j]:
        axes.plot([z.real, place[k].real], [z.imag, place[k].imag], color="grey", linewidth=1)
    box = {"boxstyle": "round", "facecolor": "lightblue" if j.imag else "gold"}
    axes.text(z.real, z.imag, str(j), ha="center", va="center", fontsize=8, bbox=box)
axes.set_title(f"Supersingular 2-isogenies for p = {p}, without loops. Gold j-invariants lie in Fp.")
axes.set_axis_off()
figure.savefig(out)
print(f"Wrote {out}: {count} curves.")
