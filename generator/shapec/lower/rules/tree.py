"""C expressions and statements as a tree. Only `printer` turns it into text.

Expressions compare by value, and may be shared. Each statement is used once.

Walks of the tree ask `type(x) is`, which is several times quicker than an `isinstance` that fails.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import final

from shapec.exhaustive import assert_never
from shapec.model.record import Record

# ---- Expressions ---------------------------------------------------------------------------------


@final
class Literal(Record):
    """A constant, as `lower/literals.py` spells it."""

    text: str


@final
class Member(Record):
    """`base.name`, or `pointer->name` where the base is a dereference."""

    base: Expr
    name: str


class Index(Record):
    base: Expr
    key: Expr


@final
class Unary(Record):
    op: str
    operand: Expr


class Cast(Record):
    type: str
    operand: Expr


@final
class Binary(Record):
    left: Expr
    op: str
    right: Expr


class Ternary(Record):
    cond: Cond
    then: Expr
    otherwise: Expr


@final
class Call(Record):
    name: str
    args: tuple[Expr, ...]


class Braces(Record):
    items: tuple[Expr, ...]


# A value (see `conditions.Term`), and the least and the greatest that it can be.
Bound = tuple[Hashable, int, int]

# Facts: the key of each atom with its truth, and the bounds of values.
Known = tuple[tuple[tuple[Hashable, bool], ...], tuple[Bound, ...]]
NOTHING: Known = ((), ())


@final
class Atom(Record):
    """A condition with no `&&` or `||` at its top.

    An atom and its negation share a `key`, and differ in `sense`. `proves` bounds its operands
    where it holds, and `refutes` does where it does not. Of one that `is_guarded`, all that is so
    only after the tests that come before it.
    """

    code: Expr
    opposite: Expr
    key: Hashable
    sense: bool = True
    proves: tuple[Bound, ...] = ()
    refutes: tuple[Bound, ...] = ()
    is_guarded: bool = False
    # Of a variable: what else is known where it holds, and where it does not.
    implies: tuple[Known, Known] = (NOTHING, NOTHING)


@final
class Junction(Record):
    """`&&` or `||` of its parts. Their order is kept, since one may guard the next."""

    is_and: bool
    parts: tuple[Cond, ...]


Cond = Atom | Junction
TRUE = Junction(True, ())
FALSE = Junction(False, ())

# A `str` is one identifier.
Expr = str | Literal | Member | Index | Unary | Cast | Binary | Ternary | Call | Braces | Cond


def call(name: str, *args: Expr) -> Call:
    return Call(name, args)


def number(value: int) -> Literal:
    """A small integer."""
    return Literal(str(value))


def deref(pointer: Expr) -> Expr:
    return Unary("*", pointer)


def address(place: Expr) -> Expr:
    return place.operand if isinstance(place, Unary) and place.op == "*" else Unary("&", place)


def nodes(*roots: Expr) -> list[Expr]:
    """`roots` and every expression within them."""
    found = list(roots)
    for node in found:
        if type(node) is Call:
            found.append(node.name)
            found += node.args
        elif type(node) is Member:
            found.append(node.base)
        elif type(node) is Binary:
            found += (node.left, node.right)
        elif type(node) is Atom:
            found.append(node.code)
        elif type(node) is Unary:
            found.append(node.operand)
        elif type(node) is Literal or isinstance(node, str):
            continue
        elif isinstance(node, Cast):
            found.append(node.operand)
        elif isinstance(node, Index):
            found += (node.base, node.key)
        elif isinstance(node, Ternary):
            found += (node.cond, node.then, node.otherwise)
        elif isinstance(node, Junction):
            found += node.parts
        elif isinstance(node, Braces):
            found += node.items
        else:
            assert_never(node)
    return found


def names_in(*roots: Expr) -> set[str]:
    return {node for node in nodes(*roots) if type(node) is str}


def takes_address(code: Expr) -> bool:
    """As a helper's call does, if it stores a result."""
    return any(type(node) is Unary and node.op == "&" for node in nodes(code))


def is_operation(code: Expr) -> bool:
    """Whether it has an infix operator at its top."""
    return type(code) in (Binary, Ternary)


def is_access(code: Expr) -> bool:
    """Whether it only reads a variable or a constant, and computes nothing."""
    return {str, Literal, Member, Index, Unary}.issuperset(map(type, nodes(code)))


# ---- Statements ----------------------------------------------------------------------------------


class Declare(Record):
    """A local. One whose value is `Braces` is an array if it is also `const`."""

    name: str
    type: str
    value: Expr | None = None
    const: bool = False
    static: bool = False
    size: int = 0  # of an array that has no value


class Assign(Record):
    target: Expr
    value: Expr
    op: str = "="


class Do(Record):
    """An expression, for its effect. If that is on one local alone, `changes` names it."""

    code: Expr
    changes: str = ""


class Return(Record):
    """`causes` are the failures that it may return."""

    value: Expr
    causes: tuple[str, ...] = ()


class Try(Record):
    """A call whose failure is this function's too. `succeeds` says exactly when it has none."""

    call: Call
    causes: tuple[str, ...]
    succeeds: Cond | None = None


class Jump(Record):
    """`break`, `continue`, or `goto` with a label."""

    keyword: str
    label: str = ""


class Comment(Record):
    """Starts a paragraph. With no text, it does only that."""

    text: str = ""


class If(Record):
    cond: Cond
    then: list[Statement]
    otherwise: list[Statement]


class Case(Record):
    labels: tuple[Expr, ...]
    body: list[Statement]


class Switch(Record):
    """The last case is also the default, and none falls through.

    A `break` within one belongs to a loop within it.
    """

    subject: Expr
    cases: tuple[Case, ...]


class Loop(Record):
    """Counts `name` up to `limit`.

    One that can be unrolled has `most`, a constant that its limit cannot pass, and `over`,
    which holds once the counter has reached the limit.
    """

    name: str
    type: str
    limit: Expr
    body: list[Statement]
    most: Expr = ""
    over: Cond = FALSE
    unrolled: bool = False


class Block(Record):
    """Statements that were added out of turn. `label` gets a name if a goto leaves them."""

    body: list[Statement]
    label: list[str]


Statement = Declare | Assign | Do | Return | Try | Jump | Comment | If | Switch | Loop | Block


def bodies(statement: Statement) -> Sequence[list[Statement]]:
    """The lists of statements that lie directly within one."""
    if isinstance(statement, If):
        return statement.then, statement.otherwise
    if isinstance(statement, (Return, Declare, Assign, Do, Try, Jump, Comment)):
        return ()
    if isinstance(statement, (Loop, Block)):
        return (statement.body,)
    if isinstance(statement, Switch):
        return [case.body for case in statement.cases]
    assert_never(statement)


def expressions(statement: Statement) -> Sequence[Expr]:
    """Those of the statement itself, and not of statements within it."""
    if isinstance(statement, If):
        return (statement.cond,)
    if isinstance(statement, (Return, Declare)):
        return () if statement.value is None else (statement.value,)
    if isinstance(statement, Assign):
        return statement.target, statement.value
    match statement:
        case Block() | Jump() | Comment():
            return ()
        case Try(x) | Do(x) | Loop(limit=x) | Switch(x):
            return (x,)
    assert_never(statement)


def each(statements: list[Statement]) -> list[Statement]:
    """Those and all within them, in the order of the text."""
    found, pending = [], statements[::-1]
    while pending:
        found.append(statement := pending.pop())
        if inner := bodies(statement):
            for body in reversed(inner):
                pending += body[::-1]
    return found


def names_used(statements: list[Statement]) -> frozenset[str]:
    return frozenset(names_in(*[x for inner in each(statements) for x in expressions(inner)]))


def causes_of(statements: list[Statement]) -> frozenset[str]:
    found: set[str] = set()
    for statement in each(statements):
        if type(statement) is Return or type(statement) is Try:
            found.update(statement.causes)
    return frozenset(found)
