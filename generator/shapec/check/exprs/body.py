"""The places where a schema has expressions. Each records its faults, and raises `Reported`."""

from __future__ import annotations

from shapec.check.exprs.absence import note_let
from shapec.check.exprs.assignability import give
from shapec.check.exprs.context import OPTIONAL, Context, Wanted
from shapec.check.exprs.dispatch import CHECKS
from shapec.check.exprs.fold import fold, fold_list
from shapec.check.exprs.name_lookup import spelling
from shapec.check.scope import Reported, Scope
from shapec.model.exprs import Expr, Let, ListOf
from shapec.model.types import Field, Function, Item, Struct, Union
from shapec.model.values import Value
from shapec.read import as_written
from shapec.read.nodes import Scalar


class Body:
    """The expressions of one function or relation, or one type's invariants."""

    def __init__(
        self,
        scope: Scope,
        owner: Struct | Union | None,
        params: dict[str, Field],
        function: Function | None = None,
    ) -> None:
        self._cx = Context(CHECKS, scope, owner, params, function)
        self.uses = self._cx.uses  # where each function is first called, and each type made

    def let(self, name: Scalar, node: Scalar | None) -> Let:
        """Names an expression for those that follow. A `node` of None had a fault of its own."""
        cx = self._cx
        let = None
        cx.in_let = True
        try:
            if node is None:
                raise Reported
            let = Let(name.text, cx.check_whole(node, OPTIONAL), as_written(node))
            note_let(cx, let)
            cx.extents[let] = (cx.deepest, cx.size)
            return let
        finally:
            cx.in_let = False
            cx.lets[spelling(name.text)] = let

    def rule(self, node: Scalar) -> Expr:
        cx = self._cx
        expr = cx.check_whole(node)
        return cx.as_condition(cx.written.tree, expr)

    def value(self, node: Scalar, returns: Item | None) -> Expr:
        """A function's result. `returns` is None if it had a fault of its own."""
        cx = self._cx
        expr = cx.check_whole(node, Wanted(returns.type if returns else None))
        if returns is None:
            return expr
        return give(cx, cx.written.tree, expr, returns.type, "the function returns")


def constant_value(node: Scalar, scope: Scope) -> Value:
    """The number that an expression of constants and built-in functions gives, or their tuple."""
    cx = Context(CHECKS, scope, None, {})
    cx.in_constant = True
    expr = cx.check_whole(node)
    tree = cx.written.tree
    if isinstance(expr.type, ListOf):
        return fold_list(cx, tree, expr)
    return fold(cx, tree, cx.as_number(tree, expr))
