"""Changes to rules and functions, compared by what they say and not by how it is written."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import cast

from shapec.diff.changes import SOURCE, YAML, Change, shown, transition
from shapec.diff.fields import field_changes, type_words
from shapec.evaluate.dump import member_names
from shapec.model.exprs import Const, Expr, Let, Logic, Make, Rule, Variable
from shapec.model.types import Enum, Field, Function, Named, Struct

_Calls = dict[str, Function | Struct]


class _Meaning:
    """Turns expressions into plain data that is equal where they are, and notes their calls."""

    def __init__(self) -> None:
        self.calls: _Calls = {}
        self._numbers: dict[object, int] = {}  # variables, whose names play no part
        self._lets: dict[object, object] = {}

    def of(self, part: object) -> object:
        if isinstance(part, Const):
            is_member = isinstance(part.type, Enum) and part.value is not None
            return member_names(part.type)[part.value] if is_member else (repr(part.value),)
        if isinstance(part, Logic):
            return (part.op, *map(self.of, _operands(part)))
        if isinstance(part, Expr):  # whose first two parts are its type and its text
            made = self._call(part.type.name, part.type) if isinstance(part, Make) else ""
            return (type(part).__name__, made, *map(self.of, cast("tuple[object, ...]", part)[2:]))
        if isinstance(part, tuple):
            return tuple(map(self.of, part))
        if isinstance(part, (Variable, Let)):
            is_new = part not in self._numbers
            number = self._numbers.setdefault(part, len(self._numbers))
            return (number, self.of(part.value)) if is_new and isinstance(part, Let) else number
        if isinstance(part, Function):
            return self._call(f"{part.owner.name}.{part.name}" if part.owner else part.name, part)
        return part.name if isinstance(part, Named) else part

    def _call(self, name: str, callee: Function | Struct) -> str:
        self.calls[name] = callee
        return name


def _operands(logic: Logic) -> Iterator[Expr]:
    for operand in logic.operands:
        if isinstance(operand, Logic) and operand.op == logic.op:
            yield from _operands(operand)
        else:
            yield operand


def rule_changes(
    subject: str, noun: str, old: Sequence[Rule], new: Sequence[Rule]
) -> Iterator[Change]:
    """A rule that is new or different, or that calls something different, may refuse more."""
    before, after = _by_meaning(old), _by_meaning(new)
    old_texts = {_line(rule) for key, (rule, _) in before.items() if key not in after}
    new_texts = {_line(rule) for key, (rule, _) in after.items() if key not in before}
    for key, (rule, _) in before.items():
        if key not in after and _line(rule) not in new_texts:
            yield Change(subject, f"{noun} removed: {_line(rule)}")
    for key, (rule, calls) in after.items():
        if key not in before:
            verb = "changed through a name in it" if _line(rule) in old_texts else "added"
            yield Change(subject, f"{noun} {verb}: {_line(rule)}", YAML)
            continue
        was, old_calls = before[key]
        if was.message != rule.message:
            yield Change(subject, f"{noun} has a new message: {_line(rule)}")
        yield from _calls(subject, f"the {noun} {_line(rule)}", old_calls, calls)


def _by_meaning(rules: Sequence[Rule]) -> dict[object, tuple[Rule, _Calls]]:
    found: dict[object, tuple[Rule, _Calls]] = {}
    for rule in rules:
        meaning = _Meaning()
        found[meaning.of(rule.condition), rule.pass_if_unknown] = rule, meaning.calls
    return found


def _line(rule: Rule) -> str:
    text = " ".join(rule.source.split())
    return text + " (if_unknown: pass)" * rule.pass_if_unknown


def _calls(subject: str, caller: str, old: _Calls, new: _Calls) -> Iterator[Change]:
    for name, function in new.items():
        text = f"{caller} calls {name}, which changed"
        yield Change(subject, text, 0, (old[name], function), YAML, only_if_broken=True)


def function_changes(subject: str, old: Function, new: Function) -> Iterator[Change]:
    """YAML marks what would break the values of a type whose invariant calls this."""
    if _signature(old) != _signature(new):
        was, now = _signature_words(old), _signature_words(new)
        yield Change(subject, transition("signature", was, now), SOURCE | YAML)
    else:
        yield from _parameter_changes(subject, old, new)
    noun = "requirement" if new.returns else "rule"
    yield from rule_changes(subject, noun, old.rules, new.rules)
    if old.value is not None and new.value is not None:
        before, after = _Meaning(), _Meaning()
        if before.of(old.value) == after.of(new.value):
            yield from _calls(subject, "its value", before.calls, after.calls)
        else:
            yield Change(subject, "value changed", YAML)


def _parts(function: Function) -> list[Field]:
    """The parameters, and then any result."""
    if function.returns is None:
        return list(function.params.values())
    return [*function.params.values(), Field.holding(function.returns, "returns", function.place)]


def _signature(function: Function) -> object:
    parts = [(f.container, f.item.type.name, f.optional) for f in _parts(function)]
    return function.returns is None, parts


def _signature_words(function: Function) -> str:
    params = ", ".join(
        f"{shown(f.name)}: {'optional ' * f.optional}{type_words(f)}"
        for f in function.params.values()
    )
    return f"({params})" + (f" -> {type_words(_parts(function)[-1])}" if function.returns else "")


def _parameter_changes(subject: str, old: Function, new: Function) -> Iterator[Change]:
    for was, now in zip(_parts(old), _parts(new), strict=True):
        name = f"{subject}({shown(now.name)})"
        if was.name != now.name:
            # Two of one type that trade places still compile, and so are worse than a new name.
            if now.name in old.params:
                yield Change(name, f"moved to the place of {shown(was.name)}", SOURCE | YAML)
            else:
                yield Change(name, f"renamed from {shown(was.name)}")
        for change in field_changes(name, was, now):
            # A call validates its result, but not its arguments.
            if not change.only_if_broken or now.item is new.returns:
                yield change
