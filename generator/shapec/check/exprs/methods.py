"""The functions of lists, text and maps. Most are short for a comprehension, and built as that."""

from __future__ import annotations

import ast

from shapec.check.exprs.builtin_functions import check_arity
from shapec.check.exprs.comparison_operators import equality
from shapec.check.exprs.context import Context
from shapec.check.exprs.expr_types import element_of
from shapec.check.exprs.list_expressions import enumerated, zipped
from shapec.model import exprs as e
from shapec.model.exprs import Expr, ExprType, ListOf, MapOf
from shapec.model.types import BOOL, BYTES, STRING, U64, Text


def method_names(type: ExprType) -> tuple[str, ...]:
    if isinstance(type, (ListOf, Text)):
        return ("count", "index")
    return ("keys", "values", "items") if isinstance(type, MapOf) else ()


def check_method(
    cx: Context, node: ast.Call, callee: ast.Attribute, base: Expr, before: int
) -> Expr:
    """`before` is the size of the whole expression before `base` was checked."""
    if isinstance(base.type, MapOf):
        check_arity(cx, node, callee.attr, "", 0, 0)
        return _of_map(cx.text(node), callee.attr, base, base.type)
    check_arity(cx, node, callee.attr, "x; x, start; x, start, stop", 1, 3)
    sought = cx.check(node.args[0])
    if not node.args[1:]:
        return _search(cx, node, callee, base, sought)
    start, *rest = cx.each(node.args[1:], cx.integer)
    stop = rest[0] if rest else None
    size = cx.size - before
    cx.grow(3, size)  # `index` uses the list and the start twice
    found = _search(cx, node, callee, _part(base, start, stop), sought)
    if isinstance(found, e.Search) and not (isinstance(sought, e.Const) and sought.value):
        cx.grow(4, 4 * size)
        nowhere = found._replace(sought=e.Const(BYTES, '"?"', b"?"))  # the part is empty
        found = e.Choice(U64, found.text, _is_backward(base, start, stop, sought), nowhere, found)
    if callee.attr == "count":
        return found
    return e.Binary(U64, found.text, "+", e.length(_part(base, None, start)), found)


def _is_backward(base: Expr, start: Expr, stop: Expr | None, sought: Expr) -> Expr:
    """Whether empty text is sought from past the stop. Python finds it in no such range."""
    past = e.compared(start, ">", e.length(base))
    if stop:
        before, through = (e.length(_part(base, None, end)) for end in (start, stop))
        crossed = e.compared(before, ">", through)
        past = e.Logic(BOOL, f"{crossed.text} or {past.text}", "or", (crossed, past))
    is_empty = e.compared(e.length(sought), "==", e.natural(0))
    return e.Logic(BOOL, f"({past.text}) and {is_empty.text}", "and", (past, is_empty))


def _part(base: Expr, start: Expr | None, stop: Expr | None) -> Expr:
    text = f"{base.text}[{start.text if start else ''}:{stop.text if stop else ''}]"
    if isinstance(base.type, Text):
        return e.Substring(BYTES, text, base, start, stop)
    return e.Slice(base.type, text, base, start, stop, 1)


def _search(cx: Context, node: ast.Call, callee: ast.Attribute, base: Expr, sought: Expr) -> Expr:
    text = cx.text(node)
    if isinstance(base.type, Text) and isinstance(sought.type, Text):
        return e.Search(U64, text, "count" if callee.attr == "count" else "index", base, sought)
    base = cx.as_sequence(callee.value, base)
    item, at = e.Variable("item", element_of(base.type)), e.Variable("at", U64)
    nodes = (callee.value, node.args[0])
    matches = (equality(cx, f"item == {sought.text}", "==", nodes, e.named(item), sought),)
    if callee.attr == "count":
        clause = e.Clause(item, base, matches)
        return e.Unary(U64, text, "len", e.Comprehension(base.type, text, e.named(item), (clause,)))
    numbered = enumerated(f"enumerate({base.text})", base)
    clause = e.Clause((at, item), numbered, matches)
    places = e.Comprehension(ListOf(U64), f"matches of {sought.text}", e.named(at), (clause,))
    return e.Reduce(U64, text, "first", places)


def _of_map(text: str, method: str, base: Expr, type: MapOf) -> Expr:
    keys = e.Keys(ListOf(STRING), text, base)
    if method == "keys":
        return keys
    key = e.Variable("key", STRING)
    value = e.Lookup(type.element, f"{base.text}[key]", base, e.named(key))
    values = e.Comprehension(ListOf(type.element), text, value, (e.Clause(key, keys, ()),))
    if method == "values":
        return values
    return zipped(text, [keys, values])
