"""The size and alignment that a C compiler gives each type."""

from __future__ import annotations

from collections.abc import Iterable

from shapec.exhaustive import assert_never
from shapec.model.types import (
    CSTRING,
    F32,
    USIZE,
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

Size = tuple[int, int]  # bytes, and alignment

_KIND_BYTES = 4


class Sizes:
    """For one target: `word` is the size of a pointer, and nothing is aligned past `widest`."""

    def __init__(self, word: int = 8, widest: int = 8) -> None:
        self._word = word
        self._widest = widest
        self.known: dict[Compound, Size] = {}

    def of_compound(self, compound: Compound, fields: Iterable[Field] | None = None) -> Size:
        if compound not in self.known:
            self.known[compound] = 1, 1  # what it counts for in a faulty schema, inside itself
            is_struct = isinstance(compound, Struct)
            total, alignment = 0, 1 if is_struct else _KIND_BYTES
            for field in compound.fields.values() if fields is None else fields:
                size, align = self.of_field(field)
                alignment = max(alignment, align)
                if field.optional and not field.null_if_absent:
                    total += 1  # its flag
                total = _padded(total, align) + size if is_struct else max(total, size)
            total = max(total, 1) if is_struct else _padded(_KIND_BYTES, alignment) + total
            self.known[compound] = _padded(total, alignment), alignment
        return self.known[compound]

    def of_field(self, field: Field) -> Size:
        match field.storage:
            case "single":
                return self.of_item(field.item)
            case "pointer" | "counted_view":
                return self._word, self._word
            case "fixed_array" | "counted_array":
                return self._array(field)
            case "inline_list":
                return self._counted(*self._array(field))
            case "list_view" | "map":
                return 2 * self._word, self._word
            case _:
                assert_never(field.storage)

    def of_item(self, item: Item) -> Size:
        match type := item.type:
            case Integer():
                size = self._word if type is USIZE else type.bits // 8
            case Float():
                size = 4 if type is F32 else 8
            case Bool():
                size = 1
            case Enum():
                size = self.of_item(Item(type.base))[0] if type.base else 4
            case Struct() | Union():
                return self.of_compound(type)
            case Text():
                room = item.length.capacity
                if type is CSTRING:
                    return (room.value + 1, 1) if room else (self._word, self._word)
                return self._counted(room.value + 1, 1) if room else (2 * self._word, self._word)
            case Void():
                return 0, 1
            case Pointer():
                size = self._word
            case Dim():
                size = 8
            case _:
                assert_never(type)
        return size, min(self._widest, size)

    def _array(self, field: Field) -> Size:
        assert field.length.capacity
        size, align = self.of_item(field.item)
        return size * field.length.capacity.value, align

    def _counted(self, size: int, align: int) -> Size:
        """An array, with a `size_t` beside it."""
        align = max(align, self._word)
        return _padded(_padded(size, self._word) + self._word, align), align


def _padded(size: int, alignment: int) -> int:
    return size + -size % alignment
