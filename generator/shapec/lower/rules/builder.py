"""Builds the tree of one C function, and tracks its scopes' names and facts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeGuard, TypeVar

from shapec.lower import names
from shapec.lower.cfunction import CFunction
from shapec.lower.rules import passes
from shapec.lower.rules import tree as c
from shapec.lower.rules.conditions import Facts, both
from shapec.lower.rules.tree import FALSE, TRUE, Cond, Statement
from shapec.lower.traversal import is_large
from shapec.model.types import Compound, Schema

T = TypeVar("T")
Element = Callable[[], list[c.Expr]]  # gives the operands that name its place in a failure
Helpers = dict[Compound, CFunction | None]  # that compare each type; None while one is written

# A computed list is written out again wherever it is read, so C can grow much faster than its rule.
MAX_EFFORT = 50_000
MAX_NESTING = 120  # C promises 127 levels of blocks


class NotPureError(Exception):
    """Ends a `Builder.attempt` whose work needs more than declarations."""


class TooLargeError(Exception):
    """The function would take more than MAX_EFFORT steps to write, or nest too deeply."""


class Scope:
    """A run of statements. One that is `inline` has no braces, and so no names, of its own."""

    def __init__(self, parent: Scope | None = None, *, inline: bool = False) -> None:
        self.parent = parent
        self.inline = inline
        self.statements: list[Statement] = []
        self.names: set[str] = parent.names if parent and inline else set()
        self.facts: Facts = Facts(parent.facts if parent else None)
        self.values: dict[object, object] = {}  # what has been worked out here already
        # Each assumes what is known of a list's element, given a loop's index and limit.
        self.lemmas: tuple[Callable[..., None], ...] = parent.lemmas if parent else ()
        self.loops: int = parent.loops if parent else 0
        self.in_switch: bool = parent.in_switch if parent else False  # within the innermost loop
        self.depth: int = parent.depth + (not inline) if parent else 0
        if self.depth > MAX_NESTING:
            raise TooLargeError
        self.dead = False  # whether every path has left it


def _is_guard(statement: Statement) -> TypeGuard[c.If]:
    """Whether it returns wherever its condition holds."""
    return type(statement) is c.If and c.Return in map(type, statement.then[-1:])


class Builder:
    def __init__(self, schema: Schema, params: Sequence[str], stem: str, helpers: Helpers) -> None:
        self.schema = schema
        self.stem = stem  # of its helpers' names
        self.helpers = helpers
        self.root = self.scope = Scope()
        self.root.names.update(params)
        self.opening: list[Statement] = []  # declarations that go before all else
        self.pure_only = False
        self.escapes = False  # see `branches.escaping`
        self.c_only = False  # whether it holds anything that C++ lacks
        self.keep: Callable[[str, str], c.Expr] | None = None  # places temporaries elsewhere
        self.element: Element | None = None  # that is being worked out
        self.is_repeating = False  # whether it is doing again what has already succeeded
        self._outer: list[Scope] = []
        self._used = set(params)
        self._effort = 0
        self._most_effort = MAX_EFFORT

    def spend(self, effort: int = 1) -> None:
        self._effort += effort
        if self._effort > self._most_effort:
            raise TooLargeError

    def within_effort(self, effort: int, work: Callable[[], object]) -> bool:
        """Whether `work` was finished with no more effort than that."""
        state = self._most_effort, self.is_repeating, self.escapes
        self._most_effort = min(self._most_effort, self._effort + effort)
        try:
            work()
        except TooLargeError:
            return False
        finally:
            self._most_effort, self.is_repeating, self.escapes = state
        return True

    def child(self, given: Cond = TRUE, *, inline: bool = False) -> Scope:
        """A scope within the current one, which runs only where `given` holds."""
        scope = Scope(self.scope, inline=inline)
        if given is not TRUE:
            scope.facts.assume(given)
        return scope

    def inside(self, scope: Scope) -> Builder:
        """For `with`, which it gives `scope`: makes that the current one for the block."""
        self._outer.append(self.scope)
        self.scope = scope
        return self

    def __enter__(self) -> Scope:
        return self.scope

    def __exit__(self, *_: object) -> None:
        self.scope = self._outer.pop()

    @contextmanager
    def at_element(self, element: Element | None) -> Iterator[None]:
        """Has failures name this element."""
        outer, self.element = self.element, element
        try:
            yield
        finally:
            self.element = outer

    def placeholder(self) -> Scope:
        """A spot for declarations that only later work will show the need of."""
        scope = self.child(inline=True)
        self.emit(c.Block(scope.statements, []))
        return scope

    def recall(self, key: object) -> Any:  # noqa: ANN401
        """What is in the `values` of the current scope or one around it, or None."""
        scope: Scope | None = self.scope
        while scope and key not in scope.values:
            scope = scope.parent
        return scope.values[key] if scope else None

    def simplify(self, cond: Cond) -> Cond:
        return cond if cond is TRUE or cond is FALSE else self.scope.facts.simplify(cond)

    def attempt(self, work: Callable[[], T]) -> T | None:
        """Does `work` if it can neither fail nor loop; else leaves no trace, and gives None."""
        scope, was_pure_only = self.child(inline=True), self.pure_only
        scope.names = set()
        used = set(self._used)
        self.pure_only = True
        try:
            with self.inside(scope):
                result = work()
        except NotPureError:
            self._used = used
            return None
        finally:
            self.pure_only = was_pure_only
        self.scope.names.update(scope.names)
        self.scope.values.update(scope.values)
        for statement in scope.statements:
            self.emit(statement)
        return result

    def peek(self, work: Callable[[], T], given: Cond = TRUE) -> T | None:
        """What `work` gives, if it needs no statement at all where `given` holds."""
        used = set(self._used)
        with self.inside(self.child(given)) as scope:
            result = self.attempt(work)
        self._used = used
        return None if scope.statements else result

    # ---- Names -----------------------------------------------------------------------------------

    def name(self, hint: str, scope: Scope | None = None) -> str:
        """A new local of the current scope, or of `scope`, whose inner scopes may exist already."""
        found, number = names.local(hint, self.schema), 1
        while found in self._used and (scope or self._is_visible(found)):
            number += 1
            found = names.local(f"{hint}{number}", self.schema)
        self._used.add(found)
        (scope or self.scope).names.add(found)
        return found

    def _is_visible(self, name: str) -> bool:
        scope: Scope | None = self.scope
        while scope and name not in scope.names:
            scope = scope.parent
        return scope is not None

    # ---- Statements ------------------------------------------------------------------------------

    def emit(self, statement: Statement) -> None:
        if self.pure_only and not isinstance(statement, c.Declare):
            raise NotPureError
        self.spend()
        if not self.scope.dead:
            self.scope.statements.append(statement)

    def constant(self, ctype: str, hint: str, value: c.Expr, *, static: bool = False) -> str:
        name = self.name(hint)
        self.emit(c.Declare(name, ctype, value, const=True, static=static))
        return name

    def variable(
        self,
        ctype: str,
        hint: str,
        value: c.Expr | None = None,
        scope: Scope | None = None,
        size: int = 0,
    ) -> str:
        """With a `size`, an array of zeros."""
        if self.pure_only:
            raise NotPureError
        name = self.name(hint, scope)
        with self.inside(scope or self.scope):
            self.emit(c.Declare(name, ctype, value, size=size))
            if size:
                self.emit(c.Do(c.call("shapec_zero_", name, c.Unary("sizeof", name)), name))
        return name

    def temporary(self, ctype: str, hint: str, initial: Compound | None = None) -> c.Expr:
        """A struct, which lasts until the function returns if something may point to it by then."""
        if self.pure_only or not (self.keep or self.escapes):
            if not (initial and is_large(initial)):
                return self.variable(ctype, hint, names.init_macro(initial) if initial else None)
            place: c.Expr = self.variable(ctype, hint)
        elif self.keep:
            place = self.keep(ctype, hint)
        else:
            place = name = self.name(hint, self.root)
            self.opening.append(c.Declare(name, ctype))
        if initial:
            self.do(names.method(initial, "init"), c.address(place))
        return place

    def do(self, function: str, *args: c.Expr) -> None:
        self.emit(c.Do(c.Call(function, args)))

    def assign(self, target: c.Expr, value: c.Expr, op: str = "=") -> None:
        self.emit(c.Assign(target, value, op))

    def leave(self, statement: c.Return | c.Jump) -> None:
        """Ends the current scope."""
        self.emit(statement)
        self.scope.dead = True

    def leave_if(self, cond: Cond, statement: c.Return | c.Jump) -> None:
        self.when(cond, lambda: self.leave(statement))

    def when(self, cond: Cond, work: Callable[[], object]) -> None:
        """Runs `work` only where `cond` holds. If that leaves, what follows knows the opposite."""
        cond = self.simplify(cond)
        if cond is TRUE:
            work()
        elif cond is not FALSE:
            with self.inside(self.child(cond)) as scope:
                work()
            if scope.statements:
                self.emit(c.If(cond, scope.statements, []))
            if scope.dead:
                self.scope.facts.assume(cond, holds=False)
            for inner in () if scope.dead else scope.statements:
                if _is_guard(inner) and scope.names.isdisjoint(c.names_in(inner.cond)):
                    self.scope.facts.assume(both(cond, inner.cond), holds=False)

    def branch(self, arms: Sequence[tuple[Cond, Scope]]) -> None:
        """`if`, `else if` and `else`. An arm whose condition is TRUE is the last."""
        rest: list[Statement] = []
        for cond, scope in reversed(arms):
            rest = scope.statements if cond is TRUE else [c.If(cond, scope.statements, rest)]
        for statement in rest:
            self.emit(statement)
        if arms[0][0] is TRUE:  # it has no braces
            self.scope.names |= arms[0][1].names
        if arms[-1][0] is TRUE and all(scope.dead for _, scope in arms):
            self.scope.dead = True

    def switch(self, subject: c.Expr, cases: Sequence[tuple[tuple[c.Expr, ...], Scope]]) -> None:
        """Each case has its labels and a scope from `case`. The last is also the default."""
        self.emit(c.Switch(subject, tuple([c.Case(x, scope.statements) for x, scope in cases])))
        self.scope.dead |= all(scope.dead for _, scope in cases)

    def case(self, given: Cond) -> Scope:
        scope = self.child(given)
        scope.in_switch = True
        return scope

    def statements(self) -> list[Statement]:
        """The whole function, less its dead code."""
        return passes.drop_dead_code(self.opening + self.root.statements)
