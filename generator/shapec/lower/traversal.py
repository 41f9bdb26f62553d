"""What T_validate, T_equal and T_hash share: where they go, depth, switches, and parts."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence

from shapec.lower import checks, names
from shapec.lower.cfunction import CFunction, Linkage, indent, unused
from shapec.model.types import VOID, Compound, Field, Struct

_MOST_INLINE_FIELDS = 16
# Optimizers take more than linear time and memory in a function's length, callees included.
_MOST_FIELDS_AT_ONCE = 64
_FIELDS_IN_A_PART = 32

Fields = Collection[Field]


def linkage_of(type: Compound) -> Linkage:
    """Where the walks over a type go. It rests on no other type's fields, to keep diffs small."""
    return "extern" if len(type.fields) > _MOST_INLINE_FIELDS or checks.is_deep(type) else "inline"


def levels(type: Compound, field: Field) -> int:
    """How many of YAML's mappings and lists lie between a value and the items of its field."""
    return (not (isinstance(type, Struct) and type.transparent)) + bool(field.container)


def depth_within(type: Compound, field: Field) -> str:
    """The depth of a field's items, where their walk counts it."""
    if not checks.is_deep(field.item.type):
        return ""
    return f"depth + {levels(type, field)}" if levels(type, field) else "depth"


def depth_guard(type: Compound, pointer: str, failure: str) -> list[str]:
    """Ends a walk that is too deep. Only near the limit does the runtime count exactly."""
    reach = 0
    for field in type.fields.values():
        inner = field.item.type
        below = inner.depth if isinstance(inner, Compound) and not checks.is_deep(inner) else 0
        reach = max(reach, levels(type, field) + (below or 0))
    if not reach:
        return []
    exact = f"shapec_too_deep_(&{names.descriptor(type)}, {pointer}, depth)"
    return [f"if (depth + {reach} > SHAPEC_MAX_DEPTH && {exact})", f"    return {failure};"]


def switch(
    union: Compound,
    variants: Fields,
    pointer: str,
    case: Callable[[Field], list[str]],
    *,
    idle: str = "break;",
    invalid: str = "",
) -> list[str]:
    """Runs `case` for the variant that is held, or `idle` if that leaves nothing to do.

    `invalid` is the statement for any other kind, if that is not `idle` too.
    """
    cast = "(uint32_t)" if is_split(union) else ""  # or compilers miss the other parts' kinds
    lines, labels = [f"switch ({cast}{pointer}->kind) {{"], []
    for variant in variants:
        label = f"case {names.kind(union, variant)}:"
        body = [] if variant.item.type is VOID else case(variant)
        if not body:
            labels.append(label)
            continue
        if not any(line.startswith("return") for line in body):
            body.append("break;")
        declares = body[0].startswith("const ")
        lines += [f"{label} {{", *indent(body), "}"] if declares else [label, *indent(body)]
    if labels and invalid:
        labels.append(f"    {idle}")
    return [*lines, *labels, "default:", f"    {invalid or idle}", "}"]


# ---- Types of very many fields -------------------------------------------------------------------


def is_split(type: Compound) -> bool:
    return len(type.fields) > _MOST_FIELDS_AT_ONCE


def parts(
    type: Compound,
    returns: str,
    verb: str,
    params: Sequence[str],
    walk: Callable[[Fields], list[str]],
) -> dict[str, CFunction]:
    """A function that does `walk` for each run of fields, unless that is empty; by its call."""
    fields, found = list(type.fields.values()), {}
    arguments = [re.split("[ *]", param)[-1] for param in params]
    for number, start in enumerate(range(0, len(fields), _FIELDS_IN_A_PART)):
        if body := walk(fields[start : start + _FIELDS_IN_A_PART]):
            name = names.method(type, f"{verb}_part{number}_")
            body = unused(arguments, body) + body
            found[f"{name}({', '.join(arguments)})"] = CFunction(
                returns, name, params, body, "static", public=False, attribute="noinline"
            )
    return found


def dispatch(pointer: str, cases: Sequence[list[str]], invalid: str) -> list[str]:
    """Runs the case of the part that has the variant that is held."""
    lines = [f"switch ((uint32_t){pointer}->kind / {_FIELDS_IN_A_PART}) {{"]
    for number, body in enumerate(cases):
        lines += [f"case {number}:", *indent(body)]
    return [*lines, "default:", f"    {invalid}", "}"]
