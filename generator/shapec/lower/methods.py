"""The functions that every type has: init, validate, clone and YAML; an enum's name and parse."""

from __future__ import annotations

from collections.abc import Callable

from shapec.lower import checks, names, storage
from shapec.lower.decls import CFunction, Linkage, indent
from shapec.model.types import I32, VOID, Compound, Enum, Field, Struct, Union

_MOST_INLINE_FIELDS = 16


def linkage_of(type: Compound) -> Linkage:
    """Where the walks over a type go. It rests on no other type's fields, to keep diffs small."""
    return "extern" if len(type.fields) > _MOST_INLINE_FIELDS or checks.is_deep(type) else "inline"


def levels(type: Compound, field: Field) -> int:
    """How many of YAML's mappings and lists lie between a value and the items of its field."""
    return (not (isinstance(type, Struct) and type.transparent)) + bool(field.container)


def depth_within(type: Compound, field: Field) -> str:
    """The depth of a field's items, in a walk that counts it."""
    if not checks.is_deep(type):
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
    union: Union, pointer: str, case: Callable[[Field], list[str]], default: list[str]
) -> list[str]:
    """Runs `case` for the variant that is held. Variants with nothing to do share one label."""
    lines, idle = [f"switch ({pointer}->kind) {{"], []
    for variant in union.fields.values():
        label = f"case {names.kind(union, variant)}:"
        if body := [] if variant.item.type is VOID else case(variant):
            returns = any(line.startswith("return") for line in body)
            lines += [label, *indent(body if returns else [*body, "break;"])]
        else:
            idle.append(label)
    if idle and default:
        idle.append("    break;")
    return [*lines, *idle, "default:", *indent(default or ["break;"]), "}"]


def init(type: Compound) -> CFunction:
    own = names.type_name(type)
    body = [f"const {own} initial = {names.init_macro(type)};", "", "*v = initial;"]
    return CFunction("void", f"{own}_init", (f"{own} *v",), body)


def _check_fields(struct: Compound) -> list[str]:
    lines: list[str] = []
    done: set[Field] = set()
    for field in struct.fields.values():
        for part in (field.length.count_field, field):  # a count before its lists are walked
            if part and part not in done:
                done.add(part)
                lines += checks.check_field(part, "v->", depth_within(struct, part))
    return lines


def validate(type: Compound) -> list[CFunction]:
    own = names.type_name(type)
    if isinstance(type, Union):
        base = storage.base_of(type, "v")
        lines = switch(
            type,
            "v",
            lambda variant: checks.check_field(variant, base, depth_within(type, variant)),
            ["return SHAPEC_FAIL_KIND(err, v->kind);"],
        )
    else:
        lines = _check_fields(type)
    can_fail = bool(lines or type.invariants) or checks.is_deep(type)
    lines.append(f"return {own}_invariants_(v, err);" if type.invariants else "return SHAPEC_OK;")
    if not can_fail:
        lines[:0] = ["(void)v;", "(void)err;"]

    linkage = linkage_of(type)
    value, err = f"const {own} *v", "shapec_error *err"
    doc = ["Checks each field, then each rule."] if linkage == "extern" else []
    public = CFunction(
        "shapec_status", f"{own}_validate", (value, err), (), linkage, doc=doc, nodiscard=can_fail
    )
    if not checks.is_deep(type):
        public.body = checks.with_status(lines)
        return [public]
    public.body = [f"return {own}_validate_(v, 0, err);"]
    body = checks.with_status(depth_guard(type, "v", "SHAPEC_FAIL_DEPTH(err)") + lines)
    params = (value, "unsigned depth", err)
    walk = CFunction("shapec_status", f"{own}_validate_", params, body, "extern", public=False)
    return [walk, public]


def clone(type: Compound) -> CFunction:
    own = names.type_name(type)
    if type.has_view:
        body = [f"return shapec_clone(&{own}_descriptor, out, v, arena);"]
    else:
        body = ["(void)arena;", "*out = *v;", "return SHAPEC_OK;"]
    params = (f"{own} *out", f"const {own} *v", "shapec_arena *arena")
    return CFunction("shapec_status", f"{own}_clone", params, body, nodiscard=type.has_view)


def yaml(type: Compound) -> list[CFunction]:
    own = names.type_name(type)
    return [
        CFunction(
            "size_t",
            f"{own}_to_yaml",
            (f"const {own} *v", "char *buf", "size_t size"),
            (f"return shapec_to_yaml(&{own}_descriptor, v, buf, size);",),
        ),
        CFunction(
            "shapec_status",
            f"{own}_from_yaml",
            (
                f"{own} *out",
                "const char *text",
                "size_t size",
                "shapec_arena *arena",
                "shapec_error *err",
            ),
            (f"return shapec_from_yaml(&{own}_descriptor, out, text, size, arena, err);",),
            nodiscard=True,
        ),
    ]


def enum_functions(enum: Enum) -> list[CFunction]:
    own, table = names.type_name(enum), names.descriptor(enum.union or enum)
    functions = [
        CFunction(
            "const char *",
            f"{own}_name",
            [f"{own} v"],
            [f"return shapec_enum_name_(&{table}, (int32_t)v);"],
        ),
        CFunction(
            "shapec_status",
            f"{own}_parse",
            [f"{own} *out", "shapec_str name"],
            [f"return shapec_enum_parse_(&{table}, out, name);"],
            nodiscard=True,
        ),
    ]
    if not enum.union:
        body = _is_member(enum)
        functions.append(CFunction("bool", f"{own}_is_member_", [f"{own} v"], body, public=False))
    return functions


def _is_member(enum: Enum) -> list[str]:
    members = sorted(enum.members.values(), key=lambda member: member.value)
    low, high = members[0].value, members[-1].value
    labels = [names.enumerator(enum, member) for member in members]
    if len(labels) == 1:
        return [f"return v == {labels[0]};"]
    if high - low + 1 != len(members) or low == I32.low or high == I32.high:
        cases = [f"case {label}:" for label in labels]
        return ["switch (v) {", *cases, "    return true;", "default:", "    return false;", "}"]
    if low == 0:
        return [f"return (uint32_t)v <= (uint32_t){labels[-1]};"]
    return [f"return v >= {labels[0]} && v <= {labels[-1]};"]
