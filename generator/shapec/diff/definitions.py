"""Changes within one struct, union or enum."""

from __future__ import annotations

from collections.abc import Iterator

from shapec.diff.changes import LAYOUT, SOURCE, YAML, Change, naming, paired, shown, transition
from shapec.diff.fields import field_changes, type_words
from shapec.diff.rules import rule_changes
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
            yield from rule_changes(subject, "invariant", old.invariants, new.invariants)

    def _union_changes(self, subject: str, old: Union, new: Union) -> Iterator[Change]:
        is_as_before = True
        for was, now in paired(old.fields, new.fields, _is_alike):
            is_as_before = is_as_before and was is not None and now is not None
            if was and now:
                name = f"{subject}.{shown(now.name)}"
                yield from naming(name, was, now)
                before, after = old.kind.members[was.name].value, new.kind.members[now.name].value
                if before != after:
                    yield Change(name, transition("kind", str(before), str(after)), LAYOUT)
                yield from field_changes(name, was, now)
            elif now:
                is_reused = new.kind.members[now.name].value < len(old.fields)
                text = "variant added" + " with the kind that another had" * is_reused
                yield Change(f"{subject}.{shown(now.name)}", text, LAYOUT * is_reused)
            elif was:
                yield Change(f"{subject}.{shown(was.name)}", "variant removed", SOURCE | YAML)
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


def kind_change(subject: str, old: object, new: object) -> Change:
    text = f"changed from {kind_word(old)} to {kind_word(new)}"
    return Change(subject, text, SOURCE | LAYOUT | (0 if _has_same_names(old, new) else YAML))


def _has_same_names(old: object, new: object) -> bool:
    """Whether each member of an enum is now a void variant, which is written the same way."""
    if not isinstance(old, Enum) or not isinstance(new, Union) or new.invariants:
        return False
    return all(name in new.fields and new.fields[name].item.type is VOID for name in old.members)


def _is_alike(old: Field, new: Field) -> bool:
    return type_words(old) == type_words(new) and _has_same_role(old, new)


def _struct_changes(subject: str, old: Struct, new: Struct) -> Iterator[Change]:
    if old.readonly != new.readonly:
        yield Change(subject, "now readonly" if new.readonly else "no longer readonly", SOURCE)
    if old.transparent != new.transparent:
        text = "now transparent" if new.transparent else "no longer transparent"
        yield Change(subject, text, YAML)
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
                is_refused = bool(now.counted) or now.is_required()
                yield Change(name, text, in_signature | YAML * is_refused)
            yield from field_changes(name, was, now, in_signature)
        elif now:
            yield _added(f"{subject}.{shown(now.name)}", now, in_signature, old)
        elif was:
            breaks = SOURCE | LAYOUT | YAML * (not was.counted)
            yield Change(f"{subject}.{shown(was.name)}", "field removed", breaks)
    kept = {was: now for was, now in pairs if was and now}
    order = [kept[was] for was in old.fields.values() if was in kept]
    if order != list(kept.values()):
        text = f"fields reordered: {', '.join(shown(field.name) for field in kept.values())}"
        is_signed = [f for f in order if not f.counted] != [
            f for f in kept.values() if not f.counted
        ]
        yield Change(subject, text, LAYOUT | in_signature * is_signed)


def _has_same_role(old: Field, new: Field) -> bool:
    return bool(old.counted) == bool(new.counted)


def _added(subject: str, field: Field, in_signature: int, old: Struct) -> Change:
    if field.counted:
        return Change(subject, "count field added", LAYOUT)
    if field.optional:
        return Change(subject, "optional field added", LAYOUT | in_signature)
    if field.default is None:
        return Change(subject, "required field added", LAYOUT | in_signature | YAML)
    # A default list has one length, which older lists must now share.
    count = field.length.count_field
    is_tied = count is not None and any(other.name in old.fields for other in count.counted)
    return Change(subject, "field added, with a default", LAYOUT | in_signature | YAML * is_tied)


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
            yield Change(f"{subject}.{shown(was.name)}", "member removed", SOURCE | YAML)
