"""A header that disagrees with the schema does not compile, and the error names the member."""

import re

import pytest

import support

COMPILERS = [[cc, f"-std={std}"] for cc in ("gcc", "clang") for std in ("c99", "c11")]
PRELUDE = """
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
typedef enum { kLow, kHigh = 200 } Level;
typedef enum { kOther, kFar = 200 } Other;
struct point { int x; };
struct spot { int x; };
"""
TYPES = """
  level: {extern: Level, values: {kLow: 0, kHigh: 200}}
  small: {base: u8, values: {low: 0, high: 200}}
  point: {extern: struct point, fields: {x: i32}}
"""
VIEW = "{type: list(i64), size: n, view: true}"
TEXT = "{type: cstring, max_size: 15}"
# A field, the members that suit it, and those that do not. Each member is named @.
CASES = [
    ("i32", ["int @", "int32_t @"], ["unsigned @", "short @", "int64_t @", "float @", "int @[1]"]),
    ("i64", ["long long @", "int64_t @"], ["uint64_t @", "double @", "void *@", "int @"]),
    ("u8", ["char @", "unsigned char @"], ["signed char @", "bool @"]),
    ("usize", ["size_t @"], ["ptrdiff_t @", "uint16_t @"]),
    ("f32", ["float @"], ["int @", "double @"]),
    ("bool", ["bool @"], ["uint8_t @", "int @"]),
    ("level", ["Level @", "int @", "uint32_t @"], ["Other @", "uint8_t @", "float @"]),
    ("small", ["uint8_t @"], ["int8_t @", "Level @"]),
    ("point", ["struct point @"], ["struct spot @", "int @", "struct point *@"]),
    ("{type: point, view: true}", ["struct point *@"], ["struct spot *@", "struct point @"]),
    ("pointer", ["void *@", "const struct opaque *@"], ["uintptr_t @", "char @[8]"]),
    ("cstring", ["char *@", "const unsigned char *@"], ["char @[8]", "int *@", "size_t @"]),
    (TEXT, ["char @[16]", "unsigned char @[16]"], ["char @[15]", "char *@", "short @[8]"]),
    ("{type: list(i64), size: 1}", ["int64_t @[1]"], ["int64_t *@", "int64_t @[2]", "double @[1]"]),
    (VIEW, ["int64_t *@", "const long long *@"], ["int *@", "uint64_t *@", "int64_t @[1]"]),
]


def generate(folder, members):
    """`members` pairs each field with its declaration. They are named m0, m1 and so on."""
    fields = "".join(f"      m{i}: {field}\n" for i, (field, _) in enumerate(members))
    body = "".join(f"{member.replace('@', f'm{i}')}; " for i, (_, member) in enumerate(members))
    schema = (
        f"c: {{include: [api.h]}}\ntypes:{TYPES}  s:\n    extern: S\n    fields:\n      n: i32\n"
    )
    out = support.generate(folder, schema + fields)
    support.write_files(out, {"api.h": f"{PRELUDE}typedef struct {{ {body}int n; }} S;\n"})
    return out


def compiled(compiler, out, *flags):
    support.need_tools(compiler[0])
    options = [*flags, f"-I{support.RUNTIME}", "-fsyntax-only"]
    return support.run(*compiler, *options, out / "t.gen.c", check=False, env={"LC_ALL": "C"})


def errors(compiler, out):
    result = compiled(compiler, out, *["-ferror-limit=0"] * (compiler[0] == "clang"))
    assert result.returncode
    return "\n".join(line for line in result.stderr.splitlines() if "error: " in line)


@pytest.mark.parametrize("compiler", COMPILERS, ids=" ".join)
def test_members_that_suit_compile_without_a_warning(tmp_path, compiler):
    out = generate(tmp_path, [(field, member) for field, good, _ in CASES for member in good])
    assert compiled(compiler, out, *support.WARNINGS).stderr == ""


@pytest.mark.parametrize("compiler", COMPILERS, ids=" ".join)
def test_each_member_that_does_not_suit_is_named(tmp_path, compiler):
    members = [(field, member) for field, _, bad in CASES for member in bad]
    said = errors(compiler, generate(tmp_path, members))
    named = set(re.findall(r"[._]m(\d+)[ _]has[ _]another[ _]type", said))
    assert [member for i, member in enumerate(members) if str(i) not in named] == []


@pytest.mark.parametrize("compiler", COMPILERS, ids=" ".join)
def test_an_enumerator_with_another_number_is_named(tmp_path, compiler):
    out = generate(tmp_path, [])
    header = out / "api.h"
    header.write_text(header.read_text().replace("kHigh = 200", "kHigh = 201"))
    assert re.search(r"kHigh[ _]has[ _]another[ _]number", errors(compiler, out))


def test_a_view_cannot_hold_what_an_arena_cannot_align(tmp_path):
    schema = """
        c: {include: [api.h]}
        types:
          lanes: {extern: struct lanes, fields: {x: f32}}
          batch: {fields: {all: list(lanes)}}
    """
    out = support.generate(tmp_path, schema)
    support.write_files(out, {"api.h": "struct lanes { float x __attribute__((aligned(16))); };\n"})
    assert "struct lanes is aligned too strictly" in errors(["gcc", "-std=c11"], out)
