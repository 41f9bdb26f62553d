"""The JSON Schema of one type's values.

It holds what JSON Schema can say: keys, forms, bounds and lengths. It knows nothing of invariants.
"""

import math
from contextlib import suppress

from shapec.evaluate.dump import flag_names, member_names
from shapec.evaluate.floats import format_float
from shapec.exhaustive import assert_never
from shapec.json_schema import DRAFT, FLAG, TEXT, Json, described, extensible, ref
from shapec.model.types import (
    BYTES,
    DIM,
    F32,
    POINTER,
    U8,
    VOID,
    Alias,
    Bool,
    Dim,
    Enum,
    Field,
    Float,
    Integer,
    Item,
    Length,
    Pointer,
    Struct,
    Text,
    Type,
    Union,
    Void,
    is_flags,
)
from shapec.model.values import UNKNOWN_DIM, Value
from shapec.read.scalars import ScalarError, read_bool, read_number

# Numbers that are quoted, or that an editor's YAML does not know for numbers.
_INTEGER = r"^[-+]?(0[xX][0-9a-fA-F]+|(0|[1-9][0-9]*)(\.0*)?([eE]\+?[0-9]+)?)$"
_FLOAT = (
    r"^[-+]?(0[xX][0-9a-fA-F]+|((0|[1-9][0-9]*)(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?"
    r"|\.([iI][nN][fF]|[nN][aA][nN]))$|^(NaN|-?Infinity)$"
)
_UNKNOWN = ["unknown", None, UNKNOWN_DIM]
_MAX_UTF8_BYTES = 4


def values_schema(root: Struct | Union | Enum | Alias) -> Json:
    builder = _Builder()
    item = root.item if isinstance(root, Alias) else Item(root)
    top = {"$schema": DRAFT, "title": root.name, "allOf": [builder.item(item)]}
    definitions = {}
    for named in builder.queue:  # which grows meanwhile
        definitions[builder.names[named]] = described(builder.definition(named), named.doc)
    return {**top, "definitions": definitions}


class _Builder:
    def __init__(self) -> None:
        self.queue: list[Struct | Union | Enum] = []
        self.names: dict[Struct | Union | Enum, str] = {}
        self._taken: set[str] = set()

    def reference(self, named: Struct | Union | Enum) -> Json:
        if named not in self.names:
            name = named.name
            while name in self._taken:  # by a type of another file
                name += "_"
            self.names[named] = name
            self._taken.add(name)
            self.queue.append(named)
        return ref(self.names[named])

    def definition(self, named: Struct | Union | Enum) -> Json:
        if isinstance(named, Enum):
            names = _names(named, list(named.members))
            return {"type": ["array", "null"], "items": names} if named.is_flags else names
        if isinstance(named, Struct) and named.transparent:
            return self._field(named.sole_field())
        written = [field for field in named.fields.values() if not field.counted]
        properties = {field.name: self._member(field) for field in written}
        for field in written:
            for former in field.was:
                properties[former] = {
                    "description": f'A former name of "{field.name}".',
                    "deprecated": True,
                    "allOf": [properties[field.name]],
                }
        schema: Json = {"type": "object", "properties": properties, "additionalProperties": False}
        if isinstance(named, Struct):
            return schema | _keys_of(named, written)
        schema |= {"minProperties": 1, "maxProperties": 1}
        bare = [name for f in written if f.item.type is VOID for name in (f.name, *f.was)]
        return {"anyOf": [schema, {"enum": _with_guesses(bare)}]} if bare else schema

    def _member(self, field: Field) -> Json:
        schema = self._field(field)
        if field.optional:
            schema = {"anyOf": [schema, {"type": "null"}]}
        schema = described(schema, field.doc or (field.item.alias.doc if field.item.alias else ""))
        if field.default is None or field.container or isinstance(field.item.type, (Struct, Union)):
            return schema
        default = _plain(field.item.type, field.default)
        return schema if default is None else {**extensible(schema), "default": default}

    def _field(self, field: Field) -> Json:
        item = self.item(field.item)
        if field.container is None:
            return item
        least = field.length.least()
        if field.container == "list":
            form, key, unit = "array", "items", "Items"
        else:
            form, key, unit = "object", "additionalProperties", "Properties"
        schema: Json = {"type": form if least and least.value else [form, "null"], key: item}
        schema |= _limits(field.length, unit)
        if field.broadcast and (field.length.size or not least or least.value <= 1):
            return {"anyOf": [schema, {"allOf": [item], "not": {"type": ["array", "null"]}}]}
        return schema

    def item(self, item: Item) -> Json:
        type = item.type
        allowed = [_plain(type, value) for value in item.one_of or ()]
        if allowed and None not in allowed and not is_flags(type):
            return _one_of(type, allowed)
        match type:
            case Struct() | Union() | Enum():
                return self.reference(type)
            case Integer() | Dim() | Float():
                return _number(type, item)
            case Text():
                return _text(item)
            case Bool():
                return FLAG
            case Pointer() | Void():
                return {"type": "null"}
            case _:
                assert_never(type)


def _keys_of(struct: Struct, fields: list[Field]) -> Json:
    """Which keys a struct must have, and which it may."""
    schema: Json = {"additionalProperties": struct.ignores_unknown_keys}
    required = [field for field in fields if field.is_required()]
    if not required:
        schema["type"] = ["object", "null"]
    elif names := [field.name for field in required if not field.was]:
        schema["required"] = names
    if renamed := [field for field in fields if field.was]:
        schema["allOf"] = [_one_name(field) for field in renamed]
    return schema


def _one_name(field: Field) -> Json:
    """A field is given under one of its names or, if it need not be given, under none."""
    given: list[Json] = [{"type": "object", "required": [n]} for n in (field.name, *field.was)]
    return {"oneOf": given if field.is_required() else [*given, {"not": {"anyOf": given}}]}


def _number(type: Integer | Dim | Float, item: Item) -> Json:
    schema: Json = {"type": ["number", "string"], "pattern": _FLOAT}
    if not isinstance(type, Float):
        schema = {"type": ["integer", "string"], "pattern": _INTEGER}
        schema |= {"minimum": type.low, "maximum": type.high}
    for key, bound in (("minimum", item.min), ("maximum", item.max)):
        written = bound and (bound.exclusive or bound)
        if written and math.isfinite(written.value):
            name = key if written is bound else f"exclusive{key.title()}"
            schema[name] = _plain(type, written.value)
    return {"anyOf": [schema, {"enum": _UNKNOWN}]} if type is DIM else schema


def _text(item: Item) -> Json:
    """JSON Schema counts characters, and cannot count base64's bytes."""
    if item.type is BYTES:
        listed = {"type": "array", "items": _number(U8, Item(U8)), **_limits(item.length, "Items")}
        return {"anyOf": [{"type": TEXT}, listed]}
    schema: Json = {"type": TEXT, **_limits(item.length, "Length")}
    if "minLength" in schema:
        schema["minLength"] = math.ceil(schema["minLength"] / _MAX_UTF8_BYTES)
    return schema


def _limits(length: Length, unit: str) -> Json:
    bounds = {f"min{unit}": length.least(), f"max{unit}": length.most()}
    return {key: bound.value for key, bound in bounds.items() if bound}


def _one_of(type: Type, allowed: list[Value]) -> Json:
    if isinstance(type, Enum):
        return _names(type, allowed)
    if isinstance(type, Text):
        allowed = _with_guesses(allowed)
    return {"enum": allowed + _UNKNOWN if type is DIM else allowed}


def _names(enum: Enum, names: list[str]) -> Json:
    former = {old: name for name in names for old in enum.members[name].was}
    schema: Json = {"enum": _with_guesses([*names, *former])}
    docs = [enum.members[name].doc for name in names]
    docs += [f'A former name of "{name}".' for name in former.values()]
    if any(docs):
        schema["enumDescriptions"] = docs  # which editors show beside each completion
    return schema


def _with_guesses(names: list[Value]) -> list[Value]:
    """Names, and then the numbers and booleans that an editor takes some of them for."""
    guesses: dict[tuple[bool, Value], None] = {}
    for name in names:
        for read in (read_bool, read_number):
            with suppress(ScalarError):
                guesses[read is read_bool, read(name)] = None
    return names + [guess for _, guess in guesses if abs(guess) < math.inf]


def _plain(type: Type, value: Value) -> Value:
    """A scalar as JSON holds it, or None if JSON cannot."""
    if isinstance(type, Enum):
        return flag_names(type, value) if type.is_flags else member_names(type)[value]
    if type is POINTER:
        return None
    if isinstance(type, Text):
        with suppress(UnicodeDecodeError):
            return value.decode()
        return None
    if isinstance(type, Float):
        # An f32's shortest digits, since that is how a user writes the bound itself.
        return float(format_float(value, single=type is F32)) if math.isfinite(value) else None
    return "unknown" if type is DIM and value == UNKNOWN_DIM else value
