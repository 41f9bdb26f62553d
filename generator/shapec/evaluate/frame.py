"""Works out expressions, in the order that `model.exprs` lays down.

Values are those of `model.values`, except that an unknown is None and a list is an opened `List`.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any

from shapec.evaluate import arithmetic, assign, lists, reductions
from shapec.evaluate.budget import Budget
from shapec.evaluate.dump import member_names
from shapec.evaluate.equality import BYTES_PER_STEP, conjunction, disjunction, equal
from shapec.evaluate.explain import broken_rule, failed_at
from shapec.evaluate.lists import Variables, measure
from shapec.evaluate.wording import ExpressionFailure, failed_in
from shapec.model import exprs as e
from shapec.model.exprs import Expr, ExprType, ListOf, Rule
from shapec.model.types import DIM, I64, Enum, Field, Function, Item, Struct, Union
from shapec.model.values import UNKNOWN_DIM, Value

_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Frame:
    """One run of a function, a relation or a type's invariants."""

    __slots__ = ("_lets", "_sets", "args", "budget", "receiver")

    def __init__(self, budget: Budget, receiver: Value, args: dict[str, Value]) -> None:
        self.budget = budget
        self.receiver = receiver
        self.args = args
        self._lets: dict[e.Let, Value] = {}
        self._sets: dict[int, tuple[Sequence[Value], frozenset[Value]]] = {}

    def value(self, expr: Expr, variables: Variables) -> Value:
        budget = self.budget
        budget.left -= 1
        if budget.left < 0:
            budget.renew()
        return _EVALUATORS[type(expr)](self, expr, variables)

    def let(self, let: e.Let) -> Value:
        if isinstance(let.value.type, ListOf):
            return self.value(let.value, {})
        if let not in self._lets:
            self._lets[let] = self._apart(let.value)
        return self._lets[let]

    def as_set(self, elements: Sequence[Value]) -> frozenset[Value]:
        """Keeps `x in ys for x in xs` from taking quadratic time."""
        if id(elements) not in self._sets:
            self.budget.spend(len(elements))
            self._sets[id(elements)] = (elements, frozenset(elements))
        return self._sets[id(elements)][1]

    def verdict(self, rules: Sequence[Rule]) -> tuple[bool | None, Rule | None]:
        """Whether the rules hold; if not, also the false one, or else the first undecided."""
        undecided = None
        for rule in rules:
            try:
                truth = self.value(rule.condition, {})
            except ExpressionFailure as failure:
                failure.place(*([] if failure.is_final else failed_at(self, rule.condition, {})))
                raise
            if truth is None:
                if not rule.pass_if_unknown:
                    undecided = undecided or rule
            elif not truth:
                return False, rule
        return (None, undecided) if undecided else (True, None)

    def check_invariants(self, type: Struct | Union) -> None:
        truth, rule = self.verdict(type.invariants)
        if rule and truth is False:
            raise broken_rule(self, rule, truth)

    def result(self, function: Function) -> Value:
        """A function's value as it is stored, once its requirements hold; None if unknown."""
        assert function.returns is not None
        assert function.value is not None
        return self._apart(function.value, function.returns)

    def arm(self, expr: Expr) -> Expr:
        """The side of a choice that is taken, or else the condition that is unknown."""
        if not isinstance(expr, (e.Choice, e.Switch)):
            return expr
        test = expr.condition if isinstance(expr, e.Choice) else expr.subject
        value = self.value(test, {})
        if value is None:
            return test
        return self.arm(e.taken(expr, value))

    def _apart(self, expr: Expr, result: Item | None = None) -> Value:
        """Works out what C has a place of its own for, where no caller's element is known."""
        try:
            value = self.value(expr, {})
            if result is None:
                return value
            try:
                return assign.give_item(result, value, "result", expr)
            except ExpressionFailure:  # again, to name the operand as C does
                return assign.give_item(result, value, "result", self.arm(expr))
        except ExpressionFailure as failure:
            failure.is_final = True
            raise

    def callee(self, call: e.Call, variables: Variables) -> Frame | None:
        """The frame that a call runs in, or None if it cannot for an unknown."""
        receiver = call.receiver and self.value(call.receiver, variables)
        args = {
            param.name: assign.give_field(self, param, argument, variables, {})
            for param, argument in zip(call.function.params.values(), call.args, strict=True)
            if argument is not None
        }
        if (call.receiver and receiver is None) or any(arg is None for arg in args.values()):
            return None
        present = {name: arg for name, arg in args.items() if arg is not assign.ABSENT}
        return Frame(self.budget, receiver, present)


def _loaded(type: ExprType, stored: Value) -> Value:
    if isinstance(type, ListOf):
        return lists.Stored(stored, of_dims=type.element is DIM)
    return None if type is DIM and stored == UNKNOWN_DIM else stored


def _const(_: Frame, expr: e.Const, __: Variables) -> Value:
    return _loaded(expr.type, expr.value)


def _self(frame: Frame, _: e.Self, __: Variables) -> Value:
    return frame.receiver


def _name(frame: Frame, expr: e.Name, variables: Variables) -> Value:
    target = expr.target
    if isinstance(target, e.Variable):
        return variables[target]
    if isinstance(target, Field):
        if frame.args.get(target.name) is None:
            raise failed_in("MISSING", expr, "is absent")
        return _loaded(expr.type, frame.args[target.name])
    return frame.let(target)


def _get(frame: Frame, expr: e.Get, variables: Variables) -> Value:
    base = frame.value(expr.base, variables)
    name = expr.field.name
    if base is None:
        return None
    if isinstance(base, dict):
        if name not in base:
            raise failed_in("MISSING", expr, "is absent")
        return _loaded(expr.type, base[name])
    if base.name != name and not expr.is_held:
        raise failed_in("WRONG_KIND", expr, "is not the variant held", ("kind", base.name))
    return _loaded(expr.type, base.value)


def _has(frame: Frame, expr: e.Has, variables: Variables) -> Value:
    if expr.base is None:
        return frame.args.get(expr.field.name) is not None
    base = frame.value(expr.base, variables)
    return None if base is None else expr.field.name in base


def _kind(frame: Frame, expr: e.Kind, variables: Variables) -> Value:
    base = frame.value(expr.base, variables)
    assert isinstance(expr.base.type, Union)
    return None if base is None else expr.base.type.kind.members[base.name].value


def _index(frame: Frame, expr: e.Index, variables: Variables) -> Value:
    items = frame.value(expr.base, variables)
    length = measure(items)
    key = frame.value(expr.key, variables)
    if length is None or key is None:
        return None
    if not -length <= key < length:
        raise failed_in(
            "OUT_OF_RANGE", expr, "is outside the list", (expr.key, key), ("length", length)
        )
    return items.read(items.handle(key % length))


def _lookup(frame: Frame, expr: e.Lookup, variables: Variables) -> Value:
    entries, key = frame.value(expr.base, variables), frame.value(expr.key, variables)
    if entries is None or key is None:
        return None
    if key not in entries:
        raise failed_in("MISSING", expr, "there is no such key", (expr.key, key))
    return _loaded(expr.type, entries[key])


def _unary(frame: Frame, expr: e.Unary, variables: Variables) -> Value:
    value = frame.value(expr.operand, variables)
    is_list = isinstance(expr.operand.type, ListOf)
    if expr.op == "known":
        return (measure(value) if is_list else value) is not None
    if value is None:
        return None
    if expr.op == "len":
        return measure(value) if is_list else len(value)
    if expr.op in ("int", "member", "utf8"):
        return _recast(expr, value)
    return not value if expr.op == "not" else arithmetic.unary(expr, value)


def _is_member(enum: Enum, number: int) -> bool:
    if enum.is_flags:
        return number >= 0 and not number & ~enum.all_bits()
    return number in member_names(enum)


def _recast(expr: e.Unary, value: Value) -> Value:
    """A value as one of another type, which holds it in the same way."""
    if isinstance(expr.type, Enum) and not _is_member(expr.type, value):
        raise failed_in("INVALID", expr, "no member has that number", (expr.operand, value))
    if expr.op == "utf8" and value.decode(errors="ignore").encode() != value:
        raise failed_in("INVALID", expr, "is not UTF-8")
    return value


def _binary(frame: Frame, expr: e.Binary, variables: Variables) -> Value:
    left, right = frame.value(expr.left, variables), frame.value(expr.right, variables)
    return None if left is None or right is None else arithmetic.binary(expr, left, right)


def _compare(frame: Frame, expr: e.Compare, variables: Variables) -> Value:
    if expr.op in _ORDERS:
        left, right = frame.value(expr.left, variables), frame.value(expr.right, variables)
        return None if left is None or right is None else _ORDERS[expr.op](left, right)
    same = _equal(frame, expr, variables)
    return same if same is None or expr.op == "==" else not same


def _equal(frame: Frame, expr: e.Compare, variables: Variables) -> bool | None:
    left, right = expr.left, expr.right
    if isinstance(left, e.Get) and isinstance(right, e.Get):  # noqa: SIM102
        if left.field.optional and right.field.optional:
            a, b = frame.value(left.base, variables), frame.value(right.base, variables)
            if a is None or b is None:
                return None
            present = (left.field.name in a, right.field.name in b)
            if not all(present):
                return not any(present)
    if isinstance(left.type, ListOf):
        return reductions.equal_lists(frame, expr, variables)
    a, b = frame.value(left, variables), frame.value(right, variables)
    return equal(left.type, a, b, frame.budget)


def _logic(frame: Frame, expr: e.Logic, variables: Variables) -> Value:
    truths = (frame.value(operand, variables) for operand in expr.operands)
    return conjunction(truths) if expr.op == "and" else disjunction(truths)


def _choice(frame: Frame, expr: e.Choice | e.Switch, variables: Variables) -> Value:
    test = frame.value(expr.condition if isinstance(expr, e.Choice) else expr.subject, variables)
    value = None if test is None else frame.value(e.taken(expr, test), variables)
    return None if value is None else arithmetic.fitted(expr, value, ("value", value))


def _maybe(frame: Frame, expr: e.Maybe, variables: Variables) -> Value:
    present = frame.value(expr.present, variables)
    if present is False:
        raise failed_in("MISSING", expr, "is absent")
    return present and frame.value(expr.value, variables)


def _substring(frame: Frame, expr: e.Substring, variables: Variables) -> Value:
    text = frame.value(expr.base, variables)
    bounds = _bounds(frame, expr, variables)
    if text is None or bounds is None:
        return None
    frame.budget.spend(len(text) // BYTES_PER_STEP)
    return text[slice(*bounds)]


def _search(frame: Frame, expr: e.Search, variables: Variables) -> Value:
    text, sought = frame.value(expr.base, variables), frame.value(expr.sought, variables)
    if text is None or sought is None:
        return None
    frame.budget.spend(len(text) // BYTES_PER_STEP)
    if expr.op == "count":
        return text.count(sought)
    if expr.op == "in":
        return sought in text
    if sought not in text:
        raise failed_in("OUT_OF_RANGE", expr, "there is no match", (expr.sought, sought))
    return text.index(sought)


def _bytes_of(frame: Frame, expr: e.BytesOf, variables: Variables) -> Value:
    text = frame.value(expr.base, variables)
    return None if text is None else lists.Stored(text, of_dims=False)


def _call(frame: Frame, expr: e.Call, variables: Variables) -> Value:
    callee = frame.callee(expr, variables)
    if callee is None:
        return None
    truth, rule = callee.verdict(expr.function.rules)
    if expr.function.returns is None or truth is None:
        return truth
    if rule:
        raise broken_rule(callee, rule, truth)
    return _loaded(expr.type, callee.result(expr.function))


def _make(frame: Frame, expr: e.Make, variables: Variables) -> Value:
    made = assign.make(frame, expr, variables)
    if made is not None:
        Frame(frame.budget, made, {}).check_invariants(expr.type)
    return made


def _items(frame: Frame, expr: e.Items, variables: Variables) -> Value:
    return lists.Listed(frame, expr.elements, variables)


def _keys(frame: Frame, expr: e.Keys, variables: Variables) -> Value:
    entries = frame.value(expr.base, variables)
    if entries is None:
        return None
    frame.budget.spend(len(entries) // 16)
    return lists.Stored(tuple(entries), of_dims=False)


def _range(frame: Frame, expr: e.Range, variables: Variables) -> Value:
    parts = (expr.start, expr.stop, expr.step)
    values = [frame.value(part, variables) for part in parts]
    if None in values:
        return None
    operands = list(zip(parts, values, strict=True))
    if expr.type == ListOf(I64):
        arithmetic.converted(I64, max(values), expr, *operands)
    if values[2] == 0:
        raise failed_in("INVALID", expr, "the step is 0", *operands)
    return lists.Counted(range(*values))


def _slice(frame: Frame, expr: e.Slice, variables: Variables) -> Value:
    base = frame.value(expr.base, variables)
    known = measure(base) is not None
    bounds = _bounds(frame, expr, variables)
    if not known or bounds is None:
        return None
    return lists.Sliced(frame.budget, base, slice(bounds[0], bounds[1], expr.step))


def _bounds(frame: Frame, expr: e.Slice | e.Substring, variables: Variables) -> list[Value] | None:
    """The start and the stop, each None if it is left out; None if either is unknown."""
    written = (expr.start, expr.stop)
    bounds = [bound and frame.value(bound, variables) for bound in written]
    return bounds if bounds.count(None) == written.count(None) else None


def _concat(frame: Frame, expr: e.Concat, variables: Variables) -> Value:
    left, right = frame.value(expr.left, variables), frame.value(expr.right, variables)
    if left is None or right is None:
        return None
    return lists.Joined(frame.budget, left, right, expr.text)


def _zip(frame: Frame, expr: e.Zip, variables: Variables) -> Value:
    opened = reductions.measured(frame, expr.lists, variables)
    return None if opened is None else lists.Zipped(frame.budget, opened)


def _enumerate(frame: Frame, expr: e.Enumerate, variables: Variables) -> Value:
    items = frame.value(expr.items, variables)
    return None if items is None else lists.Numbered(frame.budget, items)


def _comprehension(frame: Frame, expr: e.Comprehension, variables: Variables) -> Value:
    first = frame.value(expr.clauses[0].source, variables)
    return None if first is None else lists.Comprehended(frame, expr, first, variables)


_EVALUATORS: dict[type, Callable[[Frame, Any, Variables], Value]] = {
    e.Const: _const,
    e.Self: _self,
    e.Name: _name,
    e.Get: _get,
    e.Has: _has,
    e.Kind: _kind,
    e.Index: _index,
    e.Lookup: _lookup,
    e.Unary: _unary,
    e.Binary: _binary,
    e.Compare: _compare,
    e.Contains: reductions.contains,
    e.Logic: _logic,
    e.Choice: _choice,
    e.Switch: _choice,
    e.Maybe: _maybe,
    e.Substring: _substring,
    e.Search: _search,
    e.BytesOf: _bytes_of,
    e.Reduce: reductions.reduce,
    e.Unique: reductions.unique,
    e.Ravel: reductions.ravel,
    e.Call: _call,
    e.Make: _make,
    e.Items: _items,
    e.Keys: _keys,
    e.Range: _range,
    e.Slice: _slice,
    e.Concat: _concat,
    e.Zip: _zip,
    e.Enumerate: _enumerate,
    e.Comprehension: _comprehension,
}
