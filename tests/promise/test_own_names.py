"""A schema may use the very names that the generator does: it is refused, or the promise holds.

The names are taken from real output, so a new kind of generated name is tested from its first day.
"""

import re

import pytest
import yaml
from awkward import is_usable, spelt

import support
from promise import is_accepted, keep
from strategies import schema_text

BASE = """
prefix: p
types:
  e: {values: [m]}
  a: {type: string, max_size: 3, one_of: [x, y]}
  u: {variants: {n: void, l: {type: list(a), max_size: 2}, t: string, m: map(u8)}}
  r: {readonly: true, fields: {n: {type: u8, max: 2}, l: {type: list(dim), size: n}}}
  s:
    fields:
      x: {type: e, optional: true}
      l: {type: list(u), default: [{t: a}]}
      m: {type: map(f32), default: {k: 1}}
      p: {type: r, view: true, default: {l: [1]}}
      u: {type: u, default: {t: a}}
    invariants: [unique(p.l), "within(p)"]
    relations:
      within: {params: {r: r}, rules: ["all(d < 9 for d in r.l)"]}
    functions:
      f:
        params: {k: list(u32)}
        let: {z: sum(k) * prod(p.l)}
        returns: r
        value: r(l=[z // i + ravel([1], [z]) for i in k if i != z])
        examples: [{args: {k: [2, 1]}, gives: {l: [2, 4]}}]
    examples: {valid: [{}], invalid: [{x: no}]}
"""


@pytest.fixture(scope="module")
def identifiers(tmp_path_factory):
    out = support.generate(tmp_path_factory.mktemp("base"), BASE, "--tests")
    code = "".join(path.read_text(encoding="utf-8") for path in sorted(out.rglob("*.*")))
    code = re.sub(r'/\*.*?\*/|"(\\.|[^"\\])*"', " ", code, flags=re.DOTALL)
    return sorted(set(re.findall(r"\b[A-Za-z_]\w*", code)))


def with_all_that_fit(folder, base, section, entries):
    """The text of `base` with each entry that shapec accepts beside it and those before."""
    schema = yaml.load(base, yaml.BaseLoader)
    for name, body in entries.items():
        grown = {**schema, section: {**schema.get(section, {}), name: body}}
        if name not in schema.get(section, {}) and is_accepted(folder, yaml.dump(grown)):
            schema = grown
    return yaml.dump(schema)


@pytest.mark.parametrize(
    ("section", "body"),
    [
        ("constants", "1"),
        ("types", {"type": "u8"}),
        ("functions", {"returns": "u8", "value": "1"}),
    ],
)
def test_definitions_named_like_generated_ones(tmp_path, identifiers, section, body):
    names = [name[2:] for name in identifiers if name.startswith(("p_", "P_"))]
    assert len(names) > 50
    names.remove("r")  # which BASE calls to make one
    keep(tmp_path, with_all_that_fit(tmp_path, BASE, section, dict.fromkeys(names, body)))


def test_prefixes_and_types_that_spell_what_generated_code_uses(tmp_path, identifiers):
    halves = [
        name.split("_", 1) for name in identifiers if re.fullmatch(r"[A-Za-z0-9]{2,}_.+", name)
    ]
    for prefix in sorted({prefix for prefix, _ in halves} - {"shapec", "SHAPEC"}):
        base = BASE.replace("prefix: p", f"prefix: {prefix}")
        aliases = {rest: {"type": "u8"} for start, rest in halves if start == prefix}
        if is_accepted(tmp_path, base):
            keep(tmp_path / prefix, with_all_that_fit(tmp_path, base, "types", aliases))


def test_fields_and_parameters_named_like_generated_things(tmp_path, identifiers):
    types = {}
    for number, name in enumerate(filter(is_usable, identifiers)):
        function = {
            "params": {name: "list(dim)"},
            "returns": "dim",
            "value": f"prod({spelt(name)})",
        }
        body = {"readonly": True, "fields": {name: "string"}, "functions": {"f": function}}
        if is_accepted(tmp_path, schema_text({"s": body}, "p")):
            types[f"s{number or ''}"] = body
    assert len(types) > 200
    keep(tmp_path, schema_text(types, "p"))
