"""Which values a failed rule reports, in generated C and in the evaluator alike."""

from __future__ import annotations

from collections.abc import Iterator

from shapec.model import exprs
from shapec.model.exprs import Expr
from shapec.model.types import Compound, Pointer, is_flags

MAX_OPERANDS = 6


def mentioned(expr: Expr, *, is_side: bool = False) -> Iterator[Expr]:
    """The sides of comparisons, and the names and fields within an expression."""
    is_scalar = not isinstance(expr.type, (Compound, Pointer, exprs.ListOf, exprs.MapOf))
    match expr:
        case exprs.Const():
            return
        case exprs.Name() | exprs.Get() | exprs.Kind() | exprs.Unary(op="len"):
            yield from [expr] * is_scalar
            return
    if is_side and is_scalar and not is_flags(expr.type):
        yield expr
    match expr:
        case exprs.Compare(left=left, right=right):
            sides = [list(mentioned(side, is_side=True)) for side in (left, right)]
            yield from [*sides[0][:1], *sides[1][:1], *sides[0][1:], *sides[1][1:]]
        case exprs.Contains(item=item):
            yield from mentioned(item, is_side=True)
        case exprs.Unary(operand=inner) | exprs.Index(key=inner) | exprs.Lookup(key=inner):
            yield from mentioned(inner)
        case exprs.Binary(left=left, right=right):
            yield from (*mentioned(left), *mentioned(right))
        case exprs.Choice(condition=condition, then=then, otherwise=otherwise):
            yield from (*mentioned(condition), *mentioned(then), *mentioned(otherwise))
        case (
            exprs.Logic(operands=parts)
            | exprs.Call(args=parts)
            | exprs.Reduce(items=exprs.Items(elements=parts))
        ):
            for part in filter(None, parts):
                yield from mentioned(part)
