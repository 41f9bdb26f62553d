"""Makes a function's prototype and definition, and sorts them into a schema's three files.

| linkage | defined in | declared in, if public | if private                    |
| inline  | .inl       | .h                     | .inl, where used before that  |
| extern  | .c         | .h                     | .inl                          |
| static  | .c         |                        | .c, where used before that    |

With `inline: false` nothing is inline, and the header ends with what the .inl would declare.
"""

from __future__ import annotations

import re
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
_ATTRIBUTES = {"": "", "hot": "", "cold": "SHAPEC_COLD", "noinline": "SHAPEC_NOINLINE"}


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
                inline.append(f"{prototype}\n")
        return "".join(header[1:]), "\n".join(inline), "\n".join(source)


def function(
    text: str,
    code: Code,
    group: str = "methods",
    doc: str = "",
    nodiscard: object = False,
    linkage: Linkage = "inline",
    public: bool = True,
    attribute: Attribute = "",
    prelude: str = "",
) -> str:
    """Adds a definition, whose first line is its signature, to `code`. As a filter, gives nothing.

    Lines may be of any length. `doc` goes above a public prototype, or a private definition.
    An inline function is marked `nodiscard` where it is defined, which keeps the header plain.
    """
    signature, _, body = text.partition("\n")
    if linkage == "inline" and code.is_inline:
        head = prototype = f"static inline {signature}"
    elif linkage == "static":
        head = prototype = f"static {signature}"
        public = nodiscard = False
    else:
        marks = ("SHAPEC_NODISCARD" if nodiscard else "", code.export, _ATTRIBUTES[attribute])
        head, prototype = signature, " ".join(filter(None, (*marks, signature)))
        linkage, nodiscard, attribute = "extern", False, ""
    if attribute:
        if attribute != "hot":
            head = prototype = f"{_ATTRIBUTES[attribute]} {head}"
        elif linkage == "inline":
            head = f"SHAPEC_HOT_INLINE {signature}"
    if len(head) >= WIDTH or len(prototype) >= WIDTH:
        is_shared, head = head is prototype, _fitted(head)
        prototype = head if is_shared else _fitted(prototype)
    if len(body) > WIDTH and _LONG_LINE.search(body):
        body = _LONG_LINE.sub(_wrapped, body)

    if nodiscard:
        head = f"SHAPEC_NODISCARD\n{head}"
    if doc and public:
        prototype = comment(doc.split("\n")) + f"\n{prototype}"
    elif doc:
        head = comment(doc.split("\n"), "/*") + f"\n{head}"
    definition = f"{prelude}{head}\n{body}"
    code.functions.append((_GROUPS[group], f"{prototype};", definition, linkage, public))
    return ""


def static_function(text: str) -> str:
    """A definition that stays where the template has it."""
    code = Code(COptions())
    function(text, code, linkage="static")
    return code.files()[2]
