"""The description of a field, variant, parameter, alias or result: its type and its keys."""

from __future__ import annotations

from collections.abc import Collection
from typing import Literal

from shapec.check import c_keys, constraints, forms, keys
from shapec.check.constraints import LENGTH_KEYS
from shapec.check.scope import Reported, Scope
from shapec.check.spelling import bundled_hint, respell_type
from shapec.model.types import (
    BUILTINS,
    DIM,
    NO_LENGTH,
    POINTER,
    SOFT_BUILTINS,
    VOID,
    Alias,
    Compound,
    Field,
    Item,
    Text,
)
from shapec.read import locate
from shapec.read.nodes import Mapping, Node, Scalar, Sequence
from shapec.read.scalars import ScalarError, is_null, quote, read_bool
from shapec.suggest import did_you_mean

Container = Literal["list", "map"] | None

_PLAIN = {name: Item(builtin) for name, builtin in {**BUILTINS, "void": VOID}.items()}
_BESIDE_FIELDS = ("invariants", "relations", "functions", "examples")
_CANNOT_BE = {"list": (keys.ALIAS, keys.RESULT), "map": (keys.ALIAS, keys.RESULT, keys.PARAMETER)}


def describe(
    scope: Scope, field: Field, node: Node, form: keys.Form, siblings: Collection[str] = ()
) -> forms.Entries:
    """Fills in `field`, but for its default and count field, and gives the keys that it has.

    If its type is faulty, the field is broken and there are no keys. `siblings` are the
    fields that its `size` may name.
    """
    faults = scope.faults
    try:
        if field.name in _BESIDE_FIELDS and form is keys.FIELD and not _has_type(node):
            message = f'"{field.name}" stands among the fields, and has no type'
            raise faults.add(field.place, message, 'line it up with "fields"')
        entries = {}
        if type(node) is Mapping:
            entries = forms.entries_of(faults, node, form)
            c_keys.give_doc_and_names(scope, field, entries)
            node = entries["type"]
        _give_type(scope, field, node, form)
    except Reported:
        faults.give_up(field)
        return {}
    if len(entries) > 1:
        _constrain(scope, field, entries, form, siblings)
    item = field.item
    if field.container or item.pointer:
        field.choose_storage()
    elif item.type is POINTER and form is keys.FIELD:
        field.optional, field.default = False, 0  # NULL already stands for an absent one
    elif form is keys.PARAMETER and item.length.capacity:
        field.item = item._replace(length=item.length._replace(capacity=None))
    return entries


def _has_type(node: Node) -> bool:
    return "type" in forms.keys_of(node) if isinstance(node, Mapping) else isinstance(node, Scalar)


def flag(scope: Scope, entries: forms.Entries, key: str) -> bool | None:
    """True or false, or None if it is not given."""
    if key in entries:
        node = entries[key]
        with scope.faults:
            try:
                return read_bool(forms.scalar(scope.faults, node, f'"{key}"', "true or false").text)
            except ScalarError:
                forms.wrong_form(scope.faults, node, f'"{key}"', "true or false")
    return None


def _give_type(scope: Scope, field: Field, node: Node, form: keys.Form) -> None:
    faults = scope.faults
    if type(node) is not Scalar or (is_null(node) and not scope.type(node.text, node)):
        hint = "for a variant that holds nothing, write void" if form is keys.VARIANT else ""
        if isinstance(node, Sequence):
            hint = "write list(T) for a list, or define an enum for a choice of names"
        elif isinstance(node, Mapping):
            hint = 'define it under "types", and write its name here'
        raise forms.wrong_form(faults, node, f"the type of {form.noun}", "a type's name", hint)
    field.spelling = text = node.text
    container: Container = None
    if text[-1:] == ")":
        outer, _, inner = map(str.strip, text[:-1].partition("("))
        if outer in ("list", "map") and inner and "," not in inner:
            container, text = "list" if outer == "list" else "map", inner
            if form in _CANNOT_BE[outer]:
                hint = f'wrap the {outer} in a struct with "transparent: true"'
                raise faults.add(node, f"{form.noun} cannot be a {outer}", hint)
    item = _PLAIN.get(text) or _named(scope, node, text, container)
    if item.type is VOID and (container or form is not keys.VARIANT):
        raise faults.add(node, "only a union's variant can be void")
    field.container, field.item = container, item


def _named(scope: Scope, node: Scalar, name: str, container: Container) -> Item:
    found = scope.type(name, node)
    if found is not None:
        return found.item if isinstance(found, Alias) else Item(found)
    if name in SOFT_BUILTINS:
        return Item(SOFT_BUILTINS[name])
    place = locate(node, node.text.rindex(name), len(name)) if container else node
    if container and name.replace(" ", "").startswith(("list(", "map(")):
        hint = 'wrap the inner one in a struct with "transparent: true"'
        raise scope.faults.add(place, "an element cannot be a list or a map", hint)
    message = f"there is no type {quote(name)}"
    if name in scope.names("constants"):
        message = f"{quote(name)} is a constant, not a type"
    hint = (
        scope.import_hint("types", name)
        or respell_type(name)
        or did_you_mean(
            name, [*scope.names("types", qualified="." in name), *BUILTINS, *SOFT_BUILTINS]
        )
        or bundled_hint(name)
    )
    raise scope.unknown(place, message, hint)


def _constrain(
    scope: Scope, field: Field, entries: forms.Entries, form: keys.Form, siblings: Collection[str]
) -> None:
    faults = scope.faults
    has_length = "size" in entries or "min_size" in entries or "max_size" in entries
    has_bound = "min" in entries or "max" in entries or "above" in entries or "below" in entries
    if has_bound:
        is_element = field.container is not None
        field.item = constraints.with_bounds(scope, field.item, entries, is_element=is_element)
    if has_length or "view" in entries:
        with faults:
            _lay_out(scope, field, entries, form, siblings)
    if "one_of" in entries or ((has_bound or has_length) and field.item.one_of):
        with faults:
            field.item = constraints.with_one_of(
                scope, field.item, entries.get("one_of"), entries["type"]
            )
    if "broadcast" in entries and flag(scope, entries, "broadcast"):
        field.broadcast = field.container == "list"
        if not field.broadcast:
            kind = "a map" if field.container else field.item.type.name
            faults.add(entries["broadcast"], f'"broadcast" is for lists, not for {kind}')
    if "optional" in entries and flag(scope, entries, "optional"):
        field.optional = True
        if "default" in entries:
            hint = "a field with a default is never absent, so keep only one of them"
            faults.add(entries["optional"], '"optional" cannot go with "default"', hint)
            del entries["default"]
        elif field.item.type is DIM and not field.container:
            hint = 'null already stands for an unknown dim; write "default: unknown"'
            faults.add(entries["optional"], "a dim cannot be optional", hint)


def _lay_out(
    scope: Scope, field: Field, entries: forms.Entries, form: keys.Form, siblings: Collection[str]
) -> None:
    """Applies `view` and the length keys."""
    faults, item = scope.faults, field.item
    view = flag(scope, entries, "view")
    is_text = not field.container and isinstance(item.type, Text)
    if not field.container and not is_text:
        for key in LENGTH_KEYS:
            if key in entries:
                hint = f"for several of them, write list({item.type.name})"
                if key != "size" and isinstance(item.type, constraints.NUMERIC):
                    hint = f'to bound the value, write "{key.removesuffix("_size")}"'
                message = f'"{key}" is for text, lists and maps, not for {item.type.name}'
                faults.add(entries[key], message, hint)
        if view and not isinstance(item.type, Compound):
            message = f'"view" is for text, lists, structs and unions, not for {item.type.name}'
            raise faults.add(entries["view"], message)
        if view and form is not keys.PARAMETER:
            field.item = item._replace(pointer=True)
        return
    size = entries.get("size")
    if size and count_field_name(size, siblings) is not None:
        if field.container != "list":
            hint = 'write "max_size"; text and maps keep their own length'
            raise faults.add(entries["size"], "only a list can take its size from a field", hint)
        return
    if type(size) is Scalar and (hint := _count_field_hint(scope, size, siblings)):
        raise scope.unknown(size, f"there is no count field or constant {quote(size.text)}", hint)
    before = faults.setbacks
    inline = not view and field.container != "map" and form is not keys.PARAMETER
    length = constraints.length_of(
        scope, item.length if is_text else NO_LENGTH, entries, inline=inline
    )
    if is_text:
        field.item = item._replace(length=length)
    else:
        field.length = length
    if view is False and not length.capacity and faults.setbacks == before:
        if field.container == "map" or form is keys.PARAMETER:
            noun = "a map" if field.container == "map" else "a parameter's list or text"
            raise faults.add(entries["view"], f"{noun} is always a view")
        raise faults.add(entries["view"], "only bounded data can be inline", 'add "max_size"')


def count_field_name(size: Node, siblings: Collection[str]) -> str | None:
    """The field of the struct at hand that `size` names, if it names one."""
    if type(size) is Scalar and size.text in siblings:
        return None if size.text.isdigit() and not size.style else size.text
    return None


def _count_field_hint(scope: Scope, size: Scalar, siblings: Collection[str]) -> str:
    """The field that a `size` which names nothing was most likely meant to name."""
    if not forms.is_identifier(size.text) or scope.constant(size.text, size):
        return ""
    return did_you_mean(size.text, siblings)
