"""Loads nodes as a typed value, with the verdict that `T_from_yaml` gives on the same text."""

from __future__ import annotations

from shapec.evaluate.constraints import amount, check_bounds, check_length, within
from shapec.evaluate.dump import sole_field
from shapec.evaluate.failure import Failure
from shapec.evaluate.load_scalar import LoadError, load_scalar, wrong_kind
from shapec.evaluate.validate import run_invariants
from shapec.model.types import VOID, Field, Item, Struct, Text, Type, Union
from shapec.model.values import Value, Variant
from shapec.read.nodes import Mapping, Node, Scalar, Sequence
from shapec.read.scalars import is_null, quote
from shapec.suggest import did_you_mean

__all__ = ["LoadError", "load_field", "load_type"]


def load_type(type: Type, node: Node, *, checked: bool = True) -> Value:
    """Raises LoadError. Unless `checked`, bounds, lengths and invariants are not looked at."""
    return _Loader(checked).item(Item(type), node)


def load_field(field: Field, node: Node, *, checked: bool = True) -> Value:
    """As `load_type`, with the field's own constraints. The path leaves out its name."""
    return _Loader(checked).field(field, node)


def _placed(failure: Failure, node: Node) -> LoadError:
    error = LoadError(failure.status, node, failure.message)
    error.path = failure.path
    return error


def _key_text(key: Node) -> str:
    if not isinstance(key, Scalar):
        raise wrong_kind("a key", key)
    return key.text


class _Loader:
    def __init__(self, checked: bool) -> None:
        self.checked = checked

    def field(self, field: Field, node: Node) -> Value:
        if field.container is None:
            return self.item(field.item, node)
        value = self.list(field, node) if field.container == "list" else self.map(field, node)
        if self.checked:
            try:
                check_length(field.length, len(value), "item")
            except Failure as failure:
                raise _placed(failure, node) from None
        return value

    def list(self, field: Field, node: Node) -> Value:
        if not isinstance(node, Sequence):
            raise wrong_kind("a list", node)
        values = []
        try:
            for element in node.items:
                values.append(self.item(field.item, element))
        except LoadError as error:
            within(error, len(values))
            raise
        return tuple(values)

    def map(self, field: Field, node: Node) -> Value:
        if not isinstance(node, Mapping):
            raise wrong_kind("a mapping", node)
        values = {}
        for key_node, element in node.pairs:
            key = _key_text(key_node).encode()
            if key in values:
                raise LoadError("INVALID", key_node, f"repeated key {quote(key.decode())}")
            try:
                values[key] = self.item(field.item, element)
            except LoadError as error:
                within(error, key)
                raise
        return dict(sorted(values.items()))

    def item(self, item: Item, node: Node) -> Value:
        kind = item.type
        if isinstance(kind, Struct):
            value = self.struct(kind, node)
        elif isinstance(kind, Union):
            value = self.union(kind, node)
        else:
            value = load_scalar(kind, node)
        if self.checked:
            try:
                if isinstance(kind, (Struct, Union)):
                    run_invariants(kind, value)
                else:
                    if isinstance(kind, Text):
                        check_length(item.length, len(value), "byte")
                    check_bounds(item, value)
            except Failure as failure:
                raise _placed(failure, node) from None
        return value

    def member(self, field: Field, node: Node) -> Value:
        try:
            return self.field(field, node)
        except LoadError as error:
            within(error, field.name)
            raise

    def struct(self, struct: Struct, node: Node) -> Value:
        given = {}
        if struct.transparent:
            field = sole_field(struct)
            given[field.name] = self.member(field, node)
        elif isinstance(node, Mapping):
            for key, child in node.pairs:
                field = _field_of(struct, key)
                if field.name in given:
                    raise LoadError("INVALID", key, f"repeated key {quote(field.name)}")
                is_absent = field.optional and is_null(child)
                given[field.name] = None if is_absent else self.member(field, child)
        else:
            raise wrong_kind("a mapping", node)

        value = {}
        for name, field in struct.fields.items():
            held = given.get(name, field.default)
            if held is not None or field.counted:
                value[name] = held
            elif not field.optional:
                error = LoadError("MISSING", node, "is required")
                within(error, name)
                raise error
        for name, field in struct.fields.items():
            if field.counted:
                value[name] = self.count(field, value, node)
        return value

    def count(self, field: Field, value: Value, node: Node) -> int:
        """A count field's value, from the lists that share it."""
        names = [counted.name for counted in field.counted if counted.name in value]
        count = len(value[names[0]]) if names else 0
        for name in names:
            if len(value[name]) != count:
                message = f"must have {amount(count, 'item')}, has {len(value[name])}"
                error = LoadError("INVALID", node, message, f"it shares {names[0]}'s length")
                within(error, name)
                raise error
        if self.checked:
            try:
                check_bounds(field.item, count)
            except Failure as failure:
                within(failure, field.name)
                raise _placed(failure, node) from None
        return count

    def union(self, union: Union, node: Node) -> Variant:
        if isinstance(node, Scalar) and not is_null(node):
            field = _field_of(union, node)
            if field.item.type is not VOID:
                raise wrong_kind("a mapping", node)
            return Variant(field.name, None)
        if not isinstance(node, Mapping):
            raise wrong_kind("a mapping", node)
        if not node.pairs:
            raise LoadError("INVALID", node, f"a {union.name} needs exactly one key")
        key, child = node.pairs[0]
        field = _field_of(union, key)
        if field.item.type is not VOID:
            value = self.member(field, child)
        elif is_null(child):
            value = None
        else:
            error = wrong_kind("null", child)
            within(error, field.name)
            raise error
        if len(node.pairs) > 1:
            raise LoadError("INVALID", node.pairs[1][0], f"a {union.name} needs exactly one key")
        return Variant(field.name, value)


def _field_of(owner: Struct | Union, key: Node) -> Field:
    name = _key_text(key)
    field = owner.fields.get(name)
    if field is not None and not field.counted:
        return field
    if field is None:
        hint = did_you_mean(name, [f.name for f in owner.fields.values() if not f.counted])
    else:
        hint = f"it is worked out from {field.counted[0].name}"
    noun = "variant" if isinstance(owner, Union) else "field"
    raise LoadError("INVALID", key, f"{owner.name} has no {noun} {quote(name)}", hint, typo=True)
