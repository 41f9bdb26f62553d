"""Sees that the C of rules and functions, which may use any definition, comes after what it uses.

The header declares all types and public functions, so only private names are at stake.
"""

from __future__ import annotations

from shapec.lower.cfunction import CFunction
from shapec.lower.reserved import is_runtime_name


def _stands_alone(function: CFunction) -> bool:
    """Whether it is inline, and needs nothing but the header and the runtime."""
    own = (name for name in function.uses if not is_runtime_name(name))
    return function.linkage == "inline" and not any(name.endswith(("_", "_INIT")) for name in own)


def arrange(
    groups: list[list[CFunction]],
) -> tuple[list[list[CFunction]], list[CFunction], list[CFunction]]:
    """Moves small inline helpers ahead of their first callers, which may be in other groups.

    Also gives the functions that must still be declared early: in the .inl, and in the .c.
    """
    arranged = [list(group) for group in groups]
    placed = [(function, group) for group in arranged for function in group]
    later = {function.name: (function, group) for function, group in placed if not function.public}
    early_inline, early_static = [], []
    for function, group in placed:
        later.pop(function.name, None)
        for name in sorted(function.uses & later.keys()):
            helper, home = later[name]
            if (helper.linkage == "static") == (function.linkage == "inline"):
                continue  # the .c has seen all of the .inl
            del later[name]
            if helper.linkage == "static":
                early_static.append(helper)
            elif _stands_alone(helper):
                home.remove(helper)
                group.insert(group.index(function), helper)
            else:
                early_inline.append(helper)
    return arranged, early_inline, early_static
