"""`==` in three-valued logic, where None is unknown."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator

from shapec.evaluate.budget import Budget
from shapec.model.exprs import ExprType, MapOf
from shapec.model.types import DIM, Field, Struct, Union
from shapec.model.values import UNKNOWN_DIM, Value

BYTES_PER_STEP = 4096


def conjunction(truths: Iterable[bool | None]) -> bool | None:
    """The `and` of them, which stops at the first that is false."""
    result: bool | None = True
    for truth in truths:
        if truth is None:
            result = None
        elif not truth:
            return False
    return result


def disjunction(truths: Iterable[bool | None]) -> bool | None:
    """The `or` of them, which stops at the first that is true."""
    result: bool | None = False
    for truth in truths:
        if truth is None:
            result = None
        elif truth:
            return True
    return result


def equal(type: ExprType, a: Value, b: Value, budget: Budget) -> bool | None:
    """For anything but a list."""
    if a is None or b is None:
        return None
    if isinstance(type, Struct):
        if a.keys() != b.keys():
            return False
        return conjunction(_field(type.fields[name], a[name], b[name], budget) for name in a)
    if isinstance(type, Union):
        if a.name != b.name:
            return False
        return a.value is None or _field(type.fields[a.name], a.value, b.value, budget)
    if isinstance(type, MapOf):
        budget.spend(len(a))
        return a.keys() == b.keys() and _parts(type.element, a.values(), b.values(), budget)
    if isinstance(a, bytes):
        budget.spend(len(a) // BYTES_PER_STEP)
    return bool(a == b)


def _field(field: Field, a: Value, b: Value, budget: Budget) -> bool | None:
    type = field.item.type
    if field.container == "map":
        return equal(MapOf(type), a, b, budget)
    if field.container == "list":
        return len(a) == len(b) and _parts(type, a, b, budget)
    return _stored(type, a, b, budget)


def _parts(type: ExprType, a: Iterable[Value], b: Iterable[Value], budget: Budget) -> bool | None:
    return conjunction(_stored(type, x, y, budget) for x, y in zip(a, b, strict=True))


def _stored(type: ExprType, a: Value, b: Value, budget: Budget) -> bool | None:
    budget.spend(1)
    if type is DIM and UNKNOWN_DIM in (a, b):
        return None
    return equal(type, a, b, budget)


def fingerprint(value: Value, budget: Budget) -> Hashable:
    """Is the same for values that are equal."""
    budget.spend(1)
    if isinstance(value, dict):
        value = tuple(value.values())
    if isinstance(value, tuple):
        return hash(tuple(fingerprint(part, budget) for part in value))
    return hash(value)


def holds_unknown(type: ExprType, value: Value, budget: Budget) -> bool:
    """Whether it, or any part of it, is unknown."""
    parts = _scalars(type, value, budget)
    return any(part is None or (its is DIM and part == UNKNOWN_DIM) for its, part in parts)


def without_extents(type: ExprType, value: Value, budget: Budget) -> Hashable:
    """Is the same for values that may be equal, once their extents are known."""
    return tuple([part for its, part in _scalars(type, value, budget) if its is not DIM])


def _scalars(type: ExprType, value: Value, budget: Budget) -> Iterator[tuple[ExprType, Value]]:
    budget.spend(1)
    parts = []
    if isinstance(type, Struct) and value is not None:
        parts = [(field, value[name]) for name, field in type.fields.items() if name in value]
    elif isinstance(type, Union) and value is not None:
        parts = [] if value.value is None else [(type.fields[value.name], value.value)]
    else:
        yield type, value
    for field, part in parts:
        held = part.values() if field.container == "map" else part if field.container else (part,)
        for element in held:
            yield from _scalars(field.item.type, element, budget)
