"""Loads one node as a number, bool, enum member or text."""

from __future__ import annotations

import binascii

from shapec.evaluate.failure import Failure
from shapec.evaluate.floats import read_f32
from shapec.faults import Place
from shapec.model.types import BOOL, BYTES, DIM, F32, Dim, Enum, Float, Integer, Text, Type
from shapec.model.values import UNKNOWN_DIM, Status, Value
from shapec.read.nodes import Node, Scalar, Sequence
from shapec.read.scalars import (
    YAML_TAG,
    ScalarError,
    is_null,
    quote,
    read_bool,
    read_float,
    read_int,
)
from shapec.suggest import did_you_mean


class LoadError(Failure):
    """A fault in a value. `typo` says that it is an unknown key or variant."""

    def __init__(
        self, status: Status, place: Place, message: str, hint: str = "", *, typo: bool = False
    ) -> None:
        super().__init__(status, message)
        self.place = place
        self.hint = hint
        self.typo = typo


def wrong_kind(expected: str, node: Node) -> LoadError:
    if isinstance(node, Scalar):
        found = "null" if is_null(node) else quote(node.text)
    else:
        found = "a list" if isinstance(node, Sequence) else "a mapping"
    return LoadError("WRONG_KIND", node, f"expected {expected}, found {found}")


def load_scalar(type: Type, node: Node) -> Value:
    if not isinstance(node, Scalar) or is_null(node):
        if type is DIM and is_null(node):
            return UNKNOWN_DIM
        raise wrong_kind(_form(type), node)
    try:
        if isinstance(type, (Integer, Dim)):
            return _integer(type, node)
        if isinstance(type, Text):
            return _binary(node) if _is_binary(type, node) else node.text.encode()
        if isinstance(type, Float):
            return read_f32(node.text) if type is F32 else read_float(node.text)
        if isinstance(type, Enum):
            return _member(type, node)
        return read_bool(node.text)
    except ScalarError as error:
        raise LoadError(error.status, node, error.message, error.hint) from None
    except OverflowError:
        raise LoadError("OVERFLOW", node, f"{quote(node.text)} does not fit f32") from None


def _form(type: Type) -> str:
    if isinstance(type, (Integer, Dim)):
        return "an integer"
    if isinstance(type, Enum):
        return f"a {type.name}"
    return "true or false" if type is BOOL else "text" if isinstance(type, Text) else "a number"


def _integer(type: Integer | Dim, node: Scalar) -> int:
    if type is DIM and node.text == "unknown":
        return UNKNOWN_DIM
    value = read_int(node.text)
    if type.low <= value <= type.high or (type is DIM and value == UNKNOWN_DIM):
        return value
    if type is DIM and -type.high - 1 <= value < 0:
        raise LoadError("INVALID", node, f"must be at least 0 or unknown, is {value}")
    message = f"{quote(node.text)} does not fit {type.name}"
    raise LoadError("OVERFLOW", node, message, f"its range is {type.low} to {type.high}")


def _member(enum: Enum, node: Scalar) -> int:
    member = enum.members.get(node.text)
    if member is None:
        message = f"{quote(node.text)} is not a {enum.name}"
        raise LoadError("INVALID", node, message, did_you_mean(node.text, enum.members))
    return member.value


def _is_binary(type: Type, node: Scalar) -> bool:
    return type is BYTES and node.tag == YAML_TAG + "binary"


def _binary(node: Scalar) -> bytes:
    import base64

    try:
        return base64.b64decode(b"".join(node.text.encode().split()), validate=True)
    except binascii.Error:
        raise LoadError("INVALID", node, f"{quote(node.text)} is not base64") from None
