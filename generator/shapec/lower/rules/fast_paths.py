"""A pass that turns a run of early returns into the one condition under which none is taken.

It applies where the tests only compare scalars that lie in the arguments themselves. Those are
harmless on values that are not yet validated, and can be made in any order. A compiler can lift
such a condition out of a caller's loop, which it does not do for early returns.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

from shapec.lower.rules import tree as c
from shapec.lower.rules.compiler import Callee
from shapec.lower.rules.conditions import Facts, Term, both, negate, term_of
from shapec.lower.rules.operands import Operand, Ref
from shapec.lower.rules.tree import Cond

_MOST_PARTS = 32  # since shortening a condition takes quadratic time
_HARMLESS_CALLS = {"shapec_dim_known"} | {
    f"shapec_{size}_{test}"
    for size in ("f32", "f64")
    for test in ("lt", "le", "gt", "ge", "eq", "nan")
}


def is_harmless(code: c.Expr, pointers: Sequence[c.Expr]) -> bool:
    """Whether `code` does no arithmetic, reads nothing optional, and follows only `pointers`."""
    for node in c.nodes(code):
        match node:
            case c.Unary("*", pointer) if pointer not in pointers:
                return False
            case c.Call(name) if name not in _HARMLESS_CALLS:
                return False
            case c.Binary(op=op) if op not in ("<", "<=", ">", ">=", "==", "!="):
                return False
            case c.Index() | c.Member(name="as") | c.Atom(key=Term(op="has")):
                return False
    return True


def fused(statements: Sequence[c.Statement], pointers: Sequence[c.Expr]) -> Cond | None:
    """Exactly when control passes all of `statements`; None unless each is a harmless test."""
    met: list[Cond] = []
    for statement in statements:
        match statement:
            case c.If(cond, [c.Return()], []):
                met.append(negate(cond))
            case c.If(cond, then, []) if (inner := fused(then, pointers)) is not None:
                met.append(negate(both(cond, negate(inner))))
            case c.Try(succeeds=succeeds) if succeeds:
                met.append(succeeds)
            case c.Block(body, []) if not body:
                pass
            case _:
                return None
    if not all(is_harmless(x, pointers) for x in met):
        return None
    return _shortest(both(*map(_movable, met)))


def _movable(cond: Cond) -> Cond:
    """`cond`, claiming only what holds in any order: no test may seem to prove its own guard."""
    if isinstance(cond, c.Junction):
        return cond._replace(parts=tuple(map(_movable, cond.parts))) if cond.parts else cond
    if not cond.is_guarded:
        return cond
    return c.Atom(cond.code, cond.opposite, cond.code if cond.sense else cond.opposite, cond.sense)


def _shortest(cond: Cond) -> Cond:
    """Simplifies each part of a conjunction by all the others."""
    if isinstance(cond, c.Atom) or not cond.is_and or len(cond.parts) > _MOST_PARTS:
        return cond
    parts = list(cond.parts)
    for n in sorted(range(len(parts)), key=lambda n: isinstance(parts[n], c.Atom)):
        others = Facts()
        for other in parts[:n] + parts[n + 1 :]:
            others.assume(other)
        parts[n] = others.simplify(parts[n])
    return both(*parts)


def passes_for(callee: Callee, args: Sequence[Operand | None]) -> Cond | None:
    """A relation's fused rules as its caller has them, where all its arguments are structs."""
    if callee.passes is None or len(args) != len(callee.structs):
        return None
    renamed: dict[Hashable, Hashable] = {}
    for param, arg in zip(callee.structs, args, strict=True):
        if not isinstance(arg, Ref):
            return None
        renamed |= {param.place.code: arg.place.code, param.place.term: arg.place.term}
    cond: Cond = substitute(callee.passes, renamed)
    return cond


def substitute(node: Any, renamed: dict[Hashable, Hashable]) -> Any:  # noqa: ANN401
    """A copy of a condition or a term, with the parts that are keys of `renamed` replaced."""
    if node in renamed:
        return renamed[node]
    if isinstance(node, Term):
        renamed[node] = term_of(node.op, *[substitute(x, renamed) for x in node.operands])
        return renamed[node]
    if not isinstance(node, (tuple, frozenset)) or node is c.TRUE or node is c.FALSE:
        return node
    parts = [substitute(part, renamed) for part in node]
    return getattr(node, "_make", type(node))(parts)
