"""How types hold one another: their order, size, depth, and whether they can end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapec.check.graph import chain, in_order, spread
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
MAX_WRAPPERS = 8  # transparent structs directly inside one another, which MAX_DEPTH does not see

_WORD = 8  # sizes are those of a 64-bit machine, so that the verdict is the same on all


class Layout:
    """What is known of every type so far, since a file's types hold those of its imports."""

    def __init__(self) -> None:
        self._sizes: dict[object, tuple[int, int]] = {}  # bytes and alignment
        self._levels: dict[object, int] = {}  # types held by value, one inside the next
        self._wrappers: dict[object, int] = {}

    def check(self, scope: Scope) -> None:
        """Puts a file's types in order, and sets `has_view` and `depth`."""
        schema, faults = scope.schema, scope.faults
        held: dict[NamedType, list[tuple[NamedType, Field]]] = {}
        reached: dict[Compound, list[tuple[Compound, Field]]] = {}
        sound_fields: dict[Compound, list[Field]] = {}
        for defined in schema.types.values():
            held[defined] = []
            if isinstance(defined, Compound):
                sound_fields[defined] = [
                    f for f in defined.fields.values() if f not in faults.broken
                ]
                reached[defined] = []
                for field in sound_fields[defined]:
                    _add_edges(field, held[defined], reached[defined])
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

        cycles: list[list[Compound]] = []
        done: set[Compound] = set()
        for compound in in_order(reached, lambda cycle, _: cycles.append(cycle)):
            if any(type in reached and type not in done for type, _ in reached[compound]):
                compound.depth = None
            else:
                compound.depth = _depth(compound, sound_fields[compound])
            done.add(compound)
            self._count_wrappers(scope, compound, reached[compound])
        if cycles:
            _check_finite(
                scope, {c: fields for c, fields in sound_fields.items() if c.depth is None}
            )
        if faults.found:
            spread(faults.unsound, ((c, type) for c in reached for type, _ in reached[c]))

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
            scope.faults.add(compound.place, message, "no value of it could be loaded")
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

    def _count_wrappers(
        self, scope: Scope, compound: Compound, reached: list[tuple[Compound, Field]]
    ) -> None:
        if isinstance(compound, Struct) and compound.transparent:
            inner = [self._wrappers.get(type, 0) for type, field in reached if not field.container]
            count = self._wrappers[compound] = 1 + sum(inner)
            if count == MAX_WRAPPERS + 1:
                message = f"transparent structs are nested more than {MAX_WRAPPERS} deep here"
                scope.faults.add(compound.place, message)
                scope.faults.unsound.add(compound)


def _add_edges(
    field: Field, held: list[tuple[NamedType, Field]], reached: list[tuple[Compound, Field]]
) -> None:
    item = field.item
    if isinstance(item.type, Struct | Union):
        reached.append((item.type, field))
        if field.length.capacity if field.container else not item.pointer:
            held.append((item.type, field))
    # C cannot declare an enum or a typedef ahead, so even a view of one must follow it.
    elif item.alias:
        held.append((item.alias, field))
    elif isinstance(item.type, Enum):
        held.append((item.type, field))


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


def _depth(compound: Compound, fields: list[Field]) -> int | None:
    deepest = 0
    for field in fields:
        inner = field.item.type.depth if isinstance(field.item.type, Compound) else 0
        if inner is None:
            return None
        if field.container:
            inner += 1
        if inner > deepest:
            deepest = inner
    return deepest if isinstance(compound, Struct) and compound.transparent else deepest + 1


def _check_finite(scope: Scope, recursive: dict[Compound, list[Field]]) -> None:
    """Reports types whose every value would need another of their own inside it."""
    needs: dict[Compound, list[tuple[Compound, Field]]] = {}
    waiting: dict[Compound, int] = {}  # how many more of its needs must be seen to end
    users: dict[Compound, list[Compound]] = {compound: [] for compound in recursive}
    for compound, fields in recursive.items():
        needs[compound] = [
            (type, field)
            for field in fields
            if isinstance(type := field.item.type, Compound) and type in recursive
            if _always_holds_one(field)
        ]
        waiting[compound] = len(needs[compound])
        if compound in scope.faults.unsound:
            waiting[compound] = 0
        elif isinstance(compound, Union):
            waiting[compound] = int(len(needs[compound]) == len(fields))
        for type, _ in needs[compound]:
            users[type].append(compound)
    finite = [compound for compound, count in waiting.items() if count == 0]
    for compound in finite:  # which grows meanwhile
        del needs[compound]
        for user in users[compound]:
            waiting[user] -= 1
            if waiting[user] == 0:
                finite.append(user)

    def report_cycle(cycle: list[Compound], field: Field) -> None:
        names = [compound.name for compound in cycle]
        hint = "allow this to be empty" if field.container else 'add "optional: true"'
        if isinstance(cycle[0], Union):
            hint = "add a variant that does not"
        message = f"every {names[0]} must hold another, so none can be valid: {chain(names)}"
        scope.faults.add(field.place, message, hint)

    scope.faults.unsound.update(in_order(needs, report_cycle))


def _always_holds_one(field: Field) -> bool:
    if field.optional or not field.container:
        return not field.optional
    length = field.length
    least = length.count_field.item.min if length.count_field else length.size or length.min
    return least is not None and least.value > 0
