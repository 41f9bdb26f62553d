"""Changes to rules and functions, compared by what they say and not by how it is written."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from shapec.diff.changes import (
    BEHAVIOUR,
    LOOSER,
    REFUSES,
    RESULT,
    RETYPED,
    SOURCE,
    STRICTER,
    UNGUARDED,
    Change,
    Link,
    shown,
    transition,
)
from shapec.diff.default_changes import default_text
from shapec.diff.equivalence import ANYWHERE, REQUIRED, Uses, may_be_unknown, may_fail, shared_uses
from shapec.diff.field_changes import content_changes, type_words
from shapec.model.exprs import Rule
from shapec.model.types import Compound, Field, Function

_DIFFERS = BEHAVIOUR | RESULT  # to callers in C, and to rules


class _Rules:
    """Two lists of rules, with each new one matched to an old one of the same meaning."""

    def __init__(
        self, old: Sequence[Rule], new: Sequence[Rule], params: dict[Field, Field], position: int
    ) -> None:
        self.old, self.new = old, new
        self.matches: dict[int, tuple[int, Uses]] = {}  # by the place of the new rule
        self.gone = dict(enumerate(old))
        by_text: dict[str, list[int]] = {}
        for place, rule in self.gone.items():
            by_text.setdefault(_line(rule), []).append(place)

        def match(place: int, candidates: Sequence[int]) -> None:
            for candidate in candidates:
                was, now = self.gone.get(candidate), new[place]
                if was and place not in self.matches and was.pass_if_unknown == now.pass_if_unknown:
                    uses = shared_uses(was.condition, now.condition, params, position)
                    if uses is not None:
                        self.matches[place] = candidate, uses
                        del self.gone[candidate]

        for place, rule in enumerate(new):
            match(place, by_text.get(_line(rule), ()))
        for place in range(len(new)):
            match(place, list(self.gone))

    def removed(self) -> dict[int, Rule]:
        """But for those whose text is still there, which count as changed."""
        added = {_line(rule) for place, rule in enumerate(self.new) if place not in self.matches}
        return {place: rule for place, rule in self.gone.items() if _line(rule) not in added}

    def changes(self, subject: str, noun: str, breaks: int) -> Iterator[Change]:
        """A rule that is new or different, or that uses something different, has `breaks`."""
        old_texts = set(map(_line, self.gone.values()))
        for place, rule in enumerate(self.new):
            line = _line(rule)
            if place not in self.matches:
                verb = "changed through a name in it" if line in old_texts else "added"
                yield Change(subject, f"{noun} {verb}: {line}", breaks)
                continue
            former, uses = self.matches[place]
            if self.old[former].message != rule.message:
                yield Change(subject, f"{noun} has a new message: {line}")
            yield from _use_changes(subject, f"the {noun} {line}", uses, breaks)

    def is_reordered(self) -> bool:
        return any(a > b for a, b in pairwise(self.matches[p][0] for p in sorted(self.matches)))


def _line(rule: Rule) -> str:
    text = " ".join(rule.source.split())
    return text + " (if_unknown: pass)" * rule.pass_if_unknown


def _use_changes(subject: str, user: str, uses: Uses, breaks: int) -> Iterator[Change]:
    for pair, when in uses.items():
        used = pair[1]
        if isinstance(used, Function):
            what = f"calls {used.owner.name}.{used.name}" if used.owner else f"calls {used.name}"
        else:
            what = f"uses {used.name}"
        links = (Link(pair, when, breaks),)
        yield Change(subject, f"{user} {what}, which changed", 0, links, only_if_broken=True)


def invariant_changes(subject: str, old: Compound, new: Compound) -> Iterator[Change]:
    """Their order decides only which error a refused value gets."""
    rules = _Rules(old.invariants, new.invariants, {}, REQUIRED)
    for rule in rules.removed().values():
        yield Change(subject, f"invariant removed: {_line(rule)}")
    yield from rules.changes(subject, "invariant", REFUSES)


def function_changes(subject: str, old: Function, new: Function) -> Iterator[Change]:
    yield from _signature_changes(subject, old, new)
    if old.owner and new.owner:
        text = f"takes {new.owner.name}, which may refuse more"
        links = (Link((old.owner, new.owner), STRICTER, BEHAVIOUR),)
        yield Change(subject, text, 0, links, only_if_broken=True)

    params = dict(zip(old.params.values(), new.params.values(), strict=False))
    params |= {param: param for param in old.params.values() if param not in params}
    rules = _Rules(old.rules, new.rules, params, ANYWHERE)
    noun = "requirement" if new.returns else "rule"
    for place, rule in rules.removed().items():
        yield Change(subject, f"{noun} removed: {_line(rule)}", _without_rule(old, place))
    yield from rules.changes(subject, noun, _DIFFERS)
    if rules.is_reordered() and any(may_fail(rule.condition) for rule in new.rules):
        # One rule may have guarded another. To a rule, a failed function is failed however.
        yield Change(subject, f"{noun}s reordered", BEHAVIOUR if new.returns else _DIFFERS)

    if old.value is not None and new.value is not None:
        uses = shared_uses(old.value, new.value, params)
        if uses is not None:
            yield from _use_changes(subject, "its value", uses, _DIFFERS)
        elif old.value_source.split() == new.value_source.split():
            yield Change(subject, "value changed through a name in it", _DIFFERS)
        else:
            yield Change(subject, "value changed", _DIFFERS)


def _without_rule(function: Function, place: int) -> int:
    """What it breaks to remove one of a function's rules."""
    rule = function.rules[place]
    if function.returns is None:
        is_guard = any(may_fail(later.condition) for later in function.rules[place + 1 :])
        return BEHAVIOUR | LOOSER | UNGUARDED * is_guard
    # Calls that failed may now succeed. But a call that was unknown passed its caller's rule.
    return RESULT * (not rule.pass_if_unknown and may_be_unknown(rule.condition))


def _signature_changes(subject: str, old: Function, new: Function) -> Iterator[Change]:
    text = transition("signature", _signature_words(old), _signature_words(new))
    before, after = _parts(old), _parts(new)
    if len(old.params) != len(new.params) or len(before) != len(after):
        yield Change(subject, text, SOURCE | RESULT)
        return
    changes = [
        change
        for was, now in zip(before, after, strict=True)
        for change in _parameter_changes(f"{subject}({shown(now.name)})", was, now, old)
    ]
    if [_shape(part) for part in before] == [_shape(part) for part in after]:
        yield from changes
        return
    breaks = SOURCE
    for change in changes:
        breaks |= change.breaks
    yield Change(subject, text, breaks, tuple(link for c in changes for link in c.links))


def _parts(function: Function) -> list[Field]:
    """The parameters, and then any result."""
    if function.returns is None:
        return list(function.params.values())
    return [*function.params.values(), Field.holding(function.returns, "returns", function.place)]


def _shape(part: Field) -> object:
    return part.container, part.item.type.name, part.optional


def _signature_words(function: Function) -> str:
    params = ", ".join(
        f"{shown(f.name)}: {'optional ' * f.optional}{type_words(f)}"
        for f in function.params.values()
    )
    return f"({params})" + (f" -> {type_words(_parts(function)[-1])}" if function.returns else "")


def _parameter_changes(subject: str, old: Field, new: Field, owner: Function) -> Iterator[Change]:
    if old.name != new.name:
        # Two of one type that trade places still compile, and so are worse than a new name.
        if new.name in owner.params:
            yield Change(subject, f"moved to the place of {shown(old.name)}", SOURCE | _DIFFERS)
        else:
            yield Change(subject, f"renamed from {shown(old.name)}")
    if old.optional and not new.optional:
        yield Change(subject, "no longer optional", _DIFFERS)
    for change in content_changes(subject, old, new):
        # C validates the struct that it is given, but a call from a rule does not.
        change = change.recast(_in_call)  # noqa: PLW2901
        links = [k._replace(gives=BEHAVIOUR) for k in change.links if k.when == STRICTER]
        text = f"{new.item.type.name} may refuse more" if change.only_if_broken else change.text
        yield change._replace(text=text, links=tuple(links))
    # A call in these schemas is compared with its defaults filled in, but others may import them.
    was, now = default_text(old), default_text(new)
    if was != now:
        yield Change(subject, transition("default", was, now), BEHAVIOUR * (was is not None))


def _in_call(flags: int) -> int:
    return flags & SOURCE | _DIFFERS * bool(flags & (STRICTER | RETYPED))
