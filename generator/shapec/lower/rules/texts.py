"""Text as a list of its bytes: walking, slicing and searching it."""

from __future__ import annotations

from shapec.lower.rules import branches, integers, sequences
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder
from shapec.lower.rules.conditions import both, flag, negate
from shapec.lower.rules.failures import Blame, fail_if
from shapec.lower.rules.loops import indexed
from shapec.lower.rules.operands import I64_MAX, Int, Operand, Seq, Str, truth
from shapec.model.exprs import BYTE, Search

_MOST_BYTE = 255


def byte_literal(value: int) -> Int:
    """As a character constant, where that is plain."""
    number, char = integers.literal(value), chr(value)
    is_plain = char.isascii() and char.isprintable() and char not in "'\\"
    return number._replace(code=c.Literal(f"'{char}'")) if is_plain else number


def size_of(body: Builder, text: Str) -> Int:
    """To use more than once. That of a cstring takes a search."""
    size = text.size
    return integers.named(body, size, "length") if isinstance(size.code, c.Call) else size


def bytes_of(body: Builder, text: Str) -> Seq:
    pointee = "uint8_t" if text.pointee == "void" else text.pointee
    data = text.data if text.pointee == pointee else c.Cast("const uint8_t *", text.data)

    def at(index: Int) -> Operand:
        byte: c.Expr = c.Index(data, integers.subscript(index))
        code = byte if pointee == "uint8_t" else c.Cast("uint8_t", byte)
        return integers.exact(code, "uint8_t", 0, _MOST_BYTE)

    return indexed(body, BYTE, size_of(body, text), at, text.known)._replace(array=(data, pointee))


def substring(body: Builder, text: Str, start: Int | None, stop: Int | None) -> Str:
    part = sequences.sliced(body, bytes_of(body, text), start, stop, 1)
    assert part.array
    data, pointee = part.array
    if isinstance(data, c.Ternary) and body.simplify(part.known) is c.TRUE:
        data = body.constant(f"const {pointee} *", "part", data)
    return Str(data, pointee, sequences.size_of(part), part.known)


def _span(text: Str) -> tuple[c.Expr, c.Expr]:
    return text.data, integers.converted(text.size, "size_t")


def search(body: Builder, expr: Search, text: Str, sought: Str, hint: str) -> Operand:
    args = (*_span(text), *_span(sought))

    def work() -> Operand:
        if expr.op == "count":
            count = body.constant("size_t", hint or "count", c.Call("shapec_text_count_", args))
            return integers.exact(count, "size_t", 0, min(text.size.high + 1, I64_MAX))
        if expr.op == "in":
            return truth(flag(c.call("shapec_text_find_", "NULL", *args)))
        at = body.variable("size_t", hint or "at", c.number(0))
        missing = negate(flag(c.call("shapec_text_find_", c.address(at), *args)))
        blame = Blame(expr.text, [(expr.sought.text, sought)])
        fail_if(body, missing, "OUT_OF_RANGE", "there is no match", blame)
        return integers.exact(at, "size_t", 0, text.size.high)

    return branches.if_known(body, both(text.known, sought.known), work, expr.type, hint or "found")


def as_utf8(body: Builder, text: Str, blame: Blame) -> Str:
    data = text.data if text.pointee == "char" else c.Cast("const char *", text.data)
    is_utf8 = flag(c.call("shapec_is_utf8_", data, _span(text)[1]))
    fail_if(body, both(text.known, negate(is_utf8)), "INVALID", "is not UTF-8", blame)
    return text
