"""What the schema says of the types that another header declares, for the compiler to check.

Each expectation is the name of a macro of support/extern.h, and its arguments.
"""

from __future__ import annotations

from functools import cache

from shapec.exhaustive import assert_never
from shapec.lower import literals, names
from shapec.model.types import (
    IN_PLACE,
    Bool,
    Compound,
    Dim,
    Enum,
    Field,
    Float,
    Integer,
    Item,
    Pointer,
    Struct,
    Text,
    Union,
    Void,
)

Expectation = tuple[str, list[str]]


@cache
def holds_extern(type: object) -> bool:
    """Whether it is an extern struct, or holds one by value.

    Such may have any alignment, and may have a const member, which rules out `=`.
    """
    return isinstance(type, Compound) and (
        type.extern is not None
        or any(holds_extern(f.item.type) for f in type.fields.values() if f.storage in IN_PLACE)
    )


def of_type(type: object) -> list[Expectation]:
    if isinstance(type, Compound):
        return _of_compound(type)
    return _of_enum(type) if isinstance(type, Enum) else []


def _of_enum(enum: Enum) -> list[Expectation]:
    if not enum.extern:
        return []
    found = [("SHAPEC_EXPECT_ENUM", [names.stem(enum), enum.extern, *_range(enum)])]
    for member in enum.members.values():
        number = literals.number_of(enum, member.value)
        found.append(("SHAPEC_EXPECT_NUMBER", [names.enumerator(enum, member), number]))
    return found


def _of_compound(type: Compound) -> list[Expectation]:
    found = []
    own = [names.stem(type), type.extern or ""]
    for field in type.fields.values():
        if type.extern:
            if flag := names.has_member(field):
                found.append(("SHAPEC_EXPECT", [*own, flag, "EXACTLY", "bool"]))
            found.append(("SHAPEC_EXPECT", [*own, names.member(field), *_member(field)]))
        if field.storage not in IN_PLACE and holds_extern(field.item.type):
            viewed = [f"{own[0]}_{names.word(field)}", names.type_name(field.item.type)]
            found.append(("SHAPEC_EXPECT_ALIGNMENT", viewed))
    return found


def _range(enum: Enum) -> list[str]:
    numbers = [0, *(member.value for member in enum.members.values())]
    return [
        literals.number_of(enum, number) if number else "0"
        for number in (min(numbers), max(numbers))
    ]


def _member(field: Field) -> list[str]:
    match field.storage:
        case "single":
            return _item(field.item)
        case "pointer" | "counted_view":
            return ["POINTER_TO", *_item(field.item)]
        case "fixed_array" | "counted_array":
            assert field.length.capacity
            return ["ARRAY_OF", literals.length(field.length.capacity), *_item(field.item)]
        case "inline_list" | "list_view" | "map":
            raise AssertionError(f"no extern struct can hold {field.name}")
        case _:
            assert_never(field.storage)


def _item(item: Item) -> list[str]:
    name = names.type_name(item.type)
    match type := item.type:
        case Integer() | Dim():
            return ["INTEGER", name]
        case Enum():
            return ["ENUM", name, type.extern or name, *_range(type)]
        case Text():
            room = item.length.capacity
            return ["TEXT", f"{literals.length(room)} + 1"] if room else ["CSTRING", "char"]
        case Pointer():
            return ["POINTER", "void *"]
        case Float() | Bool() | Struct() | Union() | Void():
            return ["EXACTLY", name]
        case _:
            assert_never(type)
