"""T_equal and T_hash, side by side, since each must heed just what the other does."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from shapec.lower import checks, names, storage, traversal
from shapec.lower.cfunction import CFunction, block
from shapec.lower.traversal import Fields, depth_within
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

_VARIABLES = ("a", "b", "i", "count", "depth", "hash", "part")


class _Lengths:
    """Names the clamped length of an inline list, once for all the lists that share it.

    Count fields are heeded only through their lists, so they play no part if those are absent.
    """

    def __init__(self, type: Compound) -> None:
        self._scope = names.Scope(type.schema, _VARIABLES)
        self._is_union = isinstance(type, Union)
        self._known: dict[str, str] = {}  # by the count as it is stored
        self.declarations: list[str] = []  # for the top of the function

    def is_known(self, span: storage.Span) -> bool:
        return span.count in self._known

    def of(self, field: Field, span: storage.Span) -> tuple[str, list[str]]:
        """The length; and its declaration, if it may be read only where the list is present."""
        if not span.capacity or span.count in self._known:
            return self._known.get(span.count, span.count), []
        if field.optional or self._is_union:
            return "count", [f"const size_t count = {span.clamped()};", ""]
        counter = field.length.count_field
        name = self._scope.plain(names.word(counter)) if counter else ""
        name = self._known[span.count] = name or self._scope.fresh(f"{names.word(field)}_count")
        self.declarations.append(f"const size_t {name} = {span.clamped()};")
        return name, []


def _is_block(field: Field) -> bool:
    """Whether a list can be treated as bytes: it has no padding or NaN in it."""
    type = field.item.type
    is_whole = isinstance(type, (Integer, Dim, Enum)) or type is BOOL
    return is_whole and field.container == "list"


def _holds_nothing(type: Compound) -> bool:
    return all(variant.item.type is VOID for variant in type.fields.values())


def _walker(type: Compound, verb: str, arguments: str, depth: str) -> str:
    if depth:
        return f"{names.method(type, verb)}_({arguments}, {depth})"
    return f"{names.method(type, verb)}({arguments})"


def _walks(
    type: Compound,
    returns: str,
    verb: str,
    params: list[str],
    doc: str,
    *,
    whole: Callable[[list[str]], list[str]],
    part: Callable[[Fields], list[str]],
) -> list[CFunction]:
    """The public function, after its parts and, for a deep type, the one that counts depth.

    `whole` gives the body, from the calls of the parts if there are any.
    """
    name, linkage = names.method(type, verb), traversal.linkage_of(type)
    is_deep = checks.is_deep(type)
    is_split = traversal.is_split(type) and not _holds_nothing(type)
    counting = [*params, "unsigned depth"] if is_deep else params
    parts = traversal.parts(type, returns, verb, counting, part) if is_split else {}
    body = whole(list(parts))
    public = CFunction(returns, name, params, body, linkage, doc=[doc] * (linkage == "extern"))
    if not is_deep:
        return [*parts.values(), public]
    public.body = [f"return {name}_({', '.join(param[-1] for param in params)}, 0);"]
    walk = CFunction(returns, f"{name}_", counting, body, "extern", public=False)
    return [*parts.values(), walk, public]


# ---- Equality ------------------------------------------------------------------------------------

_Test = tuple[str, str]  # what holds if the two are the same, and what holds if they differ
_Step = _Test | list[str]  # or statements that return false on a difference


def _operator(a: str, b: str) -> _Test:
    return f"{a} == {b}", f"{a} != {b}"


def _call(call: str) -> _Test:
    return call, f"!{call}"


def _same_item(item: Item, a: str, b: str, depth: str) -> _Test:
    type = item.type
    if isinstance(type, Compound):
        call = _walker(
            type, "equal", f"{storage.address(item, a)}, {storage.address(item, b)}", depth
        )
        return _call(f"({a} && {b} ? {call} : {a} == {b})" if item.pointer else call)
    if isinstance(type, Float):
        return _operator(f"shapec_{type.name}_bits_({a})", f"shapec_{type.name}_bits_({b})")
    if not isinstance(type, Text):
        return _operator(a, b)
    if not names.is_inline_text(item):
        return _call(f"{names.type_name(type)}_equal({a}, {b})")
    x, y = storage.text_span(item, a), storage.text_span(item, b)
    return _call(f"shapec_text_equal_({x.items}, {x.clamped()}, {y.items}, {y.clamped()})")


def _same_field(field: Field, a: str, b: str, depth: str, lengths: _Lengths) -> list[_Step]:
    item = field.item
    if not field.container:
        member = names.member(field)
        return [_same_item(item, a + member, b + member, depth)]

    left, right = storage.span(field, a), storage.span(field, b)
    is_fixed = left.count == right.count
    is_compared = is_fixed or lengths.is_known(left)
    count, declaration = lengths.of(field, left)
    steps: list[_Step] = [declaration] if declaration else []
    if not is_compared:
        steps.append(_operator(count, right.clamped()))
    if _is_block(field) and not is_fixed:  # a loop of fixed length does better, as it is unrolled
        size = f"{count} * sizeof *{left.items}"
        return [*steps, _call(f"shapec_same_({left.items}, {right.items}, {size})")]
    x, y = f"{left.items}[i]", f"{right.items}[i]"
    if field.container == "map":
        keys = _call(f"shapec_str_equal({x}.key, {y}.key)")
        inner: list[_Step] = [keys, _same_item(item, f"{x}.value", f"{y}.value", depth)]
    else:
        inner = [_same_item(item, x, y, depth)]
    return [*steps, block(f"for (size_t i = 0; i < {count}; i++)", _statements(inner))]


def _statements(steps: list[_Step]) -> list[str]:
    lines: list[str] = []
    for step in steps:
        lines += [f"if ({step[1]})", "    return false;"] if isinstance(step, tuple) else step
    return lines


def _verdict(steps: list[_Step]) -> list[str]:
    """Statements that return whether all steps pass. The last tests are one conjunction."""
    tests: list[str] = []
    while steps and isinstance(last := steps[-1], tuple):
        tests.append(last[0])
        steps.pop()
    if len(tests) == 1 and tests[0][0] == "(":  # bracketed only to stand beside others
        tests = [tests[0][1:-1]]
    conjunction = " &&\n       ".join(reversed(tests)) or "true"
    return _statements(steps) + f"return {conjunction};".split("\n")


def _same_fields(type: Compound, fields: Fields) -> list[str]:
    lengths = _Lengths(type)
    if isinstance(type, Union):

        def case(variant: Field) -> list[str]:
            depth = depth_within(type, variant)
            return _verdict(_same_field(variant, "a->as.", "b->as.", depth, lengths))

        return traversal.switch(type, fields, "a", case, idle="return true;")

    steps: list[_Step] = []
    for field in fields:
        if field.counted:
            continue
        parts = _same_field(field, "a->", "b->", depth_within(type, field), lengths)
        if field.optional:
            flag = names.has_member(field)
            steps.append(_operator(f"a->{flag}", f"b->{flag}"))
            if len(parts) == 1 and isinstance(test := parts[0], tuple):
                parts = [(f"(!a->{flag} || {test[0]})", f"a->{flag} && {test[1]}")]
            else:
                parts = [block(f"if (a->{flag})", _statements(parts))]
        steps += parts
    if not steps:
        return []
    return (
        [*lengths.declarations, "", *_verdict(steps)] if lengths.declarations else _verdict(steps)
    )


def _same(type: Compound, calls: list[str]) -> list[str]:
    guard = traversal.depth_guard(type, "a", "false") if checks.is_deep(type) else []
    if not isinstance(type, Union):
        if calls:
            return guard + _verdict([_call(call) for call in calls])
        body = _same_fields(type, type.fields.values()) or ["(void)a;", "(void)b;", "return true;"]
        return guard + body
    if _holds_nothing(type):
        return ["return a->kind == b->kind;"]
    if calls:
        cases = traversal.dispatch("a", [[f"return {call};"] for call in calls], "return true;")
    else:
        cases = _same_fields(type, type.fields.values())
    return [*guard, "if (a->kind != b->kind)", "    return false;", *cases]


def equal(type: Compound) -> list[CFunction]:
    own = names.type_name(type)
    return _walks(
        type,
        "bool",
        "equal",
        [f"const {own} *a", f"const {own} *b"],
        "Whether the two are the same, part for part.",
        whole=partial(_same, type),
        part=partial(_same_fields, type),
    )


# ---- Hashes --------------------------------------------------------------------------------------


def _mix(value: str) -> str:
    return f"hash = shapec_hash_(hash, {value});"


def _mix_hash(call: str, *, is_deep: bool) -> list[str]:
    """Takes in the hash of something within, which is 0 if that is too deep."""
    if is_deep:
        return [f"part = {call};", "if (!part)", "    return 0;", _mix("part")]
    return [_mix(call)]


def _hash_item(item: Item, path: str, depth: str) -> list[str]:
    type = item.type
    if isinstance(type, Compound):
        call = _walker(type, "hash", storage.address(item, path), depth)
        lines = _mix_hash(call, is_deep=bool(depth))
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


def _hash_field(field: Field, base: str, depth: str, lengths: _Lengths) -> list[str]:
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
    is_mixed = lengths.is_known(span) or (field.length.size and field.length.capacity)
    count, declaration = lengths.of(field, span)
    loop = block(f"for (size_t i = 0; i < {count}; i++)", inner)
    return loop if is_mixed else [*declaration, _mix(count), *loop]


def _hash_body(lines: list[str], lengths: list[str], *, nests: bool) -> list[str]:
    variables = [*lengths, "uint64_t hash = SHAPEC_HASH_SEED;", *["uint64_t part;"] * nests]
    return [*variables, "", *lines, "return shapec_hash_end_(hash);"]


def _hash_fields(type: Compound, fields: Fields, guard: Sequence[str] = ()) -> list[str]:
    lengths = _Lengths(type)
    if isinstance(type, Union):

        def case(variant: Field) -> list[str]:
            return _hash_field(variant, "v->as.", depth_within(type, variant), lengths)

        lines = [_mix("(uint32_t)v->kind")]
        lines += [] if _holds_nothing(type) else traversal.switch(type, fields, "v", case)
    else:
        lines = [] if fields else ["(void)v;"]
        for field in fields:
            if field.counted:
                continue
            part = _hash_field(field, "v->", depth_within(type, field), lengths)
            if field.optional:
                flag = f"v->{names.has_member(field)}"
                part = [_mix(flag), *block(f"if ({flag})", part)]
            lines += part
    nests = any(checks.is_deep(field.item.type) for field in fields)
    return _hash_body([*guard, *lines], lengths.declarations, nests=nests)


def _hash(type: Compound, calls: list[str]) -> list[str]:
    is_deep = checks.is_deep(type)
    guard = traversal.depth_guard(type, "v", "0") if is_deep else []
    if not calls:
        return _hash_fields(type, type.fields.values(), guard)
    if isinstance(type, Union):
        cases = [[f"return {call};"] for call in calls]
        return guard + traversal.dispatch("v", cases, "return SHAPEC_HASH_SEED;")
    lines = [line for call in calls for line in _mix_hash(call, is_deep=is_deep)]
    return _hash_body(guard + lines, [], nests=is_deep)


def hash_of(type: Compound) -> list[CFunction]:
    return _walks(
        type,
        "uint64_t",
        "hash",
        [f"const {names.type_name(type)} *v"],
        "Equal values hash alike.",
        whole=partial(_hash, type),
        part=partial(_hash_fields, type),
    )
