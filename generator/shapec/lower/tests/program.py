"""The test functions of one schema."""

from __future__ import annotations

from typing import NamedTuple

from shapec.lower import names
from shapec.lower.decls import CFunction
from shapec.lower.layout import banner, wrap
from shapec.lower.tests import samples
from shapec.lower.tests.of_calls import call_examples
from shapec.lower.tests.of_types import TypeTests, enum_names
from shapec.model.types import (
    Enum,
    Function,
    Schema,
    Struct,
    Union,
)


class Suite(NamedTuple):
    banner: str
    functions: list[str]


class TestProgram(NamedTuple):
    suites: list[Suite]
    entries: list[str]  # of the table that cmocka runs


def lower_tests(schema: Schema) -> TestProgram:
    program = TestProgram([], [])
    made_up = samples.Samples(schema)

    def add(title: str, tests: dict[str, list[str]], helpers: list[CFunction]) -> None:
        cases = [
            CFunction("void", name, ["void **state_"], ["(void)state_;", *body], "static")
            for name, body in tests.items()
            if body
        ]
        if cases:
            program.suites.append(Suite(banner(title), [f.texts()[1] for f in helpers + cases]))
        for case in cases:
            program.entries.extend(wrap(f"        cmocka_unit_test({case.name}),"))

    def calls(functions: dict[str, Function]) -> dict[str, list[str]]:
        return {f"{names.function(f)}_test_calls_": call_examples(f) for f in functions.values()}

    for type in schema.types.values():
        own = names.type_name(type)
        if isinstance(type, Enum):
            add(own, {f"{own}_test_names_": enum_names(type)}, [])
        elif isinstance(type, Struct | Union):
            tests = TypeTests(type, made_up)
            bodies = {
                f"{own}_test_initial_": tests.initial(),
                f"{own}_test_round_trips_": tests.round_trips(),
                f"{own}_test_invalid_examples_": tests.invalid_examples(),
                f"{own}_test_differences_": tests.differences(),
                f"{own}_test_bounds_": tests.bounds(),
            }
            add(own, bodies | calls(type.functions), tests.helper_functions())
    add("Functions", calls(schema.functions), [])
    return program
