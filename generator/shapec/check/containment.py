"""What types hold by value: their order in C, their size, and whether they have a view."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapec.check.graph import chain, in_order
from shapec.check.nesting import Nesting
from shapec.model.sizes import Sizes
from shapec.model.types import Alias, Compound, Enum, Field, Struct, Text, Union
from shapec.model.values import MAX_DEPTH

if TYPE_CHECKING:
    from shapec.check.scope import NamedType, Scope

MAX_INLINE_BYTES = 256 * 1024


class Containment:
    """What is known of every type so far, since a file's types hold those of its imports."""

    def __init__(self) -> None:
        self._sizes = Sizes()  # of a 64-bit machine, so that the verdict is the same on all
        self._levels: dict[Compound, int] = {}  # types held by value, one inside the next
        self._nesting = Nesting()

    def check(self, scope: Scope) -> None:
        """Puts a file's types in order, and sets `has_view` and `depth`."""
        schema, faults = scope.schema, scope.faults
        held: dict[NamedType, list[tuple[NamedType, Field]]] = {}
        sound_fields: dict[Compound, list[Field]] = {}
        for defined in schema.types.values():
            held[defined] = []
            if isinstance(defined, Compound):
                fields = [field for field in defined.fields.values() if field not in faults.broken]
                sound_fields[defined] = fields
                held[defined] = [(type, field) for field in fields if (type := _held_by(field))]
            elif isinstance(defined, Alias) and defined not in faults.broken:
                base = defined.item.type
                if isinstance(base, Enum):
                    held[defined].append((base, Field(defined.name, defined.place)))

        def report_cycle(cycle: list[NamedType], field: Field) -> None:
            names = [defined.name for defined in cycle]
            message = f"{names[0]} contains itself, so it would have no end: {chain(names)}"
            faults.add(field.place, message, 'add "view: true" to keep this out of line')
            faults.unsound.update(cycle)

        order = in_order(held, report_cycle)
        schema.types = {defined.name: defined for defined in order}
        for defined in order:
            if isinstance(defined, Compound):
                inner = {f: type for type, f in held[defined] if isinstance(type, Compound)}
                fields = sound_fields[defined]
                if inner:  # less those that close a cycle, which have no size
                    fields = [f for f in fields if f not in inner or inner[f] in self._levels]
                defined.has_view = any(map(_has_view, fields))
                self._count_levels(scope, defined, list(inner.values()))
                self._measure(scope, defined, fields)
        self._nesting.check(scope, sound_fields)

    def _count_levels(self, scope: Scope, compound: Compound, inner: list[Struct | Union]) -> None:
        levels = 1 + max([self._levels.get(type, 0) for type in inner], default=0)
        self._levels[compound] = levels
        if levels == MAX_DEPTH + 1:
            message = f"types are nested more than {MAX_DEPTH} deep in {compound.name}"
            scope.faults.add(compound.place, message, 'add "view: true" to one of them')
            scope.faults.unsound.add(compound)

    def _measure(self, scope: Scope, compound: Compound, fields: list[Field]) -> None:
        size, _ = self._sizes.of_compound(compound, fields)
        compound.size = size
        if size > MAX_INLINE_BYTES:
            largest = max(fields, key=self._sizes.of_field)
            hint = 'results are built on the stack; add "view: true" to this, its largest part'
            if largest.length.count_field:
                hint = 'results are built on the stack; lower the "max" of this list\'s count field'
            scope.faults.add(largest.place, _too_large(compound.name, size), hint)
            scope.faults.unsound.add(compound)
            self._sizes.known[compound] = 1, 1  # so that what holds it is not blamed too


def check_alias_size(scope: Scope, alias: Alias) -> None:
    size, _ = Sizes().of_item(alias.item)
    if size > MAX_INLINE_BYTES:
        hint = 'put the length on each field instead, with "view: true"'
        scope.faults.add(alias.place, _too_large(alias.name, size), hint)


def _held_by(field: Field) -> NamedType | None:
    """The type that C must have seen in full before it can declare this field."""
    item = field.item
    if isinstance(item.type, (Struct, Union)):
        is_inline = field.length.capacity if field.container else not item.pointer
        return item.type if is_inline else None
    # An enum or a typedef cannot be declared ahead, so even a view of one must follow it.
    return item.alias or (item.type if isinstance(item.type, Enum) else None)


def _has_view(field: Field) -> bool:
    item = field.item
    if field.container and not field.length.capacity:
        return True
    if isinstance(item.type, Compound):
        return item.pointer or item.type.has_view
    return isinstance(item.type, Text) and not item.length.capacity


def _too_large(name: str, size: int) -> str:
    return f"{name} takes {size:,} bytes inline, past the limit of {MAX_INLINE_BYTES // 1024} KiB"
