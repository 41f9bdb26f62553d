"""The templates of examples/templates, on its own schema and on every kind of field."""

import ctypes
import os
import re
import runpy
import shutil
import sys
from textwrap import dedent

import pytest

from shapec import cli
from support import CC, CFLAGS, ROOT, RUNTIME, compile_c, generate, run

EXAMPLE = ROOT / "examples/templates"
KINDS = f"""
c: {{inline: false}}
{(ROOT / "tests/c/kinds.yaml").read_text()}
  narrow: {{base: u8, values: [small]}}
  options: {{base: u16, flags: [fuse, keep]}}
  foreign:
    c_exact: k_Foreign
    fields:
      narrow: narrow
      options: options
      length: i8
      shape: {{type: list(i64), size: length, view: true, optional: true}}
      size: {{type: usize, c_exact: Size}}
      path: {{type: cstring, optional: true}}
      card: {{type: cstring, max_size: 6}}
      data: pointer
"""


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    options = ["--templates", EXAMPLE, "--emit", "bindings.py.j2", "--emit", "reference.md.j2"]
    return generate(tmp_path_factory.mktemp("kinds"), KINDS, *options)


@pytest.fixture(scope="module")
def bindings(out):
    return runpy.run_path(out / "t.bindings.py")


def test_the_example_prints_what_its_readme_shows(tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "copy", ignore=shutil.ignore_patterns("build"))
    env = {"MAKEFLAGS": "", "PATH": f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"}
    printed = run("make", "-s", f"SHAPEC={ROOT / 'shapec'}", cwd=folder, env=env).stdout
    assert f"$ make -s\n{printed}```" in (EXAMPLE / "README.md").read_text()


def places(record, path="", offset=0):
    """Each member at any depth, as C designates it, with its offset and size."""
    for name, type in record._fields_:
        member, start = path + re.sub("^as_$", "as", name), offset + getattr(record, name).offset
        yield member, start, ctypes.sizeof(type)
        if hasattr(type, "_fields_"):
            yield from places(type, f"{member}.", start)


def test_the_bindings_have_the_layout_of_the_c(out, bindings):
    records = {n: t for n, t in bindings.items() if n.startswith("k_") and hasattr(t, "_fields_")}
    assert len(records) > 10
    claims = [f"sizeof({name}) == {ctypes.sizeof(record)}" for name, record in records.items()]
    claims += [f"{name} == {value}" for name, value in bindings.items() if "K_CHOICE_" in name]
    for name, record in records.items():
        for member, offset, size in places(record):
            claims.append(f"offsetof({name}, {member}) == {offset}")
            claims.append(f"sizeof((({name} *)0)->{member}) == {size}")
    source = '#include "t.gen.h"\n' + "".join(f'_Static_assert({c}, "{c}");\n' for c in claims)
    run(CC, *CFLAGS, f"-I{out}", f"-I{RUNTIME}", "-fsyntax-only", "-xc", "-", stdin=source)


def test_the_bindings_call_the_c(out, bindings):
    sources = [out / "t.gen.c", *RUNTIME.glob("*.c")]
    run(CC, "-shared", "-fPIC", f"-I{RUNTIME}", *sources, "-lyaml", "-o", out / "lib.so")
    library = bindings["load"](out / "lib.so")
    maps, point = bindings["k_maps"](), bindings["k_point"](x=10)
    library.k_maps_init(maps)
    entries = maps.scores.items[: maps.scores.count]
    assert {entry.key.data[: entry.key.size]: entry.value for entry in entries} == {
        b"a": 1,
        b"b": 2,
    }
    assert library.k_point_validate(point, None) == 0
    point.x += 1
    assert library.k_point_validate(point, None) != 0


def test_print_shows_nested_values(out):
    main = """
        #include "t.gen.h"
        int main(void)
        {
            const k_holder holder = K_HOLDER_INIT;
            const k_maps maps = K_MAPS_INIT;

            k_choice_print(&holder.choice, stdout);
            k_maps_print(&maps, stdout);
        }
    """
    assert run(compile_c(out, main)).stdout == (
        "view:[point(x=4, y=?), point(x=5, y=?)]"
        'maps(scores=["a": 1, "b": 2], texts=[], words=[], names=[])'
    )


def test_print_is_exported_and_serves_imports_and_extern_types(tmp_path):
    schema = f"""
        imports: [{ROOT}/tests/c/foreign.yaml, loco_attr.yaml, loco_ops.yaml]
        c: {{export: T_API}}
        types: {{t: {{fields: {{}}}}}}
    """
    out = generate(tmp_path, dedent(schema), "--templates", EXAMPLE)
    assert "T_API void t_t_print(" in (out / "t.gen.h").read_text()
    folders = [f"-I{folder}" for folder in (out, RUNTIME, ROOT / "tests/c")]
    run(CC, *CFLAGS, *folders, "-DT_API=", "-fsyntax-only", *out.glob("*.gen.c"))


def test_the_bindings_have_list_constants_and_extern_enums(tmp_path):
    schema = """
        c: {include: [a.h]}
        constants: {sizes: [1, 2], ends: [0.5, .inf], words: ["a'", "é"]}
        types: {e: {extern: enum e, values: [A]}, s: {fields: {e: e}}}
    """
    out = generate(tmp_path, dedent(schema), "--emit", EXAMPLE / "bindings.py.j2")
    names = runpy.run_path(out / "t.bindings.py")
    assert [names[f"T_{name}"] for name in ("SIZES", "ENDS", "WORDS")] == [
        [1, 2],
        [0.5, float("inf")],
        ["a'", "é"],
    ]
    assert ctypes.sizeof(names["t_s"]) == 4


def test_the_bindings_refuse_to_guess_the_layout_of_an_extern_struct(tmp_path, capsys):
    call = [ROOT / "tests/c/foreign.yaml", "-o", tmp_path, "--emit", EXAMPLE / "bindings.py.j2"]
    assert cli.main(["generate", *map(str, call)]) == 1
    assert "so it can have no binding" in capsys.readouterr().err


def test_the_reference_has_bounds_defaults_and_rules(out):
    page = (out / "t.reference.md").read_text()
    assert "| gain | f32 | 0.0 | 0.5 | 0.1 |  |\n" in page
    assert "| middle | 7 | Neither end. |\n" in page
    assert "- `` low <= high ``\n" in page
