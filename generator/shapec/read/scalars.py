"""Reads a scalar's text as the type that is expected of it, never by YAML's guess."""

from __future__ import annotations

import math
import re

from shapec.faults import Status
from shapec.phrases import shortened
from shapec.read.nodes import Node, Scalar

YAML_TAG = "tag:yaml.org,2002:"
SCALAR_TAGS = frozenset(
    (None, "!", *(YAML_TAG + name for name in ("str", "int", "float", "bool", "null", "binary")))
)

_NULL_TAG = YAML_TAG + "null"
_NULLS = frozenset(("", "~", "null", "Null", "NULL"))
_BOOLS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOT_FINITE = {".inf": math.inf, ".nan": math.nan}
_DECIMAL = r"(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?(?:e([-+]?[0-9]+))?"
_PLAIN_DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]*)?")
_MAX_PLAIN = 300  # characters of one, within which it is finite
_HEX_DIGITS = frozenset("0123456789abcdefABCDEF")
_HEX = r"0x[0-9a-f]+"
_NEEDS_ESCAPE = r'[\0-\x1f"\\\x7f-\xa0\u2028\u2029\ufeff\ufffe\uffff\udc80-\udcff]'
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}
_MAX_QUOTED = 60
_MAX_DIGITS = 400  # past any type's range, and within what `int` will convert


class ScalarError(Exception):
    def __init__(self, status: Status, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.status = status
        self.message = message
        self.hint = hint


def is_plain(style: str, tag: str | None) -> bool:
    """Whether a scalar is written so that it could be null or a merge key."""
    return not style and (tag is None or tag == _NULL_TAG)


def is_null(node: Node) -> bool:
    if type(node) is not Scalar or node.text not in _NULLS:
        return False
    if node.tag is None:
        return not node.style and node.text not in ("Null", "NULL")
    return node.tag == _NULL_TAG


def may_be_null(node: Node) -> bool:
    """Whether this is null where null is allowed. Elsewhere, `NULL` is a name or text."""
    if type(node) is not Scalar or node.text not in _NULLS:
        return False
    return node.tag == _NULL_TAG or (node.tag is None and not node.style)


def is_bare(node: Scalar) -> bool:
    return not node.style and node.tag in (None, YAML_TAG + "int")


def looks_hexadecimal(node: Scalar) -> bool:
    """Whether it could as well be bytes in hex as the text of them."""
    return node.text[:2] in ("0x", "0X") and node.text[2:3] in _HEX_DIGITS and is_bare(node)


def unsupported_tag(tag: str | None) -> tuple[str, str]:
    """A message and a hint."""
    return f"the tag {quote(tag or '')} is not supported", "text that starts with ! needs quotes"


def read_bool(text: str) -> bool:
    value = _BOOLS.get(text.lower())
    if value is None:
        raise ScalarError("WRONG_KIND", f"must be true or false, is {quote(text)}")
    return value


class Hex(int):
    """An integer that was written in hexadecimal, so that C can show it the same way."""

    digits: str

    @staticmethod
    def of(sign: int, text: str) -> Hex:
        """`text` starts with 0x."""
        value = Hex(sign * int(text, 16))
        value.digits = "0x" + text[2:].replace("_", "")
        return value


def read_int(text: str) -> int:
    size = text.removeprefix("-")
    if size.isdigit() and size.isascii() and len(size) < 20 and (size[0] != "0" or size == "0"):
        return int(text)
    sign, body = _signed(text)
    if re.fullmatch(_HEX, body):
        return Hex.of(sign, text.lstrip("+-"))
    whole, fraction, exponent = _decimal(text, body, "an integer")
    digits = (whole + fraction).rstrip("0")
    zeros = exponent + len(whole) - len(digits)
    digits = digits.lstrip("0")
    if not digits:
        return 0
    if zeros < 0:
        raise ScalarError("WRONG_KIND", f"must be an integer, is {quote(text)}")
    if len(digits) + zeros > _MAX_DIGITS:
        raise ScalarError("OVERFLOW", f"{quote(text)} is too large for any integer type")
    return sign * int(digits + "0" * zeros)


def read_float(text: str) -> float:
    """The nearest f64."""
    if len(text) < _MAX_PLAIN and _PLAIN_DECIMAL.fullmatch(text):
        return float(text)
    sign, body = _signed(text)
    if body in _NOT_FINITE:
        return sign * _NOT_FINITE[body]
    if re.fullmatch(_HEX, body):
        value = float(whole) if (whole := int(body, 16)) < 1 << 64 else math.inf
    else:
        _decimal(text, body, "a number")
        value = float(body)
    if math.isinf(value):
        raise ScalarError("OVERFLOW", f"{quote(text)} does not fit f64")
    return sign * value


def read_number(text: str) -> int | float:
    """An integer if it is written as one, else a float."""
    _, body = _signed(text)
    return read_int(text) if body.isdigit() or body.startswith("0x") else read_float(text)


def quote(text: str) -> str:
    """A user's text for a message: in quotes, on one line and short."""
    return double_quoted(shortened(text, _MAX_QUOTED))


def double_quoted(text: str, *, as_json: bool = False) -> str:
    """`text` as a YAML scalar, or a JSON string, that reads back the same."""
    if text.isprintable() and '"' not in text and "\\" not in text:
        return f'"{text}"'
    return f'"{re.sub(_NEEDS_ESCAPE, lambda match: _escape(match[0], as_json), text)}"'


def _escape(char: str, as_json: bool) -> str:
    code = ord(char)
    is_byte = code <= 0xA0 or 0xDC80 <= code <= 0xDCFF  # the latter stand for bytes of no character
    escape = f"\\x{code & 0xFF:02X}" if is_byte and not as_json else f"\\u{code:04X}"
    return _ESCAPES.get(char, escape)


def _signed(text: str) -> tuple[int, str]:
    body = text[1:] if text.startswith(("+", "-")) else text
    return -1 if text.startswith("-") else 1, body.lower()


def _decimal(text: str, body: str, expected: str) -> tuple[str, str, int]:
    """The digits before and after the point, and the exponent."""
    match = re.fullmatch(_DECIMAL, body)
    if not match:
        message = f"must be {expected}, is {quote(text)}"
        raise ScalarError("WRONG_KIND", message, _spelling(body))
    whole, fraction, exponent = match.groups("")
    if len(whole) > 1 and whole[0] == "0":
        message = f"{quote(text)} has a leading zero, which could mean octal"
        raise ScalarError("INVALID", message, "drop the zero")
    power = int(exponent.lstrip("+-0")[:12] or 0)  # twelve digits already outweigh any text
    return whole, fraction, -power if exponent.startswith("-") else power


def _spelling(body: str) -> str:
    if re.fullmatch(r"[0-9.]+,[0-9.,e+-]+", body):
        return "write a decimal point, and no separators"
    if re.fullmatch(r"[0-9][0-9.]*[_ '][0-9._ ']+", body):
        return "write the digits with nothing between them"
    if body in ("inf", "infinity", "nan"):
        return f"a float is written .{body[:3]}"
    return ""
