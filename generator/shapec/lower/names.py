"""Every C name is decided here. A name that ends in `_` is private to generated code."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from shapec.exhaustive import assert_never
from shapec.lower.reserved import LOCALS, is_reserved, libc_names
from shapec.model.types import (
    Alias,
    Builtin,
    Compound,
    Constant,
    Definition,
    Enum,
    Field,
    Function,
    Item,
    Member,
    Named,
    Schema,
    Text,
    Type,
)

_BUILTIN_TYPES = {
    **{f"u{bits}": f"uint{bits}_t" for bits in (8, 16, 32, 64)},
    **{f"i{bits}": f"int{bits}_t" for bits in (8, 16, 32, 64)},
    "f32": "float",
    "f64": "double",
    "bool": "bool",
    "dim": "shapec_dim",
    "string": "shapec_str",
    "bytes": "shapec_bytes",
    "usize": "size_t",
    "cstring": "shapec_cstring",
    "pointer": "shapec_pointer",
    "void": "void",
}
_PLAIN_POINTERS = {"shapec_cstring": "const char *", "shapec_pointer": "void *"}
_OWN_LOCALS = frozenset(("v", "out", "err", "status"))


def _identifier(text: str) -> str:
    if text.isascii() and text.isidentifier():
        return text
    return "".join(c if c.isascii() and c.isalnum() else "_" for c in text) or "EMPTY"


@cache
def word(named: Named) -> str:
    """What stands for a name inside longer C names."""
    return _identifier(named.c_name or named.name)


@cache
def _standalone(name: str) -> str:
    if name[0].isdigit():
        return "_" + name
    return _marked(name) if is_reserved(name) else name


def _marked(name: str) -> str:
    """With a closing `_`. Compilers' macros end in two, and a few of Windows' in one."""
    name += "__" if name.endswith("_") else "_"
    return _marked(name) if name in libc_names() else name


# ---- Files ---------------------------------------------------------------------------------------


def file_suffixes(schema: Schema) -> list[str]:
    """What follows the stem in the name of each of a schema's files."""
    return [".gen.h", ".gen.inl", ".gen.c"] if schema.c.inline else [".gen.h", ".gen.c"]


def header(schema: Schema) -> str:
    return f"{schema.stem}.gen.h"


def guard(schema: Schema) -> str:
    """The include guard. It spells out odd characters, so `a-b` and `a_b` get different ones.

    Schemas of one stem differ in their prefixes, or they could not be in one program.
    """
    name = "".join(
        c.upper() if c.isascii() and (c.isalnum() or c == "_") else f"_x{ord(c):X}_"
        for c in schema.stem
    )
    prefix = schema.prefix.upper()
    return f"{name}_GEN_H" if name == prefix else f"{prefix}_GEN_{name}_H"


# ---- Types ---------------------------------------------------------------------------------------


@cache
def type_name(type: Type | Compound | Alias) -> str:
    """The C type; for text, that of a view. It may be two words, such as `struct v4l2_rect`."""
    if isinstance(type, Builtin):
        return _BUILTIN_TYPES[type.name]
    if isinstance(type, Enum) and type.extern and type.base:
        return type_name(type.base)
    return declared_type(type)


def declared_type(type: Enum | Compound | Alias) -> str:
    """As `type_name`, but an extern enum's own type even where it has a `base`."""
    return stem(type) if hidden_name(type) else type.extern or type.c_exact or stem(type)


def hidden_name(type: Enum | Compound | Alias) -> str:
    """A type's `extern` or `c_exact`, if a parameter or variable would hide it.

    The type then has its usual name too, and generated code uses that.
    """
    name = type.extern or type.c_exact or ""
    return name if name in LOCALS else ""


@cache
def stem(type: Type | Compound | Alias) -> str:
    """What starts the names that are made from a type's."""
    if isinstance(type, Builtin):
        return f"shapec_{type.name}"
    if isinstance(type, Enum) and type.union:
        return f"{stem(type.union)}_kind"
    return _prefixed(type)


def declaration(type: str, name: str) -> str:
    """`type name`, with a cstring or a pointer spelt as people write it."""
    return _PLAIN_POINTERS.get(type, f"{type} ") + name


def _prefixed(definition: Definition) -> str:
    return f"{definition.schema.prefix}_{word(definition)}"


def is_inline_text(item: Item) -> bool:
    return item.length.capacity is not None


def value_type(item: Item) -> str:
    """The type that carries an item into or out of a call, with no `const` or `*`."""
    if item.alias and not isinstance(item.type, Text):
        return type_name(item.alias)
    return type_name(item.type)


def item_type(item: Item) -> str:
    """The type that stores an element of a list or map, or a function's result."""
    if item.alias and item.length.capacity == item.alias.item.length.capacity:
        return type_name(item.alias)
    return type_name(item.type)


def list_type(item: Item) -> str:
    """A view of a list of `item`."""
    if item.alias and is_inline_text(item):
        return f"{stem(item.alias)}_list"
    return f"{stem(item.type)}_list"


def entry_type(owner: Compound, field: Field) -> str:
    return f"{_prefixed(owner)}_{word(field)}_entry"


def is_unnamed_text(item: Item) -> bool:
    """Whether it is inline text, with no alias to name its struct."""
    capacity = item.length.capacity
    return capacity is not None and not (item.alias and item.alias.item.length.capacity == capacity)


def variant_type(union: Compound, variant: Field) -> str:
    """Names what a struct would hold as an unnamed type, so that a getter can point to it."""
    match variant.storage:
        case "single":
            form = "text" if is_unnamed_text(variant.item) else ""
        case "pointer" | "list_view" | "counted_view":
            form = ""
        case "fixed_array" | "counted_array":
            form = "array"
        case "inline_list":
            form = "list"
        case "map":
            form = "map"
        case _:
            assert_never(variant.storage)
    return form and f"{_prefixed(union)}_{word(variant)}_{form}"


# ---- Members, macros and data --------------------------------------------------------------------


@cache
def member(field: Field) -> str:
    """A struct's member, or one of a union's `as`."""
    return field.c_exact or (word(field) if field.item.foreign else _standalone(word(field)))


def has_member(field: Field) -> str:
    """The flag of an optional field, if it has one."""
    if not field.optional or field.null_if_absent:
        return ""
    return f"has_{field.c_exact or word(field)}"


@cache
def enumerator(enum: Enum, member: Member) -> str:
    if enum.union:
        return kind(enum.union, enum.union.fields[member.name])
    return member.c_exact or (
        word(member) if enum.extern else f"{stem(enum)}_{word(member)}".upper()
    )


def enum_value(enum: Enum, member: Member) -> str:
    """The enumerator, or a macro for its number if a parameter or variable would hide it."""
    name = enumerator(enum, member)
    return f"{stem(enum)}_{word(member)}".upper() if name in LOCALS else name


@cache
def kind(union: Compound, variant: Field) -> str:
    return f"{_prefixed(union)}_kind_{word(variant)}".upper()


def constant(constant: Constant) -> str:
    return _prefixed(constant).upper()


def init_macro(type: Compound) -> str:
    return f"{_prefixed(type).upper()}_INIT"


def variants_macro(union: Compound) -> str:
    return f"{_prefixed(union).upper()}_VARIANTS"


def initial(type: Compound) -> str:
    """The constant that holds T_INIT."""
    return f"{_prefixed(type)}_initial_"


@cache
def descriptor(type: Type | Compound) -> str:
    return f"{stem(type)}_descriptor"


def count_descriptor(owner: Compound, count: Field) -> str:
    return f"{stem(owner)}_{word(count)}_field_"


# ---- Functions -----------------------------------------------------------------------------------


def method(type: Type | Compound, verb: str) -> str:
    """`T_validate`, `T_equal`, `T_name`, `T_invariants_` and the like."""
    return f"{stem(type)}_{verb}"


def test(schema: Schema, subject: str, topic: str) -> str:
    """A function of the test program, which no prefix can spell. `subject` is a C name."""
    name = f"test_{subject}_{topic}"
    while name.startswith(_prefixes(schema)):
        name = f"t{name}"
    return name


def function(function: Function, verb: str = "") -> str:
    """`T_NAME` or `PREFIX_NAME`; a relation's two names have the verbs "check" and "is"."""
    scope = stem(function.owner) if function.owner else function.schema.prefix
    return f"{scope}_{verb}_{word(function)}" if verb else f"{scope}_{word(function)}"


# ---- Parameters and variables --------------------------------------------------------------------


@cache
def _prefixes(schema: Schema) -> tuple[str, ...]:
    """What every generated name that a schema's C can see starts with."""
    return tuple(
        start
        for one in schema.with_imports()
        for start in (f"{one.prefix}_", f"{one.prefix.upper()}_", guard(one))
    )


@cache
def _unprefixed(schema: Schema) -> frozenset[str]:
    """The names at file scope that are spelt in full, with `extern` or `c_exact`."""
    found = set()
    for type in [type for one in schema.with_imports() for type in one.types.values()]:
        found.add(type.extern or type.c_exact or stem(type))
        if isinstance(type, Enum):
            found.update(
                enumerator(type, m) for m in type.members.values() if type.extern or m.c_exact
            )
    return frozenset(found)


def may_be_shadowed(schema: Schema) -> bool:
    """Whether a name at file scope may also be that of a variable, here or in the runtime."""
    return any(name.islower() and name.isalnum() for name in _unprefixed(schema))


@cache
def local(name: str, schema: Schema) -> str:
    """An identifier for a parameter or variable, which hides nothing that `schema`'s C uses."""
    name = _standalone(_identifier(name))
    if name.startswith(_prefixes(schema)) or name in _unprefixed(schema):
        return _marked(name)
    return _marked(name) if name in _OWN_LOCALS or name in libc_names() else name


class Scope:
    """Hands out the distinct names of one C function's parameters and variables."""

    def __init__(self, schema: Schema, taken: Iterable[str] = ()) -> None:
        self._schema = schema
        self._taken = set(taken)

    def fresh(self, name: str) -> str:
        found, number = local(name, self._schema), 1
        while found in self._taken:
            number += 1
            found = local(f"{name}{number}", self._schema)
        self._taken.add(found)
        return found

    def plain(self, name: str) -> str:
        """`name` itself, if that is free; or else nothing."""
        is_free = name not in self._taken and local(name, self._schema) == name
        return self.fresh(name) if is_free else ""

    def params(self, fields: list[Field]) -> dict[Field, tuple[str, str]]:
        """Each parameter's name, and that of its count ("" for all but a list or map)."""
        own = [self.fresh(word(field)) for field in fields]
        return {
            field: (name, self.fresh(f"{word(field)}_count") if field.container else "")
            for field, name in zip(fields, own, strict=True)
        }
