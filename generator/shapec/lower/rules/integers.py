"""Integers in C: their types, casts and exact comparisons, led by their ranges."""

from __future__ import annotations

from shapec.lower import literals, names
from shapec.lower.rules.body import Body
from shapec.lower.rules.conds import (
    FALSE,
    INFINITY,
    TRUE,
    Atom,
    Bound,
    Cond,
    both,
    constant,
    either,
    negate,
    operand,
)
from shapec.lower.rules.values import (
    I32_MAX,
    I64_MAX,
    LITERAL,
    LOOSE,
    PREFIX,
    PRIMARY,
    SUM,
    U32_MAX,
    WIDE,
    Int,
    Terms,
    Truth,
    bind,
    truth,
)
from shapec.model.types import Enum, Number

SIGNED = frozenset(("int8_t", "int16_t", "int32_t", "int64_t"))
UNSIGNED = frozenset(("uint8_t", "uint16_t", "uint32_t", "uint64_t", "size_t"))
FAMILIES = {"uint64_t": "u64", "int64_t": "i64", WIDE: "wide"}  # as helpers are named
_WITHIN_INT64 = SIGNED | {"uint8_t", "uint16_t", "uint32_t"}
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


def literal(value: int, known: Cond = TRUE) -> Int:
    text = literals.integer(value)
    return Int(text, LITERAL, value, value, (value, value), known, PREFIX if value < 0 else PRIMARY)


def number(given: Number) -> Int:
    """A literal, by the name of its constant where that macro is a plain `int`."""
    value = literal(given.value)
    if given.constant and isinstance(given.constant.value, int) and abs(given.value) <= I32_MAX:
        return value._replace(text=names.constant(given.constant), binding=PRIMARY)
    return value


def member(enum: Enum, value: int) -> Int:
    return Int(literals.scalar(enum, value), LITERAL, value, value, (value, value), enum=enum)


def exact(text: str, ctype: str, low: int, high: int, binding: int = PRIMARY) -> Int:
    return Int(text, ctype, low, high, (low, high), TRUE, binding)


def dim(text: str, low: int, high: int) -> Int:
    known = Atom(
        f"shapec_dim_known({text})",
        f"!shapec_dim_known({text})",
        proves=((text, 0, INFINITY),),
        refutes=((text, -INFINITY, -1),),
    )
    return Int(text, "int64_t", low, high, (-1, high), known, sentinel=True)


def is_status(name: str, status: str) -> Atom:
    """Whether the variable `name`, which is set only once, holds this status."""
    return Atom(f"{name} == SHAPEC_{status}", f"{name} != SHAPEC_{status}")


def refined(body: Body, value: Int) -> Int:
    """`value`, narrowed by what the current scope knows."""
    facts = body.scope.facts
    if not facts.truths:
        return value
    known = facts.simplify(value.known)
    least, most = facts.bounds.get(value.text, value.raw)
    low, high = max(value.low, least), min(value.high, most)
    if low > high:
        return value._replace(known=FALSE) if known is not TRUE else value._replace(known=known)
    raw = (low, high) if known is TRUE else (max(value.raw[0], least), min(value.raw[1], most))
    if known is value.known and (low, high, raw) == (value.low, value.high, value.raw):
        return value
    return value._replace(low=low, high=high, raw=raw, known=known)


def named(body: Body, value: Int, hint: str) -> Int:
    """`value` as a local, unless it is a literal or a name already."""
    if value.ctype == LITERAL or value.text.isidentifier():
        return value
    name = body.recall(value.text)
    if not isinstance(name, str):
        name = body.constant("shapec_dim" if value.sentinel else value.ctype, hint, value.text)
        body.scope.values[value.text] = name
    if value.sentinel and value.known is not TRUE:
        return dim(name, value.low, value.high)
    return value._replace(text=name, binding=PRIMARY)


def zeroed(body: Body, value: Int, hint: str, otherwise: int = 0) -> Int:
    """A known integer: `value`, or `otherwise` where that is unknown."""
    value = refined(body, value)
    if value.known is TRUE:
        return value
    if value.known is FALSE:
        return literal(otherwise)
    low, high = min(value.low, otherwise), max(value.high, otherwise)
    ctype = type_for(low, high)
    text = " : ".join(pair(value, literal(otherwise), ctype))
    return exact(body.constant(ctype, hint, f"{operand(value.known)} ? {text}"), ctype, low, high)


# ---- Types ---------------------------------------------------------------------------------------


def fits_signed(value: Int) -> bool:
    return value.high <= I64_MAX


def type_for(low: int, high: int) -> str:
    return "uint64_t" if low >= 0 else "int64_t" if high <= I64_MAX else WIDE


def cast(value: Int, ctype: str) -> str:
    """An expression of exactly `ctype`."""
    if value.ctype == ctype:
        return bind(value, PREFIX)
    if ctype == WIDE:
        if value.low >= 0:
            return f"shapec_wide_u64({unsigned_text(value)})"
        return f"shapec_wide_i64({signed_text(value)})"
    if value.ctype == WIDE:
        bits = f"shapec_wide_bits({value.text})"
        return bits if ctype == "uint64_t" else f"({ctype}){bits}"
    return f"({ctype}){bind(value, PREFIX)}"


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


def converted(value: Int, ctype: str, loosest: int = SUM) -> str:
    """Text to assign or pass to a `ctype`, which holds `value` wherever that is known."""
    if value.enum or widens(value, ctype):
        return bind(value, loosest)
    return cast(value, ctype)


def pair(a: Int, b: Int, ctype: str, loosest: int = SUM) -> tuple[str, str]:
    """The operands of an operator, spelt so that C works in `ctype`."""
    left, right = converted(a, ctype, loosest), converted(b, ctype, max(loosest - 1, PREFIX))
    if a.enum or not all(x.ctype != ctype and widens(x, ctype) for x in (a, b)):
        return left, right
    return (left, cast(b, ctype)) if a.ctype == LITERAL else (cast(a, ctype), right)


def signed_text(value: Int) -> str:
    return converted(value, "int64_t")


def unsigned_text(value: Int) -> str:
    return converted(value, "uint64_t")


def subscript(index: Int) -> str:
    return cast(index, "uint64_t") if index.ctype == WIDE else index.text


def dim_text(value: Int) -> str:
    if value.known is FALSE:
        return "SHAPEC_DIM_UNKNOWN"
    if value.sentinel:
        return value.text
    text = value.text
    if value.ctype not in ("int64_t", LITERAL):
        text = cast(value, "shapec_dim")
    return text if value.known is TRUE else f"{operand(value.known)} ? {text} : SHAPEC_DIM_UNKNOWN"


# ---- Comparisons ---------------------------------------------------------------------------------


def compare(body: Body, left: Int, op: str, right: Int) -> Truth:
    left, right = refined(body, left), refined(body, right)
    holds, on_raw = _test(body, left, op, right)
    if left.known is TRUE and right.known is TRUE:
        return truth(body.simplify(holds))

    def given_known(cond: Cond) -> Cond:
        # -1 fails some comparisons by itself.
        implied = cond.proves if on_raw and isinstance(cond, Atom) else ()
        positive = [text for text, low, _ in implied if low >= 0]
        needed = [x.known for x in (left, right) if not (x.sentinel and x.text in positive)]
        return body.simplify(both(*needed, cond))

    return Truth(
        given_known(holds), given_known(negate(holds)), False, both(left.known, right.known)
    )


def holds(body: Body, left: Int, op: str, right: Int | int) -> Cond:
    """Where both are known, and so related."""
    return compare(body, left, op, literal(right) if isinstance(right, int) else right).true


def _test(body: Body, left: Int, op: str, right: Int) -> tuple[Cond, bool]:
    """The comparison for known operands, and whether it is exact for unknown ones too."""
    equality = op in ("==", "!=")
    sense = op in ("<", ">", "==")
    swapped = op in (">", "<=") or (equality and left.text > right.text)
    a, b = (right, left) if swapped else (left, right)  # it is now a < b or a == b, or the opposite

    low, high = difference(body, a, b)
    if high < 0:
        return constant(equality != sense), False
    if low > 0 or (low == 0 and not equality):
        return constant(not sense), False
    if low == high:
        return constant(sense), False
    if type_for(min(a.low, b.low), max(a.high, b.high)) == WIDE and WIDE not in (a.ctype, b.ctype):
        return _test_across_signs(body, left, op, right), False

    left_text, right_text, on_raw = _comparable(body, left, right)
    a_range, b_range = (a.raw, b.raw) if on_raw else ((a.low, a.high), (b.low, b.high))
    proves: tuple[Bound, ...]
    if equality:
        proves = ((a.text, *b_range), (b.text, *a_range))
        refutes = _other_than(a.text, a_range, b_range) + _other_than(b.text, b_range, a_range)
    else:
        proves = ((a.text, -INFINITY, b_range[1] - 1), (b.text, a_range[0] + 1, INFINITY))
        refutes = ((a.text, b_range[0], INFINITY), (b.text, -INFINITY, a_range[1]))
    if not sense:
        proves, refutes = refutes, proves
    text, opposite = (f"{left_text} {each} {right_text}" for each in (op, _OPPOSITE[op]))
    return Atom(text, opposite, (a.text, equality, b.text), sense, proves, refutes), on_raw


def _test_across_signs(body: Body, left: Int, op: str, right: Int) -> Cond:
    """Where one side may be negative, and the other past int64_t."""
    signed = left if left.low < 0 else right
    negative = _test(body, signed, "<", literal(0))[0]
    rest = signed._replace(low=0, high=max(signed.high, 0))
    others = _test(body, rest, op, right) if signed is left else _test(body, left, op, rest)
    if op == "!=" or op[0] == ("<" if signed is left else ">"):
        return either(negative, others[0])
    return both(negate(negative), others[0])


def _other_than(text: str, span: tuple[int, int], other: tuple[int, int]) -> tuple[Bound, ...]:
    if other[0] == other[1] == span[0]:
        return ((text, span[0] + 1, INFINITY),)
    if other[0] == other[1] == span[1]:
        return ((text, -INFINITY, span[1] - 1),)
    return ()


def _comparable(body: Body, left: Int, right: Int) -> tuple[str, str, bool]:
    """Both sides, spelt so that C compares their true values."""
    if left.enum:
        return bind(left, SUM), bind(right, SUM), True
    left, right = _veiled(body, left, right), _veiled(body, right, left)
    for ctype in ("uint64_t", "int64_t"):
        natural = widens(left, ctype) and widens(right, ctype)
        narrow = "int64_t" not in (left.ctype, right.ctype) and ctype == "int64_t"
        if natural and _all_fit(ctype, left.raw + right.raw):
            if narrow and "uint32_t" in (left.ctype, right.ctype):
                return (*pair(left, right, ctype), True)
            return bind(left, SUM), bind(right, SUM), True
    for spans in (left.raw + right.raw, (left.low, left.high, right.low, right.high)):
        for ctype in ("uint64_t", "int64_t"):
            if _all_fit(ctype, spans):
                on_raw = _all_fit(ctype, left.raw + right.raw)
                return converted(left, ctype), converted(right, ctype), on_raw
    return f"shapec_wide_compare({cast(left, WIDE)}, {cast(right, WIDE)})", "0", False


def _all_fit(ctype: str, values: tuple[int, ...]) -> bool:
    return min(values) >= 0 if ctype == "uint64_t" else max(values) <= I64_MAX


def _veiled(body: Body, value: Int, other: Int) -> Int:
    """Hides what would let a compiler decide a comparison with a constant, and so warn of it."""
    if other.ctype == LITERAL and value.binding == LOOSE:
        return named(body, value, "bits")
    if other.ctype == LITERAL and value.ctype == "size_t" and other.low >= U32_MAX:
        return value._replace(
            text=f"shapec_count_({value.text})", ctype="uint64_t", binding=PRIMARY
        )
    return value


def terms_of(value: Int, factor: int = 1, plus: Terms | None = None) -> Terms:
    """`plus + value * factor`, as a sum."""
    own = {"": value.low} if value.low == value.high else value.terms or {value.text: 1}
    total = dict(plus or {})
    for text, times in own.items():
        total[text] = total.get(text, 0) + times * factor
    return {text: times for text, times in total.items() if times}


def difference(body: Body, left: Int, right: Int) -> tuple[int, int]:
    """The range of `left - right`, using terms that cancel and comparisons already made."""
    low, high = left.low - right.high, left.high - right.low
    truths = body.scope.facts.truths
    if not (truths or left.terms or right.terms or left.text == right.text):
        return low, high
    terms = terms_of(right, -1, terms_of(left))
    offset = terms.pop("", 0)
    if not terms:
        return offset, offset
    if sorted(terms.values()) == [-1, 1] and left.known is TRUE and right.known is TRUE:
        lesser, greater = sorted(terms, key=terms.__getitem__)
        above, below = truths.get((lesser, False, greater)), truths.get((greater, False, lesser))
        if above or below is False:
            low = max(low, offset + bool(above))
        if below or above is False:
            high = min(high, offset - bool(below))
    return low, high
