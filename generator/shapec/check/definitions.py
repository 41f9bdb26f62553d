"""A file's enums, aliases, structs and unions: all of them but rules, functions and examples."""

from __future__ import annotations

from shapec.check import c_keys, c_options, fields, forms, keys, loading
from shapec.check.containment import check_alias_size
from shapec.check.counts import link_counts
from shapec.check.defaults import Defaults
from shapec.check.enums import define_enum
from shapec.check.graph import chain, in_order
from shapec.check.scope import NamedType, Scope
from shapec.check.spelling import meant_key
from shapec.check.unions import define_union, included_unions
from shapec.evaluate.field_checks import meets_bounds
from shapec.model.types import (
    BUILTINS,
    CSTRING,
    POINTER,
    Alias,
    Compound,
    Enum,
    Field,
    Struct,
    Union,
)
from shapec.read.nodes import Mapping, Node, Scalar, Sequence
from shapec.read.scalars import is_null, quote

_CLASSES: dict[keys.Form, type[NamedType]] = {
    keys.STRUCT: Struct,
    keys.UNION: Union,
    keys.ENUM: Enum,
    keys.FLAGS: Enum,
    keys.ALIAS: Alias,
}


def check_types(
    scope: Scope, section: Node | None, defaults: Defaults
) -> dict[Struct | Union, forms.Entries]:
    """Defines each type, and gives the keys of the structs and unions for the later steps."""
    schema, faults = scope.schema, scope.faults
    aliases: dict[Alias, Node] = {}
    compounds: dict[Struct | Union, forms.Entries] = {}
    for name, node in forms.named(faults, section, '"types"', "type"):
        before = faults.setbacks
        form = _form_of(scope, name, node)
        defined = _CLASSES[form or keys.ENUM](name.text, name, schema)
        schema.types[name.text] = defined
        if form is None:
            faults.broken.add(defined)
        elif isinstance(defined, Alias):
            faults.broken.add(defined)  # until it is resolved
            aliases[defined] = node
        else:
            entries = forms.entries_of(faults, node, form)
            c_keys.give_doc_and_names(scope, defined, entries)
            if isinstance(defined, Enum):
                define_enum(scope, defined, entries)
            else:
                compounds[defined] = entries
                c_options.give_omissions(scope, defined, entries)
                parts = entries.get("fields" if form is keys.STRUCT else "variants")
                if not (parts is None or isinstance(parts, Mapping) or is_null(parts)):
                    faults.broken.add(defined)
        if faults.setbacks != before:
            faults.unsound.add(defined)
    if aliases:
        _define_aliases(scope, aliases, defaults)
    included = included_unions(scope, compounds)
    for compound in [*(c for c in compounds if c not in included), *included]:
        entries = compounds[compound]
        before = faults.setbacks
        if isinstance(compound, Struct):
            _define_struct(scope, compound, entries, defaults)
        else:
            define_union(scope, compound, entries.get("variants"), included.get(compound, []))
        if faults.setbacks != before:
            faults.unsound.add(compound)
    return compounds


def _form_of(scope: Scope, name: Scalar, node: Node) -> keys.Form | None:
    """Which kind of type this is, by the first key that tells."""
    faults = scope.faults
    forms.need_c_name(faults, name, "type", may_start_with_digit=True)
    if name.text in BUILTINS or name.text == "void":
        faults.add(name, f"{quote(name.text)} is a built-in type", "give this one another name")
    if not isinstance(node, Mapping):
        hint = "for a struct with no fields, write {fields: {}}"
        if isinstance(node, Sequence):
            hint = "for an enum, write {values: [...]}"
        elif not is_null(node):
            hint = f"for an alias, write {{type: {node.text}}}" if forms.is_word(node.text) else ""
        forms.wrong_form(faults, node, f"the type {quote(name.text)}", "a mapping", hint)
        return None
    written = forms.keys_of(node)
    for key in keys.KINDS:
        if key in written:
            return keys.KINDS[key]
    for key in written:
        meant = meant_key(key, keys.KINDS)
        if meant and meant_key(key, keys.KINDS[meant].keys) == meant:
            return keys.KINDS[meant]
    hint = 'add "fields" (a struct), "variants" (a union), "values" (an enum) or "type" (an alias)'
    if name.text in keys.STRUCT.keys or name.text in keys.KINDS:
        hint = "if it belongs to the type above, indent it further"
    faults.add(name, f"the type {quote(name.text)} does not say what kind it is", hint)
    return None


def _define_aliases(scope: Scope, aliases: dict[Alias, Node], defaults: Defaults) -> None:
    schema, faults = scope.schema, scope.faults

    def bases(node: Node) -> list[tuple[NamedType, Node]]:
        assert isinstance(node, Mapping)
        return [
            (schema.types[name], value)
            for key, value in node.pairs
            if isinstance(key, Scalar) and key.text == "type" and isinstance(value, Scalar)
            if (name := value.text.removeprefix(schema.stem + ".")) in schema.types
        ]

    def report_cycle(cycle: list[NamedType], place: Node) -> None:
        names = [alias.name for alias in cycle]
        faults.add(place, f"the alias {quote(names[0])} is defined by itself: {chain(names)}")

    edges: dict[NamedType, list[tuple[NamedType, Node]]]
    edges = {alias: bases(node) for alias, node in aliases.items()}
    for alias in in_order(edges, report_cycle):
        assert isinstance(alias, Alias)
        before = faults.setbacks
        field = Field(alias.name, alias.place)
        entries = fields.describe(scope, field, aliases[alias], keys.ALIAS)
        if entries and isinstance(field.item.type, Compound):
            hint = f"use {field.item.type.name} itself, or wrap it in a transparent struct"
            faults.add(entries["type"], "an alias cannot name a struct or union", hint)
        elif entries:
            defaults.give(field, entries, alias)
            alias.doc, alias.default, alias.c_exact = field.doc, field.default, field.c_exact
            alias.item, alias.spelling = field.item._replace(alias=alias), field.spelling
            check_alias_size(scope, alias)
        if faults.setbacks == before:
            faults.broken.remove(alias)


def _define_struct(
    scope: Scope, struct: Struct, entries: forms.Entries, defaults: Defaults
) -> None:
    faults = scope.faults
    before = faults.setbacks
    described = forms.by_name(faults, entries["fields"], '"fields"', "field")
    given: dict[Field, forms.Entries] = {}
    counted: dict[Field, str] = {}
    for text, (name, node) in described.items():
        field = struct.fields[text] = Field(text, name)
        own = given[field] = fields.describe(scope, field, node, keys.FIELD, described)
        if "size" in own and field.container == "list":
            count = fields.count_field_name(own["size"], described)
            if count is not None:
                counted[field] = count
    if counted:
        link_counts(scope, struct, counted, given)
    loading.give_former_names(scope, struct.fields, given)
    c_keys.give_extern(scope, struct, entries)
    if struct.extern and faults.setbacks == before:
        c_keys.check_extern_members(scope, struct)
    addresses = []
    for field, own in given.items():
        defaults.give(field, own, struct)
        if struct.extern and field not in faults.broken:
            field.item = field.item._replace(foreign=True)
        if field.optional:
            field.null_if_absent = _is_bare_pointer(struct, field)
        elif field.storage in ("fixed_array", "counted_array") and field.item.type is POINTER:
            addresses.append(field)
    if addresses and faults.setbacks == before:
        _leave_out_addresses(addresses)
    if len(entries) > 1:
        struct.readonly = bool(fields.flag(scope, entries, "readonly"))
        if fields.flag(scope, entries, "transparent") and faults.setbacks == before:
            _make_transparent(scope, struct, entries["transparent"], given)
        if "unknown_keys" in entries:
            loading.give_key_policy(scope, struct, entries["unknown_keys"])


def _leave_out_addresses(arrays: list[Field]) -> None:
    """An array of `pointer` is written only where nothing else would say how long it is."""
    for field in arrays:
        field.is_implied = field.default is None
    for field in arrays:
        if count := field.length.count_field:
            lists = [x for x in count.counted if not x.optional]
            gives_count = next((x for x in lists if not x.is_implied), lists[0])
            field.is_unwritten = field.is_implied and field is not gives_count
            if field is gives_count and not meets_bounds(count.item, 0):
                field.is_implied = False
        else:
            field.is_unwritten = True


def _is_bare_pointer(struct: Struct, field: Field) -> bool:
    item = field.item
    if field.container:
        return field.storage == "counted_view"
    if item.type is CSTRING:
        return not item.length.capacity
    return item.pointer and struct.extern is not None


def _make_transparent(
    scope: Scope, struct: Struct, place: Node, given: dict[Field, forms.Entries]
) -> None:
    written = [field for field in struct.fields.values() if not field.counted]
    if len(written) != 1:
        message = f"a transparent struct has one field, but {struct.name} has {len(written)}"
        scope.faults.add(place, message, "its YAML form is that of the field; count fields aside")
    elif written[0].optional:
        hint = f"make the fields of type {struct.name} optional instead"
        message = "a transparent struct's field cannot be optional"
        scope.faults.add(given[written[0]]["optional"], message, hint)
    elif not written[0].is_written():
        scope.faults.add(place, "a pointer is never written, so it cannot be a struct's YAML form")
    else:
        struct.transparent = True
