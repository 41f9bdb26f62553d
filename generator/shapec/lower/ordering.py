"""Sees that the C of rules and functions, which may use any definition, comes after what it uses.

The header declares all types and public functions, so only private names are at stake.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from shapec.lower.cfunction import CFunction, identifiers
from shapec.lower.reserved import is_runtime_name
from shapec.lower.section import Section

Placed = tuple[CFunction, Section]


def _calls(function: CFunction) -> set[str]:
    body = "\n".join(function.body)
    return identifiers(body) if "_(" in body else set()


def _stands_alone(function: CFunction) -> bool:
    """Whether it is inline, and needs nothing but the header and the runtime."""
    own = (name for name in identifiers("\n".join(function.body)) if not is_runtime_name(name))
    return function.linkage == "inline" and not any(name.endswith(("_", "_INIT")) for name in own)


def settle_inline(placed: Sequence[Placed], sections: Sequence[Section]) -> list[str]:
    """Moves helpers ahead of their first callers. Gives the declarations that are needed still."""
    waiting = {f.name: (f, home) for f, home in placed if not f.public and f.linkage != "static"}
    early = []
    for function, section in placed:
        waiting.pop(function.name, None)
        if function.linkage != "inline":
            continue
        for name in sorted(_calls(function) & waiting.keys()):
            helper, home = waiting.pop(name)
            prototype, definition = helper.texts()
            if _stands_alone(helper):
                home.inline.remove(definition)
                section.inline.insert(section.inline.index(function.texts()[1]), definition)
            else:
                early.append(prototype)
    return [*_early_data(placed, sections), *early]


def _early_data(placed: Sequence[Placed], sections: Sequence[Section]) -> Iterator[str]:
    """Declares what the T_INIT of a later type points to, if an inline function makes one."""
    position = {section: number for number, section in enumerate(sections)}
    homes = {section.initializer[0]: section for section in sections if section.initializer}
    seen: set[str] = set()
    for function, section in placed:
        pending = ["\n".join(function.body)] if function.linkage == "inline" else []
        while pending:
            code = pending.pop()
            for name in sorted(identifiers(code) & homes.keys()) if "_INIT" in code else ():
                home = homes[name]
                if name not in seen and position[home] > position[section]:
                    seen.add(name)
                    pending += home.initializer[1:]
                    yield from home.data


def settle_source(placed: Sequence[Placed]) -> list[str]:
    """The prototypes of the static functions that are called before they are defined."""
    waiting = {function.name: function for function, _ in placed if function.linkage == "static"}
    early = []
    for function, _ in placed:
        waiting.pop(function.name, None)
        if waiting and function.linkage != "inline":
            early += [waiting.pop(name) for name in sorted(_calls(function) & waiting.keys())]
    return [function.texts()[0] for function in early]
