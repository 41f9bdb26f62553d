"""Finds fields that differ only in which type has them, so that their C is worked out once.

An operator set has many: most of TensorFlow's attributes are also those of another operator.
"""

from __future__ import annotations

from functools import cache
from operator import attrgetter

from shapec.model.types import Field, Named
from shapec.model.values import Value

# All that the model says of a field, so that a new attribute needs no mention here.
_described = attrgetter(
    "name", *{*Named.__annotations__, *Field.__annotations__} - {"place", "default"}
)
_first: dict[object, Field] = {}


@cache
def first_alike(field: Field) -> Field:
    """The first field that was seen with the same name and definition; perhaps this one."""
    first = _first.setdefault((_described(field), repr(field.default)), field)
    is_alike = first is field or (
        _is_spelt_alike(first.item, field.item)
        and _is_spelt_alike(first.length, field.length)
        and _is_spelt_alike(first.default, field.default)
    )
    return first if is_alike else field


def _is_spelt_alike(a: Value, b: Value) -> bool:
    """Of equal values. C shows 16 and 0x10 differently, and 0.0 and -0.0."""
    if a is b:
        return True
    if isinstance(a, tuple):
        return all(map(_is_spelt_alike, a, b))
    if isinstance(a, dict):
        return all(map(_is_spelt_alike, a.values(), b.values()))
    return repr(a) == repr(b) and getattr(a, "digits", "") == getattr(b, "digits", "")
