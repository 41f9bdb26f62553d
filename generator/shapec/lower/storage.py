"""How a field's data is reached, and how it is passed.

A *path* is a C expression for a member or an element, such as `v->shape` or `v->items[i]`. A *base*
is what goes before a member's name, such as `v->`, `v->as.` or `made.`.
"""

from __future__ import annotations

from shapec.exhaustive import assert_never
from shapec.lower import literals, names
from shapec.model.types import CSTRING, POINTER, Compound, Enum, Field, Integer, Item


class Span:
    """The elements of a list, the entries of a map, or the bytes of a text."""

    def __init__(self, items: str, count: str, capacity: str = "", length: str = "") -> None:
        self.items = items
        self.count = count  # as stored; a size_t, or of an unsigned count field's type
        self.capacity = capacity  # what `count` may exceed in a value that is not valid
        # Safe to walk, even in such a value:
        self.length = length or (f"shapec_clamp_({count}, {capacity})" if capacity else count)


def path_of(field: Field, base: str) -> str:
    return base + names.member(field)


def presence(field: Field, base: str) -> str:
    """What is true if an optional field is present: its flag, or its pointer."""
    return base + (names.has_member(field) or names.member(field))


def scalar(item: Item, path: str) -> str:
    """The number, enum or address at `path`, as the schema's type, whichever a header gave it."""
    if item.foreign and item.type is POINTER:
        return f"shapec_unconst_({path})"
    return f"({names.type_name(item.type)}){path}" if needs_cast(item) else path


def needs_cast(item: Item) -> bool:
    """Whether a header may hold it as a plain char, or an enum as an integer."""
    type = item.type
    return item.foreign and (
        isinstance(type, Enum) or (isinstance(type, Integer) and type.bits == 8)
    )


def member_name(enum: Enum, value: str) -> str:
    """The call that gives the name of an enum's value."""
    cast = f"({names.declared_type(enum)})" if enum.extern and enum.base else ""
    return f"{names.method(enum, 'name')}({cast}{value})"


def address(item: Item, path: str) -> str:
    """A pointer to the struct or union at `path`, to pass to a function that reads it."""
    if item.foreign and not item.pointer:
        return f"SHAPEC_ALIGNED({names.type_name(item.type)}, {path})"
    return path if item.pointer else path[1:] if path[0] == "*" else f"&{path}"


def span(field: Field, base: str) -> Span:
    """A list or map."""
    path, length = path_of(field, base), field.length
    capacity = literals.length(length.capacity) if length.capacity else ""
    match field.storage:
        case "list_view" | "map" | "inline_list":
            return Span(f"{path}.items", f"{path}.count", capacity)
        case "fixed_array":
            return Span(path, capacity)
        case "counted_array" | "counted_view":
            assert length.count_field
            counter = length.count_field.item
            count = scalar(counter, path_of(length.count_field, base))
            assert isinstance(counter.type, Integer)
            size = f"(uint64_t){count}" if counter.type.signed else count
            if capacity:
                return Span(path, size, capacity)
            cast = "(int64_t)" if counter.type.bits == 64 and not counter.type.signed else ""
            return Span(path, size, "", f"shapec_extent_({path}, {cast}{count})")
        case "single" | "pointer":
            raise AssertionError(f"{field.name} is no list or map")
        case _:
            assert_never(field.storage)


def text_span(item: Item, path: str) -> Span:
    capacity = item.length.capacity
    if item.type is CSTRING:
        data = f"(const char *){path}" if item.foreign else path
        if not capacity:
            return Span(data, f"shapec_length_of_({path})")
        room = literals.length(capacity)
        size = f"shapec_length_in_({path}, {room}"
        return Span(data, f"{size} + 1)", room, f"{size})")
    path = f"{path[1:]}->" if path[0] == "*" else f"{path}."
    return Span(f"{path}data", f"{path}size", literals.length(capacity) if capacity else "")


def as_argument(item: Item) -> Item:
    """`item` as a parameter carries it: text is a view."""
    if item.foreign or names.is_inline_text(item):
        return item._replace(length=item.length._replace(capacity=None), foreign=False)
    return item


def value_param(item: Item, name: str) -> str:
    if isinstance(item.type, Compound):
        return f"const {names.type_name(item.type)} *{name}"
    return names.declaration(names.value_type(item), name)


def params(field: Field, name: str, count: str) -> list[str]:
    """The declarations that carry a field's value or an argument. See `names.Scope.params`."""
    if field.container:
        return [f"const {names.item_type(field.item)} *{name}", f"size_t {count}"]
    return [value_param(field.item, name)]


def is_nullable(item: Item) -> bool:
    """Whether an argument is a pointer as it is, so that it needs no other to be absent."""
    return isinstance(item.type, Compound) or item.type is CSTRING


def nullable_param(item: Item, name: str) -> str:
    """The declaration of an argument that may be absent, which is then NULL."""
    if is_nullable(item):
        return value_param(item, name)
    return f"const {names.value_type(item)} *{name}"
