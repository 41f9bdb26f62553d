"""A value as a schema writes it, in a default or an example, made ready for the loader."""

from __future__ import annotations

from shapec.check import constants, forms
from shapec.check.constraints import NUMERIC
from shapec.check.scope import Reported, Scope
from shapec.model.types import Compound, Field, Struct, Type, is_flags
from shapec.read.nodes import Mapping, Node, Scalar, Sequence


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
        self.node = self._field(field, node, 0)  # with numbers in place of constants

    def _field(self, field: Field, node: Node, depth: int) -> Node:
        type = field.item.type
        if field.container == "list" and isinstance(node, Sequence):
            self.depth = max(self.depth, depth + 1)
            items = Sequence(node.source, node.line, node.column)
            items.flow = node.flow
            items.items = [self._item(type, item, depth + 1) for item in node.items]
            return items
        if field.container == "map" and isinstance(node, Mapping):
            self.depth = max(self.depth, depth + 1)
            return forms.with_pairs(
                node, [(k, self._item(type, v, depth + 1)) for k, v in node.pairs]
            )
        return node if field.container else self._item(type, node, depth)

    def _item(self, type: Type, node: Node, depth: int) -> Node:
        self.parts += 1
        if not isinstance(type, Compound):
            self.depth = max(self.depth, depth + is_flags(type))
            if isinstance(node, Scalar) and isinstance(type, NUMERIC):
                return constants.in_value(self._scope, node, type)[0]
            return node
        if type in self._scope.faults.unsound:
            raise Reported
        self.types.add(type)
        if isinstance(type, Struct) and type.transparent:
            return self._field(type.sole_field(), node, depth)
        if not isinstance(node, Mapping):
            return node
        self.depth = max(self.depth, depth + 1)
        rest = dict(type.fields) if isinstance(type, Struct) else {}
        pairs = []
        for key, child in node.pairs:
            field = type.fields.get(key.text) if isinstance(key, Scalar) else None
            if field and not field.counted:
                rest.pop(field.name, None)
                pairs.append((key, self._field(field, child, depth + 1)))
            else:
                pairs.append((key, child))
                if self.stray is None and isinstance(key, Scalar):
                    self.stray = type, key
        self.left_out += [(field, depth + 1) for field in rest.values()]
        return forms.with_pairs(node, pairs)
