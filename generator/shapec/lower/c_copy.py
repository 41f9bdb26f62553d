"""The view of T_detach_, the short cut of T_clone. It gives a shallow copy views of its own."""

from __future__ import annotations

from functools import cache

from shapec.lower import api, expectations, names, storage, traversal
from shapec.lower.c_fields import CMember
from shapec.model.record import Record
from shapec.model.sizes import Sizes
from shapec.model.types import CSTRING, Compound, Item, Schema, Text, Union

_MOST_ON_STACK = 512  # bytes
_MOST_STAGED = 512  # bytes, past which more copies cost more than a walk over descriptors


class TextView(Record):
    path: str
    word: str  # "str", "bytes" or "cstring"
    step: str = "text"


class Ended(Record):
    """An array of characters, which shapec_clone refuses if it has no NUL."""

    path: str
    step: str = "ended"


class AtMost(Record):
    """An inline count or a kind, which shapec_clone refuses if it is too large."""

    value: str
    most: str
    step: str = "at_most"


class Table(Record):
    """Copies what a pointer points to. `name` is a variable for the copy, if steps need one."""

    pointer: str
    length: str
    type: str
    name: str
    word: str = "items"  # or "counted" or "present", for a count that is a field
    is_foreign: bool = False
    step: str = "table"


class Inner(Record):
    """Calls another type's T_detach_."""

    function: str
    address: str
    depth: str
    step: str = "inner"


class Nested(Record):
    """Steps under a condition, or for each `i` while it holds."""

    condition: str
    is_loop: bool
    steps: list[Step]
    step: str = "nested"


class GiveUp(Record):
    """For what only shapec_clone copies."""

    step: str = "give_up"


Step = TextView | Ended | AtMost | Table | Inner | Nested | GiveUp


class Detach:
    def __init__(self, type: Compound, fields: list[CMember]) -> None:
        self._scope = names.Scope(type.schema, ("v", "room", "depth", "i"))
        self.name = api.detach(type)
        self.steps: list[Step] = []
        self.variants: list[tuple[str, list[Step]]] = []  # of a union, by kind
        self.read: list[str] = []  # the members that the steps read
        self.written: list[str] = []  # and those that they change
        sizes, staged = Sizes(), 0
        for view in fields:
            steps = self._list(view) if view.span else self._single(view)
            if view.kind:
                self.variants += [(view.kind, steps)] if steps else []
            else:
                staged += sizes.of_field(view.model)[0] if self._note_members(view, steps) else 0
                steps = [step for step in steps if step not in self.steps]  # lists share counts
                self.steps += (
                    [Nested(view.present, False, steps)] if steps and view.present else steps
                )
        if isinstance(type, Union):
            self.steps = [AtMost("(uint32_t)v->kind", str(len(type.fields) - 1))]
            self.read, self.written, staged = ["kind", "as"], ["as"], sizes.of_compound(type)[0]
        self.gives_up = _always_gives_up(self.steps)
        # Otherwise T_clone works in the arena's spare room, on a copy of the members in `read`.
        # The members that a schema does not list may be const, and of any size.
        is_small = sizes.of_compound(type)[0] <= _MOST_ON_STACK
        self.is_on_stack = is_small and not expectations.holds_extern(type)
        fits = self.is_on_stack or staged <= _MOST_STAGED
        self.serves_clone = type.has_view and not self.gives_up and fits
        # An inline function comes in its type's section, and can call none from a later one.
        calls_ahead = any(
            isinstance(inner := field.item.type, Compound)
            and inner.schema is type.schema
            and _places(type.schema)[inner] > _places(type.schema)[type]
            for field in type.fields.values()
        )
        self.linkage = "extern" if calls_ahead else traversal.linkage_of(type)

    def _note_members(self, view: CMember, steps: list[Step]) -> bool:
        """Adds what `steps` read and change. True if they need all of the field's member."""
        self.read += [view.has] if steps and view.has else []
        if view.span and [step.step for step in steps] == ["at_most"]:  # only of its count
            self.read += [f"{view.name}.count"] if view.storage == "inline_list" else []
            return False
        self.read += [view.name] if steps or view.counted else []
        self.written += [view.name] if _writes(steps) else []
        return bool(steps)

    def _single(self, view: CMember) -> list[Step]:
        item = view.model.item
        if not item.pointer:
            return _item(item, view.path, view.depth)
        name = self._scope.fresh(names.word(view.model))
        within = _item(item, name, view.depth)
        count, type = f"{view.path} != NULL", view.item.value_type
        table = Table(view.path, count, type, name * bool(within), is_foreign=item.foreign)
        return [table, Nested(name, False, within)] if within else [table]

    def _list(self, view: CMember) -> list[Step]:
        field, span = view.model, view.span
        assert span
        is_view = field.storage in ("list_view", "map", "counted_view")
        holds_arrays = field.item.type is CSTRING and field.item.length.capacity
        if field.item.pointer or (is_view and holds_arrays):
            return [GiveUp()]
        steps: list[Step] = []
        if is_view:
            item = field.item._replace(foreign=False)  # the copy is aligned
            name = self._scope.fresh(names.word(field))
            if field.storage == "map":
                each = _item(item, f"{name}[i].value", view.depth)
                each.insert(0, TextView(f"{name}[i].key", "str"))
            else:
                each = _item(item, f"{name}[i]", view.depth)
            if _always_gives_up(each):
                return [GiveUp()]
            type = view.entry_type if field.storage == "map" else view.item.stored_type
            table = Table(span.items, span.count, type, name * bool(each))
            if field.storage == "counted_view":
                word = "present" if field.null_if_absent else "counted"
                table = table._replace(word=word, is_foreign=field.item.foreign)
            steps.append(table)
            more = f"{name} && i < {span.count}"
        else:
            each, more = _item(field.item, f"{span.items}[i]", view.depth), f"i < {span.length}"
            if _always_gives_up(each):
                return each
            if span.capacity:
                steps.append(AtMost(f"(uint64_t){span.count}", span.capacity))
        return [*steps, Nested(more, True, each)] if each else steps


def _writes(steps: list[Step]) -> bool:
    return any(
        _writes(step.steps) if isinstance(step, Nested) else not isinstance(step, (AtMost, Ended))
        for step in steps
    )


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
        if not (name := api.detach(type)):
            return [GiveUp()]
        if item.pointer or not item.foreign:
            return [Inner(name, path if item.pointer else f"&{path}", depth)]
        declared = names.type_name(type)  # which a packed struct may hold at any address
        is_aligned = f"shapec_room_aligned(room, &{path}, SHAPEC_ALIGNOF_({declared}))"
        inner = Inner(name, f"({declared} *)shapec_unconst_(&{path})", depth)
        return [Nested(is_aligned, False, [inner])]
    if type is CSTRING:
        return [Ended(path) if item.length.capacity else TextView(path, "cstring")]
    if not isinstance(type, Text):
        return []
    text = storage.text_span(item, path)
    if text.capacity:
        return [AtMost(text.count, text.capacity)]
    return [TextView(path, names.type_name(type).removeprefix("shapec_"))]
