"""Loads nodes as a typed value, with the verdict that `T_from_yaml` gives on the same text.

C reads a stream and stops at the first fault, so the order of the checks here is that of the text.
"""

from __future__ import annotations

from shapec.evaluate.constraints import (
    check_bounds,
    check_length,
    longest,
    too_long,
    within,
    wrong_length,
)
from shapec.evaluate.failure import Failure
from shapec.evaluate.load_scalar import (
    LoadError,
    found,
    is_text,
    load_flags,
    load_scalar,
    wrong_kind,
)
from shapec.evaluate.validate import nesting, run_invariants
from shapec.model.types import VOID, Compound, Enum, Field, Item, Struct, Text, Type, Union
from shapec.model.values import MAX_DEPTH, Value, Variant
from shapec.read.events import TOO_DEEP
from shapec.read.nodes import Mapping, Node, Scalar, Sequence
from shapec.read.scalars import is_null, quote
from shapec.suggest import did_you_mean

__all__ = ["LoadError", "load_field", "load_type"]


def load_type(type: Type, node: Node, *, checked: bool = True) -> Value:
    """Raises LoadError. Unless `checked`, bounds, lengths and invariants are not looked at."""
    return _Loader(checked).item(Item(type), node, 0)


def load_field(field: Field, node: Node, *, checked: bool = True) -> Value:
    """As `load_type`, with the field's own constraints. The path leaves out its name."""
    return _Loader(checked).field(field, node, 0)


def _placed(failure: Failure, node: Node) -> LoadError:
    error = LoadError(failure.status, node, failure.message)
    error.path = failure.path
    return error


def _deeper(depth: int, node: Node) -> int:
    if depth >= MAX_DEPTH:
        raise LoadError("INVALID", node, TOO_DEEP)
    return depth + 1


def _key_text(key: Node) -> str:
    if not isinstance(key, Scalar):
        raise LoadError("WRONG_KIND", key, f"a key must be text, is {found(key)}")
    return key.text


def _repeated(key: Node) -> LoadError:
    return LoadError("INVALID", key, f"the key {quote(_key_text(key))} is repeated")


def _field_of(owner: Compound, key: Node) -> Field:
    name = _key_text(key)
    field = owner.fields.get(name)
    if field is not None and not field.counted:
        return field
    hint = did_you_mean(name, [f.name for f in owner.fields.values() if not f.counted])
    if field is not None:
        hint = f"it is worked out from the length of {field.counted[0].name}"
    elif not hint and name.isdigit():
        hint = "if it is part of a number, write a decimal point"
    elif not hint and ":" in name:
        hint = 'put a space after the ":"'
    noun = "variant" if isinstance(owner, Union) else "field"
    raise LoadError("INVALID", key, f"{owner.name} has no {noun} {quote(name)}", hint, typo=True)


class _Loader:
    """Each `depth` is the number of levels around the node."""

    def __init__(self, checked: bool) -> None:
        self.checked = checked

    def field(self, field: Field, node: Node, depth: int) -> Value:
        if field.container is None:
            return self.item(field.item, node, depth)
        limit = longest(field.length) if self.checked else None
        read = self.list if field.container == "list" else self.map
        value = read(field, node, limit, depth)
        if self.checked:
            try:
                check_length(field.length, len(value))
            except Failure as failure:
                raise _placed(failure, node) from None
        return value

    def list(self, field: Field, node: Node, limit: int | None, depth: int) -> Value:
        if not isinstance(node, Sequence):
            raise wrong_kind("a list", node)
        depth = _deeper(depth, node)
        values: list[Value] = []
        for element in node.items:
            if len(values) == limit:
                raise _placed(too_long(field.length, "more"), element)
            try:
                values.append(self.item(field.item, element, depth))
            except LoadError as error:
                raise within(error, len(values)) from None
        return tuple(values)

    def map(self, field: Field, node: Node, limit: int | None, depth: int) -> Value:
        if not isinstance(node, Mapping):
            raise wrong_kind("a mapping", node)
        depth = _deeper(depth, node)
        values: dict[bytes, Value] = {}
        for key_node, element in node.pairs:
            key = _key_text(key_node).encode()
            if key in values:
                raise _repeated(key_node)
            if len(values) == limit:
                raise _placed(too_long(field.length, "more"), key_node)
            try:
                values[key] = self.item(field.item, element, depth)
            except LoadError as error:
                raise within(error, key) from None
        return {key: values[key] for key in sorted(values)}

    def item(self, item: Item, node: Node, depth: int) -> Value:
        kind = item.type
        value: Value
        if isinstance(kind, Struct):
            value = self.struct(kind, node, depth)
        elif isinstance(kind, Union):
            value = self.union(kind, node, depth)
        elif isinstance(kind, Enum) and kind.is_flags:
            if isinstance(node, Sequence):
                _deeper(depth, node)
            value = load_flags(kind, node)
        else:
            value = load_scalar(kind, node)
        if self.checked:
            try:
                if isinstance(kind, Compound):
                    run_invariants(kind, value)
                else:
                    if isinstance(kind, Text):
                        check_length(item.length, len(value))
                    check_bounds(item, value)
            except Failure as failure:
                raise _placed(failure, node) from None
        return value

    def struct(self, struct: Struct, node: Node, depth: int) -> Value:
        given: dict[str, Value] = {}  # None for an optional field that is null
        if struct.transparent:
            self.give(given, struct.sole_field(), node, depth)
        elif isinstance(node, Mapping):
            depth = _deeper(depth, node)
            for key, child in node.pairs:
                field = _field_of(struct, key)
                if field.name in given:
                    raise _repeated(key)
                self.give(given, field, child, depth)
        else:
            raise wrong_kind("a mapping", node)
        if len(given) < len(struct.fields):
            self.fill(given, struct, node, depth)
        return {name: given[name] for name in struct.fields if given.get(name) is not None}

    def give(self, given: dict[str, Value], field: Field, node: Node, depth: int) -> None:
        if field.optional and is_null(node):
            given[field.name] = None
            return
        try:
            given[field.name] = value = self.field(field, node, depth)
            if field.length.count_field:
                self.count(given, field.length.count_field, len(value), node)
        except LoadError as error:
            raise within(error, field.name) from None

    def count(self, given: dict[str, Value], field: Field, length: int, node: Node) -> None:
        """Sets a count field from the first of its lists, and holds the others to it."""
        shared = given.setdefault(field.name, length)
        try:
            if length != shared:
                raise wrong_length(shared, length)
            if self.checked:
                check_bounds(field.item, length)
        except Failure as failure:
            raise _placed(failure, node) from None

    def fill(self, given: dict[str, Value], struct: Struct, node: Node, depth: int) -> None:
        """Adds the defaults of fields that were left out."""
        may_be_deep = struct.depth is None or depth + struct.depth > MAX_DEPTH
        for name, field in struct.fields.items():
            if name in given or field.optional or field.counted:
                continue
            try:
                given[name] = value = field.default
                if value is None:
                    raise LoadError("MISSING", node, "is required")
                if field.length.count_field:
                    self.count(given, field.length.count_field, len(value), node)
                if may_be_deep and depth + nesting(field, value) > MAX_DEPTH:
                    raise LoadError("INVALID", node, TOO_DEEP)
            except LoadError as error:
                raise within(error, name) from None
        for name, field in struct.fields.items():
            if field.counted and name not in given:  # each of its lists is absent
                try:
                    self.count(given, field, 0, node)
                except LoadError as error:
                    raise within(error, name) from None

    def union(self, union: Union, node: Node, depth: int) -> Variant:
        if is_text(node) and any(field.item.type is VOID for field in union.fields.values()):
            field = _field_of(union, node)
            if field.item.type is VOID:
                _deeper(depth, node)
                return Variant(field.name, None)
        if not isinstance(node, Mapping):
            raise wrong_kind("a mapping", node)
        if not node.pairs:
            raise LoadError("INVALID", node, f"{union.name} takes one variant, but has none")
        depth = _deeper(depth, node)
        key, child = node.pairs[0]
        field = _field_of(union, key)
        try:
            value = self.field(field, child, depth)
        except LoadError as error:
            raise within(error, field.name) from None
        if len(node.pairs) > 1:
            second = node.pairs[1][0]
            if (name := _key_text(second)) == field.name:
                raise _repeated(second)
            message = f"{union.name} takes one variant, but {quote(name)} is a second"
            raise LoadError("INVALID", second, message)
        return Variant(field.name, value)
