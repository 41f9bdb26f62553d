"""Which check each form of Python's syntax gets, and what is said of those that have none."""

from __future__ import annotations

import ast

from shapec.check.exprs import (
    choices,
    comparison_operators,
    list_expressions,
    name_lookup,
    operators,
)
from shapec.check.exprs.context import Check, Context
from shapec.model.exprs import Const, Expr
from shapec.model.types import BOOL, BYTES

_REFUSED: dict[type, tuple[str, str]] = {
    ast.Tuple: ("there are no tuples", 'write a list, [a, b], or join rules with "and"'),
    ast.Set: ("there are no sets", "write a list: [a, b]"),
    ast.SetComp: ("there are no sets", "to test that no two are equal, write unique(...)"),
    ast.Dict: (
        "an expression cannot make a map",
        'a struct is made as name(field=value), and a choice as {"a": x, "b": y}[member]',
    ),
    ast.DictComp: ("an expression cannot make a map", ""),
    ast.Lambda: ('there is no "lambda"', 'define it under "functions"'),
    ast.NamedExpr: ('there is no ":=" operator', 'name a value under "let"'),
    ast.JoinedStr: ("there are no f-strings", ""),
    ast.Starred: ('a list cannot be unpacked with "*"', 'join lists with "+"'),
    ast.Await: ('"await" is a keyword', "a name like that is written await_"),
    ast.Yield: ('"yield" is a keyword', "a name like that is written yield_"),
}


def _literal(cx: Context, node: ast.Constant) -> Expr:
    value = node.value
    if isinstance(value, bool):
        return Const(BOOL, cx.text(node), value)
    if isinstance(value, (int, float)):
        return operators.number_literal(cx, node, value)
    if isinstance(value, bytes):
        return Const(BYTES, cx.text(node), value)
    if isinstance(value, str):
        try:
            return cx.converter.string(value.encode(), cx.written, node)
        except UnicodeEncodeError:
            raise cx.fault(node, "a string cannot hold a lone surrogate") from None
    if value is None:
        raise choices.misplaced_none(cx, node)
    return _refuse(cx, node)


def _call(cx: Context, node: ast.Call) -> Expr:
    from shapec.check.exprs import calls  # a quarter of this package, which many runs do without

    return calls.check_call(cx, node)


def _subscript(cx: Context, node: ast.Subscript) -> Expr:
    if isinstance(node.value, ast.Dict):
        return choices.check_switch(cx, node, node.value)
    return list_expressions.check_subscript(cx, node)


def _refuse(cx: Context, node: ast.expr) -> Expr:
    raise cx.fault(node, *_REFUSED.get(type(node), ("an expression cannot hold this", "")))


CHECKS: dict[type, Check] = {
    ast.Constant: _literal,
    ast.Name: name_lookup.check_name,
    ast.Attribute: name_lookup.check_attribute,
    ast.UnaryOp: operators.check_unary,
    ast.BinOp: operators.check_binary,
    ast.BoolOp: operators.check_logic,
    ast.IfExp: choices.check_conditional,
    ast.Compare: comparison_operators.check_comparison,
    ast.List: list_expressions.check_items,
    ast.ListComp: list_expressions.check_comprehension,
    ast.GeneratorExp: list_expressions.check_comprehension,
    ast.Subscript: _subscript,
    ast.Call: _call,
    ast.expr: _refuse,  # any other
}
