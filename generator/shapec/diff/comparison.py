"""Pairs the definitions of two schemas and of their imports, and carries breaks to their users."""

from collections.abc import Iterator

from shapec.diff.changes import BEHAVIOUR, SOURCE, YAML, Change, Link, Pair, paired, transition
from shapec.diff.domains import short
from shapec.diff.field_changes import field_changes
from shapec.diff.lost_names import lost_names
from shapec.diff.rule_changes import function_changes
from shapec.diff.type_changes import kind_change, kind_word, type_changes
from shapec.evaluate.dump import dump_type
from shapec.lower import names
from shapec.model.types import (
    BYTES,
    Alias,
    Compound,
    Constant,
    Definition,
    Enum,
    Field,
    Function,
    Schema,
    Struct,
    Union,
)
from shapec.model.values import Value

_Declared = Struct | Union | Enum
_Type = _Declared | Alias


def compare(old: list[Schema], new: list[Schema]) -> list[Change]:
    """Each side is a schema's imports and then itself, or nothing if there is no such file."""
    changes = _Comparison(old, new).changes()
    if not any(change.breaks & SOURCE for change in changes):
        changes += lost_names(old, new)
    return changes


class _Comparison:
    def __init__(self, old: list[Schema], new: list[Schema]) -> None:
        # A file's label is "" for the one that was named, so that its stem plays no part.
        self._labels = {s: "" if s is side[-1] else s.stem for side in (old, new) for s in side}
        self._old = {self._labels[schema]: schema for schema in old}
        self._new = {self._labels[schema]: schema for schema in new}
        self._within: dict[Pair, list[Change]] = {}

    def changes(self) -> list[Change]:
        found = [
            *self._file_changes(),
            *self._section_changes("constants"),
            *self._section_changes("types"),
            *self._section_changes("functions"),
        ]
        flags = self._carry(found)
        settled = [_settled(change, flags) for change in found]
        return [change for change in settled if change.is_break() or not change.only_if_broken]

    def _file_changes(self) -> Iterator[Change]:
        for label, schema in (self._old | self._new).items():
            was, now = self._old.get(label), self._new.get(label)
            subject = f"{schema.stem}.yaml"
            if was and now:
                yield from _setting_changes(subject, was, now)
            elif label and now:
                yield Change(subject, "now imported")
            elif label:
                yield Change(subject, "no longer imported", SOURCE)  # nor is its header included

    def _section_changes(self, section: str) -> Iterator[Change]:
        old, new = (
            {
                (label, name): definition
                for label in sorted(side)
                for name, definition in getattr(side[label], section).items()
            }
            for side in (self._old, self._new)
        )
        strays = {name: (label, name) for label, name in old if (label, name) not in new}
        former = {key: key if key in old else strays.pop(key[1], None) for key in new}
        kept = set(former.values())
        for key, was in old.items():
            if key not in kept:
                # A stored file may hold any struct or union. One in a former import still loads.
                is_lost = isinstance(was, Compound) and key[0] in ("", *self._new)
                breaks = SOURCE | YAML * is_lost
                yield Change(self._subject(was), f"{_noun(was)} removed", breaks)
        for key, now in new.items():
            if (old_key := former[key]) is not None:
                yield from self._definition_changes(old[old_key], now)
            elif key[0] in self._old or not key[0]:
                yield Change(self._subject(now), f"{_noun(now)} added")

    def _subject(self, definition: Definition) -> str:
        label = self._labels[definition.schema]
        owner = definition.owner if isinstance(definition, Function) else None
        return ".".join(filter(None, (label, owner.name if owner else "", definition.name)))

    def _definition_changes(self, old: Definition, new: Definition) -> Iterator[Change]:
        subject = self._subject(new)
        if self._labels[old.schema] != self._labels[new.schema]:
            breaks = SOURCE * (old.schema.prefix != new.schema.prefix)
            yield Change(subject, f"moved from {old.schema.stem}.yaml", breaks)
        if old.c_exact != new.c_exact and isinstance(old, _Type) and isinstance(new, _Type):
            breaks = SOURCE * (names.type_name(old) != names.type_name(new))
            yield Change(subject, transition("c_exact", old.c_exact, new.c_exact), breaks)

        if isinstance(old, Constant) and isinstance(new, Constant):
            yield from _constant_changes(subject, old, new)
        elif isinstance(old, Function) and isinstance(new, Function):
            yield from self._changes_within((old, new))
        elif isinstance(old, Alias) and isinstance(new, Alias):
            yield from _alias_changes(subject, old, new)
        elif isinstance(old, _Declared) and isinstance(new, _Declared):
            yield from self._changes_within((old, new))
            yield from self._method_changes(old, new)
        else:
            yield kind_change(subject, old, new)

    def _method_changes(self, old: Compound | Enum, new: Compound | Enum) -> Iterator[Change]:
        before, after = (
            side.functions if isinstance(side, Compound) else {} for side in (old, new)
        )
        for was, now in paired(before, after):
            if was and now:
                yield from self._definition_changes(was, now)
            elif now:
                yield Change(self._subject(now), f"{_noun(now)} added")
            elif was:
                yield Change(self._subject(was), f"{_noun(was)} removed", SOURCE)

    def _changes_within(self, pair: Pair) -> list[Change]:
        """Also of two types with different names, where one has taken the other's place."""
        if pair not in self._within:
            old, new = pair
            subject = self._subject(new)
            if isinstance(old, Function) and isinstance(new, Function):
                self._within[pair] = list(function_changes(subject, old, new))
            else:
                assert isinstance(old, _Declared)
                assert isinstance(new, _Declared)
                self._within[pair] = list(type_changes(subject, old, new))
        return self._within[pair]

    def _carry(self, found: list[Change]) -> dict[Pair, int]:
        """All the flags of each pair, through any chain or cycle of types and calls."""
        flags: dict[Pair, int] = {}
        users: dict[Pair, list[tuple[Pair, Link]]] = {}
        waiting = [link.pair for change in found for link in change.links]
        while waiting:
            if (pair := waiting.pop()) not in flags:
                flags[pair] = 0
                for change in self._changes_within(pair):
                    flags[pair] |= change.breaks
                    for link in change.links:
                        users.setdefault(link.pair, []).append((pair, link))
                        waiting.append(link.pair)
        waiting = [pair for pair in flags if flags[pair]]
        while waiting:
            pair = waiting.pop()
            for user, link in users.get(pair, ()):
                if flags[pair] & link.when and link.gives & ~flags[user]:
                    flags[user] |= link.gives
                    waiting.append(user)
        return flags


def _settled(change: Change, flags: dict[Pair, int]) -> Change:
    breaks = change.breaks
    for link in change.links:
        breaks |= link.gives if flags[link.pair] & link.when else 0
    return change._replace(breaks=breaks)


def _setting_changes(subject: str, old: Schema, new: Schema) -> Iterator[Change]:
    if old.prefix != new.prefix:
        yield Change(subject, transition("prefix", old.prefix, new.prefix), SOURCE)
    if old.c.inline != new.c.inline:
        yield Change(subject, f"functions {'now' if new.c.inline else 'no longer'} inline")
    if old.c.own_export != new.c.own_export:
        # Without the old macro, a library with hidden symbols may no longer link.
        text = transition("export", old.c.own_export or None, new.c.own_export or None)
        yield Change(subject, text, SOURCE * bool(old.c.own_export))
    for header in old.c.include:
        if header not in new.c.include:
            yield Change(subject, f"no longer includes {header}", SOURCE)
    for header in new.c.include:
        if header not in old.c.include:
            yield Change(subject, f"now includes {header}")


def _constant_changes(subject: str, old: Constant, new: Constant) -> Iterator[Change]:
    if repr(old.value) != repr(new.value):
        (was_type, was), (now_type, now) = _described(old.value), _described(new.value)
        breaks = BEHAVIOUR | SOURCE * (was_type != now_type)
        yield Change(subject, transition("value", short(was), short(now)), breaks)


def _described(value: Value) -> tuple[object, str]:
    """What decides a constant's C type, and its text."""
    if isinstance(value, tuple):
        parts = [_described(element) for element in value]
        return {type for type, _ in parts}, f"[{', '.join(text for _, text in parts)}]"
    if isinstance(value, bytes):
        return bytes, dump_type(BYTES, value)
    return float if isinstance(value, float) else int, str(value)


def _alias_changes(subject: str, old: Alias, new: Alias) -> Iterator[Change]:
    """An alias has no T_INIT: the fields that use it have lines of their own."""
    before, after = (Field.holding(x.item, x.name, x.place) for x in (old, new))
    before.default, after.default = old.default, new.default
    for change in field_changes(subject, before, after):
        yield change.recast(lambda flags: flags & ~BEHAVIOUR)


def _noun(definition: Definition) -> str:
    is_relation = isinstance(definition, Function) and definition.returns is None
    return "relation" if is_relation else kind_word(definition)
