"""Exact integer arithmetic: a plain operator where ranges allow it, else a checked helper."""

from __future__ import annotations

from shapec.lower.rules.body import Body
from shapec.lower.rules.conds import FALSE, TRUE, Cond, both, either, flag, negate, operand
from shapec.lower.rules.failures import Blame, fail_if
from shapec.lower.rules.integers import (
    FAMILIES,
    UNSIGNED,
    cast,
    converted,
    difference,
    fits_signed,
    holds,
    literal,
    named,
    pair,
    refined,
    signed_text,
    terms_of,
    type_for,
    unsigned_text,
    widens,
    zeroed,
)
from shapec.lower.rules.values import (
    I32_MAX,
    I64_MAX,
    I64_MIN,
    LITERAL,
    LOOSE,
    PREFIX,
    PRIMARY,
    PRODUCT,
    SUM,
    U32_MAX,
    U64_MAX,
    WIDE,
    Int,
    Terms,
    bind,
)
from shapec.model.types import I64, U64, Dim, Integer

Span = tuple[int, int]

_HELPERS = {"+": "add", "-": "sub", "*": "mul", "//": "floor_div", "%": "mod"}
_RESULTS = {"+": "sum", "-": "difference", "*": "product", "%": "rest", "<<": "shifted"}


def result(text: str, ctype: str, span: Span, known: Cond, binding: int = PRIMARY) -> Int:
    """A computed integer, whose text may be anything of its type where it is unknown."""
    low, high = span
    if low >= high:
        return literal(low, known)
    anything = (0 if ctype in UNSIGNED else I64_MIN, I64_MAX if ctype == "int64_t" else U64_MAX)
    return Int(text, ctype, low, high, span if known is TRUE else anything, known, binding)


def fit(body: Body, value: Int, type: Integer | Dim, blame: Blame) -> Int:
    """Fails with OVERFLOW unless `type` holds `value`."""
    value = refined(body, value)
    if type.low <= value.low and value.high <= type.high:
        return value
    if value.binding > PREFIX:
        shorter = named(body, value, "value")
        operands = [
            (label, shorter if isinstance(x, Int) and x.text == value.text else x)
            for label, x in blame.operands
        ]
        value, blame = shorter, Blame(blame.text, operands)
    outside = either(holds(body, value, "<", type.low), holds(body, value, ">", type.high))
    fail_if(body, outside, "OVERFLOW", f"does not fit {type.name}", blame)
    return within(value, type.low, type.high)


def within(value: Int, low: int, high: int) -> Int:
    """`value`, once it is certain to lie within these bounds if it is known."""
    low, high = max(low, value.low), min(high, value.high)
    if low > high:
        return literal(0, FALSE) if not value.enum else value
    raw = (low, high) if value.known is TRUE else value.raw
    return value._replace(low=low, high=high, raw=raw)


def checked(
    body: Body, call: str, span: Span, known: Cond, type: Integer, hint: str, blame: Blame
) -> Int:
    """Runs a helper that is false on overflow. `call` lacks its first argument, the result."""
    ctype = "int64_t" if type.signed else "uint64_t"
    low, high = max(span[0], type.low), min(span[1], type.high)
    name = body.variable(ctype, hint, "" if known is TRUE else "0")
    overflows = negate(flag(call.replace("(", f"(&{name}, ", 1)))
    fail_if(body, both(known, overflows), "OVERFLOW", f"does not fit {type.name}", blame)
    low = min(low, high)
    return Int(
        name, ctype, low, high, (low, high) if known is TRUE else (min(low, 0), max(high, 0)), known
    )


def binary(body: Body, op: str, a: Int, b: Int, type: Integer, hint: str, blame: Blame) -> Int:
    a, b = refined(body, a), refined(body, b)
    known = both(a.known, b.known)
    if known is FALSE:
        return literal(0, FALSE)
    hint = hint or _RESULTS.get(op, "quotient")
    if op in ("+", "-", "*"):
        span = difference(body, a, b) if op == "-" else corners(op, a.span, b.span)
        if type.low <= span[0] and span[1] <= type.high:
            return plain(op, a, b, span)
        return checked(body, _helper(op, a, b, type), span, known, type, hint, blame)
    if op in ("//", "%", "ceil_div"):
        b = named(body, b, "divisor") if b.binding > PREFIX else b
        fail_if(body, both(known, holds(body, b, "==", 0)), "INVALID", "division by zero", blame)
        return _divide(body, op, a, b, type, hint, blame)
    negative = either(holds(body, a, "<", 0), holds(body, b, "<", 0))
    fail_if(body, both(known, negative), "OVERFLOW", "an operand is negative", blame)
    a, b = (within(x._replace(known=known, sentinel=False), 0, U64_MAX) for x in (a, b))
    return _bits(body, op, a, b, hint, blame)


def _helper(op: str, a: Int, b: Int, type: Integer) -> str:
    name = _HELPERS.get(op, op)
    if op in ("+", "-", "*"):
        if a.low >= 0 and b.low >= 0 and type.signed == (op == "-"):
            return f"shapec_u64_{name}({unsigned_text(a)}, {unsigned_text(b)})"
        if type.signed and fits_signed(a) and fits_signed(b):
            return f"shapec_i64_{name}({signed_text(a)}, {signed_text(b)})"
        if type.signed and fits_signed(a) and b.low >= 0:
            if op == "-":
                return f"shapec_i64_u64_sub({signed_text(a)}, {unsigned_text(b)})"
            a, b = b, a
        if type.signed and a.low >= 0 and fits_signed(b):
            return f"shapec_u64_i64_{name}({unsigned_text(a)}, {signed_text(b)})"
    return f"shapec_wide_to_{type.name}(shapec_wide_{name}({cast(a, WIDE)}, {cast(b, WIDE)}))"


def corners(op: str, a: Span, b: Span) -> Span:
    if op == "+":
        return a[0] + b[0], a[1] + b[1]
    if op == "-":
        return a[0] - b[1], a[1] - b[0]
    products = [x * y for x in a for y in b]
    return min(products), max(products)


def plain(op: str, a: Int, b: Int, span: Span | None = None) -> Int:
    """`a + b`, `a - b` or `a * b`, where the result is certain to lie in `span`, which C holds."""
    known = both(a.known, b.known)
    low, high = span = span or corners(op, a.span, b.span)
    if low >= high:
        return literal(min(max(low, I64_MIN), U64_MAX), known)
    neutral = 1 if op == "*" else 0
    for kept, dropped in ((a, b), (b, a))[: 1 if op == "-" else 2]:
        if dropped.low == dropped.high == neutral and dropped.known is TRUE:
            return within(kept, low, high)

    raw = span if known is TRUE else corners(op, a.raw, b.raw)
    small = raw[0] >= 0 and min(a.raw[0], b.raw[0]) >= 0
    if small and raw[1] <= U32_MAX and _are_uint32(a, b):
        ctype = "uint32_t"
    elif small and op == "-" and a.ctype == "size_t" and widens(b, "size_t"):
        ctype = "size_t"
    elif (low < 0 or min(a.low, b.low) < 0 or "int64_t" in (a.ctype, b.ctype)) and (
        raw[0] >= I64_MIN and max(raw[1], a.raw[1], b.raw[1]) <= I64_MAX
    ):
        ctype = "int64_t"
    else:
        ctype = "uint64_t"

    # Unsigned arithmetic wraps, and so comes out right wherever the true result fits.
    binding = PRODUCT if op == "*" else SUM
    text = _infix(a, op, b, ctype, binding)
    terms = _terms(op, a, b)
    if terms is not None and not terms.keys() - {""}:
        return literal(terms.get("", 0), known)
    if ctype == "uint64_t" and low < 0:
        return result(f"(int64_t)({text})", "int64_t", span, known, PREFIX)._replace(terms=terms)
    if ctype == "uint64_t" and (raw[0] < 0 or raw[1] > U64_MAX):
        return result(text, ctype, span, known, binding)._replace(terms=terms)
    return Int(text, ctype, low, high, raw, known, binding, terms=terms)


def _terms(op: str, a: Int, b: Int) -> Terms | None:
    """The result as a sum. Compilers cancel terms too, and warn of what is left if we do not."""
    if op != "*":
        return terms_of(b, -1 if op == "-" else 1, terms_of(a))
    if a.low == a.high or b.low == b.high:
        return terms_of(b, a.low) if a.low == a.high else terms_of(a, b.low)
    return None


def along(start: Int, index: Int, step: Int, span: Span) -> Int:
    """`start + index * step`, which is certain to lie in `span`, though the product may wrap."""
    low, high = corners("*", index.span, step.span)
    span = max(span[0], start.low + low), min(span[1], start.high + high)
    if step.high < 0 and -low <= U64_MAX:
        return plain("-", start, plain("*", index, absolute(step)), span)
    if type_for(low, high) != WIDE and low >= I64_MIN and high <= U64_MAX:
        return plain("+", start, plain("*", index, step), span)
    wrapped = Int(
        _infix(index, "*", step, "uint64_t", PRODUCT),
        "uint64_t",
        0,
        U64_MAX,
        (0, U64_MAX),
        TRUE,
        PRODUCT,
    )
    return plain("+", start, wrapped, span)


def _infix(a: Int, op: str, b: Int, ctype: str, binding: int) -> str:
    return f" {op} ".join(pair(a, b, ctype, binding))


def _are_uint32(*operands: Int) -> bool:
    return all(
        x.ctype == "uint32_t" or (x.ctype == LITERAL and 0 <= x.low <= I32_MAX) for x in operands
    )


def _divide(body: Body, op: str, a: Int, b: Int, type: Integer, hint: str, blame: Blame) -> Int:
    known = body.simplify(both(a.known, b.known))
    divisors = [y for y in (b.low, b.high, -1, 1) if y and b.low <= y <= b.high]
    if not divisors or known is FALSE:
        return literal(0, FALSE)
    if a.text == b.text:
        return literal(int(op != "%"), known)
    if op != "%":
        ends = [x // y if op == "//" else -(-x // y) for x in a.span for y in divisors]
        span = min(ends), max(ends)
    elif a.low == a.high and b.low == b.high:
        span = a.low % b.low, a.low % b.low
    else:
        most = min(b.high - 1, a.high) if a.low >= 0 else b.high - 1
        span = min(b.low + 1, 0), max(most, 0)

    if a.low >= 0 and b.low >= 0:
        ctype = "uint32_t" if _are_uint32(a, b) and op != "ceil_div" else "uint64_t"
        text, binding = _infix(a, "%" if op == "%" else "/", b, ctype, PRODUCT), PRODUCT
        if op == "ceil_div":
            text, binding = f"shapec_u64_ceil_div({unsigned_text(a)}, {unsigned_text(b)})", PRIMARY
    elif fits_signed(a) and fits_signed(b) and not (a.low == I64_MIN and b.low <= -1 <= b.high):
        ctype, binding = "int64_t", PRIMARY
        text = f"shapec_i64_{_HELPERS.get(op, op)}({signed_text(a)}, {signed_text(b)})"
    else:
        return checked(body, _helper(op, a, b, type), span, known, type, hint, blame)

    harmless = b.raw[0] > 0 and b.raw == b.span
    value = result(text, ctype, span, known, binding)
    if known is not TRUE and not harmless and value.ctype != LITERAL:
        name = body.constant(ctype, hint, f"{operand(known)} ? {text} : 0")
        value = Int(name, ctype, *span, (min(span[0], 0), max(span[1], 0)), known)
    return fit(body, value, type, blame)


def _bits(body: Body, op: str, a: Int, b: Int, hint: str, blame: Blame) -> Int:
    known = body.simplify(both(a.known, b.known))
    if known is FALSE:
        return literal(0, FALSE)
    if op == "<<":
        span = a.low << min(b.low, 64), a.high << min(b.high, 64)
    elif op == ">>":
        span = a.low >> min(b.high, 64), a.high >> min(b.low, 64)
    elif a.low == a.high and b.low == b.high:
        value = {"&": a.low & b.low, "|": a.low | b.low, "^": a.low ^ b.low}[op]
        span = value, value
    elif op == "^" and a.text == b.text:
        span = 0, 0
    elif op == "&":
        span = 0, min(a.high, b.high)
    else:
        span = 0, (1 << max(a.high, b.high).bit_length()) - 1

    operands = f"{unsigned_text(a)}, {unsigned_text(b)}"
    is_shift = op in ("<<", ">>")
    too_far = is_shift and not (b.raw[0] >= 0 and b.raw[1] < 64)
    if op == "<<" and span[1] and (too_far or span[1] > U64_MAX):
        return checked(body, f"shapec_u64_shl({operands})", span, known, U64, hint, blame)
    if too_far:
        return result(f"shapec_u64_shr({operands})", "uint64_t", span, known)
    if is_shift:
        text = f"{cast(a, 'uint64_t')} {op} {converted(b, 'uint64_t', PREFIX)}"
    else:
        text = _infix(a, op, b, "uint64_t", PREFIX)
    return result(text, "uint64_t", span, known, LOOSE)


def negative(body: Body, value: Int, hint: str, blame: Blame) -> Int:
    value = refined(body, value)
    if value.ctype == "int64_t" and value.raw[0] > I64_MIN and value.binding == PRIMARY:
        span, raw = (-value.high, -value.low), (-value.raw[1], -value.raw[0])
        return Int("-" + value.text, "int64_t", *span, raw, value.known, PREFIX)
    return binary(body, "-", literal(0), value, I64, hint or "negated", blame)


def absolute(value: Int) -> Int:
    if value.low >= 0:
        return value
    span = max(-value.high, 0), max(-value.low, value.high)
    if value.ctype == WIDE:
        return result(f"{bind(value, PRIMARY)}.magnitude", "uint64_t", span, value.known)
    size = result(f"shapec_i64_abs({signed_text(value)})", "uint64_t", span, value.known)
    return size._replace(terms=terms_of(value, -1)) if value.high <= 0 else size


def extreme(body: Body, op: str, a: Int, b: Int) -> Int:
    """`min` or `max` of two."""
    a, b = refined(body, a), refined(body, b)
    known = both(a.known, b.known)
    pick = min if op == "min" else max
    span = pick(a.low, b.low), pick(a.high, b.high)
    if known is TRUE:
        equal = holds(body, a, "==", b) is TRUE
        for first, second in ((a, b), (b, a)):
            if equal or holds(body, first, "<=" if op == "min" else ">=", second) is TRUE:
                return within(first, *span)
    ctype = type_for(min(a.low, b.low), max(a.high, b.high))
    text = f"shapec_{FAMILIES[ctype]}_{op}({converted(a, ctype)}, {converted(b, ctype)})"
    return result(text, ctype, span, known)


def surplus(body: Body, a: Int, b: Int, hint: str) -> Int:
    """`a - b`, or 0 where that is negative. Both are known, and the result fits u64."""
    a, b = refined(body, a), refined(body, b)
    span = max(a.low - b.high, 0), max(a.high - b.low, 0)
    if holds(body, a, ">=", b) is TRUE or span[0] == span[1]:
        return plain("-", a, b, span)
    ahead = holds(body, a, ">", b)
    return zeroed(body, plain("-", a, b, span)._replace(known=ahead), hint)
