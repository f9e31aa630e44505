"""The generated reference has every public name, each with a comment."""

import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

CHECKOUT = Path(__file__).parents[2]


def is_described(entry):
    return any("".join(entry.find(part).itertext()).strip() for part in ("briefdescription", "detaileddescription"))


def test_each_name_in_a_public_namespace_has_a_comment(tmp_path):
    if not shutil.which("doxygen"):
        pytest.skip("Doxygen is not installed")
    settings = f"@INCLUDE = docs/Doxyfile\nOUTPUT_DIRECTORY = {tmp_path}\nGENERATE_XML = YES\nGENERATE_HTML = NO\n"
    done = subprocess.run(["doxygen", "-"], input=settings, cwd=CHECKOUT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")

    described = {}  # One comment serves all the overloads of a name.
    compounds = [ElementTree.parse(page).find("compounddef") for page in (tmp_path / "xml").glob("*isowalk*.xml")]
    namespaces = {each.findtext("compoundname") for each in compounds if each.get("kind") == "namespace"}
    for compound in compounds:
        name = compound.findtext("compoundname")
        if compound.get("kind") == "namespace":
            for member in compound.iter("memberdef"):
                full = f"{name}::{member.findtext('name')}"
                described[full] = described.get(full, False) or is_described(member)
        elif compound.get("kind") in ("class", "struct", "concept") and name.rpartition("::")[0] in namespaces:
            described[name] = is_described(compound)

    assert not [name for name in described if "detail" in name.split("::")]
    for name in ("Scalar", "three_point_ladder", "Basis", "Chain", "Field", "backend::Avx512", "runtime::Exchange"):
        assert f"isowalk::{name}" in described
    assert sorted(name for name, has_comment in described.items() if not has_comment) == []
