"""What a name in an expression stands for."""

from __future__ import annotations

import ast
import keyword
from collections.abc import Callable, Mapping
from typing import TypeVar

from shapec.check.exprs.context import Context, brief
from shapec.check.exprs.expr_types import describe
from shapec.check.exprs.unify import shared_type
from shapec.check.scope import Reported
from shapec.faults import Place
from shapec.model import exprs as e
from shapec.model.exprs import Expr, ExprType, ListOf, MapOf
from shapec.model.types import (
    BOOL,
    DIM,
    F64,
    I64,
    U64,
    VOID,
    Compound,
    Constant,
    Enum,
    Field,
    Text,
    Union,
)
from shapec.model.values import Value
from shapec.read.scalars import quote
from shapec.suggest import did_you_mean

T = TypeVar("T")

_LITERALS = {
    "true": e.Const(BOOL, "true", value=True),
    "false": e.Const(BOOL, "false", value=False),
    "unknown": e.Const(DIM, "unknown", None),
}
_MOST_LISTED = 8
_FOREIGN = {
    "null": "test an optional field with: f is None",
    "none": "test an optional field with: f is None",
    "nullptr": "test an optional field with: f is None",
    "nil": "test an optional field with: f is None",
    "this": "write self",
    "inf": "use isfinite(x)",
    "infinity": "use isfinite(x)",
    "nan": "use isfinite(x), or x != x",
    "shapec_dim_unknown": "use known(x)",
}


def unmangled(name: str) -> str:
    """`from` for `from_`, and any other name as it is."""
    if name[-1] == "_" and (keyword.iskeyword(name[:-1]) or name in ("self_", "kind_")):
        return name[:-1]
    return name


def find_field(fields: Mapping[str, Field], name: str) -> Field | None:
    """The field of that name, or else the one whose own name cannot be written as it is."""
    found = fields.get(name) or fields.get(unmangled(name))
    if found is not None:
        return found
    for field in fields.values():
        if field.c_name == name or spelling(field.name) == name:
            return field
    return None


def spelling(name: str) -> str:
    """How an expression writes a name."""
    if not name.isidentifier():
        plain = "".join(char if char.isascii() and char.isalnum() else "_" for char in name)
        return "_" + plain if plain[:1].isdigit() else plain or "EMPTY"
    if not name.isascii():
        from unicodedata import normalize

        return normalize("NFKC", name)  # as Python reads identifiers
    return name + "_" if keyword.iskeyword(name) else name


def type_of(field: Field) -> ExprType:
    type = field.item.type
    if field.container is None:
        return type
    return ListOf(type) if field.container == "list" else MapOf(type)


def look_up(
    cx: Context, find: Callable[[str, Place], T | None], name: str, node: ast.expr
) -> T | None:
    """Asks the file's scope. Locating is costly, and is only for a name that two imports have."""
    schema = cx.scope.schema
    place = cx.written.place(node) if len(schema.imports) > 1 else cx.written.scalar
    found = find(name, place)
    if found is None and name[-1] == "_":
        stem, dot, bare = name.rpartition(".")
        return find(stem + dot + unmangled(bare), place)
    return found


def check_name(cx: Context, node: ast.Name) -> Expr:
    found = find_name(cx, node)
    if found is None:
        raise _unknown_name(cx, node)
    return found


def find_name(cx: Context, node: ast.Name) -> Expr | None:
    name = node.id
    if name in cx.variables:
        variable = cx.variables[name]
        if variable is None:
            raise Reported
        return e.Name(variable.type, name, variable)
    if name in cx.lets:
        let = cx.lets[name]
        if let is None:
            raise Reported
        depth, size = cx.extents[let]
        cx.grow(depth, size if isinstance(let.value.type, ListOf) else 0)
        return cx.optional_lets.get(let) or e.Name(let.value.type, name, let)
    if cx.params and (param := find_field(cx.params, name)):
        cx.scope.faults.need(param)
        return e.Name(type_of(param), name, param)
    if cx.owner is not None:
        this = e.Self(cx.owner, "self")
        if name == "self":
            return this
        is_literal = name in _LITERALS and isinstance(cx.owner, Union)
        if not is_literal and (part := _part(cx, this, cx.owner, name, node)):
            return part
    if constant := look_up(cx, cx.scope.constant, name, node):
        return _constant(cx, node, constant, name)
    return _LITERALS.get(name)


def imported_name(cx: Context, node: ast.Attribute) -> str | None:
    """`stem.name`, if that is what the node is."""
    base = node.value
    if isinstance(base, ast.Name) and cx.scope.is_stem(base.id) and find_name(cx, base) is None:
        return f"{base.id}.{node.attr}"
    return None


def check_attribute(cx: Context, node: ast.Attribute) -> Expr:
    name = node.attr
    if qualified := imported_name(cx, node):
        if constant := look_up(cx, cx.scope.constant, qualified, node):
            return _constant(cx, node, constant, qualified)
        hint = did_you_mean(name, cx.scope.names("constants"))
        raise cx.name_fault(node, f'{cx.text(node.value)} has no constant "{name}"', hint)
    if isinstance(node.value, ast.Name):
        base = find_name(cx, node.value)
        if base is None:
            raise _unknown_base(cx, node, node.value)
    else:
        base = cx.check(node.value)
    if isinstance(base.type, Compound):
        if part := _part(cx, base, base.type, name, node):
            return part
        what = "variant" if isinstance(base.type, Union) else "field"
        message = f'{base.type.name} has no {what} "{name}"'
        raise cx.name_fault(node, message, _part_hint(base.type, name))
    message = f"{brief(base.text)} is {describe(base.type)}, which has no fields"
    raise cx.name_fault(node, message, no_fields_hint(base, name))


def no_fields_hint(base: Expr, name: str) -> str:
    if isinstance(base.type, Enum) and name in base.type.members:
        return f'a member is written as a string: "{name}"'
    if isinstance(base.type, (ListOf, MapOf, Text)) and name in ("size", "count", "length", "len"):
        return f"write len({brief(base.text, '...')})"
    if isinstance(base.type, MapOf):
        return f'write {brief(base.text, "...")}["{name}"]'
    return ""


def _part(cx: Context, base: Expr, owner: Compound, name: str, node: ast.expr) -> Expr | None:
    """A field, a variant or a union's kind."""
    if name == "kind" and isinstance(owner, Union):
        return e.Kind(owner.kind, cx.text(node), base)
    field = find_field(owner.fields, name)
    if field is None:
        return None
    cx.scope.faults.need(field)
    if field.item.type is VOID:
        message = f'variant "{field.name}" is void, so it has no value'
        raise cx.fault(node, message, f"to test for it, write {kind_test(base, field)}")
    return e.Get(type_of(field), cx.text(node), base, field)


def part_text(base: Expr, name: str) -> str:
    return name if isinstance(base, e.Self) else f"{base.text}.{name}"


def kind_test(union: Expr, variant: Field) -> str:
    return f"{part_text(union, 'kind')} == {quote(variant.name)}"


def _constant(cx: Context, node: ast.expr, constant: Constant, text: str) -> Expr:
    if not isinstance(constant.value, tuple):
        return _number(constant.value, text)._replace(constant=constant)
    cx.grow(1, len(constant.value))
    elements = [
        cx.converter.string(value, cx.written, node, quote(value.decode()))
        if isinstance(value, bytes)
        else _number(value, repr(value))
        for value in constant.value
    ]
    return e.Items(ListOf(shared_type(elements) if elements else U64), text, tuple(elements))


def _number(value: Value, text: str) -> e.Const:
    return e.Const(F64 if isinstance(value, float) else I64 if value < 0 else U64, text, value)


def _part_hint(owner: Compound, name: str) -> str:
    if name in owner.functions:
        return f"it is a function: write {name}(...)"
    if name.startswith("has_") and (field := owner.fields.get(name[4:])) and field.optional:
        return f"write {spelling(field.name)} is not None"
    names = [spelling(field) for field in owner.fields]
    listed = f"it has {', '.join(names)}" if 0 < len(names) <= _MOST_LISTED else ""
    return did_you_mean(name, names) or listed


def _unknown_base(cx: Context, node: ast.Attribute, base: ast.Name) -> Reported:
    if not cx.in_constant and isinstance(look_up(cx, cx.scope.type, base.id, base), Enum):
        return cx.fault(node, "an enum member is written as a string", f'write "{node.attr}"')
    return _unknown_name(cx, base)


def _unknown_name(cx: Context, node: ast.Name) -> Reported:
    if cx.written.is_full():
        return Reported()
    message = f'unknown {"constant" if cx.in_constant else "name"} "{node.id}"'
    if node.id == "self" and not cx.in_constant:
        message = 'there is no "self" in a function that belongs to no type'
    return cx.scope.unknown(cx.written.place(node), message, _name_hint(cx, node.id))


def _name_hint(cx: Context, name: str) -> str:
    scope, owner = cx.scope, cx.owner
    fields = {**(owner.fields if owner else {}), **cx.params}
    types = [t for schema in (scope.schema, *scope.schema.imports) for t in schema.types.values()]
    enums = [getattr(type, "kind", type) for type in types]
    if any(name in getattr(enum, "members", ()) for enum in enums):
        return f'an enum member is written as a string: "{name}"'
    if name in scope.names("functions"):
        return f"it is a function: write {name}(...)"
    if name in scope.names("types"):
        return "it is a type, not a value"
    if owner and (name in owner.functions or name.startswith("has_")):
        return _part_hint(owner, name)
    for holder in fields.values():
        inner = None if holder in scope.faults.broken or holder.container else holder.item.type
        if isinstance(inner, Compound) and name in inner.fields:
            return f"write {spelling(holder.name)}.{name}"
    names = [*cx.variables, *cx.lets, *fields, *scope.names("constants"), *_LITERALS]
    names += ["kind"] if isinstance(owner, Union) else []
    return (
        scope.import_hint("constants", name)
        or did_you_mean(name, map(spelling, names))
        or _FOREIGN.get(name.lower(), "a let sees only the lets before it" if cx.in_let else "")
    )
