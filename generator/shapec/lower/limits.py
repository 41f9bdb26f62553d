"""The bounds and lengths that a value is held to, and the failure that breaking each gives.

T_validate and the setters test these at run time; a rule's lowering leaves out those it can prove.
"""

from __future__ import annotations

from typing import Literal

from shapec.lower import literals
from shapec.model.record import Record
from shapec.model.types import F32, Float, Integer, Item, Length, Number, Type

Operator = Literal["<", "<=", "==", "!=", ">=", ">"]

# The fault, `holds` and `breaks` of each kind of bound.
_Kind = tuple[str, Operator, Operator]
_MIN: _Kind = ("MIN", ">=", "<")
_ABOVE: _Kind = ("ABOVE", ">", "<=")
_MAX: _Kind = ("MAX", "<=", ">")
_BELOW: _Kind = ("BELOW", "<", ">=")


class Limit(Record):
    fault: str  # as in SHAPEC_FAIL_MIN
    holds: Operator  # `value holds limit` if it is met
    breaks: Operator  # the opposite, but for NaN
    number: Number
    text: str  # the number, as a C operand
    kind: str = ""  # of a bound: I64, U64, F32 or F64

    def details(self, value: str) -> str:
        """What SHAPEC_FAIL_* takes after the place."""
        return f"{self.kind}, {value}, {self.text}" if self.kind else f"{value}, {self.text}"


def status_of(fault: str) -> Literal["OUT_OF_RANGE", "MISSING", "INVALID"]:
    if fault == "ABSENT":
        return "MISSING"
    return "OUT_OF_RANGE" if fault == "MAX_SIZE" else "INVALID"


def number_kind(type: Type) -> str:
    """How an error carries a number of `type`."""
    if isinstance(type, Float):
        return "F32" if type is F32 else "F64"
    return "U64" if isinstance(type, Integer) and not type.signed else "I64"


def of_value(item: Item) -> list[Limit]:
    """The lower bound, then the upper, each as the schema has it."""
    type, found = item.type, []
    for bound, inclusive, exclusive in ((item.min, _MIN, _ABOVE), (item.max, _MAX, _BELOW)):
        if bound:
            number = bound.exclusive or bound
            text = literals.operand(type, number.value, number.constant)
            fault, holds, breaks = exclusive if bound.exclusive else inclusive
            found.append(Limit(fault, holds, breaks, number, text, number_kind(type)))
    return found


def of_length(length: Length) -> list[Limit]:
    """Those of a text, list or map, in the order of their checks; a count field's are its own."""
    found = [room(length.max)] if length.max else []
    if size := length.size:
        found.append(Limit("SIZE", "==", "!=", size, literals.length(size)))
    elif least := length.min:
        found.append(Limit("MIN_SIZE", ">=", "<", least, literals.length(least)))
    return found


def room(most: Number) -> Limit:
    """A greatest length, such as the `max` of a count field."""
    return Limit("MAX_SIZE", "<=", ">", most, literals.length(most))
