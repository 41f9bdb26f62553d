"""A schema as users' templates see it. Each name here is public: see docs/templates.md.

The bundled templates have views of their own, which are free to change.
"""

from __future__ import annotations

from functools import cache
from typing import ClassVar

from shapec.evaluate.dump import dump_field, dump_type
from shapec.evaluate.floats import format_float
from shapec.exhaustive import assert_never
from shapec.lower import names
from shapec.model import types as model


class View:
    noun: ClassVar[str]  # for messages
    name: str

    def __repr__(self) -> str:
        return self.name


def _bound(type: model.Type, number: model.Number | None) -> int | float | None:
    if number is None:
        return None
    if type is model.F32 and abs(number.value) < float("inf"):
        return float(format_float(number.value, single=True))  # 0.1, as it was typed
    bound: int | float = number.value
    return bound


def _length(number: model.Number | None) -> int | None:
    return None if number is None else int(number.value)


class Constant(View):
    noun = "a constant"

    def __init__(self, constant: model.Constant) -> None:
        self.name = constant.name
        self.c_name = names.constant(constant)
        self.value = constant.value
        if isinstance(self.value, tuple):
            self.value = [x.decode() if isinstance(x, bytes) else x for x in self.value]
        self.doc = constant.doc or None


class Member(View):
    noun = "a member"

    def __init__(self, enum: model.Enum, member: model.Member) -> None:
        self.name = member.name
        self.c_name = names.enumerator(enum, member)
        self.value = member.value
        self.doc = member.doc or None


class Field(View):
    """A field, variant, parameter or result, or what an alias stands for."""

    noun = "a field"

    def __init__(self, field: model.Field, owner: model.Compound | None = None) -> None:
        item, length = field.item, field.length
        self._type = item.type
        self.name = field.name
        self.c_name = names.member(field)
        self.type = field.spelling or (item.alias or item.type).name
        self.c_type = names.item_type(item)
        self.storage = field.storage
        self.optional = field.optional
        self.min = _bound(item.type, item.min)
        self.max = _bound(item.type, item.max)
        self.one_of = item.one_of and [dump_type(item.type, value) for value in item.one_of]
        self.default = None if field.default is None else dump_field(field, field.default)
        self.doc = field.doc or None
        self.builtin = item.type.name if isinstance(item.type, model.Builtin) else None
        sizes = length if field.container else item.length
        self.min_size = _length(sizes.least())
        self.max_size = _length(sizes.most())
        self.capacity = _length(length.capacity)
        self.text_capacity = _length(item.length.capacity)
        self.count_field = Field(length.count_field, owner) if length.count_field else None
        self.is_count = bool(field.counted)
        self.c_has = (names.has_member(field) or None) if owner and field.optional else None
        self.c_kind = names.kind(owner, field) if isinstance(owner, model.Union) else None

    @property
    def definition(self) -> Type | None:
        """Worked out when asked for, since types may refer to each other in a circle."""
        return None if isinstance(self._type, model.Builtin) else type_view(self._type)


class Function(View):
    noun = "a function"

    def __init__(self, function: model.Function) -> None:
        returns = function.returns
        self.name = function.name
        self.kind = "function" if returns else "relation"
        self.c_name = names.function(function, "" if returns else "check")
        self.doc = function.doc or None
        self.params = [Field(param) for param in function.params.values()]
        self.returns = returns and Field(model.Field.holding(returns, "out", function.place))
        self.rules = [rule.source for rule in function.rules]
        self.value = function.value_source or None


class Type(View):
    noun = "a type"

    def __init__(self, type: model.Struct | model.Union | model.Enum | model.Alias) -> None:
        self._schema = type.schema
        self.name = type.name
        self.c_name = names.stem(type)
        self.c_type = names.type_name(type)
        self.extern = type.extern is not None
        self.doc = type.doc or None
        self.fields: list[Field] = []
        self.members: list[Member] = []
        self.invariants: list[str] = []
        self.functions: list[Function] = []
        self.base: str | None = None
        self.target: Field | None = None
        match type:
            case model.Struct() | model.Union():
                self.kind = "struct" if isinstance(type, model.Struct) else "union"
                self.fields = [Field(field, type) for field in type.fields.values()]
                self.invariants = [rule.source for rule in type.invariants]
                self.functions = [Function(function) for function in type.functions.values()]
            case model.Enum():
                self.kind = "flags" if type.is_flags else "enum"
                self.base = (type.base or model.I32).name
                self.members = [Member(type, member) for member in type.members.values()]
            case model.Alias():
                self.kind = "alias"
                target = model.Field.holding(type.item._replace(alias=None), type.name, type.place)
                target.default, target.spelling = type.default, type.spelling
                self.target = Field(target)
            case _:
                assert_never(type)

    @property
    def schema(self) -> Schema:
        return schema_view(self._schema)


class Schema(View):
    noun = "a schema"

    def __init__(self, schema: model.Schema) -> None:
        self.name = self.stem = schema.stem
        self.prefix = schema.prefix
        self.doc = schema.doc or None
        self.export = schema.c.export or None
        self.imports = [schema_view(imported) for imported in schema.imports]
        self.constants = [Constant(constant) for constant in schema.constants.values()]
        self.types = [type_view(type) for type in schema.types.values()]
        self.functions = [Function(function) for function in schema.functions.values()]


schema_view = cache(Schema)
type_view = cache(Type)
