"""The text of a failed expression, as generated C words it."""

from __future__ import annotations

from collections.abc import Sequence

from shapec.evaluate.dump import dump_type, member_names
from shapec.evaluate.failure import Failure
from shapec.model.exprs import Expr
from shapec.model.mentions import LONGEST_TEXT, QUOTE_ROOM, is_scalar, says_value
from shapec.model.types import F64, Enum, Text, Type
from shapec.model.values import Status, Value
from shapec.phrases import shortened
from shapec.read.scalars import double_quoted

Operand = tuple[Expr | str, Value]  # a str names a number, or a word


class ExpressionFailure(Failure):
    """Work that cannot be done, such as a division by zero."""

    def __init__(self, status: Status, head: str, operands: Sequence[Operand]) -> None:
        super().__init__(status, head + listed(operands))
        self.head = head
        self.operands = operands
        self.is_final = False  # it has a place, or has left the function or let that it arose in

    def place(self, *places: tuple[str, Value]) -> None:
        """Names the element that was being worked out."""
        if not self.is_final:
            self.message = self.head + listed(self.operands, places)
            self.is_final = True


def failed_in(status: Status, subject: Expr | str, cause: str, *operands: Operand) -> Failure:
    text = subject if isinstance(subject, str) else subject.text
    return ExpressionFailure(status, f"{static_text(text)}: {cause}", operands)


def static_text(text: str) -> str:
    return shortened(text, LONGEST_TEXT)


def listed(operands: Sequence[Operand], places: Sequence[tuple[str, Value]] = ()) -> str:
    """` at xs[1] (a = 1, b = 2)`, with those operands that are worth showing."""
    shown: dict[str, Operand] = {}
    for operand, value in operands:
        label = operand if isinstance(operand, str) else operand.text
        if (isinstance(operand, str) or is_scalar(operand.type)) and not says_value(label):
            shown.setdefault(label, (operand, value))
    texts = sum(isinstance(key, bytes) for _, key in places) + sum(
        not isinstance(x, str) and isinstance(x.type, Text) for x, _ in shown.values()
    )
    room = QUOTE_ROOM >> (max(texts, 1) - 1).bit_length()

    text = ""
    for label, key in places:
        text += "" if label[0] == "." else ", " if text else " at "
        text += f"{static_text(label)}[{_value('', key, room)}]"
    parts = [f"{static_text(label)} = {_value(*pair, room)}" for label, pair in shown.items()]
    return f"{text} ({', '.join(parts)})" if parts else text


def _value(operand: Expr | str, value: Value, room: int) -> str:
    if value is None:
        return "unknown"
    if isinstance(value, bytes):
        return quotation(value, room)
    if isinstance(operand, str) or not is_scalar(type := operand.type):
        return dump_type(F64, value) if isinstance(value, float) else str(value)
    return scalar_text(type, value)


def scalar_text(type: Type, value: Value) -> str:
    """A scalar, as a message has it."""
    if isinstance(type, Enum):
        return str(value) if type.is_flags else member_names(type)[value]
    return quotation(value) if isinstance(type, Text) else dump_type(type, value)


def quotation(text: bytes, room: int = QUOTE_ROOM) -> str:
    """At most `room` bytes of `text`, cut between characters, in quotes."""
    size = min(len(text), room)
    while max(room - 3, 0) < size < len(text) and text[size] & 0xC0 == 0x80:
        size -= 1
    kept = text[:size].decode(errors="surrogateescape")
    return double_quoted(kept + "..." * (size < len(text)))
