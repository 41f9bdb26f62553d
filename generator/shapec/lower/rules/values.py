"""What an expression has become in C.

A value that may be unknown has a condition, `known`. The text of a number or a truth can be
evaluated regardless, and is then merely meaningless; anything else may be touched only once
`known` holds.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from shapec.lower.rules.conds import FALSE, TRUE, Cond, both, either, negate
from shapec.model.record import Record

if TYPE_CHECKING:
    from shapec.lower.rules.walks import Site, Walk
    from shapec.model.exprs import ExprType
    from shapec.model.types import Enum, Field, Struct, Union

# How loosely a C expression binds.
PRIMARY, PREFIX, PRODUCT, SUM, LOOSE = range(5)

I32_MAX = (1 << 31) - 1
U32_MAX = (1 << 32) - 1
U64_MAX = (1 << 64) - 1
I64_MAX = (1 << 63) - 1
I64_MIN = -(1 << 63)

LITERAL = ""  # the C type of an integer literal, which goes with any other
WIDE = "shapec_wide"


# A sum: the factor of each C expression in it, and under "" a constant.
Terms = dict[str, int]


class Int(Record):
    """An integer or an enum member.

    `low` and `high` hold where it is known; `raw` is the range of the C expression even where it
    is not. A `sentinel` is -1 exactly when it is unknown, as a stored dim is.
    """

    text: str
    ctype: str
    low: int
    high: int
    raw: tuple[int, int]
    known: Cond = TRUE
    binding: int = PRIMARY
    sentinel: bool = False
    enum: Enum | None = None
    terms: Terms | None = None  # where it is a sum

    @property
    def span(self) -> tuple[int, int]:
        return self.low, self.high


class Real(Record):
    text: str
    ctype: str
    known: Cond = TRUE
    binding: int = PRIMARY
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
    data: str
    pointee: str  # the C type of its bytes
    size: Int
    known: Cond = TRUE


class Ref(Record):
    """A struct or union. `text` is a pointer to it, or else the thing itself."""

    type: Struct | Union
    text: str
    pointer: bool
    known: Cond = TRUE

    @property
    def address(self) -> str:
        return self.text if self.pointer else "&" + self.text

    @property
    def prefix(self) -> str:
        """What a member's name follows."""
        return self.text + ("->" if self.pointer else ".")


class Table(Record):
    """A map: a field of `owner`."""

    owner: Ref
    field: Field
    items: str
    size: Int
    known: Cond = TRUE


class Seq(Record):
    """An opened list. Only `visit` is at hand until it has been measured."""

    element: ExprType
    most: int  # no walk is longer
    visit: Callable[[Walk], list[Site]]
    known: Cond = TRUE
    size: Int | None = None  # known, and in range, even where the list is not
    at: Callable[[Int], Operand] | None = None
    direct: bool = True  # whether `at` takes constant time
    array: tuple[str, str] | None = None  # where it lies in memory: its start, its elements' type
    measure: Callable[[], Seq] | None = None  # where that can fail, but needs no walk
    parts: tuple[Seq, ...] = ()  # the measured lists that `+` made it from
    literal: bool = False  # written out, so that each element is best read by itself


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


def bind(value: Int | Real, loosest: int) -> str:
    """The text of `value`, in parentheses if it binds more loosely than its place allows."""
    return value.text if value.binding <= loosest else f"({value.text})"


def only_if(known: Cond, value: Operand) -> Operand:
    """`value`, but unknown unless `known` holds."""
    if known is TRUE:
        return value
    if isinstance(value, Truth):
        return Truth(both(known, value.true), both(known, value.false), certain=False)
    if isinstance(value, Int):
        return value._replace(known=both(known, value.known), sentinel=False)
    return value._replace(known=both(known, value.known))
