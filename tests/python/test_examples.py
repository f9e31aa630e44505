"""The examples, the manual's snippets, the docstrings and the stubs."""

import doctest
import inspect
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, vector

import isowalk

EXAMPLES = ROOT / "examples" / "python"


def run(name, *arguments, cwd=None):
    command = [sys.executable, EXAMPLES / name, *arguments]
    return subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, text=True, check=True).stdout


def test_they_are_short_and_use_only_public_names():
    sources = [path.read_text() for path in EXAMPLES.glob("*.py")]
    assert len(sources) == 9
    for source in sources:
        assert len(source.splitlines()) < 100 and not re.search(r"[. ]_[a-z]", source)


def test_sidh():
    assert "Both parties reach j =" in run("sidh.py")


@pytest.mark.parametrize("arguments", [[], pytest.param(["tersidh-128"], marks=pytest.mark.slow)], ids=str)
def test_tersidh(arguments):
    assert "Both parties agree" in run("tersidh.py", *arguments)


def test_kani():
    assert len((EXAMPLES / "kani.py").read_text().splitlines()) < 40
    assert "is recovered" in run("kani.py")


def test_deuring():
    assert "Both reach j =" in run("deuring.py")


def test_csidh():
    assert "Both parties reach A =" in run("csidh.py")
    case, example = vector("csidh-512.json")["cases"][0], runpy.run_path(str(EXAMPLES / "csidh.py"))
    assert example["act"](example["F"](0), case["secret"]).to_bytes().hex() == case["public_key"]


def test_poke():
    assert "is recovered" in run("poke.py")


@pytest.mark.parametrize("secret", [0, 1, 2 * 3**135, 3**130 - 1])
def test_the_break_of_sidh(secret):
    key = isowalk.Exchange("sidh-p434").keygen("bob", secret=secret).public_key
    assert run("break_sidh.py", "sidh-p434", key.hex()) == f"{secret}\n"


@pytest.mark.parametrize("count", [1, pytest.param(50, marks=pytest.mark.slow)])
@pytest.mark.parametrize("bits, skipped", [(434, 16), (503, 24), (610, 24), (751, 32)])
def test_the_break_of_sikes_known_answers(sike_answers, bits, skipped, count):
    text = (sike_answers / f"sike-p{bits}.rsp").read_text()
    pairs = re.findall(r"pk = (\w+)\s+sk = (\w+)", text)[:count]
    assert len(pairs) == count
    for public, secret in pairs:  # A secret key is a random string, Bob's secret and the public key.
        expected = int.from_bytes(bytes.fromhex(secret.removesuffix(public))[skipped:], "little")
        assert run("break_sidh.py", f"sidh-p{bits}", public) == f"{expected}\n"


def test_the_break_names_a_wrong_key():
    exchange = isowalk.Exchange("sidh-p434")
    P, Q = exchange.points(exchange.keygen("bob").public_key)
    dishonest = exchange.key_of(3 * P, pow(3, -1, 2**216) * Q).hex()
    for arguments, phrase in [
        ([], "usage"),
        (["msidh-32", "00"], "usage"),
        (["sidh-p434", "zz"], "hexadecimal"),
        (["sidh-p503", dishonest], "330 bytes"),
        (["sidh-p434", dishonest], "no isogeny"),
    ]:
        done = subprocess.run([sys.executable, EXAMPLES / "break_sidh.py", *arguments], capture_output=True, text=True)
        assert (done.returncode, done.stdout) == (1, "") and phrase in done.stderr


def test_the_hash_never_turns_back():
    cgl = runpy.run_path(str(EXAMPLES / "cgl_hash.py"))["cgl"]
    assert run("cgl_hash.py", "abc").strip() == cgl(b"abc").to_bytes().hex()
    assert len({cgl(bytes([0, byte])) for byte in range(256)}) == 256


def test_the_graph(tmp_path):
    assert "37 curves" in run("isogeny_graph.py", cwd=tmp_path)  # p // 12 + 2, as p is 11 mod 12.
    assert (tmp_path / "graph-431.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/toolkit.md",
        "docs/sage.md",
        "docs/experiments.md",
        "docs/theta.md",
        "docs/quaternions.md",
        "docs/sqisign.md",
        "docs/poke.md",
    ],
)
def test_the_manuals_snippets_run(page):
    snippets = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert snippets
    exec("".join(snippet for snippet in snippets if "isowalk.sage" not in snippet), {})


def test_every_public_name_has_a_docstring():
    assert doctest.testmod(isowalk) == (0, 4)
    for value in (getattr(isowalk, name) for name in isowalk.__all__):
        members = [getattr(value, name) for name in vars(value) if name[0] != "_"] if inspect.isclass(value) else []
        for each in [value, *members]:
            prose = re.sub(r"(?m)^\w+\(.*\) -> .*$", "", each.__doc__ or "")
            assert prose.strip(), each


def test_the_stubs_type_the_examples_and_catch_a_mistake(tmp_path):
    assert (Path(isowalk.__file__).parent / "py.typed").exists()
    (tmp_path / "wrong.py").write_text("import isowalk\nisowalk.Curve(isowalk.Field(431), 6).isogeny(3)\n")
    command = [sys.executable, "-m", "mypy", "--strict", "wrong.py", *EXAMPLES.glob("*.py")]
    errors = re.findall(
        r"(?m)^(.*): error", subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    )
    assert errors == ["wrong.py:2"]
