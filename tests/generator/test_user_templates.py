"""Users' templates: hooks, emitted files, what they see, and how a slip in one is told."""

import json
import os
from pathlib import Path

import pytest

from shapec import cli, resources
from support import compile_c, run, write_files

SCHEMA = """
prefix: p
imports: [loco_kernel.yaml]
constants: {room: {value: 4, doc: Plenty.}}
types:
  level: {type: u8, max: 9, default: 3}
  mode: {values: {slow: 2, very-fast: {doc: Quick.}}}
  shot:
    doc: One shot.
    fields:
      default: {type: f32, min: 0.1, default: 0.5, doc: Gain.}
      levels: {type: list(level), max_size: room, default: [1, 2]}
      kernel: {type: loco_kernel.kernel_shape, optional: true}
    invariants: [len(levels) > 0]
    functions:
      twice: {params: {by: u8}, returns: u64, value: by * 2}
  either: {variants: {none: void, shot: shot}}
"""
CALL = "generate s.yaml -o out --no-imports --no-runtime"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    write_files(tmp_path, {"s.yaml": SCHEMA, "ours/page.md.j2": "# {{ schema.stem }}\n"})
    monkeypatch.chdir(tmp_path)


def generate(options="", status=0):
    assert cli.main(f"{CALL} {options}".split()) == status


def emitted(template):
    write_files(".", {"t.txt.j2": template})
    generate("--emit t.txt.j2")
    return Path("out/s.t.txt").read_text()


def seen(things, names):
    row = ", ".join(f"it.{name}" for name in names.split())
    text = emitted(f"{{% for it in {things} %}}{{{{ [{row}] | tojson }}}}\n{{% endfor %}}")
    return [json.loads(line) for line in text.splitlines()]


def test_the_view_of_a_schema():
    assert seen("[schema]", "stem prefix doc") == [["s", "p", None]]
    assert seen("schema.constants", "name c_name value doc") == [["room", "P_ROOM", 4, "Plenty."]]
    assert seen("schema.types", "name c_name kind doc invariants") == [
        ["level", "p_level", "alias", None, []],
        ["mode", "p_mode", "enum", None, []],
        ["shot", "p_shot", "struct", "One shot.", ["len(levels) > 0"]],
        ["either", "p_either", "union", None, []],
    ]
    assert seen("schema.types[1].members", "name c_name value doc") == [
        ["slow", "P_MODE_SLOW", 2, None],
        ["very-fast", "P_MODE_VERY_FAST", 3, "Quick."],
    ]
    assert seen("schema.types[2].functions", "name c_name value params[0].c_type") == [
        ["twice", "p_shot_twice", "by * 2", "uint8_t"]
    ]


def test_the_view_of_fields():
    fields = "schema.types[2].fields"
    assert seen(fields, "name c_name type c_type storage") == [
        ["default", "default_", "f32", "float", "single"],
        ["levels", "levels", "list(level)", "p_level", "inline_list"],
        ["kernel", "kernel", "loco_kernel.kernel_shape", "loco_kernel_shape", "single"],
    ]
    assert seen(fields, "optional min max default doc") == [
        [False, 0.1, None, "0.5", "Gain."],
        [False, None, 9, "[1, 2]", None],
        [True, None, None, None, None],
    ]


def test_the_view_of_list_constants_exports_and_extern_types():
    schema = """
c: {include: [a.h], export: API}
constants: {sizes: [1, 2], words: ["a", "é"]}
types: {e: {extern: enum e, values: [A]}, f: {flags: [a]}, u: {type: u8}, v: {type: u}}
"""
    write_files(".", {"s.yaml": schema})
    assert seen("[schema]", "export") == [["API"]]
    assert seen("schema.constants", "value") == [[[1, 2]], [["a", "é"]]]
    assert seen("schema.types[:2]", "kind c_type extern") == [
        ["enum", "enum e", True],
        ["flags", "s_f", False],
    ]
    assert seen("schema.types[2:]", "target.type") == [["u8"], ["u"]]


def test_a_misspelt_attribute_never_reaches_the_output(capsys):
    write_files(".", {"t.j2": '{{ schema.types | map(attribute="nme") | list }}'})
    generate("--emit t.j2", 1)
    assert 't.j2:1:1: error: a type has no "nme"; did you mean "name"?' in capsys.readouterr().err


def test_a_lone_tag_leaves_no_line_even_with_spaces_after_it():
    assert emitted("{% for i in [1, 2] %} \t\r\n{{ i }} \r\n{% break %}{% endfor %}") == "1 \n"


def test_markdown_starts_no_heading_or_list():
    texts = ["# a", "- a", "1. a", "---", "-1", "1.5", "#1"]
    assert json.loads(emitted(f'{{{{ {texts} | map("markdown") | list | tojson }}}}')) == [
        *("\\# a", "\\- a", "1\\. a", "\\---"),
        *("-1", "1.5", "#1"),
    ]


def test_hooks_follow_each_type_and_add_nothing_when_empty():
    generate()
    plain = {path: path.read_text() for path in Path("out").iterdir()}
    write_files("ours/hooks", {"header.j2": "{% if false %}\n{% endif %}\n", "source.j2": ""})
    generate("--templates ours --check")
    hook = "/* {{ schema.prefix }} hook of {{ type.name }} */"
    write_files("ours/hooks", {"header.j2": hook, "source.j2": hook + "\n"})
    generate("--templates ours")
    for suffix in "hc":
        path = Path(f"out/s.gen.{suffix}")
        lines = path.read_text().splitlines()
        hooks = [f"/* p hook of {name} */" for name in ("level", "mode", "shot", "either")]
        assert [line for line in lines if " hook of " in line] == hooks
        assert set(plain[path].splitlines()) <= set(lines)
    header = Path("out/s.gen.h").read_text()
    assert header.index("p_shot_twice") < header.index("hook of shot") < header.index("p_either")


def test_a_bundled_template_can_be_replaced_and_an_edit_shows_at_once():
    name = "files/header.h.j2"
    bundled = Path(resources.TEMPLATES, name).read_text()
    for word in ("one", "two"):
        write_files("ours", {name: f"{bundled}/* {word} */\n"})
        generate("--templates ours")
        assert Path("out/s.gen.h").read_text().endswith(f"/* {word} */\n")


def test_users_text_stays_text_in_c():
    doc = 'a */ b /* "c" %s ??/ é\n#error \\'
    write_files(".", {"s.yaml": f"types: {{t: {{doc: {json.dumps(doc)}, fields: {{}}}}}}"})
    hook = """/*{{ type.doc | c_comment }}*/ /*{{ "/" | c_comment }}*/
        // {{ type.doc | c_comment }}
        #define DOC {{ type.doc | c_string }}
    """
    write_files("ours", {"hooks/header.j2": hook})
    generate("--templates ours")
    main = '#include <stdio.h>\n#include "s.gen.h"\nint main(void) { fputs(DOC, stdout); }'
    assert run(compile_c(Path("out").resolve(), main)).stdout == doc


def test_an_emitted_file_is_an_output_like_the_others(capsys):
    options, page = "--templates ours --emit page.md.j2", Path("out/s.page.md")
    generate(f"{options} --list-outputs")
    assert str(page) in capsys.readouterr().out.split()
    generate(f"{options} --check", 1)
    generate(f"{options} --depfile deps")
    assert page.read_text() == "# s\n"
    assert {"ours/page.md.j2", "ours"} <= set(Path("deps").read_text().split())
    generate(f"{options} --check")
    page.write_text("edited")
    generate(f"{options} --check", 1)
    generate(options)
    assert page.read_text() == "# s\n"


@pytest.mark.parametrize("option", ["--prune", "--stamp stamp"])
def test_a_file_that_is_no_longer_emitted_goes(option):
    write_files("out", {"s.notes.md": "Mine."})
    generate(f"--emit ours/page.md.j2 {option}")
    generate()
    assert Path("out/s.page.md").exists()
    generate(option)
    assert sorted(os.listdir("out")) == ["s.gen.c", "s.gen.h", "s.gen.inl", "s.notes.md"]


def test_emitting_never_replaces_a_file_of_the_users(capsys):
    write_files("out", {"s.page.md": "Mine."})
    generate("--emit ours/page.md.j2", 1)
    assert "will not overwrite out/s.page.md" in capsys.readouterr().err
    assert os.listdir("out") == ["s.page.md"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--emit gen.h.j2", "would write s.gen.h, as another output does"),
        ("--emit ours/page.md.j2 --emit page.md.j2", "would write s.page.md, as another"),
        ("--emit gone.j2", "cannot read gone.j2"),
        ("--templates gone", "cannot read templates from gone"),
    ],
)
def test_a_wrong_option_names_the_cause(options, message, capsys):
    generate(options, 1)
    assert message in capsys.readouterr().err


def test_an_emitted_template_includes_its_neighbours(capsys):
    write_files("far", {"t.j2": '{% include "part" %}!', "part": "\ufeffa\r\nb"})
    generate("--emit far/t.j2")
    assert Path("out/s.t").read_bytes() == b"a\nb!"
    generate("--emit far/t.j2 --list-inputs")
    assert {"far/t.j2", "far/part"} <= set(capsys.readouterr().out.splitlines())


@pytest.mark.parametrize("name", ["page.md.j2", "hooks/header.j2", "files/source.c.j2"])
@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ nothing }}", "'nothing' is undefined"),
        ("{{ 1 | nofilter }}", "No filter named 'nofilter'"),
        ("{{ 1 // 0 }}", "ZeroDivisionError"),
        ('{% include "gone.j2" %}', 'there is no template "gone.j2"'),
        ("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", "the template calls or includes"),
        ("\udcff", "the file is not UTF-8"),
    ],
)
def test_a_slip_is_a_fault_at_its_line(name, slip, cause, capsys):
    write_files("ours", {name: f"fine\n{slip}\nfine\n".encode(errors="surrogateescape")})
    generate("--templates ours --emit page.md.j2 --stamp stamp", 1)
    assert capsys.readouterr().err.startswith(f"ours/{name}:2:1: error: {cause}")
    assert sorted(os.listdir()) == ["ours", "s.yaml"]


def test_text_that_no_file_can_hold_is_a_fault(capsys):
    write_files(".", {"t.j2": '{{ "\\ud800" }}'})
    generate("--emit t.j2", 1)
    assert capsys.readouterr().err.startswith("t.j2:1:1: error: UnicodeEncodeError")
