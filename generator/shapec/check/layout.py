"""What types hold by value: their order in C, their size, and whether they have a view."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapec.check.graph import chain, in_order
from shapec.check.nesting import Nesting
from shapec.model.types import (
    BOOL,
    F32,
    VOID,
    Alias,
    Compound,
    Enum,
    Field,
    Integer,
    Item,
    Struct,
    Text,
    Union,
)
from shapec.model.values import MAX_DEPTH

if TYPE_CHECKING:
    from shapec.check.scope import NamedType, Scope

MAX_INLINE_BYTES = 256 * 1024

_WORD = 8  # sizes are those of a 64-bit machine, so that the verdict is the same on all


class Layout:
    """What is known of every type so far, since a file's types hold those of its imports."""

    def __init__(self) -> None:
        self._sizes: dict[object, tuple[int, int]] = {}  # bytes and alignment
        self._levels: dict[object, int] = {}  # types held by value, one inside the next
        self._nesting = Nesting()

    def check(self, scope: Scope) -> None:
        """Puts a file's types in order, and sets `has_view` and `depth`."""
        schema, faults = scope.schema, scope.faults
        held: dict[NamedType, list[tuple[NamedType, Field]]] = {}
        sound_fields: dict[Compound, list[Field]] = {}
        for defined in schema.types.values():
            held[defined] = []
            if isinstance(defined, Compound):
                sound_fields[defined] = [
                    f for f in defined.fields.values() if f not in faults.broken
                ]
                held[defined] = [(type, f) for f in sound_fields[defined] if (type := _held_by(f))]
            elif isinstance(defined, Alias) and defined not in faults.broken:
                _check_alias_size(scope, defined)
                if isinstance(defined.item.type, Enum):
                    held[defined].append((defined.item.type, Field(defined.name, defined.place)))

        def report_cycle(cycle: list[NamedType], field: Field) -> None:
            names = [defined.name for defined in cycle]
            message = f"{names[0]} contains itself, so it would have no end: {chain(names)}"
            faults.add(field.place, message, 'add "view: true" to keep this out of line')
            faults.unsound.update(cycle)

        order = in_order(held, report_cycle)
        schema.types = {defined.name: defined for defined in order}
        for defined in order:
            if isinstance(defined, Compound):
                self._measure(scope, defined, sound_fields[defined])

        self._nesting.check(scope, sound_fields)

    def _measure(self, scope: Scope, compound: Compound, fields: list[Field]) -> None:
        is_struct = isinstance(compound, Struct)
        total, alignment, levels = 0, 1 if is_struct else 4, 0
        largest, largest_size = None, 0
        for field in fields:
            size, align, inline = self._field_size(field)
            type = field.item.type
            if (
                not inline
                or field.item.pointer
                or getattr(type, "has_view", False)
                or (isinstance(type, Text) and not field.item.length.capacity)
            ):
                compound.has_view = True
            if inline and type in self._levels and not field.item.pointer:
                levels = max(levels, self._levels[type])
            if size > largest_size:
                largest, largest_size = field, size
            if align > alignment:
                alignment = align
            total = _padded(total + field.optional, align) + size if is_struct else largest_size
        total = _padded(max(total, 1) if is_struct else _padded(4, alignment) + total, alignment)
        self._levels[compound] = levels + 1
        if levels == MAX_DEPTH:
            message = f"types are nested more than {MAX_DEPTH} deep in {compound.name}"
            scope.faults.add(compound.place, message, 'add "view: true" to one of them')
            scope.faults.unsound.add(compound)
        if total > MAX_INLINE_BYTES and largest:
            hint = 'results are built on the stack; add "view: true" to this, its largest part'
            scope.faults.add(largest.place, _too_large(compound.name, total), hint)
            scope.faults.unsound.add(compound)
            total = 1  # so that what holds it is not blamed too
        self._sizes[compound] = total, alignment

    def _field_size(self, field: Field) -> tuple[int, int, bool]:
        """Bytes, alignment, and whether any list or map that it is lies inline."""
        if not field.container:
            return *self._item_size(field.item), True
        length = field.length
        if not length.capacity:
            return 2 * _WORD, _WORD, False
        size, align = self._item_size(field.item)
        size *= length.capacity.value
        if length.size or length.count_field:
            return size, align, True
        return _padded(size, _WORD) + _WORD, _WORD, True

    def _item_size(self, item: Item) -> tuple[int, int]:
        type = item.type
        if isinstance(type, Integer):
            return type.bits // 8, type.bits // 8
        if isinstance(type, Text):
            return _text_size(item), _WORD
        if isinstance(type, Compound) and not item.pointer:
            return self._sizes.get(type, (1, 1))  # absent only within a cycle
        if type is F32 or isinstance(type, Enum):
            return 4, 4
        return (1, 1) if type is BOOL or type is VOID else (_WORD, _WORD)


def _held_by(field: Field) -> NamedType | None:
    """The type that C must have seen in full before it can declare this field."""
    item = field.item
    if isinstance(item.type, (Struct, Union)):
        is_inline = field.length.capacity if field.container else not item.pointer
        return item.type if is_inline else None
    # An enum or a typedef cannot be declared ahead, so even a view of one must follow it.
    return item.alias or (item.type if isinstance(item.type, Enum) else None)


def _padded(size: int, alignment: int) -> int:
    return size + -size % alignment


def _text_size(item: Item) -> int:
    capacity = item.length.capacity
    return _padded(capacity.value + 1, _WORD) + _WORD if capacity else 2 * _WORD


def _too_large(name: str, size: int) -> str:
    return f"{name} takes {size:,} bytes inline, past the limit of {MAX_INLINE_BYTES // 1024} KiB"


def _check_alias_size(scope: Scope, alias: Alias) -> None:
    if isinstance(alias.item.type, Text) and _text_size(alias.item) > MAX_INLINE_BYTES:
        hint = 'put the length on each field instead, with "view: true"'
        scope.faults.add(alias.place, _too_large(alias.name, _text_size(alias.item)), hint)
