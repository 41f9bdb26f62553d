"""The views of the tables from which the runtime clones, binds, reads and writes a type."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from shapec.exhaustive import assert_never
from shapec.lower import checks, limits, literals, names
from shapec.lower.initializers import Initializers
from shapec.lower.wrap import flat
from shapec.model.types import (
    F64,
    I32,
    I64,
    STRING,
    VOID,
    Compound,
    Enum,
    Field,
    Float,
    Length,
    Named,
    Struct,
    Text,
    Union,
    is_flags,
)

_MOST_UNSORTED = 16  # names that the runtime searches one by one


class Tables(NamedTuple):
    """The names of a type's descriptor and of what it points to; empty if there is none."""

    descriptor: str
    rows: str
    by_name: str
    former_names: str
    invariants: str = ""


@cache
def tables(type: Compound) -> Tables:
    own = names.stem(type)
    rows = len([field for field in type.fields.values() if not field.counted])
    return Tables(
        names.descriptor(type),
        f"{own}_fields_" if rows else "",
        f"{own}_by_name_" if rows > _MOST_UNSORTED else "",
        f"{own}_former_names_" if former_names(type) else "",
        f"{own}_any_invariants_" if type.invariants else "",
    )


def enum_tables(enum: Enum) -> Tables:
    own = names.stem(enum)
    fits = all(I32.low <= member.value <= I32.high for member in enum.members.values())
    by_name = f"{own}_by_name_" if len(enum.members) > _MOST_UNSORTED and fits else ""
    former = f"{own}_former_names_" if former_names(enum) else ""
    return Tables(names.descriptor(enum), f"{own}_members_", by_name, former)


def former_names(type: Compound | Enum) -> list[tuple[str, int]]:
    """Each name in a `was`, as a literal, with the index of the row that it means."""
    rows: Sequence[Named]
    if isinstance(type, Enum):
        rows = sorted(type.members.values(), key=lambda member: as_int64(member.value))
    else:
        rows = [field for field in type.fields.values() if not field.counted]
    return [(literals.name(name), i) for i, row in enumerate(rows) for name in row.was]


def as_int64(number: int) -> int:
    """As a descriptor holds a member's number."""
    return number - 2**64 if number > I64.high else number


def members_by_name(enum: Enum) -> list[str]:
    return [names.enum_value(enum, enum.members[n]) for n in sorted(enum.members, key=str.encode)]


class Extent(NamedTuple):
    """The limits on a length, as literals."""

    room: str
    size: str
    most: str  # where that is less than the room
    least: str


def _extent(length: Length) -> Extent | None:
    most = length.most()
    most = None if length.size or most == length.capacity else most
    numbers = (length.capacity, length.size, most, length.min)
    if not any(numbers):
        return None
    return Extent(*[literals.length(number) if number else "" for number in numbers])


def _shape(field: Field) -> str:
    match field.storage:
        case "single":
            return ""
        case "pointer":
            return "SHAPEC_POINTER"
        case "fixed_array" | "counted_array" | "counted_view" | "inline_list" | "list_view":
            return "SHAPEC_LIST"
        case "map":
            return "SHAPEC_MAP"
        case _:
            assert_never(field.storage)


class Row:
    """A field or a variant."""

    # The limits that it has:
    number = least = most = ""  # bounds, and the member of shapec_number that holds them
    lower_bound = upper_bound = ""  # which kind each is, as in SHAPEC_MIN
    listed_type = choices = allowed = ""  # `one_of`
    text: Extent | None = None
    list: Extent | None = None
    counter = ""

    def __init__(self, owner: Compound, field: Field) -> None:
        item, type = field.item, field.item.type
        self.key = literals.name(field.name)
        self.is_void = type is VOID
        self.member = ("as." if isinstance(owner, Union) else "") + names.member(field)
        self.descriptor = names.descriptor(type)
        self.shape = _shape(field)
        self.has = names.has_member(field)
        self.null_if_absent = field.null_if_absent
        self.has_default = field.default is not None
        self.is_implied, self.is_unwritten = field.is_implied, field.is_unwritten
        self.is_broadcast = field.broadcast

        if item.min or item.max:
            wide = F64 if isinstance(type, Float) else type
            self.number = limits.number_kind(wide).lower()
            for limit in limits.of_value(item):
                text = literals.scalar(wide, limit.number.value, limit.number.constant)
                if limit.fault in ("MIN", "ABOVE"):
                    self.lower_bound, self.least = limit.fault, text
                else:
                    self.upper_bound, self.most = limit.fault, text
        if item.one_of is not None:
            listed = STRING if isinstance(type, Text) else type
            self.listed_type, self.choices = names.type_name(listed), checks.choices(item)
            self.allowed = ", ".join([flat(Initializers().value(listed, v)) for v in item.one_of])
        if isinstance(type, Text):
            self.text = _extent(item.length)
        if field.container:
            self.list = _extent(field.length)
            if count := field.length.count_field:
                self.counter = names.count_descriptor(owner, count)
        self.has_limits = bool(
            self.number or self.choices or self.text or self.list or self.counter
        )


class Described(NamedTuple):
    counters: list[tuple[str, Row]]  # count fields, which have no key in YAML, by their C names
    rows: list[Row]
    by_name: list[str]  # what a search for each key gives, in the order of the keys
    needs_initial: bool
    has_nested_default: bool
    is_transparent: bool
    ignores_unknown_keys: bool
    former_names: list[tuple[str, int]]


def describe(type: Compound) -> Described:
    fields = type.fields.values()
    listed = [field for field in fields if not field.counted]
    own = tables(type)
    keys = sorted(enumerate(listed), key=lambda pair: pair[1].name.encode()) if own.by_name else ()
    defaulted = {field.item.type for field in listed if field.default is not None}
    return Described(
        [(names.count_descriptor(type, f), Row(type, f)) for f in fields if f.counted],
        [Row(type, field) for field in listed],
        [names.kind(type, field) if isinstance(type, Union) else str(i) for i, field in keys],
        bool(defaulted) or any(field.optional for field in listed),
        any(isinstance(inner, Compound) or is_flags(inner) for inner in defaulted),
        isinstance(type, Struct) and type.transparent,
        isinstance(type, Struct) and type.ignores_unknown_keys,
        former_names(type) if own.former_names else [],
    )
