"""What the experiments' figures and tables share."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.figure import Figure

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00")
OURS, PAPER = COLOURS[:2]


@dataclass
class Section:
    title: str
    text: str
    figure: Figure


def number(value: float) -> str:
    """Three significant digits, without an exponent."""
    return f"{value:.{max(0, 2 - math.floor(math.log10(abs(value)))) if value else 0}f}"


def cell(value: str | float | None) -> str:
    return "" if value is None else number(value) if isinstance(value, float) else str(value)


def table(heading: Sequence[str], rows: Iterable[Sequence[str | float | None]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join("| " + " | ".join(map(cell, line)) + " |\n" for line in lines)


def panels(rows: int, columns: int) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(6.4 * columns, 4.4 * rows), layout="constrained")
    return figure, [figure.add_subplot(rows, columns, k + 1) for k in range(rows * columns)]


def bars(
    axes: Axes, title: str, unit: str, labels: Sequence[str], series: Mapping[str, Sequence[float | None]]
) -> None:
    """Horizontal bars, a group for each label. None leaves a gap."""
    height = 0.8 / len(series)
    for index, (name, values) in enumerate(series.items()):
        present = [(k + index * height, value) for k, value in enumerate(values) if value is not None]
        places, lengths = zip(*present, strict=True)
        drawn = axes.barh(places, lengths, height, label=name, color=COLOURS[index])
        axes.bar_label(drawn, [cell(length) for length in lengths], padding=2, fontsize=8)
    axes.set_yticks([k + 0.4 - height / 2 for k in range(len(labels))], labels)
    axes.invert_yaxis()
    axes.margins(x=0.15)
    axes.set(title=title, xlabel=unit)
    axes.legend(fontsize=8, loc="upper center", bbox_to_anchor=(0.5, -0.14), ncols=len(series), frameon=False)
