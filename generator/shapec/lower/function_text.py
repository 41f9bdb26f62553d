"""Makes a function's prototype and definition, and sorts them into a schema's three files.

| linkage | defined in | declared in, if public | if private                    |
| inline  | .inl       | .h                     | .inl, where used before that  |
| extern  | .c         | .h                     | .inl                          |
| static  | .c         |                        | .c, where used before that    |

With `inline: false` nothing is inline, and the header ends with what the .inl would declare.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from shapec.lower.wrap import WIDTH, comment, fill, wrap
from shapec.model.types import COptions

Linkage = Literal["inline", "extern", "static"]
Attribute = Literal["", "hot", "cold", "noinline"]

# A section's functions, in the order of the header, which sets each group apart.
_GROUPS = (
    "rules",
    "make",
    "get",
    "optional",
    "set",
    "set, with a comment",
    "index",
    "map",
    "enum",
    "methods",
)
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

    if len(body) > WIDTH and max(map(len, lines := body.split("\n"))) > WIDTH:
        body = "\n".join([_wrapped(line) if len(line) > WIDTH else line for line in lines])
    if not doc:
        return f"{prototype};", f"{head}\n{body}"
    if public:
        return f"{comment(doc)}\n{prototype};", f"{head}\n{body}"
    return f"{prototype};", f"{comment(doc, '/*')}\n{head}\n{body}"


def _wrapped(line: str) -> str:
    return "    " + "\n    ".join(wrap(line[4:], WIDTH - 4))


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


class _Group:
    __slots__ = ("header", "inline", "is_open", "source")

    def __init__(self) -> None:
        self.header: list[str] = []
        self.inline: list[str] = []
        self.source: list[str] = []
        self.is_open = False  # the next prototype may follow the last with no blank line


class Code:
    """One section's functions: for each file, blocks of text that go between blank lines."""

    __slots__ = ("_groups", "export", "is_inline")

    def __init__(self, options: COptions) -> None:
        self.is_inline = options.inline
        self.export = options.export
        self._groups: dict[str, _Group] = {}

    def add(
        self, name: str, texts: tuple[str, str], linkage: Linkage, public: bool, has_doc: bool
    ) -> None:
        prototype, definition = texts
        group = self._groups.get(name) or self._groups.setdefault(name, _Group())
        (group.inline if linkage == "inline" else group.source).append(definition)
        if not public:
            if linkage == "extern":
                group.inline.append(prototype)
            return
        if group.is_open and not has_doc:
            group.header[-1] += f"\n{prototype}"
        else:
            group.header.append(prototype)
        group.is_open = not has_doc

    def _ordered(self) -> list[_Group]:
        return [self._groups[name] for name in sorted(self._groups, key=_GROUPS.index)]

    @property
    def header(self) -> str:
        return "\n\n".join([block for group in self._ordered() for block in group.header])

    @property
    def inline(self) -> str:
        return "\n\n".join([block for group in self._ordered() for block in group.inline])

    @property
    def source(self) -> str:
        return "\n\n".join([block for group in self._ordered() for block in group.source])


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
    if doc and group == "set":
        group = "set, with a comment"
    attribute: Attribute = ""
    if linkage == "static":
        public, attribute = False, "noinline"
    elif not code.is_inline:
        linkage = "extern"
    lines = (doc,) if doc else ()
    both = texts(signature, body, linkage, public, lines, bool(nodiscard), attribute, code.export)
    code.add(group, both, linkage, public, bool(doc))
    return ""
