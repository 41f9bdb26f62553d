"""The views of the tables from which the runtime clones, binds, reads and writes a type."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from shapec.exhaustive import assert_never
from shapec.lower import checks, limits, literals, names
from shapec.lower.initializers import Initializers
from shapec.lower.wrap import flat
from shapec.model.record import Record
from shapec.model.types import (
    F64,
    I32,
    I64,
    STRING,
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


def _rows(type: Compound) -> list[Field]:
    """A count field has no key in YAML, and so no row."""
    return [field for field in type.fields.values() if not field.counted]


@cache
def tables(type: Compound) -> Tables:
    own, rows = names.stem(type), _rows(type)
    return Tables(
        names.descriptor(type),
        f"{own}_fields_" if rows else "",
        f"{own}_by_name_" if len(rows) > _MOST_UNSORTED else "",
        f"{own}_former_names_" if any(map(attrgetter("was"), rows)) else "",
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
        rows = _rows(type)
    return [(literals.name(name), i) for i, row in enumerate(rows) for name in row.was]


def as_int64(number: int) -> int:
    """As a descriptor holds a member's number."""
    return number - 2**64 if number > I64.high else number


def members_by_name(enum: Enum) -> list[str]:
    return [names.enum_value(enum, enum.members[n]) for n in sorted(enum.members, key=str.encode)]


class Extent(Record):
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


def shape(field: Field) -> str:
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


class Limits:
    """Those that a field or a variant has."""

    number = ""  # the member of shapec_number that holds its bounds
    least = most = ""
    lower_bound = upper_bound = ""  # which kind each is, as in SHAPEC_MIN
    listed_type = choices = allowed = ""  # `one_of`
    text: Extent | None = None
    list: Extent | None = None
    counter = ""


def limits_of(owner: Compound, field: Field) -> Limits | None:
    found, item, type = Limits(), field.item, field.item.type
    if item.min or item.max:
        wide = F64 if isinstance(type, Float) else type
        found.number = limits.number_kind(wide).lower()
        for limit in limits.of_value(item):
            text = literals.scalar(wide, limit.number.value, limit.number.constant)
            if limit.fault in ("MIN", "ABOVE"):
                found.lower_bound, found.least = limit.fault, text
            else:
                found.upper_bound, found.most = limit.fault, text
    if item.one_of is not None:
        listed = STRING if isinstance(type, Text) else type
        found.listed_type, found.choices = names.type_name(listed), checks.choices(item)
        found.allowed = ", ".join([flat(Initializers().value(listed, v)) for v in item.one_of])
    if isinstance(type, Text):
        found.text = _extent(item.length)
    if field.container:
        found.list = _extent(field.length)
        if count := field.length.count_field:
            found.counter = names.count_descriptor(owner, count)
    is_any = found.number or found.choices or found.text or found.list or found.counter
    return found if is_any else None


class Described:
    """What a struct's or a union's descriptor says of the whole."""

    needs_initial = has_nested_default = False
    by_name: Sequence[str] = ()  # what a search for each key gives, in the order of the keys

    def __init__(self, type: Compound) -> None:
        self.is_transparent = isinstance(type, Struct) and type.transparent
        self.ignores_unknown_keys = isinstance(type, Struct) and type.ignores_unknown_keys
        self.former_names = former_names(type) if tables(type).former_names else []
        rows = _rows(type)
        for field in rows:
            if field.default is not None:
                inner = field.item.type
                self.has_nested_default |= isinstance(inner, Compound) or is_flags(inner)
            self.needs_initial |= field.optional or field.default is not None
        if len(rows) > _MOST_UNSORTED:
            keys = sorted(enumerate(rows), key=lambda pair: pair[1].name.encode())
            is_union = isinstance(type, Union)
            self.by_name = [names.kind(type, field) if is_union else str(i) for i, field in keys]
