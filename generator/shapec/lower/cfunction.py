"""A C function as data, and as text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from typing import Literal

from shapec.lower.wrap import WIDTH, comment, fill, wrap

Linkage = Literal["inline", "extern", "static"]


class CFunction:
    """A function that generated code defines.

    `body` is lines, indented as within the braces less one level; long ones are wrapped later.
    An inline function is marked `nodiscard` where it is defined, which keeps the header plain.
    `doc` is comment text; it goes above a public prototype, or a private definition.

    | linkage | defined in | declared in, if public | if private                    |
    | inline  | .inl       | .h                     | .inl, where used before that  |
    | extern  | .c         | .h                     | .inl                          |
    | static  | .c         |                        | .c, where used before that    |
    """

    __slots__ = (
        "attribute",
        "body",
        "doc",
        "linkage",
        "name",
        "nodiscard",
        "params",
        "prelude",
        "public",
        "returns",
        "uses",
    )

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
        attribute: Literal["", "hot", "cold", "noinline"] = "",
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
        self.prelude = ""  # what must come before the definition, such as a private struct

    def texts(self) -> tuple[str, str]:
        """The prototype and the definition. A schema has tens of thousands, hence the shortcuts."""
        returns, body, linkage = self.returns, self.body, self.linkage
        start = f"{_STORAGE[linkage]}{returns}{'' if returns[-1] == '*' else ' '}{self.name}"
        params = ", ".join(self.params) or "void"
        head = f"{start}({params})"
        if len(head) >= WIDTH:
            head = self._signature(start, params)
        prototype = head
        if self.attribute == "hot":
            head = self._signature(f"SHAPEC_HOT_INLINE {declare(returns, self.name)}", params)
        elif self.attribute:
            start = f"SHAPEC_{self.attribute.upper()} {start}"
            prototype = self._signature(start, params)
            head = head if linkage == "extern" else prototype
        if self.nodiscard and linkage == "inline":
            head = f"SHAPEC_NODISCARD\n{head}"
        elif self.nodiscard:
            prototype = self._signature(f"SHAPEC_NODISCARD {start}", params)

        lines = "\n    ".join(body)
        if len(lines) > WIDTH - 4 and max(map(len, body)) > WIDTH - 4:
            lines = "\n    ".join([part for line in body for part in wrap(line, WIDTH - 4)])
        definition = f"{head}\n{{\n    {lines}\n}}"
        if "" in body:
            definition = definition.replace("\n    \n", "\n\n")

        if self.doc and self.public:
            prototype = f"{comment(self.doc)}\n{prototype}"
        elif self.doc:
            definition = f"{comment(self.doc, '/*')}\n{definition}"
        return f"{prototype};", f"{self.prelude}\n\n{definition}" if self.prelude else definition

    def _signature(self, start: str, params: str) -> str:
        """Leaves room for a semicolon."""
        if len(start) + len(params) + 2 < WIDTH:
            return f"{start}({params})"
        if len(start) >= WIDTH:
            start = start[: -len(self.name)].rstrip() + "\n" + self.name
        if len(params) <= WIDTH - 6:
            return f"{start}(\n    {params})"
        words = [f"{param}," for param in self.params[:-1]] + [f"{self.params[-1]});"]
        return f"{start}(\n" + "\n".join(fill(words, "    "))[:-1]


_STORAGE = {"inline": "static inline ", "extern": "", "static": "static "}


# Goes first in a public inline function that can fail with `*out` unset. See shapec_support.h.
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


def unused(params: Sequence[str], body: Sequence[str]) -> list[str]:
    """`(void)name;` for each of `params` that `body` does not use."""
    used = identifiers("\n".join(body))
    return [f"(void){name};" for name in params if name not in used]


def identifiers(code: str) -> set[str]:
    """The names in `code`, but for members and those within strings and comments."""
    return set(_names().findall(code))


@cache
def _names() -> re.Pattern[str]:
    return re.compile(r'(\w+)|"[^"\\]*(?:\\.[^"\\]*)*"|(?:\.|->)\w+|/\*.*?\*/')
