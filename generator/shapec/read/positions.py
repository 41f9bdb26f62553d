"""Where the characters of a scalar's text lie in its file.

Folding and indentation change only white space, so the visible characters of the text and of the
file come in the same order. Escapes are the one thing to decode.
"""

from __future__ import annotations

from collections.abc import Iterator

from shapec.faults import Place
from shapec.read.nodes import Scalar
from shapec.read.sources import TO_END_OF_LINE, lines_of

_BLANK = " \t\r\n"
_ESCAPE_WIDTHS = {"x": 4, "u": 6, "U": 10}


def locate(scalar: Scalar, offset: int, width: int = 1) -> Place:
    """The place of `scalar.text[offset : offset + width]`, or of as much as is on its first line.

    White space stands for what follows it, and the end of the text for just past the last word.
    """
    place = None
    past: Place = scalar
    for index, line, start, end in _visible(scalar):
        if index < offset:
            past = Place(scalar.source, line + 1, end + 1)
        elif place is None:
            place = Place(scalar.source, line + 1, start + 1, end - start)
        elif index < offset + width and line + 1 == place.line:
            place.width = end + 1 - place.column
        else:
            break
    return place or past


def as_written(scalar: Scalar) -> str:
    """The scalar's text, stripped, with the line breaks and relative indentation of the file."""
    text = scalar.text
    if scalar.width != TO_END_OF_LINE:
        return text.strip()
    rows: list[tuple[int, int]] = []  # where each starts: in the text, and on its line
    current = -1
    for index, line, column, _ in _visible(scalar):
        if line != current and (not rows or text[index - 1] in _BLANK):
            rows.append((index, column))
        current = line
    if not rows:
        return ""
    margin = min(column for _, column in rows)
    stops = [index for index, _ in rows[1:]] + [len(text)]
    return "\n".join(
        " " * (column - margin) + text[index:stop].rstrip()
        for (index, column), stop in zip(rows, stops, strict=True)
    ).lstrip()


def _visible(scalar: Scalar) -> Iterator[tuple[int, int, int, int]]:
    """Each character but white space: its index in the text, its line and its span, all from 0."""
    indices = (index for index, char in enumerate(scalar.text) if char not in _BLANK)
    for index, span in zip(indices, _spans(scalar), strict=False):
        yield index, *span


def _spans(scalar: Scalar) -> Iterator[tuple[int, int, int]]:
    lines = lines_of(scalar.source)
    first, column = _content_start(scalar, lines)
    style = scalar.style
    for number in range(first, len(lines)):
        line = lines[number]
        while column < len(line):
            char, width = line[column], 1
            if char == "\\" and style == '"':
                char, width = _escape(line, column)
            elif char == "'" == style:
                width = 2
            if char not in _BLANK:
                yield number, column, column + width
            column += width
        column = 0


def _escape(line: str, column: int) -> tuple[str, int]:
    """A character that is blank only if the escape's is, and the escape's width."""
    letter = line[column + 1 : column + 2]
    width = _ESCAPE_WIDTHS.get(letter)
    if width:
        return chr(int(line[column + 2 : column + width], 16)), width
    return " " if letter in "tnr" else letter, 2


def _content_start(scalar: Scalar, lines: list[str]) -> tuple[int, int]:
    """The line and column past the scalar's anchor, tag, and opening quote or header."""
    number, column = scalar.line - 1, scalar.column - 1
    in_property = False
    while number < len(lines):
        char = lines[number][column : column + 1]
        if not char or (char == "#" and not in_property):
            number, column, in_property = number + 1, 0, False
        elif in_property or char in "&! \t":
            column, in_property = column + 1, char not in _BLANK
        else:
            break
    if scalar.style in ("|", ">"):
        return number + 1, 0
    return number, column + len(scalar.style)
