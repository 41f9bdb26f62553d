"""What T_validate, T_equal and T_hash share: where they go, how they count depth, and parts."""

from __future__ import annotations

from typing import Literal

from shapec.model.types import Compound, Field, Struct, Type, is_flags
from shapec.model.values import MAX_DEPTH

_MOST_INLINE_FIELDS = 16
# Optimizers take more than linear time and memory in a function's length, callees included.
_MOST_FIELDS_AT_ONCE = 64
FIELDS_IN_A_PART = 32
_MOST_ON_THE_STACK = 128  # bytes


def is_deep(type: Type | Compound) -> bool:
    """Whether a value of `type` could nest past the limit, so that walks must count their depth."""
    return isinstance(type, Compound) and (type.depth is None or type.depth > MAX_DEPTH)


def is_large(type: Compound) -> bool:
    """Whether a temporary copy of a value is worth avoiding."""
    return type.size > _MOST_ON_THE_STACK


def linkage_of(type: Compound) -> Literal["inline", "extern"]:
    """Where the walks over a type go. It rests on no other type's fields, to keep diffs small."""
    return "extern" if len(type.fields) > _MOST_INLINE_FIELDS or is_deep(type) else "inline"


def _levels(type: Compound, field: Field) -> int:
    """How many of YAML's mappings and lists lie between a value and the items of its field."""
    return (not (isinstance(type, Struct) and type.transparent)) + bool(field.container)


def depth_within(type: Compound, field: Field) -> str:
    """The depth of a field's items, where their walk counts it."""
    if not is_deep(field.item.type):
        return ""
    return f"depth + {_levels(type, field)}" if _levels(type, field) else "depth"


def reach(type: Compound) -> int:
    """How far a deep type can nest before it comes to another that counts its own depth."""
    most = 0
    for field in type.fields.values() if is_deep(type) else ():
        inner = field.item.type
        below = (
            inner.depth if isinstance(inner, Compound) and not is_deep(inner) else is_flags(inner)
        )
        most = max(most, _levels(type, field) + (below or 0))
    return most


def parts(type: Compound) -> dict[str, slice]:
    """The fields that each helper walks, by its name's suffix; none unless there are very many."""
    count = len(type.fields)
    if count <= _MOST_FIELDS_AT_ONCE:
        return {}
    starts = enumerate(range(0, count, FIELDS_IN_A_PART))
    return {f"_part{number}_": slice(start, start + FIELDS_IN_A_PART) for number, start in starts}
