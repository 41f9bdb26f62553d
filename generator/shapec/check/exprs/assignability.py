"""Whether a value can be given to a field, a parameter or a result."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from shapec.check.containment import MAX_INLINE_BYTES
from shapec.check.exprs.absence import if_present, presence
from shapec.check.exprs.context import Context, Wanted, brief, number_hint
from shapec.check.exprs.expr_types import describe, element_of, is_integer
from shapec.check.exprs.lifetimes import outlives_its_loop
from shapec.check.exprs.name_lookup import spelling, type_of
from shapec.model import exprs as e
from shapec.model.exprs import Expr, ExprType, ListOf, is_stored
from shapec.model.sizes import Sizes
from shapec.model.types import BYTES, CSTRING, STRING, Compound, Enum, Field, Float, Item, Struct

_STORED = "a field, a parameter or a step-1 slice of one"


def give(cx: Context, node: ast.expr, expr: Expr, wanted: ExprType, receiver: str) -> Expr:
    """`expr`, if it can be converted to `wanted` at run time."""
    expr = wrapped(cx, node, expr, wanted)
    have, want = element_of(expr.type), element_of(wanted)
    same_form = isinstance(expr.type, ListOf) == isinstance(wanted, ListOf)
    if same_form and is_integer(have) and isinstance(want, Float):
        return expr
    given = cx.converter.adapt(expr, wanted)
    if given is not None and want in (STRING, CSTRING) and _is_cut_from_string(given):
        return e.Unary(STRING, given.text, "utf8", given)
    if given is not None and not (have is BYTES and want in (STRING, CSTRING)):
        return given
    message = f"{receiver} {describe(wanted)}, but {brief(expr.text)} is {describe(expr.type)}"
    raise cx.fault(node, message, _hint(expr, wanted))


def wrapped(cx: Context, node: ast.expr, expr: Expr, wanted: ExprType | None) -> Expr:
    """A list as the transparent struct that is wanted, if it is that; anything else as it is."""
    if not (isinstance(expr.type, ListOf) and isinstance(wanted, Struct) and wanted.transparent):
        return expr
    cx.use(node, wanted)
    field = wanted.sole_field()
    if field.container != "list":
        return expr
    return e.Make(wanted, expr.text, ((field, _given(cx, node, expr, field, wanted)),))


def _origins(text: Expr, *, through_slices: bool) -> Iterator[Expr]:
    """What a text may be, once its lets and choices are looked through."""
    pending, seen = [text], set()
    while pending:
        match pending.pop():
            case e.Name(target=e.Let() as let):
                pending += [] if let in seen else [let.value]
                seen.add(let)
            case e.Maybe(value=value):
                pending.append(value)
            case e.Substring(base=base) if through_slices:
                pending.append(base)
            case e.Choice() | e.Switch() as choice:
                pending += e.branches(choice)
            case origin:
                yield origin


def _is_cut_from_string(text: Expr) -> bool:
    """Whether bytes are UTF-8 unless a slice has cut a character in two."""
    origins = _origins(text, through_slices=True)
    return text.type is BYTES and all(origin.type is not BYTES for origin in origins)


def give_field(cx: Context, node: ast.expr, field: Field, owner: Compound | None) -> Expr:
    """The argument for a field or a variant or, with no `owner`, for a parameter."""
    size = cx.size
    expr = cx.check(node, Wanted(type_of(field), field.optional))
    present = presence(cx, expr) if field.optional else None
    if present is None:
        return _given(cx, node, expr, field, owner)
    cx.grow(1, cx.size - size)
    value = _given(cx, node, if_present(expr), field, owner)
    return e.Maybe(value.type, expr.text, present, value)


def _given(cx: Context, node: ast.expr, expr: Expr, field: Field, owner: Compound | None) -> Expr:
    name = f'"{field.name}"'
    if field.container == "map":
        raise cx.fault(node, f"{name} is a map, which an expression cannot make")
    expr = give(cx, node, expr, type_of(field), f"{name} takes")
    is_borrowed_text = not field.container and not field.item.length.capacity
    if field.item.type is CSTRING and is_borrowed_text and not _ends_in_nul(expr):
        message = f"{name} borrows a cstring, but {brief(expr.text)} may not end in a NUL"
        raise cx.fault(node, message, "it takes a literal or another cstring")
    if field.container and field.item.has_view() and outlives_its_loop(expr):
        message = f"the elements of {name} borrow their text, but this loop makes it anew each time"
        raise cx.fault(node, message, 'make the text an alias with a "max_size", so it is copied')
    borrows_list = field.container == "list" and (owner is None or field.length.capacity is None)
    if not (borrows_list or field.item.pointer):
        return expr
    if owner is not None and owner.depth is None:
        message = f"{name} is a view in a type that may contain itself, so it cannot be given"
        raise cx.fault(node, message)
    if e.can_borrow(field, expr) if borrows_list else is_stored(expr):
        return expr
    remedy = "; with a max_size, it would take any list" if borrows_list else ""
    if owner is None and (room := e.room_for(field, expr)) is not None:
        if room * Sizes().of_item(field.item)[0] <= MAX_INLINE_BYTES:
            return expr
        remedy = f"; a copy of {room:,} elements is too large for the stack"
    stored = e.stored_item(expr)
    if stored is None or not is_stored(expr):
        message = f"{name} borrows its value, but {brief(expr.text)} is computed, not stored"
        raise cx.fault(node, message, f"it takes {_STORED}{remedy}")
    have, want = _element_name(stored), _element_name(field.item)
    message = f"{name} borrows a list({want}), but {brief(expr.text)} is a list({have})"
    raise cx.fault(node, message, f"the element types must be the same{remedy}")


def _ends_in_nul(text: Expr) -> bool:
    origins = _origins(text, through_slices=False)
    return all(origin.type is CSTRING or isinstance(origin, e.Const) for origin in origins)


def _element_name(item: Item) -> str:
    return (item.alias or item.type).name


def _hint(expr: Expr, wanted: ExprType) -> str:
    if isinstance(element_of(expr.type), Float) and is_integer(element_of(wanted)):
        return "use floor(), ceil() or round()"
    if is_integer(wanted):
        return number_hint(expr)
    if isinstance(wanted, Enum) and not wanted.union and is_integer(expr.type):
        return f"write a member as a string, or {wanted.name}({brief(expr.text, '...')})"
    if isinstance(wanted, Struct) and isinstance(expr.type, ListOf):
        lists = [name for name, field in wanted.fields.items() if field.container == "list"]
        if len(lists) == 1:
            return f"write {wanted.name}({spelling(lists[0])}=...)"
    return ""
