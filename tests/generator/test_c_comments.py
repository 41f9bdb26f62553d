"""A header reads as the schema does."""

import json
import re

import support


def generated(folder, schema):
    out = support.generate(folder, schema)
    return [(out / f"t.gen.{suffix}").read_text() for suffix in ("h", "inl")]


def test_a_number_that_is_written_in_hex_stays_so(tmp_path):
    header, inline = generated(
        tmp_path,
        """
constants: {magic: 0xDEADBEEF, low: -0x10, wide: 0xffffffffffffffff}
types:
  e: {values: {a: 0x0, b: 0x1F}}
  s:
    fields:
      id: {type: u32, min: 0x100, default: 0xCAFEF00D}
      tag: {type: u8, one_of: [0x0a, 16]}
      key: {type: list(u8), default: [0xde, 7]}
    invariants: [id != 0x1234]
""",
    )
    for text in ("T_MAGIC INT64_C(0xDEADBEEF)", "T_LOW (-0x10)", "UINT64_C(0xffffffffffffffff)"):
        assert text in header
    for text in ("T_E_A = 0x0,", "T_E_B = 0x1F,", "At least 0x100. Default: 0xCAFEF00D."):
        assert text in header
    assert "Default: [0xde, 7]." in header
    for text in ("v->id < 0x100", "!= 0x0a && v->tag != 16", "v->id == 0x1234"):
        assert text in inline


def test_an_initializer_names_each_member(tmp_path):
    fields = "{name: {type: string, optional: true}, size: {type: u8, default: 3}}"
    header, _ = generated(tmp_path, f"types: {{s: {{fields: {fields}}}}}")
    assert '#define T_S_INIT {/* has_name */ false, /* name */ {"", 0}, /* size */ 3}' in header


def test_a_rule_is_laid_out_anew_within_brackets(tmp_path):
    rule = "all(\n  x > 0\n    for x in xs) or\nlen(xs) == 1"
    fields = "{xs: list(u8)}"
    header, _ = generated(
        tmp_path, f"types: {{s: {{fields: {fields}, invariants: [{json.dumps(rule)}]}}}}"
    )
    assert "Valid if: all(x > 0 for x in xs) or\n *               len(xs) == 1\n" in header


def test_no_comment_breaks_a_line_within_a_comparison(tmp_path):
    types = ""
    for length in range(20, 35):
        a, b = "a" * length, "b" * length
        types += f"""
  s{length}:
    doc: {"word " * (length - 10)}and so {a} <= {b} holds.
    fields: {{{a}: u8, {b}: u8}}
    invariants: ["{a} > 0 and {a} <= {b} or {b} == 9 if {a} != 3 else {b} >= 1"]"""
    header, _ = generated(tmp_path, f"types:{types}")
    assert not re.findall(r"^ \*.* [<>=!]=?$|^ \* +[<>=!]=? ", header, re.MULTILINE)
    assert max(map(len, header.splitlines())) <= 100
