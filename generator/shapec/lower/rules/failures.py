"""The statements by which generated code gives up, and the operands that they report."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from shapec.exhaustive import assert_never
from shapec.lower import literals
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder
from shapec.lower.rules.conditions import guarded
from shapec.lower.rules.integers import SIGNED, as_dim, fits_signed, member_name
from shapec.lower.rules.operands import WIDE, Int, Operand, Real, Ref, Row, Seq, Str, Table, Truth
from shapec.lower.rules.tree import TRUE, Cond
from shapec.model.mentions import says_value
from shapec.model.record import Record
from shapec.model.types import Dim, Float, Integer

Labelled = tuple[str, Operand]


class Blame(Record):
    """The expression that a failure is laid to."""

    text: str
    operands: Sequence[Labelled] = ()


@cache
def quoted(text: str) -> c.Literal:
    return c.Literal(literals.message(text))


def fail_if(body: Builder, cond: Cond, status: str, cause: str, blame: Blame) -> None:
    """For work that cannot be done."""

    def fail() -> None:
        at = body.element() if body.element and not body.is_repeating else []
        operands = [x for x in blame.operands if not says_value(x[0])]
        details = quoted(blame.text), quoted(cause), *at, *shown(body, operands)
        record = c.call("SHAPEC_FAIL_IN", "err", f"SHAPEC_{status}", *details)
        body.leave(c.Return(record, (status,)))

    if body.is_repeating and not c.takes_address(cond):
        body.scope.facts.assume(cond, holds=False)
    else:
        body.when(cond, fail)


def overflow_if(body: Builder, cond: Cond, type: Integer | Dim | Float, blame: Blame) -> None:
    fail_if(body, cond, "OVERFLOW", f"does not fit {type.name}", blame)


def place(label: str, *key: c.Expr) -> c.Expr:
    """The operand that names an element, by an index or by the data and size of a map's key."""
    return c.call("SHAPEC_KEY" if key[1:] else "SHAPEC_INDEX", quoted(label), *key)


def shown(body: Builder, operands: Sequence[Labelled]) -> list[c.Expr]:
    """The last arguments of SHAPEC_FAIL: those operands that have a value to show."""
    found: dict[str, c.Expr] = {}
    for label, value in operands:
        if label not in found and (code := _show(body, label, value)):
            found[label] = code
    return list(found.values())


def _show(body: Builder, label: str, value: Operand) -> c.Expr | None:
    known = body.simplify(value.known)
    args: list[c.Expr]
    if isinstance(value, Int):
        kind, args = "I64" if value.low < 0 or value.ctype in SIGNED else "U64", [value.code]
        if value.sentinel:
            kind, known = "DIM", TRUE
        elif value.enum and value.enum.is_flags:
            kind = "U64"
        elif value.enum:
            kind, args = "MEMBER", [member_name(value.enum, value.code)]
        elif value.ctype == WIDE:
            kind = "WIDE"
        elif known is not TRUE and value.low >= 0 and fits_signed(value):
            kind, args, known = "DIM", [as_dim(value._replace(known=known))], TRUE
    elif isinstance(value, Real):
        kind, args = "F32" if value.ctype == "float" else "F64", [value.code]
    elif isinstance(value, Truth):
        kind, args = "BOOL", [value.true]
    elif isinstance(value, Str):
        kind, args = "TEXT", [guarded(known, value.data, "NULL"), value.size.code]
    elif isinstance(value, (Ref, Table, Seq, Row)):
        return None
    else:
        assert_never(value)
    operand = c.Call(f"SHAPEC_{kind}", (quoted(label), *args))
    return operand if known is TRUE else c.call("SHAPEC_IF_KNOWN", known, operand)
