"""Values as one line of flow YAML: byte for byte what `T_to_yaml` writes."""

from __future__ import annotations

import binascii
import re
from functools import cache

from shapec.evaluate.floats import format_float
from shapec.model.types import (
    BOOL,
    DIM,
    F32,
    POINTER,
    Enum,
    Field,
    Float,
    Struct,
    Text,
    Type,
    Union,
)
from shapec.model.values import UNKNOWN_DIM, Value
from shapec.read.nodes import Node, Scalar, Sequence
from shapec.read.scalars import YAML_TAG, double_quoted, is_null

_BARE = r"[A-Za-z_][A-Za-z0-9_./-]*"
_PLAIN = r"-?[A-Za-z0-9_.+][A-Za-z0-9_.+/-]*"
_WORDS = frozenset(("null", "true", "false", "yes", "no", "on", "off"))
_MAX_SIMPLE_KEY = 250  # bytes; escaped, they stay within the 1,024 characters that libyaml allows


def dump_type(type: Type, value: Value) -> str:
    if isinstance(type, Struct):
        return _struct(type, value)
    if isinstance(type, Union):
        if value.value is None:
            return _text(value.name)
        return f"{{{_name_key(value.name)}: {dump_field(type.fields[value.name], value.value)}}}"
    if isinstance(type, Text):
        return _bytes(value)
    if isinstance(type, Float):
        return format_float(value, single=type is F32)
    if isinstance(type, Enum):
        if type.is_flags:
            return f"[{', '.join(map(_text, flag_names(type, value)))}]"
        return _text(member_names(type)[value])
    if type is POINTER:
        return "null"
    if type is BOOL:
        return "true" if value else "false"
    return "unknown" if type is DIM and value == UNKNOWN_DIM else str(value)


def dump_field(field: Field, value: Value) -> str:
    kind = field.item.type
    if field.container == "list":
        return f"[{', '.join([dump_type(kind, element) for element in value])}]"
    if field.container == "map":
        entries = [
            f"{_key(key.decode(), _bytes(key))}: {dump_type(kind, entry)}"
            for key, entry in value.items()
        ]
        return f"{{{', '.join(entries)}}}"
    return dump_type(kind, value)


def dump_node(node: Node) -> str:
    """A node as it was typed, on one line and with its aliases written out."""
    if isinstance(node, Scalar):
        if is_null(node) or (not node.style and re.fullmatch(_PLAIN, node.text)):
            text = node.text or "null"
        else:
            text = double_quoted(node.text)
        return text if node.tag is None else f"{node.tag.replace(YAML_TAG, '!!')} {text}"
    if isinstance(node, Sequence):
        return f"[{', '.join(map(dump_node, node.items))}]"
    keys = [dump_node(key) for key, _ in node.pairs]
    entries = [
        f"{_key(key, key)}: {dump_node(value)}"
        for key, (_, value) in zip(keys, node.pairs, strict=True)
    ]
    return f"{{{', '.join(entries)}}}"


@cache
def member_names(enum: Enum) -> dict[int, str]:
    return {member.value: name for name, member in enum.members.items()}


def flag_names(flags: Enum, value: int) -> list[str]:
    """Those that are set, lowest bit first."""
    return [name for bit, name in sorted(member_names(flags).items()) if value & bit]


def _struct(struct: Struct, value: Value) -> str:
    if struct.transparent:
        field = struct.sole_field()
        return dump_field(field, value[field.name])
    entries = [
        f"{_name_key(name)}: {dump_field(field, value[name])}"
        for name, field in struct.fields.items()
        if name in value and field.is_written()
    ]
    return f"{{{', '.join(entries)}}}"


def _key(text: str, written: str) -> str:
    return written if len(text.encode()) <= _MAX_SIMPLE_KEY else f"? {written}"


@cache
def _name_key(name: str) -> str:
    return _key(name, _text(name))


def _bytes(data: bytes) -> str:
    try:
        return _text(data.decode())
    except UnicodeDecodeError:
        return f'!!binary "{binascii.b2a_base64(data, newline=False).decode()}"'


def _text(text: str) -> str:
    is_bare = (text.isidentifier() and text.isascii()) or re.fullmatch(_BARE, text)
    return text if is_bare and text.lower() not in _WORDS else double_quoted(text)
