"""C's readers and writers against those in Python, on random types, values and texts.

For a long run, set AGREEMENT_SEEDS to a range such as 100:200.
"""

import json
import os
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from texts import FORMER, rewritten, rewritten_json

import support
from shapec.evaluate.document import root_of
from shapec.evaluate.dump import STYLES, dump_document, dump_type
from shapec.evaluate.load import LoadError, load_type
from shapec.faults import Source
from shapec.lower import names
from shapec.model.types import Compound
from shapec.read.events import TextError
from shapec.read.json_text import compose_json
from shapec.read.sources import text_of
from strategies import model_of, random_types, random_value, schema_text

SEEDS = range(*map(int, os.environ.get("AGREEMENT_SEEDS", "0:2").split(":")))
TYPES = 40
TEXTS = 300  # for each type
_NAMES = ["rows", "row", "stride", "no", "on", "null", "3x3", "a b", "é", "<<", "", "1", "x.y"]
# In a flow list, libyaml 0.2.5 drops the token after this, and the copy in PyYAML may be newer.
_EMPTY_KEY = r"[\[,](\s|#.*)*\?(\s|#.*)*[\],:]"
# A newer one also ends a tag or an anchor at a bracket.
_BRACKET_IN_TAG = r"![^\s,]*[][{}]|[&*]\w+[\[{]"


def in_python(kind, data, as_json):
    """C's line, or as much of its start as both sides word alike; and the hint."""
    try:
        value = load_type(kind, (compose_json if as_json else root_of)(Source("", data)))
        flow, block, strict = (dump_document(kind, value, style) for style in STYLES.values())
        return f"OK \t{flow}\t{block}\n\t{strict}".replace("\n", "\v"), ""
    except TextError as error:
        place, message, hint, _ = error.faults[0]
        if as_json and hint:
            message += f"; {hint}"
        message = "" if error.status == "SYNTAX" and not as_json else message
        return f"{error.status} {place.line}:{place.column}: {message}", ""
    except LoadError as error:
        return f"{error.status} {error.place.line}:{error.place.column}: {error}", error.hint


def in_c(folder, text, cases, as_json):
    """The line that C prints for each (type, bytes)."""
    kinds = {kind: number for number, kind in enumerate(dict.fromkeys(kind for kind, _ in cases))}
    out = support.generate(folder, text)
    listed = " ".join(f"X({names.type_name(kind)})" for kind in kinds)
    (out / "types.h").write_text(f"#define TYPES(X) {listed}\n")
    program = support.compile_c(out, Path(__file__).with_name("loader.c"))
    stdin = b"".join(
        b"%d %d %d\n%s" % (kinds[kind], len(data), as_json, data) for kind, data in cases
    )
    return support.run(program, stdin=stdin, text=False).stdout.decode().split("\n")[:-1]


def _place(line):
    return tuple(map(int, re.match(r"\w+ (\d+):(\d+)", line).groups()))


def agrees(c, python, hint):
    if python.startswith("OK "):
        return c == python
    if c.startswith("SYNTAX") and "while scanning" in c and _place(python) < _place(c):
        return True  # two faults: how far libyaml scans ahead of its events depends on its version
    if "..." in c:  # each side shortens long text in its own way
        return c.split(": ")[0] == python.split(": ")[0]
    # C's path has a dot before a list whose name is empty.
    c, python = (re.sub(r"\.+\[", "[", line) for line in (c, python))
    is_suggestion = not hint or hint.startswith("did you mean")  # else it is Python's own advice
    return c.startswith(python) and (
        not is_suggestion or "".join(re.findall(r'did you mean ".*"\?', c)) == hint
    )


def refuse_constant(name):
    raise AssertionError(f"{name} is not strict JSON")


def check_against_the_json_module(data, line):
    """It takes the same texts, lone surrogates aside, and all that C writes."""
    if line.startswith("OK "):
        json.loads(line.rpartition("\t")[2], parse_constant=refuse_constant)
    try:
        json.loads(data.decode("utf-8-sig"), parse_int=str)
    except ValueError:
        assert line.startswith("SYNTAX") or "nest more" in line, (data, line)
    else:
        assert not line.startswith("SYNTAX") or "lone surrogate" in line, (data, line)


def hold_together(folder, text, cases, *, as_json=False):
    lines = in_c(folder, text, cases, as_json)
    mismatches = [
        f"{kind.name} {data!r}\n  C:      {c}\n  Python: {' '.join(python)}"
        for (kind, data), c in zip(cases, lines, strict=True)
        if not agrees(c, *(python := in_python(kind, data, as_json)))
    ]
    assert not mismatches, "\n".join([f"{len(mismatches)}:", *sorted(mismatches, key=len)[:20]])
    if as_json:
        for (_, data), line in zip(cases, lines, strict=True):
            check_against_the_json_module(data, line)
    return Counter(line.split()[0] for line in lines)


def add_invariants(rng, types):
    for body in types.values():
        for name, field in body.get("fields", {}).items():
            if name in ("rows", "stride") and rng.random() < 0.5:
                if field["type"].startswith(("list", "map", "string")):
                    body.setdefault("invariants", []).append(f"len({name}) != 2")
                elif field["type"] in ("u8", "i32", "i64", "dim"):
                    body.setdefault("invariants", []).append(f"{name} * 3 != 6")


def add_loading_keys(rng, types):
    for body in types.values():
        if "fields" in body and not body.get("transparent") and rng.random() < 0.3:
            body["unknown_keys"] = "ignore"
        if isinstance(body.get("values"), list):
            body["values"] = {name: {"was": [FORMER + name]} for name in body["values"]}
        for name, part in (body.get("fields") or body.get("variants") or {}).items():
            if isinstance(part, dict):
                part["was"] = [FORMER + name]
                if part["type"].startswith("list") and rng.random() < 0.5:
                    part["broadcast"] = True


@pytest.mark.parametrize("as_json", [False, True], ids=["yaml", "json"])
@pytest.mark.parametrize("seed", SEEDS)
def test_random_texts_get_the_same_verdict_place_and_bytes(tmp_path, seed, as_json):
    rng = random.Random(seed)
    has_defaults = seed % 4 != 1  # which an invariant could refuse
    types = random_types(rng, TYPES, member_names=_NAMES, defaults=has_defaults)
    if not has_defaults:
        add_invariants(rng, types)
    if seed % 3 != 2:
        add_loading_keys(rng, types)
    text = schema_text(types)
    rewrite, style = (rewritten_json, STYLES["json"]) if as_json else (rewritten, STYLES["yaml"])
    cases = [
        (kind, rewrite(rng, dump_type(kind, random_value(rng, kind), style)))
        for kind in model_of(text).types.values()
        if isinstance(kind, Compound)
        for _ in range(TEXTS)
    ]
    if not as_json:
        cases = [
            c for c in cases if not re.search(f"{_EMPTY_KEY}|{_BRACKET_IN_TAG}", text_of(c[1]))
        ]
    statuses = hold_together(tmp_path, text, cases, as_json=as_json)
    assert statuses["OK"] > len(cases) / 5
    assert statuses.keys() >= {"INVALID", "WRONG_KIND", "MISSING", "OVERFLOW", "SYNTAX"}


_LIMITS = """
types:
  tree:
    variants: {leaf: void, one: {type: tree, view: true}, many: list(tree), end: end, raw: bytes}
  end: {fields: {deep: {type: list(row), default: [[1]]}, note: {type: string, default: ""}}}
  row: {transparent: true, fields: {items: list(u8)}}
  long: {fields: {keys: map(u8)}}
"""


def test_each_limit_falls_at_the_same_place(tmp_path):
    types = model_of(_LIMITS, "t").types
    texts = [
        "{one: " * depth + core + "}" * depth
        for depth in range(58, 67)
        for core in ("leaf", "{leaf: ~}", "{end: {}}", "{<<: {leaf: ~}}", "{<<: [{many: []}]}")
    ]
    for depth in range(28, 35):
        deep = "{one: " * 30 + "%s" + "}" * 30
        for core in ("*a", "{<<: *a}", "{<<: [*a]}"):
            anchor = "{one: " * depth + "{leaf: ~}" + "}" * depth
            texts.append(f"{{many: [&a {anchor}, {deep % core}]}}")
    # A thousand copies cross 1 MiB within this range of sizes.
    bomb = "{many: [&a {end: {note: %s}}" + ", *a" * 1000 + "]}"
    texts += [bomb % ("x" * size) for size in range(1030, 1040)]
    cases = [(types["tree"], text.encode()) for text in texts]
    for count in (100, 101):
        text = "".join(f"%TAG !t{i}! x # %TAG\r\n" for i in range(count)) + "--- leaf"
        forms = (text.encode(), text.encode("utf-8-sig"), text.encode("utf-16"))
        cases += [(types["tree"], data) for data in (*forms, f"\ufeff{text}".encode("utf-16-be"))]
    keys = ("k" * 250, "k" * 251, "\\0" * 250, "\\0" * 251, "é" * 126, "k" * 2000)
    cases += [(types["long"], f'{{keys: {{? "{key}": 1}}}}'.encode()) for key in keys]
    statuses = hold_together(tmp_path, _LIMITS, cases)
    assert min(statuses["OK"], statuses["INVALID"]) > 20


def test_json_nests_to_the_same_limit(tmp_path):
    tree = model_of(_LIMITS, "t").types["tree"]
    cores = ['"leaf"', '{"many": []}', '{"many": null}', '{"end": null}', '{"many": [1]}']
    cores += [f'{{"raw": {raw}}}' for raw in ("[255]", "[]", "[ 1]", "[1, [2]]", "[1, 256]")]
    cases = [
        (tree, ('{"one": ' * depth + core + "}" * depth).encode())
        for depth in range(58, 67)
        for core in cores
    ]
    statuses = hold_together(tmp_path, _LIMITS, cases, as_json=True)
    assert min(statuses["OK"], statuses["INVALID"]) > 20


_FLOATS = "types: {floats: {fields: {single: list(f32), double: list(f64)}}}"


def test_floats_are_read_and_written_alike(tmp_path):
    rng = random.Random(SEEDS.start)
    kind = model_of(_FLOATS, "t").types["floats"]
    values = [random_value(rng, kind) for _ in range(5000)]
    values += [{"single": (2.0**power,), "double": ()} for power in range(-149, 128)]
    values += [{"single": (), "double": (2.0**power,)} for power in range(-1074, 1024)]
    cases = [(kind, dump_type(kind, value).encode()) for value in values]
    for _ in range(5000):
        digits = f"{rng.randint(1, 9)}.{rng.randrange(10 ** rng.randint(1, 40))}"
        single, double = rng.randint(-47, 37), rng.randint(-325, 307)
        text = f"{{single: [{digits}e{single}], double: [{digits}e{double}]}}"
        cases.append((kind, text.encode()))
    assert hold_together(tmp_path, _FLOATS, cases) == {"OK": len(cases)}


def test_what_the_json_module_writes_comes_back_to_it_the_same(tmp_path):
    schema = "types: {t: {fields: {texts: map(string), floats: list(f64), ints: list(i64)}}}"
    rng = random.Random(SEEDS.start)
    kind = model_of(schema, "t").types["t"]
    values = [random_value(rng, kind) for _ in range(2000)]
    for value in values:
        value["texts"] = {key.decode(): text.decode() for key, text in value["texts"].items()}
    cases = [
        (kind, json.dumps(value, ensure_ascii=i % 2, indent=[None, 2, "\t"][i % 3]).encode())
        for i, value in enumerate(values)
    ]
    for value, line in zip(values, in_c(tmp_path, schema, cases, True), strict=True):
        back = json.loads(line.rpartition("\t")[2], parse_constant=refuse_constant)
        back["floats"] = [float(number) for number in back["floats"]]
        assert json.dumps(back) == json.dumps(value)
