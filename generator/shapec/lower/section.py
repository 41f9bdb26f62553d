"""One definition's share of each output file."""

from __future__ import annotations

from collections.abc import Iterable

from shapec.lower.cfunction import CFunction
from shapec.lower.wrap import banner
from shapec.model.types import Named


class Section:
    """Blocks of text, which templates set apart with blank lines, and the names that they take."""

    __slots__ = (
        "banner",
        "data",
        "header",
        "initializer",
        "inline",
        "is_printed",
        "macros",
        "members",
        "names",
        "source",
    )

    def __init__(self, title: str, *, is_printed: bool) -> None:
        self.is_printed = is_printed  # if not, only the names are complete
        self.banner = banner(title)
        self.header: list[str] = []
        self.inline: list[str] = []
        self.source: list[str] = []
        self.names: list[tuple[str, Named]] = []  # at file scope, each with what it comes from
        self.macros: list[str] = []  # those of `names` that even a member may not have
        self.members: list[tuple[str, Named]] = []  # of its one struct or union
        self.initializer: tuple[str, ...] = ()  # the name and the text of its T_INIT
        self.data: list[str] = []  # the declarations of what that points to

    def claim(self, name: str, origin: Named) -> str:
        self.names.append((name, origin))
        return name

    def claim_macro(self, name: str, origin: Named) -> str:
        self.macros.append(name)
        return self.claim(name, origin)

    def add(self, functions: Iterable[tuple[CFunction, Named]]) -> None:
        """Places a group of functions. In the header, one that has a comment stands apart."""
        if not self.is_printed:
            self.names += [(function.name, origin) for function, origin in functions]
            return
        group: list[str] = []
        for function, origin in functions:
            self.names.append((function.name, origin))
            prototype, definition = function.texts()
            (self.inline if function.linkage == "inline" else self.source).append(definition)
            if not function.public:
                if function.linkage == "extern":
                    self.inline.append(prototype)
            elif function.doc:
                self.header += ["\n".join(group), prototype] if group else [prototype]
                group = []
            else:
                group.append(prototype)
        if group:
            self.header.append("\n".join(group))
