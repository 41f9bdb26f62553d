"""Makes a function's prototype and definition, and sorts them into a schema's three files.

| linkage | defined in | declared in, if public | if private                    |
| inline  | .inl       | .h                     | .inl, where used before that  |
| extern  | .c         | .h                     | .inl                          |
| static  | .c         |                        | .c, where used before that    |

With `inline: false` nothing is inline, and the header ends with what the .inl would declare.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from operator import itemgetter
from typing import Literal

from shapec.lower.wrap import WIDTH, comment, fill, wrap
from shapec.model.types import COptions

Linkage = Literal["inline", "extern", "static"]
Attribute = Literal["", "hot", "cold", "noinline"]

# A section's functions, in the order of the header, which sets each group apart.
_ORDER = "rules make get optional set explained_set index map enum methods"
_GROUPS = {group: number for number, group in enumerate(_ORDER.split())}
_LONG_LINE = re.compile(rf"\n.{{{WIDTH + 1},}}")
_FIRST = itemgetter(0)
_STORAGE = {"inline": "static inline ", "static": "static "}
_ATTRIBUTES = {"": "", "hot": "", "cold": "SHAPEC_COLD", "noinline": "SHAPEC_NOINLINE"}


def texts(
    signature: str,
    body: str,
    linkage: Linkage,
    public: bool = False,
    doc: Sequence[str] = (),
    nodiscard: bool = False,
    attribute: Attribute = "",
    export: str = "",
) -> tuple[str, str]:
    """The prototype and the definition. `body` has its braces, and lines of any length.

    An inline function is marked `nodiscard` where it is defined, which keeps the header plain.
    `doc` goes above a public prototype, or a private definition.
    """
    if linkage == "extern":
        marks = ("SHAPEC_NODISCARD" if nodiscard else "", export, _ATTRIBUTES[attribute])
        head, prototype = _fitted(signature), _fitted(" ".join(filter(None, (*marks, signature))))
    else:
        plain = _STORAGE[linkage] + signature
        head = prototype = plain if len(plain) < WIDTH else _fitted(plain)
        if attribute == "hot" and linkage == "inline":
            head = _fitted(f"SHAPEC_HOT_INLINE {signature}")
        elif _ATTRIBUTES[attribute]:
            head = prototype = _fitted(f"{_ATTRIBUTES[attribute]} {plain}")
        if nodiscard and linkage == "inline":
            head = f"SHAPEC_NODISCARD\n{head}"

    if len(body) > WIDTH:
        body = _LONG_LINE.sub(_wrapped, body)
    if not doc:
        return f"{prototype};", f"{head}\n{body}"
    if public:
        return f"{comment(doc)}\n{prototype};", f"{head}\n{body}"
    return f"{prototype};", f"{comment(doc, '/*')}\n{head}\n{body}"


def _wrapped(line: re.Match[str]) -> str:
    return "\n    " + "\n    ".join(wrap(line[0][5:], WIDTH - 4))


def _fitted(signature: str) -> str:
    """Leaves room for a semicolon."""
    if len(signature) < WIDTH:
        return signature
    start, _, params = signature.partition("(")
    if len(start) >= WIDTH:
        cut = max(start.rfind(" "), start.rfind("*")) + 1
        start = f"{start[:cut].rstrip()}\n{start[cut:]}"
    if len(params) <= WIDTH - 5:
        return f"{start}(\n    {params}"
    words = f"{params};".replace(", ", ",\n").split("\n")
    return f"{start}(\n" + "\n".join(fill(words, "    "))[:-1]


class Code:
    """One section's functions, as text for each file."""

    __slots__ = ("export", "functions", "is_inline")

    def __init__(self, options: COptions) -> None:
        self.is_inline = options.inline
        self.export = options.export
        # Each one's group, prototype, definition and linkage, and whether it is public.
        self.functions: list[tuple[int, str, str, Linkage, bool]] = []

    def add(self, group: str, texts: tuple[str, str], linkage: Linkage, public: bool) -> None:
        self.functions.append((_GROUPS[group], *texts, linkage, public))

    def files(self) -> tuple[str, str, str]:
        """What goes in the header, the .inl and the .c. A prototype with a comment stands apart."""
        header: list[str] = []
        inline: list[str] = []
        source: list[str] = []
        last = -1  # the group that the next prototype may follow with no blank line
        for group, prototype, definition, linkage, public in sorted(self.functions, key=_FIRST):
            (inline if linkage == "inline" else source).append(definition)
            if public:
                is_plain = prototype[0] != "/"
                header += ("\n" if is_plain and group == last else "\n\n", prototype)
                last = group if is_plain else -1
            elif linkage == "extern":
                inline.append(prototype)
        return "".join(header[1:]), "\n\n".join(inline), "\n\n".join(source)


def function(
    text: str,
    code: Code,
    group: str = "methods",
    doc: str = "",
    nodiscard: object = False,
    linkage: Linkage = "inline",
    public: bool = True,
) -> str:
    """The templates' filter: adds a definition, whose first line is its signature, to `code`.

    A static function is a part of a walk, which must not be inlined into the rest.
    """
    signature, _, body = text[:-1].partition("\n")
    if linkage == "inline" and code.is_inline and not doc:  # as `texts` would, but sooner
        head = f"static inline {signature}"
        if len(head) >= WIDTH:
            head = _fitted(head)
        if len(body) > WIDTH and _LONG_LINE.search(body):
            body = _LONG_LINE.sub(_wrapped, body)
        definition = f"SHAPEC_NODISCARD\n{head}\n{body}" if nodiscard else f"{head}\n{body}"
        code.functions.append((_GROUPS[group], f"{head};", definition, linkage, public))
        return ""
    if doc and group == "set":
        group = "explained_set"
    attribute: Attribute = ""
    if linkage == "static":
        public, attribute = False, "noinline"
    elif not code.is_inline:
        linkage = "extern"
    lines = (doc,) if doc else ()
    both = texts(signature, body, linkage, public, lines, bool(nodiscard), attribute, code.export)
    code.add(group, both, linkage, public)
    return ""
