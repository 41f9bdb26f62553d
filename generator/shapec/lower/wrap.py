"""Fits C and comments into the width of a line."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate

from shapec.model.record import Record

WIDTH = 100

# What it costs to break a line after each; every bracket around the place adds 100.
_COSTS = {"; ": 0, ", ": 1, " : ": 2, " ? ": 3, " || ": 4, " && ": 5, " == ": 6, " != ": 6}
_COSTS |= {" < ": 7, " <= ": 7, " > ": 7, " >= ": 7, " | ": 8, " & ": 9, " + ": 10, " - ": 10}
_COSTS |= {" * ": 11, " / ": 11, " = ": 195}
# In a rule these cost less than any other place, however many brackets are around them.
_WORD_COSTS = {" else ": 0, " if ": 1, " for ": 1, " or ": 2, " and ": 3}
_SHORTEST_LINE = 20  # that is worth ending before an `if`
_AFTER_BRACKET = 190
_DEEPEST_ALIGNMENT = 60


def words(prose: str) -> list[str]:
    """Those between which a line may break. A comparison, such as `a <= b`, is one."""
    return re.findall(r"\S+(?: +(?:[<>=!]=|\\?[<>]) +\S+)*", prose)


def fill(words: Iterable[str], margin: str = "", width: int = WIDTH, line: str = "") -> list[str]:
    """Lines that start with `margin`, each with as many words as fit. `line` is one to go on."""
    lines: list[str] = []
    for word in words:
        if not line:
            line = margin + word
        elif len(line) + len(word) < width:
            line = f"{line} {word}"
        else:
            lines.append(line)
            line = margin + word
    return [*lines, line] if line else lines


def comment(lines: Sequence[str], opener: str = "/**", margin: str = "", width: int = WIDTH) -> str:
    """A comment of text that is already safe. A line that is too long goes on beneath itself."""
    room = width - len(margin) - 4
    if len(lines) == 1 and len(lines[0]) <= room - 3:
        return f"{margin}{opener} {lines[0]} */"
    fitted: list[str] = []
    for line in lines:
        if len(line) <= room:
            fitted.append(line)
        else:
            fitted += fill(words(line), " " * (len(line) - len(line.lstrip())), room)
    # Doxygen sees an indented block only if the text starts on a line of its own.
    first = "" if opener == "/**" else f" {fitted.pop(0)}"
    rest = "".join([f"\n{margin} * {line}".rstrip() for line in fitted])
    return f"{margin}{opener}{first}{rest}\n{margin} */"


def banner(title: str) -> str:
    return f"/* ---- {title} {'-' * max(WIDTH - 12 - len(title), 1)} */"


# ---- Statements ----------------------------------------------------------------------------------


# Where the next line starts; what the break costs; and just past the bracket that it is in, or -1.
_Break = tuple[int, int, int]


@cache
def _tokens() -> re.Pattern[str]:
    """Each alternative starts with one fixed character, so that a search can skip ahead."""
    return re.compile(
        r"""(, |; | (?:[-+*/?:<>=!&|]{1,2}|else|if|for|or|and) |\(|\)|\[|\]|\{|\}"""
        r"""|"[^"\\]*(?:\\.[^"\\]*)*"|'\\?.\d*')"""
    )


def _breaks(line: str, is_rule: bool) -> list[_Break]:
    found: list[_Break] = []
    openers = [-1]
    pieces = _tokens().split(line)  # every other one is a token
    for token, end in zip(pieces[1::2], [*accumulate(map(len, pieces))][1::2], strict=True):
        if token in _COSTS:
            found.append((end, len(openers) * 100 + _COSTS[token], openers[-1]))
        elif token in "([{":
            if token == "(" and line[end - 2] not in " ([":
                found.append((end, len(openers) * 100 + _AFTER_BRACKET, end))
            openers.append(end)
        elif token in ")]}" and len(openers) > 1:
            openers.pop()
        elif is_rule and token in _WORD_COSTS and not (token == " if " and end < _SHORTEST_LINE):
            # A loop or a condition starts its line, and the others end theirs.
            at = end + 1 - len(token) if token in (" if ", " for ") else end
            found.append((at, len(openers) * 4 + _WORD_COSTS[token], openers[-1]))
    return found


def wrap(line: str, width: int = WIDTH) -> list[str]:
    """Breaks one statement or condition at its loosest operators, and aligns what follows."""
    return [line] if len(line) <= width else [*_wrap(line, width)]


def wrap_rule(line: str, width: int) -> Sequence[str]:
    """As `wrap`, for an expression of the schema's. It keeps each comparison whole if it can."""
    return [line] if len(line) <= width else _wrap(line, width, is_rule=True)


@lru_cache(maxsize=2048)  # types with like fields have many lines in common
def _wrap(line: str, width: int, *, is_rule: bool = False) -> Sequence[str]:
    text = line.lstrip()
    margin = len(line) - len(text)
    if text.startswith("#"):
        return [line]
    if text.startswith("/*") and text.endswith("*/"):
        return comment([text[2:-2].strip()], "/*", line[:margin], width).split("\n")

    breaks = _breaks(text, is_rule)
    passed: list[tuple[int, int, int, int]] = []  # each line's start, column, end, hanging column
    lines: list[str] = []
    start, column, first = 0, margin, 0
    while column + len(text) - start > width and first < len(breaks):
        # The last of the cheapest that are within reach, or else the next.
        chosen, least = first, breaks[first][1]
        for number in range(first + 1, bisect_left(breaks, (width + 2 + start - column,))):
            if (cost := breaks[number][1]) <= least:
                chosen, least = number, cost
        at, _, opener = breaks[chosen]
        hanging = column + (8 if not start and text.startswith(("if (", "for (")) else 4)
        passed.append((start, column, at, hanging))
        lines += _split_string(" " * column + text[start:at].rstrip(), width)
        start, first = at, chosen + 1
        if opener < 0:
            column = margin + (7 if text.startswith("return ") else 4)
        else:
            begun, indent, end, hanging = passed[bisect_left(passed, (opener,)) - 1]
            column = indent + opener - begun
            if opener == end or column > _DEEPEST_ALIGNMENT:
                column = hanging
    return lines + _split_string(" " * column + text[start:], width)


def _split_string(line: str, width: int) -> list[str]:
    """Continues a string literal that runs past the end of its line."""
    if len(line) <= width:
        return [line]
    opening = line.find('"')
    if not 0 <= opening < width - 20 or "'" in line[:opening]:
        return [line]
    lines = []
    while len(line) > width:
        at, space = opening + 1, 0
        while at < width - 5 and line[at] != '"':
            at += 1 if line[at] != "\\" else 4 if line[at + 1].isdigit() else 2
            space = at if line[at - 1] == " " else space
        if line[at] == '"' and not space:
            break
        cut = space or at
        lines.append(f'{line[:cut]}"')
        line = f'{" " * opening}"{line[cut:]}'
    return [*lines, line]


# ---- Initializers --------------------------------------------------------------------------------


class Braces(Record):
    """`{a, b}`, after a designator or the type of a compound literal."""

    parts: Sequence[Initializer]
    before: str = ""


Initializer = str | Braces


def after(before: str, initializer: Initializer) -> Initializer:
    if isinstance(initializer, str):
        return before + initializer
    return Braces(initializer.parts, before + initializer.before)


def flat(initializer: Initializer) -> str:
    if isinstance(initializer, str):
        return initializer
    parts = [part if isinstance(part, str) else flat(part) for part in initializer.parts]
    return f"{initializer.before}{{{', '.join(parts)}}}"


def spread(
    initializer: Initializer, margin: str = "", end: str = "", width: int = WIDTH
) -> list[str]:
    """One line if that fits; else a line for each part, but plain values share their lines."""
    line = margin + flat(initializer) + end
    if len(line) <= width:
        return [line]
    if isinstance(initializer, str):
        return wrap(line, width)
    inner = margin + "    "
    parts = initializer.parts
    words = [f"{flat(part)}," for part in parts]
    if all(word[0] != "." and len(word) < 50 for word in words):
        lines = fill(words, inner, width)
    else:
        lines = [line for part in parts for line in spread(part, inner, ",", width)]
    return [f"{margin}{initializer.before}{{", *lines, f"{margin}}}{end}"]
