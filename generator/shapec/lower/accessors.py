"""Getters and setters of a struct's fields and a union's variants."""

from __future__ import annotations

from collections.abc import Sequence

from shapec.lower import checks, comments, literals, names, storage
from shapec.lower.cfunction import OUTPUT, CFunction, block
from shapec.lower.initializers import Initializers, zero
from shapec.lower.typedefs import variant_type
from shapec.lower.wrap import flat
from shapec.model.types import BYTES, VOID, Compound, Field, Item, Struct, Text, Union

OK = "return SHAPEC_OK;"

_Groups = dict[str, list[tuple[CFunction, Field]]]


def store(item: Item, path: str, value: str, *, may_overlap: bool = False) -> list[str]:
    """Copies an argument that has been checked to `path`."""
    if isinstance(item.type, Compound) and not item.pointer:
        if may_overlap:
            return [f"const {names.type_name(item.type)} copy = *{value};", f"{path} = copy;"]
        return [f"{path} = *{value};"]
    if item.length.capacity:
        text, given = storage.text_span(item, path), storage.text_span(item, value)
        return [
            f"shapec_move_({text.items}, {given.items}, {given.count});",
            f"{text.items}[{given.count}] = 0;",
            f"{text.count} = {given.count};",
        ]
    return [f"{path} = {value};"]


def store_items(field: Field, base: str, items: str, count: str) -> list[str]:
    """Copies or borrows a list or map that has been checked. A count field is left alone."""
    span = storage.span(field, base)
    if field.length.capacity:
        lines = [f"shapec_move_({span.items}, {items}, {count} * sizeof *{items});"]
    else:
        lines = [f"{span.items} = {items};"]
    return lines if storage.is_plain_array(field) else [*lines, f"{span.count} = {count};"]


def _reset(item: Item, path: str) -> list[str]:
    """Makes an element what T_INIT would."""
    if isinstance(item.type, Compound):
        return [f"{names.method(item.type, 'init')}({storage.address(item, path)});"]
    if item.length.capacity:
        return [f"{path}.data[0] = 0;", f"{path}.size = 0;"]
    return [f"{path} = {_empty(item)};"]


def _empty(item: Item) -> str:
    """What T_INIT gives all but a struct, as an expression."""
    if isinstance(item.type, Text):
        return 'SHAPEC_BYTES("")' if item.type is BYTES else 'SHAPEC_STR("")'
    return flat(zero(item))


def accessors(type: Struct | Union) -> list[list[tuple[CFunction, Field]]]:
    """A type's accessors, in the groups that its header shows, each with its field."""
    groups: _Groups = {name: [] for name in ("get", "optional", "set", "explained", "index", "map")}
    for field in type.fields.values():
        one = _Accessors(type, field)
        one.add_getters(groups)
        if not (isinstance(type, Struct) and type.readonly):
            one.add_setters(groups)
    return [group for group in groups.values() if group]


class _Accessors:
    """The functions of one field or variant."""

    def __init__(self, owner: Compound, field: Field) -> None:
        self.owner = owner
        self.field = field
        self.item = field.item
        self.type = names.type_name(owner)
        self.word = names.word(field)
        self.is_variant = isinstance(owner, Union)
        self.base = "v->as." if self.is_variant else "v->"
        self.path = self.base + names.member(field)
        self.present = ""  # the condition, if it may be absent
        self.arrive: list[str] = []  # what makes it present
        if self.is_variant:
            self.present = f"v->kind == {names.kind(owner, field)}"
            self.arrive = [f"v->kind = {names.kind(owner, field)};"]
        elif field.optional:
            self.present = f"v->{names.has_member(field)}"
            self.arrive = [f"{self.present} = true;"]

    def _reader(self, returns: str, verb: str, body: list[str], *params: str) -> CFunction:
        name = f"{self.type}_{verb}_{self.word}"
        return CFunction(returns, name, (f"const {self.type} *v", *params), body)

    def _writer(
        self,
        name: str,
        params: list[str],
        guards: list[str],
        work: list[str],
        doc: str = "",
        variables: Sequence[str] = (),
    ) -> CFunction:
        """A function that changes nothing until all of `guards` have passed."""
        return CFunction(
            "shapec_status",
            f"{self.type}_{name}",
            (f"{self.type} *v", *params),
            [*(checks.with_status(guards, variables) if guards else ()), *work, *self.arrive, OK],
            doc=[doc] if doc else (),
            nodiscard=bool(guards),
        )

    def add_getters(self, groups: _Groups) -> None:
        field = self.field
        if self.is_variant:
            groups["get"].append((self._get_variant(), field))
        elif not field.container:
            groups["get"].append((self._get(), field))
        elif field.container == "list":
            groups["index"].append((self._get_at(), field))
        if field.container == "map":
            groups["map"].append((self._find(), field))
        if field.optional:
            groups["optional"].append(
                (self._reader("bool", "has", [f"return {self.present};"]), field)
            )

    def add_setters(self, groups: _Groups) -> None:
        field = self.field
        if field.container == "map":
            groups["map"] += [(self._put(), field), (self._set_entries(), field)]
        else:
            setter = self._set_items() if field.container else self._set()
            groups["explained" if setter.doc else "set"].append((setter, field))
        if field.length.capacity and not self.is_variant:
            groups["index"].append((self._set_at(), field))
            if not storage.is_plain_array(field):
                groups["index"].append((self._push(), field))
        if field.optional:
            name, body = f"{self.type}_clear_{self.word}", [f"{self.present} = false;"]
            if (count := field.length.count_field) and len(count.counted) == 1:
                body.append(f"{storage.path_of(count, 'v->')} = 0;")
            groups["optional"].append((CFunction("void", name, [f"{self.type} *v"], body), field))

    # ---- One value -------------------------------------------------------------------------------

    def _get(self) -> CFunction:
        item, before = self.item, []
        if isinstance(item.type, Compound):
            name = names.type_name(item.type)
            returns, value, absent = f"const {name} *", storage.address(item, self.path), "NULL"
            if self.present and not item.pointer:
                before = [f"static const {name} absent = {names.init_macro(item.type)};", ""]
                absent = "&absent"
        else:
            returns, value = names.value_type(item), storage.text_view(item, self.path)
            absent = self.present and _empty(item)
            if self.field.counted and item.max:
                value = f"({returns})shapec_clamp_({value}, {literals.length(item.max)})"
        if self.present:
            value = f"{self.present} ? {value} : {absent}"
        return self._reader(returns, "get", [*before, f"return {value};"])

    def _get_variant(self) -> CFunction:
        assert isinstance(self.owner, Union)
        item = self.item
        if item.type is VOID:
            held, value = "void", "v"
        elif item.pointer or storage.is_plain_array(self.field):
            held, value = names.item_type(item), self.path
        else:
            held, value = variant_type(self.owner, self.field), f"&{self.path}"
        return self._reader(f"const {held} *", "get", [f"return {self.present} ? {value} : NULL;"])

    def _set(self) -> CFunction:
        item, name = self.item, f"set_{self.word}"
        if item.type is VOID:
            return self._writer(name, [], [], [])
        if self.field.counted:
            return self._set_count()
        borrows = item.pointer or (isinstance(item.type, Text) and not item.length.capacity)
        return self._writer(
            name,
            [storage.value_param(item, "value")],
            checks.check_passed(item, "value"),
            store(item, self.path, "value", may_overlap=self.is_variant),
            "Borrows `value`." if borrows else "",
        )

    def _set_count(self) -> CFunction:
        lists = self.field.counted
        fresh = [
            line
            for field in lists
            for line in _reset(field.item, f"{storage.path_of(field, 'v->')}[i]")
        ]
        start = storage.span(lists[0], "v->").clamped()
        work = block(f"for (size_t i = {start}; i < value; i++)", fresh)
        return self._writer(
            f"set_{self.word}",
            [storage.value_param(self.item, "value")],
            checks.check_count(self.field, "value"),
            [*work, f"{self.path} = value;"],
            f"Resizes {comments.members(lists)}; new elements are {_fresh(lists)}.",
        )

    # ---- Lists -----------------------------------------------------------------------------------

    def _beyond(self) -> list[str]:
        """Refuses an index `i` outside the list, which if absent is empty unless it has `size`."""
        test = f"i >= {storage.span(self.field, self.base).clamped()}"
        if self.present and not self._is_fixed():
            test = f"!{self.present} || {test}"
        return [f"if ({test})", "    return SHAPEC_OUT_OF_RANGE;"]

    def _is_fixed(self) -> bool:
        return bool(self.field.length.size and self.field.length.capacity)

    def _get_at(self) -> CFunction:
        item = self.item
        element = f"{storage.span(self.field, self.base).items}[i]"
        work = [f"*out = {storage.text_view(item, element)};"]
        if self.present and self._is_fixed():
            initial = _reset(storage.as_argument(item), "*out")
            work = [*block(f"if ({self.present})", work), *block("else", initial)]
        return CFunction(
            "shapec_status",
            f"{self.type}_get_{self.word}_at",
            (f"{names.value_type(item)} *out", f"const {self.type} *v", "size_t i"),
            [OUTPUT, *self._beyond(), *work, OK],
            nodiscard=True,
        )

    def _set_items(self) -> CFunction:
        field = self.field
        counter = field.length.count_field
        guards = checks.check_length(field.length, "count")
        work = store_items(field, self.base, "items", "count")
        doc = "" if field.length.capacity else "Borrows `items`."
        if counter:
            shared = storage.path_of(counter, "v->")
            guards = checks.check_count(counter, "count", is_size=True)
            if len(counter.counted) > 1:
                guards += checks.check_shared("count", shared)
                doc = f"`count` must equal {comments.members([counter])}, so set that first."
            else:
                work.append(f"{shared} = ({names.value_type(counter.item)})count;")
                doc = f"Sets {comments.members([counter])} too."
        guards += checks.check_elements(field, storage.Span("items", "count"), None)
        params = storage.params(field, "items", "count")
        return self._writer(f"set_{self.word}", params, guards, work, doc)

    def _set_at(self) -> CFunction:
        span = storage.span(self.field, self.base)
        work = store(self.item, f"{span.items}[i]", "value")
        if self.present and self._is_fixed():
            others = block("if (other != i)", _reset(self.item, f"{span.items}[other]"))
            loop = block(f"for (size_t other = 0; other < {span.count}; other++)", others)
            work += block(f"if (!{self.present})", loop)
        params = ["size_t i", storage.value_param(self.item, "value")]
        guards = self._beyond() + checks.check_passed(self.item, "value")
        function = self._writer(f"set_{self.word}_at", params, guards, work)
        if not self._is_fixed():  # an absent list has no element to set
            function.body = [line for line in function.body if line not in self.arrive]
        return function

    def _push(self) -> CFunction:
        span = storage.span(self.field, self.base)
        count = f"{self.present} ? {span.count} : 0" if self.present else span.count
        guards = [f"if (count >= {span.capacity})", "    return SHAPEC_OUT_OF_RANGE;"]
        return self._writer(
            f"push_{self.word}",
            [storage.value_param(self.item, "value")],
            guards + checks.check_passed(self.item, "value"),
            [*store(self.item, f"{span.items}[count]", "value"), f"{span.count} = count + 1;"],
            variables=[f"const size_t count = {count};"],
        )

    # ---- Maps ------------------------------------------------------------------------------------

    def _find(self) -> CFunction:
        entry, span = names.entry_type(self.owner, self.field), storage.span(self.field, self.base)
        absent = f"!{self.present}" if self.field.optional else self.present.replace("==", "!=")
        search = f"shapec_map_find_({span.items}, {span.count}, sizeof *entry, key)"
        body = [
            *([f"if ({absent})", "    return NULL;", ""] if self.present else []),
            f"const {entry} *entry = (const {entry} *){search};",
            "return entry ? &entry->value : NULL;",
        ]
        returns = f"const {names.item_type(self.item)} *"
        function = self._reader(returns, "find", body, "shapec_str key")
        function.doc = ["The value of `key`, or NULL."]
        return function

    def _put(self) -> CFunction:
        field, item = self.field, self.item
        entry, span = names.entry_type(self.owner, field), storage.span(field, self.base)
        table = "map" if self.present else self.path
        guards = checks.check_passed(item, "value")
        if limit := field.length.size or field.length.max:
            find = f"{names.accessor(self.owner, 'find', field)}(v, key)"
            status = "INVALID" if field.length.size else "OUT_OF_RANGE"
            full = checks.compared(f"{table}.count", ">=", limit) + " && " if limit.value else ""
            guards += [f"if ({full}!{find})", f"    return SHAPEC_{status};"]

        value, before = "value" if isinstance(item.type, Compound) else "&value", []
        if item.length.capacity:
            value = "&text"
            before = [f"{names.item_type(item)} text = {flat(Initializers().item(item, b''))};"]
            guards += store(item, "text", "value")
        type = item.type
        is_deep_copy = type.has_view if isinstance(type, Compound) else isinstance(type, Text)
        shape = f"&{names.descriptor(type)}" if is_deep_copy and not before else "NULL"
        size = f"sizeof({names.item_type(item)})"
        put = f"shapec_map_put_(&{table}, key, {value}, {size}, {shape}, arena)"
        work = [f"return {put};"]
        if self.present:  # an absent map's members may hold anything
            before.append("shapec_map_ map = {NULL, 0};")
            fetch = [f"map.items = {span.items};", f"map.count = {span.count};"]
            guards[:0] = block(f"if ({self.present})", fetch)
            work = [f"status = {put};", "if (status)", "    return status;"]
            work += store_items(field, self.base, f"(const {entry} *)map.items", "map.count")
            work += [*self.arrive, OK]
        body = checks.with_status(guards + work, before)
        params = ["shapec_str key", storage.value_param(item, "value"), "shapec_arena *arena"]
        return CFunction(
            "shapec_status",
            f"{self.type}_put_{self.word}",
            [f"{self.type} *v", *params],
            body,
            doc=["Adds or replaces an entry. Copies `key`, `value` and the table into `arena`."],
            nodiscard=True,
        )

    def _set_entries(self) -> CFunction:
        field = self.field
        guards = checks.check_length(field.length, "count")
        guards += checks.check_elements(field, storage.Span("entries", "count"), None)
        guards += [
            "if (shapec_map_sort_(entries, count, sizeof *entries))",
            "    return SHAPEC_INVALID;",
        ]
        return self._writer(
            f"set_{self.word}",
            [f"{names.entry_type(self.owner, field)} *entries", "size_t count"],
            guards,
            store_items(field, self.base, "entries", "count"),
            "Sorts `entries`, and borrows them. A repeated key is SHAPEC_INVALID.",
        )


def _fresh(lists: Sequence[Field]) -> str:
    """What new elements are, in words."""
    values = {
        "empty" if isinstance(field.item.type, Text) else flat(zero(field.item)) for field in lists
    }
    return values.pop() if len(values) == 1 else "as in the initializer"
