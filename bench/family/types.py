"""Draws the family: for each kind of field a type that is mostly of that kind, then mixed ones."""

from __future__ import annotations

import random
from typing import Any, NamedTuple

INTEGERS = {"u8": "uint8_t", "u16": "uint16_t", "u32": "uint32_t", "i32": "int32_t"}
INTEGERS |= {"i64": "int64_t"}
SCALARS = ["integer", "integer", "float", "enum"]
# What a type's name says, and the kinds of field that it is drawn from.
RECIPES = {
    "scalars": SCALARS,
    "fixed": ["fixed", "fixed", "integer"],
    "bounded": ["bounded", "bounded", "integer"],
    "text": ["text", "text", "enum"],
    "optional": ["optional", "optional", "float"],
    "views": ["view", "string", "integer"],
    "choice": ["integer", "float", "fixed", "text", "string"],
    "nested": ["nested", "nested", "integer"],
    "nodes": ["nodes", "string"],
    "extern": ["integer", "fixed", "float"],
}
MIXED = sorted({kind for kinds in RECIPES.values() for kind in kinds} - {"nodes"})


class Field(NamedTuple):
    name: str
    kind: str
    integer: str  # of the field, or of its elements
    low: int
    high: int
    size: int  # of a list or text: its length, or the most that it has
    inner: Type | None

    @property
    def ctype(self) -> str:
        return INTEGERS[self.integer]


class Type(NamedTuple):
    name: str
    fields: list[Field]

    @property
    def is_union(self) -> bool:
        return self.name == "choice"

    @property
    def is_extern(self) -> bool:
        return self.name == "extern"

    @property
    def has_view(self) -> bool:
        return any(
            f.kind in ("view", "string", "nodes") or (f.inner and f.inner.has_view)
            for f in self.fields
        )


def family(seed: int) -> list[Type]:
    rng = random.Random(seed)
    types: list[Type] = []
    for name, recipe in {**RECIPES, "mixed1": MIXED, "mixed2": MIXED}.items():
        kinds = [] if recipe is MIXED else list(dict.fromkeys(recipe))
        kinds += rng.choices(recipe, k=rng.randint(6, 9) if recipe is MIXED else rng.randint(1, 3))
        rng.shuffle(kinds)
        inners = [t for t in types if t.name in RECIPES and t.name not in ("nested", "nodes")]
        types.append(Type(name, [_field(rng, i, kind, inners) for i, kind in enumerate(kinds)]))
    return types


def _field(rng: random.Random, index: int, kind: str, inners: list[Type]) -> Field:
    words = ["axis", "strides", "pad", "group", "dilation", "name", "scale", "layout", "kernel"]
    size = rng.choice([15, 31] if kind in ("text", "string") else [2, 3, 4, 6, 8])
    inner = rng.choice(inners) if kind in ("nested", "nodes") else None
    integer = rng.choice(list(INTEGERS))
    return Field(words[index], kind, integer, rng.randint(1, 3), rng.randint(64, 200), size, inner)


def schema(types: list[Type]) -> dict[str, Any]:
    definitions: dict[str, Any] = {"mode": {"values": ["same", "valid", "reflect", "edge"]}}
    for type in types:
        fields = {field.name: _definition(field) for field in type.fields}
        definitions[type.name] = {"variants" if type.is_union else "fields": fields}
        if type.is_extern:
            definitions[type.name]["extern"] = "struct outside"
    return {"prefix": "f", "c": {"include": ["externs.h"]}, "types": definitions}


def _definition(field: Field) -> dict[str, Any]:
    bounds = {"min": field.low, "max": field.high}
    numbers = {"type": f"list({field.integer})", **bounds}
    inner = field.inner.name if field.inner else ""
    definitions: dict[str, dict[str, Any]] = {
        "integer": {"type": field.integer, **bounds},
        "optional": {"type": field.integer, **bounds, "optional": True},
        "float": {"type": "f32", **bounds},
        "enum": {"type": "mode"},
        "fixed": {**numbers, "size": field.size},
        "bounded": {**numbers, "max_size": field.size},
        "view": numbers,
        "text": {"type": "string", "max_size": field.size},
        "string": {"type": "string"},
        "nested": {"type": inner},
        "nodes": {"type": f"list({inner})"},
    }
    return definitions[field.kind]
