"""The tests of a function or relation: its examples."""

from __future__ import annotations

from shapec.lower import names, storage
from shapec.lower.initializers import Designated
from shapec.lower.tests.statements import define, expect, scoped
from shapec.lower.wrap import Braces
from shapec.model.types import (
    CallExample,
    Compound,
    Field,
    Float,
    Function,
    Item,
    Struct,
    Text,
    Union,
)
from shapec.model.values import Value


def _fits(field: Field, value: Value) -> bool:
    """Whether C can hold a value that was loaded with no regard for lengths."""
    length, elements = field.length, [] if value is None else [value]
    if field.container:
        elements = list(value.values() if field.container == "map" else value)
        if length.capacity and (
            len(value) > length.capacity.value or (length.size and len(value) < length.size.value)
        ):
            return False
    return all(_item_fits(field.item, element) for element in elements)


def _item_fits(item: Item, value: Value) -> bool:
    type = item.type
    if isinstance(type, Union):
        return _fits(type.fields[value.name], value.value)
    if isinstance(type, Struct):
        held = [(type.fields[name], part) for name, part in value.items()]
        counts = [(f.length.count_field, part) for f, part in held if f.length.count_field]
        return all(_fits(*pair) for pair in held) and all(
            value.get(count.name) == len(part) for count, part in counts
        )
    return not item.length.capacity or len(value) <= item.length.capacity.value


def _same(item: Item, a: str, b: str) -> str:
    type = item.type
    if isinstance(type, Compound):
        return f"{names.method(item.type, 'equal')}(&{a}, &{b})"
    if isinstance(type, Float):
        return f"shapec_{type.name}_bits_({a}) == shapec_{type.name}_bits_({b})"
    if isinstance(type, Text):
        views = f"{storage.text_view(item, a)}, {storage.text_view(item, b)}"
        return f"{names.type_name(type)}_equal({views})"
    return f"{a} == {b}"


def _call_example(function: Function, example: CallExample) -> list[str]:
    writer, scope = Designated(), names.Scope(function.schema)
    scope.fresh("state")  # cmocka's parameter
    given = scope.params(list(function.params.values()))
    lines, arguments = [], []
    if function.owner:
        own = names.type_name(function.owner)
        lines += define(f"const {own} v", writer.value(function.owner, example.receiver))
        arguments.append("&v")
    for param, (name, _) in given.items():
        item, value = param.item, example.args[param.name]
        if value is None:
            arguments.append("NULL")
        elif param.container and not value:
            arguments += ["NULL", "0"]
        elif param.container:
            elements = Braces([writer.item(item, element) for element in value])
            lines += define(f"const {names.item_type(item)} {name}[]", elements)
            arguments += [name, str(len(value))]
        else:
            lines += define(f"const {names.value_type(item)} {name}", writer.item(item, value))
            by_pointer = param.optional or isinstance(item.type, Compound)
            arguments.append(f"&{name}" if by_pointer else name)

    status, listed = f"SHAPEC_{example.fails or 'OK'}", ", ".join(arguments)
    if not function.returns:
        verdict = "assert_false" if example.fails else "assert_true"
        return [
            *lines,
            "",
            expect(
                f"{names.function(function, 'check')}({', '.join([*arguments, 'NULL'])})", status
            ),
            f"{verdict}({names.function(function, 'is')}({listed}));",
        ]
    result = names.item_type(function.returns)
    checks = [
        expect(f"{names.function(function)}({', '.join(['&out', *arguments, 'NULL'])})", status)
    ]
    if not example.fails:
        expected = scope.fresh("expected")
        lines += define(f"const {result} {expected}", writer.item(function.returns, example.gives))
        checks.append(f"assert_true({_same(function.returns, 'out', expected)});")
    return [*lines, f"{result} out;", "", "memset(&out, 0, sizeof out);", *checks]


def call_examples(function: Function) -> list[str]:
    blocks = [
        _call_example(function, example)
        for example in function.examples
        if all(_fits(function.params[name], value) for name, value in example.args.items())
        and (not function.owner or _item_fits(Item(function.owner), example.receiver))
    ]
    return scoped(blocks)
