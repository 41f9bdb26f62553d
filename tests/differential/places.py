"""What a random expression can read, and the sort of each."""

from typing import NamedTuple

from shapec.model import types as t


class Place(NamedTuple):
    """Something to read. In its text, `#` stands for an index and `$` for a key."""

    text: str
    sort: object
    field: t.Field | None = None  # if it is stored
    guard: str = ""  # holds if it can be read


def sort_of(field):
    sort = sort_of_type(field.item.type)
    return (field.container, sort) if field.container else sort


def sort_of_type(kind):
    if isinstance(kind, (t.Integer, t.Dim, t.Float)):
        return "float" if isinstance(kind, t.Float) else "int"
    if kind is t.CSTRING:
        return "string"
    return kind.name if isinstance(kind, t.Builtin) else kind


def places_in(place, depth=2):
    """A place, and those within it."""
    yield place
    text, sort, field, guard = place
    if isinstance(sort, tuple):
        step = "[#]" if sort[0] == "list" else "[$]"
        yield from places_in(Place(text + step, sort[1], field, guard), depth)
    elif isinstance(sort, t.Compound) and depth:
        dot = "" if text == "self" else f"{text}."
        if isinstance(sort, t.Union):
            yield Place(f"{dot}kind", sort.kind, None, guard)
        for name, part in sort.fields.items():
            test = f'{dot}kind == "{name}"' if isinstance(sort, t.Union) else guard
            test = f"{dot}{name} is not None" if part.optional else test
            if part.item.type is not t.VOID:
                inner = Place(dot + name, sort_of(part), part if field else None, test)
                yield from places_in(inner, depth - 1)
