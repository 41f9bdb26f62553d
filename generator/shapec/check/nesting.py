"""How deep the values of a type can nest, views included, and whether any of them can end."""

from __future__ import annotations

from shapec.check.graph import chain, in_order, spread
from shapec.check.scope import Scope
from shapec.model.types import VOID, Builtin, Compound, Enum, Field, Struct, Union, is_flags
from shapec.model.values import MAX_DEPTH

MAX_WRAPPERS = 8  # transparent structs directly inside one another, which MAX_DEPTH does not see

Reached = dict[Compound, list[tuple[Compound, Field]]]  # the compounds that each one's fields have


class Nesting:
    def __init__(self) -> None:
        self._wrappers: dict[Compound, int] = {}
        self._least_depths: dict[object, int] = {}
        # Those whose least depth is not worked out, since it only matters within a deep type.
        self._shallow: list[tuple[Compound, list[Field]]] = []

    def check(self, scope: Scope, compounds: dict[Compound, list[Field]], reached: Reached) -> None:
        """Sets the `depth` of a file's structs and unions, which come with their sound fields."""
        faults = scope.faults
        cycles: list[list[Compound]] = []
        done: set[Compound] = set()
        for compound in in_order(reached, lambda cycle, _: cycles.append(cycle)):
            compound.depth = _depth(compound, compounds[compound])
            for type, _ in reached[compound]:
                if type in reached and type not in done:
                    compound.depth = None
                if type in faults.unsound:
                    faults.unsound.add(compound)
            done.add(compound)
            if _is_transparent(compound):
                self._count_wrappers(scope, compound, reached[compound])
            self._shallow.append((compound, compounds[compound]))
            if compound.depth is None or compound.depth > MAX_DEPTH:
                for waiting in self._shallow:
                    self._check_least_depth(scope, *waiting)
                self._shallow.clear()
        if cycles:
            _check_finite(scope, {c: fields for c, fields in compounds.items() if c.depth is None})
        if faults.found:
            spread(faults.unsound, ((c, type) for c in reached for type, _ in reached[c]))

    def _count_wrappers(
        self, scope: Scope, compound: Compound, reached: list[tuple[Compound, Field]]
    ) -> None:
        inner = [self._wrappers.get(type, 0) for type, field in reached if not field.container]
        count = self._wrappers[compound] = 1 + sum(inner)
        if count == MAX_WRAPPERS + 1:
            message = f"transparent structs are nested more than {MAX_WRAPPERS} deep here"
            scope.faults.add(compound.place, message)
            scope.faults.unsound.add(compound)

    def _check_least_depth(self, scope: Scope, compound: Compound, fields: list[Field]) -> None:
        depths = [
            bool(field.container)
            + self._least_depths.get(field.item.type, is_flags(field.item.type))
            * _always_holds_one(field)
            for field in fields
            if not field.optional
        ]
        if not isinstance(compound, Union):
            least = max(depths, default=0) + (not _is_transparent(compound))
        elif any(field.item.type is VOID for field in fields):
            least = 0
        else:
            least = min(depths, default=0) + 1
        self._least_depths[compound] = least
        if least > MAX_DEPTH and compound not in scope.faults.unsound:
            message = (
                f"every {compound.name} is nested more than {MAX_DEPTH} deep, so none is valid"
            )
            scope.faults.add(compound.place, message)
            scope.faults.unsound.add(compound)


def _is_transparent(compound: Compound) -> bool:
    return isinstance(compound, Struct) and compound.transparent


def _depth(compound: Compound, fields: list[Field]) -> int | None:
    deepest = 0
    for field in fields:
        type = field.item.type
        inner: int | None = 0
        if not isinstance(type, Builtin):
            inner = int(type.is_flags) if isinstance(type, Enum) else type.depth
        if inner is None:
            return None
        if field.container:
            inner += 1
        if inner > deepest:
            deepest = inner
    return deepest if _is_transparent(compound) else deepest + 1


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
        for needed, _ in needs[compound]:
            users[needed].append(compound)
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
    least = field.length.least()
    return least is not None and least.value > 0
