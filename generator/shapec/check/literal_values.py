"""A value as a schema writes it, in a default or an example, made ready for the loader."""

from __future__ import annotations

from shapec.check import constants, forms
from shapec.check.constraints import NUMERIC
from shapec.check.scope import Reported, Scope
from shapec.evaluate.floats import JSON_NAMES
from shapec.evaluate.load import field_named
from shapec.model.types import (
    BYTES,
    U8,
    Compound,
    Enum,
    Field,
    Float,
    Struct,
    Text,
    Type,
    Union,
    is_flags,
)
from shapec.read.nodes import MAX_DEPTH, Mapping, Node, Scalar, Sequence
from shapec.read.scalars import may_be_null


class Written:
    """Walks a value beside its type. What does not fit the type is left for the loader to refuse.

    Raises `Reported` if the value is of a type that an earlier fault left unsound.
    """

    def __init__(self, scope: Scope, field: Field, node: Node) -> None:
        self._scope = scope
        self.parts = 0
        self.depth = 0
        self.types: set[Compound] = set()
        self.left_out: list[tuple[Field, int]] = []  # fields left to their defaults, and how deep
        self.stray: tuple[Compound, Scalar] | None = None  # the first key that its type lacks
        self.has_new_form = False  # one that 0.1.0 refused, and that may load today
        self.node = self._field(field, node, 0)  # with numbers in place of constants

    def _field(self, field: Field, node: Node, depth: int) -> Node:
        type = field.item.type
        if not field.container:
            return self._item(type, node, depth)
        self.depth = max(self.depth, depth + 1)
        if field.container == "list":
            node = constants.as_list(self._scope, node)
            if isinstance(node, Sequence):
                return self._items(type, node, depth + 1)
        elif isinstance(node, Mapping):
            return _with_values(node, [self._item(type, v, depth + 1) for _, v in node.pairs])
        self.has_new_form |= may_be_null(node)
        if not field.broadcast or may_be_null(node) or depth > MAX_DEPTH:
            return node
        return self._item(type, node, depth + 1)

    def _items(self, type: Type, node: Sequence, depth: int) -> Sequence:
        return forms.with_items(node, [self._item(type, item, depth) for item in node.items])

    def _item(self, type: Type, node: Node, depth: int) -> Node:
        self.parts += 1
        if isinstance(node, Scalar):
            if _takes_as_text(type, node.text):
                node = forms.as_text(node)
            elif may_be_null(node):
                self.has_new_form |= isinstance(type, Struct) or forms.as_text(node) is not node
            else:
                self.has_new_form |= isinstance(type, Float) and node.text in JSON_NAMES.values()
        if not isinstance(type, Compound):
            self.depth = max(self.depth, depth + is_flags(type))
            if isinstance(node, Scalar) and isinstance(type, NUMERIC):
                return constants.in_value(self._scope, node, type)[0]
            if isinstance(node, Sequence) and type is BYTES:
                self.has_new_form = True
                return self._items(U8, node, depth)
            return node
        if type in self._scope.faults.unsound:
            raise Reported
        self.types.add(type)
        if isinstance(type, Struct) and type.transparent:
            return self._field(type.sole_field(), node, depth)
        rest = dict(type.fields) if isinstance(type, Struct) else {}
        if isinstance(node, Mapping):
            values = [self._value(type, rest, key, child, depth + 1) for key, child in node.pairs]
            node = _with_values(node, values)
        elif not may_be_null(node):
            return node
        self.depth = max(self.depth, depth + 1)
        self.left_out += [(field, depth + 1) for field in rest.values()]
        return node

    def _value(
        self, owner: Compound, rest: dict[str, Field], key: Node, node: Node, depth: int
    ) -> Node:
        if not isinstance(key, Scalar):
            return node
        if field := field_named(owner, key.text):
            rest.pop(field.name, None)
            if field.optional and forms.as_text(node) is node and may_be_null(node):
                return node
            return self._field(field, node, depth)
        if self.stray is None and not (isinstance(owner, Struct) and owner.ignores_unknown_keys):
            self.stray = owner, key
        return node


def _takes_as_text(type: Type, text: str) -> bool:
    if isinstance(type, Enum):
        return text in type.members
    return text in type.fields if isinstance(type, Union) else isinstance(type, Text)


def _with_values(node: Mapping, values: list[Node]) -> Mapping:
    keys = [key for key, _ in node.pairs]
    mapping = forms.with_pairs(node, list(zip(keys, values, strict=True)))
    mapping.origins = [node.origin(index) for index in range(len(keys))]
    return mapping
