"""Whether a value can be given to a field, a parameter or a result."""

from __future__ import annotations

import ast

from shapec.check.exprs.context import Context, brief
from shapec.check.exprs.expr_types import describe, element_of, is_integer
from shapec.check.exprs.names import type_of
from shapec.model import exprs as e
from shapec.model.exprs import Expr, ExprType, ListOf, is_stored
from shapec.model.types import BYTES, CSTRING, STRING, Field, Float, Item, Struct, Text

_STORED = "a field, a parameter or a step-1 slice of one"


def give(cx: Context, node: ast.expr, expr: Expr, wanted: ExprType, receiver: str) -> Expr:
    """`expr`, if it can be converted to `wanted` at run time."""
    have, want = element_of(expr.type), element_of(wanted)
    same_form = isinstance(expr.type, ListOf) == isinstance(wanted, ListOf)
    if same_form and is_integer(have) and isinstance(want, Float):
        return expr
    given = cx.converter.adapt(expr, wanted)
    if given is not None and not (have is BYTES and want in (STRING, CSTRING)):
        return given
    message = f"{receiver} {describe(wanted)}, but {brief(expr.text)} is {describe(expr.type)}"
    raise cx.fault(node, message, _hint(expr, wanted))


def give_field(cx: Context, node: ast.expr, field: Field, owner: Struct | None) -> Expr:
    """The argument for a struct's field or, with no `owner`, for a parameter."""
    expr = cx.check(node)
    name = f'"{field.name}"'
    if field.container == "map":
        raise cx.fault(node, f"{name} is a map, which an expression cannot make")
    expr = give(cx, node, expr, type_of(field), f"{name} takes")
    is_borrowed_text = not field.container and not field.item.length.capacity
    if field.item.type is CSTRING and is_borrowed_text and not _ends_in_nul(expr):
        message = f"{name} borrows a cstring, but {brief(expr.text)} may not end in a NUL"
        raise cx.fault(node, message, "it takes a literal or another cstring")
    borrows_list = field.container == "list" and (owner is None or field.length.capacity is None)
    if not (borrows_list or field.item.pointer):
        return expr
    if owner is not None and owner.depth is None:
        message = f"{name} is a view in a type that may contain itself, so it cannot be given"
        raise cx.fault(node, message)
    if not is_stored(expr):
        hint = f"it takes {_STORED}"
        if owner is None:
            hint += "; to pass a computed list, put it in a struct's list with a max_size"
        elif borrows_list:
            hint += "; with a max_size, it would take any list"
        message = f"{name} borrows its value, but {brief(expr.text)} is computed, not stored"
        raise cx.fault(node, message, hint)
    if borrows_list and not _same_layout(_stored_item(expr), field.item):
        have, want = _element_name(_stored_item(expr)), _element_name(field.item)
        message = f"{name} borrows a list({want}), but {brief(expr.text)} is a list({have})"
        raise cx.fault(node, message, "the element types must be the same")
    return expr


def _ends_in_nul(text: Expr) -> bool:
    match text:
        case e.Name(target=e.Let(value=value)):
            return _ends_in_nul(value)
        case e.Choice():
            return _ends_in_nul(text.then) and _ends_in_nul(text.otherwise)
    return text.type is CSTRING or isinstance(text, e.Const)


def _stored_item(expr: Expr) -> Item:
    match expr:
        case e.Get(field=field) | e.Name(target=Field() as field):
            return field.item
        case e.Name(target=e.Let(value=inner)) | e.Slice(base=inner):
            return _stored_item(inner)
    raise AssertionError(expr.text)


def _same_layout(a: Item, b: Item) -> bool:
    if isinstance(a.type, Text) and (a.length.capacity or b.length.capacity):
        return a.alias is b.alias and a.alias is not None
    return a.type is b.type


def _element_name(item: Item) -> str:
    return (item.alias or item.type).name


def _hint(expr: Expr, wanted: ExprType) -> str:
    if isinstance(element_of(expr.type), Float) and is_integer(element_of(wanted)):
        return "use floor(), ceil() or round()"
    if isinstance(wanted, Struct) and isinstance(expr.type, ListOf):
        lists = [name for name, field in wanted.fields.items() if field.container == "list"]
        if len(lists) == 1:
            return f"write {wanted.name}({lists[0]}=...)"
    return ""
