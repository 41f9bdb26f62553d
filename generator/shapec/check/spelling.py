"""Advice for keys and types that are misspelt, or that come from another language."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from shapec.faults import FaultError
from shapec.model.types import BUILTINS, SOFT_BUILTINS
from shapec.read import compose, read_source
from shapec.read.nodes import Mapping, Node, Scalar
from shapec.resources import SCHEMAS
from shapec.suggest import nearest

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
_COMPOSITES = (
    (
        r"(?i:map|dict)\s*[(<\[](?:[^,]*,)?(?P<of>.+)[)>\]]",
        "map({}); a map's keys are always strings",
    ),
    (r"(?i:list|array|vec|vector)\s*[(<\[](?P<of>.+)[)>\]]", "list({})"),
    (r"(?i:optional)\s*[(<\[](?P<of>.+)[)>\]]", "{{type: {}, optional: true}}"),
    (r"(?P<of>.+)\?", "{{type: {}, optional: true}}"),
    (r"(?P<of>.+)\[0?\]", "list({})"),
    (r"(?P<of>.+)\[(?P<size>\w+)\]", "{{type: list({}), size: {}}}"),
    (r"(?P<of>.+)\*", "{{type: {}, view: true}}"),
)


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

    def element(name: str) -> str | None:
        """None for what no list can hold."""
        name = plain(name.strip()) or name.strip()
        return name if re.fullmatch(r"[\w.]+", name) and name != "void" else None

    text = " ".join(re.sub(r"\b(const|struct|enum|union)\b|std::(?!string)", "", text).split())
    if spelt := plain(text):
        return f"write {spelt}"
    for pattern, spelling in _COMPOSITES:
        if found := re.fullmatch(pattern, text):
            inner = element(found["of"])
            if inner is None:
                return 'define the inner type under "types", as a struct with "transparent: true"'
            return "write " + _composite(spelling, inner, found)
    if text in ("list", "map"):
        return f"name its elements' type, as in {text}(u32)"
    return ""


def _composite(spelling: str, inner: str, found: re.Match[str]) -> str:
    size = found.groupdict().get("size")
    if size and found["of"].strip() in ("char", "string"):
        return f"{{type: string, max_size: {size}}}"
    if "view" in spelling and (inner in BUILTINS or inner in SOFT_BUILTINS):
        return f"list({inner})"  # only a struct or union can be pointed to
    if "optional" in spelling and inner == "dim":
        return "{type: dim, default: unknown}"
    return spelling.format(inner, size)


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
