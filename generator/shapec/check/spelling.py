"""Advice for keys and types that are misspelt, or that come from another language."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from shapec.faults import FaultError
from shapec.read import compose, read_source
from shapec.read.nodes import Mapping, Node, Scalar
from shapec.resources import SCHEMAS
from shapec.suggest import nearest

if TYPE_CHECKING:
    from collections.abc import Iterable

# What C, JSON Schema and protobuf call things.
_KEYS = {
    "description": "doc",
    "comment": "doc",
    "minimum": "min",
    "maximum": "max",
    "enum": "one_of values",
    "choices": "one_of",
    "length": "size",
    "len": "size",
    "count": "size",
    "capacity": "max_size",
    "maxlength": "max_size",
    "maxlen": "max_size",
    "maxitems": "max_size",
    "maxcount": "max_size",
    "minlength": "min_size",
    "minlen": "min_size",
    "minitems": "min_size",
    "nullable": "optional",
    "pointer": "view",
    "properties": "fields",
    "members": "fields values",
    "struct": "fields",
    "union": "variants",
    "parameters": "params",
    "arguments": "args params",
    "args": "params",
    "params": "args",
    "rules": "invariants requires",
    "requires": "rules",
    "invariants": "rules requires",
    "include": "imports",
    "includes": "imports",
    "namespace": "prefix",
    "package": "prefix",
    "result": "gives returns",
    "returns": "gives",
    "error": "fails message",
    "msg": "message",
}
_TYPES = {
    "int": "i32",
    "integer": "i32",
    "signed": "i32",
    "uint": "u32",
    "unsigned": "u32",
    "unsigned int": "u32",
    "short": "i16",
    "unsigned short": "u16",
    "long": "i64",
    "long long": "i64",
    "ssize_t": "i64",
    "isize": "i64",
    "unsigned long": "u64",
    "unsigned long long": "u64",
    "size_t": "usize",
    "void*": "pointer",
    "void *": "pointer",
    "char": "u8",
    "byte": "u8",
    "unsigned char": "u8",
    "float": "f32",
    "float32": "f32",
    "double": "f64",
    "float64": "f64",
    "number": "f64",
    "boolean": "bool",
    "_bool": "bool",
    "str": "string",
    "text": "string",
    "char*": "cstring",
    "char *": "cstring",
    "const char*": "cstring",
    "const char *": "cstring",
    "std::string": "string",
}


def meant_key(key: str, keys: Iterable[str]) -> str | None:
    keys = list(keys)
    for synonym in _KEYS.get(key.lower().replace("_", ""), "").split():
        if synonym in keys:
            return synonym
    return nearest(key, keys)


def respell_type(text: str) -> str:
    """How to write a type that was written as another language would, or ""."""

    def plain(name: str) -> str | None:
        if sized := re.fullmatch(r"(u?)int(8|16|32|64)(_t)?", name.lower()):
            return (sized[1] or "i") + sized[2]
        return _TYPES.get(name.lower())

    def inner(name: str) -> str:
        return plain(name.strip()) or name.strip()

    if spelt := plain(text):
        return f"write {spelt}"
    if found := re.fullmatch(r"(?i:map|dict)\s*[(<\[](?:[^,]*,)?(.+)[)>\]]", text):
        return f"write map({inner(found[1])}); a map's keys are always strings"
    if found := re.fullmatch(r"(?i:list|array|vec|vector)\s*[(<\[](.+)[)>\]]", text):
        return f"write list({inner(found[1])})"
    if found := re.fullmatch(r"(?i:optional)\s*[(<\[](.+)[)>\]]|(.+)\?", text):
        return f"write {{type: {inner(found[1] or found[2])}, optional: true}}"
    if found := re.fullmatch(r"([\w .]+)\[(\w*)\]", text):
        if not found[2]:
            return f"write list({inner(found[1])})"
        if found[1].strip() in ("char", "string"):
            return f"write {{type: string, max_size: {found[2]}}}"
        return f"write {{type: list({inner(found[1])}), size: {found[2]}}}"
    if found := re.fullmatch(r"([\w .]+)\*", text):
        return f"write {{type: {inner(found[1])}, view: true}}"
    if text in ("list", "map"):
        return f"name its elements' type, as in {text}(u32)"
    return ""


def bundled_hint(name: str) -> str:
    """Advice for the name of a type that a bundled schema has, or else ""."""
    file = _bundled_types().get(name)
    return f"add {file} to this file's imports" if file else ""


@cache
def _bundled_types() -> dict[str, str]:
    found: dict[str, str] = {}
    for file in sorted(name for name in os.listdir(SCHEMAS) if name.endswith(".yaml")):
        with suppress(FaultError):  # in a clone, it may be one that the user is writing
            top = _entries(compose(read_source(os.path.join(SCHEMAS, file))))
            found |= dict.fromkeys(_entries(top.get("types")), file)
    return found


def _entries(node: Node | None) -> dict[str, Node]:
    pairs = node.pairs if isinstance(node, Mapping) else []
    return {key.text: value for key, value in pairs if isinstance(key, Scalar)}
