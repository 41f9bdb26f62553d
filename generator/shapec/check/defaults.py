"""Loads defaults, each after the defaults that it takes in, and checks that they are valid."""

from __future__ import annotations

from shapec.check import constants, forms
from shapec.check.constraints import NUMERIC
from shapec.check.forms import Entries, Spoiled
from shapec.check.graph import chain, in_order
from shapec.check.literal_values import Written
from shapec.check.scope import Reported, Scope
from shapec.evaluate.failure import Failure, TooMuchWork
from shapec.evaluate.field_checks import check_bounds
from shapec.evaluate.load import LoadError, load_field
from shapec.evaluate.validation import validate_field
from shapec.model.types import Compound, Definition, Field, Function, Struct
from shapec.model.values import MAX_DEPTH, Value
from shapec.phrases import amount
from shapec.read.nodes import Node, Scalar
from shapec.read.scalars import is_null, quote
from shapec.suggest import did_you_mean

# Defaults that take in other defaults can double at each step.
MAX_FILLED_PARTS = 100_000

# Stands for a default that is faulty or not yet loaded, so that its field is not called required.
_PENDING: Value = ()

Extents = dict[Field, tuple[int, int]]  # the parts in each loaded default, and its depth


class Defaults:
    """The defaults of one file."""

    def __init__(self, scope: Scope, extents: Extents) -> None:
        self._scope = scope
        self._extents = extents
        self._waiting: dict[Field, tuple[Node, Definition]] = {}
        self._loaded: list[tuple[Field, Written]] = []

    def give(self, field: Field, entries: Entries, owner: Definition) -> None:
        """Loads a scalar default now. Others wait for `load`, since they need all the types."""
        scope = self._scope
        if field in scope.faults.broken:
            return
        node = entries.get("default")
        if node is None:
            if field.item.alias and not (field.container or field.optional or field.counted):
                self._inherit(field, entries, owner)
            return
        field.default, type = _PENDING, field.item.type
        if field.container or isinstance(type, Compound):
            self._waiting[field] = node, owner
            return
        with scope.faults:
            if not isinstance(type, NUMERIC):
                node = forms.as_text(node)
            elif isinstance(node, Scalar):
                node, field.default_constant = constants.in_value(scope, node, type)
            field.default = load(scope, field, node)
            return
        self._spoil(field, owner)

    def load(self) -> None:
        faults = self._scope.faults
        written: dict[Field, Written] = {}
        for field, (node, owner) in self._waiting.items():
            with faults:
                written[field] = Written(self._scope, field, node)
                continue
            self._spoil(field, owner)

        def report_cycle(cycle: list[Field], _: int) -> None:
            names = [f"{self._waiting[field][1].name}.{field.name}" for field in cycle]
            message = f"the default of {names[0]} takes in itself: {chain(names)}"
            hint = "give every field of the inner value, so that it ends"
            faults.add(self._waiting[cycle[0]][0], message, hint)

        for field in in_order({f: value.left_out for f, value in written.items()}, report_cycle):
            owner = self._waiting[field][1]
            with faults:
                self._load_one(field, written[field], owner)
                continue
            self._spoil(field, owner)

    def check_invariants(self) -> None:
        """Loads again those that hold types with rules, which were not there the first time."""
        faults = self._scope.faults
        for field, written in self._loaded:
            if any(type.invariants for type in written.types):
                with faults:
                    if not faults.unsound.isdisjoint(written.types):
                        raise Reported
                    load(self._scope, field, written.node)
                    continue
                faults.unsound.add(self._waiting[field][1])

    def measure(self, written: Written, depth: int = 0) -> tuple[int, int]:
        """The parts in a value with its defaults filled in, and its depth; both within limits."""
        filled, deepest = 0, written.depth
        for field, at in written.left_out:
            if field in self._extents:
                parts, inner = self._extents[field]
                filled, deepest = filled + parts, max(deepest, at + inner)
            elif field in self._waiting:
                raise Reported
        if filled > MAX_FILLED_PARTS:
            message = f"defaults add more than {MAX_FILLED_PARTS:,} parts to this value"
            raise self._scope.faults.add(written.node, message)
        if depth + deepest > MAX_DEPTH:
            message = f"with its defaults, this value is nested more than {MAX_DEPTH} deep"
            raise self._scope.faults.add(written.node, message)
        return written.parts + filled, deepest

    def _load_one(self, field: Field, written: Written, owner: Definition) -> None:
        if not self._scope.faults.unsound.isdisjoint(written.types):
            raise Reported
        extent = self.measure(written, int(isinstance(owner, Struct) and not owner.transparent))
        value = load(self._scope, field, written.node)
        if field.length.count_field:
            self._check_count(field, field.length.count_field, len(value), written.node)
        field.default = value
        self._extents[field] = extent
        self._loaded.append((field, written))

    def _check_count(self, field: Field, count: Field, length: int, node: Node) -> None:
        faults = self._scope.faults
        for other in count.counted:
            if other in self._extents and len(other.default) != length:
                message = f"{_title(field)} must have {amount(len(other.default), 'item')}"
                hint = f"it shares {count.name} with the default of {other.name}"
                raise faults.add(node, f"{message}, has {length}", hint)
        try:
            check_bounds(count.item, length)
        except Failure as failure:
            raise faults.add(node, f"the length of {_title(field)} {failure.message}") from None

    def _inherit(self, field: Field, entries: Entries, owner: Definition) -> None:
        alias = field.item.alias
        assert alias is not None
        if not field.is_written():
            return
        field.default = alias.default
        if alias.default is not None and len(entries) > 1:
            try:
                validate_field(field, alias.default)
            except Failure as failure:
                message = f"the default that {quote(field.name)} takes from {alias.name} {failure}"
                self._scope.faults.add(field.place, message, "give it a default of its own")
                self._spoil(field, owner)

    def _spoil(self, field: Field, owner: Definition) -> None:
        self._scope.faults.unsound.add(owner)
        if isinstance(owner, Function):
            self._scope.faults.broken.add(field)  # a call would copy its default


def _title(field: Field) -> str:
    return f"the default of {quote(field.name)}"


def load(scope: Scope, field: Field, node: Node, what: str = "", *, checked: bool = True) -> Value:
    """A value that must be valid: the field's default, unless it is `what` else."""
    if isinstance(node, Spoiled):
        raise Reported
    try:
        return load_field(field, node, checked=checked)
    except LoadError as error:
        hint = error.hint
        if not hint and error.status == "WRONG_KIND" and isinstance(error.place, Scalar):
            if field.default is _PENDING and error.place is node and is_null(node):
                hint = 'for a field that may be absent, write "optional: true" and no default'
            elif isinstance(field.item.type, NUMERIC):
                hint = did_you_mean(error.place.text, scope.names("constants"))
        if scope.lacks_names() and constants.may_name_one(error.place):
            raise Reported from None
        message = f"{what or _title(field)} is not valid: {error}"
        raise scope.faults.add(error.place, message, hint) from None
    except TooMuchWork as error:
        raise scope.faults.add(node, str(error)) from None
