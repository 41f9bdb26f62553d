"""What the check of one expression knows: the names in reach, and how large it has grown."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from shapec.check.exprs.expr_types import describe, element_of, is_integer, is_number
from shapec.check.exprs.syntax import MAX_DEPTH, SPLIT_HINT, TOO_DEEP, Written
from shapec.check.exprs.unify import Converter
from shapec.check.scope import Reported, Scope
from shapec.faults import Place
from shapec.model import exprs as e
from shapec.model.exprs import Expr, ListOf, MapOf, TupleOf
from shapec.model.types import BOOL, STRING, Field, Function, Struct, Text, Union
from shapec.read.nodes import Scalar

# Operations, with a list's `let` counted at each use and a chain's middle twice, as C has them.
MAX_SIZE = 50_000

Check = Callable[["Context", Any], Expr]


class Context:
    written: Written  # the expression at hand

    def __init__(
        self,
        checks: Mapping[type, Check],
        scope: Scope,
        owner: Struct | Union | None,
        params: dict[str, Field],
    ) -> None:
        self._checks = checks
        self.scope = scope
        self.owner = owner
        self.params = params
        self.lets: dict[str, e.Let | None] = {}  # None stands for one with a fault
        self.variables: dict[str, e.Variable | None] = {}
        self.extents: dict[e.Let, tuple[int, int]] = {}  # the depth and size of each
        self.uses: dict[Function | Struct, Place] = {}
        self.converter = Converter(scope.faults)
        self.in_constant = self.in_let = False
        self.depth = self.deepest = self.size = 0

    def check_whole(self, scalar: Scalar) -> Expr:
        self.written = Written(scalar, self.scope.faults)
        while True:  # again, once a use has shown that a loop's strings are enum members
            self.depth = self.deepest = self.size = 0
            known = len(self.converter.enums)
            try:
                expr = self.check(self.written.tree)
            finally:
                self.converter.end_pass()
            if len(self.converter.enums) == known:
                return expr

    def check(self, node: ast.expr) -> Expr:
        depth = self.depth
        self.depth = depth + 1
        self.size += 1
        try:
            if depth >= self.deepest:
                self.grow(0, 0)
            return self._checks.get(type(node), self._checks[ast.expr])(self, node)
        finally:
            self.depth = depth

    def each(
        self, nodes: Iterable[ast.expr], check: Callable[[ast.expr], Expr] | None = None
    ) -> list[Expr]:
        """Checks them all, so that each one's faults are reported, before it gives up."""
        check = check or self.check
        exprs = []
        failed = False
        for node in nodes:
            try:
                exprs.append(check(node))
            except Reported:
                failed = True
        if failed:
            raise Reported
        return exprs

    def grow(self, depth: int, size: int) -> None:
        """Counts operations that lie below the node at hand, but are written elsewhere."""
        self.size += size
        if self.depth + depth > MAX_DEPTH:
            lets = ", counting the lets that it uses" if depth else ""
            raise self.fault(self.written.tree, TOO_DEEP + lets, SPLIT_HINT)
        if self.size > MAX_SIZE:
            message = f"this expression has more than {MAX_SIZE:,} operations once written out"
            hint = "a list's let counts at each use, and the middle of a chain twice"
            raise self.fault(self.written.tree, message, hint)
        self.deepest = max(self.deepest, self.depth + depth)

    def text(self, node: ast.expr) -> str:
        return self.written.text(node)

    def fault(self, node: ast.expr, message: str, hint: str = "") -> Reported:
        return self.written.fault(node, message, hint)

    def name_fault(self, node: ast.Attribute | ast.keyword, message: str, hint: str) -> Reported:
        if self.written.is_full():
            return Reported()
        return self.scope.faults.add(self.written.name_place(node), message, hint)

    def mismatch(self, node: ast.expr, expr: Expr, wanted: str, hint: str = "") -> Reported:
        message = f"expected {wanted}, but {brief(expr.text)} is {describe(expr.type)}"
        return self.fault(node, message, hint)

    def condition(self, node: ast.expr) -> Expr:
        return self.as_condition(node, self.check(node))

    def as_condition(self, node: ast.expr, expr: Expr) -> Expr:
        if expr.type is BOOL:
            return expr
        if adapted := self.converter.adapt(expr, BOOL):
            return adapted
        raise self.mismatch(node, expr, "a bool", _test_of(expr))

    def integer(self, node: ast.expr) -> Expr:
        expr = self.check(node)
        if not is_integer(expr.type):
            hint = "use floor(), ceil() or round()" if is_number(expr.type) else ""
            raise self.mismatch(node, expr, "an integer", hint)
        return expr

    def number(self, node: ast.expr) -> Expr:
        return self.as_number(node, self.check(node))

    def as_number(self, node: ast.expr, expr: Expr) -> Expr:
        if not is_number(expr.type):
            hint = f"write (1 if {brief(expr.text, '...')} else 0)" if expr.type is BOOL else ""
            raise self.mismatch(node, expr, "a number", hint)
        return expr

    def sequence(self, node: ast.expr) -> Expr:
        """A list, or a map's keys."""
        return self.as_sequence(node, self.check(node))

    def as_sequence(self, node: ast.expr, expr: Expr) -> Expr:
        if isinstance(expr.type, MapOf):
            return e.Keys(ListOf(STRING), expr.text, expr)
        if not isinstance(expr.type, ListOf):
            raise self.mismatch(node, expr, "a list", list_hint(expr))
        return expr

    def no_tuples(self, node: ast.expr, expr: Expr) -> Expr:
        if isinstance(element_of(expr.type), TupleOf):
            message = 'only a "for" can use the elements of zip() or enumerate()'
            raise self.fault(node, message, "write: for a, b in ...")
        return expr

    def unify(self, nodes: Sequence[ast.expr], exprs: Sequence[Expr], what: str) -> list[Expr]:
        """Brings `exprs` to one type. `what` they are starts the message if they have none."""
        for node, expr in zip(nodes, exprs, strict=True):
            self.no_tuples(node, expr)
        unified = self.converter.unify(exprs)
        fitting = [expr for expr in unified if expr is not None]
        if len(fitting) == len(exprs):
            return fitting
        odd = next(i for i, expr in enumerate(unified) if (expr is None) != (unified[0] is None))
        found = f"{describe(exprs[0].type)} and {describe(exprs[odd].type)}"
        raise self.fault(nodes[odd], f"{what} must have one type, but are {found}")


def brief(text: str, otherwise: str = "this") -> str:
    """An expression's text for a message, if it is short."""
    return text if len(text) <= 40 else otherwise


def list_hint(expr: Expr) -> str:
    """Advice for a value that is used as if it were a list."""
    if is_integer(expr.type):
        return f"to count up to it, write range({brief(expr.text, '...')})"
    if isinstance(expr.type, Text):
        return "text can only be compared as a whole, and measured with len()"
    if isinstance(expr.type, Struct):
        lists = [name for name, field in expr.type.fields.items() if field.container]
        if len(lists) == 1:
            return f"write {brief(expr.text, '...')}.{lists[0]}"
    return ""


def _test_of(expr: Expr) -> str:
    """The test that a value stands for where a C or Python programmer would take it as one."""
    text = brief(expr.text, "...")
    if isinstance(expr, e.Get) and expr.field.optional:
        return f"write {text} is not None"
    if is_number(expr.type):
        return f"write {text} != 0"
    if isinstance(expr.type, ListOf) and expr.type.element is BOOL:
        return "use all() or any()"
    if isinstance(expr, e.Const):
        return "quotes inside an expression make a string"
    if isinstance(expr.type, (ListOf, MapOf, Text)):
        return f"write len({text}) > 0"
    return ""
