"""The state in which one C function's expressions are lowered, which each form's code shares."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from shapec.lower.rules import branches
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder
from shapec.lower.rules.operands import Int, Operand, Ref, Seq, Str, Truth
from shapec.model.exprs import Expr, Variable
from shapec.model.record import Record
from shapec.model.types import Compound, Field, Function

Env = dict[Variable, Operand]
NO_VARIABLES: Env = {}

# Among a function's causes of failure: one of its own rules is false.
FALSE_RULE = "FALSE_RULE"


class Callee(Record):
    """How to call a function, a relation or a type's invariants without validating again."""

    name: str
    causes: frozenset[str]  # the statuses that it may fail with, and FALSE_RULE
    weight: int  # the lines that inlining it adds
    span: tuple[int, int] | None = None  # of an integer result
    as_bool: Callee | None = None  # for a relation whose INVALID need not mean false
    passes: c.Cond | None = None  # exactly when its rules are met, if one condition can say so
    structs: tuple[Ref, ...] = ()  # its receiver and struct parameters, as `passes` reads them

    @property
    def failures(self) -> tuple[str, ...]:
        """Its causes as a caller's, who takes UNKNOWN for a value."""
        return tuple({"INVALID" if x == FALSE_RULE else x for x in self.causes - {"UNKNOWN"}})

    def call(self, args: Sequence[c.Expr], err: str = "err") -> c.Call:
        return c.call(self.name, *args, err)


class Compiler(ABC):
    """`expressions.Expressions` completes it."""

    def __init__(
        self,
        body: Builder,
        receiver: Ref | None,
        params: dict[Field, Operand],
        find: Callable[[Function | Compound], Callee],
    ) -> None:
        self.body = body
        self.receiver = receiver
        self.params = params
        self.given: dict[Field, c.Cond] = {}  # that each optional parameter is present
        self.passed: dict[Field, list[c.Expr]] = {}  # the C parameters of each of those
        self.find = find
        self.has_exits = False  # see `early_exits`
        self.weight = 0  # of the functions that it calls

    @abstractmethod
    def lower(self, expr: Expr, env: Env, hint: str = "") -> Operand:
        """Works out `expr`, unless that has been done on every path to here.

        `hint` names the local that holds the result, if one is needed.
        """

    def callee(self, target: Function | Compound) -> Callee:
        found = self.find(target)
        self.weight += found.weight
        return found

    def structs(self) -> tuple[Ref, ...]:
        return tuple([x for x in (self.receiver, *self.params.values()) if isinstance(x, Ref)])

    def peek(self, expr: Expr, env: Env, given: c.Cond = c.TRUE) -> Operand | None:
        """The value of `expr`, if it needs no statement."""
        return self.body.peek(lambda: self.lower(expr, env), given)

    def truth(self, expr: Expr, env: Env) -> Truth:
        return branches.as_truth(self.lower(expr, env))

    def integer(self, expr: Expr, env: Env) -> Int:
        value = self.lower(expr, env)
        assert isinstance(value, Int)
        return value

    def text(self, expr: Expr, env: Env) -> Str:
        value = self.lower(expr, env)
        assert isinstance(value, Str)
        return value

    def ref(self, expr: Expr, env: Env) -> Ref:
        value = self.lower(expr, env)
        assert isinstance(value, Ref)
        return value

    def seq(self, expr: Expr, env: Env, hint: str = "") -> Seq:
        value = self.lower(expr, env, hint)
        assert isinstance(value, Seq)
        return value
