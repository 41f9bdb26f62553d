"""Puts things after what they depend on, with no recursion, since chains can be long."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")
Why = TypeVar("Why")


def in_order(
    edges: Mapping[T, Iterable[tuple[T, Why]]], on_cycle: Callable[[list[T], Why], object]
) -> list[T]:
    """The keys of `edges` in their own order, except that each follows the keys that it leads to.

    An edge that closes a cycle is passed over. Unless the cycle runs through one already seen,
    `on_cycle` gets its members, starting with the one that the edge leaves, and the edge's label.
    """
    done: dict[T, None] = {}
    tangled: set[T] = set()
    for root, first_edges in edges.items():
        if root in done:
            continue
        if not first_edges:
            done[root] = None
            continue
        path, positions, pending = [root], {root: 0}, [iter(first_edges)]
        while path:
            for target, why in pending[-1]:
                if target in done or target not in edges:
                    continue
                if target not in positions:
                    positions[target] = len(path)
                    path.append(target)
                    pending.append(iter(edges[target]))
                    break
                if target not in tangled and path[-1] not in tangled:
                    cycle = [path[-1], *path[positions[target] : -1]]
                    tangled.update(cycle)
                    on_cycle(cycle, why)
            else:
                pending.pop()
                del positions[path[-1]]
                done[path.pop()] = None
    return list(done)


def spread(marked: set[object], edges: Iterable[tuple[object, object]]) -> None:
    """Marks everything that leads, by any number of (from, to) edges, to something marked."""
    sources: dict[object, list[object]] = {}
    for source, target in edges:
        sources.setdefault(target, []).append(source)
    pending = [target for target in sources if target in marked]
    while pending:
        for source in sources.get(pending.pop(), ()):
            if source not in marked:
                marked.add(source)
                pending.append(source)


def chain(names: Sequence[str]) -> str:
    """A cycle as text: `a -> b -> a`."""
    shown = names if len(names) <= 6 else [*names[:3], "...", *names[-2:]]
    return " -> ".join([*shown, names[0]])
