"""Fits C and comments into the width of a line."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

WIDTH = 100

# What a line may be broken after, the loosest first.
_OPERATORS = [" = ", "; ", ", ", " ? ", " : ", " || ", " && ", " == ", " != ", " < ", " <= "]
_OPERATORS += [" > ", " >= ", " | ", " & ", " + ", " - ", " * ", " / "]
_DEEPEST_ALIGNMENT = 60


def fill(words: Iterable[str], margin: str = "", width: int = WIDTH) -> list[str]:
    """Lines that start with `margin`, each with as many words as fit."""
    lines: list[str] = []
    for word in words:
        if lines and len(lines[-1]) + len(word) < width:
            lines[-1] += f" {word}"
        else:
            lines.append(margin + word)
    return lines


def comment(lines: Sequence[str], opener: str = "/**", margin: str = "") -> str:
    """A comment of text that is already safe. A line that is too long goes on beneath itself."""
    room = WIDTH - len(margin) - 4
    if len(lines) == 1 and len(lines[0]) <= room - 3:
        return f"{margin}{opener} {lines[0]} */"
    fitted: list[str] = []
    for line in lines:
        if len(line) <= room:
            fitted.append(line)
        else:
            fitted += fill(line.split(), " " * (len(line) - len(line.lstrip())), room)
    rest = "".join([f"\n{margin} * {line}".rstrip() for line in fitted[1:]])
    return f"{margin}{opener} {fitted[0]}{rest}\n{margin} */"


def banner(title: str) -> str:
    return f"/* ---- {title} {'-' * max(WIDTH - 12 - len(title), 1)} */"


def macro(head: str, lines: Sequence[str]) -> str:
    """`#define`, from lines that are indented already."""
    if len(lines) == 1 and len(head) + len(lines[0]) + 5 <= WIDTH:
        return f"#define {head} {lines[0].lstrip()}"
    return " \\\n".join([f"#define {head}", *lines])


# ---- Statements ----------------------------------------------------------------------------------


class _Break(NamedTuple):
    at: int  # where the next line starts
    cost: int
    opener: int  # just past the bracket that it is within, or -1


def _breaks(line: str) -> list[_Break]:
    found: list[_Break] = []
    openers = [-1]
    at = 0
    while at < len(line):
        char = line[at]
        level = len(openers) * 100
        if char in "\"'":
            at += 1
            while at < len(line) and line[at] != char:
                at += 2 if line[at] == "\\" else 1
        elif char in "([{":
            openers.append(at + 1)
            if at and line[at - 1] not in " ([" and char == "(":
                found.append(_Break(at + 1, level + 190, at + 1))
        elif char in ")]}" and len(openers) > 1:
            openers.pop()
        elif char in " ,;":
            for rank, operator in enumerate(_OPERATORS):
                if line.startswith(operator, at):
                    cost = level + (195 if operator == " = " else rank)
                    found.append(_Break(at + len(operator), cost, openers[-1]))
        at += 1
    return found


def wrap(line: str, width: int = WIDTH) -> list[str]:
    """Breaks one statement or condition at its loosest operators, and aligns what follows."""
    text = line.lstrip()
    margin = len(line) - len(text)
    if len(line) <= width or text.startswith("#"):
        return [line]
    if text.startswith("/*") and text.endswith("*/"):
        return comment([text[2:-2].strip()], "/*", line[:margin]).split("\n")

    breaks = _breaks(text)
    columns = {-1: margin + (7 if text.startswith("return ") else 4)}  # by opener
    lines: list[str] = []
    start, column, first = 0, margin, 0
    while column + len(text) - start > width and first < len(breaks):
        last = first + 1
        while last < len(breaks) and column + breaks[last].at - start <= width + 1:
            last += 1
        chosen = min(range(first, last), key=lambda i: (breaks[i].cost, -i))
        at, _, opener = breaks[chosen]
        hanging = column + 4
        for passed in breaks[first:]:
            if passed.at > at + width:
                break
            if start < passed.opener <= at:
                aligned = column + passed.opener - start
                deep = passed.opener == at or aligned > _DEEPEST_ALIGNMENT
                columns[passed.opener] = hanging if deep else aligned
        lines += _split_string(" " * column + text[start:at].rstrip(), width)
        start, column, first = at, columns.get(opener, hanging), chosen + 1
    return lines + _split_string(" " * column + text[start:], width)


def _split_string(line: str, width: int) -> list[str]:
    """Continues a string literal that runs past the end of its line."""
    opening = line.find('"')
    if len(line) <= width or not 0 <= opening < width - 20 or "'" in line[:opening]:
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


class Braces(NamedTuple):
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
