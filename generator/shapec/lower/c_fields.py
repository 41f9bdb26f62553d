"""The view of a struct's field or a union's variant."""

from __future__ import annotations

from collections.abc import Sequence

from shapec.lower import (
    checks,
    comments,
    descriptors,
    likeness,
    literals,
    names,
    storage,
    traversal,
)
from shapec.lower.c_items import c_item
from shapec.lower.check_tree import Check, guarded, only_if
from shapec.model.types import Compound, Field, Text, Union


class CField:
    """How C reaches a field. `base` is what goes before its name, such as `v->` or `made.`."""

    kind = ""  # the enumerator, of a variant
    variant_type = ""  # a union's name for what a struct would hold as an unnamed type
    has = ""  # the flag of an optional field, unless NULL says that it is absent
    # If it may be absent: the two conditions, and the statement that makes it present.
    present = absent = arrive = ""
    # Of a list or map:
    span: storage.Span | None = None
    capacity = ""  # of an array or an inline list
    entry_type = ""
    shares_counter = False
    counted: Sequence[CField] = ()  # of a count field: the lists whose length it is

    def __init__(self, owner: Compound, field: Field, base: str = "v->") -> None:
        self.model = field
        self.name = name = names.member(field)
        self.storage = field.storage
        self.item = c_item(field.item)
        self.optional = field.optional
        if isinstance(owner, Union):
            self.kind = kind = names.kind(owner, field)
            self.present, self.absent = f"{base}kind == {kind}", f"{base}kind != {kind}"
            self.arrive = f"{base}kind = {kind};"
            self.variant_type = names.variant_type(owner, field)
            base += "as."
        elif field.null_if_absent:
            self.present, self.absent = f"{base}{name} != NULL", f"!{base}{name}"
        elif field.optional:
            self.has = names.has_member(field)
            self.present, self.absent = base + self.has, f"!{base}{self.has}"
            self.arrive = f"{self.present} = true;"
        self._owner, self._base = owner, base
        self.path = base + name
        if field.container:
            self.span = storage.span(field, base)
            if room := field.length.capacity:
                self.capacity = literals.length(room)
            if count := field.length.count_field:
                self.shares_counter = len(count.counted) > 1
            if field.container == "map":
                self.entry_type = names.entry_type(owner, field)
        elif field.counted:
            self.counted = [CField(owner, list, base) for list in field.counted]

    @property
    def counter(self) -> CField | None:
        """The count field that has its length."""
        count = self.model.length.count_field
        return CField(self._owner, count, self._base) if count else None


class CMember(CField):
    """A field as its type declares, checks, compares, hashes and describes it."""

    # Of a setter's arguments:
    value_checks: Sequence[Check] = ()  # `value`, which is the field or one of its elements
    list_checks: Sequence[Check] = ()  # `items` or `entries`, and `count`

    def __init__(self, owner: Compound, field: Field) -> None:
        CField.__init__(self, owner, field)
        item, path = self.item, self.path
        self.depth = traversal.depth_within(owner, field)  # of its items, if their walk counts it
        # The type of its member; or of its elements, if the member's has no name.
        self.member_type = self.variant_type or (
            names.list_type(field.item) if self.storage == "list_view" else item.stored_type
        )
        self.doc = comments.field_doc(field, is_variant=bool(self.kind))
        self.key = literals.name(field.name)  # in YAML
        self.shape = descriptors.shape(field)
        self.limits = descriptors.limits_of(owner, field)
        # Of what is stored. A list's count field must be checked first.
        self.checks = checks.check_field(field, self._base, self.depth)
        if field.counted or not checks.is_any_number(field.item):
            self.value_checks = self._check_value()
        element = f"{self.span.items}[i]" if self.span else path
        self.value = item.read(element)  # what its getter gives
        # What T_hash takes in for a scalar, be it the field or its list's element.
        is_scalar = item.form == "scalar" and field.container != "map"
        self.hashed = item.hashed(element, "") if is_scalar else ""
        # T_equal takes `a` and `b` where the rest take `v`.
        if field.container:
            self.list_checks = self._check_list("entries" if self.entry_type else "items")
            self.left = storage.span(field, f"a{self._base[1:]}")
            self.right = storage.span(field, f"b{self._base[1:]}")
        else:
            self.test = item.compare(f"a{path[1:]}", f"b{path[1:]}", self.depth)

    def _check_value(self) -> list[Check]:
        field = self.model
        if field.counted:
            return checks.check_count(field, "value", is_passed=True)
        if field.null_if_absent:
            return guarded("value", checks.check_present(storage.as_argument(field.item), "value"))
        return checks.check_passed(field.item, "value")

    def _check_list(self, items: str) -> list[Check]:
        field = self.model
        found = checks.check_length(field.length, "count")
        if counter := field.length.count_field:
            found += checks.check_count(counter, "count", is_size=True)
            if self.shares_counter:
                found += checks.check_shared("count", field, self._base)
        given = storage.Span(items, "count")
        found += checks.check_view(field, given)
        passed = field.item._replace(foreign=False)
        return found + checks.check_elements(field, passed, given, None)

    def is_full(self, table: str) -> str:
        """Whether a map of limited length takes no new key; empty if it never does."""
        limit = self.model.length.size or self.model.length.max
        assert limit
        return checks.compared(f"{table}.count", ">=", limit) if limit.value else ""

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


_MOST_KEPT = 2048
_kept: dict[object, CMember] = {}  # by `likeness.key`
_seen_names: set[str] = set()


def c_member(owner: Compound, field: Field) -> CMember:
    """Fields that are alike share a view, unless it has something of their type's.

    A count field and its lists are like no others, since each one's key holds the other.
    """
    if isinstance(owner, Union) or field.container == "map" or traversal.is_deep(field.item.type):
        return CMember(owner, field)
    if field.name not in _seen_names:  # it may well be the only one, and not worth keeping
        _seen_names.add(field.name)
        return CMember(owner, field)
    view = _kept.get(key := likeness.key(field))
    if view is None or not likeness.is_spelt_alike(view.model, field):
        if len(_kept) == _MOST_KEPT:
            _kept.clear()
        view = _kept[key] = CMember(owner, field)
    return view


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
