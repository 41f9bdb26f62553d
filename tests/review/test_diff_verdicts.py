"""Holds each verdict of `shapec diff` against the compiler, and against real loads."""

import random
import re

import pytest
import yaml

import support
from schema_changes import CASES, text_of
from shapec.diff import compare
from shapec.diff.changes import LAYOUT, SOURCE, YAML
from shapec.evaluate.document import load_document
from shapec.evaluate.dump import dump_type
from shapec.evaluate.failure import Failure
from shapec.evaluate.validate import validate_type
from shapec.faults import FaultError, Source
from shapec.lower import names
from shapec.model.sizes import Sizes
from shapec.model.types import VOID, Compound, Enum, Struct
from strategies import model_of, random_types, random_value, schema_text


def marks(old, new, type_name=None):
    """All that is broken: anywhere, or in one type."""
    breaks = 0
    for change in compare([old], [new]):
        if type_name in (None, change.subject.split(".")[0]):
            breaks |= change.breaks
    return breaks


@pytest.fixture(scope="module")
def sides(tmp_path_factory):
    """For old and new: the folder of generated C, and each case's schema."""
    found = []
    for side in ("old", "new"):
        texts = {name: text_of(name, getattr(case, side)) for name, case in CASES.items()}
        files = {f"{name}.yaml": text for name, text in texts.items()}
        out = support.generate(tmp_path_factory.mktemp(side), files)
        found.append((out, {name: model_of(text, name) for name, text in texts.items()}))
    return found


def compounds(schema):
    return [kind for kind in schema.types.values() if isinstance(kind, Compound)]


def member_paths(kind):
    for field in kind.fields.values():
        if field.item.type is not VOID:
            yield field, ("" if isinstance(kind, Struct) else "as.") + names.member(field)


# Binary layout


def measures(schema):
    """Each fact of the layout, as a key and a C expression."""
    for kind in schema.types.values():
        enum = kind if isinstance(kind, Enum) else getattr(kind, "kind", None)
        for member in enum.members.values() if enum else ():
            yield f"{kind.name}={member.name}", names.enumerator(enum, member)
    for kind in compounds(schema):
        c_type = names.type_name(kind)
        yield kind.name, f"sizeof({c_type})"
        for field, path in member_paths(kind):
            yield f"{kind.name}@{field.name}", f"offsetof({c_type}, {path})"
            yield f"{kind.name}#{field.name}", f"sizeof((({c_type} *)0)->{path})"


def measured(out, schemas):
    includes = "".join(f'#include "{name}.gen.h"\n' for name in schemas)
    prints = "".join(
        f'printf("{name} {key} %lld\\n", (long long){expression});\n'
        for name, schema in schemas.items()
        for key, expression in measures(schema)
    )
    (out / "probe.c").write_text(f"#include <stdio.h>\n{includes}int main(void) {{\n{prints}}}\n")
    support.run(support.CC, f"-I{support.RUNTIME}", "probe.c", "-o", "probe", cwd=out)
    rows = map(str.split, support.run(out / "probe").stdout.splitlines())
    return {(name, key): int(number) for name, key, number in rows}


def test_layout_verdicts_are_the_compilers(sides):
    before, after = (measured(*side) for side in sides)
    moved = {
        name for (name, key), number in before.items() if after.get((name, key), number) != number
    }
    moved |= {name for name, case in CASES.items() if case.reinterprets}
    (_, old), (_, new) = sides
    assert {name for name in CASES if marks(old[name], new[name]) & LAYOUT} == moved


@pytest.mark.parametrize(
    ("cc", "word", "widest"),
    [("x86_64-linux-gnu-gcc", 8, 8), ("arm-none-eabi-gcc", 4, 8), ("i686-linux-gnu-gcc", 4, 4)],
)
def test_sizes_are_those_of_each_target(tmp_path, cc, word, widest):
    support.need_tools(cc)
    text = schema_text(random_types(random.Random(1), 150, defaults=False))
    out = support.generate(tmp_path, text)
    sizes = Sizes(word, widest)
    claims = "".join(
        f'_Static_assert({operator}({names.type_name(kind)}) == {number}, "{kind.name}");\n'
        for kind in compounds(model_of(text))
        for operator, number in zip(("sizeof", "_Alignof"), sizes.of_compound(kind), strict=True)
    )
    (out / "sizes.c").write_text(f'#include "t.gen.h"\n{claims}')
    support.run(cc, "-ffreestanding", f"-I{support.RUNTIME}", "-fsyntax-only", out / "sizes.c")


# C source


def user_of(name, schema, prototypes):
    """C that needs every function's signature, every type, every member and every enumerator."""
    lines = [f'#include "{name}.gen.h"']
    pattern = rf"/{name}\.gen\.h:.*\*/ \w+ (.*?)\b({name}_\w*[a-z0-9]) (\(.*?\));"
    for number, (result, function, params) in enumerate(re.findall(pattern, prototypes)):
        lines.append(f"{result} (*use{number}){params} = {function};")
    lines += [f"long long use_{i} = {c};" for i, (_, c) in enumerate(measures(schema))]
    lines += [
        f"_Static_assert(_Generic((({names.type_name(kind)} *)0)->{path}, "
        f'{names.type_name(field.item.type)}: 1, default: 0), "held by value");'
        for kind in compounds(schema)
        for field, path in member_paths(kind)
        if isinstance(field.item.type, Compound) and not (field.container or field.item.pointer)
    ]
    return "\n".join(lines) + "\n"


def test_source_verdicts_are_the_compilers(sides, tmp_path):
    support.need_tools("gcc")
    (old_out, old), (new_out, new) = sides
    gcc = ["gcc", "-std=c11", "-Werror", "-fsyntax-only", f"-I{support.RUNTIME}"]
    (tmp_path / "all.c").write_text("".join(f'#include "{name}.gen.h"\n' for name in CASES))
    support.run(*gcc, f"-I{old_out}", "-aux-info", "prototypes", "all.c", cwd=tmp_path)
    prototypes = (tmp_path / "prototypes").read_text()
    users = {f"{name}.c": user_of(name, old[name], prototypes) for name in CASES}
    support.write_files(tmp_path, users)

    support.run(*gcc, f"-I{old_out}", *users, cwd=tmp_path)
    errors = support.run(*gcc, f"-I{new_out}", *users, cwd=tmp_path, check=False).stderr
    refused = set(re.findall(r"^(\w+)\.c:\d+:\d+: error", errors, re.MULTILINE))
    assert {name for name in CASES if marks(old[name], new[name]) & SOURCE} == refused


# Stored YAML


def loaded(kind, text):
    """What a text means, as plain data, or None if it is refused."""
    try:
        value = load_document(kind, Source("", text.encode()))
    except FaultError:
        return None
    return [yaml.load(dump_type(kind, value), yaml.CBaseLoader)]


def keeps(old, new):
    """Whether `new` says all that `old` does. Numbers may be spelt otherwise."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and keeps(value, new[key]) for key, value in old.items())
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(keeps, old, new))
    return old == new or (isinstance(new, str) and new.removesuffix(".0") == old)


def stored_texts(rng, kind, count):
    """Texts of valid values: whole, and with a key left out."""
    for _ in range(count):
        value = random_value(rng, kind)
        try:
            validate_type(kind, value)
        except Failure:
            continue
        yield dump_type(kind, value)
        if isinstance(kind, Struct) and not kind.transparent and value:
            omitted = rng.choice(list(value))
            yield dump_type(kind, {name: part for name, part in value.items() if name != omitted})


def spoiled_text(rng, old, new, count):
    """A text that loaded as `old`, and that `new` refuses or reads otherwise."""
    for text in stored_texts(rng, old, count):
        before = loaded(old, text)
        if before and (new is None or not keeps(before, loaded(new, text))):
            return text
    return None


@pytest.mark.parametrize("name", CASES)
def test_yaml_verdicts_are_those_of_real_loads(name):
    old, new = (model_of(text_of(name, types)) for types in CASES[name][:2])
    for kind in compounds(old):
        text = spoiled_text(random.Random(0), kind, new.types.get(kind.name), 200)
        assert bool(marks(old, new, kind.name) & YAML) == (text is not None), text


def edited(rng, types):
    """`types`, with one field's keys mixed with those of a field of some other schema."""
    parts = [
        [
            (body[key], name)
            for body in source.values()
            for key in body.keys() & {"fields", "variants"}
            for name in body[key]
            if isinstance(body[key][name], dict)
        ]
        for source in (types, random_types(rng, len(types)))
    ]
    if all(parts):
        (own, name), (other, other_name) = map(rng.choice, parts)
        for key in rng.sample(sorted(own[name] | other[other_name]), 1):
            own[name].pop(key, None)
            own[name].update({k: v for k, v in other[other_name].items() if k == key})
    return types


def test_no_random_edit_spoils_a_stored_value_unmarked():
    compatible = 0
    for seed in range(400):
        rng = random.Random(seed)
        types = random_types(rng, 4)
        old = model_of(schema_text(types))
        try:
            new = model_of(schema_text(edited(rng, types)))
        except FaultError:
            continue
        for kind in compounds(old):
            if marks(old, new) and not marks(old, new, kind.name) & YAML:
                compatible += 1
                assert spoiled_text(rng, kind, new.types[kind.name], 10) is None, seed
    assert compatible > 100
