"""Changes to one field, variant, parameter or alias."""

from collections.abc import Iterator

from shapec.diff.changes import (
    BEHAVIOUR,
    INITIAL,
    LAYOUT,
    REFUSES,
    RETYPED,
    SOURCE,
    STARTS_OTHERWISE,
    STRICTER,
    YAML,
    Change,
    Link,
    answers_to,
    shown,
    transition,
)
from shapec.diff.default_changes import default_changes, starts_as_its_type, starts_otherwise
from shapec.diff.domains import loaded, short, span, takes_bound, takes_length, takes_type
from shapec.evaluate.dump import dump_type
from shapec.lower import names
from shapec.model.types import (
    BYTES,
    CSTRING,
    DIM,
    I64,
    STRING,
    USIZE,
    Alias,
    Compound,
    Definition,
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

_ONE = Length(size=Number(1))


def type_words(field: Field) -> str:
    name = (field.item.alias or field.item.type).name
    return f"{field.container}({name})" if field.container else name


def field_changes(subject: str, old: Field, new: Field, in_signature: int = 0) -> Iterator[Change]:
    """All but a change of name or position. `in_signature` is SOURCE if `T_make` takes it."""
    yield from content_changes(subject, old, new)
    if old.broadcast != new.broadcast and old.container == new.container:
        text = "now takes one element for the list" if new.broadcast else "broadcast removed"
        yield Change(subject, text, YAML * old.broadcast)
    if old.optional and not new.optional:
        breaks = SOURCE | LAYOUT * (not old.null_if_absent) | REFUSES | STARTS_OTHERWISE
        yield Change(subject, "no longer optional", breaks)
    elif new.optional and not old.optional:
        # A text's null now means absent, and C that assigns the member leaves its flag unset.
        takes_null = any(loaded(old, text) for text in ("null", "NULL"))
        breaks = in_signature | YAML * takes_null | STARTS_OTHERWISE
        breaks |= LAYOUT * (not new.null_if_absent)
        yield Change(subject, "now optional", breaks)
    yield from default_changes(subject, old, new)


def content_changes(subject: str, old: Field, new: Field) -> Iterator[Change]:
    """Changes to what it holds: its type, its storage and its constraints."""
    before, after = old.item, new.item
    if before == after and old.length == new.length and old.container == new.container:
        return
    text = transition("type", type_words(old), type_words(new))
    if old.container != new.container or _is_wrapper(before.type) != _is_wrapper(after.type):
        is_same_type = old.container == new.container and before.type.name == after.type.name
        if not is_same_type:
            yield from _reshaped(subject, text, old, new)
            return
    yield from _type_changes(subject, text, old, new)
    forms = [(f.storage, _copies(f), names.is_inline_text(f.item)) for f in (old, new)]
    restarts = STARTS_OTHERWISE * (forms[0] != forms[1] and starts_otherwise(old, new))
    if before.pointer != after.pointer:
        text = "now a view" if after.pointer else "no longer a view"
        yield Change(subject, text, SOURCE | LAYOUT | restarts)
    yield from _bound_changes(subject, before, after)
    if new.container:
        breaks = (SOURCE | LAYOUT) * (_form(old) != _form(new)) | restarts
        breaks |= YAML * (old.broadcast and new.broadcast and _copies(old) != _copies(new))
        yield from _length_changes(subject, "length", old.length, new.length, breaks)
    if isinstance(after.type, Text):
        what = "element length" if new.container else "length"
        is_moved = names.is_inline_text(before) != names.is_inline_text(after)
        breaks = (SOURCE | LAYOUT | restarts) * is_moved
        yield from _length_changes(subject, what, before.length, after.length, breaks)


def _copies(field: Field) -> int:
    """How many elements a lone one stands for."""
    return int(field.length.size.value) if field.length.size else 1


def _is_wrapper(type: Type) -> bool:
    return isinstance(type, Struct) and type.transparent


def _reshaped(subject: str, text: str, old: Field, new: Field) -> Iterator[Change]:
    """A change of container, or to or from a transparent struct, which YAML may not notice."""
    was, now = old.item.type, new.item.type
    breaks = SOURCE | LAYOUT | RETYPED
    inner_old, inner_new = old, new
    if old.container == new.container:
        inner_old, inner_new = (Field.holding(f.item, f.name, f.place) for f in (old, new))
        breaks |= REFUSES * (not _takes_lists(old.length, new.length))
        breaks |= YAML * (old.broadcast and _copies(old) != _copies(new))
    if _is_recursive_wrapper(was) or _is_recursive_wrapper(now):  # which has no innermost type
        yield Change(subject, text, breaks | REFUSES)
        return
    if isinstance(now, Struct) and now.transparent and not inner_new.container:
        inner_new = now.sole_field()
        breaks |= REFUSES * bool(now.invariants)
    elif isinstance(was, Struct) and was.transparent and not inner_old.container:
        inner_old = was.sole_field()
    elif _is_broadcast(old, new):
        inner_new = Field.holding(new.item, new.name, new.place)
    else:
        yield Change(subject, text, breaks | REFUSES)
        return
    breaks |= YAML * (inner_old.broadcast and not inner_new.broadcast)
    breaks |= STARTS_OTHERWISE * starts_otherwise(old, new)
    links: list[Link] = []
    for change in content_changes(subject, inner_old, inner_new):
        breaks |= change.breaks & REFUSES
        links += [link for link in change.links if link.gives & REFUSES]
    yield Change(subject, text, breaks, tuple(links))


def _is_broadcast(old: Field, new: Field) -> bool:
    """Whether each text of a single value now loads as a list of it."""
    if old.container or not new.broadcast or old.item.type is BYTES:  # bytes may be a list already
        return False
    is_empty_now = not old.optional and loaded(old, "null")
    return not is_empty_now and (bool(new.length.size) or _takes_lists(_ONE, new.length))


def _is_recursive_wrapper(type: Type) -> bool:
    seen = set()
    while isinstance(type, Struct) and type.transparent and type not in seen:
        seen.add(type)
        type = type.sole_field().item.type
    return type in seen


def _type_changes(subject: str, text: str, old: Field, new: Field) -> Iterator[Change]:
    before, after = old.item, new.item
    was, now = before.type, after.type
    is_respelt = not _is_namesake(before.alias or was, after.alias or now)
    if type_words(old) == type_words(new):
        spelt = (before.alias or was, after.alias or now) if is_respelt else (was, now)
        text = transition("type", *(_qualified(type, *spelt) for type in spelt))
    if isinstance(was, (Compound, Enum)) and isinstance(now, (Compound, Enum)):
        carried = [LAYOUT, RETYPED, YAML, STRICTER]
        breaks = 0
        if isinstance(was, Enum) and isinstance(now, Enum) and before.one_of is not None:
            carried = [LAYOUT]  # since members that it did not allow are free to go
            breaks = REFUSES * (not takes_type(before, now)) | YAML * _loses_names(before, now)
        if not _is_namesake(was, now):
            breaks |= SOURCE * (names.type_name(was) != names.type_name(now))
        is_unchanged = not is_respelt and _is_namesake(was, now)
        if is_unchanged:
            text = f"holds {now.name}, which changed"
        links = tuple(Link((was, now), flag, flag) for flag in carried)
        if starts_as_its_type(old, new):
            links += (Link((was, now), INITIAL, STARTS_OTHERWISE),)
        yield Change(subject, text, breaks, links, only_if_broken=is_unchanged)
    elif was is not now:
        breaks = SOURCE * ({was, now} != {DIM, I64}) | LAYOUT * (not _keeps_bytes(before, now))
        are_alike = isinstance(was, Integer) and isinstance(now, Integer)
        breaks |= RETYPED * (not are_alike and {was, now} != {STRING, BYTES})
        breaks |= STARTS_OTHERWISE * starts_otherwise(old, new)
        is_scalar = not isinstance(was, Compound) and not isinstance(now, Compound)
        if not (
            is_scalar and takes_type(before, now) and takes_bound(before, _kept(before, after))
        ):
            # Each string is still valid as bytes, though one that starts with 0x needs quotes.
            breaks |= YAML if (was, now) == (STRING, BYTES) else REFUSES
        yield Change(subject, text, breaks)
    elif is_respelt:
        yield Change(subject, text, SOURCE * (_text_type(before) != _text_type(after)))
    elif bool(_text_type(before)) != bool(_text_type(after)):
        text = f"C type {'now' if _text_type(after) else 'no longer'} that of its alias"
        yield Change(subject, text, SOURCE)


def _is_namesake(old: Type | Alias, new: Type | Alias) -> bool:
    """Whether they are one type, or two versions of one definition."""
    if isinstance(old, Definition) and isinstance(new, Definition) and old.name == new.name:
        return old.schema.stem == new.schema.stem or old.schema.prefix == new.schema.prefix
    return old is new


def _qualified(type: Type | Alias, old: Type | Alias, new: Type | Alias) -> str:
    if old.name == new.name and isinstance(type, Definition):
        return f"{type.schema.stem}.{type.name}"
    return type.name


def _loses_names(old: Item, new: Enum) -> bool:
    """Whether a former name of an allowed member no longer loads."""
    assert isinstance(old.type, Enum)
    kept = {name for member in new.members.values() for name in (member.name, *member.was)}
    allowed = [m for m in old.type.members.values() if m.value in (old.one_of or ())]
    return any(name not in kept for member in allowed for name in member.was)


def _kept(old: Item, new: Item) -> Item:
    """`new`, with only the bounds that stay as they were. The others have lines of their own."""
    low, high = (
        after if _is_same_bound(before, old, after, new) else None
        for before, after in ((old.min, new.min), (old.max, new.max))
    )
    one_of = new.one_of if set(_choices(old)) == set(_choices(new)) else None
    return Item(new.type, min=low, max=high, one_of=one_of)


def _text_type(item: Item) -> str | None:
    """The name of the struct that holds inline text, if an alias gives it one."""
    name = names.item_type(item)
    return name if names.is_inline_text(item) and name != names.type_name(item.type) else None


def _keeps_bytes(old: Item, new: Type) -> bool:
    """Whether each value of `old` is stored as the same value of `new` would be."""
    was = old.type
    if isinstance(was, (Integer, Dim)) and isinstance(new, (Integer, Dim)):
        low, high = span(old)
        low = -1 if was is DIM else low
        is_as_wide = getattr(was, "bits", 64) == getattr(new, "bits", 64)
        return is_as_wide and USIZE not in (was, new) and new.low <= low and high <= new.high
    return isinstance(was, Text) and isinstance(new, Text) and CSTRING not in (was, new)


def _bound_changes(subject: str, old: Item, new: Item) -> Iterator[Change]:
    bare = Item(new.type)
    for keys, before, after, bound in (
        (("min", "above"), old.min, new.min, bare._replace(min=new.min)),
        (("max", "below"), old.max, new.max, bare._replace(max=new.max)),
    ):
        if not _is_same_bound(before, old, after, new):
            was, now = (keys[bool(x and x.exclusive)] for x in (before or after, after or before))
            numbers = _number(before, old.type), _number(after, new.type)
            text = transition(was, *numbers)
            if was != now:
                text = f"{was} {numbers[0]} changed to {now} {numbers[1]}"
            yield Change(subject, text, REFUSES * (not takes_bound(old, bound)))
    if set(_choices(old)) != set(_choices(new)):
        breaks = REFUSES * (not takes_bound(old, bare._replace(one_of=new.one_of)))
        yield Change(subject, _one_of_words(_choices(old), _choices(new)), breaks)


def _is_same_bound(before: Number | None, old: Item, after: Number | None, new: Item) -> bool:
    if before is None or after is None:
        return before is after
    is_alike = bool(before.exclusive) == bool(after.exclusive)
    is_as_written = is_alike and _number(before, old.type) == _number(after, new.type)
    return is_as_written or before.value == after.value


def _choices(item: Item) -> list[str]:
    return [dump_type(item.type, value) for value in item.one_of or ()]


def _one_of_words(old: list[str], new: list[str]) -> str:
    if not old or not new:
        listed = short(f"[{', '.join(old or new)}]")
        return transition("one_of", listed if old else None, listed if new else None)
    sides = (("gains", new, set(old)), ("loses", old, set(new)))
    parts = [(verb, [x for x in own if x not in other]) for verb, own, other in sides]
    return "one_of " + " and ".join(f"{verb} {short(', '.join(xs))}" for verb, xs in parts if xs)


def _number(number: Number | None, type: Type) -> str | None:
    return None if number is None else dump_type(type, (number.exclusive or number).value)


def _length_changes(
    subject: str, what: str, old: Length, new: Length, breaks: int
) -> Iterator[Change]:
    was, now = _length_words(old), _length_words(new)
    if old.capacity and new.capacity and old.capacity.value != new.capacity.value:
        breaks |= LAYOUT
    if _is_recounted(old, new):
        breaks |= LAYOUT | BEHAVIOUR  # C that sets the old count no longer sizes this list
    if was != now:
        breaks |= REFUSES * (not _takes_lists(old, new))
        yield Change(subject, transition(what, was, now), breaks)


def _is_recounted(old: Length, new: Length) -> bool:
    was, now = old.count_field, new.count_field
    if was and now:
        return not answers_to(now, was.name) and names.member(was) != names.member(now)
    return was is not now


def _takes_lists(old: Length, new: Length) -> bool:
    count = new.count_field
    if count and _is_recounted(old, new):  # the list takes on that field's other rules
        partners = {field.name for field in old.count_field.counted} if old.count_field else set()
        is_shared = len(count.counted) > 1 and any(f.name not in partners for f in count.counted)
        if is_shared or count.item.one_of is not None:
            return False
    return takes_length(old, new)


def _form(field: Field) -> str:
    """What C sees of a list or map, which does not see what sizes a plain array."""
    return "fixed_array" if field.storage == "counted_array" else field.storage


def _length_words(length: Length) -> str:
    if length.count_field and length.capacity:
        return f"{shown(length.count_field.name)} (up to {length.capacity.value})"
    if length.count_field:
        return f"{shown(length.count_field.name)} (a view)"
    if length.size:
        words = str(length.size.value)
    elif length.min and length.min.value:
        words = f"{length.min.value} " + (f"to {length.max.value}" if length.max else "or more")
    else:
        words = f"up to {length.max.value}" if length.max else "any"
    return words + " (a view)" * (bool(length.size or length.max) and not length.capacity)
