"""The tests of a struct, union or enum."""

from __future__ import annotations

from shapec.evaluate.document import node_of
from shapec.evaluate.dump import dump_type
from shapec.evaluate.load import load_type
from shapec.evaluate.validate import validate_field, validate_type
from shapec.lower import literals, names, storage
from shapec.lower.cfunction import CFunction
from shapec.lower.initializers import Designated
from shapec.lower.tests import samples
from shapec.lower.tests.statements import define, expect, outcome, scoped, yaml_text
from shapec.model.types import VOID, Compound, Enum, Field, Struct, Text, Union
from shapec.model.values import Value, Variant


class TypeTests:
    def __init__(self, type: Struct | Union, made_up: samples.Samples) -> None:
        self.type = type
        self.made_up = made_up
        self.own = names.type_name(type)
        self.values = [example.value for example in type.valid] + made_up.of_type(type)
        self.helpers: set[str] = set()  # that some test calls

    def _helper(self, topic: str) -> str:
        return names.test(self.type.schema, self.own, topic)

    def _call(self, helper: str, arguments: str) -> str:
        self.helpers.add(helper)
        return f"{self._helper(helper)}({arguments});"

    def _value(self, declaration: str, value: Value) -> list[str]:
        return define(declaration, Designated().value(self.type, value))

    def initial(self) -> list[str]:
        own, type = self.own, self.type
        is_mapping = isinstance(type, Struct) and not type.transparent
        loads = is_mapping and self._load_status("{}") == "SHAPEC_OK"
        return [
            f"static const {own} expected = {names.init_macro(self.type)};",
            f"{own} value;",
            "",
            "memset(&value, 0xa5, sizeof value);",
            f"{own}_init(&value);",
            f"assert_true({own}_equal(&value, &expected));",
            f"assert_true({own}_hash(&value) == {own}_hash(&expected));",
            *([self._call("load", 'SHAPEC_STR("{}"), SHAPEC_OK, &expected')] if loads else []),
        ]

    def round_trips(self) -> list[str]:
        type, blocks = self.type, []
        for number, value in enumerate(self.values):
            status = outcome(lambda: validate_type(type, value))  # noqa: B023
            written = dump_type(type, value)
            lines = [*self._value(f"const {self.own} value", value), ""]
            if status == "SHAPEC_OK":
                lines.append(self._call("copies", f"&value, {yaml_text(written)}"))
                if number < len(type.valid) and type.valid[number].yaml != written:
                    text = yaml_text(type.valid[number].yaml)
                    lines.append(self._call("load", f"{text}, SHAPEC_OK, &value"))
            elif status:
                lines.append(expect(f"{self.own}_validate(&value, NULL)", status))
            blocks += [lines] if status else []
        return scoped(blocks)

    def invalid_examples(self) -> list[str]:
        return [
            self._call("load", f"{yaml_text(example.yaml)}, SHAPEC_{example.status}, NULL")
            for example in self.type.invalid
        ]

    def _plain_fields(self) -> list[Field]:
        return [
            field
            for field in self.type.fields.values()
            if not (
                field.container or field.counted or isinstance(field.item.type, (Compound, Text))
            )
            and field.item.type is not VOID
        ]

    def differences(self) -> list[str]:
        """Changes one part at a time."""
        if not self.values:
            return []
        own, value, lines = self.own, self.values[-1], []
        changes = []
        if isinstance(self.type, Union):
            others = [f for f in self.type.fields.values() if f.name != value.name]
            changes += [f"other.kind = {names.kind(self.type, f)};" for f in others[:1]]
        else:
            for field in self._plain_fields():
                held = value.get(field.name)
                fresh = [x for x in samples.scalars(field.item) if held is not None and x != held]
                target = storage.path_of(field, "other.")
                changes += [f"{target} = {literals.scalar(field.item.type, x)};" for x in fresh[:1]]
            changes += [
                f"other.{names.has_member(field)} = false;"
                for field in self.type.fields.values()
                if field.optional and field.name in value
            ]
        for change in changes:
            lines += ["", "other = value;", change, f"assert_false({own}_equal(&value, &other));"]
        return lines and [*self._value(f"const {own} value", value), f"{own} other;", *lines]

    def bounds(self) -> list[str]:
        """Numbers go to setters or T_validate; lengths and elements, through YAML."""
        type, direct, loads = self.type, [], []
        is_readonly = isinstance(type, Struct) and type.readonly
        for field in self._plain_fields():
            for edge in samples.edges(field.item):
                literal = literals.scalar(field.item.type, edge)
                if not is_readonly:
                    status = outcome(lambda: validate_field(field, edge))  # noqa: B023
                    setter = names.accessor(type, "set", field)
                    direct.append(expect(f"{setter}(&value, {literal})", str(status)))
                loads += self._load_with(field, edge)
        for field in type.fields.values():
            for part in self._edge_parts(field):
                loads += self._load_with(field, part)
        start = [f"{self.own} value = {names.init_macro(type)};", ""] if direct else []
        return start + direct + loads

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

    def _load_with(self, field: Field, part: Value) -> list[str]:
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
        return [self._call("load", f"{yaml_text(text)}, {status}, NULL")] if status else []

    def _load_status(self, text: str) -> str | None:
        return outcome(lambda: load_type(self.type, node_of(text)))

    def helper_functions(self) -> list[CFunction]:
        own, found = self.own, []
        if self.helpers:
            body = [
                "shapec_arena arena = shapec_arena_heap();",
                f"{own} loaded;",
                "",
                expect(f"{own}_from_yaml(&loaded, yaml.data, yaml.size, &arena, NULL)", "status"),
                "if (status == SHAPEC_OK)",
                "    " + expect(f"{own}_validate(&loaded, NULL)", "SHAPEC_OK"),
                "if (expected) {",
                f"    assert_true({own}_equal(&loaded, expected));",
                f"    assert_true({own}_hash(&loaded) == {own}_hash(expected));",
                "}",
                "shapec_arena_free(&arena);",
            ]
            params = ["shapec_str yaml", "shapec_status status", f"const {own} *expected"]
            found.append(CFunction("void", self._helper("load"), params, body, "static"))
        if "copies" in self.helpers:
            body = [
                "shapec_arena arena = shapec_arena_heap();",
                "char *text = shapec_arena_alloc(&arena, yaml.size + 1, 1);",
                f"{own} copy;",
                "",
                expect(f"{own}_validate(value, NULL)", "SHAPEC_OK"),
                expect(f"{own}_clone(&copy, value, &arena)", "SHAPEC_OK"),
                f"assert_true({own}_equal(&copy, value));",
                expect(f"{own}_to_yaml(&copy, text, yaml.size + 1)", "yaml.size"),
                "assert_string_equal(text, yaml.data);",
                self._call("load", "yaml, SHAPEC_OK, &copy"),
                "shapec_arena_free(&arena);",
            ]
            params = [f"const {own} *value", "shapec_str yaml"]
            found.append(CFunction("void", self._helper("copies"), params, body, "static"))
        return found


def enum_names(enum: Enum) -> list[str]:
    own = names.type_name(enum)
    lines = [f"{own} value;"]
    for member in enum.members.values():
        enumerator, name = names.enumerator(enum, member), literals.name(member.name)
        lines += [
            "",
            f"assert_string_equal({own}_name({enumerator}), {name});",
            expect(f"{own}_parse(&value, SHAPEC_STR({name}))", "SHAPEC_OK"),
            f"assert_true(value == {enumerator});",
        ]
    return lines
