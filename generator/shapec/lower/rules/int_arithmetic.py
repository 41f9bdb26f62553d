"""Exact integer arithmetic: a plain operator where ranges allow it, else a checked helper."""

from __future__ import annotations

from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder
from shapec.lower.rules.conditions import both, either, flag, negate, term_of
from shapec.lower.rules.failures import Blame, fail_if, overflow_if
from shapec.lower.rules.integers import (
    FAMILIES,
    UNSIGNED,
    as_signed,
    as_unsigned,
    cast,
    converted,
    difference,
    exact,
    fits_signed,
    holds,
    literal,
    named,
    pair,
    refined,
    sum_of,
    type_for,
    widens,
    zeroed,
)
from shapec.lower.rules.operands import (
    I32_MAX,
    I64_MAX,
    I64_MIN,
    LITERAL,
    U32_MAX,
    U64_MAX,
    WIDE,
    Int,
    Sum,
)
from shapec.lower.rules.tree import FALSE, TRUE, Cond
from shapec.model.types import I64, U64, USIZE, Dim, Integer

Span = tuple[int, int]

_HELPERS = {"+": "add", "-": "sub", "*": "mul", "//": "floor_div", "%": "mod"}
_RESULTS = {"+": "sum", "-": "difference", "*": "product", "%": "rest", "<<": "shifted"}


def result(code: c.Expr, ctype: str, span: Span, known: Cond) -> Int:
    """A computed integer, whose code may be anything of its type where it is unknown."""
    low, high = span
    if low >= high:
        return literal(low, known)
    anything = (0 if ctype in UNSIGNED else I64_MIN, I64_MAX if ctype == "int64_t" else U64_MAX)
    return Int(code, ctype, low, high, span if known is TRUE else anything, known)


def fit(body: Builder, value: Int, type: Integer | Dim, blame: Blame) -> Int:
    """Fails with OVERFLOW unless `type` holds `value`."""
    value = refined(body, value)
    may_pass_size_t = type is USIZE and value.high > U32_MAX and value.ctype != "size_t"
    if type.low <= value.low and value.high <= type.high and not may_pass_size_t:
        return value
    if c.is_operation(value.code):
        shorter = named(body, value, "value")
        operands = [
            (label, shorter if isinstance(x, Int) and x.code == value.code else x)
            for label, x in blame.operands
        ]
        value, blame = shorter, Blame(blame.text, operands)
    outside = either(holds(body, value, "<", type.low), holds(body, value, ">", type.high))
    if may_pass_size_t:
        past = flag(c.call("shapec_is_past_size_", cast(value, "uint64_t")))
        outside = either(outside, both(value.known, past))
    overflow_if(body, outside, type, blame)
    return within(value, type.low, type.high)


def within(value: Int, low: int, high: int) -> Int:
    """`value`, once it is certain to lie within these bounds if it is known."""
    low, high = max(low, value.low), min(high, value.high)
    if low > high:
        return literal(0, FALSE) if not value.enum else value
    raw = (low, high) if value.known is TRUE else value.raw
    return value._replace(low=low, high=high, raw=raw)


def checked(
    body: Builder, call: c.Call, span: Span, known: Cond, type: Integer, hint: str, blame: Blame
) -> Int:
    """Runs a helper that is false on overflow. `call` lacks its first argument, the result."""
    ctype = "int64_t" if type.signed else "uint64_t"
    low, high = max(span[0], type.low), min(span[1], type.high)
    name = body.variable(ctype, hint, None if known is TRUE else c.number(0))
    overflows = negate(flag(c.call(call.name, c.address(name), *call.args)))
    overflow_if(body, both(known, overflows), type, blame)
    low = min(low, high)
    return Int(
        name, ctype, low, high, (low, high) if known is TRUE else (min(low, 0), max(high, 0)), known
    )


def binary(body: Builder, op: str, a: Int, b: Int, type: Integer, hint: str, blame: Blame) -> Int:
    a, b = refined(body, a), refined(body, b)
    value = _binary(body, op, a, b, type, hint, blame)
    if value.known is TRUE and value.meaning is None and value.code not in (a.code, b.code):
        return value._replace(meaning=term_of(op, a.term, b.term))
    return value


def _binary(body: Builder, op: str, a: Int, b: Int, type: Integer, hint: str, blame: Blame) -> Int:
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
        b = named(body, b, "divisor") if c.is_operation(b.code) else b
        fail_if(body, both(known, holds(body, b, "==", 0)), "INVALID", "division by zero", blame)
        return _divide(body, op, a, b, type, hint, blame)
    negative = either(holds(body, a, "<", 0), holds(body, b, "<", 0))
    fail_if(body, both(known, negative), "OVERFLOW", "an operand is negative", blame)
    a, b = (within(x._replace(known=known, sentinel=False), 0, U64_MAX) for x in (a, b))
    return _bits(body, op, a, b, hint, blame)


def _helper(op: str, a: Int, b: Int, type: Integer) -> c.Call:
    name = _HELPERS.get(op, op)
    if op in ("+", "-", "*"):
        if a.low >= 0 and b.low >= 0 and type.signed == (op == "-"):
            return c.call(f"shapec_u64_{name}", as_unsigned(a), as_unsigned(b))
        if type.signed and fits_signed(a) and fits_signed(b):
            return c.call(f"shapec_i64_{name}", as_signed(a), as_signed(b))
        if type.signed and op == "*" and a.low >= 0 and b.low >= 0:
            return c.call("shapec_u64_mul_i64", as_unsigned(a), as_unsigned(b))
        if type.signed and fits_signed(a) and b.low >= 0:
            if op == "-":
                return c.call("shapec_i64_u64_sub", as_signed(a), as_unsigned(b))
            a, b = b, a
        if type.signed and a.low >= 0 and fits_signed(b):
            return c.call(f"shapec_u64_i64_{name}", as_unsigned(a), as_signed(b))
    wide = c.call(f"shapec_wide_{name}", cast(a, WIDE), cast(b, WIDE))
    return c.call(f"shapec_wide_to_{type.name}", wide)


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
    code = _infix(a, op, b, ctype)
    terms = _as_sum(op, a, b)
    if terms is not None and not terms.keys() - {1}:
        return literal(terms.get(1, 0), known)
    if ctype == "uint64_t" and low < 0:
        return result(c.Cast("int64_t", code), "int64_t", span, known)._replace(sum=terms)
    if ctype == "uint64_t" and (raw[0] < 0 or raw[1] > U64_MAX):
        return result(code, ctype, span, known)._replace(sum=terms)
    return Int(code, ctype, low, high, raw, known, sum=terms)


def _as_sum(op: str, a: Int, b: Int) -> Sum | None:
    """The result as a sum. Compilers cancel terms too, and warn of what is left if we do not."""
    if op != "*":
        return sum_of(b, -1 if op == "-" else 1, sum_of(a))
    if a.low == a.high or b.low == b.high:
        return sum_of(b, a.low) if a.low == a.high else sum_of(a, b.low)
    return None


def along(start: Int, index: Int, step: Int, span: Span) -> Int:
    """`start + index * step`, which is certain to lie in `span`, though the product may wrap."""
    low, high = corners("*", index.span, step.span)
    span = max(span[0], start.low + low), min(span[1], start.high + high)
    if step.high < 0 and -low <= U64_MAX:
        return plain("-", start, plain("*", index, absolute(step)), span)
    if type_for(low, high) != WIDE and low >= I64_MIN and high <= U64_MAX:
        return plain("+", start, plain("*", index, step), span)
    wrapped = exact(_infix(index, "*", step, "uint64_t"), "uint64_t", 0, U64_MAX)
    return plain("+", start, wrapped, span)


def _infix(a: Int, op: str, b: Int, ctype: str) -> c.Expr:
    left, right = pair(a, b, ctype)
    return c.Binary(left, op, right)


def _are_uint32(*operands: Int) -> bool:
    return all(
        x.ctype == "uint32_t" or (x.ctype == LITERAL and 0 <= x.low <= I32_MAX) for x in operands
    )


def _divide(body: Builder, op: str, a: Int, b: Int, type: Integer, hint: str, blame: Blame) -> Int:
    known = body.simplify(both(a.known, b.known))
    divisors = [y for y in (b.low, b.high, -1, 1) if y and b.low <= y <= b.high]
    if not divisors or known is FALSE:
        return literal(0, FALSE)
    if a.term == b.term:
        return literal(int(op != "%"), known)
    if op != "%":
        ends = [x // y if op == "//" else -(-x // y) for x in a.span for y in divisors]
        span = min(ends), max(ends)
        if op == "ceil_div" and span[0] < 0 <= span[1] and _lacks_less_than(body, a, b):
            span = 0, span[1]
    elif a.low == a.high and b.low == b.high:
        span = a.low % b.low, a.low % b.low
    else:
        most = min(b.high - 1, a.high) if a.low >= 0 else b.high - 1
        span = min(b.low + 1, 0), max(most, 0)

    if a.low >= 0 and b.low >= 0:
        ctype = "uint32_t" if _are_uint32(a, b) and op != "ceil_div" else "uint64_t"
        code = _infix(a, "%" if op == "%" else "/", b, ctype)
        if op == "ceil_div":
            code = c.call("shapec_u64_ceil_div", as_unsigned(a), as_unsigned(b))
    elif fits_signed(a) and fits_signed(b) and not (a.low == I64_MIN and b.low <= -1 <= b.high):
        ctype = "int64_t"
        code = c.call(f"shapec_i64_{_HELPERS.get(op, op)}", as_signed(a), as_signed(b))
    else:
        return checked(body, _helper(op, a, b, type), span, known, type, hint, blame)

    harmless = b.raw[0] > 0 and b.raw == b.span
    value = result(code, ctype, span, known)
    if known is not TRUE and not harmless and value.ctype != LITERAL:
        name = body.constant(ctype, hint, c.Ternary(known, code, c.number(0)))
        value = Int(name, ctype, *span, (min(span[0], 0), max(span[1], 0)), known)
    return fit(body, value, type, blame)


def _lacks_less_than(body: Builder, a: Int, b: Int) -> bool:
    """Whether `a + b > 0` has been shown wherever `a` is negative."""
    if both(a.known, b.known) is not TRUE or b.low < 0 or not (fits_signed(a) and fits_signed(b)):
        return False
    with body.inside(body.child(holds(body, a, "<", 0))):
        total = plain("+", within(a, I64_MIN, -1), b)._replace(meaning=term_of("+", a.term, b.term))
        return body.simplify(holds(body, total, ">", 0)) is TRUE


def _bits(body: Builder, op: str, a: Int, b: Int, hint: str, blame: Blame) -> Int:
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
    elif op == "^" and a.term == b.term:
        span = 0, 0
    elif op == "&":
        span = 0, min(a.high, b.high)
    else:
        span = 0, (1 << max(a.high, b.high).bit_length()) - 1

    operands = as_unsigned(a), as_unsigned(b)
    is_shift = op in ("<<", ">>")
    too_far = is_shift and not (b.raw[0] >= 0 and b.raw[1] < 64)
    if op == "<<" and span[1] and (too_far or span[1] > U64_MAX):
        return checked(body, c.Call("shapec_u64_shl", operands), span, known, U64, hint, blame)
    if too_far:
        return result(c.Call("shapec_u64_shr", operands), "uint64_t", span, known)
    shift = c.Binary(cast(a, "uint64_t"), op, as_unsigned(b))
    return result(shift if is_shift else _infix(a, op, b, "uint64_t"), "uint64_t", span, known)


def negative(body: Builder, value: Int, hint: str, blame: Blame) -> Int:
    value = refined(body, value)
    is_primary = isinstance(value.code, (str, c.Member, c.Index, c.Call))
    if value.ctype == "int64_t" and value.raw[0] > I64_MIN and is_primary:
        span, raw = (-value.high, -value.low), (-value.raw[1], -value.raw[0])
        return Int(c.Unary("-", value.code), "int64_t", *span, raw, value.known)
    return binary(body, "-", literal(0), value, I64, hint or "negated", blame)


def absolute(value: Int) -> Int:
    if value.low >= 0:
        return value
    span = max(-value.high, 0), max(-value.low, value.high)
    if value.ctype == WIDE:
        return result(c.Member(value.code, "magnitude"), "uint64_t", span, value.known)
    size = result(c.call("shapec_i64_abs", as_signed(value)), "uint64_t", span, value.known)
    return size._replace(sum=sum_of(value, -1)) if value.high <= 0 else size


def extreme(body: Builder, op: str, a: Int, b: Int) -> Int:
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
    code = c.call(f"shapec_{FAMILIES[ctype]}_{op}", converted(a, ctype), converted(b, ctype))
    return result(code, ctype, span, known)


def surplus(body: Builder, a: Int, b: Int, hint: str) -> Int:
    """`a - b`, or 0 where that is negative. Both are known, and the result fits u64."""
    a, b = refined(body, a), refined(body, b)
    span = max(a.low - b.high, 0), max(a.high - b.low, 0)
    if holds(body, a, ">=", b) is TRUE or span[0] == span[1]:
        return plain("-", a, b, span)
    gap = plain("-", a, b, span)
    if gap.ctype == "int64_t":  # Clang 14 miscompiles a signed difference that is chosen this way
        code = c.Binary(cast(a, "uint64_t"), "-", cast(b, "uint64_t"))
        gap = result(code, "uint64_t", span, TRUE)
    return zeroed(body, gap._replace(known=holds(body, a, ">", b)), hint)
