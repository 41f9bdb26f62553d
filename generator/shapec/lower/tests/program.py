"""The test functions of one schema."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from shapec.lower import names
from shapec.lower.cfunction import CFunction
from shapec.lower.tests import samples
from shapec.lower.tests.of_calls import call_examples
from shapec.lower.tests.of_types import TypeTests, enum_names
from shapec.lower.wrap import banner, wrap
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
    name = partial(names.test, schema)

    def add(title: str, tests: dict[str, list[str]], helpers: list[CFunction]) -> None:
        cases = [
            CFunction("void", case, ["void **state"], ["(void)state;", "", *body], "static")
            for case, body in tests.items()
            if body
        ]
        if cases:
            program.suites.append(Suite(banner(title), [f.texts()[1] for f in helpers + cases]))
        for function in cases:
            program.entries.extend(wrap(f"        cmocka_unit_test({function.name}),"))

    def calls(functions: dict[str, Function]) -> dict[str, list[str]]:
        return {name(names.function(f), "calls"): call_examples(f) for f in functions.values()}

    for type in schema.types.values():
        own = names.type_name(type)
        if isinstance(type, Enum):
            add(own, {name(own, "names"): enum_names(type)}, [])
        elif isinstance(type, (Struct, Union)):
            tests = TypeTests(type, made_up)
            bodies = {
                name(own, "initial"): tests.initial(),
                name(own, "round_trips"): tests.round_trips(),
                name(own, "invalid_examples"): tests.invalid_examples(),
                name(own, "differences"): tests.differences(),
                name(own, "bounds"): tests.bounds(),
            }
            add(own, bodies | calls(type.functions), tests.helper_functions())
    add("Functions", calls(schema.functions), [])
    return program
