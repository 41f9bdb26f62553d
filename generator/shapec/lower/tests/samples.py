"""Values to test with: one of each type, and those at the edges of each constraint."""

from __future__ import annotations

from shapec.evaluate.field_checks import meets_bounds, next_value
from shapec.evaluate.validation import nesting
from shapec.model.types import (
    BOOL,
    DIM,
    POINTER,
    VOID,
    Compound,
    Dim,
    Enum,
    Field,
    Float,
    Integer,
    Item,
    Schema,
    Struct,
    Text,
    Union,
)
from shapec.model.values import MAX_DEPTH, UNKNOWN_DIM, Value, Variant

_LONGEST = 300  # of a text or list that is made up
_MOST_PARTS = 2000  # in all of a value that is made up


class NoSampleError(Exception):
    """The least value that would do is endless, or too large to write out."""


def _parts(value: Value) -> int:
    if isinstance(value, dict):
        return 1 + sum(map(_parts, value.values()))
    return 1 + sum(map(_parts, value)) if isinstance(value, tuple) else 1


def _step(item: Item, value: Value, direction: int) -> Value:
    assert isinstance(item.type, (Integer, Dim, Float))
    return next_value(item.type, value, direction)


def edges(item: Item) -> list[Value]:
    """The numbers, bools or members on each side of each of an item's constraints."""
    type, found = item.type, []
    for bound, outward in ((item.min, -1), (item.max, 1)):
        if bound:
            found += [bound.value, _step(item, bound.value, outward)]
    if item.one_of and not isinstance(type, Text):
        others = [value for value in _candidates(item) if value not in item.one_of]
        found += [item.one_of[0], item.one_of[-1], *others[:1]]
    if found and isinstance(type, Float):
        found.append(float("nan"))
    if type is DIM:
        found += [UNKNOWN_DIM, UNKNOWN_DIM - 1]
    return list({repr(value): value for value in found if value is not None}.values())


def _candidates(item: Item) -> list[Value]:
    type = item.type
    if isinstance(type, Enum):
        numbers = [member.value for member in type.members.values()]
        return [*(item.one_of or ()), type.all_bits(), *numbers, 0] if type.is_flags else numbers
    if type is POINTER:
        return [0]
    if type is BOOL:
        return [True, False]
    plain: list[Value] = [1.0, 2.0, 0.0] if isinstance(type, Float) else [1, 2, 0]
    return [*(item.one_of or ()), *plain, *(bound.value for bound in (item.min, item.max) if bound)]


def scalars(item: Item) -> list[Value]:
    """Some numbers, bools or members that an item allows."""
    return [value for value in _candidates(item) if meets_bounds(item, value)]


def _bounds(field: Field) -> tuple[int, int | None]:
    """The least and greatest length of a list, map or text."""
    length = field.length if field.container else field.item.length
    low, high = length.least(), length.most()
    return low.value if low else 0, high.value if high else None


def edge_lengths(field: Field) -> list[int]:
    low, high = _bounds(field)
    found = ([low - 1, low] if low else []) + ([] if high is None else [high, high + 1])
    return sorted({length for length in found if length <= _LONGEST})


class Samples:
    """Makes up values that meet their fields' constraints, though perhaps not the invariants."""

    def __init__(self, schema: Schema) -> None:
        self._least: dict[object, Value] = {}
        waiting = [
            type
            for one in reversed(schema.with_imports())
            for type in one.types.values()
            if isinstance(type, (Struct, Union))
        ]
        while len(left := [type for type in waiting if not self._settle(type)]) < len(waiting):
            waiting = left

    def _settle(self, type: Struct | Union) -> bool:
        found = [example.value for example in type.valid[:1]] or self.of_type(type, full=False)
        if found:
            self._least[type] = found[0]
        return bool(found)

    def of_type(self, type: Struct | Union, *, full: bool = True) -> list[Value]:
        """One for each variant, or one of a struct; if `full`, with all that it can hold."""
        if isinstance(type, Union):
            found = [self._variant(variant, full) for variant in type.fields.values()]
        else:
            found = [self._struct(type, full) or self._struct(type, False)]
        return [value for value in found if value is not None]

    def _variant(self, variant: Field, full: bool) -> Variant | None:
        try:
            return Variant(variant.name, self.of_field(variant, full=full))
        except NoSampleError:
            return self._variant(variant, False) if full else None

    def _struct(self, struct: Struct, full: bool) -> Value:
        value: dict[str, Value] = {}
        try:
            for field in struct.fields.values():
                if field.counted:
                    value[field.name] = self._count(field, full)
                elif count := field.length.count_field:
                    value[field.name] = self.of_length(field, self._count(count, full))
                elif field.default is not None and not full:
                    value[field.name] = field.default
                elif full or not field.optional:
                    value[field.name] = self.of_field(field, full=full)
        except NoSampleError:
            return None
        return value if _parts(value) <= _MOST_PARTS else None

    def _count(self, count: Field, full: bool) -> int:
        allowed: list[int] = scalars(count.item)
        return allowed[0] if full else min(allowed)

    def of_field(self, field: Field, *, full: bool) -> Value:
        if not field.container:
            value = self.of_item(field.item)
        else:
            low, high = _bounds(field)
            value = self.of_length(field, low or int(full and high != 0))
        if field.item.type is not VOID and nesting(field, value) >= MAX_DEPTH:
            raise NoSampleError
        return value

    def of_length(self, field: Field, length: int) -> Value:
        """A list, map or text of that length."""
        if length > _LONGEST:
            raise NoSampleError
        if not field.container:
            return b"a" * length
        elements = (self.of_item(field.item),) * length if length else ()
        if length and length * _parts(elements[0]) > _MOST_PARTS:
            raise NoSampleError
        if field.container == "map":
            return {b"key%03d" % i: element for i, element in enumerate(elements)}
        return elements

    def of_item(self, item: Item) -> Value:
        type = item.type
        if type is VOID:
            return None
        if isinstance(type, Compound):
            if type not in self._least:
                raise NoSampleError
            return self._least[type]
        if not isinstance(type, Text):
            return next(iter(scalars(item) or _nothing()))
        if item.one_of:
            return item.one_of[0]
        length = item.length
        least = length.least()
        size: int = least.value if least else int(not length.max or length.max.value > 0)
        return b"a" * size if size <= _LONGEST else _nothing()


def _nothing() -> Value:
    raise NoSampleError
