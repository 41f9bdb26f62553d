"""`**`, `gcd` and `bit`, and conversions between enums and their numbers."""

from __future__ import annotations

from shapec.evaluate.dump import member_names
from shapec.lower import names
from shapec.lower.rules import branches, int_arithmetic, integers, sequences
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder
from shapec.lower.rules.conditions import both, either, flag, negate
from shapec.lower.rules.failures import Blame, fail_if
from shapec.lower.rules.int_arithmetic import absolute, checked, within
from shapec.lower.rules.integers import as_signed, as_unsigned, fits_signed, holds, literal, refined
from shapec.lower.rules.operands import LITERAL, U64_MAX, WIDE, Int, Operand, Truth, truth
from shapec.lower.rules.tree import FALSE, Cond
from shapec.model.types import U64, Enum, Integer


def power(body: Builder, a: Int, b: Int, type: Integer, hint: str, blame: Blame) -> Int:
    a, b, hint = refined(body, a), refined(body, b), hint or "power"
    known = body.simplify(both(a.known, b.known))
    fail_if(body, both(known, holds(body, b, "<", 0)), "INVALID", "the exponent is negative", blame)
    b = within(b._replace(known=known, sentinel=False), 0, U64_MAX)
    if b.known is FALSE:
        return literal(0, FALSE)
    if b.low == b.high == 2:
        a = sequences.simple(body, a, "base")._replace(known=known, sentinel=False)
        return int_arithmetic.binary(body, "*", a, a, type, hint, blame)
    if a.low == a.high == 2 and not type.signed:
        return int_arithmetic.binary(body, "<<", literal(1), b, U64, hint, blame)
    most = max(-a.low, a.high, 1) ** min(b.high, 64)
    span = -most if a.low < 0 else min(a.low, 1), most
    if not type.signed:
        call = c.call("shapec_u64_pow", as_unsigned(a), as_unsigned(b))
    elif fits_signed(a):
        call = c.call("shapec_i64_pow", as_signed(a), as_unsigned(b))
    else:
        wide = c.call("shapec_wide_pow", integers.cast(a, WIDE), as_unsigned(b))
        call = c.call("shapec_wide_to_i64", wide)
    return checked(body, call, span, known, type, hint, blame)


def gcd(body: Builder, a: Int, b: Int) -> Int:
    a, b = absolute(refined(body, a)), absolute(refined(body, b))
    nonzero = [x.high for x in (a, b) if x.low > 0]
    span = int(bool(nonzero)), min(nonzero, default=max(a.high, b.high))
    code = c.call("shapec_u64_gcd", as_unsigned(a), as_unsigned(b))
    return int_arithmetic.result(code, "uint64_t", span, both(a.known, b.known))


def bit(body: Builder, x: Int, i: Int, blame: Blame) -> Truth:
    x, i = refined(body, x), refined(body, i)
    known = both(x.known, i.known)
    fail_if(body, both(known, holds(body, i, "<", 0)), "OVERFLOW", "an operand is negative", blame)
    ctype = integers.type_for(x.low, x.high)
    test = c.call(
        f"shapec_{integers.FAMILIES[ctype]}_bit", integers.converted(x, ctype), as_unsigned(i)
    )
    return truth(flag(test), known)


def combined(body: Builder, op: str, a: Int, b: Int) -> Int:
    """`&`, `|` or `^` of two sets of flags."""
    flags, known = a.enum, both(a.known, b.known)
    assert flags
    if a.ctype == b.ctype == LITERAL:
        bits = a.low & b.low if op == "&" else a.low | b.low if op == "|" else a.low ^ b.low
        return integers.member(flags, bits)._replace(known=known)
    ctype, code = names.type_name(flags), c.Binary(a.code, op, b.code)
    high = min(a.raw[1], b.raw[1]) if op == "&" else flags.all_bits()
    is_plain = op == "&" and flags.base is not None
    value = Int(
        code if is_plain else c.Cast(ctype, code), ctype, 0, high, (0, high), known, enum=flags
    )
    return value if op == "&" else integers.named(body, value, "flags")


def number_of(member: Int) -> Int:
    if member.ctype == LITERAL:
        return literal(member.low, member.known)
    ctype = integers.type_for(*member.raw)
    return member._replace(
        code=c.Cast(ctype, member.code), ctype=ctype, enum=None, meaning=member.term
    )


def member_of(body: Builder, number: Int, enum: Enum, hint: str, blame: Blame) -> Operand:
    number = sequences.simple(body, refined(body, number), "number")
    blame = Blame(blame.text, [(label, number) for label, _ in blame.operands])
    values = sorted(member_names(enum))
    low, high = (0, sum(values)) if enum.is_flags else (values[0], values[-1])

    def convert() -> Operand:
        valid = _has_only(body, number, high) if enum.is_flags else _is_among(body, number, values)
        fail_if(body, negate(valid), "INVALID", "no member has that number", blame)
        ctype = names.type_name(enum)
        code = c.Cast(ctype, integers.subscript(number))
        return integers.exact(code, ctype, low, high)._replace(enum=enum)

    return branches.if_known(body, number.known, convert, enum, hint or "member")


def _is_among(body: Builder, number: Int, values: list[int]) -> Cond:
    runs: list[list[int]] = []
    for value in values:
        if runs and runs[-1][-1] + 1 == value:
            runs[-1].append(value)
        else:
            runs.append([value])
    return either(
        *[
            both(holds(body, number, ">=", run[0]), holds(body, number, "<=", run[-1]))
            if run[1:]
            else holds(body, number, "==", run[0])
            for run in runs
        ]
    )


def _has_only(body: Builder, number: Int, bits: int) -> Cond:
    others = c.Binary(integers.cast(number, "uint64_t"), "&", c.Literal(f"~UINT64_C({bits:#x})"))
    none = holds(body, integers.exact(others, "uint64_t", 0, U64_MAX), "==", 0)
    return both(holds(body, number, ">=", 0), none)
