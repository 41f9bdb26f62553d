"""Checks a whole value, as `T_validate` does."""

from __future__ import annotations

from shapec.evaluate.dump import member_names
from shapec.evaluate.failure import Failure
from shapec.evaluate.field_checks import check_bounds, check_length, too_long, within, wrong_length
from shapec.exhaustive import assert_never
from shapec.model.types import (
    CSTRING,
    STRING,
    Bool,
    Dim,
    Enum,
    Field,
    Float,
    Integer,
    Item,
    Pointer,
    Struct,
    Text,
    Type,
    Union,
    Void,
    is_flags,
)
from shapec.model.values import MAX_DEPTH, UNKNOWN_DIM, Value
from shapec.read.nodes import TOO_DEEP


def validate_type(type: Type, value: Value) -> None:
    """Raises Failure if `value` breaks a constraint or an invariant, at any depth."""
    _item(Item(type), value, 0)


def validate_field(field: Field, value: Value) -> None:
    """As `validate_type`, with the field's own constraints. The path leaves out its name."""
    _field(field, value, 0)


def run_invariants(type: Struct | Union, value: Value) -> None:
    if type.invariants:
        from shapec.evaluate.interpret import check_invariants

        check_invariants(type, value)


def nesting(field: Field, value: Value) -> int:
    """The levels of a value's YAML form. A union is one, even as the bare name of a variant."""
    kind = field.item.type
    levels = int(is_flags(kind) and (not field.container or len(value) > 0))
    if isinstance(kind, (Struct, Union)):
        elements = value.values() if field.container == "map" else value
        for element in elements if field.container else [value]:
            parts = element.items() if isinstance(kind, Struct) else [element]
            inner = max((nesting(kind.fields[name], part) for name, part in parts), default=0)
            levels = max(levels, inner + (not (isinstance(kind, Struct) and kind.transparent)))
    return levels + (field.container is not None)


def _deeper(depth: int) -> int:
    if depth >= MAX_DEPTH:
        raise Failure("INVALID", TOO_DEEP)
    return depth + 1


def _field(field: Field, value: Value, depth: int) -> None:
    if field.container is None:
        _item(field.item, value, depth)
        return
    depth = _deeper(depth)
    check_length(field.length, len(value))
    for step, element in value.items() if field.container == "map" else enumerate(value):
        try:
            _item(field.item, element, depth)
        except Failure as failure:
            raise within(failure, step) from None


def _item(item: Item, value: Value, depth: int) -> None:
    match kind := item.type:
        case Struct():
            _struct(kind, value, depth if kind.transparent else _deeper(depth))
        case Union():
            _member(kind.fields[value.name], value.value, _deeper(depth))
            run_invariants(kind, value)
        case Text():
            check_length(item.length, len(value))
            if kind in (STRING, CSTRING) and value.decode(errors="ignore").encode() != value:
                raise Failure("INVALID", "is not UTF-8")
        case Dim():
            if value < UNKNOWN_DIM:
                raise Failure("INVALID", f"must be at least 0 or unknown, is {value}")
        case Enum():
            if kind.is_flags:
                _deeper(depth)
                if unnamed := value & ~kind.all_bits():
                    raise Failure("INVALID", f"the bits {unnamed % 2**64} have no name")
            elif value not in member_names(kind):
                raise Failure("INVALID", f"{value} is no member of its enum")
        case Integer() | Float() | Bool() | Pointer() | Void():
            pass
        case _:
            assert_never(kind)
    check_bounds(item, value)


def _struct(struct: Struct, value: Value, depth: int) -> None:
    for name, field in struct.fields.items():
        if name not in value:
            continue
        count = field.length.count_field
        if count is not None and len(value[name]) != value[count.name]:
            raise within(wrong_length(value[count.name], len(value[name])), name)
        if field.counted and field.item.max and value[name] > field.item.max.value:
            raise within(too_long(field.counted[0].length, value[name]), name)
        _member(field, value[name], depth)
    run_invariants(struct, value)


def _member(field: Field, value: Value, depth: int) -> None:
    try:
        _field(field, value, depth)
    except Failure as failure:
        raise within(failure, field.name) from None
