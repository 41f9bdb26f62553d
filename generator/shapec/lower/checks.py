"""The statements that hold a value to its field's constraints.

Each takes `at`, the place that an error names, such as `SHAPEC_FIELD("x")`. Without one, as in a
setter, a failure returns its bare status.
"""

from __future__ import annotations

from functools import cache

from shapec.evaluate.dump import dump_type
from shapec.exhaustive import assert_never
from shapec.lower import limits, literals, names, storage
from shapec.lower.check_tree import Block, Check, Refusal, Validation, guarded, only_if
from shapec.lower.traversal import is_deep
from shapec.model.types import (
    BOOL,
    BYTES,
    CSTRING,
    DIM,
    U32,
    U64,
    USIZE,
    Bool,
    Compound,
    Dim,
    Enum,
    Field,
    Float,
    Integer,
    Item,
    Length,
    Number,
    Pointer,
    Struct,
    Text,
    Type,
    Union,
    Void,
    is_flags,
)

_LONGEST_UNROLLED = 8
_LONGEST_CHAIN = 3  # of comparisons; a switch reads better and compiles sooner

# The runtime compares floats by their bits, so that NaN fails even under -ffast-math.
_FLOAT_TESTS = {"<": "lt", "<=": "le", ">=": "ge", ">": "gt"}

HERE = "SHAPEC_HERE"


@cache
def can_be_invalid(type: Compound) -> bool:
    """Whether T_validate has anything to do."""
    if isinstance(type, Union) or type.invariants or is_deep(type):
        return True
    return any(check_field(field, "v->") for field in type.fields.values())


def field_place(name: str) -> str:
    return f"SHAPEC_FIELD({literals.message(name)})"


def _failure(at: str, fault: str, details: str) -> str:
    return f"SHAPEC_FAIL_{fault}(err, {at}{details})" if at else f"SHAPEC_{limits.status_of(fault)}"


def _refuse(test: str, at: str, fault: str, details: str = "") -> list[Check]:
    return [Refusal(test, _failure(at, fault, details))]


# ---- One value -----------------------------------------------------------------------------------


def is_any_number(item: Item) -> bool:
    """Most items are, and they need no check."""
    return not (item.min or item.max or item.one_of) and isinstance(
        item.type, (Integer, Float, Bool)
    )


def check_item(item: Item, path: str, at: str = "", depth: str = "") -> list[Check]:
    """Checks the value at `path`, which is `*name` for a struct that is passed by pointer."""
    return check_not_null(item, path, at) + check_present(item, path, at, depth)


def check_not_null(item: Item, path: str, at: str) -> list[Check]:
    if item.type is CSTRING and not item.length.capacity:
        return _refuse(f"!{path}", at, "ABSENT")
    return _refuse(f"!{path}", at, "NULL") if item.pointer else []


def check_present(item: Item, path: str, at: str = "", depth: str = "") -> list[Check]:
    """As `check_item`, where a pointer is known not to be NULL."""
    found: list[Check] = []
    match type := item.type:
        case Integer():
            path = storage.scalar(item, path) if item.foreign else path
        case Float() | Bool() | Pointer() | Void():
            pass
        case Enum():
            path = storage.scalar(item, path)
            if at or not _narrows(item):
                found += _check_enum(type, path, at)
        case Text():
            return _check_text(item, storage.text_span(item, path), at)
        case Struct() | Union():
            return _check_compound(item, type, storage.address(item, path), at, depth)
        case Dim():
            found += _refuse(f"!shapec_dim_valid({path})", at, "DIM", f", {path}")
        case _:
            assert_never(type)
    if type is USIZE:
        bounds = [bound.value for bound in (item.min, item.max) if bound]
        if max([0, *bounds, *(item.one_of or ())]) >= U32.high:
            path = f"shapec_count_({path})"
    if item.min or item.max:
        found += _check_bounds(item, path, at)
    if item.one_of is not None and _narrows(item):
        allowed = [literals.operand(type, value) for value in item.one_of]
        form = f"!shapec_{type.name}_eq({{}}, {{}})" if isinstance(type, Float) else "{} != {}"
        tests = [form.format(path, value) for value in allowed]
        tests[:0] = [f"shapec_dim_known({path})"] if type is DIM else []
        refusal = _refuse_unlisted(item, tests, at, operand(type, path))
        if (
            len(allowed) > _LONGEST_CHAIN
            and isinstance(type, (Integer, Enum))
            and not is_flags(type)
        ):
            cases = [f"case {value}:" for value in allowed]
            otherwise = f"    return {refusal.failure};"
            return [*found, f"switch ({path}) {{", *cases, "    break;", "default:", otherwise, "}"]
        found.append(refusal)
    return found


def _check_enum(enum: Enum, path: str, at: str) -> list[Check]:
    if enum.is_flags:
        if enum.base and not enum.base.signed and enum.all_bits() == enum.base.high:
            return []
        width = enum.base.bits if enum.base and enum.base.signed else 64
        unnamed = f"(uint{width}_t){path} & ~UINT64_C({enum.all_bits():#x})"
        return _refuse(unnamed, at, "FLAGS", f", {unnamed}")
    test = f"!{names.method(enum, 'is_member_')}({path})"
    if enum.base:
        return _refuse(test, at, "MEMBER", f", {limits.number_kind(enum.base)}, {path}")
    return _refuse(test, at, "ENUM", f", {path}")


def _narrows(item: Item) -> bool:
    """Whether `one_of` leaves out a value of the type."""
    if item.one_of is None:
        return False
    if isinstance(item.type, Enum):
        return item.type.is_flags or len(item.one_of) < len(item.type.members)
    return item.type is not BOOL or len(item.one_of) < 2


def operand(type: Type, path: str) -> str:
    if isinstance(type, Enum):
        if type.is_flags:
            return operand(U64, path)
        return f'SHAPEC_MEMBER("", {storage.member_name(type, path)})'
    return f'SHAPEC_{"BOOL" if type is BOOL else limits.number_kind(type)}("", {path})'


def _check_bounds(item: Item, path: str, at: str) -> list[Refusal]:
    type, found = item.type, []
    for limit in limits.of_value(item):
        fault, test = limit.fault, f"{path} {limit.breaks} {limit.text}"
        if not isinstance(type, (Integer, Dim)):
            test = f"!shapec_{type.name}_{_FLOAT_TESTS[limit.holds]}({path}, {limit.text})"
        elif (fault, limit.number.value) in (("MIN", type.low), ("MAX", type.high)):
            continue
        elif type is DIM and fault in ("MIN", "ABOVE"):
            test = f"shapec_dim_known({path}) && {test}"
        found.append(Refusal(test, _failure(at, fault, at and f", {limit.details(path)}")))
    if len(found) == 2 and not at and type is not DIM:  # with no error to word, one test will do
        return [Refusal(f"{found[0].test} || {found[1].test}", found[0].failure)]
    return found


def choices(item: Item) -> str:
    """`one_of` as a string literal for a message."""
    return literals.message(f"[{', '.join(dump_type(item.type, v) for v in item.one_of or ())}]")


def _refuse_unlisted(item: Item, tests: list[str], at: str, operand: str) -> Refusal:
    details = f", {choices(item)}, {operand}" if at else ""
    return Refusal(" && ".join(tests), _failure(at, "ONE_OF", details))


def _check_text(item: Item, text: storage.Span, at: str) -> list[Check]:
    found = check_length(item.length, text.count, at)
    if item.length.capacity and item.type is not CSTRING:
        found += _refuse(f"{text.items}[{text.count}] != 0", at, "END")
    if item.type is not BYTES and (at or item.one_of is None):
        found += _refuse(f"!shapec_is_utf8_({text.items}, {text.count})", at, "UTF8")
    if item.one_of is not None:
        tests = [_differs(text, allowed) for allowed in item.one_of]
        shown = f'SHAPEC_TEXT("", {text.items}, {text.count})'
        found.append(_refuse_unlisted(item, tests, at, shown))
    return found


def _differs(text: storage.Span, data: bytes) -> str:
    step = literals.LONGEST_STRING
    if len(data) <= step:
        literal = literals.string(data)
        return f"!shapec_text_equal_({text.items}, {text.count}, {literal}, {len(data)})"
    parts = [(start, data[start : start + step]) for start in range(0, len(data), step)]
    tests = [f"shapec_same_({text.items} + {i}, {literals.string(p)}, {len(p)})" for i, p in parts]
    return f"!({text.count} == {len(data)} && {' && '.join(tests)})"


def _check_compound(item: Item, type: Compound, pointer: str, at: str, depth: str) -> list[Check]:
    if not can_be_invalid(type):
        return []
    err = "err" if at else "NULL"
    if depth and is_deep(item.type):
        call = f"{names.method(item.type, 'validate_')}({pointer}, {depth}, {err})"
    else:
        call = f"{names.method(item.type, 'validate')}({pointer}, {err})"
    result = f"SHAPEC_FAIL_AT(err, {at}, status)" if at and at != HERE else "status"
    return [Validation(call, result)]


# ---- Lengths -------------------------------------------------------------------------------------


def compared(count: str, operator: str, limit: Number) -> str:
    """Where size_t has 32 bits, compilers warn of a limit that it cannot pass."""
    wide = f"shapec_count_({count})" if limit.value >= U32.high else count
    return f"{wide} {operator} {literals.length(limit)}"


def check_length(length: Length, count: str, at: str = "") -> list[Check]:
    """Checks a size_t against all but a count field."""
    found = []
    for limit in limits.of_length(length):
        if (limit.fault, limit.number.value) not in (("MIN_SIZE", 0), ("MAX_SIZE", U64.high)):
            test = compared(count, limit.breaks, limit.number)
            found += _refuse(test, at, limit.fault, at and f", {limit.details(count)}")
    return found


def check_count(
    field: Field, count: str, at: str = "", *, is_size: bool = False, is_passed: bool = False
) -> list[Check]:
    """Checks a count field's value, which has the field's type unless it `is_size`, a size_t."""
    item = storage.as_argument(field.item) if is_passed else field.item
    field_type = item.type
    assert isinstance(field_type, Integer)
    most, found = item.max or Number(field_type.high), []
    if is_size:
        item = item._replace(type=USIZE, foreign=False)
    if most.value < (U64.high if is_size else field_type.high):
        limit, value = limits.room(most), storage.scalar(item, count)
        test = compared(value, ">", most) if item.type is USIZE else f"{value} > {limit.text}"
        found += _refuse(test, at, limit.fault, f", {limit.details(value)}")
    return found + check_item(item._replace(max=None), count, at)


def check_shared(count: str, field: Field, base: str, at: str = "") -> list[Check]:
    """Checks a size_t against the count field of the list `field`."""
    shared = storage.span(field, base).count
    return _refuse(f"{count} != {shared}", at, "SIZE", f", {count}, {shared}")


# ---- Whole fields and arguments ------------------------------------------------------------------


def check_elements(
    field: Field,
    item: Item,
    span: storage.Span,
    name: str | None,
    depth: str = "",
    i: str = "i",
    *,
    is_argument: bool = False,
) -> list[Check]:
    """Checks each element or entry. With a `name` for errors, a map's order is checked too."""
    if field.container == "list" and is_any_number(item):
        return []
    element = f"{span.items}[{i}]"
    label = "" if name is None else literals.message(name)
    if field.container == "map":
        at = label and f"SHAPEC_ENTRY({label}, key)"
        body: list[Check] = []
        if at:
            before = f"{span.items}[{i} - 1].key"
            body += [f"const shapec_str key = {element}.key;", ""]
            body += _refuse("!shapec_is_utf8_(key.data, key.size)", at, "UTF8")
            body += _refuse(f"{i} > 0 && shapec_str_compare({before}, key) >= 0", at, "ORDER")
        body += check_item(item, f"{element}.value", at, depth)
    else:
        at = label and f"SHAPEC_ITEM({label}, {i})"
        body = _check_text_view(item, element, at) if is_argument else []
        body += check_item(item, element, at, depth)
    if not body:
        return []
    loop = Block(f"for (size_t {i} = 0; {i} < {span.count}; {i}++)", body)
    room = field.length.capacity
    is_short = label and room and 1 < room.value <= _LONGEST_UNROLLED
    is_tiny = is_short and len(body) == 1 and isinstance(item.type, (Integer, Dim))
    return ["SHAPEC_UNROLL_ARRAY", loop] if is_tiny else [loop]


def check_view(field: Field, span: storage.Span, at: str = "") -> list[Check]:
    """That a bare pointer points to something, if its count says that it does."""
    return _check_span(span, Length(), at) if field.storage == "counted_view" else []


def _check_span(span: storage.Span, length: Length, at: str) -> list[Check]:
    """That NULL comes with a count of 0. The count is known to be within `length`."""
    least = length.size or length.min
    is_empty = "" if least and least.value else f" && {span.count} > 0"
    return _refuse(f"!{span.items}{is_empty}", at, "NULL")


def _check_text_view(item: Item, path: str, at: str) -> list[Check]:
    if not isinstance(item.type, Text) or item.type is CSTRING or item.length.capacity:
        return []
    return _check_span(storage.text_span(item, path), Length(), at)


def check_field(field: Field, base: str, depth: str = "") -> list[Check]:
    """Checks a stored field or variant, at `depth`. A list's count field must be checked first."""
    item = field.item
    if not field.container and is_any_number(item):
        return []
    at = field_place(field.name)
    path = storage.path_of(field, base)
    if field.counted:
        return check_count(field, path, at)
    if not field.container:
        found = (check_present if field.null_if_absent else check_item)(item, path, at, depth)
    else:
        span, length = storage.span(field, base), field.length
        found = [] if length.size and length.capacity else check_length(length, span.count, at)
        if not field.optional:
            found += check_view(field, span, at)
        found += check_elements(field, item, span, field.name, depth)
    if found and field.optional:
        return only_if(storage.presence(field, base), found)
    return found


def check_argument(param: Field, name: str, count: str, i: str = "i") -> list[Check]:
    """Checks an argument of a public function. `i` names a loop's variable."""
    at, item = field_place(param.name), storage.as_argument(param.item)
    if param.container:
        span = storage.Span(name, count)
        found = check_length(param.length, count, at)
        found += [] if param.optional else _check_span(span, param.length, at)
        found += check_elements(param, param.item, span, param.name, "", i, is_argument=True)
    elif param.optional:
        path = name if param.item.type is CSTRING else f"*{name}"
        found = _check_text_view(item, path, at) + check_present(item, path, at)
    else:
        return _check_text_view(item, name, at) + check_passed(item, name, at)
    return guarded(name, found) if param.optional else found


def check_passed(item: Item, name: str, at: str = "") -> list[Check]:
    """Checks one value that is passed as `storage.value_param` declares it."""
    by_pointer = isinstance(item.type, Compound) and not item.pointer
    return check_item(storage.as_argument(item), f"*{name}" if by_pointer else name, at)
