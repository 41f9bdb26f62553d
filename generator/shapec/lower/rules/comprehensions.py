"""Opens the lists that expressions compute."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from shapec.lower.rules import forms, lists, places
from shapec.lower.rules.conds import negate
from shapec.lower.rules.failures import Blame
from shapec.lower.rules.values import I64_MAX, Int, Operand, Row, Seq, Table
from shapec.lower.rules.walks import Site, Walk, measured, skip_if
from shapec.model import exprs

if TYPE_CHECKING:
    from shapec.lower.rules.expressions import Env, Lowering


def open_list(cx: Lowering, expr: exprs.Expr, element: exprs.ExprType, env: Env, hint: str) -> Seq:
    body = cx.body
    match expr:
        case exprs.Items(elements=elements):
            works = [partial(cx.lower, each, env) for each in elements]
            return lists.written(body, works, element, hint or "items")
        case exprs.Keys(base=base):
            table = cx.lower(base, env)
            assert isinstance(table, Table)
            return places.keys(body, table)
        case exprs.Range(start=start, stop=stop, step=step):
            args = [cx.integer(each, env) for each in (start, stop, step)]
            labelled = list(zip((start.text, stop.text, step.text), args, strict=True))
            return lists.counted(body, args, element, Blame(expr.text, labelled))
        case exprs.Slice(base=base, start=first, stop=last, step=stride):
            whole = measured(body, cx.seq(base, env))
            bounds = [cx.integer(each, env) if each else None for each in (first, last)]
            return lists.sliced(body, whole, bounds[0], bounds[1], stride)
        case exprs.Concat(left=left, right=right):
            sides = cx.seq(left, env), cx.seq(right, env)
            return lists.joined(body, *sides, element, Blame(expr.text))
        case exprs.Zip(lists=each):
            return lists.zipped(body, [measured(body, cx.seq(x, env)) for x in each], element)
        case exprs.Enumerate(items=items):
            return lists.enumerated(body, cx.seq(items, env), element)
        case exprs.Choice(condition=condition, then=then, otherwise=otherwise):
            cond = forms.settle(body, cx.lower(condition, env), "condition")
            opens = partial(cx.seq, then, env), partial(cx.seq, otherwise, env)
            return lists.chosen(body, forms.as_truth(cond), *opens, element)
    assert isinstance(expr, exprs.Comprehension)
    return comprehension(cx, expr, env)


def bind(cx: Lowering, target: exprs.Target, value: Operand, env: Env) -> Env:
    if isinstance(target, exprs.Variable):
        return {**env, target: forms.settle(cx.body, value, target.name)}
    assert isinstance(value, Row)
    for inner, part in zip(target, value.parts, strict=True):
        env = bind(cx, inner, part, env)
    return env


def comprehension(cx: Lowering, expr: exprs.Comprehension, env: Env, *, rows: bool = False) -> Seq:
    """With `rows`, an element is not worked out: reading it gives the loop variables' values."""
    body, clauses = cx.body, expr.clauses
    first = cx.seq(clauses[0].source, env)

    def finish(inner: Env) -> Operand:
        if rows:
            return Row(tuple([inner[variable] for variable in variables(expr)]))
        return cx.lower(expr.element, inner)

    def element(outer: Env, _: Int | None, read: lists.Work) -> Operand:
        return finish(bind(cx, clauses[-1].target, read(), outer))

    if len(clauses) == 1 and not clauses[0].conditions:
        return lists.mapped(first, partial(element, env), expr.element.type)

    def visit(walk: Walk, number: int = 0, source: Seq = first, outer: Env = env) -> list[Site]:
        clause, is_last = clauses[number], number + 1 == len(clauses)
        sites = []
        for site in source.visit(walk):
            if is_last and not clause.conditions:
                sites.append(Site(site.scope, partial(element, outer, None, site.read), None))
                continue
            with body.inside(site.scope):
                inner = bind(cx, clause.target, site.read(), outer)
                for condition in clause.conditions:
                    passes = cx.truth(condition, inner)
                    walk.stall_if(negate(passes.known))
                    skip_if(body, negate(passes.true))
                if is_last:
                    sites.append(Site(site.scope, partial(finish, inner), None))
                elif not site.scope.dead:
                    following = cx.seq(clauses[number + 1].source, inner)
                    walk.stall_if(negate(following.known))
                    sites += visit(walk, number + 1, following, inner)
        return sites

    most = first.most if len(clauses) == 1 else I64_MAX
    return Seq(expr.element.type, most, visit, first.known)


def variables(expr: exprs.Comprehension) -> list[exprs.Variable]:
    def within(target: exprs.Target) -> list[exprs.Variable]:
        if isinstance(target, exprs.Variable):
            return [target]
        return [variable for inner in target for variable in within(inner)]

    return within(tuple(clause.target for clause in expr.clauses))
