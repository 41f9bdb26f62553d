"""Brings values that stand side by side to one type.

Three things take their type from their neighbours: a string, which may stand for an enum member or
a byte of text; `unknown`; and `[]`. An integer beside a float is converted, and text beside a list
of integers is the list of its bytes.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence

from shapec.check.exprs.expr_types import comparable, element_of, is_integer, widened
from shapec.check.exprs.parse import Written
from shapec.check.scope import Faults, Reported
from shapec.model import exprs as e
from shapec.model.exprs import BYTE, Expr, ExprType, ListOf
from shapec.model.types import BYTES, F64, STRING, Enum, Float, Text, is_flags
from shapec.suggest import did_you_mean

_MEMBERS_SHOWN = 8


class Converter:
    """The conversions within one function, relation or set of invariants."""

    def __init__(self, faults: Faults) -> None:
        self._faults = faults
        self._strings: dict[int, tuple[e.Const, Written, ast.expr]] = {}  # literals, by identity
        self._lets: dict[tuple[e.Let, object], e.Let | None] = {}
        self._loops: dict[e.Variable, tuple[ast.expr, Expr]] = {}  # each one's target and source
        self.enums: dict[ast.expr, Enum] = {}  # the targets whose strings stand for members

    def end_pass(self) -> None:
        """Forgets an expression's loops, whose variables later uses can no longer change."""
        self._loops.clear()

    def source(self, target: ast.expr, items: Expr) -> Expr:
        """What a `for` walks: members in place of strings, if an earlier pass found that meant."""
        enum = self.enums.get(target)
        return (enum and self.adapt(items, ListOf(enum))) or items

    def bound(self, variable: e.Variable, target: ast.expr, items: Expr) -> None:
        """Notes a loop over strings, which a use of its variable may show to be members."""
        if variable.type is STRING:
            self._loops[variable] = target, items

    def string(self, value: bytes, written: Written, node: ast.expr, text: str = "") -> Expr:
        """A string literal, remembered so that a wrong enum member can be pointed to."""
        literal = e.Const(STRING, text or written.text(node), value)
        self._strings[id(literal)] = (literal, written, node)
        return literal

    def unify(self, exprs: Sequence[Expr]) -> list[Expr | None]:
        """Each, as the type that all can share, or None where it cannot be that."""
        wanted = min((expr.type for expr in exprs), key=_adaptability)
        return [self.convert(expr, wanted) for expr in exprs]

    def convert(self, expr: Expr, wanted: ExprType) -> Expr | None:
        """`expr`, made comparable with `wanted`."""
        adapted = self.adapt(expr, wanted)
        if adapted is not None or isinstance(expr.type, ListOf) != isinstance(wanted, ListOf):
            return adapted
        if is_integer(element_of(expr.type)) and isinstance(element_of(wanted), Float):
            return as_float(expr)
        return None

    def adapt(self, expr: Expr, wanted: ExprType) -> Expr | None:
        """As `convert`, but an integer stays an integer."""
        if comparable(expr.type, wanted):
            return expr
        if is_flags(wanted) and isinstance(expr.type, ListOf):
            if not isinstance(expr, (e.Name, e.Choice, e.Switch)):
                return self._flags(expr, wanted)
        elif isinstance(expr.type, ListOf) != isinstance(wanted, ListOf):
            is_bytes = isinstance(expr.type, Text) and is_integer(element_of(wanted))
            return as_bytes(expr) if is_bytes else None
        match expr:
            case e.Const(value=None) if not isinstance(wanted, e.MapOf):
                return expr._replace(type=wanted)
            case e.Const() if isinstance(wanted, Enum) and id(expr) in self._strings:
                return self._member(expr, wanted)
            case e.Const(value=bytes(text)) if wanted is BYTE and len(text) == 1:
                return e.Const(BYTE, expr.text, text[0])
            case e.Name(target=e.Let() as let):
                return self.through(expr, let, wanted, lambda value: self.adapt(value, wanted))
            case e.Maybe():
                if value := self.adapt(expr.value, wanted):
                    return expr._replace(type=wanted, value=value)
            case e.Name(target=e.Variable() as variable) if variable in self._loops:
                target, items = self._loops[variable]
                if isinstance(wanted, Enum) and self.adapt(items, ListOf(wanted)):
                    self.enums.setdefault(target, wanted)
                    return expr._replace(type=wanted)  # which serves until the next pass
            case e.Choice() | e.Switch():
                if sides := self._all(e.branches(expr), wanted):
                    return e.with_branches(expr, wanted, sides)
            case e.Concat():
                if sides := self._all((expr.left, expr.right), wanted):
                    return e.Concat(wanted, expr.text, *sides)
            case e.Items():
                if (elements := self._all(expr.elements, element_of(wanted))) is not None:
                    return e.Items(wanted, expr.text, elements)
            case e.Index() | e.Slice():
                if base := self.adapt(expr.base, ListOf(element_of(wanted))):
                    return expr._replace(type=wanted, base=base)
            case e.Comprehension():
                if element := self.adapt(expr.element, element_of(wanted)):
                    return expr._replace(type=wanted, element=element)
        return None

    def _flags(self, names: Expr, wanted: ExprType) -> Expr | None:
        """A list of names that is written out, as the set of those flags."""
        flags = self._all(names.elements, wanted) if isinstance(names, e.Items) else None
        if flags is None or not all(isinstance(f, e.Const) and f.value for f in flags):
            return None
        bits = {flag.value for flag in flags if isinstance(flag, e.Const)}
        return e.Const(wanted, names.text, sum(bits))

    def _all(self, exprs: Sequence[Expr], wanted: ExprType) -> tuple[Expr, ...] | None:
        adapted: list[Expr] = []
        setbacks = self._faults.setbacks
        for expr in exprs:
            with self._faults:
                one = self.adapt(expr, wanted)
                if one is None:
                    return None
                adapted.append(one)
        if self._faults.setbacks != setbacks:
            raise Reported
        return tuple(adapted)

    def through(
        self, name: e.Name, let: e.Let, goal: object, change: Callable[[Expr], Expr | None]
    ) -> Expr | None:
        """The name of a changed copy of a let. Other uses keep the let as it is."""
        if (let, goal) not in self._lets:
            value = change(let.value)
            changed = value is not None and value is not let.value
            self._lets[let, goal] = (
                e.Let(let.name, value, let.source) if value and changed else None
            )
        copy = self._lets[let, goal]
        if copy is None:
            return None
        if isinstance(copy.value, e.Const):
            return copy.value._replace(text=name.text)
        return e.Name(copy.value.type, name.text, copy)

    def _member(self, literal: e.Const, enum: Enum) -> Expr:
        name = literal.value.decode()
        member = enum.members.get(name)
        if member is not None:
            return e.Const(enum, literal.text, member.value)
        _, written, node = self._strings[id(literal)]
        owner, part = (enum.union.name, "variant") if enum.union else (enum.name, "member")
        hint = did_you_mean(name, enum.members)
        if not hint and len(enum.members) <= _MEMBERS_SHOWN:
            hint = "it has " + ", ".join(f'"{member}"' for member in enum.members)
        raise written.fault(node, f"{owner} has no {part} {literal.text}", hint)


def shared_type(exprs: Sequence[Expr]) -> ExprType:
    """The type of a value chosen from among comparable ones."""
    first = exprs[0].type
    if isinstance(first, ListOf):
        elements = [element_of(expr.type) for expr in exprs]
        same = all(element is first.element for element in elements)
        return first if same else ListOf(_widest(elements))
    return _widest([expr.type for expr in exprs])


def _widest(types: list[ExprType]) -> ExprType:
    first = types[0]
    if is_integer(first) and any(type is not BYTE for type in types):
        return widened(types)
    if all(type is first for type in types):
        return first
    return F64 if isinstance(first, Float) else BYTES if BYTES in types else STRING


def as_float(expr: Expr) -> Expr:
    """An integer as an f64, or a list of integers as a list of those."""
    if not isinstance(expr.type, ListOf):
        return e.Unary(F64, expr.text, "f64", expr)
    if isinstance(expr, e.Items):
        return e.Items(ListOf(F64), expr.text, tuple(map(as_float, expr.elements)))
    variable = e.Variable("item", expr.type.element)
    element = as_float(e.named(variable))
    return e.Comprehension(ListOf(F64), expr.text, element, (e.Clause(variable, expr, ()),))


def as_bytes(text: Expr) -> Expr:
    return e.BytesOf(ListOf(BYTE), text.text, text)


def _adaptability(type: ExprType) -> int:
    """Types that others may turn into come first."""
    if is_flags(type):
        return -1
    element = element_of(type)
    if is_integer(element):
        return 1 if element is BYTE else 3 if isinstance(type, ListOf) else 5
    if isinstance(element, Text):
        return 2 if isinstance(type, ListOf) else 4
    return 0
