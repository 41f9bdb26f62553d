"""Settles short cases first, so that the rest of a function is straight-line code.

A `let` behind a guard would have to be worked out again at each later use, and one that may be
unknown would be tested at each. Where little is left to do if the guard fails or the value is
unknown, that case gets its own `if` and returns. The `let` then comes before all of its uses.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from shapec.lower.rules import tree as c
from shapec.lower.rules.compiler import NO_VARIABLES
from shapec.lower.rules.conditions import both, negate
from shapec.lower.rules.expressions import Expressions
from shapec.lower.rules.operands import Truth
from shapec.lower.rules.tree import FALSE, TRUE, Cond
from shapec.model import exprs
from shapec.model.exprs import Expr, Let
from shapec.model.mentions import is_scalar
from shapec.model.types import DIM

_MOST_STATEMENTS = 10  # of a case that is short
_MOST_EFFORT = 120  # spent on finding that one is not
_DEEPEST = 2


def before(cx: Expressions, expr: Expr, rest: Callable[[], None]) -> None:
    """Precedes a rule or the result. `rest` lowers that, and all that follows it."""
    while cx.lets.shared and not cx.body.scope.dead and (found := _first_let(cx, expr, TRUE)):
        guard, let = found
        if let not in cx.lets.shared:
            return
        if guard is TRUE:
            _before_let(cx, let, rest)
            _exit_if(cx, negate(cx.lets.use(cx, let).known), rest, _MOST_STATEMENTS)
        elif not _exit_if(cx, negate(guard), rest, _MOST_STATEMENTS):
            return


def _before_let(cx: Expressions, let: Let, rest: Callable[[], None]) -> None:
    """Tests the extents in a `let` before its arithmetic, which then need not test them."""
    if isinstance(let.value, exprs.Binary):
        while (inner := _first_let(cx, let.value, TRUE)) and inner[0] is TRUE:
            cx.lets.use(cx, inner[1])
            if cx.body.scope.dead:
                return
        before_result(cx, let.value, rest, _MOST_STATEMENTS)


def before_result(cx: Expressions, expr: Expr, rest: Callable[[], None], most: int = 2) -> None:
    """Arithmetic on an unknown extent is unknown, which is best said at once."""
    if isinstance(expr, exprs.Binary) and cx.peek(expr, NO_VARIABLES) is None:
        known = [value.known for x in _extents(expr) if (value := cx.peek(x, NO_VARIABLES))]
        _exit_if(cx, negate(both(*known)), rest, most)


def _extents(expr: Expr) -> Iterator[Expr]:
    if isinstance(expr, exprs.Binary):
        yield from (*_extents(expr.left), *_extents(expr.right))
    elif expr.type is DIM:
        yield expr


def _exit_if(cx: Expressions, cond: Cond, rest: Callable[[], None], most: int) -> bool:
    """Writes the rest of the function under `cond`, if that takes at most `most` statements."""
    body, lets = cx.body, cx.lets
    cond = body.simplify(cond)
    if cond is TRUE or cond is FALSE or body.scope.depth >= _DEEPEST or body.scope.dead:
        return False
    earlier = cx.weight, set(lets.written), lets.repeated
    with body.inside(body.child(cond)) as scope:
        is_done = body.within_effort(_MOST_EFFORT, rest)
    steps = [x for x in c.each(scope.statements) if not isinstance(x, (c.Declare, c.Block))]
    if not is_done or len(steps) > most or any(isinstance(x, c.Loop) for x in steps):
        cx.weight, lets.written, lets.repeated = earlier
        return False
    cx.has_exits = True
    body.emit(c.If(cond, scope.statements, []))
    body.scope.facts.assume(cond, holds=False)
    return True


def _first_let(cx: Expressions, expr: Expr, given: Cond) -> tuple[Cond, Let] | None:
    """The `let` that `expr` works out before anything else can fail, and when it does."""
    operands: tuple[Expr, ...] = ()
    match expr:
        case exprs.Name(target=Let() as let) if not isinstance(
            expr.type, exprs.ListOf | exprs.MapOf
        ):
            return None if cx.body.recall(let) else (given, let)
        case exprs.Logic():
            for operand in expr.operands:
                outcome = cx.peek(operand, NO_VARIABLES, given)
                if not isinstance(outcome, Truth):
                    return _first_let(cx, operand, given)
                decides = outcome.false if expr.op == "and" else outcome.true
                given = cx.body.simplify(both(given, negate(decides)))
                if given is FALSE:
                    break
        case exprs.Compare(left=left, right=right) | exprs.Binary(left=left, right=right):
            operands = (left, right) if is_scalar(left.type) else ()
        case exprs.Unary(operand=x) | exprs.Get(base=x) | exprs.Contains(item=x):
            operands = (x,)
        case exprs.Choice(condition=x) | exprs.Switch(subject=x):
            operands = (x,)
    first = next((x for x in operands if cx.peek(x, NO_VARIABLES, given) is None), None)
    return _first_let(cx, first, given) if first else None
