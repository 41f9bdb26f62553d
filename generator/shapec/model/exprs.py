"""Type-checked expressions, and what each form means.

The evaluator and the C lowering share nothing but this file, so it settles every order of work.

Each node has a `type` and the `text` that it was written as, on one line. A stored value keeps
its declared type; a computed number is U64, I64 or F64 (F32 only from `f32`, from `abs` or `-`
of an f32, or from choosing among f32s).

**Operands** are worked out left to right, and the first failure ends everything. Any value may be
unknown. An unknown operand does not stop the later ones, but then the operation is not done and
cannot fail: its result is unknown.

**An integer result** must fit its node's type, or it is OVERFLOW. Reading an element or a variable
is no operation, so the elements of a list of mixed signs keep their true values.

**A list** is used in three steps:

- To *open* it works out what decides its extent: a stored list's place, `range`'s arguments, a
  slice's base (measured) and then its bounds, `zip`'s lists (each opened and measured in turn),
  both sides of `+`, a conditional's condition and chosen side, a comprehension's first source. If
  any of those is unknown, so is the list.
- To *walk* it goes from element to element, and runs a comprehension's later clauses as they are
  reached. An unknown `if` or an unknown inner source ends the walk, and the list is unknown. To
  *measure* it is to walk it to the end, reading no element; a length past u64 is OVERFLOW.
- To *read* an element works it out.

**To give** a value to a field, parameter or result converts it (OVERFLOW outside the type, or if a
finite float would become infinite; an integer is rounded to a float once), and then checks its
bounds and `one_of` (INVALID). Text and lists are first measured: OUT_OF_RANGE past `max_size` or a
count field's `max`, else INVALID for a wrong exact or shared length or one below `min_size`; then
each element is read and given in turn. An unknown becomes -1 in a `dim`. Anywhere else it makes
the call, constructor or result unknown, once all the rest has been given without failure.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from shapec.model.record import Record
from shapec.model.types import (
    BOOL,
    U64,
    Constant,
    Field,
    Function,
    Integer,
    Item,
    Struct,
    Text,
    Type,
    Union,
)
from shapec.model.values import Value

BYTE = Integer(8, signed=False)  # of text: a u8 beside which a string literal is its one byte


class ListOf(Record):
    element: ExprType  # never a list or map; any integer type where the list is always empty


class MapOf(Record):
    element: Type


class TupleOf(Record):
    """An element of `zip` or `enumerate`, which only a `for` can take apart."""

    parts: tuple[ExprType, ...]


ExprType = Type | ListOf | MapOf | TupleOf


class Variable:
    """A loop variable."""

    def __init__(self, name: str, type: ExprType) -> None:
        self.name = name
        self.type = type


class Let:
    """A named expression, worked out when first used. A list is opened anew at each use."""

    doc = ""

    def __init__(self, name: str, value: Expr, source: str) -> None:
        self.name = name
        self.value = value
        self.source = source  # with the line breaks that it has in the schema


class Const(Record):
    """A number, bool, text or enum member; `unknown` (of any type but a list or map) is None."""

    type: ExprType
    text: str
    value: Value
    constant: Constant | None = None  # where it names one, and has its exact value


class Self(Record):
    type: ExprType
    text: str


class Name(Record):
    type: ExprType
    text: str
    target: Field | Let | Variable  # a Field is a parameter: MISSING if absent


class Get(Record):
    """A field (MISSING if absent) or a variant that is not void (WRONG_KIND if not held)."""

    type: ExprType
    text: str
    base: Expr
    field: Field
    is_held: bool = False  # a `Switch` has shown that it is held, or another variant of its type


class Has(Record):
    """`base.field is not None`, for an optional field; with no base, for an optional parameter."""

    type: ExprType
    text: str
    base: Expr | None
    field: Field


class Kind(Record):
    type: ExprType
    text: str
    base: Expr


class Index(Record):
    """Opens and measures `base`, works out `key`, and reads that one element (OUT_OF_RANGE)."""

    type: ExprType
    text: str
    base: Expr
    key: Expr


class Lookup(Record):
    """A map's value for `key`, or MISSING."""

    type: ExprType
    text: str
    base: Expr
    key: Expr


class Unary(Record):
    """An operation on one value.

    `len` takes text, a map, or a list, which it measures. `known` is never unknown; of a list it
    says whether the list can be measured, and of a struct only whether the struct itself is known.
    `floor`, `ceil`, `round`, `isfinite`, `f32` and `f64` take any number. The checker puts an `f64`
    around an integer that stands beside a float, so no other node mixes the two.

    `int` is an enum member's number, and `member` the member of a number (INVALID if none has it).
    `utf8` is bytes as a string (INVALID if they are not UTF-8).
    """

    type: ExprType
    text: str
    op: Literal[
        "-", "not", "abs", "len", "known", "isfinite", "floor", "ceil", "round", "f32", "f64",
        "int", "member", "utf8",
    ]  # fmt: skip
    operand: Expr


class Binary(Record):
    """Arithmetic on two integers or two floats.

    Any division by zero is INVALID. A bit operator's negative operand is OVERFLOW. Shifts are
    exact, so `0 << 99` and `1 >> 99` are 0. `&`, `|` and `^` also take two sets of flags, and give
    one; `"a" in flags` is `"a" & flags != []`.

    A negative exponent is INVALID, and `0 ** 0` is 1. `gcd` is never negative. `bit` is a bool:
    that bit of the left's endless two's complement, and OVERFLOW only if the right is negative.
    """

    type: ExprType
    text: str
    op: Literal[
        "+", "-", "*", "/", "//", "%", "ceil_div", "&", "|", "^", "<<", ">>", "**", "gcd", "bit"
    ]
    left: Expr
    right: Expr


class Compare(Record):
    """One comparison. A chain is the `and` of these, and its middle nodes appear in two of them.

    Only numbers are ordered. `==` on structs, unions and stored maps is the three-valued `and` of
    their parts, floats by IEEE; differing kinds, keys, lengths or presence make it false. On lists
    it opens and measures the left and then the right, and if their lengths agree reads pairs, left
    first, until one differs. Where both sides are a `Get` of an optional field, their bases are
    worked out and two absent fields are equal, while an absent and a present one are not.
    """

    type: ExprType
    text: str
    op: Literal["==", "!=", "<", "<=", ">", ">="]
    left: Expr
    right: Expr


class Contains(Record):
    """Works out `item`, then walks and reads the list until an element is equal to it.

    It is the `or` of those comparisons, so an unknown item is not in an empty list. Over `Keys`
    it is a search.
    """

    type: ExprType
    text: str
    item: Expr
    items: Expr


class Logic(Record):
    """`and` or `or`: goes on past an unknown operand, and stops at one that decides."""

    type: ExprType
    text: str
    op: Literal["and", "or"]
    operands: tuple[Expr, ...]


class Choice(Record):
    """`then if condition else otherwise`, of any type but a map. An integer must fit `type`."""

    type: ExprType
    text: str
    condition: Expr
    then: Expr
    otherwise: Expr


class Switch(Record):
    """`{"a": x, ...: y}[subject]`: works out the enum or integer, and then one result, as `Choice`.

    `labels` has the subject's values for each result. The last result's are () if it is the
    default; otherwise the labels are all of an enum's members.
    """

    type: ExprType
    text: str
    subject: Expr
    labels: tuple[tuple[int, ...], ...]
    results: tuple[Expr, ...]


class Maybe(Record):
    """`value` if `present` holds, and unknown if that is. Otherwise it is absent.

    As the whole argument of an optional field or parameter, it then leaves that absent. Anywhere
    else it is then MISSING.
    """

    type: ExprType
    text: str
    present: Expr
    value: Expr


class Substring(Record):
    """A step-1 slice of text, clamped as a list's is. It is bytes, which lie within `base`."""

    type: ExprType
    text: str
    base: Expr
    start: Expr | None
    stop: Expr | None


class Search(Record):
    """Seeks one text in another, as Python does. `index` with no match is OUT_OF_RANGE."""

    type: ExprType
    text: str
    op: Literal["in", "count", "index"]
    base: Expr
    sought: Expr


class Reduce(Record):
    """Walks a list and reads each element. `min(a, b)` is `min([a, b])`.

    `all` and `any` stop at a deciding element, and an integer `prod` at a zero. Otherwise an
    unknown element makes the result unknown, even if the rest overflow. Floats are added from 0.0,
    or multiplied from 1.0, in order. `min` and `max` keep the first of equals, pass NaN on, and
    are INVALID for an empty list. `first` measures a list of places, which cannot fail to be read,
    and gives the first; with none it is OUT_OF_RANGE.
    """

    type: ExprType
    text: str
    op: Literal["all", "any", "sum", "prod", "min", "max", "first"]
    items: Expr


class Unique(Record):
    """Measures the list; then reads each element, and stops if it equals one before it."""

    type: ExprType
    text: str
    items: Expr


class Ravel(Record):
    """Opens and measures both lists (INVALID if they differ), and reads pairs, index first.

    A pair that is known and not within `0 <= index < extent` is OUT_OF_RANGE at once. After the
    last pair, any unknown makes it unknown; else an offset past u64 is OVERFLOW.
    """

    type: ExprType
    text: str
    position: Expr
    dims: Expr


class Call(Record):
    """Works out the receiver, gives each argument in turn, and runs the function or relation.

    Nothing is validated again. The callee's UNKNOWN is an unknown value; a relation with a false
    rule is false; any other failure, INVALID from within a relation's rule too, is the caller's.
    A list argument is borrowed if it `can_borrow`, and else copied into `room_for` elements.
    """

    type: ExprType
    text: str
    function: Function
    receiver: Expr | None
    args: tuple[Expr | None, ...]  # one for each parameter, None if absent


class Make(Record):
    """Gives each argument in turn; then, if none was unknown, checks the struct's invariants.

    Other fields keep their defaults, and a default list sets the length that others must share. A
    view of a list, and a pointer, take only what `is_stored`. A map cannot be given, and nothing
    can be given to a view in a type that may contain itself.

    A union has one argument: its variant. That of a void one is a `Const` of type VOID.
    """

    type: Struct | Union
    text: str
    args: tuple[tuple[Field, Expr], ...]  # as written


class Items(Record):
    """`[a, b, c]`, or a list constant."""

    type: ExprType
    text: str
    elements: tuple[Expr, ...]


class BytesOf(Record):
    """Text where a list is wanted. Its elements are of type BYTE."""

    type: ExprType
    text: str
    base: Expr


class Keys(Record):
    """A map where a list is wanted."""

    type: ExprType
    text: str
    base: Expr


class Range(Record):
    """Of I64 if any argument is signed, and then each must fit that. A zero step is INVALID."""

    type: ExprType
    text: str
    start: Expr
    stop: Expr
    step: Expr


class Slice(Record):
    type: ExprType
    text: str
    base: Expr
    start: Expr | None
    stop: Expr | None
    step: int  # not 0, and fits i64


class Concat(Record):
    type: ExprType
    text: str
    left: Expr
    right: Expr


class Zip(Record):
    """Reading an element reads one of each list, in order."""

    type: ExprType
    text: str
    lists: tuple[Expr, ...]


class Enumerate(Record):
    type: ExprType
    text: str
    items: Expr


Target = Variable | tuple["Target", ...]


class Clause(Record):
    target: Target
    source: Expr
    conditions: tuple[Expr, ...]


class Comprehension(Record):
    """A list comprehension or a generator.

    A clause reads its source's element, used or not, as the walk reaches it. The exception is a
    last clause with no `if`, which reads it only when the comprehension's own element is read.
    """

    type: ExprType
    text: str
    element: Expr
    clauses: tuple[Clause, ...]


Expr = (
    Const
    | Self
    | Name
    | Get
    | Has
    | Kind
    | Index
    | Lookup
    | Unary
    | Binary
    | Compare
    | Contains
    | Logic
    | Choice
    | Switch
    | Maybe
    | Substring
    | Search
    | Reduce
    | Unique
    | Ravel
    | Call
    | Make
    | Items
    | BytesOf
    | Keys
    | Range
    | Slice
    | Concat
    | Zip
    | Enumerate
    | Comprehension
)


class Rule(Record):
    condition: Expr
    source: str  # with the line breaks that it has in the schema
    message: str = ""
    pass_if_unknown: bool = False
    doc: str = ""


def named(variable: Variable) -> Expr:
    return Name(variable.type, variable.name, variable)


def natural(number: int) -> Const:
    return Const(U64, str(number), number)


def length(items: Expr) -> Expr:
    return Unary(U64, f"len({items.text})", "len", items)


def compared(left: Expr, op: Literal["==", ">"], right: Expr) -> Expr:
    return Compare(BOOL, f"{left.text} {op} {right.text}", op, left, right)


def is_stored(expr: Expr) -> bool:
    """Whether a list or struct lies in the receiver or an argument, so that it can be borrowed."""
    match expr:
        case Self() | Name(target=Field()):
            return True
        case Name(target=Let(value=value)):
            return is_stored(value)
        case Get(base=base) | Index(base=base) | Lookup(base=base) | Slice(base=base, step=1):
            return is_stored(base)
        case _:
            return False


def stored_item(expr: Expr) -> Item | None:
    """What each element is, of a list that `is_stored`."""
    match expr:
        case Get(field=field) | Name(target=Field() as field):
            return field.item
        case Name(target=Let(value=inner)) | Slice(base=inner):
            return stored_item(inner)
    return None


def can_borrow(field: Field, items: Expr) -> bool:
    """Whether a list is stored, with elements that are laid out as the field's are."""
    have, want = stored_item(items), field.item
    if have is None or not is_stored(items):
        return False
    if isinstance(have.type, Text) and (have.length.capacity or want.length.capacity):
        return have.alias is want.alias and have.alias is not None
    return have.type is want.type


def room_for(param: Field, items: Expr) -> int | None:
    """The most elements that a copy of a list argument can have, if there is a limit."""
    match items:
        case Items():
            return len(items.elements)
        case Name(target=Let(value=inner)):
            return room_for(param, inner)
    most = param.length.most()
    return None if most is None else int(most.value)


def branches(choice: Choice | Switch) -> tuple[Expr, ...]:
    return (choice.then, choice.otherwise) if isinstance(choice, Choice) else choice.results


def taken(choice: Choice | Switch, value: Value) -> Expr:
    """The branch for that value of the condition or subject."""
    if isinstance(choice, Choice):
        return choice.then if value else choice.otherwise
    return choice.results[next((n for n, x in enumerate(choice.labels) if value in x), -1)]


def with_branches(choice: Choice | Switch, type: ExprType, results: Sequence[Expr]) -> Expr:
    """The same choice, among other results."""
    if isinstance(choice, Choice):
        return choice._replace(type=type, then=results[0], otherwise=results[1])
    return choice._replace(type=type, results=tuple(results))
