"""Changes a draft so that it no longer has the faults that were found in its text.

The checker alone knows which C names clash and which defaults are valid, so it is asked.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from shapec.faults import Fault, InputError, Place, Source
from shapec.importers.draft import Definition, Draft, Part, numbered
from shapec.importers.draft_yaml import flow
from shapec.read import compose
from shapec.read.nodes import Mapping, Node, Scalar
from shapec.read.scalars import quote

Owner = tuple[Definition, Part | None]


def repair(draft: Draft, source: Source, faults: Sequence[Fault]) -> None:
    """`source` is the draft's text. Raises InputError over a fault that no change would mend."""
    named = list(_names(draft, source))
    starts = [(node.line, node.column) for node, _ in named]

    def owners(places: list[Place]) -> list[Owner]:
        ours = [(place.line, place.column) for place in places if place.source == source]
        indices = sorted((bisect_right(starts, at) - 1 for at in ours), reverse=True)
        return [named[index][1] for index in indices if index >= 0]

    mended: set[Owner] = set()
    for fault in faults:
        involved = owners([fault.place, *(place for place, _ in fault.notes)])
        if mended.intersection(involved):
            continue
        if not involved:
            raise InputError("; ".join(filter(None, (fault.message, fault.hint))))
        # A c_name changes less than a new name for a type does, so a part gives way first.
        definition, part = next((owner for owner in involved if owner[1]), involved[0])
        mended.add((definition, part))
        if part and not fault.notes and "default" in part.keys:
            part.leave_out_default(flow(part.keys["default"]), fault.message)
        elif part and (fault.notes or "c_name" not in part.keys):
            _give_c_name(part, definition)
        elif not part and fault.notes and definition.section != "variants":
            definition.rename(draft.free_name(definition.name))
        else:
            raise InputError(f"cannot import {quote(definition.name)}: {fault.message}")


def _give_c_name(part: Part, definition: Definition) -> None:
    word = re.sub(r"[^A-Za-z0-9]+", "_", part.name).strip("_")
    word = word if word[:1].isalpha() else f"n{word}"
    names = (str(other.keys.get("c_name", other.name)) for other in definition.parts)
    taken = {word.upper(), *(name.upper() for name in names)}
    if "extern" in definition.keys:
        part.keys["c_exact"] = part.name
    part.keys["c_name"] = word + numbered(word.upper(), taken)[len(word) :]


def _names(draft: Draft, source: Source) -> Iterator[tuple[Node, Owner]]:
    """The node of each name that the draft defines, in the order of the text."""
    types = _under(compose(source), "types")
    assert isinstance(types, Mapping)
    for (name, body), definition in zip(types.pairs, draft.definitions, strict=True):
        yield name, (definition, None)
        section = _under(body, definition.section)
        assert not isinstance(section, Scalar)
        names = [key for key, _ in section.pairs] if isinstance(section, Mapping) else section.items
        for node, part in zip(names, definition.listed(), strict=True):
            yield node, (definition, part)


def _under(mapping: Node | None, name: str) -> Node:
    assert isinstance(mapping, Mapping)
    return next(node for key, node in mapping.pairs if isinstance(key, Scalar) and key.text == name)
