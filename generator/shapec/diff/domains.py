"""The scalars and lengths that an old field allowed, and whether a new one still takes them all."""

import math

from shapec.evaluate.document import node_of
from shapec.evaluate.dump import dump_field, dump_type, member_names
from shapec.evaluate.failure import Failure
from shapec.evaluate.field_checks import longest, meets_bounds, next_value
from shapec.evaluate.load import load_field, load_type
from shapec.faults import FaultError
from shapec.model.types import (
    BOOL,
    BYTES,
    CSTRING,
    DIM,
    F32,
    F64,
    STRING,
    U32,
    USIZE,
    Dim,
    Enum,
    Field,
    Float,
    Integer,
    Item,
    Length,
    Text,
    Type,
)
from shapec.model.values import UNKNOWN_DIM, Value
from shapec.phrases import shortened

_FEW = 256  # integers that are tried one by one
_MAX_SHOWN = 60  # characters of a default or a `one_of`


def short(text: str) -> str:
    return shortened(text, _MAX_SHOWN)


def loaded(field: Field, text: str, *, checked: bool = True) -> tuple[Value] | None:
    """What a text loads as, or None if it is refused."""
    try:
        return (load_field(field, node_of(text), checked=checked),)
    except (Failure, FaultError):
        return None


def is_same_value(old: Field, before: Value, new: Field, after: Value) -> bool:
    """Whether the new field reads the old value as `after`, given the defaults of new fields."""
    if before is None or after is None:
        return before is after
    try:
        was, now = dump_field(old, before), dump_field(new, after)
    except KeyError:  # a transparent struct that holds a NULL pointer has no text
        return False
    if was == now:
        return True
    reloaded = loaded(new, was, checked=False)
    return reloaded is not None and dump_field(new, reloaded[0]) == now


def takes_type(old: Item, new: Type) -> bool:
    """Whether each scalar that `old` allows loads as `new`, and means the same."""
    kind = old.type
    if kind is new or (kind, new) in ((F32, F64), (CSTRING, STRING)):
        return True
    if new is USIZE:
        new = U32  # as it is on some targets
    values = _listed(old)
    if values is not None:
        if new is BYTES and any(word.startswith("0x") for word in _words(kind, values)):
            return False  # which is ambiguous as bytes, unless it is quoted
        return all(_reloaded(kind, value, new) is not None for value in values)
    if not isinstance(kind, (Integer, Dim)) or (kind is DIM and new is not DIM):
        return False
    low, high = span(old)
    if isinstance(new, Float):
        return bool(max(-low, high) <= 1 << (24 if new is F32 else 53))
    return isinstance(new, (Integer, Dim)) and new.low <= low and high <= new.high


def takes_bound(old: Item, new: Item) -> bool:
    """Whether the `min`, `max` and `one_of` of `new` pass all that `old` allows and can load."""
    if old.type is F32 and new.type is F64:
        return _takes_unrounded(old, new)
    values = _listed(old)
    if values is not None:
        if old.type is not new.type:
            values = [_reloaded(old.type, value, new.type) for value in values]
        return all(meets_bounds(new, value) for value in values if value is not None)
    if new.one_of is not None or not isinstance(old.type, (Integer, Dim, Float)):
        return new.one_of is None and new.min is None and new.max is None
    ends = list(span(old))
    if isinstance(old.type, Float) and not (old.min or old.max):
        ends.append(math.nan)
    return all(meets_bounds(new, end) for end in ends)


def _takes_unrounded(old: Item, new: Item) -> bool:
    """An f32 took a text that lay just past its bound, and that an f64 does not round back."""
    ends = [
        end if end == way * math.inf else next_value(F32, end, way)
        for end, way in zip(span(old), (-1, 1), strict=True)
    ]
    ends += [] if old.min or old.max or old.one_of else [math.nan]
    return new.one_of is None and all(meets_bounds(new, end) for end in ends)


def _words(type: Type, values: list[Value]) -> list[str]:
    """The values of a text or enum, as a person might write them without quotes."""
    if isinstance(type, Enum) and not type.is_flags:
        return [member_names(type)[value].lower() for value in values]
    return [value.decode(errors="replace").lower() for value in values if isinstance(type, Text)]


def span(item: Item) -> tuple[Value, Value]:
    """The least and the greatest known number that an item allows."""
    kind = item.type
    low, high = (kind.low, kind.high) if isinstance(kind, (Integer, Dim)) else (-math.inf, math.inf)
    if item.one_of:
        return min(item.one_of), max(item.one_of)
    return item.min.value if item.min else low, item.max.value if item.max else high


def takes_length(old: Length, new: Length) -> bool:
    old_most, new_most = longest(old), longest(new)
    is_within = new_most is None or (old_most is not None and old_most <= new_most)
    return is_within and _shortest(new) <= _shortest(old)


def _shortest(length: Length) -> int:
    if length.count_field:
        return max(0, int(span(length.count_field.item)[0]))
    least = length.least()
    return int(least.value) if least else 0


def _listed(item: Item) -> list[Value] | None:
    """All that an item allows, if that is little."""
    kind = item.type
    values: list[Value]
    if item.one_of is not None:
        values = list(item.one_of)
    elif isinstance(kind, Enum) and not kind.is_flags:
        values = [member.value for member in kind.members.values()]
    elif kind is BOOL:
        values = [False, True]
    elif isinstance(kind, (Integer, Dim)) and (ends := span(item))[1] - ends[0] < _FEW:
        values = list(range(ends[0], ends[1] + 1))
    else:
        return None
    return [value for value in values if meets_bounds(item, value)] + [UNKNOWN_DIM] * (kind is DIM)


def _reloaded(old: Type, value: Value, new: Type) -> Value:
    """What the text of `value` loads as, or None if that fails or reads as something else."""
    text = dump_type(old, value)
    try:
        result = load_type(new, node_of(text))
    except Failure:
        return None
    if dump_type(new, result) == text:
        return result
    if isinstance(old, Enum) and isinstance(new, Enum):  # a former name
        return result
    are_numbers = isinstance(old, (Integer, Dim, Float)) and isinstance(new, (Integer, Dim, Float))
    is_unknown = (old is DIM or new is DIM) and value == UNKNOWN_DIM
    return result if are_numbers and result == value and not is_unknown else None
