"""The keys that say which names a file of values may use: `was` and `unknown_keys`."""

from __future__ import annotations

from typing import TypeVar

from shapec.check import forms
from shapec.check.scope import Scope
from shapec.model.types import Named, Struct
from shapec.read.nodes import Node, Scalar, Sequence
from shapec.read.scalars import quote

Part = TypeVar("Part", bound=Named)


def give_former_names(
    scope: Scope, parts: dict[str, Part], given: dict[Part, forms.Entries]
) -> None:
    """Sets `was` on the fields, variants or members of one type. No name may mean two of them."""
    faults = scope.faults
    former: dict[str, Node] = {}
    for part, entries in given.items():
        if "was" not in entries:
            continue
        names = entries["was"]
        if not isinstance(names, Sequence):
            forms.wrong_form(faults, names, '"was"', "a list", "such as [old_name]")
            continue
        for name in names.items:
            if not isinstance(name, Scalar) or forms.is_blank(name):
                forms.wrong_form(faults, name, "a former name", "text", "put it in quotes")
            elif name.text in parts:
                message = f"{quote(name.text)} cannot be a former name, as it is still in use"
                faults.add(name, message, notes=((parts[name.text].place, "it is defined here"),))
            elif name.text in former:
                message = f"the former name {quote(name.text)} is given twice"
                faults.add(name, message, notes=((former[name.text], "first given here"),))
            else:
                forms.check_name(faults, name)
                former[name.text] = name
                part.was += (name.text,)


def give_key_policy(scope: Scope, struct: Struct, node: Node) -> None:
    if not isinstance(node, Scalar) or node.text not in ("refuse", "ignore"):
        forms.wrong_form(scope.faults, node, '"unknown_keys"', "refuse or ignore")
    elif struct.transparent:
        message = 'a transparent struct has no keys, so it cannot have "unknown_keys"'
        scope.faults.add(node, message, "put it on the type of its field")
    else:
        struct.ignores_unknown_keys = node.text == "ignore"
