"""Integers in C: their types, casts and exact comparisons, led by their ranges."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cache

from shapec.lower import literals, names
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder
from shapec.lower.rules.conditions import INFINITY, both, constant, either, guarded, negate, term_of
from shapec.lower.rules.operands import (
    I32_MAX,
    I64_MAX,
    LITERAL,
    U32_MAX,
    WIDE,
    Int,
    Place,
    Sum,
    Truth,
    truth,
)
from shapec.lower.rules.tree import FALSE, TRUE, Cond
from shapec.model.types import Enum, Number

SIGNED = frozenset(("int8_t", "int16_t", "int32_t", "int64_t"))
UNSIGNED = frozenset(("uint8_t", "uint16_t", "uint32_t", "uint64_t", "size_t", "uintptr_t"))
FAMILIES = {"uint64_t": "u64", "int64_t": "i64", WIDE: "wide"}  # as helpers are named
_WITHIN_INT64 = SIGNED | {"uint8_t", "uint16_t", "uint32_t"}
_BIT_OPS = ("&", "|", "^", "<<", ">>")
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


def literal(value: int, known: Cond = TRUE) -> Int:
    number = _literal(literals.integer(value), value)
    return number if known is TRUE else number._replace(known=known)


@cache
def _literal(text: str, value: int) -> Int:
    return Int(c.Literal(text), LITERAL, value, value, (value, value), meaning=value)


def number(given: Number) -> Int:
    """A literal, by the name of its constant where that macro is a plain `int`."""
    value = literal(given.value)
    if given.constant and isinstance(given.constant.value, int) and abs(given.value) <= I32_MAX:
        return value._replace(code=names.constant(given.constant))
    return value


def as_written(value: Int, text: str) -> Int:
    """A literal in hex, if the schema's `text` for it is. Its C type is that of the decimal."""
    if text[:2].lower() != "0x" or not isinstance(value.code, c.Literal) or value.low < 0:
        return value
    digits = text[2:].replace("_", "")
    code = f"0x{digits}" if digits.isalnum() else f"0x{value.low:X}"
    if value.low > I32_MAX:
        code = f"{'U' * (value.low > I64_MAX)}INT64_C({code})"
    return value._replace(code=c.Literal(code))


def member(enum: Enum, value: int) -> Int:
    text = literals.scalar(enum, value)
    code: c.Expr = text if text.isidentifier() else c.Literal(text)
    if enum.extern and not text.startswith("SHAPEC_CAST"):  # a header's constant may be of any type
        code = c.Cast(names.type_name(enum), code)
    return literal(value)._replace(code=code, enum=enum)


def member_name(enum: Enum, code: c.Expr) -> c.Expr:
    code = c.Cast(names.declared_type(enum), code) if enum.extern and enum.base else code
    return c.call(names.method(enum, "name"), code)


def exact(code: c.Expr, ctype: str, low: int, high: int, meaning: Hashable = None) -> Int:
    return Int(code, ctype, low, high, (low, high), meaning=meaning)


def dim(place: Place, low: int, high: int) -> Int:
    code, term = place.code, place.term
    test = c.call("shapec_dim_known", code)
    bounds = ((term, 0, INFINITY),), ((term, -INFINITY, -1),)
    known = c.Atom(test, c.Unary("!", test), term_of("known", term), True, *bounds)
    return Int(code, "int64_t", low, high, (-1, high), known, sentinel=True, meaning=term)


def refined(body: Builder, value: Int) -> Int:
    """`value`, narrowed by what the current scope knows."""
    facts = body.scope.facts
    if not facts.truths or (value.ctype == LITERAL and value.known is TRUE):
        return value
    known, bounds = body.simplify(value.known), facts.bounds.get(value.term)
    if not bounds and known is value.known and (known is not TRUE or value.raw == value.span):
        return value
    least, most = bounds or value.raw
    low, high = max(value.low, least), min(value.high, most)
    if low > high:
        return value._replace(known=TRUE if known is TRUE else FALSE)
    raw = (low, high) if known is TRUE else (max(value.raw[0], least), min(value.raw[1], most))
    if known is value.known and (low, high, raw) == (value.low, value.high, value.raw):
        return value
    return value._replace(low=low, high=high, raw=raw, known=known)


def named(body: Builder, value: Int, hint: str) -> Int:
    """`value` as a local, unless it is a literal or a name already."""
    if value.ctype == LITERAL or isinstance(value.code, str):
        return value
    name = body.recall(value.code)
    if not isinstance(name, str):
        name = body.constant("shapec_dim" if value.sentinel else value.ctype, hint, value.code)
        body.scope.values[value.code] = name
    if value.sentinel and value.known is not TRUE:
        return dim(Place(name, value.term), value.low, value.high)
    return value._replace(code=name, meaning=value.term)


def zeroed(body: Builder, value: Int, hint: str, otherwise: int = 0) -> Int:
    """A known integer: `value`, or `otherwise` where that is unknown."""
    value = refined(body, value)
    if value.known is TRUE:
        return value
    if value.known is FALSE:
        return literal(otherwise)
    low, high = min(value.low, otherwise), max(value.high, otherwise)
    ctype = type_for(low, high)
    code = c.Ternary(value.known, *pair(value, literal(otherwise), ctype))
    return exact(body.constant(ctype, hint, code), ctype, low, high)


# ---- Types ---------------------------------------------------------------------------------------


def fits_signed(value: Int) -> bool:
    return value.high <= I64_MAX


def type_for(low: int, high: int) -> str:
    return "uint64_t" if low >= 0 else "int64_t" if high <= I64_MAX else WIDE


def cast(value: Int, ctype: str) -> c.Expr:
    """An expression of exactly `ctype`."""
    if value.ctype == ctype:
        return value.code
    if ctype == WIDE:
        if value.low >= 0:
            return c.call("shapec_wide_u64", as_unsigned(value))
        return c.call("shapec_wide_i64", as_signed(value))
    if value.ctype == WIDE:
        bits = c.call("shapec_wide_bits", value.code)
        return bits if ctype == "uint64_t" else c.Cast(ctype, bits)
    return c.Cast(ctype, value.code)


def widens(value: Int, ctype: str) -> bool:
    """Whether C turns `value` into a `ctype` by itself, and no compiler warns."""
    if value.ctype == LITERAL:
        if ctype == "size_t":
            return 0 <= value.low <= I32_MAX
        return ctype != WIDE and (value.low >= 0 or ctype in SIGNED)
    if ctype == "uint64_t":
        return value.ctype in UNSIGNED
    if ctype == "size_t":
        return value.ctype in UNSIGNED and value.ctype != "uint64_t"
    return value.ctype == ctype or (ctype == "int64_t" and value.ctype in _WITHIN_INT64)


def converted(value: Int, ctype: str) -> c.Expr:
    """Code to assign or pass to a `ctype`, which holds `value` wherever that is known."""
    return value.code if value.enum or widens(value, ctype) else cast(value, ctype)


def pair(a: Int, b: Int, ctype: str) -> tuple[c.Expr, c.Expr]:
    """The operands of an operator, cast so that C works in `ctype`."""
    left, right = converted(a, ctype), converted(b, ctype)
    if a.enum or ctype in (a.ctype, b.ctype) or not (widens(a, ctype) and widens(b, ctype)):
        return left, right
    return (left, cast(b, ctype)) if a.ctype == LITERAL else (cast(a, ctype), right)


def as_signed(value: Int) -> c.Expr:
    return converted(value, "int64_t")


def as_unsigned(value: Int) -> c.Expr:
    return converted(value, "uint64_t")


def subscript(index: Int) -> c.Expr:
    return cast(index, "uint64_t") if index.ctype == WIDE else index.code


def as_dim(value: Int) -> c.Expr:
    if value.known is FALSE:
        return "SHAPEC_DIM_UNKNOWN"
    if value.sentinel:
        return value.code
    code = value.code if value.ctype in ("int64_t", LITERAL) else cast(value, "shapec_dim")
    return guarded(value.known, code, "SHAPEC_DIM_UNKNOWN")


# ---- Comparisons ---------------------------------------------------------------------------------


def compare(body: Builder, left: Int, op: str, right: Int) -> Truth:
    if left.ctype == LITERAL and right.ctype != LITERAL:  # as in the chain `0 <= i < n`
        left, op, right = right, MIRRORED[op], left
    left, right = refined(body, left), refined(body, right)
    holds, on_raw = _test(body, left, op, right)
    if left.known is TRUE and right.known is TRUE:
        return truth(body.simplify(holds))

    def given_known(cond: Cond) -> Cond:
        # -1 fails some comparisons by itself.
        implied = cond.proves if on_raw and isinstance(cond, c.Atom) else ()
        positive = [term for term, low, _ in implied if low >= 0]
        needed = [x.known for x in (left, right) if not (x.sentinel and x.term in positive)]
        return body.simplify(both(*needed, cond))

    return Truth(
        given_known(holds), given_known(negate(holds)), False, both(left.known, right.known)
    )


def holds(body: Builder, left: Int, op: str, right: Int | int) -> Cond:
    """Where both are known, and so related."""
    return compare(body, left, op, literal(right) if isinstance(right, int) else right).true


def _test(body: Builder, left: Int, op: str, right: Int) -> tuple[Cond, bool]:
    """The comparison for known operands, and whether it is exact for unknown ones too."""
    equality = op in ("==", "!=")
    sense = op in ("<", ">", "==")
    swapped = op in (">", "<=")
    a, b = (right, left) if swapped else (left, right)  # it is now a < b or a == b, or the opposite

    low, high = difference(body, a, b)
    if high < 0:
        return constant(equality != sense), False
    if low > 0 or (low == 0 and not equality):
        return constant(not sense), False
    if low == high:
        return constant(sense), False
    is_wide = (a.low < 0 or b.low < 0) and (a.high > I64_MAX or b.high > I64_MAX)
    if is_wide and WIDE not in (a.ctype, b.ctype):
        return _test_across_signs(body, left, op, right), False

    left_code, right_code, on_raw = _comparable(body, left, right)
    a_range, b_range = (a.raw, b.raw) if on_raw else (a.span, b.span)
    x, y = a.term, b.term
    proves: tuple[c.Bound, ...]
    if equality:
        proves = ((x, *b_range), (y, *a_range))
        refutes = _other_than(x, a_range, b_range) + _other_than(y, b_range, a_range)
    else:
        proves = ((x, -INFINITY, b_range[1] - 1), (y, a_range[0] + 1, INFINITY))
        refutes = ((x, b_range[0], INFINITY), (y, -INFINITY, a_range[1]))
    if right.ctype == LITERAL:  # of which there is nothing to learn
        proves, refutes = (proves[1:], refutes[1:]) if swapped else (proves[:1], refutes[:1])
    if not sense:
        proves, refutes = refutes, proves
    key = term_of("==", frozenset((x, y))) if equality else term_of("<", x, y)
    is_zero = op == ">" and right.low == right.high == 0
    opposite = "==" if is_zero and left.ctype.startswith(("uint", "size_t")) else _OPPOSITE[op]
    codes = c.Binary(left_code, op, right_code), c.Binary(left_code, opposite, right_code)
    bounded = body.scope.facts.bounds
    is_guarded = not on_raw or x in bounded or y in bounded
    return c.Atom(*codes, key, sense, proves, refutes, is_guarded), on_raw


def _test_across_signs(body: Builder, left: Int, op: str, right: Int) -> Cond:
    """Where one side may be negative, and the other past int64_t."""
    signed = left if left.low < 0 else right
    negative = _test(body, signed, "<", literal(0))[0]
    rest = signed._replace(low=0, high=max(signed.high, 0))
    others = _test(body, rest, op, right) if signed is left else _test(body, left, op, rest)
    if op == "!=" or op[0] == ("<" if signed is left else ">"):
        return either(negative, others[0])
    return both(negate(negative), others[0])


def _other_than(
    term: Hashable, span: tuple[int, int], other: tuple[int, int]
) -> tuple[c.Bound, ...]:
    if other[0] == other[1] == span[0]:
        return ((term, span[0] + 1, INFINITY),)
    if other[0] == other[1] == span[1]:
        return ((term, -INFINITY, span[1] - 1),)
    return ()


def _comparable(body: Builder, left: Int, right: Int) -> tuple[c.Expr, c.Expr, bool]:
    """Both sides, cast so that C compares their true values."""
    is_plain_enum = left.enum and not (left.enum.is_flags and left.high and right.high)
    if right.ctype == LITERAL and not is_plain_enum:
        left = _veiled(body, left, right)
    if left.enum:
        return left.code, right.code, True
    for ctype in ("uint64_t", "int64_t"):
        natural = widens(left, ctype) and widens(right, ctype)
        narrow = "int64_t" not in (left.ctype, right.ctype) and ctype == "int64_t"
        if natural and _all_fit(ctype, left.raw + right.raw):
            if narrow and "uint32_t" in (left.ctype, right.ctype):
                return (*pair(left, right, ctype), True)
            return left.code, right.code, True
    for spans in (left.raw + right.raw, (left.low, left.high, right.low, right.high)):
        for ctype in ("uint64_t", "int64_t"):
            if _all_fit(ctype, spans):
                on_raw = _all_fit(ctype, left.raw + right.raw)
                return converted(left, ctype), converted(right, ctype), on_raw
    return c.call("shapec_wide_compare", cast(left, WIDE), cast(right, WIDE)), c.number(0), False


def _all_fit(ctype: str, values: tuple[int, ...]) -> bool:
    return min(values) >= 0 if ctype == "uint64_t" else max(values) <= I64_MAX


def _veiled(body: Builder, value: Int, constant: Int) -> Int:
    """Hides what would let a compiler decide a comparison with a constant, and so warn of it."""
    if type(value.code) is c.Binary and value.code.op in _BIT_OPS:
        return named(body, value, "bits")
    if value.ctype == "size_t" and constant.low >= U32_MAX:
        return value._replace(code=c.call("shapec_count_", value.code), ctype="uint64_t")
    return value


def sum_of(value: Int, factor: int = 1, plus: Sum | None = None) -> Sum:
    """`plus + value * factor`, as a sum."""
    own: Sum = {1: value.low} if value.low == value.high else value.sum or {value.term: 1}
    total = plus.copy() if plus else {}
    for term, times in own.items():
        if times := total.pop(term, 0) + times * factor:
            total[term] = times
    return total


def difference(body: Builder, left: Int, right: Int) -> tuple[int, int]:
    """The range of `left - right`, using terms that cancel and comparisons already made."""
    low, high = left.low - right.high, left.high - right.low
    truths = body.scope.facts.truths
    if not (left.sum or right.sum) and (left.low == left.high or right.low == right.high):
        return low, high
    if not (truths or left.sum or right.sum or left.term == right.term):
        return low, high
    terms = sum_of(right, -1, sum_of(left))
    offset = terms.pop(1, 0)
    if not terms:
        return offset, offset
    if truths and sorted(terms.values()) == [-1, 1] and left.known is TRUE and right.known is TRUE:
        lesser, greater = sorted(terms, key=terms.__getitem__)
        above = truths.get(term_of("<", lesser, greater))
        below = truths.get(term_of("<", greater, lesser))
        if above or below is False:
            low = max(low, offset + bool(above))
        if below or above is False:
            high = min(high, offset - bool(below))
    return low, high
