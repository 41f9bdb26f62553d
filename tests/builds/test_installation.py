"""An installed shapec works away from the checkout, with its templates, runtime and schemas."""

import re
import runpy
import zipfile
from pathlib import Path

import pytest

from support import CC, CFLAGS, ROOT, need, run, shapec, write_files

MAIN = """
#include "mine.gen.h"
int main(void)
{
    mine_layer layer;
    return mine_layer_from_yaml(&layer, "shape: {depth: 3}", 17, NULL, NULL) ||
           layer.shape.depth != 3;
}
"""
SCHEMA = "imports: [loco_feature.yaml]\ntypes: {layer: {fields: {shape: feature_shape}}}\n"


@pytest.fixture(params=["wheel", "git"])
def program(request, install):
    if request.param == "wheel":
        return request.getfixturevalue("installed")
    need((ROOT / ".git").exists(), "the git repository")
    return install(f"git+{ROOT.as_uri()}")


def test_its_output_builds_a_program(program, tmp_path):
    write_files(tmp_path, {"mine.yaml": SCHEMA, "main.c": MAIN})
    run(program, "generate", "mine.yaml", "-o", "out", "--tests", cwd=tmp_path)
    sources = [*tmp_path.glob("out/*.c"), "main.c"]
    run(CC, *CFLAGS, "-Iout", *sources, "-lyaml", "-o", "main", cwd=tmp_path)
    run(tmp_path / "main")

    inputs = run(program, "generate", "mine.yaml", "-o", "out", "--list-inputs", cwd=tmp_path)
    assert str(ROOT) not in inputs.stdout
    folder = run(program.with_name("python"), "-m", "shapec", "--cmake-dir", cwd=tmp_path).stdout
    assert Path(folder.rstrip("\n"), "shapecConfig.cmake").exists()


def test_it_has_the_onnx_operators_without_the_onnx_package(installed, tmp_path):
    run(installed, "generate", "onnx_ops.yaml", "-o", "out", cwd=tmp_path)
    assert "onnx_op_output(" in (tmp_path / "out/onnx_ops.gen.h").read_text()


def test_it_writes_the_same_bytes_as_the_checkout(installed, tmp_path):
    line = ["generate", *(path.name for path in ROOT.glob("schema/*.yaml")), "-o", "out", "--tests"]
    run(installed, *line, cwd=tmp_path)
    assert shapec(*line, "--check", cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("source", ["onnx", "tensorflow ops.pbtxt", "c stdio.h"])
def test_an_extra_is_not_installed_unasked(source, installed, tmp_path):
    write_files(tmp_path, {"ops.pbtxt": ""})
    result = run(installed, "import", *source.split(), "-o", "o.yaml", cwd=tmp_path, check=False)
    assert result.returncode == 1
    assert f"[{source.split()[0]}]" in result.stderr


def test_the_wheel_holds_only_the_product(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert all(name.startswith("shapec") for name in names)
    assert not [name for name in names if "__pycache__" in name]
    assert any(name.endswith("/LICENSE") for name in names)


def test_make_installs_what_the_wheel_requires(wheel):
    with zipfile.ZipFile(wheel) as archive:
        metadata = archive.read(next(n for n in archive.namelist() if n.endswith("/METADATA")))
    required = re.findall(r"^requires-dist: (\S+)$", metadata.decode().lower(), re.MULTILINE)
    assert required == runpy.run_path(ROOT / "scripts/needs.py")["GENERATOR"].lower().split()
