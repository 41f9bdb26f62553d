"""Works out each `let` when it is first used, and at most once.

One that can neither fail nor loop becomes a constant at the top of the function. Any other is
written where it is first used. If that place does not come before all its other uses, the function
is lowered again with `Shared`, which gives each such `let` a helper and a place to keep its value.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from shapec.lower import names
from shapec.lower.cfunction import CFunction, declare, identifiers, indent
from shapec.lower.rules import forms
from shapec.lower.rules.body import NotPureError
from shapec.lower.rules.expressions import NO_VARIABLES, Lowering
from shapec.lower.rules.statements import Declare, Line, causes_of, lines_of, sweep
from shapec.lower.rules.values import Int, Operand, Real, Truth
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

    def start(self, cx: Lowering) -> None:
        cx.lets = self
        for let in self.lets:
            if not isinstance(let.value.type, (ListOf, MapOf)):
                cx.body.attempt(partial(self._work_out, cx, let))

    def use(self, cx: Lowering, let: Let) -> Operand:
        if isinstance(let.value.type, (ListOf, MapOf)):
            return cx.lower(let.value, NO_VARIABLES, let.name)
        earlier = cx.body.recall(let)
        if isinstance(earlier, list):
            value: Operand = earlier[0]
            return value
        if cx.body.pure_only:
            raise NotPureError
        return self._first_use(cx, let)

    def _first_use(self, cx: Lowering, let: Let) -> Operand:
        if let in self.written or cx.body.scope.loops:
            raise NeedsSharingError
        self.written.add(let)
        return self._work_out(cx, let)

    def _work_out(self, cx: Lowering, let: Let) -> Operand:
        value = cx.lower(let.value, NO_VARIABLES, let.name)
        if isinstance(value, Truth) or (
            isinstance(value, (Int, Real)) and not value.text.isidentifier()
        ):
            value = forms.settle(cx.body, value, let.name)
        cx.body.scope.values[let] = [value]
        return value


class Shared(Lets):
    def __init__(
        self,
        function: Function,
        stem: str,
        pointer: str,
        params: dict[str, str],
        begin: Callable[[], Lowering],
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
        self._made: dict[Let, tuple[str, list[str], tuple[str, ...], forms.Form, list[str]]] = {}

    def start(self, cx: Lowering) -> None:
        if not cx.body.keep:
            values = cx.body.name("kept")
            cx.body.opening += [
                Declare(values, f"{self.type} {values}", "{0}"),
                Declare(self.pointer, f"{self.type} *const {self.pointer}", "&" + values),
            ]
        super().start(cx)

    def finish(self, helpers: list[CFunction]) -> None:
        """Puts the struct that they keep their values in before the helpers that are used."""
        for helper in helpers[:1]:
            helper.prelude = "\n".join([f"{self.type} {{", *indent(self.members), "};"])
        for helper in helpers if len(helpers) <= _MOST_INLINED else ():
            helper.attribute = "hot"

    def _member(self, ctype: str, hint: str) -> str:
        name = self._names.fresh(hint)
        self.members.append(declare(ctype, name) + ";")
        return f"{self.pointer}->{name}"

    def _first_use(self, cx: Lowering, let: Let) -> Operand:
        if let not in self._made:
            self._make_helper(let)
        name, args, causes, form, kept = self._made[let]
        cx.body.pass_on(f"{name}({', '.join([self.pointer, *args])})", *causes)
        value = form.join(kept)
        cx.body.scope.values[let] = [value]
        return value

    def _make_helper(self, let: Let) -> None:
        cx = self.begin()
        body, done = cx.body, self._member("bool", f"has_{let.name}")
        body.keep = self._member
        self.start(cx)
        value = forms.current(body, cx.lower(let.value, NO_VARIABLES, let.name))
        form = forms.form_of([value])
        kept = [self._member(part.ctype, let.name + part.suffix) for part in form.parts]
        for place, text in zip([*kept, done], [*form.split(value), "true"], strict=True):
            body.emit(Line(f"{place} = {text};"))
        body.leave("return SHAPEC_OK;")

        statements = sweep(body.opening + body.root.statements)
        lines = [f"if ({done})", "    return SHAPEC_OK;", "", *lines_of(statements)]
        used = identifiers("\n".join(lines))
        args = [name for name in self.params if name in used]
        name = f"{self.stem}_{done.partition('->has_')[2]}_"
        params = [f"{self.type} *{self.pointer}", *[self.params[arg] for arg in args]]
        self.helpers.append(CFunction("shapec_status", name, params, lines, "static", public=False))
        self._made[let] = name, args, tuple(causes_of(statements)), form, kept
