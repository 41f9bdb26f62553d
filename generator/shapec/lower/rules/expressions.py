"""Sends each form of expression to the code that lowers it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from shapec.lower import names
from shapec.lower.initializers import Initializers
from shapec.lower.rules import (
    arithmetic,
    calls,
    comprehensions,
    conds,
    floats,
    forms,
    integers,
    lists,
    logic,
    places,
    reductions,
)
from shapec.lower.rules.body import Body, Scope
from shapec.lower.rules.conds import TRUE, Cond, both, constant, either, flag, negate
from shapec.lower.rules.equality import Equality
from shapec.lower.rules.failures import Blame, fail_if
from shapec.lower.rules.integers import holds
from shapec.lower.rules.statements import Declare
from shapec.lower.rules.values import (
    Int,
    Operand,
    Real,
    Ref,
    Seq,
    Str,
    Table,
    Truth,
    only_if,
    truth,
)
from shapec.lower.rules.walks import measured, search
from shapec.lower.wrap import Braces, flat
from shapec.model import exprs
from shapec.model.exprs import Expr
from shapec.model.types import (
    BOOL,
    DIM,
    I64,
    U64,
    Compound,
    Dim,
    Enum,
    Field,
    Float,
    Function,
    Integer,
    Number,
    Text,
    Union,
)

if TYPE_CHECKING:
    from shapec.lower.rules.lets import Lets

Env = dict[exprs.Variable, Operand]
NO_VARIABLES: Env = {}

_LONGEST_TEXT = 72  # characters that an expression may have before it is given a name
_LONGEST_COND = 8  # likewise, comparisons in a condition that will be written twice


class Lowering:
    """Lowers the expressions of one C function."""

    lets: Lets

    def __init__(
        self,
        body: Body,
        receiver: Ref | None,
        params: dict[Field, Operand],
        equality: Equality,
        find: Callable[[Function | Compound], calls.Callee],
    ) -> None:
        self.body = body
        self.receiver = receiver
        self.params = params
        self.given: dict[Field, Cond] = {}  # that each optional parameter is present
        self.equality = equality
        self.find = find
        self.weight = 0  # of the functions that it calls

    def callee(self, target: Function | Compound) -> calls.Callee:
        found = self.find(target)
        self.weight += found.weight
        return found

    def lower(self, expr: Expr, env: Env, hint: str = "") -> Operand:
        """Works out `expr`, unless that has been done on every path to here."""
        if isinstance(expr, (exprs.Const, exprs.Name, exprs.Self)):
            return self._simple(expr, env)
        if value := self.earlier(expr, env):
            return value
        body = self.body
        body.spend()
        value = self._compute(expr, env, hint)
        if _is_unwieldy(value):
            value = forms.settle(body, value, hint or "value")
        body.scope.values[expr.text, id(env), expr.__class__] = expr, env, value
        return value

    def earlier(self, expr: Expr, env: Env) -> Operand | None:
        found = self.body.recall((expr.text, id(env), expr.__class__))
        if isinstance(found, tuple) and (found[0] is expr or found[0] == expr):
            value: Operand = found[2]
            return value
        return None

    def truth(self, expr: Expr, env: Env) -> Truth:
        return forms.as_truth(self.lower(expr, env))

    def integer(self, expr: Expr, env: Env) -> Int:
        value = self.lower(expr, env)
        assert isinstance(value, Int)
        return value

    def ref(self, expr: Expr, env: Env) -> Ref:
        value = self.lower(expr, env)
        assert isinstance(value, Ref)
        return value

    def seq(self, expr: Expr, env: Env, hint: str = "") -> Seq:
        value = self.lower(expr, env, hint)
        assert isinstance(value, Seq)
        return value

    def default(self, param: Field, arg: Expr) -> Operand | None:
        """An argument that is its parameter's default list or struct."""
        item = param.item
        if not isinstance(arg, exprs.Const) or arg.value is None:
            return None
        if not param.container and not isinstance(item.type, Compound):
            return None
        body, ctype = self.body, names.item_type(item)
        body.c_only = True
        if not param.container:
            name = body.constant(ctype, param.name, flat(Initializers().item(item, arg.value)))
            return places.load(body, item, name)
        name = f"((const {ctype} *)NULL)"
        if arg.value:
            name = body.name(param.name)
            elements = Braces([Initializers().item(item, each) for each in arg.value])
            body.emit(Declare(name, f"const {ctype} {name}[]", flat(elements)))
        return places.stored(body, item, name, integers.literal(len(arg.value)), TRUE)

    def _simple(self, expr: exprs.Const | exprs.Name | exprs.Self, env: Env) -> Operand:
        if isinstance(expr, exprs.Self):
            assert self.receiver
            return self.receiver
        if isinstance(expr, exprs.Name):
            target = expr.target
            if isinstance(target, exprs.Let):
                return self.lets.use(self, target)
            if not isinstance(target, Field):
                return env[target]
            if target.optional:
                absent = negate(self.given[target])
                fail_if(self.body, absent, "MISSING", "is absent", Blame(expr.text))
            return self.params[target]
        type, value = expr.type, expr.value
        if value is None:
            return forms.unknown(type)
        match type:
            case Integer() | Dim():
                return (
                    forms.unknown(type)
                    if type is DIM and value < 0
                    else integers.number(Number(value, expr.constant))
                )
            case Float():
                return floats.literal(float(value), type)
            case Enum():
                return integers.member(type, value)
            case Text():
                return places.text_literal(self.body, value)
        return truth(constant(value))

    def _compute(self, expr: Expr, env: Env, hint: str) -> Operand:
        body = self.body
        match expr:
            case exprs.Get():
                return self._get(expr, env)
            case exprs.Compare():
                return self._compare(expr, env)
            case exprs.Binary():
                return self._binary(expr, env, hint)
            case exprs.Logic(op=op, operands=operands):
                return logic.junction(
                    body, op, [partial(self.truth, x, env) for x in operands], hint
                )
            case exprs.Unary():
                return self._unary(expr, env, hint)
            case exprs.Has(base=base, field=field):
                if base is None:
                    return truth(self.given[field])
                owner = self.ref(base, env)
                return truth(places.has(owner, field), owner.known)
            case exprs.Kind(base=base):
                owner = self.ref(base, env)
                return forms.if_known(
                    body, owner.known, lambda: places.kind(owner), expr.type, "kind"
                )
            case exprs.Index():
                return self._index(expr, env, hint)
            case exprs.Lookup():
                return self._lookup(expr, env)
            case exprs.Contains():
                return self._contains(expr, env)
            case exprs.Reduce():
                return self._reduce(expr, env, hint)
            case exprs.Unique(items=items):
                return self.equality.unique(body, self.seq(items, env))
            case exprs.Ravel(position=position, dims=dims):
                indices = measured(body, self.seq(position, env, "position"))
                extents = measured(body, self.seq(dims, env, "extents"))
                return reductions.ravel(body, indices, extents, hint, Blame(expr.text))
            case exprs.Call():
                return calls.call(self, expr, *calls.arguments(self, expr, env), hint)
            case exprs.Make():
                return calls.make(self, expr, env, hint)
        if isinstance(expr.type, exprs.ListOf):
            return comprehensions.open_list(self, expr, expr.type.element, env, hint)
        assert isinstance(expr, exprs.Choice)
        return self._choice(expr, env, hint)

    def _choice(self, expr: exprs.Choice, env: Env, hint: str) -> Operand:
        """Chained conditionals are one `else if` chain, while no condition needs statements."""
        body, type = self.body, expr.type
        arms: list[tuple[Cond, lists.Work]] = []
        rest = body.child(inline=True)
        link: Expr = expr
        around: tuple[exprs.ExprType, ...] = ()
        cond: Truth | None = self.truth(expr.condition, env)
        while cond and isinstance(link, exprs.Choice):
            around = (link.type, *around) if link.type not in around else around
            arms.append((cond.true, partial(self.chosen, link.then, around, env)))
            if not cond.certain:
                arms.append((negate(cond.decided or cond.false), partial(forms.unknown, type)))
            rest.facts.assume(cond.false)
            link = link.otherwise
            if isinstance(link, exprs.Choice):
                with body.inside(Scope(rest, inline=True)) as scope:
                    cond = body.attempt(partial(self.truth, link.condition, env))
                cond = None if scope.statements else cond
        arms.append((TRUE, partial(self.chosen, link, around, env)))
        return forms.choose(body, arms, type, hint or "chosen")

    def chosen(
        self, side: Expr, around: tuple[exprs.ExprType, ...], env: Env, hint: str = ""
    ) -> Operand:
        """A side of nested conditionals, whose types it must fit."""
        value = self.lower(side, env, hint)
        for type in around:
            if isinstance(value, Int) and isinstance(type, Integer):
                value = arithmetic.fit(self.body, value, type, Blame(side.text, [("value", value)]))
        return value

    def _get(self, expr: exprs.Get, env: Env) -> Operand:
        body, owner, field = self.body, self.ref(expr.base, env), expr.field
        if field.optional:
            absent = both(owner.known, negate(places.has(owner, field)))
            fail_if(body, absent, "MISSING", "is absent", Blame(expr.text))
        elif isinstance(owner.type, Union):
            other = both(owner.known, negate(places.holds_variant(body, owner, field)))
            blame = Blame(expr.text, [("kind", places.kind(owner))])
            fail_if(body, other, "WRONG_KIND", "is not the variant held", blame)
        return places.field_of(body, owner, field)

    def _index(self, expr: exprs.Index, env: Env, hint: str) -> Operand:
        body = self.body
        seq = measured(body, self.seq(expr.base, env))
        key = lists.simple(body, integers.refined(body, self.integer(expr.key, env)), "index")
        blame = Blame(expr.text, [(expr.key.text, key), ("length", lists.size_of(seq))])
        work = partial(lists.element_at, body, seq, key, blame)
        return forms.if_known(body, both(seq.known, key.known), work, expr.type, hint or "item")

    def _entry(self, table: Operand, key: Operand) -> tuple[str, Cond]:
        assert isinstance(table, Table)
        assert isinstance(key, Str)
        known = self.body.simplify(both(table.known, key.known))
        return places.find(self.body, table, key, known), known

    def _lookup(self, expr: exprs.Lookup, env: Env) -> Operand:
        table, key = self.lower(expr.base, env), self.lower(expr.key, env)
        entry, known = self._entry(table, key)
        blame = Blame(expr.text, [(expr.key.text, key)])
        fail_if(
            self.body, both(known, negate(flag(entry))), "MISSING", "there is no such key", blame
        )
        assert isinstance(table, Table)
        return places.load(
            self.body, table.field.item, f"{entry}->value", self.body.simplify(known)
        )

    def _unary(self, expr: exprs.Unary, env: Env, hint: str) -> Operand:
        body, op = self.body, expr.op
        value = self.lower(expr.operand, env)
        if isinstance(value, Seq):
            value = measured(body, value)
        if op == "known":
            return truth(value.known)
        if isinstance(value, Truth):
            return value.negated()
        if isinstance(value, (Seq, Table, Str)):
            assert value.size
            return only_if(value.known, value.size)
        assert isinstance(value, (Int, Real))
        blame = Blame(expr.text, [(expr.operand.text, value)])
        match op, value:
            case "-", Int():
                return arithmetic.negative(body, value, hint, blame)
            case "-", Real():
                return floats.negative(value)
            case "abs", Int():
                return arithmetic.absolute(integers.refined(body, value))
            case "abs", Real():
                return floats.call("abs", value)
            case "isfinite", _:
                return floats.is_finite(value)
            case "f32", _:
                return floats.narrowed(body, value, hint, blame)
            case "f64", _:
                return floats.widened(value)
        return floats.to_integer(body, op, value, hint, blame)

    def _binary(self, expr: exprs.Binary, env: Env, hint: str) -> Operand:
        a, b = self.lower(expr.left, env), self.lower(expr.right, env)
        blame = Blame(expr.text, [(expr.left.text, a), (expr.right.text, b)])
        if isinstance(a, Real) and isinstance(b, Real):
            return floats.binary(self.body, expr.op, a, b, blame)
        assert isinstance(a, Int)
        assert isinstance(b, Int)
        return arithmetic.binary(self.body, expr.op, a, b, _integer_type(expr), hint, blame)

    def _compare(self, expr: exprs.Compare, env: Env) -> Truth:
        body, left, right = self.body, expr.left, expr.right
        if (
            expr.op in ("==", "!=")
            and isinstance(left, exprs.Get)
            and isinstance(right, exprs.Get)
            and left.field.optional
            and right.field.optional
        ):
            owners = self.ref(left.base, env), self.ref(right.base, env)
            work = partial(
                self.equality.optional, body, owners[0], left.field, owners[1], right.field
            )
            known = both(owners[0].known, owners[1].known)
            same = forms.as_truth(forms.if_known(body, known, work, BOOL, "same"))
            return same if expr.op == "==" else same.negated()

        a, b = (self._measured(side, env) for side in (left, right))
        if isinstance(a, Int) and isinstance(b, Int):
            return integers.compare(body, a, expr.op, b)
        if isinstance(a, Real) and isinstance(b, Real):
            return floats.compare(a, expr.op, b)
        same = self.equality.of(body, a, b)
        return same if expr.op == "==" else same.negated()

    def _measured(self, expr: Expr, env: Env) -> Operand:
        value = self.lower(expr, env)
        return measured(self.body, value) if isinstance(value, Seq) else value

    def _contains(self, expr: exprs.Contains, env: Env) -> Truth:
        body, item = self.body, self.lower(expr.item, env)
        if isinstance(expr.items, exprs.Keys):
            table = self.lower(expr.items.base, env)
            assert isinstance(table, Table)
            entry, known = self._entry(table, item)
            found = truth(flag(entry), known)
            empty = both(table.known, holds(body, table.size, "==", 0))
            return (
                found
                if found.certain
                else Truth(found.true, either(found.false, empty), certain=False)
            )
        if isinstance(item, (Int, Real)) and (" " in item.text or "(" in item.text):
            item = forms.settle(body, item, "wanted")
        if isinstance(expr.items, exprs.Items):

            def equals(element: Expr) -> Truth:
                return self.equality.of(body, item, self.lower(element, env))

            return logic.junction(
                body, "or", [partial(equals, x) for x in expr.items.elements], "found"
            )
        return self.equality.contains(body, item, self.seq(expr.items, env))

    def _reduce(self, expr: exprs.Reduce, env: Env, hint: str) -> Operand:
        body, op, items = self.body, expr.op, expr.items
        if op in ("all", "any"):
            if isinstance(items, exprs.Items):
                tests = [partial(self.truth, x, env) for x in items.elements]
                return logic.junction(body, "and" if op == "all" else "or", tests, hint)
            seq = self.seq(items, env)
            if op == "any":
                return search(body, seq, lambda site: forms.as_truth(site.read()), "found")
            return search(
                body, seq, lambda site: forms.as_truth(site.read()).negated(), "broken"
            ).negated()

        type, blame = (
            expr.type if isinstance(expr.type, Float) else _integer_type(expr),
            Blame(expr.text),
        )
        if isinstance(items, exprs.Items):

            def work() -> list[Operand]:
                return [self.lower(x, env) for x in items.elements]

            values = body.attempt(work) if op == "prod" else work()
            if values and (folded := reductions.fold(body, op, values, type)):
                if isinstance(folded, Int) and isinstance(type, Integer):
                    return arithmetic.fit(body, folded, type, blame)
                return folded
        seq = self.seq(items, env, {"sum": "terms", "prod": "factors"}.get(op, ""))
        if op in ("min", "max"):
            return reductions.extreme(body, op, seq, type, hint, blame)
        if isinstance(type, Float):
            return reductions.of_floats(body, op, seq, hint)
        return (reductions.total if op == "sum" else reductions.product)(
            body, seq, type, hint, blame
        )


def _integer_type(expr: Expr) -> Integer:
    return I64 if isinstance(expr.type, Integer) and expr.type.signed else U64


def _is_unwieldy(value: Operand) -> bool:
    if isinstance(value, Truth):
        return (
            not value.certain
            and conds.size(value.true) + conds.size(value.false) > 2 * _LONGEST_COND
        )
    if isinstance(value, (Int, Real)):
        return len(value.text) > _LONGEST_TEXT or conds.size(value.known) > _LONGEST_COND
    return False
