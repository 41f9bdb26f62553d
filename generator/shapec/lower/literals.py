"""Numbers and text as C spells them, and users' text made safe for a comment."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from math import isfinite, isnan

from shapec.evaluate.dump import flag_names, member_names
from shapec.evaluate.floats import format_float, to_f32
from shapec.exhaustive import assert_never
from shapec.lower import names
from shapec.model.types import (
    DIM,
    F32,
    I32,
    I64,
    U32,
    U64,
    Bool,
    Constant,
    Dim,
    Enum,
    Float,
    Integer,
    Number,
    Pointer,
    Struct,
    Text,
    Type,
    Union,
    Void,
)
from shapec.model.values import UNKNOWN_DIM, Value
from shapec.phrases import shortened
from shapec.read.scalars import Hex

_FRACTION = re.compile(r"\.\d+(?:e[-+]\d+)?(?![\w.])")  # of a double; quick to seek
_COMMENT_OR_STRING = r'(?s)/\*.*?\*/|"(?:\\.|[^"\\])*"'  # compiled only if needed

LONGEST_STRING = 4095  # bytes; C promises no more
_LONGEST_MESSAGE = 1000  # characters
_LIMITS = {I64.low: "INT64_MIN", I64.high: "INT64_MAX", U64.high: "UINT64_MAX"}
_ESCAPES = {"\n": "\\n", "\t": "\\t", "\r": "\\r", '"': '\\"', "\\": "\\\\"}


def as_written(value: int) -> str:
    """In the base that the schema has it in."""
    return "-" * (value < 0) + value.digits if isinstance(value, Hex) else str(value)


def integer(value: int) -> str:
    """Of a signed type wherever one holds it, as C makes a decimal."""
    if not isinstance(value, Hex) or value == I64.low:
        if I64.low < value < I64.high:
            return str(value)
        return _LIMITS.get(value) or f"UINT64_C({value})"
    if I32.high < abs(value) <= U32.high:  # which C would make an unsigned int
        return f"{'-' * (value < 0)}INT64_C({value.digits})"
    return as_written(value) if value <= I64.high else f"UINT64_C({value.digits})"


def _cast(type: str, text: str, *, in_macro: bool) -> str:
    """A macro is expanded in callers' C++, which may forbid C's casts."""
    return f"SHAPEC_CAST({type}, {text})" if in_macro else f"({type}){text}"


def floating(value: float, *, single: bool = False, in_macro: bool = False) -> str:
    if not isfinite(value):
        macro = "SHAPEC_NAN" if isnan(value) else "SHAPEC_INFINITY"
        return "-" * (value < 0) + (macro if single else _cast("double", macro, in_macro=in_macro))
    if single:
        return format_float(value, single=True) + "f"
    text = format_float(value, single=False)
    return f"{value:.16e}" if _is_near_a_tie(text, value) else text


def _is_near_a_tie(text: str, value: float) -> bool:
    """Whether an x87, which rounds a literal to 64 bits first, might read it as another double."""
    digits, _, exponent = text.lstrip("-").partition("e")
    tens = int(exponent or 0) - len(digits.partition(".")[2])
    top, bottom = int(digits.replace(".", "")) * 10 ** max(tens, 0), 10 ** max(-tens, 0)
    # The double lies within half a step of the literal: see whether a little more would pass that.
    return any(top * (2**62 + nudge) / (bottom * 2**62) != abs(value) for nudge in (-1, 1))


def needs_doubles(texts: Iterable[str]) -> bool:
    """Whether any of these C texts has a constant that -fsingle-precision-constant would change."""
    return any(_has_double(x) and _has_double(re.sub(_COMMENT_OR_STRING, " ", x)) for x in texts)


def _has_double(text: str) -> bool:
    """One that no float equals."""
    for fraction in _FRACTION.finditer(text):
        start = fraction.start()
        while text[start - 1 : start].isdecimal():
            start -= 1
        number = float(text[start : fraction.end()])
        if number > 3e38 or to_f32(number) != number:
            return True
    return False


def scalar(
    type: Type, value: Value, constant: Constant | None = None, *, in_macro: bool = False
) -> str:
    """A number, bool or enum member; the macro of `constant`, if that gives the same value."""
    match type:
        case Integer() | Dim():
            if constant and isinstance(constant.value, int):
                return names.constant(constant)
            if isinstance(value, Hex) and type is U32:
                return value.digits
            return "SHAPEC_DIM_UNKNOWN" if type is DIM and value == UNKNOWN_DIM else integer(value)
        case Float():
            return _float(type, value, constant, in_macro=in_macro)
        case Bool():
            return "true" if value else "false"
        case Enum():
            if type.is_flags:
                return _flags(type, value)
            return names.enum_value(type, type.members[member_names(type)[value]])
        case Pointer():
            return "SHAPEC_NULL" if in_macro else "NULL"
        case Text() | Struct() | Union() | Void():
            raise AssertionError(f"{type.name} is no scalar")
        case _:
            assert_never(type)


def _flags(flags: Enum, value: int) -> str:
    named = [names.enum_value(flags, flags.members[name]) for name in flag_names(flags, value)]
    text = " | ".join(named) or "0"
    if not flags.base:  # the header's type may be an enum, which C++ makes from no integer
        return f"SHAPEC_CAST({names.type_name(flags)}, {text})"
    return f"({text})" if named[1:] else text


def number_of(enum: Enum, value: int) -> str:
    """A member's number, of a type that is as wide as its enum, so that `~` keeps every bit."""
    base = enum.base
    if value == I64.low or (value == I32.low and base):
        return f"INT{value.bit_length()}_MIN"
    if isinstance(value, Hex) and value != I32.low:
        digits = as_written(value)
    else:
        digits = f"{value:#x}" if enum.is_flags or value > I32.high else str(value)
    if base is None or base.bits < U32.bits:
        return digits
    return f"{'' if base.signed else 'U'}INT{base.bits}_C({digits})"


def _float(type: Float, value: float, constant: Constant | None, *, in_macro: bool) -> str:
    if constant and type is F32 and abs(constant.value) < 1e38 and to_f32(constant.value) == value:
        return _cast("float", names.constant(constant), in_macro=in_macro)
    if constant and constant.value == value:
        name = names.constant(constant)
        return _cast("double", name, in_macro=in_macro) if isinstance(constant.value, int) else name
    return floating(float(value), single=type is F32, in_macro=in_macro)


def operand(type: Type, value: Value, constant: Constant | None = None) -> str:
    """As `scalar`, to compare or compute with.

    The x87 keeps more of a decimal's digits than its type has, unless a cast rounds them off.
    """
    text = scalar(type, value, constant)
    if not isinstance(type, Float) or text[0] == "(" or not isfinite(value):
        return text
    is_exact = value % 1 == 0 if abs(value) >= 1000 else value % 0.0625 == 0
    return text if is_exact and abs(value) < 2**24 else f"({names.type_name(type)}){text}"


def length(number: Number) -> str:
    return names.constant(number.constant) if number.constant else integer(number.value)


@cache
def _escapes() -> list[str]:
    """How a string literal spells each byte."""
    return [_ESCAPES.get(chr(b)) or (chr(b) if 32 <= b < 127 else f"\\{b:03o}") for b in range(256)]


def string(data: bytes) -> str:
    """A string literal of at most LONGEST_STRING bytes. An octal escape ends after three digits."""
    text = data.decode("latin-1").translate(_escapes())
    while "??" in text:
        text = text.replace("??", "?\\?")
    if "!" in text or "@" in text or "\\" in text:
        text = _hidden_from_doxygen(text)
    return f'"{text}"'


def _hidden_from_doxygen(text: str) -> str:
    """It obeys some comments and commands even within a macro's string."""
    if any(start in text for start in ("/*!", "//!", "//\\", "//@")):
        text = text.replace("/", "\\057")
    return text.replace("@cond", "\\100cond").replace("\\\\cond", "\\134cond")


def name(text: str) -> str:
    is_plain = text.isascii() and text.isidentifier()
    return f'"{text}"' if is_plain else string(text.encode())


def message(text: str) -> str:
    """A string literal for an error to show, shortened if no error could hold it."""
    return name(shortened(text, _LONGEST_MESSAGE))


def character(byte: int) -> str:
    return f"'{chr(byte)}'" if 32 <= byte < 127 and byte not in b"'\\" else f"'\\{byte:03o}'"


def comment_text(line: str) -> str:
    """One line of text that can neither end a comment nor hide what follows it."""
    if not line.isprintable():
        line = "".join(
            c if c.isprintable() else " " if c.isspace() else f"U+{ord(c):04X}" for c in line
        )
    if "/" in line:
        line = line.replace("*/", "* /").replace("/*", "/ *").replace("??/", "?? /")
    return line
