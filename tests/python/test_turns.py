"""bench/turns.py: its arithmetic on given times, and its calls of the command."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

import isowalk

SCRIPT = ROOT / "bench" / "turns.py"
COMMAND = Path(isowalk.__file__).parents[2] / "isowalk"
needs_command = pytest.mark.skipif(not COMMAND.is_file(), reason="no command was built beside the package")
both_ways = pytest.mark.parametrize("way", [[], ["--together"]], ids=str)


def run(*arguments):
    return subprocess.run([sys.executable, SCRIPT, "--command", COMMAND, *arguments], capture_output=True, text=True)


def test_the_order_alternates_and_the_ratio_is_the_median_of_the_turns(capsys):
    clock = iter([1, 2, 12, 4, 10, 5]).__next__  # The turns are (1, 2), (4, 12) and (10, 5).
    script = runpy.run_path(SCRIPT)
    script["report"]("work", script["one_after_the_other"], clock, clock, 3)
    expected = "work 1000.00 ms against 2000.00 ms: 2.000 times as fast, from 0.50 to 3.00 in 3 turns"
    assert capsys.readouterr().out.split() == expected.split()


@needs_command
@both_ways
@pytest.mark.parametrize(
    "works", [["sidh-p434", "msidh-32"], pytest.param(["sign", "verify"], marks=pytest.mark.slow)], ids=str
)
def test_each_work_gets_a_line(works, way):
    outcome = run("--turns", "1", *way, *works)
    assert outcome.returncode == 0, outcome.stderr
    assert [line.split()[0] for line in outcome.stdout.splitlines()] == works


@needs_command
@both_ways
@pytest.mark.parametrize("option", ["--backend", "--against-backend", "--against-command"])
def test_a_contestant_that_cannot_run_is_named(option, way):
    outcome = run(option, "missing", *way, "sidh-p434")
    assert outcome.returncode == 1 and not outcome.stdout
    assert "missing" in outcome.stderr and "Traceback" not in outcome.stderr
