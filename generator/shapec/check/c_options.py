"""A schema's `c` key, and a type's `omit`: what shapes the output."""

from __future__ import annotations

from shapec.check import fields, forms, keys
from shapec.check.c_keys import identifier
from shapec.check.scope import Scope
from shapec.model.types import Compound, COptions, Schema
from shapec.phrases import listing
from shapec.read.nodes import Node
from shapec.read.scalars import is_null, quote
from shapec.suggest import did_you_mean

# What C leaves undefined in a header's name, or would end it at.
_NOT_IN_HEADER = ('"', "'", "\\", "<", ">", "??", "//", "/*")


def give_options(scope: Scope, node: Node) -> None:
    faults = scope.faults
    before = faults.setbacks
    with faults:
        entries = {} if is_null(node) else forms.entries_of(faults, node, keys.C)
        headers = []
        for item in forms.items(faults, entries.get("include"), '"include"'):
            with faults:
                headers.append(_header(scope, item))
        export = ("export" in entries and identifier(scope, entries, "export")) or ""
        scope.schema.c = COptions(
            include=tuple(dict.fromkeys(headers)),
            omit=_omitted(scope, entries.get("omit")),
            inline=fields.flag(scope, entries, "inline") is not False,
            export=export,
            own_export=export,
        )
    if faults.setbacks != before:
        scope.schema.c = scope.schema.c._replace(include=("",))  # so no extern type is blamed too


def export_imports(schemas: list[Schema]) -> None:
    """Callers of an exported schema link against its imports too, as against the runtime."""
    for schema in reversed(schemas):  # each before its imports
        for imported in schema.imports if schema.c.export else ():
            imported.c = imported.c._replace(export=imported.c.export or "SHAPEC_API")


def _header(scope: Scope, node: Node) -> str:
    text = forms.scalar(scope.faults, node, "a header", "a file's name").text
    is_system = text.startswith("<") and text.endswith(">")
    name = text[1:-1] if is_system else text
    if not name.strip() or not name.isprintable() or any(s in name for s in _NOT_IN_HEADER):
        hint = 'write its path with "/", as a.h or <a.h>'
        raise scope.faults.add(node, f"C cannot #include {quote(text)}", hint)
    return text if is_system else f'"{name}"'


def give_omissions(scope: Scope, compound: Compound, entries: forms.Entries) -> None:
    node = entries.get("omit")
    if "c" in entries and not is_null(entries["c"]):
        with scope.faults:
            within = forms.entries_of(scope.faults, entries["c"], keys.TYPE_C).get("omit")
            if node and within:
                scope.faults.add(within, f'{compound.name} has "omit" twice', "keep one of them")
            node = node or within
    compound.omit = _omitted(scope, node) if node else scope.schema.c.omit


def _omitted(scope: Scope, node: Node | None) -> frozenset[str]:
    faults, found = scope.faults, set()
    for item in forms.items(faults, node, '"omit"'):
        with faults:
            word = forms.scalar(faults, item, 'an item of "omit"', "a name").text
            if word not in keys.OMISSIBLE:
                hint = did_you_mean(word, keys.OMISSIBLE) or f"it takes {listing(keys.OMISSIBLE)}"
                raise faults.add(item, f'"omit" cannot leave out {quote(word)}', hint)
            found.add(word)
    return frozenset(found)
