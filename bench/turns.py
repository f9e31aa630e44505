"""Times two backends, or two builds of the command, in turns on one thread. The signatures and most sets are broken."""

import argparse
import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

SIGNATURE_SET = ["--params", "sidh-p751"]
Timer = Callable[[], float]


@dataclass(frozen=True)
class Contestant:
    command: str
    backend: str
    shares_core: bool  # Then only its CPU time means anything, and that includes set-up.
    scheme: str | None

    def clock(self) -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime if self.shares_core else time.perf_counter()

    def run(self, *arguments: str | Path) -> bytes:
        """Exits with the command's own message if that fails."""
        outcome = subprocess.run([self.command, *arguments, "--backend", self.backend], capture_output=True)
        if outcome.returncode != 0:
            sys.exit(outcome.stderr.decode() or f"{self.command} ended with status {outcome.returncode}")
        return outcome.stdout

    def time_signature(self, work: str) -> float:
        """From start to finish, with a fresh key."""
        with TemporaryDirectory() as folder:
            key, signature = Path(folder, "signer"), Path(folder, "signature")
            self.run("keygen", *SIGNATURE_SET, "--scheme", "signature", "--out", key)
            signing: list[str | Path] = ["sign", __file__, "--key", f"{key}.key", "--out", signature]
            verifying: list[str | Path] = ["verify", __file__, signature, "--key", f"{key}.pub"]
            if work == "verify":
                self.run(*signing, *SIGNATURE_SET)
            start = self.clock()
            self.run(*(verifying if work == "verify" else signing), *SIGNATURE_SET, "--threads", "1")
            return self.clock() - start

    def time_exchange(self, name: str) -> float:
        """The built-in SIDH sets go unvalidated, as their peers do."""
        options = ["--validate", "none", "--rounds", "101"] if name.startswith("sidh-p") else []
        options += ["--scheme", self.scheme] if self.scheme else []
        start = self.clock()
        output = self.run("exchange", "--json", "--threads", "1", "--params", name, *options)
        return self.clock() - start if self.shares_core else float(json.loads(output)["seconds"]["total"])


def one_after_the_other(first: Timer, second: Timer) -> list[float]:
    return [first(), second()]


def together(first: Timer, second: Timer) -> list[float]:
    """They take one core in slices of milliseconds, so each change in its speed meets both."""
    with ProcessPoolExecutor(2, initializer=os.sched_setaffinity, initargs=(0, {max(os.sched_getaffinity(0))})) as pool:
        return [task.result() for task in [pool.submit(first), pool.submit(second)]]


def report(label: str, turn: Callable[[Timer, Timer], list[float]], ours: Timer, theirs: Timer, turns: int) -> None:
    """Each starts every other turn. A time is the best turn, and the ratio the median of the turns' ratios."""
    times = [turn(theirs, ours)[::-1] if k % 2 else turn(ours, theirs) for k in range(turns)]
    own, other = zip(*times, strict=True)
    ratios = [b / a for a, b in times]
    print(
        f"{label:12} {1000 * min(own):10.2f} ms against {1000 * min(other):10.2f} ms: {median(ratios):.3f} times as "
        f"fast, from {min(ratios):.2f} to {max(ratios):.2f} in {turns} turns",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("works", nargs="+", metavar="WORK", help="a set or a parameter file, 'sign' or 'verify'")
    parser.add_argument("--command", default="build/release/isowalk", help="default: %(default)s")
    parser.add_argument("--backend", default="auto", help="default: %(default)s")
    parser.add_argument("--against-command", help="default: the same command")
    parser.add_argument("--against-backend", help="default: the same backend")
    parser.add_argument("--scheme", help="for each set; default: its own")
    parser.add_argument("--turns", type=int, default=7, help="default: %(default)s")
    parser.add_argument("--together", action="store_true", help="run both at once on one core, and compare CPU time")
    options = parser.parse_args()
    if options.turns < 1:
        parser.error("--turns must be at least 1")

    ours = Contestant(options.command, options.backend, options.together, options.scheme)
    theirs = Contestant(
        options.against_command or ours.command,
        options.against_backend or ours.backend,
        options.together,
        options.scheme,
    )
    turn = together if options.together else one_after_the_other
    try:
        for work in options.works:
            timer = Contestant.time_signature if work in ("sign", "verify") else Contestant.time_exchange
            report(work, turn, partial(timer, ours, work), partial(timer, theirs, work), options.turns)
    except OSError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
