"""Ranzetti, "Implementing countermeasures for attacks on Supersingular Isogeny Diffie-Hellman", Tables 4.1 and 4.2."""

import statistics
import time
from functools import partial
from pathlib import Path

from .bench import Bench
from .drawing import OURS, PAPER, Section, panels, table

# Seconds, in Sage on an Apple M2.
GENERATION = {4: 0.09961, 8: 0.5185, 16: 1.901, 32: 25.55, 64: 303.6, 128: 2026.0}
EXCHANGE = {4: 0.1681, 8: 0.8171, 16: 4.183, 32: 28.27, 64: 252.5, 128: 3000.0}
PROJECTED_EXCHANGE = {192: 16 * 3600.0, 256: 7 * 24 * 3600.0}


def generate(bench: Bench, strength: int, path: Path, repetitions: int) -> dict[str, float]:
    times = []
    for _ in range(1 if bench.quick else repetitions):
        start = time.perf_counter()
        made = bench.tool(
            "params", "generate", "--lambda", str(strength), "--start", "j1728", "--force", "--out", str(path)
        )
        times.append(time.perf_counter() - start)
    return {"seconds": statistics.median(times), "bits": made["bits"]}


def run(bench: Bench) -> Section:
    strengths = [4, 8, 16, 32] if bench.quick else [*GENERATION, *PROJECTED_EXCHANGE]
    generation, exchange, bits = {}, {}, {}
    for strength in strengths:
        path = bench.folder / f"set-lambda{strength}.json"
        repetitions = 5 if strength <= 64 else 1
        made = bench.remembered(f"generation-lambda{strength}", partial(generate, bench, strength, path, repetitions))
        generation[strength], bits[strength] = made["seconds"], made["bits"]
        exchange[strength] = bench.exchange_seconds(f"exchange-lambda{strength}", repetitions, "--params", str(path))

    figure, (left, right) = panels(1, 2)
    for axes, title, ours, his in (
        (left, "Generating parameters (Table 4.1)", generation, GENERATION),
        (right, "One exchange (Table 4.2)", exchange, EXCHANGE),
    ):
        axes.plot(list(his), list(his.values()), "s-", color=PAPER, label="Ranzetti: Sage, Apple M2")
        axes.plot(list(ours), list(ours.values()), "o-", color=OURS, label="isowalk")
        axes.set(title=title, xlabel="security parameter λ (bits)", ylabel="seconds", xscale="log", yscale="log")
        ticks = [*GENERATION, *PROJECTED_EXCHANGE]
        axes.set_xticks(ticks, [str(tick) for tick in ticks])
        axes.minorticks_off()
        axes.grid(alpha=0.3)
    projected = {128: EXCHANGE[128]} | PROJECTED_EXCHANGE
    right.plot(list(projected), list(projected.values()), "s--", color=PAPER, fillstyle="none", label="his projection")
    left.legend()
    right.legend()

    his_exchange = EXCHANGE | {k: f"{seconds:.0f}, projected" for k, seconds in PROJECTED_EXCHANGE.items()}
    text = table(
        ["λ", "Bits", "Generation, s", "Ranzetti", "Exchange, s", "Ranzetti"],
        ([k, bits[k], generation[k], GENERATION.get(k), exchange[k], his_exchange[k]] for k in strengths),
    )
    return Section("Ranzetti: M-SIDH against λ", text, figure)
