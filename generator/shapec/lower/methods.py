"""The functions that every type has: init, validate, clone and YAML; an enum's name and parse."""

from __future__ import annotations

from shapec.lower import checks, names, traversal
from shapec.lower.cfunction import CFunction
from shapec.lower.traversal import Fields, depth_within
from shapec.model.types import I32, Compound, Enum, Field, Float, Union

_NO_SUCH_KIND = "return SHAPEC_FAIL_KIND(err, v->kind);"
_PASS_ON = ("if (status)", "    return status;")


def init(type: Compound) -> CFunction:
    own = names.type_name(type)
    body = [f"const {own} initial = {names.init_macro(type)};", "", "*v = initial;"]
    return CFunction("void", f"{own}_init", (f"{own} *v",), body)


def _check_fields(type: Compound, fields: Fields) -> list[str]:
    if isinstance(type, Union):

        def case(variant: Field) -> list[str]:
            return checks.check_field(variant, "v->as.", depth_within(type, variant))

        return traversal.switch(type, fields, "v", case, invalid=_NO_SUCH_KIND)

    lines: list[str] = []
    counts: set[Field] = set()  # each is checked once, and before its lists are walked
    for field in fields:
        count = field if field.counted else field.length.count_field
        if count and count not in counts:
            counts.add(count)
            lines += checks.check_field(count, "v->")
        if field is not count:
            lines += checks.check_field(field, "v->", depth_within(type, field))
    return lines


def _check_parts(type: Compound, params: tuple[str, ...]) -> tuple[list[CFunction], list[str]]:
    """The parts of T_validate, and the statements that call them."""

    def walk(fields: Fields) -> list[str]:
        lines = _check_fields(type, fields)
        return lines and checks.with_status([*lines, "return SHAPEC_OK;"])

    parts = traversal.parts(type, "shapec_status", "validate", params, walk)
    if isinstance(type, Union):
        cases = [[f"status = {call};", "break;"] for call in parts]
        lines = [*traversal.dispatch("v", cases, _NO_SUCH_KIND), *_PASS_ON]
    else:
        lines = [line for call in parts for line in (f"status = {call};", *_PASS_ON)]
    return list(parts.values()), lines


def validate(type: Compound) -> list[CFunction]:
    own, is_deep = names.type_name(type), checks.is_deep(type)
    value, err = f"const {own} *v", "shapec_error *err"
    params = (value, "unsigned depth", err) if is_deep else (value, err)
    if traversal.is_split(type):
        parts, lines = _check_parts(type, params)
    else:
        parts, lines = [], _check_fields(type, type.fields.values())
    can_fail = bool(lines or type.invariants) or is_deep
    lines.append(f"return {own}_invariants_(v, err);" if type.invariants else "return SHAPEC_OK;")
    if not can_fail:
        lines[:0] = ["(void)v;", "(void)err;"]

    linkage = traversal.linkage_of(type)
    doc = ["Checks each field, then each rule."] if linkage == "extern" else []
    public = CFunction(
        "shapec_status", f"{own}_validate", (value, err), (), linkage, doc=doc, nodiscard=can_fail
    )
    if not is_deep:
        public.body = checks.with_status(lines)
        return [*parts, public]
    public.body = [f"return {own}_validate_(v, 0, err);"]
    body = checks.with_status(traversal.depth_guard(type, "v", "SHAPEC_FAIL_DEPTH(err)") + lines)
    walk = CFunction("shapec_status", f"{own}_validate_", params, body, "extern", public=False)
    return [*parts, walk, public]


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
    # The printer of floats is large. Only the type's own fields decide, to keep diffs small.
    is_plain = not any(isinstance(f.item.type, (Float, Compound)) for f in type.fields.values())
    write = "shapec_to_yaml_no_float_" if is_plain else "shapec_to_yaml"
    return [
        CFunction(
            "size_t",
            f"{own}_to_yaml",
            (f"const {own} *v", "char *buf", "size_t size"),
            (f"return {write}(&{own}_descriptor, v, buf, size);",),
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
