"""What a field says of one value or one length. Loading and validating both check with these."""

from __future__ import annotations

import math
import struct

from shapec.evaluate.dump import dump_type
from shapec.evaluate.failure import Failure
from shapec.model.types import DIM, F32, Dim, Float, Integer, Item, Length, Number, Type
from shapec.model.values import UNKNOWN_DIM, Value
from shapec.read.scalars import quote

HOLDS_NUL = "must not hold a NUL"


def check_bounds(item: Item, value: Value) -> None:
    """Checks the bounds and `one_of`, written so that NaN fails each."""
    if item.type is DIM and value == UNKNOWN_DIM:
        return
    if item.min is not None and not value >= item.min.value:
        raise _broken(demand(item.type, "min", item.min), item, value)
    if item.max is not None and not value <= item.max.value:
        raise _broken(demand(item.type, "max", item.max), item, value)
    if item.one_of is not None and value not in item.one_of:
        choices = ", ".join(dump_type(item.type, allowed) for allowed in item.one_of)
        raise _broken(f"one of [{choices}]", item, value)


def demand(type: Type, end: str, bound: Number) -> str:
    """A "min" or "max" in words: `at least 1`, or `above 0`."""
    words = ("at least", "above") if end == "min" else ("at most", "below")
    written = bound.exclusive or bound
    return f"{words[written is not bound]} {dump_type(type, written.value)}"


def next_value(type: Integer | Dim | Float, value: Value, direction: int) -> Value:
    """The type's next value up (1) or down (-1), or None if there is none."""
    if not isinstance(type, Float):
        return value + direction if type.low <= value + direction <= type.high else None
    if value == direction * math.inf:
        return None
    if type is not F32:
        return math.nextafter(value, direction * math.inf)
    if value == 0:
        return direction * 2.0**-149
    bits = struct.unpack("<I", struct.pack("<f", value))[0]
    bits += direction if value > 0 else -direction
    return struct.unpack("<f", struct.pack("<I", bits))[0]


def meets_bounds(item: Item, value: Value) -> bool:
    try:
        check_bounds(item, value)
    except Failure:
        return False
    return True


def _broken(wanted: str, item: Item, value: Value) -> Failure:
    from shapec.evaluate.wording import scalar_text

    return Failure("INVALID", f"must be {wanted}, is {scalar_text(item.type, value)}")


def longest(length: Length) -> int | None:
    """The greatest length that is allowed."""
    limit = length.most()
    return None if limit is None else int(limit.value)


def too_long(length: Length, count: int | str) -> Failure:
    if length.size is not None:
        return wrong_length(length.size.value, count)
    return Failure("OUT_OF_RANGE", f"must have length at most {longest(length)}, has {count}")


def wrong_length(expected: int | str, count: int | str) -> Failure:
    return Failure("INVALID", f"must have length {expected}, has {count}")


def check_length(length: Length, count: int) -> None:
    """Checks all but that lists which share a count field agree."""
    limit = longest(length)
    if limit is not None and count > limit:
        raise too_long(length, count)
    if length.size is not None and count != length.size.value:
        raise wrong_length(length.size.value, count)
    if length.min is not None and count < length.min.value:
        raise wrong_length(f"at least {length.min.value}", count)


def within(failure: Failure, step: str | int | bytes) -> Failure:
    """Puts a field's name, a list's index or a map's key before the failure's path."""
    if not isinstance(step, str):
        step = f"[{step if isinstance(step, int) else quote(step.decode())}]"
    failure.path = step + "." * (failure.path[:1] not in ("", "[")) + failure.path
    return failure
