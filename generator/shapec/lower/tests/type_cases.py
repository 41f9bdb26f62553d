"""What to test of a struct or union. The evaluator says what each call must answer."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from shapec.evaluate.document import node_of
from shapec.evaluate.dump import dump_type
from shapec.evaluate.failure import Failure, TooMuchWork
from shapec.evaluate.load import load_type
from shapec.evaluate.validation import validate_field, validate_type
from shapec.lower import api, literals, names
from shapec.lower.expectations import holds_extern
from shapec.lower.initializers import Designated
from shapec.lower.tests import samples
from shapec.lower.wrap import Initializer, flat
from shapec.model.types import STRING, VOID, Compound, Field, Struct, Text, Union
from shapec.model.values import Value, Variant

_OK = "SHAPEC_OK"

Load = tuple[str, str]  # a shapec_str of YAML, and the status of loading it


class RoundTrip(NamedTuple):
    value: Initializer
    status: str  # of T_validate
    written: str  # what T_to_yaml gives
    example: str  # the same value as the schema has it, if that differs


def _outcome(check: Callable[[], object]) -> str | None:
    """The status that C must give; None if the evaluator cannot say."""
    try:
        check()
    except Failure as failure:
        return f"SHAPEC_{failure.status}"
    except TooMuchWork:
        return None
    return _OK


def _text(text: str) -> str:
    data = text.encode()
    if len(data) <= literals.LONGEST_STRING:
        return f"SHAPEC_STR({literals.string(data)})"
    return f"((shapec_str){flat(Designated().value(STRING, data))})"


class TypeCases:
    def __init__(self, type: Struct | Union, made_up: samples.Samples) -> None:
        self.type = type
        self.made_up = made_up
        self.values = [example.value for example in type.valid] + made_up.of_type(type)
        self.c_type, own = names.type_name(type), names.stem(type)
        self.fn = api.methods(type)
        self.init_macro = names.init_macro(type)

        is_mapping = isinstance(type, Struct) and not type.transparent
        self.loads_from_nothing = is_mapping and self._load_status("{}") == _OK
        self.holds_extern = holds_extern(type)
        self.round_trips = self._round_trips()
        self.invalid_examples = [(_text(e.yaml), f"SHAPEC_{e.status}") for e in type.invalid]
        self.differences = self._differences(self.values[-1]) if self.values else []
        self.sample = self.differences and Designated().value(type, self.values[-1])
        self.edge_sets: list[tuple[str, str, str]] = []  # a setter, its argument and its status
        self.edge_loads: list[Load] = []
        self._find_edges()

        if not self.fn.from_yaml:
            self.invalid_examples, self.edge_loads = [], []

        # The helpers that some test calls:
        copies = any(trip.status == _OK for trip in self.round_trips)
        loads = copies or self.loads_from_nothing or self.invalid_examples or self.edge_loads
        self.copies = names.test(type.schema, own, "copies") if copies else ""
        self.load = names.test(type.schema, own, "load") if loads and self.fn.from_yaml else ""

    def topics(self) -> list[str]:
        cases = {
            "initial": True,
            "round_trips": self.round_trips,
            "invalid_examples": self.invalid_examples,
            "differences": self.differences,
            "bounds": self.edge_sets or self.edge_loads,
        }
        return [topic for topic, any_case in cases.items() if any_case]

    def _round_trips(self) -> list[RoundTrip]:
        type, found = self.type, []
        for number, value in enumerate(self.values):
            if status := _outcome(partial(validate_type, type, value)):
                written = dump_type(type, value)
                given = type.valid[number].yaml if number < len(type.valid) else written
                example = _text(given) if status == _OK and given != written else ""
                initializer = Designated().value(type, value)
                found.append(RoundTrip(initializer, status, _text(written), example))
        return found

    def _plain_fields(self) -> list[Field]:
        return [
            field
            for field in self.type.fields.values()
            if not (
                field.container or field.counted or isinstance(field.item.type, (Compound, Text))
            )
            and field.item.type is not VOID
        ]

    def _differences(self, value: Value) -> list[tuple[str, str]]:
        """Members of `value`, each with something else to put there."""
        fields = self.type.fields.values()
        if isinstance(self.type, Union):
            return [("kind", names.kind(self.type, f)) for f in fields if f.name != value.name][:1]
        found = []
        for field in self._plain_fields():
            held = value.get(field.name)
            fresh = [x for x in samples.scalars(field.item) if held is not None and x != held]
            written = [flat(Designated().field(self.type, field, x)) for x in fresh[:1]]
            found += [(names.member(field), text) for text in written]
        present = [field for field in fields if field.optional and field.name in value]
        return found + [
            (names.member(f), "NULL") if f.null_if_absent else (names.has_member(f), "false")
            for f in present
        ]

    def _find_edges(self) -> None:
        """Numbers go to setters; they, lengths and elements also go through YAML."""
        for field in self._plain_fields():
            setter = api.accessors(self.type, field).set
            for edge in samples.edges(field.item):
                if setter:
                    status = str(_outcome(partial(validate_field, field, edge)))
                    self.edge_sets.append((setter, literals.scalar(field.item.type, edge), status))
                self.edge_loads += self._load_with(field, edge)
        for field in self.type.fields.values():
            for part in self._edge_parts(field):
                self.edge_loads += self._load_with(field, part)

    def _edge_parts(self, field: Field) -> list[Value]:
        """Lists, maps and texts with lengths or elements at the edges."""
        parts = []
        try:
            for length in samples.edge_lengths(field):
                parts.append(self.made_up.of_length(field, length))  # noqa: PERF401
            if field.container == "list" and (edges := samples.edges(field.item)):
                rest = self.made_up.of_field(field, full=True)[1:]
                parts += [(edge, *rest) for edge in edges]
        except samples.NoSampleError:
            pass
        return parts

    def _load_with(self, field: Field, part: Value) -> list[Load]:
        type = self.type
        if isinstance(type, Union):
            value: Value = Variant(field.name, part)
        elif self.values:
            sharing = field.length.count_field.counted if field.length.count_field else ()
            try:
                resized = {f.name: self.made_up.of_length(f, len(part)) for f in sharing}
            except samples.NoSampleError:
                return []
            value = {**self.values[-1], **resized, field.name: part}
        else:
            return []
        text = dump_type(type, value)
        status = self._load_status(text)
        return [(_text(text), status)] if status else []

    def _load_status(self, text: str) -> str | None:
        return _outcome(lambda: load_type(self.type, node_of(text)))
