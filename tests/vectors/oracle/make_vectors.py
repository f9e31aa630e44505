#!/usr/bin/env python3
"""Makes the vectors' answers in PARI/GP.

A vector file holds its own inputs, so `check` recomputes the answers in the files that it is given and fails if any
differs, and `update` writes them. `new` first draws the inputs for a set in params/.
"""

import argparse
import hashlib
import itertools
import json
import math
import os
import random
import subprocess
from pathlib import Path
from typing import Any

from oracle import OTHER, Oracle, element

VECTORS = Path(__file__).resolve().parent.parent
Json = dict[str, Any]


def oracle_for(name: str) -> Oracle:
    """A set without a file is built in, and the command that ISOWALK names prints it."""
    path = VECTORS / "params" / f"{name}.json"
    if path.exists():
        return Oracle.load(path)
    return Oracle(json.loads(subprocess.check_output([os.environ["ISOWALK"], "params", "show", name, "--json"])))


def xor(first: str, second: str) -> str:
    return bytes(a ^ b for a, b in zip(bytes.fromhex(first), bytes.fromhex(second), strict=True)).hex()


def answer_exchange(oracle: Oracle, case: Json) -> None:
    for role in OTHER:
        case[role] |= oracle.keygen(role, int(case[role]["secret"], 0), int(case[role].get("mask", "1"), 0))
    (case["shared"],) = {oracle.derive(r, int(case[r]["secret"], 0), case[OTHER[r]]["public_key"]) for r in OTHER}


def answer_hidden(oracle: Oracle, case: Json) -> None:
    for role in OTHER:
        masks = [int(mask, 0) for mask in case[role]["mask"].split(",")]
        case[role] |= oracle.hidden_keygen(role, case[role]["secret"], masks[0], masks[-1])
    (case["shared"],) = {oracle.hidden_derive(r, case[r]["secret"], case[OTHER[r]]["public_key"]) for r in OTHER}


def answer_every_secret(case: Json) -> None:
    """SHAKE256 of the j-invariant that each secret reaches, in the order of the integers that hold the secrets."""
    oracle, role = oracle_for(case["params"]), case["role"]
    factors = sorted(oracle.factors(role), reverse=True)
    if case["scheme"] == "mdsidh":
        powers = [[prime**k for k in range(exponent + 1)] for prime, exponent in factors]
        secrets = [f"{math.prod(d)},{s}" for s in range(oracle.degree(role)) for d in itertools.product(*powers)]
    else:
        digits = "012" if case["scheme"] == "tersidh" else "12"
        secrets = ["".join(reversed(each)) for each in itertools.product(digits, repeat=len(factors))]
    kernels = ", ".join(oracle.hidden_kernel(role, secret, "U[1]", "U[2 .. 3]") for secret in secrets)
    curves = oracle.gp(
        f"my(U = lift_basis({oracle.basis(role)})); [coords(quotient(U[1], K[1], K[2], [])[1].j) | K <- [{kernels}]]"
    )
    case |= {"secrets": len(secrets), "digest": hashlib.shake_256(bytes.fromhex(oracle.encode(*curves))).hexdigest(16)}


def answer_pqdh(oracle: Oracle, case: Json) -> None:
    for user in case["users"]:
        if "public_key" not in user:
            keys = (oracle.keygen(role, int(secret, 0)) for role, secret in zip(OTHER, user["secret"], strict=True))
            user["public_key"] = "".join(key["public_key"] for key in keys)
    (as_alice, as_bob), peer = case["users"][0]["secret"], case["users"][1]["public_key"]
    half = len(peer) // 2
    case["shared"] = xor(
        oracle.derive("alice", int(as_alice, 0), peer[half:]), oracle.derive("bob", int(as_bob, 0), peer[:half])
    )


def answer_pake(oracle: Oracle, case: Json) -> None:
    keys = [oracle.keygen("alice", int(user["secret"], 0)) for user in case["users"]]
    for user, key in zip(case["users"], keys, strict=True):
        user.setdefault("public_key", key["public_key"])
    salt = bytes.fromhex(xor(keys[0]["j"], keys[1]["j"])) if "pake" in case["schemes"] else b""
    bits = oracle.degree("bob").bit_length() - 1
    digest = hashlib.shake_256(case["password"].encode() + salt).digest((bits + 7) // 8)
    secret = int.from_bytes(digest, "little") % 2**bits
    case["shared"] = xor(*(oracle.derive("bob", secret, user["public_key"]) for user in case["users"]))


def answer_pairing(case: Json) -> None:
    oracle, role = oracle_for(case["params"]), case["role"]
    script = (
        f"my(U = lift_basis({oracle.basis(role)})); coords(ellweilpairing(U[1], U[2], U[3], {oracle.degree(role)}))"
    )
    case["weil"] = [hex(part) for part in oracle.gp(script)]


def answer_tate(case: Json) -> None:
    oracle, points = Oracle(case), ",".join(map(element, case["points"]))
    script = f"coords(reduced_tate([{points}], {case['order']}, {oracle.p}))"
    case["tate"] = [hex(part) for part in oracle.gp(script)]


def answer_csidh(bits: int, case: Json) -> None:
    library = Path(__file__).with_name("csidh.gp").read_text() + f"\nuse_bits({bits});"
    for answer, start in (("public_key", ""), ("shared", case["peer_key"])):
        script = f"{library}\nprint(act({int.from_bytes(bytes.fromhex(start), 'little')}, {case['secret']}))"
        output = subprocess.check_output(["gp", "-qf", "-s", "200M"], input=script.encode())
        case[answer] = int(output).to_bytes(bits // 8, "little").hex()


def answered(path: Path) -> Json:
    vector: Json = json.loads(path.read_text())
    for case in vector["cases"]:
        if path.name == "pairing.json":
            answer_pairing(case)
        elif path.name == "tate.json":
            answer_tate(case)
        elif path.name.startswith(("csidh-", "ctidh-")):
            answer_csidh(int(path.stem[6:]), case)
        elif path.name == "every-secret.json":
            answer_every_secret(case)
        elif "scheme" in case:
            answer_hidden(oracle_for(vector["params"]), case)
        elif "schemes" not in case:
            answer_exchange(oracle_for(vector["params"]), case)
        else:
            (answer_pqdh if "pqdh" in case["schemes"] else answer_pake)(oracle_for(vector["params"]), case)
    return vector


def write(path: Path, vector: Json) -> None:
    head = "".join(f' "{key}": {json.dumps(value)},\n' for key, value in vector.items() if key != "cases")
    cases = ",\n".join("  " + json.dumps(case, ensure_ascii=False) for case in vector["cases"])
    path.write_text(f'{{\n{head} "cases": [\n{cases}\n ]\n}}\n')


def draw_mask(oracle: Oracle, role: str, generator: random.Random) -> int:
    """A sign at each factor of the other degree."""
    order = oracle.degree(OTHER[role])
    powers = [prime**exponent for prime, exponent in oracle.factors(OTHER[role])]
    return int(sum(generator.choice((1, -1)) * order // q * pow(order // q, -1, q) for q in powers) % order)


def draw_inputs(path: Path) -> Json:
    oracle, generator = oracle_for(path.stem), random.Random(f"{path.parent.name}/{path.stem}")
    masked = any(len(oracle.factors(role)) > 1 for role in OTHER)

    def secret(role: str) -> str:
        return hex(generator.getrandbits(oracle.degree(role).bit_length() - 1))

    def party(role: str) -> Json:
        return {"secret": secret(role)} | ({"mask": hex(draw_mask(oracle, role, generator))} if masked else {})

    cases: list[Json]
    if path.parent.name == "exchange":
        cases = [{role: party(role) for role in OTHER} for _ in range(6)]
    else:
        cases = [{"schemes": ["pqdh"], "users": [{"secret": [secret(role) for role in OTHER]} for _ in range(2)]}]
        for schemes in (["pake", "pake-tb"], ["pake-p", "pake-tb-p"]):
            users = [{"secret": secret("alice")} for _ in range(2)]
            cases.append({"schemes": schemes, "password": "correct horse", "users": users})
    return {"params": path.stem, "cases": cases}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["check", "update", "new"])
    parser.add_argument(
        "files", nargs="+", type=Path, help="any of the files that have cases, except those in invalid/"
    )
    args = parser.parse_args()
    differing = 0
    for path in args.files:
        if args.action == "new":
            if path.exists():
                parser.error(f"{path} already exists")
            write(path, draw_inputs(path.resolve()))
        if args.action != "check":
            write(path, answered(path))
        elif answered(path) == json.loads(path.read_text()):
            print(f"{path} agrees")
        else:
            print(f"{path} DIFFERS")
            differing = 1
    return differing


if __name__ == "__main__":
    raise SystemExit(main())
