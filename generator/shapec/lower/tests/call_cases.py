"""What to test of a function or relation: its examples."""

from __future__ import annotations

from typing import NamedTuple

from shapec.lower import names
from shapec.lower.c_items import c_item
from shapec.lower.initializers import Designated
from shapec.lower.wrap import Braces, Initializer
from shapec.model.types import (
    CSTRING,
    CallExample,
    Compound,
    Field,
    Function,
    Item,
    Struct,
    Union,
)
from shapec.model.values import Value


def _fits(field: Field, value: Value) -> bool:
    """Whether C can hold a value that was loaded with no regard for lengths."""
    length, elements = field.length, [] if value is None else [value]
    if field.container:
        elements = list(value.values() if field.container == "map" else value or ())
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


class Call(NamedTuple):
    variables: list[tuple[str, Initializer]]  # declarations, with their values
    arguments: list[str]
    status: str
    is_expected: str  # the test of `out`, if there is a result


def _call(function: Function, example: CallExample) -> Call:
    writer, scope = Designated(), names.Scope(function.schema)
    scope.fresh("state")  # cmocka's parameter
    variables, arguments = [], []
    if owner := function.owner:
        receiver = writer.value(owner, example.receiver)
        variables.append((f"const {names.type_name(owner)} v", receiver))
        arguments.append("&v")
    for param, (name, _) in scope.params(list(function.params.values())).items():
        item, value = param.item, example.args[param.name]
        if value is None:
            arguments += ["NULL", "0"] if param.container else ["NULL"]
        elif param.container and not value:
            present = f"(const {names.item_type(item)} *)(uintptr_t)&shapec_no_items_"
            arguments += [present if param.optional else "NULL", "0"]
        elif param.container:
            elements = Braces([writer.item(item, element) for element in value])
            variables.append((f"const {names.item_type(item)} {name}[]", elements))
            arguments += [name, str(len(value))]
        else:
            variables.append((f"const {names.value_type(item)} {name}", writer.item(item, value)))
            by_pointer = (param.optional and item.type is not CSTRING) or isinstance(
                item.type, Compound
            )
            arguments.append(f"&{name}" if by_pointer else name)

    is_expected = ""
    if (result := function.returns) and not example.fails:
        name = scope.fresh("expected")
        variables.append(
            (f"const {names.item_type(result)} {name}", writer.item(result, example.gives))
        )
        is_expected = c_item(result).compare("out", name, "").same
    return Call(variables, arguments, f"SHAPEC_{example.fails or 'OK'}", is_expected)


class CallCases:
    def __init__(self, function: Function) -> None:
        self.result = names.item_type(function.returns) if function.returns else ""
        self.name = names.function(function, "" if self.result else "check")
        self.test = names.function(function, "is")  # of a relation
        self.calls = [
            _call(function, example)
            for example in function.examples
            if all(_fits(function.params[name], value) for name, value in example.args.items())
            and (not function.owner or _item_fits(Item(function.owner), example.receiver))
        ]
