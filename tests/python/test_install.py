"""pip, from a checkout, a git URL and an sdist, with nothing of the system's but the compiler."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile

import pytest
from support import ROOT

pytestmark = pytest.mark.slow

PROBE = """
import isowalk, pathlib
x = isowalk.Exchange("sidh-p434")
alice, bob = x.keygen("alice", secret=5), x.keygen("bob")
P, Q = x.points(bob.public_key)
assert P.curve().isogeny(P + 5 * Q).codomain().j_invariant().to_bytes() == x.derive(bob.secret, alice.public_key)
assert {"py.typed", "_core.pyi", "sage.py"} <= {each.name for each in pathlib.Path(isowalk.__file__).parent.iterdir()}
print(x.backend)
"""


def run(*command, cwd, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | variables
    return subprocess.run(command, cwd=cwd, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout


@pytest.fixture
def checkout(tmp_path):
    copy = shutil.copytree(ROOT, tmp_path / "a checkout", ignore=shutil.ignore_patterns("build", ".git", "__pycache__"))
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "all"]):
        run("git", *identity, *command, cwd=copy)
    return copy


def install(source, folder, **variables):
    run(sys.executable, "-m", "venv", "fresh", cwd=folder)
    python = folder / "fresh" / "bin" / "python"
    run(python, "-m", "pip", "install", "--no-cache-dir", source, cwd=folder, **variables)
    return python


def test_from_git_with_no_system_package_and_on_older_cpus(checkout, tmp_path):
    hidden = "-DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON -DCMAKE_DISABLE_FIND_PACKAGE_CLI11=ON -DISOWALK_XBYAK=OFF"
    python = install(f"git+{checkout.as_uri()}", tmp_path, CMAKE_ARGS=hidden)
    assert run(python, "-c", PROBE, cwd=tmp_path)
    if platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"):
        pytest.skip("it installed, and older CPUs need qemu on x86-64")
    for cpu, backend in {"core2duo": "generic", "Haswell": "avx2"}.items():
        assert run("qemu-x86_64", "-cpu", cpu, python, "-c", PROBE, cwd=tmp_path) == backend + "\n"


def test_from_the_sdist(checkout, tmp_path):
    run(sys.executable, "-m", "build", "--sdist", "--outdir", tmp_path, cwd=checkout)
    (archive,) = tmp_path.glob("isowalk-*.tar.gz")
    with tarfile.open(archive) as content:
        assert not [name for name in content.getnames() if "/build/" in name]
    assert run(install(archive, tmp_path), "-c", PROBE, cwd=tmp_path)
