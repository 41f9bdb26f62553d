"""Works out each `let` when it is first used, and at most once.

One that can neither fail nor loop becomes a constant at the top of the function. Any other is
written where it is first used. If that place does not come before all its other uses, the function
is lowered again with `Shared`, which gives each such `let` a helper and a place to keep its value.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from shapec.lower import names
from shapec.lower.cfunction import CFunction, declare, indent
from shapec.lower.rules import branches
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import NotPureError
from shapec.lower.rules.compiler import NO_VARIABLES, Compiler
from shapec.lower.rules.conditions import flag
from shapec.lower.rules.operands import Int, Operand, Real, Truth
from shapec.lower.rules.passes import define
from shapec.lower.rules.tree import TRUE
from shapec.model.exprs import Let, ListOf, MapOf
from shapec.model.types import Function

# Inlining lets the values live in registers, but a chain of lets would multiply the code.
_MOST_INLINED = 3


class NeedsSharingError(Exception):
    pass


class Lets:
    def __init__(self, lets: tuple[Let, ...]) -> None:
        self.lets = lets
        self.written: set[Let] = set()
        self.helpers: list[CFunction] = []

    def start(self, cx: Compiler) -> None:
        for let in self.lets:
            if not isinstance(let.value.type, (ListOf, MapOf)):
                cx.body.attempt(partial(self._work_out, cx, let))

    def use(self, cx: Compiler, let: Let) -> Operand:
        if isinstance(let.value.type, (ListOf, MapOf)):
            return cx.lower(let.value, NO_VARIABLES, let.name)
        earlier = cx.body.recall(let)
        if isinstance(earlier, list):
            value: Operand = earlier[0]
            return value
        if cx.body.pure_only:
            raise NotPureError
        return self._first_use(cx, let)

    def _first_use(self, cx: Compiler, let: Let) -> Operand:
        if let in self.written or cx.body.scope.loops:
            raise NeedsSharingError
        self.written.add(let)
        return self._work_out(cx, let)

    def _work_out(self, cx: Compiler, let: Let) -> Operand:
        with cx.body.at_element(None):
            value = cx.lower(let.value, NO_VARIABLES, let.name)
        if isinstance(value, Truth) or (
            isinstance(value, (Int, Real)) and not isinstance(value.code, str)
        ):
            value = branches.settle(cx.body, value, let.name)
        cx.body.scope.values[let] = [value]
        return value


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
        cx.body.scope.values[let] = [value]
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
