"""An expression's text as a Python syntax tree, whose nodes can be quoted and pointed to."""

from __future__ import annotations

import ast

from shapec.check.scope import EXPRESSION_FILE, Faults, Reported
from shapec.faults import Place
from shapec.read import locate
from shapec.read.nodes import Scalar

MAX_LENGTH = 20_000  # characters
MAX_DEPTH = 500  # operations within each other, those of the lets on the way included
MAX_FAULTS = 20  # in one expression; more would say nothing new, and each is costly to locate

TOO_DEEP = f"this expression is nested more than {MAX_DEPTH} deep"
SPLIT_HINT = "move a part of it into a function"


class Written:
    """One parsed expression. `load_schemas` has Python's warnings about it raised as errors."""

    def __init__(self, scalar: Scalar, faults: Faults) -> None:
        self.scalar = scalar
        self._faults = faults
        self._reported = 0
        self._text = scalar.text.lstrip()
        self._margin = len(scalar.text) - len(self._text)
        self._broken_lines = "\n" in self._text or "\r" in self._text
        self._characters = None if self._text.isascii() else _character_offsets(self._text)
        self.tree = self._parse()

    def text(self, first: ast.expr, last: ast.expr | None = None) -> str:
        """What was written for a node, or from one to another, on one line."""
        start, end = self._span(first, last)
        text = self._text[start:end]
        if last is not None:
            text = self._balanced(text, start, end)
        return _one_line(text) if self._broken_lines else text

    def place(self, first: ast.expr, last: ast.expr | None = None) -> Place:
        start, end = self._span(first, last)
        return locate(self.scalar, self._margin + start, end - start)

    def name_place(self, node: ast.Attribute | ast.keyword) -> Place:
        """The place of the name after a dot, or before an argument's `=`."""
        start, end = self._span(node)
        if isinstance(node, ast.Attribute):
            width = len(node.attr)
            start = end - width
        else:
            width = len(node.arg) if node.arg else 2
        return locate(self.scalar, self._margin + start, width)

    def fault(
        self, node: ast.expr, message: str, hint: str = "", last: ast.expr | None = None
    ) -> Reported:
        if self.is_full():
            return Reported()
        return self._faults.add(self.place(node, last), message, hint)

    def is_full(self) -> bool:
        """Counts a fault that is about to be reported, and says whether it is one too many."""
        self._reported += 1
        return self._reported > MAX_FAULTS

    def _span(self, first: ast.expr | ast.keyword, last: ast.expr | None = None) -> tuple[int, int]:
        start, end = first.col_offset, (last or first).end_col_offset or 0
        if self._characters is None:
            return start, end
        return self._characters[start], self._characters[end]

    def _balanced(self, text: str, start: int, end: int) -> str:
        """Takes in the parentheses around the first and last node, which `ast` leaves out."""
        if "(" not in text and ")" not in text:
            return text
        from shapec.check.exprs.tokens import tokens

        depth = lowest = 0
        for token in tokens(text):
            depth += (token.text == "(") - (token.text == ")")
            lowest = min(lowest, depth)
        for _ in range(-lowest):
            start = self._text.rindex("(", 0, start)
        for _ in range(depth - lowest):
            end = self._text.index(")", end) + 1
        return self._text[start:end]

    def _parse(self) -> ast.expr:
        text = self._text
        if len(text) > MAX_LENGTH:
            raise self._faults.add(
                locate(self.scalar, 0),
                f"this expression has {len(text):,} characters; the limit is {MAX_LENGTH:,}",
                SPLIT_HINT,
            )
        if self._broken_lines:
            text = text.replace("\n", " ").replace("\r", " ")
        if "#" in text:  # Python would take it for a comment, and drop all the lines after it
            self._explain(text)
        try:
            return ast.parse(text, EXPRESSION_FILE, "eval").body
        except (RecursionError, MemoryError):
            raise self._faults.add(locate(self.scalar, 0), TOO_DEEP, SPLIT_HINT) from None
        except (SyntaxError, ValueError) as error:
            self._explain(text)
            offset = min(max((getattr(error, "offset", 1) or 1) - 1, 0), len(text))
            place = locate(self.scalar, self._margin + offset)
            raise self._faults.add(place, "this is not an expression") from None

    def _explain(self, text: str) -> None:
        from shapec.check.exprs.syntax_hints import first_mistake

        mistake = first_mistake(text)
        if mistake is not None:
            place = locate(self.scalar, self._margin + mistake.offset, mistake.width)
            raise self._faults.add(place, mistake.message, mistake.hint)


def _character_offsets(text: str) -> list[int]:
    """The character at each UTF-8 byte, which is what `ast` counts in."""
    offsets = [i for i, char in enumerate(text) for _ in char.encode(errors="surrogatepass")]
    return [*offsets, len(text)]


def _one_line(text: str) -> str:
    parts: list[str] = []
    for line in text.replace("\r", "\n").split("\n"):
        if part := line.strip():
            if parts and parts[-1][-1] not in "([" and part[0] not in ")]":
                parts.append(" ")
            parts.append(part)
    return "".join(parts)
