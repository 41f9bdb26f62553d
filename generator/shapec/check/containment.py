"""What types hold by value: their order in C, their size, and whether they have a view."""

from __future__ import annotations

from shapec.check.graph import chain, in_order
from shapec.check.nesting import Nesting, Reached
from shapec.check.scope import NamedType, Scope
from shapec.model.sizes import Sizes
from shapec.model.types import IN_PLACE, Alias, Builtin, Compound, Enum, Field
from shapec.model.values import MAX_DEPTH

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
        reached: Reached = {}
        for defined in schema.types.values():
            if isinstance(defined, Compound):
                fields = list(defined.fields.values())
                if faults.broken:
                    fields = [field for field in fields if field not in faults.broken]
                sound_fields[defined] = fields
                held[defined], reached[defined] = _links(fields)
            elif isinstance(defined, Alias) and defined not in faults.broken:
                base, field = defined.item.type, Field(defined.name, defined.place)
                held[defined] = [(base, field)] if isinstance(base, Enum) else []
            else:
                held[defined] = []

        def report_cycle(cycle: list[NamedType], field: Field) -> None:
            names = [defined.name for defined in cycle]
            message = f"{names[0]} contains itself, so it would have no end: {chain(names)}"
            faults.add(field.place, message, 'add "view: true" to keep this out of line')
            faults.unsound.update(cycle)

        order = in_order(held, report_cycle)
        schema.types = {defined.name: defined for defined in order}
        for defined in order:
            if isinstance(defined, Compound):
                fields, levels = sound_fields[defined], 1
                if reached[defined]:
                    inner = {f: type for type, f in held[defined] if isinstance(type, Compound)}
                    levels += max([self._levels.get(type, 0) for type in inner.values()], default=0)
                    # Those that close a cycle have no size.
                    fields = [f for f in fields if f not in inner or inner[f] in self._levels]
                self._levels[defined] = levels
                if levels == MAX_DEPTH + 1:
                    message = f"types are nested more than {MAX_DEPTH} deep in {defined.name}"
                    faults.add(defined.place, message, 'add "view: true" to one of them')
                    faults.unsound.add(defined)
                self._measure(scope, defined, fields)
        self._nesting.check(scope, sound_fields, reached)

    def _measure(self, scope: Scope, compound: Compound, fields: list[Field]) -> None:
        for field in fields:
            if field.storage not in IN_PLACE or field.item.has_view():
                compound.has_view = True
                break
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


def _links(
    fields: list[Field],
) -> tuple[list[tuple[NamedType, Field]], list[tuple[Compound, Field]]]:
    """The types that C must have seen in full to declare these, and the compounds among theirs."""
    held: list[tuple[NamedType, Field]] = []
    reached: list[tuple[Compound, Field]] = []
    for field in fields:
        item = field.item
        if item.alias:  # which, like an enum, cannot be declared ahead even for a view
            held.append((item.alias, field))
        elif not isinstance(type := item.type, Builtin):
            if isinstance(type, Enum) or field.storage in IN_PLACE:
                held.append((type, field))
            if isinstance(type, Compound):
                reached.append((type, field))
    return held, reached


def _too_large(name: str, size: int) -> str:
    return f"{name} takes {size:,} bytes inline, past the limit of {MAX_INLINE_BYTES // 1024} KiB"
