"""The size and alignment that a C compiler gives each type."""

from __future__ import annotations

from collections.abc import Iterable

from shapec.model.types import BOOL, F32, VOID, Compound, Enum, Field, Integer, Item, Struct, Text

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
                total = (
                    _padded(total + field.optional, align) + size if is_struct else max(total, size)
                )
            total = max(total, 1) if is_struct else _padded(_KIND_BYTES, alignment) + total
            self.known[compound] = _padded(total, alignment), alignment
        return self.known[compound]

    def of_field(self, field: Field) -> Size:
        if not field.container:
            return self.of_item(field.item)
        length = field.length
        if not length.capacity:
            return 2 * self._word, self._word
        size, align = self.of_item(field.item)
        size *= length.capacity.value
        return (size, align) if length.size or length.count_field else self._counted(size, align)

    def of_item(self, item: Item) -> Size:
        type = item.type
        if item.pointer:
            return self._word, self._word
        if isinstance(type, Compound):
            return self.of_compound(type)
        if isinstance(type, Text):
            room = item.length.capacity
            return self._counted(room.value + 1, 1) if room else (2 * self._word, self._word)
        if isinstance(type, Integer):
            size = type.bits // 8
        elif type is VOID:
            return 0, 1
        else:
            size = 1 if type is BOOL else 4 if type is F32 or isinstance(type, Enum) else 8
        return size, min(size, self._widest)

    def _counted(self, size: int, align: int) -> Size:
        """An array, with a `size_t` beside it."""
        align = max(align, self._word)
        return _padded(_padded(size, self._word) + self._word, align), align


def _padded(size: int, alignment: int) -> int:
    return size + -size % alignment
