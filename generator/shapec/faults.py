"""Faults in a user's input, and the places that they point to."""

from typing import Literal, NamedTuple

Status = Literal[
    "INVALID", "OVERFLOW", "UNKNOWN", "OUT_OF_RANGE", "WRONG_KIND", "MISSING", "NO_MEMORY", "SYNTAX"
]


class Source(NamedTuple):
    """A file that was read."""

    path: str  # as the user would name it
    data: bytes


class Place:
    """A stretch of one line of a source. Lines and columns count characters from 1."""

    __slots__ = ("column", "line", "source", "width")

    def __init__(self, source: Source, line: int, column: int, width: int = 1) -> None:
        self.source = source
        self.line = line
        self.column = column
        self.width = width


class Fault(NamedTuple):
    place: Place
    message: str
    hint: str = ""  # shown after the carets
    notes: tuple[tuple[Place, str], ...] = ()  # other places that take part


class FaultError(Exception):
    """Ends a run, with all the faults that it found."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(faults[0].message)
        self.faults = faults


class InputError(Exception):
    """Ends a run over a fault that has no line, such as a file that cannot be read."""
