"""The view of one function's walk over fields, for T_validate, T_equal and T_hash."""

from __future__ import annotations

from operator import attrgetter
from typing import NamedTuple

from shapec.lower import names, storage
from shapec.lower.c_fields import CField
from shapec.lower.c_items import Test, equality, predicate
from shapec.lower.check_tree import Check
from shapec.model.sizes import Sizes
from shapec.model.types import Compound, Field, Union

_VARIABLES = ("a", "b", "i", "count", "depth", "hash", "part")


class Extent(NamedTuple):
    """How a walk comes by the length of a list or map."""

    variable: str = ""  # that holds the clamped length of an inline list
    is_local: bool = False  # declared only where the list is present
    is_settled: bool = False  # fixed, or shared with a list that was walked earlier


# T_equal is a series of steps, each of which returns false on a difference. A Test is one too.


class Count(NamedTuple):
    """Declares `count`."""

    length: str
    step: str = "count"


class Loop(NamedTuple):
    length: str
    steps: list[Step]
    step: str = "loop"


class IfPresent(NamedTuple):
    has: str
    steps: list[Step]
    step: str = "if_present"


Step = Test | Count | Loop | IfPresent


class Comparison(NamedTuple):
    steps: list[Step]
    last: list[str]  # the tests that end it, which are returned as one conjunction


class Walk:
    """All of a type's fields, or those of one part. `suffix` ends the name of a part."""

    def __init__(self, type: Compound, fields: list[CField], suffix: str = "") -> None:
        self._type = type
        self.fields = fields
        self.suffix = suffix
        # Count fields are heeded only through their lists, so not at all if those are absent.
        self.held = [f for f in fields if f.item.form != "void" and not f.counted]
        self.nests = any(map(attrgetter("depth"), fields))
        self.extents: dict[CField, Extent] = {}
        self.lengths: list[tuple[str, CField]] = []  # the variables at the top of the function
        self._name_lengths()

    @property
    def voids(self) -> list[CField]:
        return [field for field in self.fields if field.item.form == "void"]

    def _name_lengths(self) -> None:
        scope = names.Scope(self._type.schema, _VARIABLES)
        named: dict[str, str] = {}  # by the expression that gives it
        for field in self.fields:
            if not (span := field.span):
                continue
            if span.length in named:
                extent = Extent(named[span.length], is_settled=True)
            elif span.length == span.count:
                extent = Extent(is_settled=field.storage == "fixed_array")
            elif field.present:
                extent = Extent("count", is_local=True)
            else:
                counter = field.model.length.count_field
                name = scope.plain(names.word(counter)) if counter and span.capacity else ""
                name = named[span.length] = name or scope.fresh(f"{names.word(field.model)}_count")
                self.lengths.append((name, field))
                extent = Extent(name)
            self.extents[field] = extent

    def length_in(self, field: CField, pointer: str) -> str:
        return storage.span(field.model, f"{pointer}->").length

    # ---- T_validate ------------------------------------------------------------------------------

    def checks(self) -> list[Check]:
        found: list[Check] = []
        counts: set[Field] = set()  # each is checked once, and before its lists are walked
        for field in self.fields:
            count = field if field.counted else field.span and field.counter
            if count and count.model not in counts:
                counts.add(count.model)
                found += count.checks
            if field is not count:
                found += field.checks
        return found

    # ---- T_equal ---------------------------------------------------------------------------------

    def comparison(self, fields: list[CField]) -> Comparison:
        steps: list[Step] = []
        for field in fields:
            own = self._steps(field)
            if field.has:
                has = f"a->{field.has}"
                steps.append(equality(has, f"b->{field.has}"))
                if len(own) == 1 and isinstance(test := own[0], Test):
                    own = [Test(f"(!{has} || {test.same})", f"{has} && {test.differs}")]
                else:
                    own = [IfPresent(has, own)]
            elif field.optional and field.span:
                a, b = f"a->{field.name}", f"b->{field.name}"
                own = [equality(f"!{a}", f"!{b}"), IfPresent(a, own)]
            steps += own
        last: list[str] = []
        while steps and isinstance(test := steps[-1], Test):
            last.append(test.same)
            steps.pop()
        if len(last) == 1 and last[0][0] == "(":  # bracketed only to stand beside others
            last = [last[0][1:-1]]
        return Comparison(steps, last[::-1])

    def _steps(self, field: CField) -> list[Step]:
        a, b = ("a->as.", "b->as.") if isinstance(self._type, Union) else ("a->", "b->")
        item = field.item
        if not field.span:
            return [item.compare(a + field.name, b + field.name, field.depth)]

        left, right = storage.span(field.model, a), storage.span(field.model, b)
        extent = self.extents[field]
        length = extent.variable or left.count
        steps: list[Step] = [Count(left.length)] if extent.is_local else []
        if not extent.is_settled:
            steps.append(equality(length, right.length))
        x, y = f"{left.items}[i]", f"{right.items}[i]"
        each: list[Step]
        if field.storage == "map":
            keys = predicate(f"shapec_str_equal({x}.key, {y}.key)")
            each = [keys, item.compare(f"{x}.value", f"{y}.value", field.depth)]
        elif item.is_bytewise and (few := _few_elements(field.model)):
            return [item.compare(f"{left.items}[{i}]", f"{right.items}[{i}]", "") for i in few]
        elif item.is_bytewise:
            size = f"{length} * sizeof *{left.items}"
            return [*steps, predicate(f"shapec_same_({left.items}, {right.items}, {size})")]
        else:
            each = [item.compare(x, y, field.depth)]
        return [*steps, Loop(length, each)]


def _few_elements(field: Field) -> range:
    """The indices of a fixed list that is best compared an element at a time, or none.

    memcmp would take it in one vector load, which stalls if narrower stores have just written it.
    """
    room = field.length.capacity
    if field.storage != "fixed_array" or not room or room.value > 4:
        return range(0)
    return range(room.value if Sizes().of_field(field)[0] >= 16 else 0)
