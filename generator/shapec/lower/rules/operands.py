"""What an expression has become in C.

A value that may be unknown has a condition, `known`. The code of a number or a truth can be
evaluated regardless, and is then merely meaningless; anything else may be touched only once
`known` holds.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Protocol

from shapec.lower import names
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Scope
from shapec.lower.rules.conditions import both, either, negate, term_of
from shapec.lower.rules.tree import FALSE, TRUE, Cond
from shapec.model.exprs import ExprType
from shapec.model.record import Record
from shapec.model.types import Enum, Field, Struct, Union

I32_MAX = (1 << 31) - 1
U32_MAX = (1 << 32) - 1
U64_MAX = (1 << 64) - 1
I64_MAX = (1 << 63) - 1
I64_MIN = -(1 << 63)

LITERAL = ""  # the C type of an integer literal, which goes with any other
WIDE = "shapec_wide"

# A sum: the factor of each term in it. The constant is the factor of the term 1.
Sum = dict[Hashable, int]


class Place(Record):
    """Stored data: an lvalue in C, and its term (see `conditions.Term`)."""

    code: c.Expr
    term: Hashable

    def member(self, name: str, role: Hashable) -> Place:
        """`role` says what the member is in the model: a field, or a word such as "len"."""
        return Place(c.Member(self.code, name), term_of(".", self.term, role))


def local(code: c.Expr) -> Place:
    """A place that the model has no expression for."""
    return Place(code, code)


class Int(Record):
    """An integer or an enum member.

    `low` and `high` hold where it is known; `raw` is the range of the C expression even where it
    is not. A `sentinel` is -1 exactly when it is unknown, as a stored dim is.
    """

    code: c.Expr
    ctype: str
    low: int
    high: int
    raw: tuple[int, int]
    known: Cond = TRUE
    sentinel: bool = False
    enum: Enum | None = None
    sum: Sum | None = None  # where it is one
    most: Int | None = None  # of a length: its limit, as the schema names it
    meaning: Hashable = None  # its term, if the model has an expression for it

    @property
    def term(self) -> Hashable:
        """What facts about it are keyed on."""
        return self.code if self.meaning is None else self.meaning

    @property
    def span(self) -> tuple[int, int]:
        return self.low, self.high


class Real(Record):
    code: c.Expr
    ctype: str
    known: Cond = TRUE
    value: float | None = None  # of a literal


class Truth(Record):
    true: Cond
    false: Cond
    certain: bool
    decided: Cond | None = None  # `known`, where there is a plainer way to say it

    @property
    def known(self) -> Cond:
        return TRUE if self.certain else self.decided or either(self.true, self.false)

    def negated(self) -> Truth:
        return Truth(self.false, self.true, self.certain, self.decided)


class Str(Record):
    data: c.Expr
    pointee: str  # the C type of its bytes
    size: Int
    known: Cond = TRUE
    has_no_nul: bool = False


class Ref(Record):
    """A struct or union."""

    type: Struct | Union
    place: Place
    known: Cond = TRUE
    may_be_packed: bool = False  # it is a member of an extern struct

    @property
    def address(self) -> c.Expr:
        """To pass to a function. It may be that of a copy."""
        return self._address("SHAPEC_ALIGNED")

    @property
    def location(self) -> c.Expr:
        """To keep."""
        return self._address("SHAPEC_ADDRESS")

    def _address(self, macro: str) -> c.Expr:
        if self.may_be_packed:
            return c.call(macro, c.Literal(names.type_name(self.type)), self.place.code)
        return c.address(self.place.code)


class Table(Record):
    """A map: a field of `owner`."""

    owner: Ref
    field: Field
    items: Place
    size: Int
    known: Cond = TRUE


class Site(Record):
    """The end of a loop's body, where a walk has reached an element."""

    scope: Scope
    read: Callable[[], Operand]
    position: Int | None  # None until the list is measured or numbered


class Walker(Protocol):
    """What a list needs of the `loops.Walk` that visits it."""

    unroll: bool

    def stall_if(self, cond: Cond) -> None: ...


class Seq(Record):
    """An opened list. Only `visit` is at hand until it has been measured."""

    element: ExprType
    most: int  # no walk is longer
    visit: Callable[[Walker], list[Site]]
    known: Cond = TRUE
    size: Int | None = None  # known, and in range, even where the list is not
    at: Callable[[Int], Operand] | None = None
    direct: bool = True  # whether `at` takes constant time
    array: tuple[c.Expr, str] | None = None  # if it is in memory: its start, its elements' type
    measure: Callable[[], Seq] | None = None  # where that can fail, but needs no walk
    parts: tuple[Seq, ...] = ()  # the measured lists that `+` made it from
    literal: bool = False  # written out, so that each element is best read by itself
    may_be_packed: bool = False  # `array` lies within an extern struct, so may be misaligned


class Row(Record):
    """An element of `zip` or `enumerate`."""

    parts: tuple[Operand, ...]
    known: Cond = TRUE


Operand = Int | Real | Truth | Str | Ref | Table | Seq | Row

UNDECIDED = Truth(FALSE, FALSE, certain=False)


def truth(holds: Cond, known: Cond = TRUE) -> Truth:
    """The outcome of a test that means something only where `known` holds."""
    if known is TRUE:
        return Truth(holds, negate(holds), certain=True)
    return Truth(both(known, holds), both(known, negate(holds)), certain=False, decided=known)


def only_if(known: Cond, value: Operand) -> Operand:
    """`value`, but unknown unless `known` holds."""
    if known is TRUE:
        return value
    if isinstance(value, Truth):
        return Truth(both(known, value.true), both(known, value.false), certain=False)
    if isinstance(value, Int):
        return value._replace(known=both(known, value.known), sentinel=False)
    return value._replace(known=both(known, value.known))
