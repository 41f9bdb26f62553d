"""Reads of stored data: fields, variants, elements and parameters."""

from __future__ import annotations

from shapec.evaluate.dump import member_names
from shapec.lower import literals, names, storage
from shapec.lower.rules import forms, integers
from shapec.lower.rules.body import Body
from shapec.lower.rules.conds import TRUE, Cond, flag, operand
from shapec.lower.rules.statements import Declare
from shapec.lower.rules.values import I64_MAX, Int, Operand, Real, Ref, Seq, Str, Table, truth
from shapec.lower.rules.walks import indexed
from shapec.model.types import (
    BYTES,
    DIM,
    STRING,
    Compound,
    Dim,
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


def load(body: Body, item: Item, path: str, known: Cond = TRUE) -> Operand:
    """The item at `path`, which is there only if `known` holds. It is trusted to be valid."""
    type = item.type
    if isinstance(type, (Struct, Union)):
        return Ref(type, path, item.pointer, known)
    if isinstance(type, Text):
        text = storage.text_span(item, path)
        pointee = "uint8_t" if type is BYTES else "char"
        return Str(text.items, pointee, _size(body, text.count, item.length, known), known)
    if known is not TRUE:
        return forms.if_known(body, known, lambda: load(body, item, path), type, "value")
    if isinstance(type, (Integer, Dim)):
        low, high = bounds(item)
        if type is DIM:
            return integers.dim(path, low, high)
        return integers.exact(path, names.type_name(type), low, high)
    if isinstance(type, Enum):
        return enumerated(type, path, *bounds(item))
    if isinstance(type, Float):
        return Real(path, names.type_name(type))
    return truth(flag(path))


def bounds(item: Item) -> tuple[int, int]:
    """The least and the greatest known value of an integer, dim or enum."""
    type = item.type
    if isinstance(type, Enum):
        allowed = item.one_of or member_names(type)
        return min(allowed), max(allowed)
    assert isinstance(type, (Integer, Dim))
    low = max(item.min.value, type.low) if item.min else type.low
    high = item.max.value if item.max else type.high
    if item.one_of:
        low, high = max(low, min(item.one_of)), min(high, max(item.one_of))
    return low, max(low, high)


def enumerated(enum: Enum, text: str, low: int, high: int) -> Int:
    return Int(text, names.type_name(enum), low, high, (low, high), enum=enum)


def kind(union: Ref) -> Int:
    """The kind of a union that is known."""
    assert isinstance(union.type, Union)
    return enumerated(union.type.kind, union.prefix + "kind", 0, len(union.type.fields) - 1)


def field_of(body: Body, owner: Ref, field: Field) -> Operand:
    """A field that is present, or a variant that is held."""
    base = owner.prefix + ("as." if isinstance(owner.type, Union) else "")
    known = body.simplify(owner.known)
    if not field.container:
        return load(body, field.item, storage.path_of(field, base), known)
    span = storage.span(field, base)
    size = _size(body, span.count, field.length, known)
    if field.container == "map":
        return Table(owner, field, span.items, size, known)
    return stored(body, field.item, span.items, size, known)


def parameter(body: Body, field: Field, name: str, count: str) -> Operand:
    if field.container:
        size = _size(body, count, field.length, TRUE)
        return stored(body, field.item, name, size, TRUE)
    path = f"*{name}" if field.optional and not isinstance(field.item.type, Compound) else name
    return load(body, storage.as_argument(field.item)._replace(pointer=True), path)


def stored(body: Body, item: Item, items: str, size: Int, known: Cond) -> Seq:
    def at(index: Int) -> Operand:
        return load(body, item, f"{items}[{integers.subscript(index)}]")

    return indexed(body, item.type, size, at, known)._replace(array=(items, names.item_type(item)))


def _size(body: Body, text: str, length: Length, known: Cond) -> Int:
    if length.size:
        return integers.number(length.size)
    low = length.min.value if length.min else 0
    ctype, high = "size_t", length.max.value if length.max else I64_MAX
    if length.count_field:
        count = length.count_field.item
        least, most = bounds(count)
        ctype, low, high = names.type_name(count.type), max(low, least), min(high, most)
    size = integers.exact(text, ctype, min(low, high), high)
    return size if known is TRUE else integers.zeroed(body, size._replace(known=known), "count")


def pointed_to(type: Compound, pointer: str) -> Ref:
    assert isinstance(type, (Struct, Union))
    return Ref(type, pointer, pointer=True)


def has(owner: Ref, field: Field) -> Cond:
    return flag(owner.prefix + names.has_member(field))


def holds_variant(body: Body, owner: Ref, variant: Field) -> Cond:
    assert isinstance(owner.type, Union)
    kinds = owner.type.kind
    return integers.holds(
        body, kind(owner), "==", integers.member(kinds, kinds.members[variant.name].value)
    )


def keys(body: Body, table: Table) -> Seq:
    return _column(body, table, Item(STRING), "key")


def values(body: Body, table: Table) -> Seq:
    return _column(body, table, table.field.item, "value")


def _column(body: Body, table: Table, item: Item, member: str) -> Seq:
    def at(index: Int) -> Operand:
        return load(body, item, f"{table.items}[{integers.subscript(index)}].{member}")

    return indexed(body, item.type, table.size, at, table.known)


def text_view(text: Str, type: Text) -> str:
    """`text` as a shapec_str or shapec_bytes."""
    pointee = "uint8_t" if type is BYTES else "char"
    data = text.data if text.pointee == pointee else f"(const {pointee} *){text.data}"
    return f"{names.type_name(type)}_view_({data}, {integers.converted(text.size, 'size_t')})"


def find(body: Body, table: Table, key: Str, known: Cond) -> str:
    """Names a pointer to the entry for `key`, which is NULL if there is none or not `known`."""
    entry = f"const {names.entry_type(table.owner.type, table.field)} *"
    count = integers.converted(table.size, "size_t")
    args = f"{table.items}, {count}, sizeof *{table.items}, {text_view(key, STRING)}"
    call = f"({entry})shapec_map_find_({args})"
    return body.constant(
        entry, "entry", call if known is TRUE else f"{operand(known)} ? {call} : NULL"
    )


def text_literal(body: Body, data: bytes) -> Str:
    size = integers.literal(len(data))
    if len(data) <= literals.LONGEST_STRING:
        return Str(literals.string(data), "char", size)
    name = body.name("text")
    body.emit(Declare(name, f"static const uint8_t {name}[]", f"{{{', '.join(map(str, data))}}}"))
    return Str(name, "uint8_t", size)
