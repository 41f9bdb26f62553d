"""The view of a struct's field or a union's variant."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from shapec.lower import api, checks, comments, literals, names, storage, traversal
from shapec.lower.c_items import c_item
from shapec.lower.check_tree import Check, guarded, only_if
from shapec.model.types import Compound, Field, Text, Union


class Full(NamedTuple):
    """When a map of limited length takes no new key."""

    test: str  # empty if it never does
    status: str


class CField:
    """`base` is what goes before its member's name, such as `v->` or `made.`."""

    __slots__ = (
        "_base",
        "_checks",
        "_is_free",
        "_owner",
        "absent",
        "arrive",
        "counted",
        "depth",
        "fn",
        "has",
        "item",
        "kind",
        "member_type",
        "model",
        "name",
        "optional",
        "path",
        "present",
        "span",
        "storage",
        "variant_type",
    )

    def __init__(self, owner: Compound, field: Field, base: str = "v->") -> None:
        self._owner = owner
        self._base = base
        self._is_free = not field.counted and checks.is_any_number(field.item)
        self._checks: list[Check] | None = [] if self._is_free and not field.container else None
        self.model = field
        self.name = names.member(field)
        self.storage = field.storage
        self.item = c_item(field.item)
        self.fn = api.accessors(owner, field)
        self.depth = traversal.depth_within(owner, field)  # of its items, if their walk counts it
        self.kind = ""  # the enumerator, of a variant
        self.variant_type = ""  # a union's name for what a struct would hold as an unnamed type
        self.optional = field.optional
        # Its flag; empty too where NULL says that it is absent.
        self.has = names.has_member(field) if field.optional else ""
        # If it may be absent: the two conditions, and the statement that makes it present.
        self.present = self.absent = self.arrive = ""
        if isinstance(owner, Union):
            self.kind = kind = names.kind(owner, field)
            self.present, self.absent = f"{base}kind == {kind}", f"{base}kind != {kind}"
            self.arrive = f"{base}kind = {kind};"
            self.variant_type = names.variant_type(owner, field)
            self._base += "as."
        elif field.null_if_absent:
            self.present, self.absent = f"{base}{self.name} != NULL", f"!{base}{self.name}"
        elif field.optional:
            self.present, self.absent = base + self.has, f"!{base}{self.has}"
            self.arrive = f"{self.present} = true;"
        # The type of its member; or of its elements, if the member's has no name.
        self.member_type = self.variant_type or (
            names.list_type(field.item) if self.storage == "list_view" else self.item.stored_type
        )
        self.path = self._base + self.name
        self.span = storage.span(field, self._base) if field.container else None
        # Of a count field: the lists whose length it is.
        self.counted: Sequence[CField] = ()
        if field.counted:
            self.counted = [CField(owner, list, self._base) for list in field.counted]

    @property
    def value(self) -> str:
        """What its getter gives."""
        return self.item.read(self.path)

    @property
    def hashed(self) -> str:
        """What T_hash takes in for a single scalar."""
        return self.item.hashed(self.path, "")

    # ---- Its declaration -------------------------------------------------------------------------

    @property
    def doc(self) -> list[str]:
        facts = comments.field_facts(self.model, variant=bool(self.kind))
        return comments.with_facts(self.model.doc, facts)

    @property
    def capacity(self) -> str:
        """Of an array or an inline list."""
        room = self.model.length.capacity
        return literals.length(room) if room else ""

    @property
    def entry_type(self) -> str:
        return names.entry_type(self._owner, self.model)

    # ---- Count fields ----------------------------------------------------------------------------

    @property
    def counted_arrays(self) -> list[CField]:
        return [field for field in self.counted if field.capacity]

    @property
    def counted_views(self) -> list[CField]:
        return [field for field in self.counted if not field.capacity]

    @property
    def resizing(self) -> str:
        """What a count field's setter does to its lists, in words."""
        said = []
        if arrays := [field.model for field in self.counted_arrays]:
            values = {
                "empty" if isinstance(f.item.type, Text) else c_item(f.item).initial for f in arrays
            }
            new = values.pop() if len(values) == 1 else "as in the initializer"
            said.append(f"Resizes {comments.members(arrays)}; new elements are {new}.")
        if views := [field.model for field in self.counted_views]:
            said.append(f"If it grows, makes {comments.members(views)} NULL.")
        return " ".join(said)

    @property
    def counter(self) -> CField | None:
        """The count field that has its length."""
        count = self.model.length.count_field
        return CField(self._owner, count, self._base) if count else None

    @property
    def shares_counter(self) -> bool:
        count = self.model.length.count_field
        return bool(count and len(count.counted) > 1)

    # ---- Checks ----------------------------------------------------------------------------------

    @property
    def checks(self) -> list[Check]:
        """Of what is stored. A list's count field must be checked first."""
        if self._checks is None:
            self._checks = checks.check_field(self.model, self._base, self.depth)
        return self._checks

    @property
    def value_checks(self) -> list[Check]:
        """Of a setter's argument `value`: the field, or one of its elements."""
        if self._is_free:
            return []
        if self.model.counted:
            return checks.check_count(self.model, "value", is_passed=True)
        if self.model.null_if_absent:
            found = checks.check_present(storage.as_argument(self.model.item), "value")
            return guarded("value", found)
        return checks.check_passed(self.model.item, "value")

    def list_checks(self, items: str) -> list[Check]:
        """Of a setter's arguments `items` and `count`."""
        field = self.model
        found = checks.check_length(field.length, "count")
        if counter := field.length.count_field:
            found += checks.check_count(counter, "count", is_size=True)
            if self.shares_counter:
                found += checks.check_shared("count", field, self._base)
        given = storage.Span(items, "count")
        found += checks.check_view(field, given)
        if self._is_free:
            return found
        passed = Field.holding(field.item._replace(foreign=False), field.name, field.place)
        passed.container = field.container
        return found + checks.check_elements(passed, given, None)

    def full(self, table: str) -> Full | None:
        length = self.model.length
        limit = length.size or length.max
        if not limit:
            return None
        test = checks.compared(f"{table}.count", ">=", limit) if limit.value else ""
        return Full(test, "SHAPEC_INVALID" if length.size else "SHAPEC_OUT_OF_RANGE")


class Parameter:
    """A field as T_make takes it, to store in the variable `made`."""

    def __init__(self, owner: Compound, field: Field, made: str, name: str, count: str) -> None:
        self.field = CField(owner, field, f"{made}.")
        self.name = self.value = name
        self.count = count
        self.declarations = storage.params(field, name, count)
        self.sets_counter = False
        self.undo = ""  # of a map: the variable that remembers the order of its entries
        item, at = field.item, checks.field_place(field.name)
        # Only what storing it needs is checked here. T_validate does the rest.
        self.checks: list[Check] = []
        if field.container:
            self.checks = checks.check_length(field.length, count, at)
            if field.container == "map":
                self.declarations[0] = f"{self.field.entry_type} *{name}"
            if counter := field.length.count_field:
                self._check_count(counter, f"{made}.", at)
            return
        if field.optional and not storage.is_nullable(item):
            self.declarations, self.value = [storage.nullable_param(item, name)], f"*{name}"
        if item.length.capacity:
            given = storage.as_argument(item)
            self.checks = [] if field.optional else checks.check_not_null(given, name, at)
            size = storage.text_span(given, self.value).count
            self.checks += checks.check_length(item.length, size, at)

    def _check_count(self, counter: Field, base: str, at: str) -> None:
        """The first list that is given sets the count field, and the others must agree."""
        earlier = counter.counted[: counter.counted.index(self.field.model)]
        agrees = checks.check_shared(self.count, self.field.model, base, at)
        self.checks += checks.check_count(counter, self.count, at, is_size=True)
        self.sets_counter = all(other.optional for other in earlier)
        if not self.sets_counter:
            self.checks += agrees
        elif earlier:
            any_given = " || ".join(storage.presence(other, base) for other in earlier)
            self.checks += only_if(f"({any_given})" if earlier[1:] else any_given, agrees)
