"""The view of one function's walk over fields, for T_validate, T_equal and T_hash."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter
from typing import Literal

from shapec.lower import names
from shapec.lower.c_fields import CMember
from shapec.lower.c_items import Test, equality, predicate
from shapec.lower.check_tree import Check
from shapec.lower.checks import check_field
from shapec.lower.storage import Span
from shapec.model.record import Record
from shapec.model.sizes import Sizes
from shapec.model.types import Compound, Field

_VARIABLES = ("a", "b", "i", "count", "depth", "hash", "part")


class Extent(Record):
    """How a walk comes by the length of a list or map."""

    variable: str = ""  # that holds the clamped length of an inline list
    is_local: bool = False  # declared only where the list is present
    is_settled: bool = False  # fixed, or shared with a list that was walked earlier


class Block(Record):
    """A step of T_equal, other than a Test. Each returns false on a difference.

    `steps` are taken for each `i` below `subject`, or if that is present. A "count" names it.
    """

    step: Literal["loop", "if_present", "count"]
    subject: str
    steps: Sequence[Step] = ()


Step = Test | Block


class Walk:
    """All of a type's fields, or those of one part. `suffix` ends the name of a part."""

    def __init__(self, type: Compound, fields: list[CMember], suffix: str = "") -> None:
        self._type = type
        self.fields = fields
        self.suffix = suffix
        # Count fields are heeded only through their lists, so not at all if those are absent.
        self.held = [f for f in fields if f.item.form != "void" and not f.counted]
        self.nests = any(map(attrgetter("depth"), fields))
        self.extents: dict[CMember, Extent] = {}
        self.lengths: list[tuple[str, CMember]] = []  # the variables at the top of the function
        if lists := [(field, field.span) for field in fields if field.span]:
            self._name_lengths(lists)

    @property
    def voids(self) -> list[CMember]:
        return [field for field in self.fields if field.item.form == "void"]

    def _name_lengths(self, lists: list[tuple[CMember, Span]]) -> None:
        scope = names.Scope(self._type.schema, _VARIABLES)
        named: dict[str, str] = {}  # by the expression that gives it
        for field, span in lists:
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

    # ---- T_validate ------------------------------------------------------------------------------

    @property
    def checks(self) -> list[Check]:
        found: list[Check] = []
        counts: set[Field] = set()  # each is checked once, and before its lists are walked
        for field in self.fields:
            count = field.model if field.counted else field.model.length.count_field
            if count and count not in counts:
                counts.add(count)
                found += check_field(count, "v->")
            if not field.counted:
                found += field.checks
        return found

    # ---- T_equal ---------------------------------------------------------------------------------

    def comparison(self, fields: list[CMember]) -> tuple[list[Step], list[str]]:
        """The steps, and the tests that end them, which are returned as one conjunction."""
        steps: list[Step] = []
        for field in fields:
            own: list[Step] = self._list_steps(field) if field.span else [field.test]
            if field.has:
                has = f"a->{field.has}"
                steps.append(equality(has, f"b->{field.has}"))
                if len(own) == 1 and isinstance(test := own[0], Test):
                    own = [Test(f"(!{has} || {test.same})", f"{has} && {test.differs}")]
                else:
                    own = [Block("if_present", has, own)]
            elif field.optional and field.span:
                a, b = f"a->{field.name}", f"b->{field.name}"
                own = [equality(f"!{a}", f"!{b}"), Block("if_present", a, own)]
            steps += own
        last: list[str] = []
        while steps and isinstance(test := steps[-1], Test):
            last.append(test.same)
            steps.pop()
        if len(last) == 1 and last[0][0] == "(":  # bracketed only to stand beside others
            last = [last[0][1:-1]]
        return steps, last[::-1]

    def _list_steps(self, field: CMember) -> list[Step]:
        item, left, right = field.item, field.left, field.right
        extent = self.extents[field]
        length = extent.variable or left.count
        steps: list[Step] = [Block("count", left.length)] if extent.is_local else []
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
        return [*steps, Block("loop", length, each)]


def _few_elements(field: Field) -> range:
    """The indices of a fixed list that is best compared an element at a time, or none.

    memcmp would take it in one vector load, which stalls if narrower stores have just written it.
    """
    room = field.length.capacity
    if field.storage != "fixed_array" or not room or room.value > 4:
        return range(0)
    return range(room.value if Sizes().of_field(field)[0] >= 16 else 0)
