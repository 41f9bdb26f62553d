"""Sends each form of expression to the code that lowers it."""

from __future__ import annotations

from functools import partial

from shapec.exhaustive import assert_never
from shapec.lower.rules import (
    aggregates,
    branches,
    call_sites,
    coerce,
    comparisons,
    comprehensions,
    conditions,
    float_arithmetic,
    int_arithmetic,
    int_functions,
    integers,
    logic,
    loops,
    places,
    sequences,
    switches,
    texts,
    unique,
)
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder, Scope
from shapec.lower.rules.compiler import Compiler, Env
from shapec.lower.rules.conditions import both, constant, either, flag, negate
from shapec.lower.rules.failures import Blame, fail_if
from shapec.lower.rules.integers import holds
from shapec.lower.rules.lets import Lets, Unnamed
from shapec.lower.rules.operands import (
    LITERAL,
    Int,
    Operand,
    Real,
    Ref,
    Seq,
    Str,
    Table,
    Truth,
    local,
    only_if,
    truth,
)
from shapec.lower.rules.printer import Printer
from shapec.lower.rules.tree import TRUE, Cond
from shapec.model import exprs
from shapec.model.exprs import Expr
from shapec.model.types import (
    BOOL,
    DIM,
    F64,
    I64,
    U64,
    Bool,
    Compound,
    Dim,
    Enum,
    Field,
    Float,
    Integer,
    Item,
    Length,
    Number,
    Pointer,
    Struct,
    Text,
    Union,
    Void,
)

_LONGEST_TEXT = 72  # characters that an expression may have before it is given a name
_MOST_IN_PLACE = 6  # lines of a function that is written out for its call; half as many tests
_LONGEST_COND = 8  # likewise, comparisons in a condition that will be written twice


class Expressions(Compiler):
    lets: Lets

    def lower(self, expr: Expr, env: Env, hint: str = "") -> Operand:
        if type(expr) is exprs.Self:
            assert self.receiver
            return self.receiver
        if type(expr) is exprs.Name:
            return _as_typed(expr, self._named(expr, env))
        if type(expr) is exprs.Const:
            return self._constant(expr)
        if value := self._recalled(expr, env):
            return value
        body = self.body
        body.spend()
        value = _as_typed(expr, self._compute(expr, env, hint))
        if _is_unwieldy(value):
            value = branches.settle(body, value, hint or "value")
        body.scope.values[expr.text, id(env), type(expr)] = expr, env, value
        return value

    def earlier(self, expr: Expr, env: Env) -> Operand | None:
        """The value of `expr`, if it has been worked out on every path to here."""
        if isinstance(expr, exprs.Self):
            return self.receiver
        if isinstance(expr, exprs.Name) and isinstance(expr.target, Field):
            return None if expr.target.optional else self.params[expr.target]
        return self._recalled(expr, env)

    def _recalled(self, expr: Expr, env: Env) -> Operand | None:
        found = self.body.recall((expr.text, id(env), type(expr)))
        value: Operand | None = (
            found[2] if found and (found[0] is expr or found[0] == expr) else None
        )
        return value

    def within(self, call: exprs.Call, env: Env) -> Expressions | None:
        """Lowers a callee's expressions on the caller's values, if those are passed unchanged."""
        params: dict[Field, Operand] = {}
        for param, arg in zip(call.function.params.values(), call.args, strict=True):
            if arg is None or param.optional or isinstance(param.item.type, Float):
                return None
            if isinstance(arg, exprs.Const) and isinstance(arg.type, (Compound, exprs.ListOf)):
                return None
            value = self.peek(arg, env)
            is_extent = param.item.type is DIM and not param.container
            if value is None or not (is_extent or self.body.simplify(value.known) is TRUE):
                return None
            if param.container and not exprs.can_borrow(param, arg):
                return None
            params[param] = value
        receiver = self.peek(call.receiver, env) if call.receiver else None
        if call.receiver and not (receiver and receiver.known is TRUE):
            return None
        assert receiver is None or isinstance(receiver, Ref)
        inner = Expressions(self.body, receiver, params, self.find)
        inner.lets = Unnamed()
        return inner

    def _in_place(self, call: exprs.Call, env: Env) -> Truth | None:
        """A function that is only a short test, written out so that it guards what follows."""
        function, item = call.function, call.function.returns
        if function.rules or not (function.value and item and item.type is BOOL) or item.one_of:
            return None
        if self.find(function).weight > _MOST_IN_PLACE or not (inner := self.within(call, env)):
            return None
        if not all(self._takes(param, value) for param, value in inner.params.items()):
            return None
        test = inner.peek(function.value, {})
        return (
            test
            if isinstance(test, Truth) and conditions.size(test.true) <= _MOST_IN_PLACE // 2
            else None
        )

    def _takes(self, param: Field, value: Operand) -> bool:
        """Whether the argument needs no check."""
        if param.container:
            return (param.item, param.length) == (Item(param.item.type), Length())
        return bool(self.body.peek(partial(coerce.give, self.body, value, param.item, "", "")))

    def _named(self, expr: exprs.Name, env: Env) -> Operand:
        target = expr.target
        if isinstance(target, Field):
            if target.optional:
                absent = negate(self.given[target])
                fail_if(self.body, absent, "MISSING", "is absent", Blame(expr.text))
            return self.params[target]
        return self.lets.use(self, target) if isinstance(target, exprs.Let) else env[target]

    def _constant(self, expr: exprs.Const) -> Operand:
        type, value = expr.type, expr.value
        if value is None or (type is DIM and value < 0):
            return branches.unknown(type)
        if type is exprs.BYTE:
            return texts.byte_literal(value)
        match type:
            case Integer() | Dim():
                return integers.as_written(integers.number(Number(value, expr.constant)), expr.text)
            case Float():
                return float_arithmetic.literal(float(value), type)
            case Enum():
                return integers.member(type, value)
            case Text():
                return places.text_literal(self.body, value)
            case Bool():
                return truth(constant(value))
            case Pointer():
                return integers.literal(0)
            case Struct() | Union() | Void() | exprs.ListOf() | exprs.MapOf() | exprs.TupleOf():
                raise AssertionError("only a parameter's default, which `call_sites` lowers")
        assert_never(type)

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
                return branches.if_known(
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
                return unique.unique(body, self.seq(items, env))
            case exprs.Ravel(position=position, dims=dims):
                indices = loops.measured(body, self.seq(position, env, "position"))
                extents = loops.measured(body, self.seq(dims, env, "extents"))
                return aggregates.ravel(body, indices, extents, hint, Blame(expr.text))
            case exprs.Call():
                return self._in_place(expr, env) or call_sites.call(
                    self, expr, *call_sites.arguments(self, expr, env), hint
                )
            case exprs.Make():
                return call_sites.make(self, expr, env, hint)
            case exprs.Choice() if not isinstance(expr.type, exprs.ListOf):
                return self._choice(expr, env, hint)
            case exprs.Switch() if not isinstance(expr.type, exprs.ListOf):
                works = [partial(self.chosen, x, (expr,), env) for x in expr.results]
                return switches.Cases(self, expr, env).choose(works, expr.type, hint or "chosen")
            case exprs.Maybe():
                return self._present(expr, env, hint)
            case exprs.Substring(base=base, start=start, stop=stop):
                text = self.text(base, env)
                bounds = [self.integer(x, env) if x else None for x in (start, stop)]
                return texts.substring(body, text, *bounds)
            case exprs.Search(base=base, sought=sought):
                return texts.search(body, expr, self.text(base, env), self.text(sought, env), hint)
            case exprs.Const() | exprs.Name() | exprs.Self():
                return self.lower(expr, env)
        return comprehensions.open_list(self, expr, env, hint)  # mypy admits only lists here

    def _choice(self, expr: exprs.Choice, env: Env, hint: str) -> Operand:
        """Chained conditionals are one `else if` chain, while no condition needs statements."""
        body, type = self.body, expr.type
        arms: list[tuple[Cond, sequences.Work]] = []
        rest = body.child(inline=True)
        link: Expr = expr
        around: tuple[Expr, ...] = ()
        cond: Truth | None = self.truth(expr.condition, env)
        while cond and isinstance(link, exprs.Choice):
            around = enclosed(link, around)
            arms.append((cond.true, partial(self.chosen, link.then, around, env)))
            if not cond.certain:
                arms.append((negate(cond.decided or cond.false), partial(branches.unknown, type)))
            rest.facts.assume(cond.false)
            link = link.otherwise
            if isinstance(link, exprs.Choice):
                with body.inside(Scope(rest, inline=True)) as scope:
                    cond = body.attempt(partial(self.truth, link.condition, env))
                cond = None if scope.statements else cond
        arms.append((TRUE, partial(self.chosen, link, around, env)))
        return branches.choose(body, arms, type, hint or "chosen")

    def chosen(self, side: Expr, around: tuple[Expr, ...], env: Env, hint: str = "") -> Operand:
        """A side of nested conditionals, whose types it must fit."""
        value = self.lower(side, env, hint)
        for choice in around:
            if isinstance(value, Int) and isinstance(choice.type, Integer):
                blame = Blame(choice.text, [("value", value)])
                value = int_arithmetic.fit(self.body, value, choice.type, blame)
        return value

    def _present(self, expr: exprs.Maybe, env: Env, hint: str) -> Operand:
        body, type = self.body, expr.type
        present = self.truth(expr.present, env)
        fail_if(body, present.false, "MISSING", "is absent", Blame(expr.text))
        if present.certain:
            return self.lower(expr.value, env, hint)
        if not isinstance(type, exprs.ListOf):
            work = partial(self.lower, expr.value, env)
            return branches.if_known(body, present.true, work, type, hint or "value")
        empty = exprs.Items(type, "[]", ())
        opens = [partial(self.seq, side, env) for side in (expr.value, empty)]
        return sequences.chosen(body, sequences.Sides(body, present), opens, type.element)

    def _get(self, expr: exprs.Get, env: Env) -> Operand:
        body, owner, field = self.body, self.ref(expr.base, env), expr.field
        if field.optional:
            absent = both(owner.known, negate(places.has(owner, field)))
            fail_if(body, absent, "MISSING", "is absent", Blame(expr.text))
        elif type(owner.type) is Union and not expr.is_held:
            other = both(owner.known, negate(places.holds_variant(body, owner, field)))
            blame = Blame(expr.text, [("kind", places.kind(owner))])
            fail_if(body, other, "WRONG_KIND", "is not the variant held", blame)
        return places.field_of(body, owner, field)

    def _index(self, expr: exprs.Index, env: Env, hint: str) -> Operand:
        body = self.body
        seq = loops.measured(body, self.seq(expr.base, env))
        key = sequences.simple(body, integers.refined(body, self.integer(expr.key, env)), "index")
        blame = Blame(expr.text, [(expr.key.text, key), ("length", sequences.size_of(seq))])
        work = partial(sequences.element_at, body, seq, key, blame)
        return branches.if_known(body, both(seq.known, key.known), work, expr.type, hint or "item")

    def _entry(self, table: Operand, key: Operand) -> tuple[str, Cond]:
        assert isinstance(table, Table)
        assert isinstance(key, Str)
        known = self.body.simplify(both(table.known, key.known))
        search = table.items.code, key.data, key.size.code
        entry: str = self.body.recall(search)
        if not entry:
            entry = places.find(self.body, table, key, known)
            if known is TRUE:
                self.body.scope.values[search] = entry
        return entry, known

    def _lookup(self, expr: exprs.Lookup, env: Env) -> Operand:
        table, key = self.lower(expr.base, env), self.lower(expr.key, env)
        assert isinstance(table, Table)
        if own := places.value_beside(table, key):
            return places.load(self.body, table.field.item, own)
        entry, known = self._entry(table, key)
        blame = Blame(expr.text, [(expr.key.text, key)])
        fail_if(
            self.body, both(known, negate(flag(entry))), "MISSING", "there is no such key", blame
        )
        return places.load(
            self.body,
            table.field.item,
            local(c.Member(c.deref(entry), "value")),
            self.body.simplify(known),
        )

    def _unary(self, expr: exprs.Unary, env: Env, hint: str) -> Operand:
        body, op = self.body, expr.op
        value = self.lower(expr.operand, env)
        if isinstance(value, Seq):
            value = loops.measured(body, value)
        if op == "known":
            return truth(value.known)
        if isinstance(value, Truth):
            return value.negated()
        if isinstance(value, Str) and op == "utf8":
            return texts.as_utf8(body, value, Blame(expr.text))
        if isinstance(value, (Seq, Table, Str)):
            assert value.size
            return only_if(value.known, value.size)
        assert isinstance(value, (Int, Real))
        blame = Blame(expr.text, [(expr.operand.text, value)])
        match op:
            case "-" if isinstance(value, Int):
                return int_arithmetic.negative(body, value, hint, blame)
            case "-":
                return float_arithmetic.call("neg", value)
            case "abs" if isinstance(value, Int):
                return int_arithmetic.absolute(integers.refined(body, value))
            case "abs":
                return float_arithmetic.call("abs", value)
            case "isfinite":
                return float_arithmetic.is_finite(value)
            case "f32":
                return float_arithmetic.narrowed(body, value, hint, blame)
            case "f64":
                return float_arithmetic.widened(value)
            case "floor" | "ceil" | "round":
                return float_arithmetic.to_integer(body, op, value, hint, blame)
            case "int" if isinstance(value, Int):
                return int_functions.number_of(value)
            case "member" if isinstance(value, Int) and isinstance(expr.type, Enum):
                return int_functions.member_of(body, value, expr.type, hint, blame)
            case "not" | "len" | "utf8" | "int" | "member":
                raise AssertionError(f"{op} of a number")
        assert_never(op)

    def _binary(self, expr: exprs.Binary, env: Env, hint: str) -> Operand:
        a, b = self.lower(expr.left, env), self.lower(expr.right, env)
        blame = Blame(expr.text, [(expr.left.text, a), (expr.right.text, b)])
        if type(a) is Real and type(b) is Real:
            return float_arithmetic.binary(self.body, expr.op, a, b, blame)
        assert isinstance(a, Int)
        assert isinstance(b, Int)
        if a.enum:
            return int_functions.combined(self.body, expr.op, a, b)
        a, b = _pinned(self.body, a), _pinned(self.body, b)
        if expr.op == "**":
            return int_functions.power(self.body, a, b, _integer_type(expr), hint, blame)
        if expr.op == "gcd":
            return int_functions.gcd(self.body, a, b)
        if expr.op == "bit":
            return int_functions.bit(self.body, a, b, blame)
        return int_arithmetic.binary(self.body, expr.op, a, b, _integer_type(expr), hint, blame)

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
                comparisons.optional, body, owners[0], left.field, owners[1], right.field
            )
            known = both(owners[0].known, owners[1].known)
            same = branches.if_known(body, known, work, BOOL, "same")
            return same if expr.op == "==" else same.negated()

        a, b = self._measured(left, env), self._measured(right, env)
        if isinstance(a, Int) and isinstance(b, Int):
            return integers.compare(body, a, expr.op, b)
        if isinstance(a, Real) and isinstance(b, Real):
            return float_arithmetic.compare(a, expr.op, b)
        same = comparisons.equal(body, a, b)
        return same if expr.op == "==" else same.negated()

    def _measured(self, expr: Expr, env: Env) -> Operand:
        value = self.lower(expr, env)
        return loops.measured(self.body, value) if type(value) is Seq else value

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
        if isinstance(item, (Int, Real)) and not c.is_access(item.code):
            item = branches.settle(body, item, "wanted")
        if isinstance(expr.items, exprs.Items):

            def equals(element: Expr) -> Truth:
                return comparisons.equal(body, item, self.lower(element, env))

            return logic.junction(
                body, "or", [partial(equals, x) for x in expr.items.elements], "found"
            )
        return comparisons.contains(body, item, self.seq(expr.items, env))

    def _reduce(self, expr: exprs.Reduce, env: Env, hint: str) -> Operand:
        body, op, items = self.body, expr.op, expr.items
        if op == "first":
            return aggregates.first(body, self.seq(items, env), hint or "at", Blame(expr.text))
        if op in ("all", "any"):
            if isinstance(items, exprs.Items):
                tests = [partial(self.truth, x, env) for x in items.elements]
                return logic.junction(body, "and" if op == "all" else "or", tests, hint)
            seq = self.seq(items, env)
            if op == "any":
                return loops.search(body, seq, lambda site: branches.as_truth(site.read()), "found")
            return loops.search(
                body, seq, lambda site: branches.as_truth(site.read()).negated(), "broken"
            ).negated()

        type, blame = (
            expr.type if isinstance(expr.type, Float) else _integer_type(expr),
            Blame(expr.text),
        )
        if isinstance(items, exprs.Items):

            def work() -> list[Operand]:
                return [self.lower(x, env) for x in items.elements]

            values = body.attempt(work) if op == "prod" else work()
            if values and (folded := aggregates.fold(body, op, values)):
                if isinstance(folded, Int) and isinstance(type, Integer):
                    return int_arithmetic.fit(body, folded, type, blame)
                return folded
        seq = self.seq(items, env, {"sum": "terms", "prod": "factors"}.get(op, ""))
        if op in ("min", "max"):
            return aggregates.extreme(body, op, seq, type, hint, blame)
        if isinstance(type, Float):
            return aggregates.of_floats(body, op, seq, hint)
        return (aggregates.total if op == "sum" else aggregates.product)(
            body, seq, type, hint, blame
        )


def enclosed(choice: Expr, around: tuple[Expr, ...]) -> tuple[Expr, ...]:
    """The choices whose types a side of `choice` must fit: the innermost of each type, first."""
    return choice, *[outer for outer in around if outer.type is not choice.type]


def _as_typed(expr: Expr, value: Operand) -> Operand:
    """An f64 that was chosen from among f32s is a double all the same."""
    return float_arithmetic.widened(value) if type(value) is Real and expr.type is F64 else value


def _pinned(body: Builder, value: Int) -> Int:
    """A literal, if only one value is left. GCC warns when it cancels the variable by itself."""
    value = integers.refined(body, value)
    is_fixed = value.low == value.high and value.ctype != LITERAL and not value.enum
    return integers.literal(value.low, value.known) if is_fixed else value


def _integer_type(expr: Expr) -> Integer:
    return I64 if isinstance(expr.type, Integer) and expr.type.signed else U64


def _is_unwieldy(value: Operand) -> bool:
    if type(value) is Int or type(value) is Real:
        if value.known is not TRUE and conditions.size(value.known) > _LONGEST_COND:
            return True
        return len(Printer().code(value.code)) > _LONGEST_TEXT
    if type(value) is Truth and not value.certain:
        return conditions.size(value.true) + conditions.size(value.false) > 2 * _LONGEST_COND
    return False
