"""f32 in a language that has only f64, and floats as text."""

from __future__ import annotations

import math
import struct

from shapec.read.scalars import read_float, read_int

JSON_NAMES = {".nan": "NaN", ".inf": "Infinity", "-.inf": "-Infinity"}  # by YAML's

_F32_DIGITS = 9  # enough for any f32 to come back from its text
_F32_MIN_EXPONENT = -125  # of a normal one, as frexp counts


def to_f32(number: float) -> float:
    """The nearest f32 to an int or a float, rounded once. Raises OverflowError past its range."""
    if isinstance(number, int):
        wide = float(number)
        return _narrow(wide, (number > wide) - (number < wide))
    return _narrow(number, 0)


def read_f32(text: str) -> float:
    """The nearest f32 to a scalar's text. Raises ScalarError, or OverflowError past its range."""
    wide = read_float(text)
    if not _may_be_tie(wide):
        return _narrow(wide, 0)
    if "x" in text.lower():
        return to_f32(read_int(text))
    from decimal import Decimal

    return _narrow(wide, int(Decimal(text).compare(Decimal(wide))))


def _may_be_tie(wide: float) -> bool:
    """Whether `wide` lies halfway between two f32s, where its own rounding decides the next."""
    fraction, exponent = math.frexp(wide)
    return math.isfinite(wide) and math.ldexp(fraction, min(25, exponent + 150)) % 2 == 1


def _narrow(wide: float, side: int) -> float:
    """Rounds a number that lies at `wide`, or just above (1) or below (-1) it."""
    if side and _may_be_tie(wide):
        wide = math.nextafter(wide, side * math.inf)
    narrow: float = struct.unpack("<f", struct.pack("<f", wide))[0]
    return narrow


def format_float(value: float, *, single: bool = False) -> str:
    """The shortest text that reads back as the same f64, or f32, in YAML's spelling."""
    if math.isnan(value):
        return ".nan"
    if math.isinf(value):
        return ".inf" if value > 0 else "-.inf"
    text = repr(_shortest_f32(value) if single else value)
    return text if "." in text else text.replace("e", ".0e")


def _shortest_f32(value: float) -> float:
    """The f64 nearest to the shortest decimal that rounds to the f32 `value`."""
    size = abs(value)
    fraction, exponent = math.frexp(size)
    gap = math.ldexp(1, max(exponent, _F32_MIN_EXPONENT) - 25)  # halfway to the next f32
    is_lopsided = fraction == 0.5 and exponent > _F32_MIN_EXPONENT  # the one below is nearer
    low, high = size - (gap / 2 if is_lopsided else gap), size + gap
    # Six digits tell normal f32s apart, so a shorter decimal is the six-digit one, less its zeros.
    for digits in range(6 if exponent >= _F32_MIN_EXPONENT else 1, _F32_DIGITS):
        text = f"{size:.{digits - 1}e}"
        if is_lopsided and float(text) < low:
            mantissa, power = text.split("e")
            text = f"{int(mantissa.replace('.', '')) + 1}e{int(power) - digits + 1}"
        number = float(text)
        if low < number < high or (number in (low, high) and read_f32(text) == size):
            return math.copysign(number, value)
    return float(f"{value:.{_F32_DIGITS - 1}e}")
