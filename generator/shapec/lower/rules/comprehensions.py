"""Opens the lists that expressions compute."""

from __future__ import annotations

from functools import partial

from shapec.exhaustive import assert_never
from shapec.lower.rules import branches, places, sequences, switches, texts
from shapec.lower.rules.compiler import Compiler, Env
from shapec.lower.rules.conditions import negate
from shapec.lower.rules.failures import Blame
from shapec.lower.rules.loops import measured, skip_if
from shapec.lower.rules.operands import I64_MAX, Int, Operand, Row, Seq, Site, Table, Walker
from shapec.model import exprs

Computed = (
    exprs.Items
    | exprs.Keys
    | exprs.Range
    | exprs.Slice
    | exprs.Concat
    | exprs.Zip
    | exprs.Enumerate
    | exprs.Choice
    | exprs.Switch
    | exprs.BytesOf
    | exprs.Comprehension
)


def open_list(cx: Compiler, expr: Computed, env: Env, hint: str) -> Seq:
    assert isinstance(expr.type, exprs.ListOf)
    body, element = cx.body, expr.type.element
    match expr:
        case exprs.Items(elements=elements):
            works = [partial(cx.lower, each, env) for each in elements]
            return sequences.written(body, works, element, hint or "items")
        case exprs.Keys(base=base):
            table = cx.lower(base, env)
            assert isinstance(table, Table)
            return places.keys(body, table)
        case exprs.Range(start=start, stop=stop, step=step):
            args = [cx.integer(each, env) for each in (start, stop, step)]
            labelled = list(zip((start.text, stop.text, step.text), args, strict=True))
            return sequences.counted(body, args, element, Blame(expr.text, labelled))
        case exprs.Slice(base=base, start=first, stop=last, step=stride):
            whole = measured(body, cx.seq(base, env))
            bounds = [cx.integer(each, env) if each else None for each in (first, last)]
            return sequences.sliced(body, whole, bounds[0], bounds[1], stride)
        case exprs.Concat(left=left, right=right):
            sides = cx.seq(left, env), cx.seq(right, env)
            return sequences.joined(body, *sides, element, Blame(expr.text))
        case exprs.Zip(lists=each):
            return sequences.zipped(body, [measured(body, cx.seq(x, env)) for x in each], element)
        case exprs.Enumerate(items=items):
            return sequences.enumerated(body, cx.seq(items, env), element)
        case exprs.Choice(condition=condition, then=then, otherwise=otherwise):
            cond = branches.settle(body, cx.lower(condition, env), "condition")
            opens = partial(cx.seq, then, env), partial(cx.seq, otherwise, env)
            return sequences.chosen(
                body, sequences.Sides(body, branches.as_truth(cond)), opens, element
            )
        case exprs.Switch(results=results):
            arms = switches.Cases(cx, expr, env)
            return sequences.chosen(body, arms, [partial(cx.seq, x, env) for x in results], element)
        case exprs.BytesOf(base=base):
            return texts.bytes_of(body, cx.text(base, env))
        case exprs.Comprehension():
            return comprehension(cx, expr, env)
    assert_never(expr)


def bindings(target: exprs.Target, value: Operand) -> list[tuple[exprs.Variable, Operand]]:
    if isinstance(target, exprs.Variable):
        return [(target, value)]
    assert isinstance(value, Row)
    return [pair for part in zip(target, value.parts, strict=True) for pair in bindings(*part)]


def _bind(cx: Compiler, target: exprs.Target, value: Operand, env: Env) -> Env:
    pairs = bindings(target, value)
    return env | {x: branches.settle(cx.body, part, x.name or "position") for x, part in pairs}


def comprehension(cx: Compiler, expr: exprs.Comprehension, env: Env, *, rows: bool = False) -> Seq:
    """With `rows`, an element is not worked out: reading it gives the loop variables' values."""
    body, clauses = cx.body, expr.clauses
    first = cx.seq(clauses[0].source, env)

    def finish(inner: Env) -> Operand:
        if rows:
            return Row(tuple([inner[variable] for variable in variables(expr)]))
        return cx.lower(expr.element, inner)

    def element(outer: Env, _: Int | None, read: sequences.Work) -> Operand:
        return finish(_bind(cx, clauses[-1].target, read(), outer))

    if len(clauses) == 1 and not clauses[0].conditions:
        return sequences.mapped(first, partial(element, env), expr.element.type)

    def visit(walk: Walker, number: int = 0, source: Seq = first, outer: Env = env) -> list[Site]:
        clause, is_last = clauses[number], number + 1 == len(clauses)
        sites = []
        for site in source.visit(walk):
            if is_last and not clause.conditions:
                sites.append(Site(site.scope, partial(element, outer, None, site.read), None))
                continue
            with body.inside(site.scope):
                inner = _bind(cx, clause.target, site.read(), outer)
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
