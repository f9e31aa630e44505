"""The degree at which square-root Vélu overtakes Vélu, for one step with its codomain and three points."""

from .bench import Bench
from .drawing import COLOURS, Section, panels, table


def speedups(bench: Bench, params: str, backend: str) -> dict[int, float]:
    pattern = f"^step/(sqrt-)?velu/[0-9]*/{params}/{backend}$"
    seconds = bench.benchmark_seconds(f"steps-{params}", "bench_isogeny", pattern, 9)
    degrees = sorted({int(name.split("/")[2]) for name in seconds})
    return {
        d: seconds[f"step/velu/{d}/{params}/{backend}"] / seconds[f"step/sqrt-velu/{d}/{params}/{backend}"]
        for d in degrees
    }


def overtakes(speedup: dict[int, float]) -> str:
    last_loss = max((degree for degree, ratio in speedup.items() if ratio <= 1), default=0)
    wins = [degree for degree in speedup if degree > last_loss]
    return f"{wins[0]}" + (f" (not at {last_loss})" if last_loss else "") if wins else f"not by {last_loss}"


def run(bench: Bench) -> Section:
    sets = ["sidh-p434", "msidh-p992"] + ([] if bench.quick else ["msidh-p2017", "msidh-128", "msidh-256"])
    figure, (axes,) = panels(1, 1)
    rows = []
    for params, colour in zip(sets, COLOURS, strict=False):
        setting = bench.tool(
            "compare", "--counts-only", "--params", params, "--strategy", "optimal", "--formula", "velu"
        )
        speedup = speedups(bench, params, setting["backend"])
        label = f"{setting['bits']} bits, {setting['backend']}"
        axes.plot(list(speedup), list(speedup.values()), "o-", color=colour, label=label, markersize=4)
        rows.append([setting["bits"], setting["backend"], overtakes(speedup), speedup[101], speedup[809]])
    axes.axhline(1, color="black", linewidth=0.8)
    axes.set(xscale="log", yscale="log", xlabel="degree", ylabel="Vélu's time / square-root Vélu's time")
    axes.set_title("One step, with its codomain and three points")
    for axis, ticks in ((axes.xaxis, (5, 11, 23, 47, 101, 223, 409, 809)), (axes.yaxis, (0.5, 1, 2, 4))):
        axis.set_ticks(ticks, [str(tick) for tick in ticks])
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    axes.legend()
    heading = ["Bits", "Backend", "Square-root Vélu wins from", "Its speed at degree 101", "At 809"]
    return Section("Where square-root Vélu overtakes Vélu", table(heading, rows), figure)
