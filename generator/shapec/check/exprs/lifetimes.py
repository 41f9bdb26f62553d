"""Finds lists whose elements would point into a result that their loop goes on to overwrite."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from shapec.model import exprs as e
from shapec.model.exprs import Expr, ListOf, TupleOf
from shapec.model.types import Compound, Text


def outlives_its_loop(items: Expr) -> bool:
    """Whether the elements of a list may point to text that lasts only while each is read."""
    sources: dict[e.Variable, Expr] = {}
    # With each: whether a loop works it out, and whether its own bytes are what is pointed to.
    pending, seen = [(items, False, False)], set()
    while pending:
        expr, in_loop, is_target = pending.pop()
        type = expr.type.element if isinstance(expr.type, ListOf) else expr.type
        state = (id(expr), in_loop, is_target)
        if state in seen or not isinstance(type, (Text, Compound, TupleOf)):
            continue
        seen.add(state)
        is_target |= isinstance(type, Text)
        match expr:
            case e.Call() | e.Make() if in_loop and is_target:
                return True
            case e.Make():
                pending += [(arg, in_loop, False) for f, arg in expr.args if f.item.has_view()]
            case e.Name(target=e.Let(value=value)) if isinstance(value.type, ListOf):
                pending.append((value, in_loop, is_target))
            case e.Name(target=e.Variable() as variable) if variable in sources:
                pending.append((sources[variable], True, is_target))
            case e.Comprehension():
                sources |= {
                    x: clause.source for clause in expr.clauses for x in _bound(clause.target)
                }
                pending.append((expr.element, True, is_target))
            case e.Call():
                pass  # a result holds no view
            case _:
                pending += [(part, in_loop, is_target) for part in _parts(expr)]
    return False


def _bound(target: e.Target) -> Iterator[e.Variable]:
    if isinstance(target, e.Variable):
        yield target
    else:
        for part in target:
            yield from _bound(part)


def _parts(expr: Expr) -> Iterator[Expr]:
    for part in cast("tuple[object, ...]", expr)[2:]:
        for each in part if type(part) is tuple else (part,):
            if isinstance(each, Expr):
                yield each
