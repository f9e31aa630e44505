"""Measurements by the tool and the benchmark programs, each kept as soon as it is made."""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

SECONDS_PER_UNIT = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}


class ExperimentError(Exception):
    """Its message is for the user."""


def write_whole(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}.draft")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def run_json(command: list[str]) -> Any:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise ExperimentError(f"{' '.join(command)} failed:\n{done.stderr.strip()}")
    return json.loads(done.stdout)


class Bench:
    def __init__(self, build: Path, out: Path, quick: bool) -> None:
        self.build = build
        self.quick = quick
        self.folder = out / "measurements"
        probe = self.tool("exchange", "--params", "sidh-p434")
        self.setting = {fact: probe[fact] for fact in ("cpu", "compiler", "flags", "version")} | {"quick": quick}
        self.folder.mkdir(parents=True, exist_ok=True)

    def tool(self, *arguments: str) -> Any:
        return run_json([str(self.build / "isowalk"), *arguments, "--json"])

    def remembered(self, name: str, measure: Callable[[], Any]) -> Any:
        """The kept measurement of that name, or else a new one."""
        path = self.folder / f"{name}.json"
        if not path.exists():
            print(f"measuring {name}", file=sys.stderr, flush=True)
            write_whole(path, json.dumps({"setting": self.setting, "value": measure()}, indent=1) + "\n")
        try:
            kept = json.loads(path.read_bytes())
            differing = [fact for fact, value in self.setting.items() if kept["setting"][fact] != value]
            if differing:
                raise ExperimentError(f"{path} was measured with another {' and '.join(differing)}: use another --out")
            return kept["value"]
        except (ValueError, KeyError, TypeError) as error:
            raise ExperimentError(f"{path} is damaged ({error}): remove it to measure again") from error

    def exchange_seconds(self, name: str, rounds: int, *arguments: str) -> float:
        """The median of whole exchanges on one thread."""
        options = ("--threads", "1", "--rounds", str(1 if self.quick else rounds), *arguments)
        return float(self.remembered(name, lambda: self.tool("exchange", *options)["seconds"]["total"]))

    def benchmark_seconds(self, name: str, program: str, pattern: str, repetitions: int = 11) -> dict[str, float]:
        """The best wall time of each benchmark that matches, from repetitions in random order."""
        command = [
            str(self.build / "bench" / program),
            f"--benchmark_filter={pattern}",
            f"--benchmark_repetitions={2 if self.quick else repetitions}",
            f"--benchmark_min_time={0.001 if self.quick else 0.02}",
            "--benchmark_enable_random_interleaving=true",
            "--benchmark_format=json",
        ]

        def measure() -> dict[str, float]:
            times: dict[str, list[float]] = {}
            for record in run_json(command)["benchmarks"]:
                if record["run_type"] == "iteration":
                    seconds = record["real_time"] * SECONDS_PER_UNIT[record["time_unit"]]
                    times.setdefault(record["run_name"], []).append(seconds)
            return {run: min(each) for run, each in times.items()}

        return dict(self.remembered(name, measure))
