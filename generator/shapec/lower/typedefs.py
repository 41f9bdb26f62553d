"""The C definitions of constants and types."""

from __future__ import annotations

from collections.abc import Sequence

from shapec.lower import comments, literals, names, storage
from shapec.lower.cfunction import declare
from shapec.lower.initializers import Portable
from shapec.lower.section import Section
from shapec.lower.wrap import WIDTH, after, comment, fill, flat, macro, spread, wrap
from shapec.model.types import (
    BYTES,
    F64,
    VOID,
    Alias,
    Compound,
    Constant,
    Enum,
    Field,
    Item,
    Struct,
    Union,
)

Row = tuple[str, list[str]]  # a member's declaration, and the text of its comment


def _rows(rows: Sequence[Row], margin: str = "    ") -> str:
    """Members with their comments: each beside its member if all fit, and otherwise above."""
    column = max(len(code) for code, _ in rows)
    room = WIDTH - len(margin) - column - 9
    if all(not doc or (len(doc) == 1 and len(doc[0]) <= room) for _, doc in rows) and room > 0:
        return "\n".join(
            [f"{margin}{c:{column}} /**< {doc[0]} */" if doc else margin + c for c, doc in rows]
        )
    lines = []
    for code, doc in rows:
        lines += [comment(doc, margin=margin)] if doc else []
        lines += wrap(margin + code)
    return "\n".join(lines)


def documented(doc: Sequence[str], code: str) -> str:
    if len(doc) == 1 and len(code) + len(doc[0]) + 9 <= WIDTH and "\n" not in code:
        return f"{code} /**< {doc[0]} */"
    return f"{comment(doc)}\n{code}"


def _typedef_struct(name: str, doc: Sequence[str], members: str) -> str:
    return f"{comment(doc)}\ntypedef struct {name} {{\n{members}\n}} {name};"


def define_constant(section: Section, constant: Constant) -> None:
    value = constant.value
    text = literals.integer(value) if isinstance(value, int) else literals.scalar(F64, value)
    name = section.claim_macro(names.constant(constant), constant)
    code = macro(name, [f"    ({text})" if text[0] in "-(" else f"    {text}"])
    doc = comments.paragraphs(constant.doc) or [f"The constant `{constant.name}`."]
    section.header.append(f"{comment(doc)}\n{code}")


# ---- Enums, aliases and views --------------------------------------------------------------------


def define_enum(section: Section, enum: Enum) -> None:
    name = section.claim(names.type_name(enum), enum.union or enum)
    members = enum.members.values()
    is_counted = all(member.value == i for i, member in enumerate(members))
    rows = []
    for member in members:
        origin = enum.union.fields[member.name] if enum.union else member
        enumerator = section.claim(names.enumerator(enum, member), origin)
        code = f"{enumerator}," if is_counted else f"{enumerator} = {member.value},"
        rows.append((code, [] if enum.union else comments.paragraphs(member.doc)))
    if enum.union:
        doc = [f"The variant that a {names.type_name(enum.union)} holds."]
    else:
        doc = comments.paragraphs(enum.doc) or [f"The enum `{enum.name}`."]
    end = f"}} {name}; /**< 32 bits. */"  # Doxygen takes the first comment for the macro's
    section.header.append(f"{comment(doc)}\ntypedef SHAPEC_ENUM({name}) {{\n{_rows(rows)}\n{end}")


def define_alias(section: Section, alias: Alias) -> None:
    name, item = section.claim(names.type_name(alias), alias), alias.item
    facts = comments.sentences(comments.limits(item))
    if alias.default is not None:
        facts.append(f"Default: {comments.shown(item.type, alias.default)}.")
    doc = comments.with_facts(alias.doc, facts) or [f"The alias `{alias.name}`."]
    if names.is_inline_text(item):
        section.header.append(_typedef_struct(name, doc, _rows(_text_rows(item))))
    else:
        section.header.append(f"{comment(doc)}\ntypedef {names.type_name(item.type)} {name};")


def define_view(section: Section, type: Compound | Enum | Alias) -> None:
    element = names.type_name(type)
    name = section.claim(f"{element}_list", type)
    if isinstance(type, Alias) and not names.is_inline_text(type.item):
        code = f"typedef {names.list_type(type.item)} {name};"
    else:
        code = "\n    ".join(fill([f"typedef SHAPEC_LIST_OF({element})", f"{name};"]))
    section.header.append(documented(["A view of a list."], code))


def declare_early(name: str) -> str:
    return "\n".join(wrap(f"typedef struct {name} {name};"))


def define_entry(section: Section, owner: Compound, field: Field) -> None:
    name = section.claim(names.entry_type(owner, field), field)
    limits = comments.sentences(comments.limits(field.item))
    rows = [
        ("shapec_str key;", ["Unique within its map."]),
        (f"{names.item_type(field.item)} value;", [" ".join(limits) or "The key's value."]),
    ]
    doc = [f"An entry of `{names.member(field)}` in {names.type_name(owner)}."]
    section.header.append(_typedef_struct(name, doc, _rows(rows)))


# ---- Structs and unions --------------------------------------------------------------------------


def _text_rows(item: Item) -> list[Row]:
    assert item.length.capacity
    unit = "uint8_t" if item.type is BYTES else "char"
    return [
        (f"{unit} data[{literals.length(item.length.capacity)} + 1];", ["Ends in NUL."]),
        ("size_t size;", ["In bytes, without the NUL."]),
    ]


def _pair_rows(owner: Compound, field: Field, element: str) -> list[Row]:
    """The members of a list, map or text that has no named type; none for any other field."""
    count = ("size_t count;", ["How many there are."])
    if field.container == "map":
        return [(f"const struct {names.entry_type(owner, field)} *items;", ["By key."]), count]
    if field.container and field.length.capacity and not storage.is_plain_array(field):
        room = literals.length(field.length.capacity)
        return [(f"{element} items[{room}];", ["The first `count` are in use."]), count]
    if not field.container and names.is_inline_text(field.item) and not _is_named(field.item):
        return _text_rows(field.item)
    return []


def _is_named(item: Item) -> bool:
    return bool(item.alias and item.alias.item.length.capacity == item.length.capacity)


def _stored_type(field: Field, hidden: frozenset[str]) -> str:
    """The type of a member or of its elements, spelt so that no name in `hidden` hides it."""
    item = field.item
    is_view = field.container == "list" and not field.length.capacity
    name = names.list_type(item) if is_view else names.item_type(item)
    if name in hidden:
        if item.alias and not is_view and not names.is_inline_text(item):
            name = names.type_name(item.type)
        if isinstance(item.type, Enum) and not is_view:
            name = f"enum {name}"
        elif is_view or isinstance(item.type, Compound) or names.is_inline_text(item):
            name = f"struct {name}"
    return f"const {name} *" if item.pointer else name


def _member(owner: Compound, field: Field, name: str, hidden: frozenset[str]) -> str:
    type = _stored_type(field, hidden)
    if field.container or field.item.length.capacity:
        if rows := _pair_rows(owner, field, type):
            return f"struct {{ {rows[0][0]} {rows[1][0]} }} {name};"
        if field.length.capacity:
            return f"{type} {name}[{literals.length(field.length.capacity)}];"
    return declare(type, name) + ";"


def _type_doc(type: Compound) -> list[str]:
    facts = []
    if isinstance(type, Struct) and type.readonly:
        facts.append(f"Read-only: see {names.method(type, 'make')}().")
    if isinstance(type, Struct) and type.transparent:
        facts.append(f"Its YAML form is that of `{names.member(type.sole_field())}`.")
    if type.has_view:
        facts.append("Holds views: loading and cloning need an arena.")
    else:
        facts.append("Needs no arena.")
    doc = comments.with_facts(type.doc, facts)
    return comments.join_blocks(doc, comments.invariants(type))


def define_struct(section: Section, struct: Struct) -> None:
    for field in struct.fields.values():
        if field.optional:
            section.members.append((names.has_member(field), field))
        section.members.append((names.member(field), field))
    own = section.claim(names.type_name(struct), struct)
    if not section.is_printed:
        return
    hidden = frozenset([name for name, _ in section.members])

    rows: list[Row] = []
    for field in struct.fields.values():
        name = names.member(field)
        if field.optional:
            rows.append((f"bool {names.has_member(field)};", [f"Whether `{name}` is present."]))
        doc = comments.with_facts(field.doc, comments.field_facts(field))
        rows.append((_member(struct, field, name, hidden), doc))
    rows = rows or [("char unused_;", ["C has no empty structs."])]
    section.header.append(_typedef_struct(own, _type_doc(struct), _rows(rows)))


def _own_form(variant: Field) -> str:
    """What a variant is, if its union must name a type for it."""
    if variant.container == "map":
        return "map"
    if variant.container:
        return "" if not variant.length.capacity else "array" if variant.length.size else "list"
    return "text" if names.is_inline_text(variant.item) and not _is_named(variant.item) else ""


def variant_type(union: Union, variant: Field) -> str:
    """The type of a variant's member of `as`."""
    form = _own_form(variant)
    return names.variant_type(union, variant, form) if form else _stored_type(variant, frozenset())


def _define_variant_type(section: Section, union: Union, variant: Field, name: str) -> None:
    element = names.item_type(variant.item)
    doc = [f"What a {names.type_name(union)} holds as `{names.member(variant)}`."]
    if rows := _pair_rows(union, variant, element):
        section.header.append(_typedef_struct(name, doc, _rows(rows)))
    else:
        assert variant.length.size
        room = literals.length(variant.length.size)
        section.header.append(documented(doc, f"typedef {element} {name}[{room}];"))


def define_union(section: Section, union: Union) -> None:
    held = [variant for variant in union.fields.values() if variant.item.type is not VOID]
    section.members += [(names.member(variant), variant) for variant in union.fields.values()]
    hidden = frozenset([name for name, _ in section.members])

    rows: list[Row] = []
    for variant in held:
        name, form = names.member(variant), _own_form(variant)
        code = _member(union, variant, name, hidden)
        if form:
            type = section.claim(variant_type(union, variant), variant)
            _define_variant_type(section, union, variant, type)
            if type not in hidden:
                code = f"{type} {name};"
            elif form != "array":
                code = f"struct {type} {name};"
        facts = comments.field_facts(variant, variant=True)
        rows.append((code, comments.with_facts(variant.doc, facts)))

    members = _rows([(f"{names.type_name(union.kind)} kind;", ["The variant that is held."])])
    if rows:
        members += f"\n    union {{\n{_rows(rows, ' ' * 8)}\n    }} as; /**< By `kind`. */"
    name = section.claim(names.type_name(union), union)
    section.header.append(_typedef_struct(name, _type_doc(union), members))


def define_variants_macro(section: Section, union: Union) -> None:
    calls, x = [], "X"
    while x in map(names.member, union.fields.values()):
        x += "_"
    for variant in union.fields.values():
        arguments = (
            names.kind(union, variant),
            names.member(variant),
            variant_type(union, variant),
        )
        calls += wrap(f"    {x}({', '.join(arguments)})", WIDTH - 2)
    name = section.claim_macro(names.variants_macro(union), union)
    doc = comment(["Calls X(kind, member of `as`, type) for each variant."])
    section.header.append(f"{doc}\n{macro(f'{name}({x})', calls)}")


def define_init(section: Section, type: Compound) -> None:
    """T_INIT, and the constant data that it names."""
    own = names.type_name(type)
    writer = Portable(own)
    contents = flat(writer.compound(type, None))
    name = section.claim_macro(names.init_macro(type), type)
    section.initializer = name, contents
    code = macro(name, wrap(f"    {contents}", WIDTH - 2))

    data = writer.data
    if writer.names_a_later_variant:
        code = f"#ifdef __cplusplus\n#define {name} {names.initial(type)}\n#else\n{code}\n#endif"
        data.append((names.initial(type), f"const {own} {names.initial(type)}", name))
    section.header.append(f"/** Initializer: each field at its default, if it has one. */\n{code}")

    for name, declaration, value in data:
        section.claim(name, type)
        section.data.append("\n".join(wrap(f"extern {declaration};")))
        section.source.append("\n".join(spread(after(f"{declaration} = ", value), end=";")))
    section.inline += section.data
