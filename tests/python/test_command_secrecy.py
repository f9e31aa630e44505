"""What the command leaves of a secret: in its memory, in a core dump and on the terminal."""

import json
import os
import pty
import resource
import select
import signal
import subprocess
import sys
import termios
import time

import pytest
from support import BUILD, ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these read /proc")

TOOL = BUILD / "isowalk"
DERIVE = ["derive", "--key", "a.key", "--peer-key", "@b.pub"]


def run(*arguments, **options):
    return subprocess.run([TOOL, *arguments], capture_output=True, text=True, check=True, **options).stdout


@pytest.fixture
def password(tmp_path, monkeypatch):
    """In a folder with two keys for a PAKE."""
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        run("keygen", "--params", "sidh-p434", "--scheme", "pake", "--out", name)
    run("password", "--out", "word")
    return (tmp_path / "word").read_text().strip()


def test_no_text_of_a_secret_is_left_in_memory(password, tmp_path):
    source = ROOT / "tests" / "python" / "native" / "leftovers.cpp"
    subprocess.run(["g++", "-std=c++20", "-shared", "-fPIC", source, "-o", "leftovers.so"], check=True)

    def check(arguments, secrets_in):
        output = run(*arguments, env={"LD_PRELOAD": str(tmp_path / "leftovers.so"), "LEFTOVERS": "memory"})
        memory = (tmp_path / "memory").read_bytes()
        (tmp_path / "memory").unlink()
        assert arguments[0].encode() in memory
        for secret in secrets_in(output):
            assert not [k for k in range(4, len(secret) - 20) if secret[k : k + 20].encode() in memory], arguments

    def field(path, name="secret"):
        return json.loads((tmp_path / path).read_text())[name]

    def printed(output):
        return list(json.loads(output).values())

    check(["password", "--json"], printed)
    check([*DERIVE, "--password-file", "word", "--json"], lambda out: [password, field("a.key"), *printed(out)])
    ternary = ["keygen", "--params", "msidh-32", "--scheme", "tersidh", "--role", "bob"]
    check([*ternary, "--out", "t"], lambda _: [field("t.key")])
    check([*ternary, "--secret", field("t.key")], lambda _: [field("t.key")])
    check(["keygen", "--params", "csidh-512", "--out", "c"], lambda _: [field("c.key")])
    check(["kem", "keygen", "--params", "sidh-p434", "--out", "k"], lambda _: [field("k.key", "secret_key")[:88]])
    opening = ["kem", "decapsulate", "--json", "--key", "k.key", "--ciphertext", "00" * 346]
    check(opening, lambda out: [field("k.key", "secret_key")[:88], *printed(out)])


def test_there_is_no_core_dump(password):
    def allow_dumps():
        resource.setrlimit(resource.RLIMIT_CORE, (resource.getrlimit(resource.RLIMIT_CORE)[1],) * 2)
        signal.signal(signal.SIGQUIT, signal.SIG_DFL)

    def dumps(command):
        process = subprocess.Popen(command, preexec_fn=allow_dumps)
        with open("fifo", "w"):  # It opens once the process has come to read it.
            process.send_signal(signal.SIGQUIT)
            status = os.waitpid(process.pid, 0)[1]
        process.returncode = -os.WTERMSIG(status)
        assert process.returncode == -signal.SIGQUIT
        return os.WCOREDUMP(status)

    os.mkfifo("fifo")
    if not dumps(["cat", "fifo"]):
        pytest.skip("this system writes no core dumps")
    assert not dumps([TOOL, *DERIVE, "--password-file", "fifo"])


class Shell:
    """An interactive bash on a terminal of its own."""

    def __init__(self):
        self.screen = ""
        self.pid, self.terminal = pty.fork()
        if self.pid == 0:
            os.execvpe("bash", ["bash", "--norc", "-i"], {"PATH": os.environ["PATH"], "PS1": "ready> "})
        self.type("", "ready> ")

    def type(self, keys, answer):
        start, deadline = len(self.screen), time.monotonic() + 60
        os.write(self.terminal, keys.encode())
        while answer not in self.screen[start:]:
            assert select.select([self.terminal], [], [], max(0, deadline - time.monotonic()))[0], self.screen
            self.screen += os.read(self.terminal, 4096).decode()


@pytest.mark.parametrize("pause", ["Ctrl-Z", "Ctrl-Z and bg", "SIGSTOP"])
def test_the_password_is_not_echoed_after_a_pause(password, pause):
    shell = Shell()
    try:
        shell.type(f"'{TOOL}' {' '.join(DERIVE)}\n", "Password: ")
        if pause == "SIGSTOP":
            os.killpg(os.tcgetpgrp(shell.terminal), signal.SIGSTOP)
        shell.type("" if pause == "SIGSTOP" else password[:9] + "\x1a", "ready> ")
        if pause.endswith("bg"):
            shell.type("bg; wait %1; echo paused $((1 + 1))\n", "paused 2")
        shell.type("fg; echo ended $?; cat\n", "Password: ")
        shell.type(password + "\n", "ended 0")
        assert termios.tcgetattr(shell.terminal)[3] & termios.ECHO
    finally:
        os.close(shell.terminal)
        os.waitpid(shell.pid, 0)
    assert password[:9] not in shell.screen
    assert run(*DERIVE, "--password-file", "word").splitlines()[0] in shell.screen
