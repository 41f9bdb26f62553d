"""The functions of lists and maps. Each is short for a comprehension, and is built as that."""

from __future__ import annotations

import ast

from shapec.check.exprs.builtin_functions import check_arity
from shapec.check.exprs.context import Context
from shapec.check.exprs.lists import enumerated, zipped
from shapec.check.exprs.operators import compared
from shapec.model import exprs as e
from shapec.model.exprs import Expr, ExprType, ListOf, MapOf
from shapec.model.types import BOOL, STRING, U64


def method_names(type: ExprType) -> tuple[str, ...]:
    if isinstance(type, ListOf):
        return ("count", "index")
    return ("keys", "values", "items") if isinstance(type, MapOf) else ()


def check_method(cx: Context, node: ast.Call, callee: ast.Attribute, base: Expr) -> Expr:
    if isinstance(base.type, MapOf):
        check_arity(cx, node, callee.attr, "", 0, 0)
        return _of_map(cx.text(node), callee.attr, base, base.type)
    assert isinstance(base.type, ListOf)
    check_arity(cx, node, callee.attr, "x", 1, 1)
    text = cx.text(node)
    item, at = e.Variable("item", base.type.element), e.Variable("at", U64)
    sought = cx.check(node.args[0])
    sides = compared(cx, (callee.value, node.args[0]), _name(item), sought)
    matches = (e.Compare(BOOL, f"item == {sought.text}", "==", *sides),)
    if callee.attr == "count":
        clause = e.Clause(item, base, matches)
        return e.Unary(U64, text, "len", e.Comprehension(base.type, text, _name(item), (clause,)))
    numbered = enumerated(f"enumerate({base.text})", base)
    clause = e.Clause((at, item), numbered, matches)
    places = e.Comprehension(ListOf(U64), f"matches of {sought.text}", _name(at), (clause,))
    return e.Index(U64, text, places, e.Const(U64, "0", 0))


def _of_map(text: str, method: str, base: Expr, type: MapOf) -> Expr:
    keys = e.Keys(ListOf(STRING), text, base)
    if method == "keys":
        return keys
    key = e.Variable("key", STRING)
    value = e.Lookup(type.element, f"{base.text}[key]", base, _name(key))
    values = e.Comprehension(ListOf(type.element), text, value, (e.Clause(key, keys, ()),))
    if method == "values":
        return values
    return zipped(text, [keys, values])


def _name(variable: e.Variable) -> Expr:
    return e.Name(variable.type, variable.name, variable)
