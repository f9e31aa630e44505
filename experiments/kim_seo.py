"""Kim and Seo's M-SIDH at 992 bits, which they call MSIDH-1024: Tables 1 and 2."""

from .bench import Bench
from .drawing import Section, bars, panels, table

# On an Intel i7-7700.
CYCLES_PER_MS = 3.6e6
FORMULA_CYCLES = {"velu": 4_471_288_492, "sqrt-velu": 4_053_781_156}
TABLE_CYCLES = 60_374
CSIDH_MS, MSIDH_MS = 371.7, 1129.0
THEIRS = "Kim and Seo: i7-7700"


def run(bench: Bench) -> Section:
    choice = ("--strategy", "optimal,table", "--formula", ",".join(FORMULA_CYCLES), "--costs", "backend")
    command = ("compare", "--params", "msidh-p992", *choice, "--rounds", "1" if bench.quick else "11")
    compared = bench.remembered("p992", lambda: bench.tool(*command)["rows"])
    msidh_ms = {(row["strategy"], row["formula"]): 1000 * row["seconds"] for row in compared}
    by_table = [msidh_ms["table", formula] for formula in FORMULA_CYCLES]
    by_optimal = [msidh_ms["optimal", formula] for formula in FORMULA_CYCLES]
    theirs = [cycles / CYCLES_PER_MS for cycles in FORMULA_CYCLES.values()]
    csidh = 1000 * bench.exchange_seconds("csidh", 11, "--params", "csidh-512")
    planning = bench.benchmark_seconds("table", "bench_isogeny", "^plan/table/msidh-p992/generic$")

    figure, (left, right) = panels(1, 2)
    formulas = ["Vélu", "Square-root Vélu"]
    unit = "milliseconds for one exchange"
    first = {"isowalk, optimal": by_optimal, THEIRS: theirs, "isowalk, their strategy": by_table}
    bars(left, "Formulas at 992 bits (Table 1)", unit, formulas, first)
    second = {"isowalk": [csidh, by_optimal[1]], THEIRS: [CSIDH_MS, MSIDH_MS]}
    bars(right, "Beside CSIDH (Table 2)", unit, ["CSIDH-512", "M-SIDH, 992 bits"], second)

    columns = (by_optimal, by_table, theirs)
    rows: list[list[str | float | None]] = [
        ["M-SIDH, Vélu", *(column[0] for column in columns)],
        ["M-SIDH, square-root Vélu", *(column[1] for column in columns)],
        ["Time that square-root Vélu saves", *(f"{1 - fast / slow:.1%}" for slow, fast in columns)],
        ["Their table; our whole plan for Alice", None, 1000 * min(planning.values()), TABLE_CYCLES / CYCLES_PER_MS],
        ["CSIDH-512", csidh, None, CSIDH_MS],
    ]
    text = table(["Milliseconds", "isowalk, `optimal`", "isowalk, `table`", "Kim and Seo"], rows)
    return Section("Kim and Seo: formulas, and CSIDH", text, figure)
