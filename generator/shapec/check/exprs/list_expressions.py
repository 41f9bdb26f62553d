"""List displays, comprehensions, indexing and slicing."""

from __future__ import annotations

import ast

from shapec.check.exprs.context import Context, brief, list_hint
from shapec.check.exprs.expr_types import describe, element_of, is_constant, is_number, is_single
from shapec.check.exprs.fold import fold
from shapec.check.exprs.unify import as_bytes, shared_type
from shapec.check.scope import Reported
from shapec.model import exprs as e
from shapec.model.exprs import Expr, ExprType, ListOf, MapOf, TupleOf
from shapec.model.types import BYTES, I64, STRING, U64, Text


def check_items(cx: Context, node: ast.List) -> Expr:
    return make_items(cx, cx.text(node), node.elts, "a list's elements")


def make_items(cx: Context, text: str, nodes: list[ast.expr], what: str) -> Expr:
    if not nodes:
        return e.Items(ListOf(U64), text, ())
    elements = cx.unify(nodes, cx.each(nodes, lambda part: _element(cx, part)), what)
    return e.Items(ListOf(shared_type(elements)), text, tuple(elements))


def _element(cx: Context, node: ast.expr) -> Expr:
    expr = cx.check(node)
    if not is_single(expr.type):
        hint = 'to flatten lists, use "+" or a second "for"'
        raise cx.fault(node, f"a list's element cannot be {describe(expr.type)}", hint)
    return expr


def check_comprehension(cx: Context, node: ast.ListComp | ast.GeneratorExp) -> Expr:
    faults = cx.scope.faults
    setbacks = faults.setbacks
    outer = cx.variables
    cx.variables = dict(outer)
    clauses = []
    try:
        for clause in node.generators:
            with faults:
                clauses.append(_clause(cx, clause))
            cx.depth += 1  # each is a loop within the one before
        element = _element(cx, node.elt)
    finally:
        cx.variables = outer
    if faults.setbacks != setbacks:
        raise Reported
    return e.Comprehension(ListOf(element.type), cx.text(node), element, tuple(clauses))


def _clause(cx: Context, clause: ast.comprehension) -> e.Clause:
    try:
        if clause.is_async:
            raise cx.fault(clause.target, 'there is no "async for"')
        source = _source(cx, clause.target, cx.sequence(clause.iter))
        target = _bind(cx, clause.target, element_of(source.type), source, set())
    except Reported:
        for part in ast.walk(clause.target):
            if isinstance(part, ast.Name):
                cx.variables[part.id] = None
        raise
    return e.Clause(target, source, tuple(cx.each(clause.ifs, cx.condition)))


def _source(cx: Context, target: ast.expr, items: Expr) -> Expr:
    """What a `for` walks, with enum members for the strings that stand for them."""
    parts = target.elts if isinstance(target, (ast.Tuple, ast.List)) else []
    if isinstance(items, e.Zip) and len(parts) == len(items.lists):
        pairs = zip(parts, items.lists, strict=True)
        return zipped(items.text, [_source(cx, part, column) for part, column in pairs])
    if isinstance(items, e.Enumerate) and len(parts) == 2:
        return enumerated(items.text, _source(cx, parts[1], items.items))
    return cx.converter.source(target, items)


def zipped(text: str, lists: list[Expr]) -> Expr:
    parts = tuple(element_of(items.type) for items in lists)
    return e.Zip(ListOf(TupleOf(parts)), text, tuple(lists))


def enumerated(text: str, items: Expr) -> Expr:
    return e.Enumerate(ListOf(TupleOf((U64, element_of(items.type)))), text, items)


def _column(items: Expr | None, number: int) -> Expr | None:
    """The list that gives one part of each element, where that is written out."""
    if isinstance(items, e.Zip):
        return items.lists[number]
    return items.items if isinstance(items, e.Enumerate) and number else None


def _bind(
    cx: Context, node: ast.expr, type: ExprType, items: Expr | None, seen: set[str]
) -> e.Target:
    if isinstance(node, (ast.Tuple, ast.List)):
        if not isinstance(type, TupleOf):
            message = f"each element is {describe(type)}, which cannot be taken apart"
            raise cx.fault(node, message, "use zip(), enumerate() or a map's items()")
        if len(node.elts) != len(type.parts):
            message = f"each element has {len(type.parts)} parts, not {len(node.elts)}"
            raise cx.fault(node, message)
        return tuple(
            _bind(cx, part, type.parts[number], _column(items, number), seen)
            for number, part in enumerate(node.elts)
        )
    if not isinstance(node, ast.Name):
        raise cx.fault(node, "a loop variable must be a plain name")
    if isinstance(type, TupleOf):
        message = f"this stands for {len(type.parts)} values, and each needs a name"
        raise cx.fault(node, message, "write: for a, b in ...")
    if node.id in seen and node.id != "_":
        raise cx.fault(node, f'"{node.id}" is named twice in one "for"')
    seen.add(node.id)
    variable = cx.variables[node.id] = e.Variable(node.id, type)
    if items:
        cx.converter.bound(variable, node, items)
    return variable


def check_subscript(cx: Context, node: ast.Subscript) -> Expr:
    base = cx.check(node.value)
    inside = node.slice
    if isinstance(base.type, MapOf) and not isinstance(inside, ast.Slice):
        key = cx.check(inside)
        text_key = cx.converter.adapt(key, STRING)
        if text_key is None:
            raise cx.mismatch(inside, key, "a string as the key")
        return e.Lookup(base.type.element, cx.text(node), base, text_key)
    if isinstance(base.type, Text):
        base = as_bytes(base)
    if not isinstance(base.type, ListOf):
        verb = "sliced" if isinstance(inside, ast.Slice) else "indexed"
        message = f"{brief(base.text)} is {describe(base.type)}, which cannot be {verb}"
        raise cx.fault(node.value, message, "" if is_number(base.type) else list_hint(base))
    if isinstance(inside, ast.Slice):
        start, stop = (cx.integer(part) if part else None for part in (inside.lower, inside.upper))
        step = _step(cx, inside.step)
        if isinstance(base, e.BytesOf) and step == 1:
            return e.Substring(BYTES, cx.text(node), base.base, start, stop)
        return e.Slice(base.type, cx.text(node), base, start, stop, step)
    cx.no_tuples(node.value, base)
    return e.Index(base.type.element, cx.text(node), base, cx.integer(inside))


def _step(cx: Context, node: ast.expr | None) -> int:
    if node is None:
        return 1
    step = cx.integer(node)
    if not is_constant(step):
        hint = "for a step that varies, write [xs[i] for i in range(start, stop, step)]"
        raise cx.fault(node, "a slice's step must be a constant", hint)
    value = int(fold(cx, node, step))
    if value == 0:
        raise cx.fault(node, "a slice's step cannot be 0")
    return min(value, I64.high)  # no list is long enough to tell the difference
