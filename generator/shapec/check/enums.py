"""Enums and sets of flags: the integer that holds each, and the numbers of its members."""

from __future__ import annotations

import re
from collections.abc import Iterable

from shapec.check import c_keys, forms, keys, loading
from shapec.check.constants import number
from shapec.check.scope import Scope
from shapec.check.spelling import respell_type
from shapec.model.types import BUILTINS, I32, SOFT_BUILTINS, U32, Enum, Integer, Member
from shapec.read.nodes import Mapping, Node, Scalar, Sequence
from shapec.read.scalars import is_null, quote


def define_enum(scope: Scope, enum: Enum, entries: forms.Entries) -> None:
    faults = scope.faults
    before = faults.setbacks
    enum.is_flags = "flags" in entries
    c_keys.give_extern(scope, enum, entries)
    with faults:
        if "base" in entries:
            enum.base = _base(scope, entries["base"])
        elif sized := re.fullmatch(r"(u?)int(8|16|32|64)_t", enum.extern or ""):
            enum.base = _integer((sized[1] or "i") + sized[2])
        elif enum.is_flags and not enum.extern:
            enum.base = U32
        _define_members(scope, enum, entries["flags" if enum.is_flags else "values"])
    if enum.extern:
        c_keys.check_extern_members(scope, enum)
    if not enum.members and faults.setbacks == before:
        noun = "set of flags" if enum.is_flags else "enum"
        faults.add(enum.place, f"the {noun} {quote(enum.name)} has no members", "add one at least")
    if faults.setbacks != before:
        faults.broken.add(enum)


def _integer(name: str) -> Integer | None:
    found = (BUILTINS | SOFT_BUILTINS).get(name)
    return found if isinstance(found, Integer) else None


def _base(scope: Scope, node: Node) -> Integer:
    name = forms.scalar(scope.faults, node, '"base"', "an integer type").text
    base = _integer(name)
    if base is None:
        hint = respell_type(name) or "such as u8 or i64"
        raise forms.wrong_form(scope.faults, node, '"base"', "an integer type", hint)
    return base


def _define_members(scope: Scope, enum: Enum, node: Node) -> None:
    faults = scope.faults
    base = enum.base or (U32 if enum.is_flags else I32)
    by_value: dict[int, Member] = {}
    following: int | None = int(enum.is_flags)  # None after a faulty number
    given_keys: dict[Member, forms.Entries] = {}
    for name, written in _members(scope, node, '"flags"' if enum.is_flags else '"values"'):
        member = enum.members[name.text] = Member(name.text, name)
        implied, following = following, None
        with faults:
            given: Node | None = written
            if isinstance(written, Mapping):
                entries = given_keys[member] = forms.entries_of(faults, written, keys.MEMBER)
                c_keys.give_doc_and_names(scope, member, entries)
                given = entries.get("value")
            elif isinstance(written, Scalar) and _is_prose(written.text):
                hint = "to describe it, write {doc: ...}"
                raise forms.wrong_form(faults, written, quote(name.text), "a number", hint)
            if given is not None and not is_null(given):
                member.value = number(scope, given, base, "value").value
                if enum.is_flags and (member.value <= 0 or member.value.bit_count() != 1):
                    message = f"a flag is one bit, but {quote(name.text)} is {member.value:#x}"
                    raise faults.add(given, message, "write its mask, such as 0x1, 0x2 or 0x4")
            elif implied is None:
                continue
            elif implied > base.high:
                message = f"{quote(name.text)} would be {implied}, past {base.name}"
                raise faults.add(name, message, 'give the type a wider "base"')
            else:
                member.value = implied
            other = by_value.setdefault(member.value, member)
            if other is not member:
                message = f"{quote(name.text)} and {quote(other.name)} are both {member.value}"
                raise faults.add(name, message, notes=((other.place, "the other is here"),))
            following = member.value * 2 if enum.is_flags else member.value + 1
    loading.give_former_names(scope, enum.members, given_keys)


def _is_prose(text: str) -> bool:
    words = text.split()[:2]
    return len(words) == 2 and all(word.isalpha() and word not in ("if", "not") for word in words)


def _members(scope: Scope, node: Node, key: str) -> Iterable[forms.Pair]:
    if isinstance(node, Sequence):
        pairs: list[tuple[Node, Node]] = []
        for item in node.items:
            if isinstance(item, Mapping):
                hint = f'to give numbers or docs, make {key} a mapping, with no "- "'
                forms.wrong_form(scope.faults, item, "an enum member", "a name", hint)
            else:
                pairs.append((item, Scalar.at(item, "")))
        node = forms.with_pairs(node, pairs)
    elif isinstance(node, Scalar) and not is_null(node):
        hint = "such as [red, green]"
        forms.wrong_form(scope.faults, node, key, "a list or a mapping", hint)
        return []
    return forms.named(scope.faults, node, key, "member")
