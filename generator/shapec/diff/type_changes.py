"""Changes within one struct, union or enum."""

from __future__ import annotations

from collections.abc import Iterator

from shapec.diff.changes import (
    BEHAVIOUR,
    INITIAL,
    LAYOUT,
    REFUSES,
    RETYPED,
    SOURCE,
    YAML,
    Change,
    answers_to,
    naming,
    paired,
    shown,
    transition,
)
from shapec.diff.default_changes import STARTS_OTHERWISE
from shapec.diff.field_changes import field_changes, type_words
from shapec.diff.rule_changes import invariant_changes
from shapec.evaluate.dump import dump_field
from shapec.model.sizes import Sizes
from shapec.model.types import VOID, Compound, Enum, Field, Struct, Union

# x86-64 and its like; 32-bit ARM; and i386, which aligns nothing past four bytes.
_TARGETS = {"": (8, 8), " on 32-bit targets": (4, 8), " on i386": (4, 4)}


def kind_word(definition: object) -> str:
    return type(definition).__name__.lower()


class TypeComparer:
    def __init__(self) -> None:
        self._targets = {where: Sizes(*target) for where, target in _TARGETS.items()}

    def changes(self, subject: str, old: Compound | Enum, new: Compound | Enum) -> Iterator[Change]:
        if isinstance(old, Struct) and isinstance(new, Struct):
            yield from _struct_changes(subject, old, new)
        elif isinstance(old, Union) and isinstance(new, Union):
            yield from self._union_changes(subject, old, new)
        elif isinstance(old, Enum) and isinstance(new, Enum):
            yield from _enum_changes(subject, old, new)
        else:
            yield kind_change(subject, old, new)
        if isinstance(old, Compound) and isinstance(new, Compound):
            yield from invariant_changes(subject, old, new)

    def _union_changes(self, subject: str, old: Union, new: Union) -> Iterator[Change]:
        is_as_before = True
        pairs = list(paired(old.fields, new.fields, _is_alike))
        first, now_first = (next(iter(side.fields.values())) for side in (old, new))
        for was, now in pairs:
            is_as_before = is_as_before and was is not None and now is not None
            if was and now:
                name = f"{subject}.{shown(now.name)}"
                yield from naming(name, was, now)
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
        if not is_as_before:
            yield from self._size_changes(subject, old, new)

    def _size_changes(self, subject: str, old: Union, new: Union) -> Iterator[Change]:
        for where, sizes in self._targets.items():
            before, after = sizes.of_compound(old), sizes.of_compound(new)
            for what, was, now in zip(("size", "alignment"), before, after, strict=True):
                if was != now:
                    text = transition(what, str(was), f"{now} bytes") + where
                    yield Change(subject, text, LAYOUT)
                    return


def _outside_initializer(flags: int) -> int:
    """T_INIT holds only a union's first variant."""
    return flags & ~(BEHAVIOUR | INITIAL)


def kind_change(subject: str, old: object, new: object) -> Change:
    text = f"changed from {kind_word(old)} to {kind_word(new)}"
    breaks = SOURCE | LAYOUT | RETYPED | INITIAL
    return Change(subject, text, breaks | REFUSES * (not _has_same_names(old, new)))


def _has_same_names(old: object, new: object) -> bool:
    """Whether each member of an enum is now a void variant, which is written the same way."""
    if not isinstance(old, Enum) or not isinstance(new, Union) or new.invariants:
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
    has_keys = not (old.transparent and new.transparent)
    pairs = list(paired(old.fields, new.fields, _is_alike if has_keys else _has_same_role))
    for was, now in pairs:
        if was and now:
            name = f"{subject}.{shown(now.name)}"
            yield from naming(name, was, now, is_in_yaml=has_keys and not now.counted)
            if not _has_same_role(was, now):
                text = "now a count field" if now.counted else "no longer a count field"
                yield Change(name, text, in_signature | REFUSES | BEHAVIOUR)
            elif now.counted and _may_count_otherwise(was, now):
                yield Change(name, "no longer counts some of its lists", REFUSES)
            yield from field_changes(name, was, now, in_signature)
        elif now:
            yield _added(f"{subject}.{shown(now.name)}", now, in_signature, old)
        elif was:
            breaks = SOURCE | LAYOUT | RETYPED | YAML * (not was.counted)
            yield Change(f"{subject}.{shown(was.name)}", "field removed", breaks)
    if old.ignores_unknown_keys and has_keys:
        yield from _newly_read_keys(subject, old, new)
    kept = {was: now for was, now in pairs if was and now}
    order = [kept[was] for was in old.fields.values() if was in kept]
    if order != list(kept.values()):
        text = f"fields reordered: {', '.join(shown(field.name) for field in kept.values())}"
        is_signed = [f for f in order if not f.counted] != [
            f for f in kept.values() if not f.counted
        ]
        yield Change(
            subject, text, LAYOUT | (SOURCE | BEHAVIOUR) * bool(in_signature and is_signed)
        )


def _has_same_role(old: Field, new: Field) -> bool:
    return bool(old.counted) == bool(new.counted)


def _may_count_otherwise(old: Field, new: Field) -> bool:
    """Whether a count that came from one list may now be 0, since the others are absent."""
    is_lost = not all(any(answers_to(now, was.name) for now in new.counted) for was in old.counted)
    return is_lost and all(field.optional for field in new.counted)


def _newly_read_keys(subject: str, old: Struct, new: Struct) -> Iterator[Change]:
    """A stored text may have had anything under a key that was skipped."""
    before, after = (
        [key for f in side.fields.values() if not f.counted for key in (f.name, *f.was)]
        for side in (old, new)
    )
    for key in after:
        if key not in before:
            yield Change(subject, f"the key {shown(key)} is no longer ignored", YAML)


def _added(subject: str, field: Field, in_signature: int, old: Struct) -> Change:
    if field.counted:
        return Change(subject, "count field added", LAYOUT)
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
    old_numbers = {member.value for member in old.members.values()}
    for was, now in paired(old.members, new.members, lambda was, now: was.value == now.value):
        if was and now:
            name = f"{subject}.{shown(now.name)}"
            yield from naming(name, was, now)
            if was.value != now.value:
                yield Change(name, transition("value", str(was.value), str(now.value)), LAYOUT)
        elif now:
            is_reused = now.value in old_numbers
            text = "member added" + " with the number that another had" * is_reused
            yield Change(f"{subject}.{shown(now.name)}", text, LAYOUT * is_reused)
        elif was:
            yield Change(f"{subject}.{shown(was.name)}", "member removed", SOURCE | REFUSES)
