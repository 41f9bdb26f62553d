"""How a field's data is reached, and how it is passed.

A *path* is a C expression for a member or an element, such as `v->shape` or `v->items[i]`. A *base*
is what goes before a member's name, such as `v->`, `v->as.` or `made.`.
"""

from __future__ import annotations

from shapec.exhaustive import assert_never
from shapec.lower import literals, names
from shapec.model.types import Compound, Field, Item, Text


class Span:
    """The elements of a list, the entries of a map, or the bytes of a text."""

    def __init__(self, items: str, count: str, capacity: str = "") -> None:
        self.items = items
        self.count = count  # as stored; a size_t, or of its count field's type
        self.capacity = capacity  # what `count` may exceed in a value that is not valid
        self.length = f"shapec_clamp_({count}, {capacity})" if capacity else count  # safe to walk


def path_of(field: Field, base: str) -> str:
    return base + names.member(field)


def address(item: Item, path: str) -> str:
    """A pointer to the struct or union at `path`."""
    return path if item.pointer else path[1:] if path[0] == "*" else f"&{path}"


def is_plain_array(field: Field) -> bool:
    return field.storage in ("fixed_array", "counted_array")


def span(field: Field, base: str) -> Span:
    """A list or map."""
    path, length = path_of(field, base), field.length
    capacity = literals.length(length.capacity) if length.capacity else ""
    match field.storage:
        case "list_view" | "map" | "inline_list":
            return Span(f"{path}.items", f"{path}.count", capacity)
        case "fixed_array":
            return Span(path, capacity)
        case "counted_array":
            assert length.count_field
            return Span(path, path_of(length.count_field, base), capacity)
        case "single" | "pointer":
            raise AssertionError(f"{field.name} is no list or map")
        case _:
            assert_never(field.storage)


def text_span(item: Item, path: str) -> Span:
    capacity = item.length.capacity
    path = f"{path[1:]}->" if path[0] == "*" else f"{path}."
    return Span(f"{path}data", f"{path}size", literals.length(capacity) if capacity else "")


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
