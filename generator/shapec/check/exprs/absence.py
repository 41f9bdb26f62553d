"""Values that may be absent: optional fields and parameters, and choices with a `None`."""

from __future__ import annotations

from shapec.check.exprs.context import Context
from shapec.model import exprs as e
from shapec.model.exprs import Expr
from shapec.model.types import BOOL, Field

TRUE, FALSE = e.Const(BOOL, "true", value=True), e.Const(BOOL, "false", value=False)


def negated(test: Expr, text: str) -> Expr:
    return e.Unary(BOOL, text, "not", test)


def has_field(expr: Expr) -> Expr | None:
    """The test that `expr` is present, if it is an optional field or parameter."""
    match expr:
        case e.Get(base=base, field=Field(optional=True) as field):
            return e.Has(BOOL, f"{expr.text} is not None", base, field)
        case e.Name(target=Field(optional=True) as param):
            return e.Has(BOOL, f"{expr.text} is not None", None, param)
    return None


def presence(cx: Context, expr: Expr) -> Expr | None:
    """The test that `expr` is present, or None if it always is."""
    match expr:
        case e.Maybe():
            return expr.present
        case e.Name(target=e.Let() as let):
            return cx.presences.get(let)
        case e.Choice() | e.Switch():
            tests = [presence(cx, branch) for branch in e.branches(expr)]
            return chosen_test(expr, [test or TRUE for test in tests]) if any(tests) else None
    return has_field(expr)


def chosen_test(choice: e.Choice | e.Switch, tests: list[Expr]) -> Expr:
    """Whether a choice's result is present, given that test for each of its branches."""
    if isinstance(choice, e.Choice):
        if tests == [TRUE, FALSE]:
            return choice.condition
        if tests == [FALSE, TRUE]:
            return negated(choice.condition, f"not ({choice.condition.text})")
    return e.with_branches(choice, BOOL, tests)._replace(text=f"({choice.text}) is not None")


def if_present(expr: Expr) -> Expr:
    """`expr`, where it has been found to be present."""
    return expr.value if isinstance(expr, e.Maybe) else expr


def note_let(cx: Context, let: e.Let) -> None:
    """Makes a let of the test that `let` is present, so that this too is worked out once."""
    test = presence(cx, let.value)
    if test is not None and not isinstance(test, e.Has):
        text = f"{let.name} is not None"
        test = e.Name(BOOL, text, e.Let(f"has_{let.name}", test, test.text))
    cx.presences[let] = test
    if test is not None and isinstance(let.value, e.Maybe):
        type = let.value.type
        value = e.Name(type, let.name, e.Let(let.name, let.value.value, let.source))
        cx.optional_lets[let] = e.Maybe(type, let.name, test, value)
