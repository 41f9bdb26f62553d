"""Reads a scalar's text as the type that is expected of it, never by YAML's guess."""

from __future__ import annotations

import math
import re

from shapec.faults import Status
from shapec.read.nodes import Node, Scalar

YAML_TAG = "tag:yaml.org,2002:"

_BOOLS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOT_FINITE = {".inf": math.inf, ".nan": math.nan}
_DECIMAL = r"(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?(?:e([-+]?[0-9]+))?"
_HEX = r"0x[0-9a-f]+"
_MAX_DIGITS = 400  # past any type's range, and within what `int` will convert


class ScalarError(Exception):
    def __init__(self, status: Status, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.status = status
        self.message = message
        self.hint = hint


def is_null(node: Node) -> bool:
    return (
        type(node) is Scalar and not node.style and node.text in ("", "~", "null", "Null", "NULL")
    )


def read_bool(text: str) -> bool:
    value = _BOOLS.get(text.lower())
    if value is None:
        raise ScalarError("WRONG_KIND", f"expected true or false, found {quote(text)}")
    return value


def read_int(text: str) -> int:
    if text.isdigit() and text.isascii() and len(text) < 20 and (text[0] != "0" or text == "0"):
        return int(text)
    sign, body = _signed(text)
    if re.fullmatch(_HEX, body):
        return sign * int(body, 16)
    whole, fraction, exponent = _decimal(text, body, "an integer")
    digits = (whole + fraction).rstrip("0")
    zeros = exponent + len(whole) - len(digits)
    digits = digits.lstrip("0")
    if not digits:
        return 0
    if zeros < 0:
        raise ScalarError("WRONG_KIND", f"expected an integer, found {quote(text)}")
    if len(digits) + zeros > _MAX_DIGITS:
        raise ScalarError("OVERFLOW", f"{quote(text)} is too large for any integer type")
    return sign * int(digits + "0" * zeros)


def read_float(text: str) -> float:
    """The nearest f64."""
    sign, body = _signed(text)
    if body in _NOT_FINITE:
        return sign * _NOT_FINITE[body]
    try:
        if re.fullmatch(_HEX, body):
            return sign * float(int(body, 16))
        _decimal(text, body, "a number")
        if not math.isinf(value := float(body)):
            return sign * value
    except OverflowError:
        pass
    raise ScalarError("OVERFLOW", f"{quote(text)} is too large for a float")


def read_number(text: str) -> int | float:
    """An integer if it is written as one, else a float."""
    _, body = _signed(text)
    return read_int(text) if body.isdigit() or body.startswith("0x") else read_float(text)


def quote(text: str) -> str:
    """A user's text for a message: in quotes, on one line and short."""
    shown = text if len(text) <= 60 else text[:57] + "..."
    return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown) + '"'


def _signed(text: str) -> tuple[int, str]:
    body = text[1:] if text.startswith(("+", "-")) else text
    return -1 if text.startswith("-") else 1, body.lower()


def _decimal(text: str, body: str, expected: str) -> tuple[str, str, int]:
    """The digits before and after the point, and the exponent."""
    match = re.fullmatch(_DECIMAL, body)
    if not match:
        message = f"expected {expected}, found {quote(text)}"
        raise ScalarError("WRONG_KIND", message, _spelling(body))
    whole, fraction, exponent = match.groups("")
    if len(whole) > 1 and whole[0] == "0":
        message = f"{quote(text)} has a leading zero, so it could be octal or decimal"
        raise ScalarError("INVALID", message, "leave out the zero, or write it in hex")
    power = int(exponent.lstrip("+-0")[:12] or 0)  # twelve digits already outweigh any text
    return whole, fraction, -power if exponent.startswith("-") else power


def _spelling(body: str) -> str:
    if re.fullmatch(r"[0-9.]+,[0-9.,]+", body):
        return "write a point for a fraction, and no comma between thousands"
    if re.fullmatch(r"[0-9][0-9.]*[_ '][0-9._ ']+", body):
        return "write the digits with nothing between them"
    if body in ("inf", "infinity", "nan"):
        return f"a float is written .{body[:3]}"
    return ""
