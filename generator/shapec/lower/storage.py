"""How a field's data is reached, and how it is passed.

A *path* is a C expression for a member or an element, such as `v->shape` or `v->items[i]`. A *base*
is what goes before a member's name, such as `v->`, `v->as.` or `made.`.
"""

from __future__ import annotations

from shapec.lower import literals, names
from shapec.model.types import BYTES, Compound, Field, Item, Text


class Span:
    """The elements of a list, the entries of a map, or the bytes of a text."""

    def __init__(self, items: str, count: str, capacity: str = "") -> None:
        self.items = items
        self.count = count  # as stored; a size_t, or of its count field's type
        self.capacity = capacity  # what `count` may exceed in a value that is not valid

    def clamped(self) -> str:
        return f"shapec_clamp_({self.count}, {self.capacity})" if self.capacity else self.count


def path_of(field: Field, base: str) -> str:
    return base + names.member(field)


def address(item: Item, path: str) -> str:
    """A pointer to the struct or union at `path`."""
    return path if item.pointer else path[1:] if path[0] == "*" else f"&{path}"


def is_plain_array(field: Field) -> bool:
    length = field.length
    return length.capacity is not None and bool(length.size or length.count_field)


def span(field: Field, base: str) -> Span:
    """A list or map."""
    path, length = path_of(field, base), field.length
    if length.capacity is None:
        return Span(f"{path}.items", f"{path}.count")
    if length.count_field:
        return Span(path, path_of(length.count_field, base), literals.length(length.capacity))
    if length.size:
        return Span(path, literals.length(length.size))
    return Span(f"{path}.items", f"{path}.count", literals.length(length.capacity))


def text_span(item: Item, path: str) -> Span:
    capacity = item.length.capacity
    path = f"{path[1:]}->" if path[0] == "*" else f"{path}."
    return Span(f"{path}data", f"{path}size", literals.length(capacity) if capacity else "")


def text_view(item: Item, path: str) -> str:
    """The text at `path` as a shapec_str or shapec_bytes."""
    if not names.is_inline_text(item):
        return path
    text = text_span(item, path)
    maker = "shapec_bytes_view_" if item.type is BYTES else "shapec_str_view_"
    return f"{maker}({text.items}, {text.clamped()})"


def as_argument(item: Item) -> Item:
    """`item` as a parameter carries it: text is a view."""
    if isinstance(item.type, Text) and names.is_inline_text(item):
        return item._replace(length=item.length._replace(capacity=None))
    return item


def value_param(item: Item, name: str) -> str:
    if isinstance(item.type, Compound):
        return f"const {names.type_name(item.type)} *{name}"
    return f"{names.value_type(item)} {name}"


def params(field: Field, name: str, count: str) -> list[str]:
    """The declarations that carry a field's value or an argument. See `names.Scope.params`."""
    if field.container:
        return [f"const {names.item_type(field.item)} *{name}", f"size_t {count}"]
    return [value_param(field.item, name)]


def nullable_param(item: Item, name: str) -> str:
    """The declaration of an argument that may be absent, which is then NULL."""
    return f"const {names.value_type(item)} *{name}"
