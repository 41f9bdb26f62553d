"""The statements by which generated code gives up, and the operands that they report."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from shapec.lower import names
from shapec.lower.literals import message
from shapec.lower.rules.body import Body
from shapec.lower.rules.conds import TRUE, Cond, spell
from shapec.lower.rules.integers import dim_text, fits_signed
from shapec.lower.rules.values import LITERAL, WIDE, Int, Operand, Real, Str, Truth
from shapec.model.mentions import MAX_OPERANDS

Labelled = tuple[str, Operand]


class Blame(NamedTuple):
    """The expression that a failure is laid to."""

    text: str
    operands: Sequence[Labelled] = ()


def fail_if(body: Body, cond: Cond, status: str, cause: str, blame: Blame) -> None:
    """For work that cannot be done."""

    def fail() -> None:
        head = f"err, SHAPEC_{status}, {message(blame.text)}, {message(cause)}"
        body.leave(f"return SHAPEC_FAIL_IN({head}{shown(body, blame.operands)});", status)

    body.when(cond, fail)


def shown(body: Body, operands: Sequence[Labelled]) -> str:
    """The last arguments of SHAPEC_FAIL: those operands that have a value to show."""
    found: dict[str, str] = {}
    for label, value in operands:
        if label not in found and len(found) < MAX_OPERANDS and not _is_literal(label, value):
            kind, text = _show(body, value)
            if kind:
                found[label] = f", SHAPEC_{kind}({message(label)}, {text})"
    return "".join(found.values())


def _is_literal(label: str, value: Operand) -> bool:
    """Whether the label says the value already."""
    if isinstance(value, (Int, Real)):
        is_fixed = value.ctype == LITERAL if isinstance(value, Int) else value.value is not None
        if is_fixed and not label.lstrip("-")[0].isalpha():
            return True
    return label.lower() in ("true", "false", "unknown") or label[0] == label[-1] in "\"'"


def _show(body: Body, value: Operand) -> tuple[str, str]:
    known = body.simplify(value.known)
    if isinstance(value, Int) and value.ctype == WIDE:
        return "", ""
    if isinstance(value, Int) and value.sentinel:
        return "DIM", value.text
    if known is not TRUE:
        if isinstance(value, Int) and not value.enum and value.low >= 0 and fits_signed(value):
            return "DIM", dim_text(value._replace(known=known))
        return "", ""
    match value:
        case Int(enum=enum) if enum:
            return "MEMBER", f"{names.method(enum, 'name')}({value.text})"
        case Int() if value.low < 0 or value.ctype.startswith("i"):
            return "I64", value.text
        case Int():
            return "U64", value.text
        case Real():
            return "F32" if value.ctype == "float" else "F64", value.text
        case Truth():
            return "BOOL", spell(value.true)
        case Str():
            return "TEXT", f"{value.data}, {value.size.text}"
    return "", ""
