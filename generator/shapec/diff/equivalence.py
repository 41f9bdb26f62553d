"""Whether an old expression and a new one mean the same, and what else that depends on.

Nodes are walked part by part, whatever their class. A node that is not listed here gets the most
careful treatment, so a new one needs no code.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, cast

from shapec.diff.changes import (
    INITIAL,
    LAYOUT,
    LOOSER,
    RESULT,
    RETYPED,
    STRICTER,
    UNGUARDED,
    Pair,
    answers_to,
)
from shapec.diff.domains import is_same_value
from shapec.exhaustive import assert_never
from shapec.model import exprs as e
from shapec.model import types as t
from shapec.model.exprs import Expr

# These read a value that exists already, so its width and sign cannot matter.
_READS = (e.Const, e.Self, e.Name, e.Get, e.Index, e.Lookup, e.Call)
# These hand on structs, unions and members without looking at the whole of one.
_CARRIERS = (e.Has, e.Kind, e.Choice, e.Switch, e.Maybe, e.Make, e.Items, e.Keys, e.Slice, e.Concat)
_LOOPS = (e.Zip, e.Enumerate, e.Comprehension)
# These compare members, but take no notice of their numbers.
_EQUATES = (e.Compare, e.Contains, e.Unique)

# What a called relation must not do, by where the call stands.
REQUIRED = RESULT  # its being false refuses the value, so it is free to be anything else
ALTERNATIVE = RESULT | UNGUARDED  # under `or`, where being true is as good as being false
ANYWHERE = RESULT | UNGUARDED | LOOSER

# The functions and types that both expressions rely on, each with the flags that it must not have.
Uses = dict[Pair, int]


def shared_uses(
    old: Expr, new: Expr, params: dict[t.Field, t.Field], position: int = ANYWHERE
) -> Uses | None:
    """None if the two may differ. `params` gives the new parameter for each old one."""
    walk = _Walk(params)
    return walk.uses if walk.agrees(old, new, position) else None


class _Walk:
    def __init__(self, params: dict[t.Field, t.Field]) -> None:
        self.uses: Uses = defaultdict(int)
        self._params = params
        self._variables: dict[e.Variable, e.Variable] = {}  # each old one's twin, and the reverse
        self._waiting: list[tuple[object, object, int]] = []

    def agrees(self, old: Expr, new: Expr, position: int) -> bool:
        self._waiting.append((old, new, position))
        seen = {}  # a `let` may be reached by exponentially many paths
        while self._waiting:
            before, after, position = self._waiting.pop()
            before, after = _resolved(before), _resolved(after)
            key = id(before), id(after), position
            if key not in seen:
                seen[key] = before, after  # which keeps their ids in use
                if not self._parts_agree(before, after, position):
                    return False
        return True

    def _parts_agree(self, old: object, new: object, position: int) -> bool:
        if isinstance(old, Expr):
            return isinstance(new, type(old)) and self._nodes_agree(old, new, position)
        if isinstance(old, e.ExprType) and isinstance(new, e.ExprType):
            return _works_alike(old, new, is_read=False)
        if isinstance(old, int):  # however it is spelt
            return old == new
        if type(old) is not type(new):
            return False
        if isinstance(old, tuple) and isinstance(new, tuple):
            self._waiting += [(a, b, position) for a, b in zip(old, new, strict=False)][::-1]
            return len(old) == len(new)
        if isinstance(old, e.Variable) and isinstance(new, e.Variable):
            twins = self._variables
            return twins.setdefault(old, new) is new and twins.setdefault(new, old) is old
        if isinstance(old, t.Function) and isinstance(new, t.Function):
            self.uses[old, new] |= position
            return True
        if isinstance(old, t.Field) and old in self._params:
            return self._params[old] is new
        if isinstance(old, t.Named) and isinstance(new, t.Named):
            return answers_to(new, old.name)
        return repr(old) == repr(new)

    def _nodes_agree(self, old: Expr, new: Expr, position: int) -> bool:
        if not _works_alike(old.type, new.type, is_read=isinstance(old, _READS)):
            return False
        if isinstance(old, e.Const) and isinstance(new, e.Const):
            return _constants_agree(old, new)
        if isinstance(old, e.Switch) and isinstance(new, e.Switch):
            enums = old.subject.type, new.subject.type
            if isinstance(enums[0], t.Enum) and isinstance(enums[1], t.Enum):
                self._waiting.append((old.subject, new.subject, ANYWHERE))
                # A new member may have any result, since no old value holds it.
                cases = {name: x for m, x in _cases(new, enums[1]) for name in (m.name, *m.was)}
                self._waiting += [
                    (x, cases.get(m.name), position) for m, x in _cases(old, enums[0])
                ]
                return True
        if isinstance(old, e.Make) and isinstance(new, e.Make):
            self.uses[old.type, new.type] |= STRICTER | RETYPED | INITIAL
        before, after = _parts(old), _parts(new)
        if _looks_within(old):
            self._use_whole_values(old, new)
        for (name, was), now in zip(before.items(), after.values(), strict=True):
            self._waiting.append((was, now, _position_of(old, name, position)))
        return True

    def _use_whole_values(self, old: Expr, new: Expr) -> None:
        """Notes the types that a node looks into, such as those that `==` compares."""
        is_set_operation = isinstance(old, e.Binary) and t.is_flags(old.type)
        by_name = isinstance(old, _EQUATES) or is_set_operation
        when = RETYPED if by_name else RETYPED | LAYOUT | STRICTER
        sides = ([node, *_children(node)] for node in (old, new))
        for was, now in zip(*sides, strict=False):
            before, after = _element(was.type), _element(now.type)
            if isinstance(before, (t.Compound, t.Enum)) and isinstance(after, (t.Compound, t.Enum)):
                self.uses[_declared(before), _declared(after)] |= when


def _looks_within(node: Expr) -> bool:
    if isinstance(node, e.Unary):
        return node.op not in ("len", "known")
    return not isinstance(node, (*_READS, *_CARRIERS, *_LOOPS))


def _cases(switch: e.Switch, enum: t.Enum) -> list[tuple[t.Member, Expr]]:
    results = {
        n: result for ns, result in zip(switch.labels, switch.results, strict=True) for n in ns
    }
    return [(m, results.get(m.value, switch.results[-1])) for m in enum.members.values()]


def _declared(type: t.Struct | t.Union | t.Enum) -> t.Struct | t.Union | t.Enum:
    """A union stands for the enum of its kinds."""
    return type.union if isinstance(type, t.Enum) and type.union else type


def _position_of(node: Expr, part: str, position: int) -> int:
    match node, part:
        case (e.Call(), "function") | (e.Choice(), "then" | "otherwise"):
            return position
        case e.Logic(op="or"), "operands":
            return position | ALTERNATIVE
        case (e.Logic(op="and") | e.Reduce(op="all") | e.Comprehension(), _) if part != "clauses":
            # Once an operand is no longer false the later ones are worked out, and may fail.
            return position if position == REQUIRED else ANYWHERE
        case _:
            return ANYWHERE


def _resolved(part: object) -> object:
    """A `let` is the expression that it names."""
    while isinstance(part, e.Name) and isinstance(part.target, e.Let):
        part = part.target.value
    return part


def _parts(node: Expr) -> dict[str, object]:
    parts = dict(cast("NamedTuple", node)._asdict())
    del parts["type"], parts["text"]
    if isinstance(node, e.Logic):
        parts["operands"] = tuple(_operands(node))
    return parts


def _operands(logic: e.Logic) -> Iterator[Expr]:
    for operand in logic.operands:
        if isinstance(operand, e.Logic) and operand.op == logic.op:
            yield from _operands(operand)
        else:
            yield operand


def _children(node: Expr) -> Iterator[Expr]:
    waiting = list(_parts(node).values())
    while waiting:
        part = _resolved(waiting.pop())
        if isinstance(part, Expr):
            yield part
        elif isinstance(part, tuple):
            waiting += part


def _nodes(root: Expr) -> Iterator[Expr]:
    found = [cast("Expr", _resolved(root))]
    seen = set()
    for node in found:
        if id(node) not in seen:
            seen.add(id(node))
            found += _children(node)
            yield node


def _element(type: e.ExprType) -> e.ExprType:
    return type.element if isinstance(type, (e.ListOf, e.MapOf)) else type


def _works_alike(old: e.ExprType, new: e.ExprType, *, is_read: bool) -> bool:
    """Whether values of the old type overflow, round and compare the same way in the new one."""
    match old:
        case t.Integer():
            return isinstance(new, (t.Integer, t.Dim)) and (is_read or old.signed == new.signed)
        case t.Dim() | t.Float() | t.Bool() | t.Pointer() | t.Void():
            return new is old
        case t.Text() | t.Enum() | t.Struct() | t.Union():
            return type(new) is type(old)
        case e.ListOf() | e.MapOf():
            is_alike = type(new) is type(old)
            return is_alike and _works_alike(old.element, _element(new), is_read=is_read)
        case e.TupleOf():
            return isinstance(new, e.TupleOf)  # whose lists are compared
        case _:
            assert_never(old)


def _constants_agree(old: e.Const, new: e.Const) -> bool:
    before, after = _element(old.type), _element(new.type)
    if old.value is None or new.value is None or isinstance(before, t.Builtin):
        return repr(old.value) == repr(new.value)
    assert isinstance(before, (t.Compound, t.Enum))
    assert isinstance(after, (t.Compound, t.Enum))
    old_field, new_field = (t.Field.holding(t.Item(x), x.name, x.place) for x in (before, after))
    was, now = (x.value if isinstance(x.type, e.ListOf) else [x.value] for x in (old, new))
    pairs = zip(was, now, strict=False)
    return len(was) == len(now) and all(is_same_value(old_field, a, new_field, b) for a, b in pairs)


def may_fail(expr: Expr) -> bool:
    """False only for plain comparisons of what is always there."""
    return not all(map(_is_total, _nodes(expr)))


def _is_total(node: Expr) -> bool:
    match node:
        case e.Get(base=base, field=field):
            return isinstance(base.type, t.Struct) and not field.optional
        case e.Name(target=target):
            return not (isinstance(target, t.Field) and target.optional)
        case e.Unary(op=op):
            return op in ("not", "len", "known", "isfinite", "f64")
        case _:
            return isinstance(node, (e.Const, e.Self, e.Has, e.Kind, e.Logic, e.Items, *_EQUATES))


def may_be_unknown(expr: Expr) -> bool:
    """False only if no unknown extent can reach it."""
    return any(map(_may_bring_unknown, _nodes(expr)))


def _may_bring_unknown(node: Expr) -> bool:
    if isinstance(node, e.Call) or _element(node.type) is t.DIM:
        return True
    if isinstance(node, e.Const):
        return node.value is None
    types = (_element(child.type) for child in _children(node))
    return _looks_within(node) and any(isinstance(type, t.Compound) for type in types)
