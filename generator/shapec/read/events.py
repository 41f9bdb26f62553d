"""libyaml's events, through PyYAML's C parser."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import yaml

from shapec.faults import Fault, FaultError, InputError, Place, Source, Status
from shapec.read.sources import TO_END_OF_LINE

Event = Any  # PyYAML's stubs leave the marks and most attributes optional


class TextError(FaultError):
    """A fault of the text, whatever value it was meant to hold."""

    def __init__(self, status: Status, fault: Fault) -> None:
        super().__init__(fault)
        self.status = status


def events_of(data: bytes) -> Callable[[], Event]:
    """A function that gives the next event or raises YAMLError, and gives None after the last."""
    if not yaml.__with_libyaml__:
        raise InputError(
            "this PyYAML was built without its C extension, libyaml, which shapec reads with.\n"
            "A wheel has it: pip install --force-reinstall --only-binary :all: PyYAML"
            "\nWhere there is none, install libyaml's headers first, and build PyYAML again."
        )
    return yaml.CBaseLoader(data).get_event


def place_of(source: Source, event: Event) -> Place:
    start, end = event.start_mark, event.end_mark
    width = end.column - start.column if end.line == start.line else TO_END_OF_LINE
    return Place(source, start.line + 1, start.column + 1, width)
