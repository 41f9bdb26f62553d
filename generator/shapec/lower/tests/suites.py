"""The view of a schema's test program."""

from __future__ import annotations

from typing import NamedTuple

from shapec.exhaustive import assert_never
from shapec.lower import names
from shapec.lower.c_types import CEnum
from shapec.lower.tests.call_cases import CallCases
from shapec.lower.tests.samples import Samples
from shapec.lower.tests.type_cases import TypeCases
from shapec.model.types import Alias, Enum, Function, Schema, Struct, Union


class Test(NamedTuple):
    name: str
    topic: str  # which names the macro that gives its body
    subject: TypeCases | CallCases | CEnum


class Suite(NamedTuple):
    title: str
    tests: list[Test]
    compound: TypeCases | None = None


def suites(schema: Schema) -> list[Suite]:
    def of_calls(functions: dict[str, Function]) -> list[Test]:
        return [
            Test(names.test(schema, names.function(function), "calls"), "calls", cases)
            for function in functions.values()
            if (cases := CallCases(function)).calls
        ]

    found, samples = [], Samples(schema)
    for type in schema.types.values():
        own = names.stem(type)
        match type:
            case Struct() | Union():
                cases = TypeCases(type, samples)
                tests = [Test(names.test(schema, own, t), t, cases) for t in cases.topics()]
                found.append(Suite(own, tests + of_calls(type.functions), cases))
            case Enum():
                test = Test(names.test(schema, own, "names"), "names", CEnum(type))
                found.append(Suite(own, [test]))
            case Alias():
                pass
            case _:
                assert_never(type)
    if tests := of_calls(schema.functions):
        found.append(Suite("Functions", tests))
    return found
