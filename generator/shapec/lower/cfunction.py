"""A function from the expression compiler, and helpers for lines of C."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from shapec.lower.function_text import Attribute, Code, Linkage, function


class CFunction:
    """A function that generated code defines.

    `body` is lines, indented as within the braces less one level; long ones are wrapped later.
    """

    def __init__(
        self,
        returns: str,
        name: str,
        params: Sequence[str],
        body: Sequence[str],
        linkage: Linkage = "inline",
        *,
        public: bool = True,
        doc: Sequence[str] = (),
        nodiscard: bool = False,
        attribute: Attribute = "",
        uses: frozenset[str] = frozenset(),
    ) -> None:
        self.returns = returns
        self.name = name
        self.params = params
        self.body = body
        self.linkage = linkage
        self.public = public
        self.doc = doc
        self.nodiscard = nodiscard
        self.attribute = attribute
        self.uses = uses  # the names at file scope that its body mentions
        self.yields_name = False  # it is left out if the schema has another use for its name
        self.prelude = ""  # what must come before the definition, such as a private struct

    def add_to(self, code: Code) -> None:
        signature = f"{declare(self.returns, self.name)}({', '.join(self.params) or 'void'})"
        function(
            "\n".join([signature, "{", *indent(self.body), "}\n"]),
            code,
            "rules",
            "\n".join(self.doc),
            self.nodiscard,
            self.linkage,
            self.public,
            self.attribute,
            self.prelude and f"{self.prelude}\n\n",
        )


# Goes first in a public inline function that can fail with `*out` unset. See support/values.h.
OUTPUT = "SHAPEC_OUTPUT(out);"


def declare(type: str, name: str) -> str:
    """`int x`, or `const int *x`."""
    return type + name if type[-1] == "*" else f"{type} {name}"


def indent(lines: Sequence[str]) -> list[str]:
    return [f"    {line}" if line else "" for line in lines]


def block(head: str, body: Sequence[str]) -> list[str]:
    """An `if` or a `for`, with braces unless its body is one line."""
    if len(body) == 1:
        return [head, f"    {body[0]}"]
    return [f"{head} {{", *indent(body), "}"]


def identifiers(code: str) -> set[str]:
    """The names in `code`, but for members and those within strings and comments."""
    return set(_names().findall(code))


@cache
def _names() -> re.Pattern[str]:
    return re.compile(r'(\w+)|"[^"\\]*(?:\\.[^"\\]*)*"|(?:\.|->)\w+|/\*.*?\*/')
