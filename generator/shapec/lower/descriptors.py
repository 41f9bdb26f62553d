"""The tables from which the runtime clones, binds, reads and writes a type."""

from __future__ import annotations

from collections.abc import Iterable

from shapec.lower import checks, literals, names
from shapec.lower.initializers import Initializers
from shapec.lower.section import Section
from shapec.lower.typedefs import documented
from shapec.lower.wrap import WIDTH, Braces, fill, flat, spread, wrap
from shapec.model.types import (
    F64,
    STRING,
    VOID,
    Compound,
    Enum,
    Field,
    Float,
    Integer,
    Item,
    Length,
    Struct,
    Text,
    Union,
)

_MOST_UNSORTED = 16  # names that the runtime searches one by one


def _row(parts: list[str], end: str = ",") -> str:
    line = f"    {{{', '.join(parts)}}}{end}"
    if len(line) <= WIDTH:
        return line
    first = f"    {{{', '.join(parts[:-1])},"
    if len(first) <= WIDTH and len(parts[-1]) <= WIDTH - 7:  # as `wrap` would, but sooner
        return f"{first}\n     {parts[-1]}}}{end}"
    return "\n".join(wrap(line))


def _table(declaration: str, rows: Iterable[list[str]]) -> str:
    body = "\n".join([_row(row) for row in rows])
    return f"static const {declaration}[] = {{\n{body}\n}};"


def _length(length: Length) -> list[str]:
    parts = [f"SHAPEC_ROOM({literals.length(length.capacity)})"] if length.capacity else []
    if length.size:
        parts.append(f"SHAPEC_SIZE({literals.length(length.size)})")
    elif length.max and length.max != length.capacity:
        parts.append(f"SHAPEC_MAX_SIZE({literals.length(length.max)})")
    if length.min:
        parts.append(f".min = {literals.length(length.min)}")
    return parts


def _item_limits(item: Item) -> list[str]:
    type, parts = item.type, []
    member = "f64" if isinstance(type, Float) else "i64"
    if isinstance(type, Integer) and not type.signed:
        member = "u64"
    for macro, bound in (("MIN", item.min), ("MAX", item.max)):
        if bound:
            value = literals.scalar(F64 if member == "f64" else type, bound.value, bound.constant)
            parts.append(f"SHAPEC_{macro}({member}, {value})")
    if item.one_of is not None:
        listed = STRING if isinstance(type, Text) else type
        values = ", ".join([flat(Initializers().value(listed, value)) for value in item.one_of])
        parts.append(f"SHAPEC_ONE_OF({names.type_name(listed)}, {checks.choices(item)}, {values})")
    if isinstance(type, Text) and (text := _length(item.length)):
        parts.append(f".text = {{{', '.join(text)}}}")
    return parts


def _counter(owner: Compound, field: Field) -> str:
    return f"{names.type_name(owner)}_{names.word(field)}_field_"


def _field(owner: Compound, field: Field, base: str) -> list[str]:
    item, own = field.item, names.type_name(owner)
    type, name = item.type, literals.name(field.name)
    if type is VOID:
        return [f"SHAPEC_VOID({name})"]
    table = names.descriptor(type)
    row = [f"SHAPEC_AT({name}, {own}, {base}{names.member(field)})", f"&{table}"]

    limits = _item_limits(item)
    if field.container:
        row.append("SHAPEC_MAP" if field.container == "map" else "SHAPEC_LIST")
        if extent := _length(field.length):
            limits.append(f".list = {{{', '.join(extent)}}}")
        if field.length.count_field:
            limits.append(f".counter = &{_counter(owner, field.length.count_field)}")
    elif item.pointer:
        row.append("SHAPEC_POINTER")
    if field.optional:
        row.append(f"SHAPEC_OPTIONAL({own}, {names.has_member(field)})")
    elif field.default is not None:
        row.append("SHAPEC_DEFAULT")
    return [*row, f"SHAPEC_LIMITS({', '.join(limits)})"] if limits else row


def _define(
    section: Section, type: Compound | Enum, parts: list[str], keys: list[tuple[str, str]]
) -> None:
    """The descriptor itself. `keys` pairs each name with what a search for it gives."""
    own = names.type_name(type)
    if len(keys) > _MOST_UNSORTED:
        index = section.claim(f"{own}_by_name_", type)
        ordered = [key for _, key in sorted(keys, key=lambda pair: pair[0].encode())]
        lines = spread(Braces(ordered, f"static const int32_t {index}[] = "), end=";")
        section.source.append("\n".join(lines))
        parts.append(f".by_name = {index}")
    name = section.claim(names.descriptor(type), type)
    lines = fill([f"{part}," for part in parts], "    ")
    if max(map(len, lines)) > WIDTH:
        lines = [line for full in lines for part in full.split("\n") for line in wrap(part)]
    section.source.append("\n".join([f"const shapec_type {name} = {{", *lines, "};"]))
    section.header.append(documented(["For reflection."], f"extern const shapec_type {name};"))


def describe_enum(section: Section, enum: Enum) -> None:
    table = section.claim(f"{names.type_name(enum)}_members_", enum)
    members = sorted(enum.members.values(), key=lambda member: member.value)
    keys = [(member.name, names.enumerator(enum, member)) for member in members]
    rows = [[f"SHAPEC_NAME({literals.name(name)})", enumerator] for name, enumerator in keys]
    section.source.append(_table(f"shapec_member {table}", rows))
    _define(section, enum, [f"SHAPEC_MEMBERS({literals.name(enum.name)}, {table})"], keys)


def describe(section: Section, type: Compound) -> None:
    own, is_union = names.type_name(type), isinstance(type, Union)
    parts = [f"SHAPEC_{'UNION' if is_union else 'STRUCT'}({literals.name(type.name)}, {own})"]
    listed = []
    for field in type.fields.values():
        if field.counted:
            name = section.claim(_counter(type, field), field)
            row = _row(_field(type, field, ""), ";")
            section.source.append(f"static const shapec_field {name} =\n{row}")
        else:
            listed.append(field)
    if listed:
        table = section.claim(f"{own}_fields_", type)
        if section.is_printed:
            rows = [_field(type, field, "as." if is_union else "") for field in listed]
            section.source.append(_table(f"shapec_field {table}", rows))
        parts.append(f"SHAPEC_FIELDS({table})")

    if any(field.optional or field.default is not None for field in listed):
        cast, macro = f".initial = &(const {own})", names.init_macro(type)
        parts.append(cast + ("" if len(cast + macro) < WIDTH - 4 else "\n        ") + macro)
    if type.invariants:
        section.claim(f"{own}_any_invariants_", type)
        section.source.append(f"SHAPEC_DEFINE_INVARIANTS({own})")
        parts.append(f"SHAPEC_INVARIANTS({own})")
    if isinstance(type, Struct) and type.transparent:
        parts.append(".is_transparent = true")
    if type.has_view:
        parts.append(".has_view = true")
    keys = [(f.name, names.kind(type, f) if is_union else str(i)) for i, f in enumerate(listed)]
    _define(section, type, parts, keys)
