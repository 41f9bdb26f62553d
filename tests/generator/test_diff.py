"""What `shapec diff` says, what it sees through, and how it finds each side's files."""

import os

import pytest

from schema_changes import CASES, text_of
from shapec import cli
from support import SCHEMAS, SHAPEC, need_tools, run, write_files


@pytest.fixture
def diff(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def compare(files, *args):
        write_files(tmp_path, files)
        status = cli.main(["diff", *(args or files)])
        out, compare.errors = capsys.readouterr()
        return status, out.splitlines()

    return compare


@pytest.mark.parametrize("name", CASES)
def test_each_change_is_a_line_marked_by_what_it_breaks(diff, name):
    case = CASES[name]
    status, lines = diff({"a.yaml": text_of(name, case.old), "b.yaml": text_of(name, case.new)})
    assert (lines, diff.errors) == (case.lines, "")
    assert status == any("[breaks" in line for line in case.lines)


@pytest.mark.parametrize("path", sorted(SCHEMAS.glob("*.yaml")), ids=lambda path: path.name)
def test_a_copy_under_another_name_is_no_change(diff, path):
    assert diff({"1.tmp": path.read_text()}, "1.tmp", str(path)) == (0, [])


def test_order_of_keys_comments_docs_and_spelling_are_no_change(diff):
    old = """
constants: {top: 16, rate: 0.5}
types:
  mode: {values: {a: 0, b: 1}}
  s:
    fields:
      xs: {type: list(u8), max: top, one_of: [1, 2], default: [1]}
      m: {type: mode, default: a}
    invariants:
      - all(x < top for x in xs)
      - m == "a" and (len(xs) > 0 and xs[0] == 1) or m == "b"
    functions:
      f: {let: {n: len(xs)}, returns: u64, value: n + 1}
"""
    new = """
types:  # moved up
  s:
    doc: Now with a doc.
    functions:
      f: {value: (count+1), returns: u64, let: {count: len( xs )}}
    invariants:
      - >-
        (m == 'a' and len(xs) > 0x0 and xs[0] == 1)
          or m == 'b'
      - rule: all(item < top for item in xs)
    fields:
      xs: {default: [1.0], one_of: [2, 1], max: 0x10, type: "list(u8)"}
      m: {default: a, type: mode}
    examples: {valid: [{m: b}]}
  mode: {values: {b: 1, a: {value: 0, doc: First.}}}
constants: {rate: 5e-1, top: 4 * 4}
"""
    assert diff({"old.yaml": old, "new.yaml": new}) == (0, [])


def test_a_new_prefix_is_one_line(diff):
    text = "prefix: %s\ntypes: {s: {fields: {}}, p: {fields: {a: s}}}"
    assert diff({"old.yaml": text % "old", "new.yaml": text % "new"}) == (
        1,
        ["new.yaml: prefix changed from old to new [breaks C source]"],
    )


def test_spelling_out_the_default_prefix_is_no_change(diff):
    text = "types: {s: {fields: {}}}"
    assert diff({"ops.yaml": text, "next.yaml": f"prefix: ops\n{text}"}) == (0, [])


_TOP = "prefix: p\nimports: [base.yaml]\ntypes: {s: {fields: {a: b}}}"
_BASE = "prefix: p\ntypes: {b: {fields: {x: %s}}}"


def test_each_side_follows_its_own_imports(diff):
    files = {"1/top.yaml": _TOP, "1/base.yaml": _BASE % "u8"}
    files |= {"2/top.yaml": _TOP, "2/base.yaml": _BASE % "u16"}
    assert diff(files, "1/top.yaml", "2/top.yaml") == (
        1,
        [
            "s.a: holds b, which changed [breaks binary layout]",
            "base.b.x: type changed from u8 to u16 [breaks C source, binary layout]",
        ],
    )


def test_an_export_is_a_change_to_its_own_file_alone(diff):
    files = {"1/top.yaml": _TOP, "1/base.yaml": _BASE % "u8"}
    files |= {"2/top.yaml": _TOP + "\nc: {export: API}", "2/base.yaml": _BASE % "u8"}
    assert diff(files, "1/top.yaml", "2/top.yaml") == (
        0,
        ["top.yaml: export API added [compatible]"],
    )


def test_a_lone_copy_borrows_the_imports_of_the_new_side_and_says_so(diff):
    files = {"tmp/x.yaml": _TOP, "2/top.yaml": _TOP, "2/base.yaml": _BASE % "u8"}
    assert diff(files, "tmp/x.yaml", "2/top.yaml") == (0, [])
    assert "both sides import 2/base.yaml" in diff.errors


def test_a_type_that_moves_to_an_import_breaks_nothing(diff):
    whole = "prefix: p\ntypes: {b: {fields: {x: u8}}, s: {fields: {a: b}}}"
    files = {"1/top.yaml": whole, "2/top.yaml": _TOP, "2/base.yaml": _BASE % "u8"}
    assert diff(files, "1/top.yaml", "2/top.yaml") == (
        0,
        ["base.yaml: now imported [compatible]", "base.b: moved from top.yaml [compatible]"],
    )


def test_a_union_that_grows_only_on_small_targets_says_where(diff):
    text = "types: {u: {variants: {a: string%s}}}"
    _, lines = diff({"a.yaml": text % "", "b.yaml": text % ", b: {type: list(u32), size: 3}"})
    assert (
        lines[1] == "u: size changed from 12 to 16 bytes on 32-bit targets [breaks binary layout]"
    )


def test_a_parameter_that_becomes_optional_changes_the_signature(diff):
    text = "functions: {f: {params: {n: {type: u8, optional: %s}}, returns: u8, value: 1}}"
    _, lines = diff({"a.yaml": text % "false", "b.yaml": text % "true"})
    assert lines[0].startswith("f: signature changed from (n: u8) -> u8 to (n: optional u8) -> u8")


def test_a_break_carries_down_a_long_chain_of_views(diff):
    chain = "".join(f"  t{i}: {{fields: {{a: list(t{i + 1})}}}}\n" for i in range(3000))
    text = f"types:\n{chain}  t3000: {{fields: {{a: %s}}}}"
    _, lines = diff({"a.yaml": text % "u8", "b.yaml": text % "u16"})
    assert lines[0] == "t0.a: holds t1, which changed [breaks binary layout]"
    assert len(lines) == 3001


def test_the_null_device_is_a_file_that_is_not_there(diff):
    files = {"a.yaml": "types: {s: {fields: {}}}"}
    assert diff(files, os.devnull, "a.yaml") == (0, ["s: struct added [compatible]"])
    status, lines = diff(files, "a.yaml", os.devnull)
    assert (status, lines) == (1, ["s: struct removed [breaks C source, stored YAML]"])


def test_faults_of_both_sides_come_at_once(diff):
    assert diff({"a.yaml": "typs: {}", "b.yaml": "types: ["}) == (1, [])
    assert "a.yaml:1:1: error" in diff.errors
    assert "b.yaml:" in diff.errors


def test_it_serves_as_a_git_difftool(tmp_path):
    need_tools("git")

    def git(*args):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        env = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        return run("git", *identity, *args, cwd=tmp_path, env=env).stdout

    git("init")
    write_files(tmp_path, {"s/top.yaml": _TOP, "s/base.yaml": _BASE % "u8"})
    for text in (_TOP, _TOP.replace("a: b", "a: b, c: u8")):
        write_files(tmp_path, {"s/top.yaml": text})
        git("add", ".")
        git("commit", "-m", "Edit")
    command = " ".join(f"'{word}'" for word in SHAPEC)
    tool = f'difftool.shapec.cmd={command} diff -I "$(dirname "$MERGED")" "$LOCAL" "$REMOTE"'
    out = git("-c", tool, "difftool", "-y", "-t", "shapec", "HEAD~", "HEAD")
    assert out == "s.c: required field added [breaks binary layout, stored YAML]\n"
