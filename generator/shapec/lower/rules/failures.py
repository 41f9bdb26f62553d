"""The statements by which generated code gives up, and the operands that they report."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from shapec.exhaustive import assert_never
from shapec.lower import literals, names
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder
from shapec.lower.rules.integers import SIGNED, as_dim, fits_signed
from shapec.lower.rules.operands import (
    LITERAL,
    WIDE,
    Int,
    Operand,
    Real,
    Ref,
    Row,
    Seq,
    Str,
    Table,
    Truth,
)
from shapec.lower.rules.tree import TRUE, Cond
from shapec.model.mentions import MAX_OPERANDS

Labelled = tuple[str, Operand]


class Blame(NamedTuple):
    """The expression that a failure is laid to."""

    text: str
    operands: Sequence[Labelled] = ()


def quoted(text: str) -> c.Literal:
    return c.Literal(literals.message(text))


def fail_if(body: Builder, cond: Cond, status: str, cause: str, blame: Blame) -> None:
    """For work that cannot be done."""

    def fail() -> None:
        details = quoted(blame.text), quoted(cause), *shown(body, blame.operands)
        record = c.call("SHAPEC_FAIL_IN", "err", f"SHAPEC_{status}", *details)
        body.leave(c.Return(record, (status,)))

    body.when(cond, fail)


def shown(body: Builder, operands: Sequence[Labelled]) -> list[c.Expr]:
    """The last arguments of SHAPEC_FAIL: those operands that have a value to show."""
    found: dict[str, c.Expr] = {}
    for label, value in operands:
        is_wanted = label not in found and len(found) < MAX_OPERANDS
        if is_wanted and not _is_literal(label, value) and (code := show(body, label, value)):
            found[label] = code
    return list(found.values())


def _is_literal(label: str, value: Operand) -> bool:
    """Whether the label says the value already."""
    if isinstance(value, (Int, Real)):
        is_fixed = value.ctype == LITERAL if isinstance(value, Int) else value.value is not None
        if is_fixed and not label.lstrip("-")[0].isalpha():
            return True
    return label.lower() in ("true", "false", "unknown") or label[0] == label[-1] in "\"'"


def show(body: Builder, label: str, value: Operand) -> c.Expr | None:
    def operand(kind: str, *args: c.Expr) -> c.Expr:
        return c.call(f"SHAPEC_{kind}", quoted(label), *args)

    known = body.simplify(value.known)
    if isinstance(value, Int) and value.ctype == WIDE:
        return None
    if isinstance(value, Int) and value.sentinel:
        return operand("DIM", value.code)
    if known is not TRUE:
        if isinstance(value, Int) and not value.enum and value.low >= 0 and fits_signed(value):
            return operand("DIM", as_dim(value._replace(known=known)))
        return None
    match value:
        case Int() if value.enum:
            return operand("MEMBER", c.call(names.method(value.enum, "name"), value.code))
        case Int():
            return operand("I64" if value.low < 0 or value.ctype in SIGNED else "U64", value.code)
        case Real():
            return operand("F32" if value.ctype == "float" else "F64", value.code)
        case Truth():
            return operand("BOOL", value.true)
        case Str():
            return operand("TEXT", value.data, value.size.code)
        case Ref() | Table() | Seq() | Row():
            return None
    assert_never(value)
