"""Every awkward name and text is accepted in every place, and the promise holds for each."""

import re
from pathlib import Path

import pytest
from awkward import IDENTIFIERS, MEMBER_NAMES, TEXT, is_usable, spelt

import support
from promise import LIBC, keep
from strategies import flow, schema_text

USABLE = [name for name in IDENTIFIERS if is_usable(name)]


def apart(names):
    """Groups of names, of which no two would share a C name by letter case or punctuation."""
    groups = {}
    seen = []
    for name in names:
        letters = "".join(c for c in name if c.isascii() and c.isalnum()).lower()
        groups.setdefault(seen.count(letters), []).append(name)
        seen.append(letters)
    return list(groups.values())


def test_rare_combinations(tmp_path):
    keep(tmp_path, [Path(__file__).with_name("corners.yaml")])


def test_names_of_fields_variants_and_members(tmp_path):
    types = {}
    for number, names in enumerate(apart(MEMBER_NAMES)):
        types[f"s{number}"] = {"fields": {name: {"type": "u32", "min": 1} for name in names}}
        types[f"r{number}"] = {"readonly": True, "fields": dict.fromkeys(names[:100], "string")}
        types[f"u{number}_"] = {"variants": dict.fromkeys(names, "i64")}
        types[f"e{number}"] = {"values": names}
    keep(tmp_path, schema_text(types))


def test_every_macro_of_windows_and_libc_may_name_a_member(tmp_path):
    for compiler, headers in (("gcc", LIBC), ("x86_64-w64-mingw32-gcc", ["windows"])):
        support.need_tools(compiler)
        includes = "".join(f"#include <{name}.h>\n" for name in headers)
        macros = support.run(compiler, "-E", "-dM", "-xc", "-", stdin=includes).stdout
        # windows.h has tens of thousands, of which a user would pick only plain words.
        wanted = r"[a-z]+|[A-Z]{1,6}" if "windows" in headers else r"[A-Za-z]\w*"
        names = sorted(re.findall(rf"^#define ({wanted}) ", macros, re.MULTILINE))
        groups = enumerate(apart(names))
        types = {f"s{n}": {"fields": dict.fromkeys(group, "u8")} for n, group in groups}
        out = support.generate(tmp_path, schema_text(types))
        flags = [*support.WARNINGS, f"-I{out}", f"-I{support.RUNTIME}", "-fsyntax-only", "-xc", "-"]
        support.run(compiler, *flags, stdin=includes + '#include "t.gen.c"\n')


def test_names_of_types(tmp_path):
    keep(tmp_path, schema_text({name: {"fields": {}} for name in apart(IDENTIFIERS)[0]}))


@pytest.mark.parametrize("place", ["function", "parameter", "list", "let", "loop"])
def test_names_in_functions(tmp_path, place):
    functions = {}
    for number, name in enumerate(USABLE):
        own = {"function": f"f{number}_of", "parameter": "p", "list": "q", "let": "r", "loop": "s"}
        function, p, q, r, s = (own | {place: name}).values()
        functions[function] = {
            "params": {p: "u64", q: "list(u64)"},
            "let": {r: f"sum({spelt(s)} * {spelt(p)} for {spelt(s)} in {spelt(q)})"},
            "returns": "u8",
            "value": f"{spelt(r)} + {spelt(r)}",
            "examples": [{"args": {p: 2, q: [3, 4]}, "gives": 28}],
        }
    lines = [f"  {flow(name)}: {flow(body)}\n" for name, body in functions.items()]
    keep(tmp_path, "functions:\n" + "".join(lines))


def test_text_in_docs_messages_and_defaults(tmp_path):
    texts = [*TEXT, *(f"{text}1" for text in TEXT), "y" * 70_000]
    fields = {
        f"f{number}": {"type": "string", "doc": text, "default": text}
        for number, text in enumerate(texts)
    }
    rules = [
        {"rule": f"f{number} != {text + 'x'!a}"[:-1] + "\\x00'", "message": text}
        for number, text in enumerate(texts[:-1])
        if "'" not in text
    ]
    body = {"doc": "".join(TEXT), "fields": fields, "invariants": rules}
    body["examples"] = {"valid": [{}, {"f0": texts[-1]}]}
    keep(tmp_path, f"doc: {flow(''.join(TEXT))}\n" + schema_text({"s": body}))


def test_stems_that_are_no_identifiers_in_a_diamond(tmp_path):
    stems = ["a-b", "a_b", "a.b", "a b", "3d", "é", "stdio", "shapec"]
    files = {
        f"{stem}.yaml": f"prefix: p{n}\nimports: [base.yaml]\ntypes: {{s{n}: {{fields: {{b: b}}}}}}"
        for n, stem in enumerate(stems)
    }
    fields = flow({f"f{n}": f"{stem}.s{n}" for n, stem in enumerate(stems)})
    files["top.yaml"] = f"imports: {flow(list(files))}\ntypes: {{top: {{fields: {fields}}}}}"
    keep(tmp_path, files | {"base.yaml": "types: {b: {fields: {x: list(u8)}}}"})


@pytest.mark.parametrize("text", ["{}", "constants: {n: 1}", "types: {a: {type: u8}}"])
def test_a_schema_with_next_to_nothing_in_it(tmp_path, text):
    keep(tmp_path, text)
