"""T_equal and T_hash, side by side, since each must heed just what the other does."""

from __future__ import annotations

from typing import NamedTuple

from shapec.lower import checks, names, storage
from shapec.lower.decls import CFunction, block
from shapec.lower.methods import depth_guard, depth_within, linkage_of, switch
from shapec.model.types import (
    BOOL,
    VOID,
    Compound,
    Dim,
    Enum,
    Field,
    Float,
    Integer,
    Item,
    Text,
    Union,
)


def _compared_fields(struct: Compound) -> list[Field]:
    """All but count fields: a count is its lists' length, and plays no part if they are absent."""
    return [field for field in struct.fields.values() if not field.counted]


def _is_block(field: Field) -> bool:
    """Whether a list can be treated as bytes: it has no padding or NaN in it."""
    type = field.item.type
    is_whole = isinstance(type, Integer | Dim | Enum) or type is BOOL
    return is_whole and field.container == "list"


def _walker(type: Compound, verb: str, arguments: str, depth: str) -> str:
    if depth and checks.is_deep(type):
        return f"{names.method(type, verb)}_({arguments}, {depth})"
    return f"{names.method(type, verb)}({arguments})"


# ---- Equality ------------------------------------------------------------------------------------


class _Test(NamedTuple):
    same: str
    differs: str


_Step = _Test | list[str]  # or statements that return false on a difference


def _operator(a: str, b: str) -> _Test:
    return _Test(f"{a} == {b}", f"{a} != {b}")


def _call(call: str) -> _Test:
    return _Test(call, f"!{call}")


def _same_item(item: Item, a: str, b: str, depth: str) -> _Test:
    type = item.type
    if isinstance(type, Compound):
        call = _walker(
            type, "equal", f"{storage.address(item, a)}, {storage.address(item, b)}", depth
        )
        return _call(f"({a} && {b} ? {call} : {a} == {b})" if item.pointer else call)
    if isinstance(type, Float):
        return _operator(f"shapec_{type.name}_bits_({a})", f"shapec_{type.name}_bits_({b})")
    if isinstance(type, Text):
        verb = f"{names.type_name(type)}_equal"
        return _call(f"{verb}({storage.text_view(item, a)}, {storage.text_view(item, b)})")
    return _operator(a, b)


def _same_field(field: Field, a: str, b: str, depth: str) -> list[_Step]:
    item = field.item
    if not field.container:
        return [_same_item(item, storage.path_of(field, a), storage.path_of(field, b), depth)]

    left, right = storage.span(field, a), storage.span(field, b)
    steps: list[_Step] = []
    if left.count != right.count:
        steps.append(_operator(left.clamped(), right.clamped()))
    if steps and _is_block(field):  # a loop of fixed length does better, since it is unrolled
        size = f"{left.clamped()} * sizeof *{left.items}"
        return [*steps, _call(f"shapec_same_({left.items}, {right.items}, {size})")]
    x, y = f"{left.items}[i]", f"{right.items}[i]"
    if field.container == "map":
        keys = _call(f"shapec_str_equal({x}.key, {y}.key)")
        inner: list[_Step] = [keys, _same_item(item, f"{x}.value", f"{y}.value", depth)]
    else:
        inner = [_same_item(item, x, y, depth)]
    return [*steps, block(f"for (size_t i = 0; i < {left.clamped()}; i++)", _statements(inner))]


def _statements(steps: list[_Step]) -> list[str]:
    lines: list[str] = []
    for step in steps:
        lines += [f"if ({step.differs})", "    return false;"] if isinstance(step, _Test) else step
    return lines


def _verdict(steps: list[_Step]) -> list[str]:
    """Statements that return whether all steps pass. The last tests are one conjunction."""
    tests: list[str] = []
    while steps and isinstance(last := steps[-1], _Test):
        tests.insert(0, last.same)
        steps.pop()
    conjunction = " &&\n       ".join(tests) or "true"
    return _statements(steps) + f"return {conjunction};".split("\n")


def _same_struct(struct: Compound) -> list[str]:
    steps: list[_Step] = []
    for field in _compared_fields(struct):
        parts = _same_field(field, "a->", "b->", depth_within(struct, field))
        if field.optional:
            flag = names.has_member(field)
            steps.append(_operator(f"a->{flag}", f"b->{flag}"))
            if len(parts) == 1 and isinstance(test := parts[0], _Test):
                parts = [_Test(f"(!a->{flag} || {test.same})", f"a->{flag} && {test.differs}")]
            else:
                parts = [block(f"if (a->{flag})", _statements(parts))]
        steps += parts
    return _verdict(steps) if steps else ["(void)a;", "(void)b;", "return true;"]


def _same_union(union: Union) -> list[str]:
    if all(variant.item.type is VOID for variant in union.fields.values()):
        return ["return a->kind == b->kind;"]

    def case(variant: Field) -> list[str]:
        return _verdict(_same_field(variant, "a->as.", "b->as.", depth_within(union, variant)))

    cases = switch(union, "a", case, [])
    return ["if (a->kind != b->kind)", "    return false;", *cases, "return true;"]


def equal(type: Compound) -> list[CFunction]:
    body = _same_union(type) if isinstance(type, Union) else _same_struct(type)
    own = names.type_name(type)
    params = [f"const {own} *a", f"const {own} *b"]
    doc = "Whether the two are the same, part for part."
    if checks.is_deep(type):
        body = depth_guard(type, "a", "false") + body
    return _walks(type, "bool", "equal", params, body, doc)


# ---- Hashes --------------------------------------------------------------------------------------


def _mix(value: str) -> str:
    return f"hash = shapec_hash_(hash, {value});"


def _hash_item(item: Item, path: str, depth: str) -> list[str]:
    type = item.type
    if isinstance(type, Compound):
        call = _walker(type, "hash", storage.address(item, path), depth)
        lines = [_mix(call)]
        if checks.is_deep(type):
            lines = [f"part = {call};", "if (!part)", "    return 0;", _mix("part")]
        return block(f"if ({path})", lines) if item.pointer else lines
    if isinstance(type, Text):
        text = storage.text_span(item, path)
        return [f"hash = shapec_hash_bytes_(hash, {text.items}, {text.clamped()});"]
    if isinstance(type, Float):
        return [_mix(f"shapec_{type.name}_bits_({path})")]
    is_unsigned = type is BOOL or (isinstance(type, Integer) and not type.signed)
    return [_mix(path if is_unsigned else f"({_unsigned(item)}){path}")]


def _unsigned(item: Item) -> str:
    """An enum may be signed in C++ and not in C, and both must give one hash."""
    return "uint32_t" if isinstance(item.type, Enum) else "uint64_t"


def _hash_field(field: Field, base: str, depth: str) -> list[str]:
    if not field.container:
        return _hash_item(field.item, storage.path_of(field, base), depth)
    span = storage.span(field, base)
    if _is_block(field) and not field.length.capacity:
        return [
            f"hash = shapec_hash_bytes_(hash, {span.items}, {span.count} * sizeof *{span.items});"
        ]
    element = f"{span.items}[i]"
    if field.container == "map":
        inner = [f"hash = shapec_hash_bytes_(hash, {element}.key.data, {element}.key.size);"]
        inner += _hash_item(field.item, f"{element}.value", depth)
    else:
        inner = _hash_item(field.item, element, depth)
    loop = block(f"for (size_t i = 0; i < {span.clamped()}; i++)", inner)
    return loop if field.length.size and field.length.capacity else [_mix(span.clamped()), *loop]


def hash_of(type: Compound) -> list[CFunction]:
    if isinstance(type, Union):
        lines = [_mix("(uint32_t)v->kind")]
        if any(variant.item.type is not VOID for variant in type.fields.values()):
            lines += switch(
                type, "v", lambda f: _hash_field(f, "v->as.", depth_within(type, f)), []
            )
    else:
        lines = [] if type.fields else ["(void)v;"]
        for field in _compared_fields(type):
            part = _hash_field(field, "v->", depth_within(type, field))
            if field.optional:
                flag = f"v->{names.has_member(field)}"
                part = [_mix(flag), *block(f"if ({flag})", part)]
            lines += part

    start = ["uint64_t hash = SHAPEC_HASH_SEED;", ""]
    if checks.is_deep(type):
        if any(checks.is_deep(field.item.type) for field in type.fields.values()):
            start.insert(1, "uint64_t part;")
        start += depth_guard(type, "v", "0")
    body = [*start, *lines, "return shapec_hash_end_(hash);"]
    params = [f"const {names.type_name(type)} *v"]
    return _walks(type, "uint64_t", "hash", params, body, "Equal values hash alike.")


def _walks(
    type: Compound, returns: str, verb: str, params: list[str], body: list[str], doc: str
) -> list[CFunction]:
    """The public function; and for a deep type, the one that counts depth."""
    name, linkage = names.method(type, verb), linkage_of(type)
    public = CFunction(returns, name, params, body, linkage, doc=[doc] * (linkage == "extern"))
    if not checks.is_deep(type):
        return [public]
    public.body = [f"return {name}_({', '.join(param[-1] for param in params)}, 0);"]
    counting = [*params, "unsigned depth"]
    return [CFunction(returns, f"{name}_", counting, body, "extern", public=False), public]
