"""Values as text: byte for byte what `T_to_yaml`, `T_to_json` and `shapec_to_block_yaml` write."""

from __future__ import annotations

import binascii
import re
from functools import cache

from shapec.evaluate.floats import JSON_NAMES, format_float
from shapec.exhaustive import assert_never
from shapec.model.types import (
    DIM,
    F32,
    Bool,
    Dim,
    Enum,
    Field,
    Float,
    Integer,
    Pointer,
    Struct,
    Text,
    Type,
    Union,
    Void,
)
from shapec.model.values import UNKNOWN_DIM, Value
from shapec.read.nodes import Node, Scalar, Sequence
from shapec.read.scalars import YAML_TAG, double_quoted, is_null

_BARE = r"[A-Za-z_][A-Za-z0-9_./-]*"
_PLAIN = r"-?[A-Za-z0-9_.+][A-Za-z0-9_.+/-]*"
_WORDS = frozenset(("null", "true", "false", "yes", "no", "on", "off", "y", "n"))
_MAX_SIMPLE_KEY = 250  # bytes; escaped, they stay within the 1,024 characters that libyaml allows


class Style:
    """How scalars are spelt and collections laid out. This one is YAML's flow style."""

    def text(self, text: str) -> str:
        is_bare = (text.isidentifier() and text.isascii()) or re.fullmatch(_BARE, text)
        return text if is_bare and text.lower() not in _WORDS else double_quoted(text)

    def binary(self, data: bytes) -> str:
        return f'!!binary "{binascii.b2a_base64(data, newline=False).decode()}"'

    def number(self, text: str) -> str:
        return text

    def key(self, key: str) -> str:
        return _key(key, self.text(key))

    def sequence(self, items: list[str]) -> str:
        return f"[{', '.join(items)}]"

    def mapping(self, pairs: list[tuple[str, str]]) -> str:
        return f"{{{', '.join([f'{self.key(key)}: {value}' for key, value in pairs])}}}"

    def document(self, text: str) -> str:
        return text


class _Json(Style):
    def text(self, text: str) -> str:
        return double_quoted(text, as_json=True)

    def binary(self, data: bytes) -> str:
        return str(list(data))

    def number(self, text: str) -> str:
        return f'"{JSON_NAMES[text]}"' if text in JSON_NAMES else text

    def key(self, key: str) -> str:
        return self.text(key)


class _Block(Style):
    """Each part of a collection starts with its line break, which no scalar holds."""

    def key(self, key: str) -> str:
        written = super().key(key)
        return written + "\n" * written.startswith("?")

    def sequence(self, items: list[str]) -> str:
        return "".join(["\n- " + _indented(item.removeprefix("\n")) for item in items]) or "[]"

    def mapping(self, pairs: list[tuple[str, str]]) -> str:
        lines = [
            f"\n{self.key(key)}:" + (_indented(value) if value[0] == "\n" else f" {value}")
            for key, value in pairs
        ]
        return "".join(lines) or "{}"

    def document(self, text: str) -> str:
        return text.removeprefix("\n")


def _indented(text: str) -> str:
    return text.replace("\n", "\n  ")


FLOW = Style()
STYLES = {"yaml": FLOW, "block": _Block(), "json": _Json()}


def dump_document(type: Type, value: Value, style: Style) -> str:
    """Without the line break that ends block style."""
    return style.document(dump_type(type, value, style))


def dump_type(type: Type, value: Value, style: Style = FLOW) -> str:
    match type:
        case Integer() | Dim():
            return style.text("unknown") if type is DIM and value == UNKNOWN_DIM else str(value)
        case Float():
            return style.number(format_float(value, single=type is F32))
        case Bool():
            return "true" if value else "false"
        case Text():
            return _bytes(value, style)
        case Enum():
            if type.is_flags:
                return style.sequence([style.text(name) for name in flag_names(type, value)])
            return style.text(member_names(type)[value])
        case Struct():
            return _struct(type, value, style)
        case Union():
            if value.value is None:
                return style.text(value.name)
            held = dump_field(type.fields[value.name], value.value, style)
            return style.mapping([(value.name, held)])
        case Pointer() | Void():
            return "null"
        case _:
            assert_never(type)


def dump_field(field: Field, value: Value, style: Style = FLOW) -> str:
    kind = field.item.type
    if field.container == "list":
        return style.sequence([dump_type(kind, element, style) for element in value])
    if field.container == "map":
        return style.mapping(
            [(key.decode(), dump_type(kind, entry, style)) for key, entry in value.items()]
        )
    return dump_type(kind, value, style)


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


def _struct(struct: Struct, value: Value, style: Style) -> str:
    if struct.transparent:
        field = struct.sole_field()
        return dump_field(field, value[field.name], style)
    return style.mapping(
        [
            (name, dump_field(field, value[name], style))
            for name, field in struct.fields.items()
            if name in value and field.is_written()
        ]
    )


def _key(text: str, written: str) -> str:
    return written if len(text.encode()) <= _MAX_SIMPLE_KEY else f"? {written}"


def _bytes(data: bytes, style: Style) -> str:
    try:
        return style.text(data.decode())
    except UnicodeDecodeError:
        return style.binary(data)
