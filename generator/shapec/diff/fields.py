"""Changes to one field, variant, parameter or alias."""

from __future__ import annotations

from collections.abc import Iterator

from shapec.diff.changes import LAYOUT, SOURCE, YAML, Change, shown, transition
from shapec.diff.domains import span, takes_bound, takes_length, takes_type
from shapec.evaluate.document import node_of
from shapec.evaluate.dump import dump_field, dump_type
from shapec.evaluate.failure import Failure
from shapec.evaluate.load import load_field
from shapec.faults import FaultError
from shapec.lower import names
from shapec.model.types import (
    DIM,
    I64,
    Compound,
    Dim,
    Enum,
    Field,
    Integer,
    Item,
    Length,
    Number,
    Struct,
    Text,
    Type,
)
from shapec.phrases import shortened

_MAX_SHOWN = 60  # characters of a default or a `one_of`


def type_words(field: Field) -> str:
    name = (field.item.alias or field.item.type).name
    return f"{field.container}({name})" if field.container else name


def field_changes(subject: str, old: Field, new: Field, in_signature: int = 0) -> Iterator[Change]:
    """All but a change of name or position. `in_signature` is SOURCE if `T_make` takes it."""
    if old.item != new.item or old.length != new.length or old.container != new.container:
        yield from _content_changes(subject, old, new)
    if old.optional != new.optional:
        # What left an optional field out, or gave it null, now means something else.
        breaks = LAYOUT | in_signature | (SOURCE | YAML) * old.optional
        yield Change(subject, "no longer optional" if old.optional else "now optional", breaks)
    if old.default is not None or new.default is not None:
        yield from _default_changes(subject, old, new)


def _content_changes(subject: str, old: Field, new: Field) -> Iterator[Change]:
    text = transition("type", type_words(old), type_words(new))
    before, after = old.item, new.item
    if old.container != new.container or _is_wrapper(before.type) != _is_wrapper(after.type):
        is_same_type = old.container == new.container and before.type.name == after.type.name
        if not is_same_type:
            yield from _reshaped(subject, text, old, new)
            return
    yield from _type_changes(subject, text, before, after)
    if before.pointer != after.pointer:
        yield Change(
            subject, "now a view" if after.pointer else "no longer a view", SOURCE | LAYOUT
        )
    yield from _bound_changes(subject, before, after)
    if new.container:
        yield from _length_changes(subject, "length", old.length, new.length, is_text=False)
    if isinstance(after.type, Text):
        what = "element length" if new.container else "length"
        yield from _length_changes(subject, what, before.length, after.length, is_text=True)


def _is_wrapper(type: Type) -> bool:
    return isinstance(type, Struct) and type.transparent


def _reshaped(subject: str, text: str, old: Field, new: Field) -> Iterator[Change]:
    """A change of container, or to or from a transparent struct, which YAML may not notice."""
    was, now = old.item.type, new.item.type
    if old.container == new.container:
        inner_old, inner_new = (Field.holding(f.item, f.name, f.place) for f in (old, new))
        breaks = YAML * (not takes_length(old.length, new.length))
    else:
        inner_old, inner_new, breaks = old, new, 0
    if isinstance(now, Struct) and now.transparent and not inner_new.container:
        inner_new = now.sole_field()
        breaks |= YAML * bool(now.invariants)
    elif isinstance(was, Struct) and was.transparent and not inner_old.container:
        inner_old = was.sole_field()
    else:
        yield Change(subject, text, SOURCE | LAYOUT | YAML)
        return
    via = None
    # A transparent list of itself could be unwrapped for ever.
    if _is_recursive_wrapper(was) or _is_recursive_wrapper(now):
        breaks = YAML
    else:
        for change in _content_changes(subject, inner_old, inner_new):
            breaks |= change.breaks
            via = change.via or via
    yield Change(subject, text, SOURCE | LAYOUT | breaks, via, YAML)


def _is_recursive_wrapper(type: Type) -> bool:
    seen = set()
    while isinstance(type, Struct) and type.transparent and type not in seen:
        seen.add(type)
        type = type.sole_field().item.type
    return type in seen


def _type_changes(subject: str, text: str, old: Item, new: Item) -> Iterator[Change]:
    was, now = old.type, new.type
    is_respelt = (old.alias or was).name != (new.alias or now).name
    if not is_respelt and old.alias:
        text = transition("type", was.name, now.name)
    if isinstance(was, (Compound, Enum)) and isinstance(now, (Compound, Enum)):
        carries = LAYOUT | YAML
        breaks = 0
        if isinstance(was, Enum) and isinstance(now, Enum) and old.one_of is not None:
            carries, breaks = LAYOUT, YAML * (not takes_type(old, now))
        if was.name != now.name:
            breaks |= SOURCE * (names.type_name(was) != names.type_name(now))
        is_unchanged = not is_respelt and was.name == now.name
        if is_unchanged:
            text = f"holds {now.name}, which changed"
        yield Change(subject, text, breaks, (was, now), carries, only_if_broken=is_unchanged)
    elif was is not now:
        breaks = SOURCE * ({was, now} != {DIM, I64}) | LAYOUT * (not _keeps_bytes(old, now))
        is_scalar = not isinstance(was, Compound) and not isinstance(now, Compound)
        yield Change(subject, text, breaks | YAML * (not (is_scalar and takes_type(old, now))))
    elif is_respelt:
        yield Change(subject, text)


def _keeps_bytes(old: Item, new: Type) -> bool:
    """Whether each value of `old` is stored as the same value of `new` would be."""
    was = old.type
    if isinstance(was, (Integer, Dim)) and isinstance(new, (Integer, Dim)):
        low, high = span(old)
        low = -1 if was is DIM else low
        is_as_wide = getattr(was, "bits", 64) == getattr(new, "bits", 64)
        return is_as_wide and new.low <= low and high <= new.high
    return isinstance(was, Text) and isinstance(new, Text)


def _bound_changes(subject: str, old: Item, new: Item) -> Iterator[Change]:
    bare = Item(new.type)
    for key, before, after, bound in (
        ("min", old.min, new.min, bare._replace(min=new.min)),
        ("max", old.max, new.max, bare._replace(max=new.max)),
    ):
        was, now = _number(before, old.type), _number(after, new.type)
        if was != now and not (before and after and before.value == after.value):
            yield Change(subject, transition(key, was, now), YAML * (not takes_bound(old, bound)))
    if old.one_of is not None or new.one_of is not None:
        choices = [[dump_type(item.type, x) for x in item.one_of or ()] for item in (old, new)]
        if set(choices[0]) != set(choices[1]):
            breaks = YAML * (not takes_bound(old, bare._replace(one_of=new.one_of)))
            yield Change(subject, _one_of_words(*choices), breaks)


def _one_of_words(old: list[str], new: list[str]) -> str:
    if not old or not new:
        listed = _short(f"[{', '.join(old or new)}]")
        return transition("one_of", listed if old else None, listed if new else None)
    sides = (("gains", new, set(old)), ("loses", old, set(new)))
    parts = [(verb, [x for x in own if x not in other]) for verb, own, other in sides]
    return "one_of " + " and ".join(f"{verb} {_short(', '.join(xs))}" for verb, xs in parts if xs)


def _number(number: Number | None, type: Type) -> str | None:
    return None if number is None else dump_type(type, number.value)


def _length_changes(
    subject: str, what: str, old: Length, new: Length, *, is_text: bool
) -> Iterator[Change]:
    was, now = _length_words(old), _length_words(new)
    breaks = YAML * (not takes_length(old, new) or _is_newly_tied(old, new))
    if _form(old, is_text) != _form(new, is_text):
        breaks |= SOURCE | LAYOUT
    elif old.capacity and new.capacity and old.capacity.value != new.capacity.value:
        breaks |= LAYOUT
    if was != now:
        yield Change(subject, transition(what, was, now), breaks)


def _is_newly_tied(old: Length, new: Length) -> bool:
    """Whether a list takes on the other rules of a count field that it did not have."""
    count = new.count_field
    if count is None or (old.count_field and old.count_field.name == count.name):
        return False
    partners = {field.name for field in old.count_field.counted} if old.count_field else set()
    is_shared = len(count.counted) > 1 and any(f.name not in partners for f in count.counted)
    return is_shared or count.item.one_of is not None


def _form(length: Length, is_text: bool) -> str:
    if length.capacity is None:
        return "view"
    return "array" if (length.size or length.count_field) and not is_text else "counted"


def _length_words(length: Length) -> str:
    if length.count_field and length.capacity:
        return f"{shown(length.count_field.name)} (up to {length.capacity.value})"
    if length.size:
        words = str(length.size.value)
    elif length.min and length.min.value:
        words = f"{length.min.value} " + (f"to {length.max.value}" if length.max else "or more")
    else:
        words = f"up to {length.max.value}" if length.max else "any"
    return words + " (a view)" * (bool(length.size or length.max) and not length.capacity)


def _default_changes(subject: str, old: Field, new: Field) -> Iterator[Change]:
    was, now = (None if f.default is None else dump_field(f, f.default) for f in (old, new))
    if was == now or (was and now and _reloaded(was, new) == now):
        return
    text = transition("default", was and _short(was), now and _short(now))
    yield Change(subject, text, YAML * (was is not None))


def _reloaded(text: str, field: Field) -> str | None:
    """An old default as the new field reads it, with the defaults of any fields that are new."""
    try:
        return dump_field(field, load_field(field, node_of(text), checked=False))
    except (Failure, FaultError):
        return None


def _short(text: str) -> str:
    return shortened(text, _MAX_SHOWN)
