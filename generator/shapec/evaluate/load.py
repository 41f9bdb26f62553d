"""Loads nodes as a typed value, with the verdict that `T_from_yaml` gives on the same text.

C reads a stream and stops at the first fault, so the order of the checks here is that of the text.
"""

from __future__ import annotations

from collections.abc import Iterator

from shapec.evaluate.failure import Failure
from shapec.evaluate.field_checks import (
    check_bounds,
    check_length,
    longest,
    too_long,
    within,
    wrong_length,
)
from shapec.evaluate.load_scalar import (
    LoadError,
    former_names,
    found,
    is_text,
    load_flags,
    load_scalar,
    wrong_kind,
)
from shapec.evaluate.validation import nesting, run_invariants
from shapec.model.types import VOID, Builtin, Compound, Enum, Field, Item, Struct, Type, Union
from shapec.model.values import MAX_DEPTH, Value, Variant
from shapec.read.nodes import TOO_DEEP, DeepBytes, Mapping, Node, Scalar, Sequence
from shapec.read.scalars import may_be_null, quote
from shapec.suggest import did_you_mean

__all__ = ["LoadError", "field_named", "load_field", "load_type"]


def load_type(type: Type, node: Node, *, checked: bool = True) -> Value:
    """Raises LoadError. Unless `checked`, bounds, lengths and invariants are not looked at."""
    return _LOADERS[checked].value(type, node, 0)


def load_field(field: Field, node: Node, *, checked: bool = True) -> Value:
    """As `load_type`, with the field's own constraints. The path leaves out its name."""
    return _LOADERS[checked].field(field, node, 0)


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


def _repeated(key: Node, field: Field | None = None) -> LoadError:
    name, hint = _key_text(key), ""
    if field and field.was:
        hint = f"{quote(field.was[0] if name == field.name else name)} is a former name of it"
    message = f"the key {quote(field.name if field else name)} is repeated"
    return LoadError("INVALID", key, message, hint)


def field_named(owner: Compound, name: str) -> Field | None:
    """The field or variant that a key gives, by its name or a former one."""
    field = owner.fields.get(name) or owner.fields.get(former_names(owner).get(name, name))
    return None if field is None or field.counted else field


def _skip(node: Node) -> None:
    if isinstance(node, DeepBytes):
        raise LoadError("INVALID", node, TOO_DEEP)
    if not isinstance(node, Scalar):
        for child in node.items if isinstance(node, Sequence) else (v for _, v in node.pairs):
            _skip(child)


def _given_fields(struct: Struct, node: Mapping) -> Iterator[tuple[Field, Node]]:
    """Each field with its value, but for what is ignored, or merged in under a second name."""
    first: dict[Field, int] = {}
    for index, (key, child) in enumerate(node.pairs):
        field = field_named(struct, _key_text(key))
        if field is None and struct.ignores_unknown_keys:
            _skip(child)
        elif field is None:
            raise _unknown(struct, key)
        elif first.setdefault(field, index) == index:
            yield field, child
        elif node.origin(first[field]) is node.origin(index):
            raise _repeated(key, field)


def _variant_of(union: Union, key: Node) -> Field:
    field = field_named(union, _key_text(key))
    if field is None:
        raise _unknown(union, key)
    return field


def _unknown(owner: Compound, key: Node) -> LoadError:
    name = _key_text(key)
    hint = did_you_mean(name, [f.name for f in owner.fields.values() if not f.counted])
    if name in owner.fields:
        hint = f"it is worked out from the length of {owner.fields[name].counted[0].name}"
    elif not hint and name.isdigit():
        hint = "if it is part of a number, write a decimal point"
    elif not hint and ":" in name:
        hint = 'put a space after the ":"'
    noun = "variant" if isinstance(owner, Union) else "field"
    return LoadError("INVALID", key, f"{owner.name} has no {noun} {quote(name)}", hint, typo=True)


class _Loader:
    """Each `depth` is the number of levels around the node."""

    def __init__(self, checked: bool) -> None:
        self.checked = checked

    def field(self, field: Field, node: Node, depth: int) -> Value:
        if field.container is None:
            return self.item(field.item, node, depth)
        limit = longest(field.length) if self.checked else None
        value: Value
        if may_be_null(node):
            _deeper(depth, node)
            value = () if field.container == "list" else {}
        elif field.container == "list":
            value = self.list(field, node, limit, depth)
        else:
            value = self.map(field, node, limit, depth)
        if self.checked:
            try:
                check_length(field.length, len(value))
            except Failure as failure:
                raise _placed(failure, node) from None
        return value

    def list(self, field: Field, node: Node, limit: int | None, depth: int) -> Value:
        if not (isinstance(node, Sequence) or field.broadcast):
            raise wrong_kind("a list", node)
        depth = _deeper(depth, node)
        values: list[Value] = []
        for element in node.items if isinstance(node, Sequence) else [node]:
            if len(values) == limit:
                raise _placed(too_long(field.length, "more"), element)
            try:
                values.append(self.item(field.item, element, depth))
            except LoadError as error:
                raise within(error, len(values)) from None
        if field.length.size and not isinstance(node, Sequence):
            values *= field.length.size.value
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
        value = self.value(item.type, node, depth)
        if self.checked:
            try:
                if type(value) is bytes:
                    check_length(item.length, len(value))
                check_bounds(item, value)
            except Failure as failure:
                raise _placed(failure, node) from None
        return value

    def value(self, type: Type, node: Node, depth: int) -> Value:
        if isinstance(type, Builtin):
            return load_scalar(type, node)
        if isinstance(type, Enum):
            if not type.is_flags:
                return load_scalar(type, node)
            if isinstance(node, Sequence) or may_be_null(node):
                _deeper(depth, node)
            return load_flags(type, node)
        if isinstance(type, Struct):
            value = self.struct(type, node, depth)
        else:
            value = self.union(type, node, depth)
        if self.checked:
            try:
                run_invariants(type, value)
            except Failure as failure:
                raise _placed(failure, node) from None
        return value

    def struct(self, struct: Struct, node: Node, depth: int) -> Value:
        given: dict[str, Value] = {}  # None for an optional field that is null
        if struct.transparent:
            self.give(given, struct.sole_field(), node, depth)
        elif isinstance(node, Mapping):
            depth = _deeper(depth, node)
            for field, child in _given_fields(struct, node):
                self.give(given, field, child, depth)
        elif may_be_null(node) and not any(map(Field.is_required, struct.fields.values())):
            depth = _deeper(depth, node)
        else:
            raise wrong_kind("a mapping", node)
        if len(given) < len(struct.fields):
            self.fill(given, struct, node, depth)
        return {name: given[name] for name in struct.fields if given.get(name) is not None}

    def give(self, given: dict[str, Value], field: Field, node: Node, depth: int) -> None:
        if field.optional and may_be_null(node):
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
                given[name] = value = field.nulls(0) if field.is_implied else field.default
                if value is None:
                    raise LoadError("MISSING", node, "is required")
                if field.length.count_field and not field.is_implied:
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
            for array in field.counted:
                if array.is_implied:
                    given[array.name] = array.nulls(given[name])

    def union(self, union: Union, node: Node, depth: int) -> Variant:
        if is_text(node) and any(field.item.type is VOID for field in union.fields.values()):
            field = _variant_of(union, node)
            if field.item.type is VOID:
                _deeper(depth, node)
                return Variant(field.name, None)
        if not isinstance(node, Mapping):
            raise wrong_kind("a mapping", node)
        if not node.pairs:
            raise LoadError("INVALID", node, f"{union.name} takes one variant, but has none")
        depth = _deeper(depth, node)
        key, child = node.pairs[0]
        field = _variant_of(union, key)
        try:
            value = self.field(field, child, depth)
        except LoadError as error:
            raise within(error, field.name) from None
        for index, (second, _) in enumerate(node.pairs[1:], 1):
            name = _key_text(second)
            if field_named(union, name) is not field:
                message = f"{union.name} takes one variant, but {quote(name)} is a second"
                raise LoadError("INVALID", second, message)
            if node.origin(index) is node.origin(0):
                raise _repeated(second, field)
        return Variant(field.name, value)


_LOADERS = {checked: _Loader(checked) for checked in (False, True)}
