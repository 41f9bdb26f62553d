"""Loads one node as a number, bool, enum member or text."""

from __future__ import annotations

import binascii
import re
from functools import cache

from shapec.evaluate.dump import member_names
from shapec.evaluate.failure import Failure
from shapec.evaluate.field_checks import HOLDS_NUL
from shapec.evaluate.floats import JSON_NAMES, read_f32
from shapec.exhaustive import assert_never
from shapec.faults import Place
from shapec.model.types import (
    BOOL,
    BYTES,
    CSTRING,
    DIM,
    F32,
    I64,
    POINTER,
    U8,
    VOID,
    Bool,
    Compound,
    Dim,
    Enum,
    Float,
    Integer,
    Pointer,
    Struct,
    Text,
    Type,
    Union,
    Void,
)
from shapec.model.values import UNKNOWN_DIM, Status, Value
from shapec.read.nodes import Node, Scalar, Sequence
from shapec.read.scalars import (
    SCALAR_TAGS,
    YAML_TAG,
    ScalarError,
    is_bare,
    is_null,
    looks_hexadecimal,
    may_be_null,
    quote,
    read_bool,
    read_float,
    read_int,
    unsupported_tag,
)
from shapec.suggest import did_you_mean

_BINARY = YAML_TAG + "binary"
_BASE64 = r"[A-Za-z0-9+/]*={0,2}"
_NULL_MEANS: dict[Type, Value] = {DIM: UNKNOWN_DIM, VOID: None, POINTER: 0}
_YAML_NAMES = {name: spelling for spelling, name in JSON_NAMES.items()}


class LoadError(Failure):
    """A fault in a value. `typo` says that it is an unknown key or variant."""

    def __init__(
        self, status: Status, place: Place, message: str, hint: str = "", *, typo: bool = False
    ) -> None:
        super().__init__(status, message)
        self.place = place
        self.hint = hint
        self.typo = typo


@cache
def former_names(type: Enum | Compound) -> dict[str, str]:
    """Today's name for each."""
    parts = type.members if isinstance(type, Enum) else type.fields
    return {former: name for name, part in parts.items() for former in part.was}


def is_text(node: Node) -> bool:
    return isinstance(node, Scalar) and node.tag != _BINARY and not is_null(node)


def found(node: Node) -> str:
    if not isinstance(node, Scalar):
        return "a list" if isinstance(node, Sequence) else "a mapping"
    return "binary data" if node.tag == _BINARY else "null" if is_null(node) else quote(node.text)


def wrong_kind(expected: str, node: Node, hint: str = "") -> LoadError:
    return LoadError("WRONG_KIND", node, f"must be {expected}, is {found(node)}", hint)


def load_flags(flags: Enum, node: Node) -> int:
    if may_be_null(node):
        return 0
    if not isinstance(node, Sequence):
        raise wrong_kind("a list", node)
    value = 0
    for name in node.items:
        value |= load_scalar(flags, name)
    return value


def load_scalar(type: Type, node: Node) -> Value:
    """Of a set of flags, this loads one name."""
    if not isinstance(node, Scalar):
        if isinstance(node, Sequence) and type is BYTES:
            return bytes([load_scalar(U8, item) for item in node.items])
        raise wrong_kind(_form(type), node)
    if node.tag or may_be_null(node):
        if node.tag not in SCALAR_TAGS:
            raise LoadError("INVALID", node, *unsupported_tag(node.tag))
        if type in _NULL_MEANS and may_be_null(node):
            return _NULL_MEANS[type]
        if node.tag == _BINARY or is_null(node):
            return _not_text(type, node)
    if type is BYTES and looks_hexadecimal(node):
        hint = "quote it if it is text, or list its bytes, as in [0xde, 0xad]"
        raise LoadError("INVALID", node, f"{quote(node.text)} is ambiguous", hint)
    try:
        match type:
            case Integer() | Dim():
                return _integer(type, node)
            case Enum():
                return _member(type, node)
            case Float():
                return _float(type, node)
            case Bool():
                return read_bool(node.text)
            case Text():
                if type is CSTRING and "\0" in node.text:
                    raise LoadError("INVALID", node, HOLDS_NUL)
                return node.text.encode()
            case Pointer() | Void():
                return _not_text(type, node)
            case Struct() | Union():
                raise AssertionError(f"{type.name} is no scalar")
            case _:
                assert_never(type)
    except ScalarError as error:
        if error.status == "WRONG_KIND":
            raise wrong_kind(_form(type), node, error.hint) from None
        if error.status == "OVERFLOW":
            raise _overflow(type, node) from None
        raise LoadError(error.status, node, error.message, error.hint) from None
    except OverflowError:
        raise _overflow(type, node) from None


def _not_text(type: Type, node: Scalar) -> Value:
    if type is BYTES and node.tag == _BINARY:
        return _binary(node)
    may_be_text = is_null(node) and node.text and isinstance(type, (Text, Enum))
    raise wrong_kind(_form(type), node, "quote it if it is meant as text" if may_be_text else "")


def _form(type: Type) -> str:
    if isinstance(type, (Integer, Dim)):
        return "an integer or unknown" if type is DIM else "an integer"
    if isinstance(type, (Text, Enum)):
        return "text" if isinstance(type, Text) else "a name"
    return "true or false" if type is BOOL else "null" if type in (VOID, POINTER) else "a number"


def _overflow(type: Type, node: Scalar) -> LoadError:
    if type is DIM and node.text.startswith("-"):
        return _negative_dim(node, I64.low)
    hint = f"its range is {type.low} to {type.high}" if isinstance(type, (Integer, Dim)) else ""
    return LoadError("OVERFLOW", node, f"{quote(node.text)} does not fit {type.name}", hint)


def _negative_dim(node: Scalar, value: int) -> LoadError:
    return LoadError("INVALID", node, f"must be at least 0 or unknown, is {value}")


def _float(type: Float, node: Scalar) -> float:
    text = _YAML_NAMES.get(node.text, node.text)
    if text != node.text and is_bare(node):
        hint = f"write {text}; or for JSON, give --from json, and in C call T_from_json"
        raise wrong_kind(_form(type), node, hint)
    return read_f32(text) if type is F32 else read_float(text)


def _integer(type: Integer | Dim, node: Scalar) -> int:
    if type is DIM and node.text == "unknown":
        return UNKNOWN_DIM
    value = read_int(node.text)
    if type.low <= value <= type.high or (type is DIM and value == UNKNOWN_DIM):
        return value
    raise (
        _negative_dim(node, value) if type is DIM and I64.low < value < 0 else _overflow(type, node)
    )


def _member(enum: Enum, node: Scalar) -> int:
    member = enum.members.get(former_names(enum).get(node.text, node.text))
    if member is None:
        hint = did_you_mean(node.text, [name for _, name in sorted(member_names(enum).items())])
        article = "an" if enum.name[0] in "aeioAEIO" else "a"
        raise LoadError("INVALID", node, f"{quote(node.text)} is not {article} {enum.name}", hint)
    return member.value


def _binary(node: Scalar) -> bytes:
    text = re.sub(r"[ \t\r\n]+", "", node.text)
    if len(text) % 4 or not re.fullmatch(_BASE64, text):
        raise LoadError("INVALID", node, f"{quote(node.text)} is not base64")
    return binascii.a2b_base64(text)
