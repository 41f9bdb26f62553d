"""Runs invariants, functions and relations on values, as the generated C would.

Each raises Failure where C would fail, or TooMuchWork where the budget of steps runs out.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from shapec.evaluate.budget import Budget
from shapec.evaluate.explain import broken_rule, unknown_result
from shapec.evaluate.failure import Failure, TooMuchWork
from shapec.evaluate.field_checks import within
from shapec.evaluate.frame import Frame
from shapec.evaluate.reductions import elements
from shapec.evaluate.validation import validate_field, validate_type
from shapec.model.exprs import Expr, ListOf
from shapec.model.types import Function, Struct, Union
from shapec.model.values import Value


def check_invariants(type: Struct | Union, value: Value) -> None:
    """Checks the type's own invariants, and not those of its fields' types."""
    with _frame(value, {}) as frame:
        frame.check_invariants(type)


def call(function: Function, receiver: Value, args: dict[str, Value]) -> Value:
    """A call from outside, which validates what it is given. A relation that holds gives None."""
    if function.owner is not None:
        validate_type(function.owner, receiver)
    for name, param in function.params.items():
        try:
            if args[name] is not None:
                validate_field(param, args[name])
        except Failure as failure:
            within(failure, name)
            raise
    with _frame(receiver, args) as frame:
        truth, rule = frame.verdict(function.rules)
        if rule:
            raise broken_rule(frame, rule, truth)
        if function.value is None:
            return None
        result = frame.result(function)
        if result is None:
            raise unknown_result(frame, function)
    return result


def constant(expr: Expr) -> Value:
    """The value of an expression that uses no field or parameter; None if it is unknown."""
    with _frame(None, {}) as frame:
        value = frame.value(expr, {})
        return tuple(elements(frame, value)) if isinstance(expr.type, ListOf) else value


@contextmanager
def _frame(receiver: Value, args: dict[str, Value]) -> Iterator[Frame]:
    try:
        yield Frame(Budget((receiver, args)), receiver, args)
    except RecursionError:
        raise TooMuchWork("this is nested too deep for shapec to work out") from None
