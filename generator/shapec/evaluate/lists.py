"""Lists that have been opened. None holds its elements: each is worked out when it is read.

A walk gives a handle for each element, and `read` takes the handle to the value.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from shapec.evaluate.budget import Budget
from shapec.evaluate.failure import Failure
from shapec.model.exprs import Clause, Comprehension, Target, Variable
from shapec.model.types import U64
from shapec.model.values import UNKNOWN_DIM, Value

if TYPE_CHECKING:
    from shapec.evaluate.frame import Frame

Handle = Any
Variables = dict[Variable, Value]

_STEPS_TO_KEEP = 10  # a handle that is kept costs memory, which steps must bound too


class UnknownListError(Exception):
    """Ends a walk that met an unknown `if`, or an unknown inner list."""


class List:
    _length: int | None = None

    def length(self) -> int:
        if self._length is None:
            self._length = self._measure()
        return self._length

    def _measure(self) -> int:
        raise NotImplementedError

    def walk(self) -> Iterable[Handle]:
        return map(self.handle, range(self.length()))

    def handle(self, index: int) -> Handle:
        """Only for a list that has been measured."""
        return index

    def read(self, handle: Handle) -> Value:
        raise NotImplementedError


def measure(items: List | None) -> int | None:
    try:
        return None if items is None else items.length()
    except UnknownListError:
        return None


def _fitting(length: int, text: str) -> int:
    if length > U64.high:
        raise Failure("OVERFLOW", f"{text}: does not fit u64")
    return length


class Stored(List):
    def __init__(self, elements: Sequence[Value], *, of_dims: bool) -> None:
        self.elements = elements
        self.of_dims = of_dims
        self._length = len(elements)

    def walk(self) -> Iterable[Handle]:
        return range(len(self.elements))

    def read(self, handle: int) -> Value:
        value = self.elements[handle]
        return None if self.of_dims and value == UNKNOWN_DIM else value


class Listed(List):
    def __init__(self, frame: Frame, elements: Sequence[Any], variables: Variables) -> None:
        self._frame = frame
        self._elements = elements
        self._variables = variables
        self._length = len(elements)

    def read(self, handle: int) -> Value:
        return self._frame.value(self._elements[handle], self._variables)


class Counted(List):
    def __init__(self, numbers: range) -> None:
        self._numbers = numbers
        self._length = _count(numbers)

    def walk(self) -> Iterable[Handle]:
        return self._numbers

    def handle(self, index: int) -> Handle:
        return self._numbers[index]

    def read(self, handle: int) -> Value:
        return handle


def _count(numbers: range) -> int:
    """`len` stops at what a C ssize_t holds."""
    return max(0, -((numbers.start - numbers.stop) // numbers.step))


class Sliced(List):
    def __init__(self, budget: Budget, base: List, bounds: slice) -> None:
        self._budget = budget
        self._base = base
        self._indices = range(base.length())[bounds]
        self._length = _count(self._indices)

    def handle(self, index: int) -> Handle:
        return self._base.handle(self._indices[index])

    def read(self, handle: Handle) -> Value:
        self._budget.spend(1)
        return self._base.read(handle)


class Joined(List):
    def __init__(self, budget: Budget, left: List, right: List, text: str) -> None:
        self._budget = budget
        self._sides = (left, right)
        self._text = text

    def _measure(self) -> int:
        return _fitting(sum(side.length() for side in self._sides), self._text)

    def walk(self) -> Iterator[Handle]:
        for side in self._sides:
            for handle in side.walk():
                self._budget.spend(1)
                yield side, handle

    def handle(self, index: int) -> Handle:
        self._budget.spend(1)
        left, right = self._sides
        if index < left.length():
            return left, left.handle(index)
        return right, right.handle(index - left.length())

    def read(self, handle: Handle) -> Value:
        side, inner = handle
        return side.read(inner)


class Zipped(List):
    def __init__(self, budget: Budget, lists: Sequence[List]) -> None:
        self._budget = budget
        self._lists = lists
        self._length = min(items.length() for items in lists)

    def read(self, handle: int) -> Value:
        self._budget.spend(len(self._lists))
        return [items.read(items.handle(handle)) for items in self._lists]


class Numbered(List):
    def __init__(self, budget: Budget, items: List) -> None:
        self._budget = budget
        self._items = items

    def _measure(self) -> int:
        return self._items.length()

    def walk(self) -> Iterable[Handle]:
        return enumerate(self._items.walk())

    def handle(self, index: int) -> Handle:
        return index, self._items.handle(index)

    def read(self, handle: Handle) -> Value:
        self._budget.spend(1)
        index, inner = handle
        return [index, self._items.read(inner)]


class Comprehended(List):
    """A handle is the loop variables so far, and the last clause's list and handle if unread."""

    def __init__(
        self, frame: Frame, expr: Comprehension, first: List, variables: Variables
    ) -> None:
        self._frame = frame
        self._expr = expr
        self._first = first
        self._variables = variables
        self._is_plain = len(expr.clauses) == 1 and not expr.clauses[0].conditions
        self._kept: list[Handle] = []
        self._keeping: Iterator[Handle] | None = None

    def _runs(
        self, clauses: Sequence[Clause], source: List, variables: Variables
    ) -> Iterator[tuple[Variables, List | None]]:
        """Each element as its variables; or, where the last clause has no `if`, its whole list."""
        clause, rest = clauses[0], clauses[1:]
        if not rest and not clause.conditions:
            yield variables, source
            return
        frame = self._frame
        for handle in source.walk():
            frame.budget.spend(1 + len(variables) // 8)
            inner = _bind(dict(variables), clause.target, source.read(handle))
            if not all(_sure(frame.value(condition, inner)) for condition in clause.conditions):
                continue
            if rest:
                yield from self._runs(rest, _sure(frame.value(rest[0].source, inner)), inner)
            else:
                yield inner, None

    def _measure(self) -> int:
        length = 0
        for _, run in self._runs(self._expr.clauses, self._first, self._variables):
            length = _fitting(length + (1 if run is None else run.length()), self._expr.text)
        return length

    def walk(self) -> Iterator[Handle]:
        for variables, run in self._runs(self._expr.clauses, self._first, self._variables):
            if run is None:
                yield variables, None, None
            else:
                for handle in run.walk():
                    yield variables, run, handle

    def handle(self, index: int) -> Handle:
        if self._is_plain:
            return self._variables, self._first, self._first.handle(index)
        self._keeping = self._keeping or self.walk()
        while len(self._kept) <= index:
            self._frame.budget.spend(_STEPS_TO_KEEP)
            self._kept.append(next(self._keeping))
        return self._kept[index]

    def variables(self, handle: Handle) -> Variables:
        variables: Variables = handle[0]
        _, run, inner = handle
        if run is None:
            return variables
        self._frame.budget.spend(len(variables) // 8)
        return _bind(dict(variables), self._expr.clauses[-1].target, run.read(inner))

    def read(self, handle: Handle) -> Value:
        return self._frame.value(self._expr.element, self.variables(handle))


def _sure(value: Value) -> Value:
    if value is None:
        raise UnknownListError
    return value


def _bind(variables: Variables, target: Target, value: Value) -> Variables:
    if isinstance(target, Variable):
        variables[target] = value
    else:
        for part, part_value in zip(target, value, strict=True):
            _bind(variables, part, part_value)
    return variables
