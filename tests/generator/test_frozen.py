"""What users stored with an earlier release still opens, and means what it meant.

A release adds a folder to tests/frozen/. No later change edits one.
"""

import shutil

import pytest
import yaml

from shapec import cli
from support import ROOT, compile_c, generate, run

each_release = pytest.mark.parametrize(
    "release", sorted(ROOT.glob("tests/frozen/*")), ids=lambda folder: folder.name
)

ECHO = """
#include <stdio.h>
#include <string.h>
{includes}
#define ECHO(T) \\
    if (strcmp(argv[1], #T) == 0) {{ \\
        T value; \\
        if (T##_from_yaml(&value, argv[2], strlen(argv[2]), &arena, NULL) == SHAPEC_OK) \\
            T##_to_yaml(&value, text, sizeof text); \\
    }}

int main(int argc, char **argv)
{{
    shapec_arena arena = shapec_arena_heap();
    char text[1000] = "refused";

    {echoes}
    puts(text);
    shapec_arena_free(&arena);
    return argc != 3;
}}
"""


def stored(release):
    return yaml.safe_load((release / "values.yaml").read_bytes())


@each_release
def test_validate_reads_stored_values(release, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(release)
    file = tmp_path / "value.yaml"
    for value in stored(release):
        for text in (value["text"], value["means"]):
            file.write_bytes(text.encode())
            assert cli.main(["validate", value["schema"], "--type", value["type"], str(file)]) == 0
            assert capsys.readouterr().out == value["means"] + "\n"


@each_release
def test_c_reads_stored_values(release, tmp_path, monkeypatch):
    monkeypatch.chdir(release)
    values = stored(release)
    schemas = sorted({value["schema"] for value in values})
    source = ECHO.format(
        includes="".join(f'#include "{name.removesuffix(".yaml")}.gen.h"\n' for name in schemas),
        echoes=" ".join({f"ECHO({value['c_type']})" for value in values}),
    )
    program = compile_c(generate(tmp_path, schemas), source)
    for value in values:
        for text in (value["text"], value["means"]):
            assert run(program, value["c_type"], text).stdout == value["means"] + "\n"


@each_release
def test_its_output_is_still_known_as_shapecs(release, tmp_path):
    shutil.copytree(release / "out", tmp_path / "out")
    out = generate(tmp_path, [release / "units.yaml"], "--stamp", tmp_path / "out/stamp")
    assert "lab_unit" in (out / "units.gen.h").read_text()
    assert not (out / "removed.gen.h").exists()
