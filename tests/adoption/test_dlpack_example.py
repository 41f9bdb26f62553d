"""examples/dlpack, built outside the checkout, against its README."""

import shutil
from pathlib import Path

import support

EXAMPLE = support.ROOT / "examples" / "dlpack"

support.need(Path("/usr/include/dlpack/dlpack.h").exists(), "dlpack.h")


def test_it_prints_what_its_readme_shows(tmp_path):
    folder = tmp_path / EXAMPLE.name
    shutil.copytree(EXAMPLE, folder, ignore=shutil.ignore_patterns("build"))
    flags = " ".join([*support.CFLAGS, *support.SANITIZE])
    support.run("make", "-C", folder, f"SHAPEC={support.ROOT / 'shapec'}", f"CFLAGS={flags}")
    printed = support.run(folder / "build" / "describe").stdout
    assert f"describe\n{printed}```" in (EXAMPLE / "README.md").read_text(encoding="utf-8")


def test_its_examples_hold_in_c(tmp_path):
    out = support.generate(tmp_path, [EXAMPLE / "tensor.yaml"], "--tests")
    test = out / "tests" / "tensor.test.c"
    support.run(support.compile_c(out, test, libs=["-lyaml", "-lcmocka"]))
