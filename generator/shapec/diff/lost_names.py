"""Public C names that are gone though their definitions are not.

A schema's own name wins over a generated one, so a new function `to_json` or a new type `T_list`
takes a name away. The names come from the lowering, and so include any that it gains.
"""

from collections.abc import Iterator, Sequence

from shapec.diff.changes import SOURCE, Change, shown
from shapec.lower import names
from shapec.lower.outline import outline
from shapec.model.types import Definition, Named, Schema


def lost_names(old: Sequence[Schema], new: Sequence[Schema]) -> Iterator[Change]:
    before, after = _public_names(old), _public_names(new)
    for name, was in before.items():
        now = after.get(name)
        if now is None:
            yield Change(shown(was.name), f"the C name {name} is gone", SOURCE)
        elif _identity(was) != _identity(now):
            yield Change(shown(now.name), f"takes the C name {name} from {shown(was.name)}", SOURCE)


def _public_names(schemas: Sequence[Schema]) -> dict[str, Named]:
    claims = (claim for schema in schemas for claim in outline(schema).names)
    return {name: origin for name, origin in claims if not name.endswith("_")}


def _identity(origin: Named) -> object:
    """A field or member may be renamed, and keep its C names."""
    return type(origin), names.word(origin) if isinstance(origin, Definition) else None
