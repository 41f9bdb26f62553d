"""Reads of stored data: fields, variants, elements and parameters."""

from __future__ import annotations

from collections.abc import Hashable

from shapec.evaluate.dump import member_names
from shapec.exhaustive import assert_never
from shapec.lower import literals, names, storage
from shapec.lower.expectations import holds_extern
from shapec.lower.rules import branches, integers, loops
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder
from shapec.lower.rules.conditions import flag, guarded, term_of
from shapec.lower.rules.operands import (
    I64_MAX,
    U64_MAX,
    Int,
    Operand,
    Place,
    Real,
    Ref,
    Seq,
    Str,
    Table,
    local,
    truth,
)
from shapec.lower.rules.tree import TRUE, Cond
from shapec.model.sizes import Sizes
from shapec.model.types import (
    BYTES,
    CSTRING,
    STRING,
    Bool,
    Compound,
    Dim,
    Enum,
    Field,
    Float,
    Integer,
    Item,
    Length,
    Pointer,
    Struct,
    Text,
    Union,
    Void,
)


def load(body: Builder, item: Item, place: Place, known: Cond = TRUE) -> Operand:
    """The item at `place`, which is there only if `known` holds. It is trusted to be valid."""
    type = item.type
    if isinstance(type, (Struct, Union)):
        if item.pointer:
            return Ref(type, pointee(place), known)
        return Ref(type, place, known, may_be_packed=item.foreign)
    if type is CSTRING:
        return _c_string(body, item, place, known)
    if isinstance(type, Text):
        size = _size(body, place.member("size", "len"), item.length, known)
        return Str(c.Member(place.code, "data"), _byte_type(type), size, known)
    if known is not TRUE:
        return branches.if_known(body, known, lambda: load(body, item, place), type, "value")
    match type:
        case Dim():
            return integers.dim(place, *bounds(item))
        case Integer():
            return integers.exact(
                _number(item, place), names.type_name(type), *bounds(item), place.term
            )
        case Enum():
            return _member(type, place._replace(code=_number(item, place)), *bounds(item))
        case Float():
            return Real(place.code, names.type_name(type))
        case Pointer():
            address = c.Cast("uintptr_t", place.code)
            return integers.exact(address, "uintptr_t", 0, U64_MAX, place.term)
        case Bool() | Void():
            return truth(flag(place.code, place.term))
    assert_never(type)


def _number(item: Item, place: Place) -> c.Expr:
    return (
        c.Cast(names.type_name(item.type), place.code) if storage.needs_cast(item) else place.code
    )


def _c_string(body: Builder, item: Item, place: Place, known: Cond) -> Str:
    room = item.length.capacity
    if room:
        length = c.call("shapec_length_in_", place.code, integers.number(room).code)
    else:
        length = c.call("shapec_length_of_", place.code)
    size = _size(body, Place(length, term_of(".", place.term, "len")), item.length, known)
    data = c.Cast("const char *", place.code) if item.foreign else place.code
    return Str(data, "char", size, known, has_no_nul=True)


def pointee(pointer: Place) -> Place:
    return Place(c.deref(pointer.code), pointer.term)


def _byte_type(type: Text) -> str:
    return "uint8_t" if type is BYTES else "char"


def bounds(item: Item) -> tuple[int, int]:
    """The least and the greatest known value of an integer, dim or enum."""
    type = item.type
    if isinstance(type, Enum):
        allowed = item.one_of or ((0, type.all_bits()) if type.is_flags else member_names(type))
        return min(allowed), max(allowed)
    assert isinstance(type, (Integer, Dim))
    low = max(item.min.value, type.low) if item.min else type.low
    high = item.max.value if item.max else type.high
    if item.one_of:
        low, high = max(low, min(item.one_of)), min(high, max(item.one_of))
    return low, max(low, high)


def _member(enum: Enum, place: Place, low: int, high: int) -> Int:
    value = integers.exact(place.code, names.type_name(enum), low, high, place.term)
    return value._replace(enum=enum)


def kind(union: Ref) -> Int:
    """The kind of a union that is known."""
    assert isinstance(union.type, Union)
    place = union.place.member("kind", "kind")
    return _member(union.type.kind, place, 0, len(union.type.fields) - 1)


def field_place(owner: Ref, field: Field) -> Place:
    place = owner.place
    if type(owner.type) is Union:
        place = Place(c.Member(place.code, "as"), place.term)
    return place.member(names.member(field), field)


def list_places(owner: Ref, field: Field) -> tuple[Place, Place | None]:
    """The elements of a list or map, and its count unless that is fixed."""
    place, count = field_place(owner, field), field.length.count_field
    match field.storage:
        case "inline_list" | "list_view" | "map":
            return Place(c.Member(place.code, "items"), place.term), place.member("count", "len")
        case "fixed_array" | "counted_array" | "counted_view":
            return place, field_place(owner, count) if count else None
        case "single" | "pointer":
            raise AssertionError(f"{field.name} is no list")
    assert_never(field.storage)


def field_of(body: Builder, owner: Ref, field: Field) -> Operand:
    """A field that is present, or a variant that is held."""
    known = body.simplify(owner.known)
    if not field.container:
        return load(body, field.item, field_place(owner, field), known)
    items, count = list_places(owner, field)
    size = _size(body, count, field.length, known)
    if field.container == "map":
        return Table(owner, field, items, size, known)
    seq = stored(body, field.item, items, size, known)
    if field.item.foreign and field.length.capacity:
        return seq._replace(
            may_be_packed=Sizes().of_item(field.item)[1] > 1 or holds_extern(field.item.type)
        )
    return seq


def parameter(body: Builder, field: Field, name: str, count: str) -> Operand:
    place = Place(name, field)
    if field.container:
        size = _size(body, Place(count, term_of(".", field, "len")), field.length, TRUE)
        return stored(body, field.item, place, size, TRUE)
    type = field.item.type
    by_pointer = (field.optional and type is not CSTRING) or isinstance(type, Compound)
    return load(body, field.item, pointee(place) if by_pointer else place)


def _element(items: Place, index: Int) -> Place:
    code = c.Index(items.code, integers.subscript(index))
    return Place(code, term_of("[]", items.term, index.term))


def stored(body: Builder, item: Item, items: Place, size: Int, known: Cond) -> Seq:
    seq = loops.indexed(
        body, item.type, size, lambda i: load(body, item, _element(items, i)), known
    )
    start, ctype = items.code, names.item_type(item)
    if item.foreign:
        start = c.call("SHAPEC_LEND", c.Literal(ctype), start)
    return seq._replace(array=(start, ctype))


def _size(body: Builder, place: Place | None, length: Length, known: Cond) -> Int:
    if length.size:
        return integers.number(length.size)
    assert place
    low = length.min.value if length.min else 0
    ctype, high = "size_t", length.max.value if length.max else I64_MAX
    if length.count_field:
        count = length.count_field.item
        least, most = bounds(count)
        ctype, low, high = names.type_name(count.type), max(low, least), min(high, most)
        place = place._replace(code=_number(count, place))
    size = integers.exact(place.code, ctype, min(low, high), high, place.term)
    size = size._replace(most=integers.number(limit) if (limit := length.most()) else None)
    return size if known is TRUE else integers.zeroed(body, size._replace(known=known), "count")


def pointed_to(type: Compound, pointer: str, term: Hashable) -> Ref:
    assert isinstance(type, (Struct, Union))
    return Ref(type, Place(c.deref(pointer), term))


def has(owner: Ref, field: Field) -> Cond:
    term = term_of("has", owner.place.term, field)
    if field.null_if_absent:
        pointer = field_place(owner, field).code
        return c.Atom(c.Binary(pointer, "!=", "NULL"), c.Binary(pointer, "==", "NULL"), term)
    return flag(c.Member(owner.place.code, names.has_member(field)), term)


def holds_variant(body: Builder, owner: Ref, variant: Field) -> Cond:
    assert isinstance(owner.type, Union)
    kinds = owner.type.kind
    return integers.holds(
        body, kind(owner), "==", integers.member(kinds, kinds.members[variant.name].value)
    )


def keys(body: Builder, table: Table) -> Seq:
    return _column(body, table, Item(STRING), "key")


def values(body: Builder, table: Table) -> Seq:
    return _column(body, table, table.field.item, "value")


def _column(body: Builder, table: Table, item: Item, member: str) -> Seq:
    def at(index: Int) -> Operand:
        return load(body, item, _element(table.items, index).member(member, member))

    return loops.indexed(body, item.type, table.size, at, table.known)


def value_beside(table: Table, key: Operand) -> Place | None:
    """The value of the entry that `key` was read from, which needs no search."""
    match key:
        case Str(data=c.Member(c.Member(c.Index(items) as entry, "key"))) if key.known is TRUE:
            return local(c.Member(entry, "value")) if items == table.items.code else None
    return None


def text_view(text: Str, type: Text) -> c.Expr:
    """`text` as a shapec_str or shapec_bytes; or as a cstring, if it ends in a NUL."""
    byte = _byte_type(type)
    data = text.data if text.pointee == byte else c.Cast(f"const {byte} *", text.data)
    if type is CSTRING:
        return data
    return c.call(f"{names.type_name(type)}_view_", data, integers.converted(text.size, "size_t"))


def find(body: Builder, table: Table, key: Str, known: Cond) -> str:
    """Names a pointer to the entry for `key`, which is NULL if there is none or not `known`."""
    entry, items = f"const {names.entry_type(table.owner.type, table.field)} *", table.items.code
    count, stride = integers.converted(table.size, "size_t"), c.Unary("sizeof", c.deref(items))
    call = c.call("shapec_map_find_", items, count, stride, text_view(key, STRING))
    return body.constant(entry, "entry", guarded(known, c.Cast(entry, call), "NULL"))


def text_literal(body: Builder, data: bytes) -> Str:
    size = integers.literal(len(data))
    if len(data) <= literals.LONGEST_STRING:
        return Str(c.Literal(literals.string(data)), "char", size, has_no_nul=0 not in data)
    array = c.Braces(tuple(map(c.number, data + b"\0")))
    return Str(body.constant("uint8_t", "text", array, static=True), "uint8_t", size)
