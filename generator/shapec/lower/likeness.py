"""Tells which fields differ only in which type has them, so that their C is worked out once.

An operator set has many: most of TensorFlow's attributes are also those of another operator.
"""

from __future__ import annotations

from operator import attrgetter

from shapec.model.types import Field, Named
from shapec.model.values import Value

# All that the model says of a field, so that a new attribute needs no mention here.
_described = attrgetter("name", *{*Named.__annotations__, *Field.__annotations__} - {"default"})


def key(field: Field) -> object:
    """Equal for fields that have the same name and definition, but for how numbers are spelt."""
    return _described(field), repr(field.default)


def is_spelt_alike(a: Field, b: Field) -> bool:
    """Of fields with equal keys. C shows 16 and 0x10 differently, and 0.0 and -0.0."""
    return _same(a.item, b.item) and _same(a.length, b.length) and _same(a.default, b.default)


def _same(a: Value, b: Value) -> bool:
    if a is b:
        return True
    if isinstance(a, tuple):
        return all(map(_same, a, b))
    if isinstance(a, dict):
        return all(map(_same, a.values(), b.values()))
    return repr(a) == repr(b) and getattr(a, "digits", "") == getattr(b, "digits", "")
