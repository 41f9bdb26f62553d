"""T_make, the checked constructor of a read-only struct."""

from __future__ import annotations

from shapec.lower import checks, names, storage
from shapec.lower.accessors import OK, store, store_items
from shapec.lower.cfunction import OUTPUT, CFunction, block
from shapec.model.types import Compound, Field, Struct


def make(struct: Struct) -> CFunction:
    own = names.type_name(struct)
    scope = names.Scope(struct.schema)
    given = scope.params([field for field in struct.fields.values() if not field.counted])
    made = scope.fresh("made")
    params, body = [f"{own} *out"], [f"{own} {made} = {names.init_macro(struct)};", ""]

    for field, (name, count) in given.items():
        item, at = field.item, checks.field_place(field.name)
        declared = storage.params(field, name, count)
        if field.container:
            lines = _make_items(field, f"{made}.", name, count)
            if field.container == "map":
                declared[0] = f"{names.entry_type(struct, field)} *{name}"
        else:
            value = name
            if field.optional and not isinstance(item.type, Compound):
                declared, value = [storage.nullable_param(item, name)], f"*{name}"
            size = storage.text_span(item, value).count
            lines = checks.check_length(item.length, size, at) if item.length.capacity else []
            lines += store(item, storage.path_of(field, f"{made}."), value)
        if field.optional:
            lines = block(f"if ({name})", [*lines, f"{made}.{names.has_member(field)} = true;"])
        params += declared
        body += lines

    can_fail = checks.can_be_invalid(struct)
    if can_fail:
        validate = f"{names.method(struct, 'validate')}(&{made}, err)"
        body += [
            "",
            f"const shapec_status status = {validate};",
            "if (status)",
            "    return status;",
        ]
    elif any("SHAPEC_FAIL" in line for line in body):
        can_fail = True
    else:
        body.insert(2, "(void)err;")
    absent = " Pass NULL for an optional field that is absent." * any(f.optional for f in given)
    return CFunction(
        "shapec_status",
        f"{own}_make",
        [*params, "shapec_error *err"],
        [*[OUTPUT] * can_fail, *body, f"*out = {made};", OK],
        doc=[f"Makes a value, if it is valid.{absent}" if can_fail else f"Makes a value.{absent}"],
        nodiscard=can_fail,
    )


def _make_items(field: Field, base: str, items: str, count: str) -> list[str]:
    at, counter = checks.field_place(field.name), field.length.count_field
    lines = checks.check_length(field.length, count, at)
    if field.container == "map":
        # A repeated key is left for validation to name.
        lines.append(f"(void)shapec_map_sort_({items}, {count}, sizeof *{items});")
    if counter:
        shared = storage.path_of(counter, base)
        earlier = counter.counted[: counter.counted.index(field)]
        lines += checks.check_count(counter, count, at, is_size=True)
        if any(not other.optional for other in earlier):
            return (
                lines
                + checks.check_shared(count, shared, at)
                + store_items(field, base, items, count)
            )
        if earlier:
            any_given = " || ".join(base + names.has_member(other) for other in earlier)
            lines += checks.only_if(
                f"({any_given})" if earlier[1:] else any_given,
                checks.check_shared(count, shared, at),
            )
        lines.append(f"{shared} = ({names.value_type(counter.item)}){count};")
    return lines + store_items(field, base, items, count)
