"""Gorrie's draft thesis on isogeny-based signatures, section 3.3: batched inversion at 751 bits."""

from .bench import Bench
from .drawing import Section, bars, panels, table

# Cycles. His batch uses an inversion in variable time, and his single one does not.
ONE_INVERSION, BATCH_OF_248 = 874_178, 1_721_718
# On his system A, a Celeron at 1.7 GHz: without batching, then with it.
CYCLES_PER_SECOND = 1.7e9
SYSTEM_A = {"sign": (15_744_477_032, 15_565_738_003), "verify": (11_183_112_648, 10_800_158_871)}
SYSTEM_B_GAIN = {"sign": 0.9, "verify": 2.3}
INVERSIONS = {"sign": 744, "verify": 496}


def run(bench: Bench) -> Section:
    params = "sidh-p434" if bench.quick else "sidh-p751"
    whole = bench.benchmark_seconds("signatures", "bench_signature", f"^(sign|verify)/{params}/plain/1/[a-z]*$", 7)
    alone = bench.benchmark_seconds("inversions", "bench_signature", "^invert/", 21)

    def inverting(count: int, how: str) -> float:
        return alone[f"invert/sidh-p751/{count}/{how}"]

    one = inverting(1, "unbatched")
    ratios = [inverting(248, "batched") / one, inverting(248, "unbatched") / one]
    times = {work: [whole[f"{work}/{params}/plain/1/{how}"] for how in ("unbatched", "batched")] for work in SYSTEM_A}
    measured = [100 * (1 - after / before) for before, after in times.values()]
    saved = [100 * (inverting(n, "unbatched") - inverting(n, "batched")) / times[w][0] for w, n in INVERSIONS.items()]
    his = [100 * (1 - after / before) for before, after in SYSTEM_A.values()]

    figure, (left, right) = panels(1, 2)
    series: dict[str, list[float | None]] = {"isowalk": [*ratios], "Gorrie": [BATCH_OF_248 / ONE_INVERSION, None]}
    bars(left, "248 inversions at 751 bits", "time, in single inversions", ["Batched", "One by one"], series)
    gains = {"isowalk, whole runs (noisy)": measured, "Gorrie, A": his, "Gorrie, B": list(SYSTEM_B_GAIN.values())}
    if not bench.quick:
        gains["isowalk, inversions alone"] = saved
    bars(right, f"What batching saves (isowalk on {params})", "percent of the time", ["Sign", "Verify"], gains)

    inversions = table(
        ["At 751 bits", "isowalk", "Gorrie"],
        [
            ["One inversion", f"{1e6 * one:.1f} µs", f"{ONE_INVERSION} cycles"],
            ["248 in a batch", f"{1e6 * inverting(248, 'batched'):.0f} µs", f"{BATCH_OF_248} cycles"],
            ["The batch, in single inversions", ratios[0], BATCH_OF_248 / ONE_INVERSION],
        ],
    )
    rows: list[list[str | float]] = []
    for k, how in enumerate(("Without batching", "With batching")):
        rows.append([f"{how}, s: isowalk on {params}", *(pair[k] for pair in times.values())])
        rows.append([f"{how}, s: Gorrie, A", *(pair[k] / CYCLES_PER_SECOND for pair in SYSTEM_A.values())])
    rows += [[f"Saved: {name}", *(f"{gain:.1f}%" for gain in pair)] for name, pair in gains.items()]
    return Section("Gorrie: batched inversion", inversions + "\n" + table(["", "Sign", "Verify"], rows), figure)
