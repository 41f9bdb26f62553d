"""The keys that speak of C itself: `extern`, `c_name` and `c_exact`."""

from __future__ import annotations

import re

from shapec.check import forms
from shapec.check.scope import Scope
from shapec.model.types import BYTES, STRING, Enum, Field, Named, Struct
from shapec.read.scalars import quote


def identifier(scope: Scope, entries: forms.Entries, key: str) -> str | None:
    """A whole C identifier or, under `c_name`, a part of one."""
    faults, is_part = scope.faults, key == "c_name"
    with faults:
        name = forms.scalar(faults, entries[key], f'"{key}"', "a name")
        noun = "C member" if is_part else "C identifier"
        forms.need_c_name(faults, name, noun, may_start_with_digit=is_part)
        forms.check_name(faults, name)
        return name.text
    return None


def give_doc_and_names(scope: Scope, named: Named, entries: forms.Entries) -> None:
    if "doc" in entries:
        named.doc = forms.text(scope.faults, entries, "doc")
    if "c_name" in entries:
        named.c_name = identifier(scope, entries, "c_name")
    if "c_exact" in entries:
        named.c_exact = identifier(scope, entries, "c_exact")


def give_extern(scope: Scope, defined: Struct | Enum, entries: forms.Entries) -> None:
    faults = scope.faults
    if "extern" not in entries:
        return
    with faults:
        node = forms.scalar(faults, entries["extern"], '"extern"', "a C type")
        forms.check_name(faults, node)
        tags = "enum" if isinstance(defined, Enum) else "struct|union"
        text = " ".join(node.text.split())
        found = re.fullmatch(rf"(?:(?:{tags}) )?([A-Za-z_]\w*)", text, re.ASCII)
        if not found or found[1] in ("true", "false", "null", "struct", "union", "enum"):
            hint = f'write the name of its typedef, or "{tags.partition("|")[0]} NAME"'
            raise faults.add(node, f"{quote(node.text)} does not name such a C type", hint)
        if "c_exact" in entries:
            hint = '"extern" is its C name already'
            faults.add(entries["c_exact"], '"c_exact" cannot go with "extern"', hint)
        defined.extern = text
        if not any(schema.c.include for schema in scope.schema.with_imports()):
            hint = "add a line such as c: {include: [a.h]}"
            raise scope.unknown(node, f"no header is named that could declare {text}", hint)


def check_extern_members(scope: Scope, defined: Struct | Enum) -> None:
    """Reports the members of an extern type that no header could declare."""
    faults = scope.faults
    members = defined.fields if isinstance(defined, Struct) else defined.members
    for member in members.values():
        if not (member.c_exact or forms.is_identifier(member.c_name or member.name)):
            message = f"{defined.extern} cannot have a member named {quote(member.name)}"
            faults.add(member.place, message, 'give its name in the header as "c_exact"')
        elif isinstance(member, Field) and member not in faults.broken:
            _check_layout(scope, member)
    if len(members) > 1 and (defined.extern or "").startswith("union "):
        message = f"the members of {defined.extern} overlap, so only one can be listed"
        faults.add(list(members.values())[1].place, message)


def _check_layout(scope: Scope, field: Field) -> None:
    length = field.length
    if field.container == "map":
        what, hint = "a map", "describe its entries as a list of structs"
    elif field.container and not (length.count_field or (length.size and length.capacity)):
        what = "a list that keeps its own length"
        hint = 'give an array its "size"; give a pointer its count there, with "view: true"'
    elif field.item.type is STRING:
        what, hint = "a string", 'write cstring for a char *, and add "max_size: N" for char[N + 1]'
    elif field.item.type is BYTES:
        what, hint = "bytes", 'write list(u8), with a "size"'
    else:
        return
    message = f"an extern struct cannot hold {what}, whose layout is shapec's own"
    scope.faults.add(field.place, message, hint)
