"""A hint that says how to write something gives a spelling that passes."""

import pytest
from checking import checked, faults_in

RULE = """
types:
  mode: {values: [slow, fast]}
  row: {fields: {cells: {type: list(u8), max_size: 2}}}
  pick: {variants: {none: void, n: u8}}
  t:
    fields:
      a: u32
      b: u32
      x: f32
      d: dim
      c: bool
      s: string
      xs: list(u32)
      m: map(u8)
      mode: mode
      row: row
      pick: pick
      limit: {type: u8, optional: true}
    invariants:
      - >-
        %s
"""

# A rule; the part of it that the hint replaces; and the spelling that the hint gives.
MISTAKES = [
    ("mode == 1", "mode", "int(mode)"),
    ("xs[mode] > 0", "mode", "int(mode)"),
    ("abs(c) > 0", "c", "int(c)"),
    ("a", "a", "a != 0"),
    ("a if c else b", "a if c else b", "(a if c else b) != 0"),
    ("xs", "xs", "len(xs) > 0"),
    ("limit", "limit", "limit is not None"),
    ("has_limit", "has_limit", "limit is not None"),
    ("d is unknown", "d is unknown", "not known(d)"),
    ("d is not None", "d is not None", "known(d)"),
    ('m["k"] is not None', 'm["k"] is not None', '"k" in m'),
    ("pick.n is not None", "pick.n is not None", 'pick.kind == "n"'),
    ("pick.none", "pick.none", 'pick.kind == "none"'),
    ('pick == "n"', "pick", "pick.kind"),
    ('{"none": c, "n": true}[pick]', "pick", "pick.kind"),
    ("pick == pick(none=1)", "pick(none=1)", "pick(none=None)"),
    ("pick == pick()", "pick()", "pick(none=None)"),
    ("mode == mode.fast", "mode.fast", '"fast"'),
    ("xs.size > 0", "xs.size", "len(xs)"),
    ("xs.sum() > 0", "xs.sum()", "sum(xs)"),
    ("m.k > 0", "m.k", 'm["k"]'),
    ("all(i > 0 for i in b)", "b", "range(b)"),
    ("sum(row) > 0", "row", "row.cells"),
    ("len(cells) > 0", "cells", "row.cells"),
    ("all(xs)", "all(xs)", "all(x != 0 for x in xs)"),
    ("a / b > 0", "a / b", "ceil_div(a, b)"),
    ("a / b > 0", "a / b", "f64(a) / b"),
    ("x ** 2 > 0", "x ** 2", "x * x"),
    ("pow(a, b) > 0", "pow(a, b)", "a ** b"),
    ("lcm(a, b) > 0", "lcm(a, b)", "a // gcd(a, b) * b"),
    ("float(x) > 0", "float(x)", "f32(x)"),
    ("bool(x)", "bool(x)", "x != 0"),
    ("isnan(x)", "isnan(x)", "x != x"),
    ("isinf(x)", "isinf(x)", "isfinite(x)"),
    ("set(xs)", "set(xs)", "unique(xs)"),
    ("sorted(xs)", "sorted(xs)", "all(a <= b for a, b in zip(xs, xs[1:]))"),
    ("list(xs) == xs", "list(xs)", "[x for x in xs]"),
    ("ord(s) > 0", "ord(s)", "s[0]"),
    ('s.startswith("ab")', 's.startswith("ab")', 's[:2] == "ab"'),
    ('(s.find("ab")) > 0', 's.find("ab")', 's.index("ab") if "ab" in s else -1'),
    ('s.split(",") == s', 's.split(",")', 's[:s.index(",")]'),
    ("c && c", "&&", "and"),
    ("c & c", "&", "and"),
    ("a > 010", "010", "0o10"),
    ("x > 1.0f", "1.0f", "1.0"),
]
TYPES = [
    "int", "uint8_t", "size_t", "unsigned char", "std::string", "void *", "const void *", "char *",
    "const char *", "float *", "const int64_t *", "struct p *", "p*", "int[4]", "int[]", "u8[0]",
    "char[16]", "unsigned char[16]", "char *[2]", "vector<int>", "std::vector<float>", "List[p]",
    "map<string, double>", "optional<int>", "u8?", "dim?", "void **",
]  # fmt: skip


@pytest.mark.parametrize(("rule", "part", "spelling"), MISTAKES)
def test_the_hint_for_an_expression_passes(tmp_path, rule, part, spelling):
    (fault,) = faults_in(tmp_path, RULE % rule)
    assert spelling in fault.hint
    checked(tmp_path, RULE % spelling.join(rule.rsplit(part, 1)))


@pytest.mark.parametrize("written", TYPES)
def test_the_hint_for_a_type_passes(tmp_path, written):
    schema = "types: {p: {fields: {}}, t: {fields: {f: %s}}}"
    (fault,) = faults_in(tmp_path, schema % f'"{written}"')
    assert fault.hint.startswith("write ")
    checked(tmp_path, schema % fault.hint.removeprefix("write ").partition(";")[0])


@pytest.mark.parametrize("written", ["int[2][3]", "vector<vector<int>>", "list<int>?", "void[4]"])
def test_a_type_with_no_spelling_gets_none(tmp_path, written):
    (fault,) = faults_in(tmp_path, 'types: {t: {fields: {f: "' + written + '"}}}')
    assert not fault.hint.startswith("write ")
