"""What the check of one expression knows: the names in reach, and how large it has grown."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from keyword import iskeyword
from typing import Any

from shapec.check.exprs.expr_types import describe, element_of, is_integer, is_number
from shapec.check.exprs.parse import MAX_DEPTH, SPLIT_HINT, TOO_DEEP, Written
from shapec.check.exprs.unify import Converter, as_bytes
from shapec.check.scope import Reported, Scope
from shapec.faults import Place
from shapec.model import exprs as e
from shapec.model.exprs import Expr, ExprType, ListOf, MapOf, TupleOf
from shapec.model.record import Record
from shapec.model.types import BOOL, STRING, Enum, Field, Function, Struct, Text, Union
from shapec.read.nodes import Scalar

# Operations, with a list's `let` counted at each use and a chain's middle twice, as C has them.
MAX_SIZE = 50_000

Check = Callable[["Context", Any], Expr]


class Wanted(Record):
    """What is known of the place where a value goes, which a choice passes on to its branches."""

    type: ExprType | None = None
    optional: bool = False


_ANYTHING = Wanted()
OPTIONAL = Wanted(optional=True)


class Context:
    written: Written  # the expression at hand
    text: Callable[[ast.expr], str]  # what was written for one of its nodes

    def __init__(
        self,
        checks: Mapping[type, Check],
        scope: Scope,
        owner: Struct | Union | None,
        params: dict[str, Field],
        function: Function | None = None,
    ) -> None:
        self._checks = checks
        self.scope = scope
        self.owner = owner
        self.params = params
        self.function = function
        self.lets: dict[str, e.Let | None] = {}  # None stands for one with a fault
        self.variables: dict[str, e.Variable | None] = {}
        self.extents: dict[e.Let, tuple[int, int]] = {}  # the depth and size of each
        self.uses: dict[Function | Struct | Union, Place] = {}
        self.presences: dict[e.Let, Expr | None] = {}  # the test that each let is not absent
        self.optional_lets: dict[e.Let, e.Maybe] = {}  # what a use of one with a None stands for
        self.kinds: list[tuple[Expr, tuple[int, ...]]] = []  # what unions can hold in this branch
        self.wanted = _ANYTHING  # of the node at hand
        self.converter = Converter(scope.faults)
        self.in_constant = self.in_let = False
        self.depth = self.deepest = self.size = 0

    def check_whole(self, scalar: Scalar, wanted: Wanted = _ANYTHING) -> Expr:
        self.written = Written(scalar, self.scope.faults)
        self.text = self.written.text
        while True:  # again, once a use has shown that a loop's strings are enum members
            self.depth = self.deepest = self.size = 0
            known = len(self.converter.enums)
            try:
                expr = self.check(self.written.tree, wanted)
            finally:
                self.converter.end_pass()
            if len(self.converter.enums) == known:
                return expr

    def check(self, node: ast.expr, wanted: Wanted = _ANYTHING) -> Expr:
        self.wanted = wanted
        depth = self.depth
        self.depth = depth + 1
        self.size += 1
        try:
            if depth >= self.deepest:
                self.grow(0, 0)
            return (self._checks.get(type(node)) or self._checks[ast.expr])(self, node)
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

    def use(self, node: ast.expr, callee: Function | Struct | Union) -> None:
        """Notes a function that is called, or a type that is made."""
        for field in (callee.params if isinstance(callee, Function) else callee.fields).values():
            self.scope.faults.need(field)
        if callee not in self.uses:
            self.uses[callee] = self.written.place(node)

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
            hint = "use floor(), ceil() or round()" if is_number(expr.type) else number_hint(expr)
            raise self.mismatch(node, expr, "an integer", hint)
        return expr

    def number(self, node: ast.expr) -> Expr:
        return self.as_number(node, self.check(node))

    def as_number(self, node: ast.expr, expr: Expr) -> Expr:
        if not is_number(expr.type):
            raise self.mismatch(node, expr, "a number", number_hint(expr))
        return expr

    def sequence(self, node: ast.expr) -> Expr:
        """A list, a map's keys, or the bytes of text."""
        return self.as_sequence(node, self.check(node))

    def as_sequence(self, node: ast.expr, expr: Expr) -> Expr:
        if isinstance(expr.type, MapOf):
            return e.Keys(ListOf(STRING), expr.text, expr)
        if isinstance(expr.type, Text):
            return as_bytes(expr)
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


def number_hint(expr: Expr) -> str:
    """Advice for a value that is used as if it were a number."""
    if expr.type is BOOL or isinstance(expr.type, Enum):
        return f"write int({brief(expr.text, '...')})"
    return ""


def list_hint(expr: Expr) -> str:
    """Advice for a value that is used as if it were a list."""
    if is_integer(expr.type):
        return f"to count up to it, write range({brief(expr.text, '...')})"
    if isinstance(expr.type, Struct):
        lists = [name for name, field in expr.type.fields.items() if field.container]
        if len(lists) == 1 and lists[0].isidentifier() and not iskeyword(lists[0]):
            return f"write {brief(expr.text, '...')}.{lists[0]}"
    return ""


def _test_of(expr: Expr) -> str:
    """The test that a value stands for where a C or Python programmer would take it as one."""
    text = brief(expr.text, "...")
    text = f"({text})" if isinstance(expr, e.Choice) and " else " in text else text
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
