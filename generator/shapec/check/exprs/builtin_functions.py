"""The built-in functions."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any

from shapec.check.exprs.context import Context, list_hint
from shapec.check.exprs.expr_types import element_of, is_integer, is_number, is_signed, widened
from shapec.check.exprs.list_expressions import enumerated, make_items, zipped
from shapec.check.exprs.operators import integer_operation
from shapec.check.exprs.unify import shared_type
from shapec.model import exprs as e
from shapec.model.exprs import BYTE, Expr, ListOf, MapOf
from shapec.model.types import BOOL, F32, F64, I64, U64, Enum, Text, Type
from shapec.phrases import amount

_MANY = 1 << 30
_CONVERSIONS: dict[str, Type] = {
    "isfinite": BOOL, "floor": I64, "ceil": I64, "round": I64, "f32": F32, "f64": F64,
}  # fmt: skip

# Advice for the functions of Python and C that expressions do not have.
FOREIGN = {
    "float": "write f32(x) or f64(x)",
    "double": "write f64(x)",
    "bool": "write x != 0",
    "set": "to test that no two elements are equal, write unique(xs)",
    "sorted": "to test the order, write all(a <= b for a, b in zip(xs, xs[1:]))",
    "list": "write [x for x in xs]",
    "pow": "write a ** b for integers, or x * x",
    "lcm": "write a // gcd(a, b) * b",
    "isnan": "write x != x",
    "isinf": "use isfinite(x)",
    "fabs": "write abs(x)",
    "product": "write prod(xs)",
    **dict.fromkeys(("size", "sizeof", "strlen", "length", "count"), "write len(x)"),
    **dict.fromkeys(("has", "defined"), "write: f is not None"),
    **dict.fromkeys(("map", "filter"), "write [f(x) for x in xs if condition]"),
}

Op = Any  # a built-in's name, which is also the `op` of its node


def check_built_in(cx: Context, node: ast.Call, name: str) -> Expr:
    check, usage, fewest, most = BUILT_INS[name]
    check_arity(cx, node, name, usage, fewest, most)
    return check(cx, node, name)


def check_arity(cx: Context, node: ast.Call, name: str, usage: str, fewest: int, most: int) -> None:
    hint = "write " + " or ".join(f"{name}({form})" for form in usage.split("; "))
    for keyword in node.keywords:
        if f" {keyword.arg}=" not in usage:
            raise cx.name_fault(keyword, f'{name} has no parameter "{keyword.arg}"', hint)
    if not fewest <= len(node.args) <= most:
        count = amount(fewest, "argument")
        if most > fewest:
            count = f"at least {count}" if most == _MANY else f"{fewest} to {most} arguments"
        raise cx.fault(node, f"{name} takes {count}, not {len(node.args)}", hint)


def _len(cx: Context, node: ast.Call, _: Op) -> Expr:
    operand = cx.check(node.args[0])
    if not isinstance(operand.type, (ListOf, MapOf, Text)):
        hint = "" if is_number(operand.type) else list_hint(operand)
        raise cx.mismatch(node.args[0], operand, "a list, a map or text", hint)
    return e.Unary(U64, cx.text(node), "len", operand)


def _known(cx: Context, node: ast.Call, _: Op) -> Expr:
    return e.Unary(BOOL, cx.text(node), "known", cx.check(node.args[0]))


def _abs(cx: Context, node: ast.Call, _: Op) -> Expr:
    operand = cx.number(node.args[0])
    return e.Unary(U64 if is_integer(operand.type) else operand.type, cx.text(node), "abs", operand)


def _convert(cx: Context, node: ast.Call, op: Op) -> Expr:
    return e.Unary(_CONVERSIONS[op], cx.text(node), op, cx.number(node.args[0]))


def _on_integers(cx: Context, node: ast.Call, op: Op) -> Expr:
    result, *others = cx.each(node.args, cx.integer)
    cx.grow(len(others), 0)
    for other in others:
        result = integer_operation(cx.text(node), op, result, other)
    return result


def _int(cx: Context, node: ast.Call, _: Op) -> Expr:
    operand, text = cx.check(node.args[0]), cx.text(node)
    if isinstance(operand.type, Enum):
        signed = any(member.value < 0 for member in operand.type.members.values())
        return e.Unary(I64 if signed else U64, text, "int", operand)
    if operand.type is BOOL:
        return e.Choice(U64, text, operand, e.natural(1), e.natural(0))
    if not is_integer(operand.type):
        hint = "use floor(), ceil() or round()" if is_number(operand.type) else ""
        raise cx.mismatch(node.args[0], operand, "an enum, a bool or an integer", hint)
    return operand


def _ord(cx: Context, node: ast.Call, _: Op) -> Expr:
    written = cx.check(node.args[0])
    byte = cx.converter.adapt(written, BYTE)
    if byte is None or byte.type is not BYTE:
        raise cx.fault(node.args[0], "ord takes a literal of one byte", 'write ord("a"), or s[0]')
    return byte


def _all_or_any(cx: Context, node: ast.Call, op: Op) -> Expr:
    items = cx.sequence(node.args[0])
    bools = cx.converter.adapt(items, ListOf(BOOL))
    if bools is None:
        raise cx.mismatch(node.args[0], items, "a list of bools", f"write {op}(x != 0 for x in xs)")
    return e.Reduce(BOOL, cx.text(node), op, bools)


def _numbers(cx: Context, node: ast.expr) -> Expr:
    items = cx.sequence(node)
    if not is_number(element_of(items.type)):
        hint = "to count, write sum(1 for x in xs if ...)" if items.type == ListOf(BOOL) else ""
        raise cx.mismatch(node, items, "a list of numbers", hint)
    return items


def _integers(cx: Context, node: ast.expr) -> Expr:
    items = cx.sequence(node)
    if not is_integer(element_of(items.type)):
        raise cx.mismatch(node, items, "a list of integers")
    return items


def _sum_or_prod(cx: Context, node: ast.Call, op: Op) -> Expr:
    items = _numbers(cx, node.args[0])
    element = element_of(items.type)
    return e.Reduce(widened([element]) if is_integer(element) else F64, cx.text(node), op, items)


def _min_or_max(cx: Context, node: ast.Call, op: Op) -> Expr:
    text = cx.text(node)
    size = cx.size
    if len(node.args) == 1:
        items = _numbers(cx, node.args[0])
    else:
        if node.keywords:
            raise cx.name_fault(node.keywords[0], f"{op} of several values needs no default", "")
        listed = f"[{cx.written.text(node.args[0], node.args[-1])}]"
        items = make_items(cx, listed, node.args, f"the arguments of {op}")
        assert isinstance(items, e.Items)
        cx.as_number(node.args[0], items.elements[0])
    type = element_of(items.type)
    if is_integer(type):
        type = I64 if is_signed(type) and not (op == "max" and _holds_unsigned(items)) else U64
    extreme = e.Reduce(type, text, op, items)
    if not node.keywords:
        return extreme
    if len(node.keywords) > 1:
        raise cx.name_fault(node.keywords[1], '"default" is given twice', "")
    cx.grow(0, cx.size - size)
    fallback = node.keywords[0].value
    sides = cx.unify((node, fallback), (extreme, cx.number(fallback)), "the result and its default")
    has_some = e.compared(e.length(items), ">", e.natural(0))
    return e.Choice(shared_type(sides), text, has_some, *sides)


def _holds_unsigned(items: Expr) -> bool:
    """Whether a list is sure to have an unsigned element, so that its largest is not negative."""
    match items:
        case e.Items():
            return not all(is_signed(element.type) for element in items.elements)
        case e.Concat():
            return _holds_unsigned(items.left) or _holds_unsigned(items.right)
        case e.Name(target=e.Let(value=value)):
            return _holds_unsigned(value)
        case _:
            return False


def _unique(cx: Context, node: ast.Call, _: Op) -> Expr:
    return e.Unique(BOOL, cx.text(node), cx.no_tuples(node.args[0], cx.sequence(node.args[0])))


def _ravel(cx: Context, node: ast.Call, _: Op) -> Expr:
    return e.Ravel(U64, cx.text(node), *cx.each(node.args, lambda arg: _integers(cx, arg)))


def _range(cx: Context, node: ast.Call, _: Op) -> Expr:
    args = cx.each(node.args, cx.integer)
    if len(args) == 1:
        args.insert(0, e.natural(0))
    if len(args) == 2:
        args.append(e.natural(1))
    return e.Range(ListOf(widened(arg.type for arg in args)), cx.text(node), *args)


def _zip(cx: Context, node: ast.Call, _: Op) -> Expr:
    return zipped(cx.text(node), cx.each(node.args, cx.sequence))


def _enumerate(cx: Context, node: ast.Call, _: Op) -> Expr:
    return enumerated(cx.text(node), cx.sequence(node.args[0]))


def _reversed(cx: Context, node: ast.Call, _: Op) -> Expr:
    items = cx.sequence(node.args[0])
    return e.Slice(items.type, cx.text(node), items, None, None, -1)


# Each one's check, how it is written, and the fewest and most arguments without a name.
BUILT_INS: dict[str, tuple[Callable[[Context, ast.Call, Op], Expr], str, int, int]] = {
    "len": (_len, "xs", 1, 1),
    "known": (_known, "x", 1, 1),
    "abs": (_abs, "x", 1, 1),
    **dict.fromkeys(_CONVERSIONS, (_convert, "x", 1, 1)),
    "int": (_int, "x", 1, 1),
    "ord": (_ord, '"a"', 1, 1),
    "ceil_div": (_on_integers, "a, b", 2, 2),
    "gcd": (_on_integers, "a, b", 2, _MANY),
    "bit": (_on_integers, "x, i", 2, 2),
    **dict.fromkeys(("all", "any"), (_all_or_any, "... for x in xs", 1, 1)),
    **dict.fromkeys(("sum", "prod"), (_sum_or_prod, "xs; [a, b]", 1, 1)),
    **dict.fromkeys(("min", "max"), (_min_or_max, "a, b; xs; xs, default=x", 1, _MANY)),
    "unique": (_unique, "xs; [a, b]", 1, 1),
    "ravel": (_ravel, "index, dims", 2, 2),
    "range": (_range, "stop; start, stop; start, stop, step", 1, 3),
    "zip": (_zip, "xs, ys", 1, _MANY),
    "enumerate": (_enumerate, "xs", 1, 1),
    "reversed": (_reversed, "xs", 1, 1),
}
