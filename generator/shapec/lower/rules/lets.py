"""Works out each `let` where it is first used on each path.

One that can neither fail nor loop becomes a constant at the top of the function. A costly one that
is first used within a loop is kept for the next round. If writing lets out on each path would
multiply the code, the function is lowered again with `Shared`, which gives each a helper.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import cache, partial
from typing import Any, get_args

from shapec.lower import names
from shapec.lower.cfunction import CFunction, declare, indent
from shapec.lower.rules import branches
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import NotPureError, Scope
from shapec.lower.rules.compiler import NO_VARIABLES, Compiler, Env
from shapec.lower.rules.conditions import flag, negate
from shapec.lower.rules.operands import Int, Operand, Real, Truth
from shapec.lower.rules.passes import define
from shapec.lower.rules.tree import FALSE, TRUE
from shapec.model import exprs
from shapec.model.exprs import Expr, Let, ListOf, MapOf
from shapec.model.mentions import is_scalar
from shapec.model.types import Function, Text

# Inlining lets the values live in registers, but a chain of lets would multiply the code.
_MOST_INLINED = 3
_MOST_REPEATED = 150  # statements
_FORMS = frozenset(get_args(Expr))


def parts_of(*roots: object) -> list[Expr]:
    """The expressions within rules and expressions, but not those of the lets that they name."""
    found: list[Any] = list(roots)
    for part in found:
        if isinstance(part, tuple):  # as every node is
            found += part
    return [part for part in found if type(part) in _FORMS]


class NeedsSharingError(Exception):
    pass


class Lets:
    def __init__(self, lets: tuple[Let, ...], shared: Collection[Let] = ()) -> None:
        self.lets = lets
        self.shared = shared  # those that are used more than once
        self.repeated = 0  # statements that work out a let for a second time
        self.written: set[Let] = set()
        self.helpers: list[CFunction] = []

    def start(self, cx: Compiler) -> None:
        for let in self.lets:
            if not isinstance(let.value.type, (ListOf, MapOf)):
                cx.body.attempt(partial(self._work_out, cx, let))

    def use(self, cx: Compiler, let: Let) -> Operand:
        if isinstance(let.value.type, (ListOf, MapOf)):
            return cx.lower(let.value, NO_VARIABLES, let.name)
        value: Operand | None = cx.body.recall(let)
        if value:
            return value
        if cx.body.pure_only:
            raise NotPureError
        return self._first_use(cx, let)

    def _first_use(self, cx: Compiler, let: Let) -> Operand:
        body, is_again = cx.body, let in self.written
        start = len(body.scope.statements)
        self.written.add(let)
        is_kept = body.scope.loops and not _is_cheap(let)
        value = self._keep(cx, let) if is_kept else self._work_out(cx, let)
        if is_again:
            self.repeated += len(c.each(body.scope.statements[start:]))
            if self.repeated > _MOST_REPEATED:
                raise NeedsSharingError
        return value

    def _keep(self, cx: Compiler, let: Let) -> Operand:
        """Works it out in the first round only, into variables at the top of the function."""
        body, top = cx.body, Scope(cx.body.root, inline=True)
        top.statements = body.opening
        done = body.variable("bool", f"has_{let.name}", FALSE, top)
        with body.inside(body.child()) as scope:
            work = partial(self._work_out, cx, let)
            value = branches.current(body, branches.escaping(body, let.value.type, work))
        value = branches.gather(body, [(scope, value)], top, let.name)
        with body.inside(scope):
            body.assign(done, TRUE)
        body.emit(c.If(negate(flag(done)), scope.statements, []))
        body.scope.values[let] = value
        return value

    def _work_out(self, cx: Compiler, let: Let) -> Operand:
        with cx.body.at_element(None):
            value = cx.lower(let.value, NO_VARIABLES, let.name)
        is_computed = isinstance(value, (Int, Real)) and not isinstance(value.code, str)
        if is_computed or isinstance(value, Truth):
            value = branches.settle(cx.body, value, let.name)
        cx.body.scope.values[let] = value
        return value


class Unnamed(Lets):
    """Those of another function, whose expressions are lowered only for what they prove."""

    def __init__(self) -> None:
        super().__init__(())
        self.env: Env = {}  # of its own, which keeps its values apart from the function's

    def use(self, cx: Compiler, let: Let) -> Operand:
        return cx.lower(let.value, self.env)


@cache
def _is_cheap(let: Let) -> bool:
    """Whether it takes constant time."""
    return all(map(_is_one_step, parts_of(let.value)))


def _is_one_step(expr: Expr) -> bool:
    match expr:
        case exprs.Name(target=Let() as let):
            return _is_cheap(let)
        case exprs.Compare(left=x) | exprs.Contains(item=x):
            is_short = isinstance(expr, exprs.Compare) or isinstance(expr.items, exprs.Items)
            return is_short and is_scalar(x.type) and not isinstance(x.type, Text)
        case exprs.Reduce(items=items):
            return isinstance(items, exprs.Items)
        case exprs.Unary(op=op):
            return op != "utf8"
    return isinstance(expr, _ONE_STEP)


_ONE_STEP = (
    *(exprs.Const, exprs.Self, exprs.Name, exprs.Get, exprs.Has, exprs.Kind, exprs.Index),
    *(exprs.Binary, exprs.Logic, exprs.Choice, exprs.Switch, exprs.Items),
)


class Shared(Lets):
    def __init__(
        self,
        function: Function,
        stem: str,
        pointer: str,
        params: dict[str, str],
        begin: Callable[[Lets], Compiler],
    ) -> None:
        """`pointer` names the kept values, beside `params`; `begin` starts another function."""
        super().__init__(function.lets)
        self.stem = f"{stem}_let"
        self.pointer = pointer
        self.params = params
        self.begin = begin
        self.type = f"struct {stem}_lets_"
        self.members: list[str] = []
        self._names = names.Scope(function.schema)
        self._made: dict[Let, tuple[c.Call, tuple[str, ...], Operand]] = {}

    def start(self, cx: Compiler) -> None:
        if not cx.body.keep:
            values = cx.body.name("kept")
            cx.body.opening += [
                c.Declare(values, self.type, c.Braces((c.number(0),))),
                c.Declare(self.pointer, f"{self.type} *", c.address(values), const=True),
            ]
        super().start(cx)

    def finish(self, helpers: list[CFunction]) -> None:
        """Puts the struct that they keep their values in before the helpers that are used."""
        for helper in helpers[:1]:
            helper.prelude = "\n".join([f"{self.type} {{", *indent(self.members), "};"])
        for helper in helpers if len(helpers) <= _MOST_INLINED else ():
            helper.attribute = "hot"

    def _member(self, ctype: str, hint: str) -> c.Member:
        name = self._names.fresh(hint)
        self.members.append(declare(ctype, name) + ";")
        return c.Member(c.deref(self.pointer), name)

    def _first_use(self, cx: Compiler, let: Let) -> Operand:
        if let not in self._made:
            self._make_helper(let)
        call, causes, value = self._made[let]
        cx.body.emit(c.Try(call, causes))
        cx.body.scope.values[let] = value
        return value

    def _make_helper(self, let: Let) -> None:
        cx = self.begin(self)
        body, done = cx.body, self._member("bool", f"has_{let.name}")
        body.keep = self._member
        self.start(cx)
        value = branches.current(body, cx.lower(let.value, NO_VARIABLES, let.name))
        layout = branches.layout_of([value])
        kept = [self._member(part.ctype, let.name + part.suffix) for part in layout.parts]
        for place, code in zip([*kept, done], [*layout.split(value), TRUE], strict=True):
            body.assign(place, code)
        body.leave(c.Return("SHAPEC_OK"))

        statements = [
            c.If(flag(done), [c.Return("SHAPEC_OK")], []),
            c.Comment(),
            *body.statements(),
        ]
        used = c.names_used(statements)
        params = {self.pointer: f"{self.type} *{self.pointer}"}
        params |= {name: declaration for name, declaration in self.params.items() if name in used}
        name = f"{self.stem}_{done.name.removeprefix('has_')}_"
        self.helpers.append(define("shapec_status", name, params, statements))
        self.helpers[-1].linkage = "static"
        self._made[let] = c.call(name, *params), tuple(c.causes_of(statements)), layout.join(kept)
