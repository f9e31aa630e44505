"""Soukharev and Hess, "PQDH: A Quantum-Safe Replacement for Diffie-Hellman based on SIDH", Tables 1 to 3."""

import json
import tempfile
from functools import partial
from pathlib import Path

from .bench import Bench
from .drawing import Section, bars, panels, table

SETS = ("sidh-p503", "sidh-p751")
KILOCYCLES_PER_MS = 2700  # On an Intel i7-8559U.

# A row's name, our benchmark, and their thousands of cycles on each set. Section 6.1 is `basis`, and 6.2 is `kernel`.
TABLE_1 = (
    ("SIDH, Alice's key", "sidh/keygen_alice", (10165, 28342)),
    ("SIDH, Bob's key", "sidh/keygen_bob", (11302, 31769)),
    ("SIDH, Alice derives", "sidh/derive_alice/none", (8284, 23043)),
    ("SIDH, Bob derives", "sidh/derive_bob/none", (9513, 27679)),
    ("SIDH, Alice derives, basis", "sidh/derive_alice/basis", (10134, 28566)),
    ("SIDH, Bob derives, basis", "sidh/derive_bob/basis", (11815, 34444)),
    ("PQDH, key", "pqdh/keygen", (21466, 60254)),
    ("PQDH, derive", "pqdh/derive/none", (17779, 50155)),
    ("PQDH, derive, basis", "pqdh/derive/basis", (21945, 62187)),
    ("PQDH, derive, kernel", "pqdh/derive/kernel", (18060, 50234)),
    ("PAKE, derive", "pake/derive/none", (19496, 55524)),
    ("PAKE, derive, basis", "pake/derive/basis", (24260, 68735)),
)
TABLE_2 = (
    ("Every PAKE, key", "sidh/keygen_alice", (10049, 28164)),
    ("PAKE", "pake/derive/none", (20016, 55909)),
    ("PAKE-TB", "pake-tb/derive/none", (29285, 83504)),
    ("PAKE-P, precomputation", "pake-p/precompute/none", (9411, 27302)),
    ("PAKE-P, online", "pake-p/derive/none", (9348, 27101)),
    ("PAKE-TB-P, precomputation", "pake-tb-p/precompute/none", (19529, 54983)),
)
# Bytes of the secret, the public key and the shared value.
TABLE_3 = {
    "sidh": ((32, 378, 126), (48, 564, 188)),
    "pqdh": ((64, 756, 126), (96, 1128, 188)),
    "pake": ((32, 378, 126), (48, 564, 188)),
}


def sizes(bench: Bench, scheme: str, params: str) -> list[int]:
    """Of real keys. A stored secret is padded to the wider role's size, which the largest of 16 secrets shows."""
    with tempfile.TemporaryDirectory() as folder:
        names = [str(Path(folder, str(k))) for k in range(16)]
        for k, name in enumerate(names):
            role = ("--role", ("alice", "bob")[k % 2]) if scheme == "sidh" else ()
            bench.tool("keygen", "--params", params, "--scheme", scheme, *role, "--out", name)
        keys = [json.loads(Path(f"{name}.key").read_bytes()) for name in names]
        password = ("--password-file", f"{folder}/password") if scheme == "pake" else ()
        bench.tool("password", "--out", f"{folder}/password")
        shared = bench.tool("derive", "--key", f"{names[0]}.key", "--peer-key", f"@{names[1]}.pub", *password)["shared"]
    secrets = [key["secret"] if scheme == "pqdh" else [key["secret"]] for key in keys]
    widest = max(int(part, 16).bit_length() for secret in secrets for part in secret)
    return [len(secrets[0]) * -(-widest // 8), len(keys[0]["public_key"]) // 2, len(shared) // 2]


def run(bench: Bench) -> Section:
    names = "|".join(sorted({benchmark for _, benchmark, _ in TABLE_1 + TABLE_2}))
    seconds: dict[str, float] = {}
    for params in SETS:
        seconds |= bench.benchmark_seconds(f"protocols-{params}", "bench_protocols", f"^{params}/({names})$", 21)

    figure, axes = panels(3, 2)
    text = ""
    for number, rows in enumerate((TABLE_1, TABLE_2), 1):
        labels = [label for label, _, _ in rows]
        columns = []
        for k, params in enumerate(SETS):
            ours = [1000 * seconds[f"{params}/{benchmark}"] for _, benchmark, _ in rows]
            theirs = [kilocycles[k] / KILOCYCLES_PER_MS for _, _, kilocycles in rows]
            series = {"isowalk": ours, "Soukharev and Hess: i7-8559U": theirs}
            bars(axes[2 * number - 2 + k], f"{params} (Table {number})", "milliseconds", labels, series)
            columns += [ours, theirs]
        heading = [f"Table {number}, ms", SETS[0], "Paper", SETS[1], "Paper"]
        text += table(heading, ([label, *(column[k] for column in columns)] for k, label in enumerate(labels))) + "\n"

    labels = [f"{scheme.upper()}, {part}" for scheme in TABLE_3 for part in ("secret", "public key", "shared value")]
    columns = []
    for k, params in enumerate(SETS):
        ours = [n for s in TABLE_3 for n in bench.remembered(f"sizes-{s}-{params}", partial(sizes, bench, s, params))]
        theirs = [size for published in TABLE_3.values() for size in published[k]]
        bars(axes[4 + k], f"{params} (Table 3)", "bytes", labels, {"isowalk": ours, "Soukharev and Hess": theirs})
        columns += [ours, theirs]
    heading = ["Table 3, bytes", SETS[0], "Paper", SETS[1], "Paper"]
    text += table(heading, ([label, *(column[k] for column in columns)] for k, label in enumerate(labels)))
    return Section("Soukharev and Hess: PQDH and the PAKEs", text, figure)
