"""Changes to what a field is when a text leaves it out, and in T_INIT."""

from collections.abc import Iterator
from functools import cache

from shapec.diff.changes import (
    REFUSES,
    STARTS_OTHERWISE,
    YAML,
    Change,
    answers_to,
    shown,
    transition,
)
from shapec.diff.domains import is_same_value, short
from shapec.evaluate.dump import dump_field
from shapec.exhaustive import assert_never
from shapec.model import types as t
from shapec.model.types import Field
from shapec.model.values import UNKNOWN_DIM, Value, Variant


def default_changes(subject: str, old: Field, new: Field) -> Iterator[Change]:
    yield from _member_changes(subject, old, new)
    if old.is_implied and new.is_required():
        yield Change(subject, "now required, to give its count", REFUSES)
    if not is_same_value(old, old.default, new, new.default):
        was, now = default_text(old), default_text(new)
        breaks = YAML * (was is not None) | STARTS_OTHERWISE * (not _starts_alike(old, new))
        yield Change(subject, transition("default", was and short(was), now and short(now)), breaks)


def default_text(field: Field) -> str | None:
    return None if field.default is None else dump_field(field, field.default)


def _member_changes(subject: str, old: Field, new: Field) -> Iterator[Change]:
    """An enum starts as its first member."""
    was, now = old.item.type, new.item.type
    if t.is_flags(was) or t.is_flags(now):
        return
    if isinstance(was, t.Enum) and isinstance(now, t.Enum) and starts_as_its_type(old, new):
        before, after = (next(iter(enum.members.values())) for enum in (was, now))
        is_renamed = before.name not in now.members and before.value == after.value
        if not is_renamed and not answers_to(after, before.name):
            text = transition("initial value", shown(before.name), shown(after.name))
            yield Change(subject, text, STARTS_OTHERWISE)


def starts_as_its_type(old: Field, new: Field) -> bool:
    """In T_INIT, from a getter while it is absent, or in the elements that a count adds."""
    match new.storage:
        case "single" | "fixed_array":
            return old.default is None and new.default is None
        case "counted_array":
            return True
        case "pointer" | "counted_view" | "inline_list" | "list_view" | "map":
            return False
        case _:
            assert_never(new.storage)


def starts_otherwise(old: Field, new: Field) -> bool:
    """For a field with no default, whose type or form has changed."""
    has_default = old.default is not None or new.default is not None
    if has_default or (old.optional and new.optional):
        return False
    return not _starts_alike(old, new) or _is_null_text(old) != _is_null_text(new)


def _starts_alike(old: Field, new: Field) -> bool:
    return is_same_value(old, _initial(old), new, _initial(new))


def _is_null_text(field: Field) -> bool:
    return field.item.type is t.CSTRING and not field.item.length.capacity


def _initial(field: Field) -> Value:
    """What T_INIT holds. None if that is absent, void or a NULL pointer."""
    if field.default is not None or field.optional:
        return field.default
    match field.storage:
        case "single":
            return _zero(field.item.type)
        case "fixed_array" | "counted_array":
            lists = field.length.count_field.counted if field.length.count_field else ()
            size = max((len(other.default or ()) for other in lists), default=0)
            element = _zero(field.item.type)
            return (element,) * (field.length.size.value if field.length.size else size)
        case "counted_view" | "inline_list" | "list_view":
            return ()
        case "map":
            return {}
        case "pointer":
            return None
        case _:
            assert_never(field.storage)


@cache
def _zero(type: t.Type) -> Value:
    match type:
        case t.Struct():
            values = {name: _initial(field) for name, field in type.fields.items()}
            return {name: value for name, value in values.items() if value is not None}
        case t.Union():
            first = next(iter(type.fields.values()))
            return Variant(first.name, _initial(first))
        case t.Enum():
            return 0 if type.is_flags else next(iter(type.members.values())).value
        case t.Integer() | t.Pointer():
            return 0
        case t.Dim():
            return UNKNOWN_DIM
        case t.Float():
            return 0.0
        case t.Bool():
            return False
        case t.Text():
            return b""
        case t.Void():
            return None
        case _:
            assert_never(type)
