"""Draws the chart of docs/performance.md from that page's first table: `python3 -m experiments.speed_chart`."""

from itertools import dropwhile, takewhile
from pathlib import Path

from .drawing import bars, panels

DOCS = Path(__file__).parent.parent / "docs"


def first_table(page: str) -> list[dict[str, str]]:
    lines = takewhile(bool, dropwhile(lambda line: not line.startswith("|"), page.splitlines()))
    heading, _, *rows = ([cell.strip(" `") for cell in line.strip("|").split("|")] for line in lines)
    return [dict(zip(heading, row, strict=False)) for row in rows]


def main() -> None:
    table = first_table((DOCS / "performance.md").read_text("utf-8"))
    rows = [row for row in table if row.get("Peer") not in (None, "Sage")]  # Sage's bars would dwarf the rest.
    labels = [f"{row['Work']} ({row['Peer']})" for row in rows]
    figure, (axes,) = panels(1, 1)
    figure.set_size_inches(8, 1.5 + 0.22 * len(rows))
    bars(axes, "", "times as fast as the peer", labels, {"isowalk": [float(row["Ratio"]) for row in rows]})
    figure.suptitle("One thread. SIDH, its signatures and these M-SIDH sets are broken.", fontsize=10)
    figure.savefig(DOCS / "figures" / "speed.png")


if __name__ == "__main__":
    main()
