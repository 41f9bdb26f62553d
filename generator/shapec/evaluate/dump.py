"""Values as one line of flow YAML: byte for byte what `T_to_yaml` writes."""

from __future__ import annotations

import binascii
import re
from functools import cache

from shapec.evaluate.floats import format_float
from shapec.model.types import BOOL, DIM, F32, Enum, Field, Float, Struct, Text, Type, Union
from shapec.model.values import UNKNOWN_DIM, Value
from shapec.read.nodes import Node, Scalar, Sequence

_WORDS = frozenset(("null", "true", "false", "yes", "no", "on", "off", "y", "n"))
_NEEDS_ESCAPE = '[\0-\x1f"\\\\\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]'
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}
_MAX_SIMPLE_KEY = 1000  # libyaml looks no further than 1,024 characters for a key's colon


def dump_type(type: Type, value: Value) -> str:
    if isinstance(type, Struct):
        return _struct(type, value)
    if isinstance(type, Union):
        if value.value is None:
            return _text(value.name)
        return f"{{{_key(_text(value.name))}: {dump_field(type.fields[value.name], value.value)}}}"
    if isinstance(type, Text):
        return _bytes(value)
    if isinstance(type, Float):
        return format_float(value, single=type is F32)
    if isinstance(type, Enum):
        return _text(member_names(type)[value])
    if type is BOOL:
        return "true" if value else "false"
    return "unknown" if type is DIM and value == UNKNOWN_DIM else str(value)


def dump_field(field: Field, value: Value) -> str:
    kind = field.item.type
    if field.container == "list":
        return f"[{', '.join([dump_type(kind, element) for element in value])}]"
    if field.container == "map":
        entries = [f"{_key(_bytes(key))}: {dump_type(kind, entry)}" for key, entry in value.items()]
        return f"{{{', '.join(entries)}}}"
    return dump_type(kind, value)


def dump_node(node: Node) -> str:
    """A node as it was typed, on one line and with its aliases written out."""
    if isinstance(node, Scalar):
        is_plain = not node.style and re.fullmatch(r"~|-?[\w.+][\w.+-]*|<<", node.text, re.ASCII)
        text = node.text if is_plain else quoted(node.text) if node.style or node.text else "null"
        return text if node.tag is None else f"!<{node.tag}> {text}"
    if isinstance(node, Sequence):
        return f"[{', '.join(map(dump_node, node.items))}]"
    entries = [f"{_key(dump_node(key))}: {dump_node(value)}" for key, value in node.pairs]
    return f"{{{', '.join(entries)}}}"


@cache
def member_names(enum: Enum) -> dict[int, str]:
    return {member.value: name for name, member in enum.members.items()}


def sole_field(struct: Struct) -> Field:
    """The field whose YAML form a transparent struct has."""
    return next(field for field in struct.fields.values() if not field.counted)


def quoted(text: str) -> str:
    return f'"{re.sub(_NEEDS_ESCAPE, _escape, text)}"'


def _struct(struct: Struct, value: Value) -> str:
    if struct.transparent:
        field = sole_field(struct)
        return dump_field(field, value[field.name])
    entries = [
        f"{_key(_text(name))}: {dump_field(field, value[name])}"
        for name, field in struct.fields.items()
        if name in value and not field.counted
    ]
    return f"{{{', '.join(entries)}}}"


def _key(text: str) -> str:
    return text if len(text) <= _MAX_SIMPLE_KEY else f"? {text}"


def _bytes(data: bytes) -> str:
    try:
        return _text(data.decode())
    except UnicodeDecodeError:
        return f"!!binary {binascii.b2a_base64(data, newline=False).decode()}"


def _text(text: str) -> str:
    if text.isidentifier() and text.isascii() and text.lower() not in _WORDS:
        return text
    return quoted(text)


def _escape(match: re.Match[str]) -> str:
    char = match[0]
    return _ESCAPES.get(char) or (f"\\x{ord(char):02X}" if char < "\xa0" else f"\\u{ord(char):04X}")
