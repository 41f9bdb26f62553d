"""The view of T_detach_, the short cut of T_clone. It gives a shallow copy views of its own."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from shapec.lower import api, names, storage, traversal
from shapec.lower.c_fields import CField
from shapec.model.sizes import Sizes
from shapec.model.types import CSTRING, Compound, Item, Schema, Text, Union

_MOST_BYTES = 512  # of the copy that T_clone makes on the stack


class TextView(NamedTuple):
    path: str
    word: str  # "str" or "bytes"
    step: str = "text"


class AtMost(NamedTuple):
    """An inline count or a kind, which shapec_clone refuses if it is too large."""

    value: str
    most: str
    step: str = "at_most"


class Table(NamedTuple):
    """Copies what a pointer points to. `name` is a variable for the copy, if steps need one."""

    pointer: str
    length: str
    type: str
    name: str
    step: str = "table"


class Inner(NamedTuple):
    """Calls another type's T_detach_."""

    function: str
    address: str
    depth: str
    step: str = "inner"


class Nested(NamedTuple):
    """Steps under a condition, or for each `i` while it holds."""

    condition: str
    is_loop: bool
    steps: list[Step]
    step: str = "nested"


class GiveUp(NamedTuple):
    """For what only shapec_clone copies."""

    step: str = "give_up"


Step = TextView | AtMost | Table | Inner | Nested | GiveUp


class Detach:
    def __init__(self, type: Compound) -> None:
        self._scope = names.Scope(type.schema, ("v", "room", "depth", "i"))
        self.name = api.detach(type)
        self.steps: list[Step] = []
        self.variants: list[tuple[str, list[Step]]] = []  # of a union, by kind
        for field in type.fields.values():
            view = CField(type, field)
            steps = self._list(view) if view.span else self._single(view)
            if view.kind:
                self.variants += [(view.kind, steps)] if steps else []
            else:
                steps = [step for step in steps if step not in self.steps]  # lists share counts
                self.steps += (
                    [Nested(view.present, False, steps)] if steps and view.present else steps
                )
        if isinstance(type, Union):
            self.steps = [AtMost("(uint32_t)v->kind", str(len(type.fields) - 1))]
        self.gives_up = _always_gives_up(self.steps)
        self.serves_clone = (
            type.has_view and not self.gives_up and Sizes().of_compound(type)[0] <= _MOST_BYTES
        )
        # An inline function comes in its type's section, and can call none from a later one.
        calls_ahead = any(
            isinstance(inner := field.item.type, Compound)
            and inner.schema is type.schema
            and _places(type.schema)[inner] > _places(type.schema)[type]
            for field in type.fields.values()
        )
        self.linkage = "extern" if calls_ahead else traversal.linkage_of(type)

    def _single(self, view: CField) -> list[Step]:
        item = view.model.item
        if not item.pointer:
            return _item(item, view.path, view.depth)
        name = self._scope.fresh(names.word(view.model))
        within = _item(item, name, view.depth)
        table = Table(view.path, f"{view.path} != NULL", view.item.value_type, name * bool(within))
        return [table, Nested(name, False, within)] if within else [table]

    def _list(self, view: CField) -> list[Step]:
        field, span = view.model, view.span
        assert span
        if field.storage == "counted_view" or field.item.pointer:
            return [GiveUp()]
        steps: list[Step] = []
        if field.storage in ("list_view", "map"):
            name = self._scope.fresh(names.word(field))
            if field.storage == "map":
                each = _item(field.item, f"{name}[i].value", view.depth)
                each.insert(0, TextView(f"{name}[i].key", "str"))
            else:
                each = _item(field.item, f"{name}[i]", view.depth)
            if _always_gives_up(each):
                return [GiveUp()]
            type = view.entry_type if field.storage == "map" else view.item.stored_type
            steps.append(Table(span.items, span.count, type, name * bool(each)))
            more = f"{name} && i < {span.count}"
        else:
            each, more = _item(field.item, f"{span.items}[i]", view.depth), f"i < {span.length}"
            if _always_gives_up(each):
                return each
            if span.capacity:
                steps.append(AtMost(f"(uint64_t){span.count}", span.capacity))
        return [*steps, Nested(more, True, each)] if each else steps


def _always_gives_up(steps: list[Step]) -> bool:
    return any(isinstance(step, GiveUp) for step in steps)


@cache
def _places(schema: Schema) -> dict[object, int]:
    return {type: place for place, type in enumerate(schema.types.values())}


def _item(item: Item, path: str, depth: str) -> list[Step]:
    type = item.type
    if isinstance(type, Compound):
        if not (type.has_view or depth or isinstance(type, Union)):
            return []
        address = path if item.pointer else f"&{path}"
        return [Inner(name, address, depth) if (name := api.detach(type)) else GiveUp()]
    if type is CSTRING:
        return [GiveUp()]
    if not isinstance(type, Text):
        return []
    text = storage.text_span(item, path)
    if text.capacity:
        return [AtMost(text.count, text.capacity)]
    return [TextView(path, names.type_name(type).removeprefix("shapec_"))]


def detach(type: Compound) -> Detach | None:
    return Detach(type) if api.detach(type) else None
