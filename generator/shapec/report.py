"""Faults as text, in the form that editors and CI logs link."""

import unicodedata
from collections.abc import Iterable

from shapec.faults import Fault, Place
from shapec.read.sources import lines_of

_BOLD, _RED, _GREEN, _CYAN = "1", "1;31", "1;32", "1;36"
_MAX_EXCERPT = 160  # characters of a line that are shown
_LEAD = 60  # of which this many come before the place, where the line is cut


def format_faults(faults: Iterable[Fault], colour: bool = False) -> str:
    """Each fault once, by file (as first met) and then by place. Ends in a newline."""
    files: dict[str, int] = {}
    unique: dict[tuple[int, int, int, str], Fault] = {}
    for fault in faults:
        place = fault.place
        file = files.setdefault(place.source.path, len(files))
        unique.setdefault((file, place.line, place.column, fault.message), fault)
    parts = []
    for key in sorted(unique, key=lambda key: key[:3]):
        place, message, hint, notes = unique[key]
        parts.append(_entry(place, _paint("error:", _RED, colour), message, hint, colour))
        parts += [_entry(at, _paint("note:", _CYAN, colour), say, "", colour) for at, say in notes]
    return "".join(parts)


def _entry(place: Place, label: str, message: str, hint: str, colour: bool) -> str:
    where = _paint(f"{_shown(place.source.path)}:{place.line}:{place.column}:", _BOLD, colour)
    before, marked, after = _excerpt(place)
    number = f"{place.line:5}"
    carets = _paint(f"{'^' * max(1, _cells(marked))} {_shown(hint)}".rstrip(), _GREEN, colour)
    excerpt = f"{number} | {before}{marked}{after}".rstrip()
    return (
        f"{where} {label} {_paint(_shown(message), _BOLD, colour)}\n"
        f"{excerpt}\n"
        f"{' ' * len(number)} | {' ' * _cells(before)}{carets}\n"
    )


def _excerpt(place: Place) -> tuple[str, str, str]:
    """The place's line, in three parts of which it is the second."""
    lines = lines_of(place.source)
    line = lines[place.line - 1] if place.line <= len(lines) else ""
    start = place.column - 1
    left = 0 if len(line) <= _MAX_EXCERPT or start <= _LEAD else start - _LEAD
    right = left + _MAX_EXCERPT
    marked = line[start : min(start + place.width, right)].rstrip(" ")
    return (
        "..." * (left > 0) + _shown(line[left:start]),
        _shown(marked),
        _shown(line[start + len(marked) : right]) + "..." * (right < len(line)),
    )


def _shown(text: str) -> str:
    """`text` with nothing in it that a terminal would act on, or that could not be seen."""
    if text.isprintable():
        return text
    text = text.replace("\t", "    ")
    return "".join(char if char.isprintable() else f"<U+{ord(char):04X}>" for char in text)


def _cells(text: str) -> int:
    """The columns that a terminal gives to `text`."""
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
        if unicodedata.category(char) not in ("Mn", "Me")
    )


def _paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if colour else text
