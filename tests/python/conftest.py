import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support import VECTORS

import isowalk


def gp_text(value):
    match value:
        case isowalk.Element():
            return gp_text([value.real, value.imag])
        case isowalk.Curve():
            return gp_text([value.a2(), value.a4()])
        case isowalk.Point():
            return gp_text([] if value.is_zero() else value.xy())
        case list() | tuple():
            return "[" + ",".join(map(gp_text, value)) + "]"
    return str(int(value))


class Pari:
    """Gathers calls of the checks in oracle/toolkit.gp, and runs them all at once."""

    def __init__(self):
        self.calls = []

    def __getattr__(self, name):
        return lambda *arguments: self.calls.append(f"{name}({','.join(map(gp_text, arguments))})")

    def failures(self):
        calls, self.calls = self.calls, []
        done = subprocess.run(
            ["gp", "-q", "-f", "-s", "256M", VECTORS / "oracle" / "toolkit.gp"],
            input="".join(f"print({call})\n" for call in calls),
            capture_output=True,
            text=True,
            check=True,
        )
        assert done.stderr == ""
        assert len(calls) > 1
        return [call for call, verdict in zip(calls, done.stdout.split(), strict=True) if verdict != "1"]


@pytest.fixture
def pari():
    if not shutil.which("gp"):
        pytest.skip("PARI/GP is not installed")
    return Pari()


@pytest.fixture
def sike_answers():
    if not (folder := os.environ.get("ISOWALK_SIKE_KAT_DIR")):
        pytest.skip("ISOWALK_SIKE_KAT_DIR names no folder of SIKE's known answers")
    return Path(folder)
