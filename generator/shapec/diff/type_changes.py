"""Changes within one struct, union or enum."""

from collections.abc import Iterator
from functools import cache
from typing import cast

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
    answers_to,
    naming,
    paired,
    shown,
    transition,
)
from shapec.diff.field_changes import field_changes, type_words
from shapec.diff.rule_changes import invariant_changes
from shapec.evaluate.dump import dump_field
from shapec.exhaustive import assert_never
from shapec.lower import names
from shapec.model.sizes import Sizes
from shapec.model.types import VOID, Compound, Enum, Field, Item, Struct, Type, Union, is_flags

# x86-64 and its like; 32-bit ARM; and i386, which aligns nothing past four bytes.
_TARGETS = {"": Sizes(8, 8), " on 32-bit targets": Sizes(4, 8), " on i386": Sizes(4, 4)}


def kind_word(definition: object) -> str:
    return "flags" if is_flags(definition) else type(definition).__name__.lower()


def type_changes(
    subject: str, old: Struct | Union | Enum, new: Struct | Union | Enum
) -> Iterator[Change]:
    if old.extern != new.extern:
        yield Change(subject, transition("extern", old.extern, new.extern), SOURCE | LAYOUT)
    if kind_word(old) != kind_word(new):
        yield kind_change(subject, old, new)
    else:
        match old:
            case Struct():
                yield from _struct_changes(subject, old, cast("Struct", new))
            case Union():
                yield from _union_changes(subject, old, cast("Union", new))
            case Enum():
                yield from _enum_changes(subject, old, cast("Enum", new))
            case _:
                assert_never(old)
    if isinstance(old, Compound) and isinstance(new, Compound):
        if omitted := ", ".join(sorted(new.omit - old.omit)):
            yield Change(subject, f"now omits {omitted}", SOURCE)
        if restored := ", ".join(sorted(old.omit - new.omit)):
            yield Change(subject, f"no longer omits {restored}")
        yield from invariant_changes(subject, old, new)


def _union_changes(subject: str, old: Union, new: Union) -> Iterator[Change]:
    pairs = list(paired(old.fields, new.fields, _is_alike))
    first, now_first = (next(iter(side.fields.values())) for side in (old, new))
    for was, now in pairs:
        if was and now:
            name = f"{subject}.{shown(now.name)}"
            is_respelt = names.member(was) != names.member(now) or (
                was.c_exact != now.c_exact and names.kind(old, was) != names.kind(new, now)
            )
            yield from naming(name, was, now, is_respelt=is_respelt)
            before, after = old.kind.members[was.name].value, new.kind.members[now.name].value
            if before != after:
                yield Change(name, transition("kind", str(before), str(after)), LAYOUT)
            for change in field_changes(name, was, now):
                yield change if was is first else change.recast(_outside_initializer)
        elif now:
            is_reused = new.kind.members[now.name].value < len(old.fields)
            text = "variant added" + " with the kind that another had" * is_reused
            yield Change(f"{subject}.{shown(now.name)}", text, LAYOUT * is_reused)
        elif was:
            yield Change(f"{subject}.{shown(was.name)}", "variant removed", SOURCE | REFUSES)
    if (first, now_first) not in pairs:
        text = transition("first variant", shown(first.name), shown(now_first.name))
        yield Change(subject, text, STARTS_OTHERWISE)
    if not all(was and now for was, now in pairs):
        yield from _size_changes(subject, old, new)


def _size_changes(subject: str, old: Union, new: Union) -> Iterator[Change]:
    for where, sizes in _TARGETS.items():
        before, after = sizes.of_compound(old), sizes.of_compound(new)
        for what, was, now in zip(("size", "alignment"), before, after, strict=True):
            if was != now:
                text = transition(what, str(was), f"{now} bytes") + where
                yield Change(subject, text, LAYOUT)
                return
    held = [[f.name for f in u.fields.values() if f.item.type is not VOID] for u in (old, new)]
    if held[0] != held[1] and (_holds_extern(old) or _holds_extern(new)):
        yield Change(subject, "size depends on an extern type, and may have changed", LAYOUT)


@cache
def _holds_extern(type: Type) -> bool:
    """By value, so that only its header knows the size."""
    if isinstance(type, (Compound, Enum)) and type.extern:
        return True
    fields = type.fields.values() if isinstance(type, Compound) else ()
    return any(
        _holds_extern(f.item.type) for f in fields if f.storage == "single" or f.length.capacity
    )


def _outside_initializer(flags: int) -> int:
    """T_INIT holds only a union's first variant."""
    return flags & ~(BEHAVIOUR | INITIAL)


def kind_change(subject: str, old: object, new: object) -> Change:
    text = f"changed from {kind_word(old)} to {kind_word(new)}"
    breaks = SOURCE | LAYOUT | RETYPED | INITIAL
    return Change(subject, text, breaks | REFUSES * (not _has_same_names(old, new)))


def _has_same_names(old: object, new: object) -> bool:
    """Whether each member of an enum is now a void variant, which is written the same way."""
    if not isinstance(old, Enum) or not isinstance(new, Union) or new.invariants or old.is_flags:
        return False
    voids = [variant for variant in new.fields.values() if variant.item.type is VOID]
    return all(
        any(answers_to(variant, name) for variant in voids)
        for member in old.members.values()
        for name in (member.name, *member.was)
    )


def _is_alike(old: Field, new: Field) -> bool:
    return type_words(old) == type_words(new) and _has_same_role(old, new)


def _struct_changes(subject: str, old: Struct, new: Struct) -> Iterator[Change]:
    if old.readonly != new.readonly:
        yield Change(subject, "now readonly" if new.readonly else "no longer readonly", SOURCE)
    if old.transparent != new.transparent:
        text = "now transparent" if new.transparent else "no longer transparent"
        yield Change(subject, text, YAML)
    if old.ignores_unknown_keys != new.ignores_unknown_keys:
        text = f"now {'ignores' if new.ignores_unknown_keys else 'refuses'} unknown keys"
        yield Change(subject, text, YAML * old.ignores_unknown_keys)
    # The constructor of a readonly struct takes each field but count fields, in order.
    in_signature = SOURCE * (old.readonly and new.readonly)
    is_extern = bool(old.extern and new.extern)  # so a header decides the layout
    has_keys = not (old.transparent and new.transparent)
    pairs = list(paired(old.fields, new.fields, _is_alike if has_keys else _has_same_role))
    for was, now in pairs:
        if was and now:
            name = f"{subject}.{shown(now.name)}"
            is_respelt, is_key = names.member(was) != names.member(now), was.is_written()
            yield from naming(name, was, now, is_respelt=is_respelt, is_in_yaml=has_keys and is_key)
            if not _has_same_role(was, now):
                text = "now a count field" if now.counted else "no longer a count field"
                yield Change(name, text, in_signature | REFUSES | BEHAVIOUR)
            elif now.counted and _may_count_otherwise(was, now):
                yield Change(name, "no longer counts some of its lists", REFUSES)
            yield from field_changes(name, was, now, in_signature)
        elif now:
            change = _added(f"{subject}.{shown(now.name)}", now, in_signature, old)
            # The member was there all along, but T_validate and T_equal passed over it.
            yield change.recast(_now_listed) if is_extern else change
        elif was:
            breaks = SOURCE | LAYOUT * (not is_extern) | RETYPED | YAML * was.is_written()
            yield Change(f"{subject}.{shown(was.name)}", "field removed", breaks)
    if old.ignores_unknown_keys and has_keys:
        yield from _newly_read_keys(subject, old, new)
    kept = {was: now for was, now in pairs if was and now}
    order = [kept[was] for was in old.fields.values() if was in kept]
    if order != list(kept.values()):
        text = f"fields reordered: {', '.join(shown(field.name) for field in kept.values())}"
        before, after = ([f for f in fields if not f.counted] for fields in (order, kept.values()))
        breaks = (SOURCE | BEHAVIOUR) * bool(in_signature and before != after)
        yield Change(subject, text, breaks | LAYOUT * (not is_extern))


def _now_listed(flags: int) -> int:
    return flags & ~LAYOUT | STRICTER | RETYPED | BEHAVIOUR


def _has_same_role(old: Field, new: Field) -> bool:
    return bool(old.counted) == bool(new.counted)


def _may_count_otherwise(old: Field, new: Field) -> bool:
    """Whether a count that came from one list may now be 0, since the others are absent."""
    is_lost = not all(any(answers_to(now, was.name) for now in new.counted) for was in old.counted)
    return is_lost and all(field.optional for field in new.counted)


def _newly_read_keys(subject: str, old: Struct, new: Struct) -> Iterator[Change]:
    """A stored text may have had anything under a key that was skipped."""
    before, after = (
        [key for f in side.fields.values() if f.is_written() for key in (f.name, *f.was)]
        for side in (old, new)
    )
    for key in after:
        if key not in before:
            yield Change(subject, f"the key {shown(key)} is no longer ignored", YAML)


def _added(subject: str, field: Field, in_signature: int, old: Struct) -> Change:
    if field.counted:
        return Change(subject, "count field added", LAYOUT)
    if not field.is_written():
        return Change(subject, "pointer added", LAYOUT | in_signature)
    if field.optional:
        return Change(subject, "optional field added", LAYOUT | in_signature)
    if field.default is None:
        return Change(subject, "required field added", LAYOUT | in_signature | REFUSES)
    # A default list has one length, which older lists must now share.
    count = field.length.count_field
    is_tied = count is not None and any(
        name in old.fields for other in count.counted for name in (other.name, *other.was)
    )
    # Neither of these is equal to itself.
    is_odd = any(word in dump_field(field, field.default) for word in (".nan", "unknown"))
    breaks = LAYOUT | in_signature | REFUSES * is_tied | RETYPED * is_odd
    return Change(subject, "field added, with a default", breaks)


def _enum_changes(subject: str, old: Enum, new: Enum) -> Iterator[Change]:
    noun = "flag" if new.is_flags else "member"
    if old.base is not new.base:
        before, after = (Sizes().of_item(Item(side)) for side in (old, new))
        text = transition("base", *(side.base.name if side.base else None for side in (old, new)))
        yield Change(subject, text, SOURCE | LAYOUT * (before != after or bool(new.extern)))
    old_numbers = {member.value for member in old.members.values()}
    for was, now in paired(old.members, new.members, lambda was, now: was.value == now.value):
        if was and now:
            name = f"{subject}.{shown(now.name)}"
            is_respelt = names.enumerator(old, was) != names.enumerator(old, now)
            yield from naming(name, was, now, is_respelt=is_respelt)
            if was.value != now.value:
                yield Change(name, transition("value", str(was.value), str(now.value)), LAYOUT)
        elif now:
            is_reused = now.value in old_numbers
            text = f"{noun} added" + " with the number that another had" * is_reused
            yield Change(f"{subject}.{shown(now.name)}", text, LAYOUT * is_reused)
        elif was:
            yield Change(f"{subject}.{shown(was.name)}", f"{noun} removed", SOURCE | REFUSES)
