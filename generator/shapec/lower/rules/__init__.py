"""Expressions as C: invariants, relations and functions.

| module                                     | its job                                           |
|--------------------------------------------|---------------------------------------------------|
| entries, shortcuts                         | the public functions, and their fast paths        |
| bodies, verdicts, lets                     | one function's work: its rules, lets and result   |
| expressions, comprehensions, calls, giving | each form of expression                           |
| integers, arithmetic, floats, logic        | numbers and truths                                |
| places, lists, walks, reductions, equality | stored data, lists and loops                      |
| body, values, forms, conds, statements     | the C being written, and what is known along it   |
"""

from __future__ import annotations

from shapec.lower.cfunction import CFunction
from shapec.lower.rules.bodies import lowered
from shapec.model.types import Compound, Function, Schema


def lower_invariants(type: Compound) -> list[CFunction]:
    return lowered(type).functions if type.invariants else []


def lower_function(function: Function) -> list[CFunction]:
    from shapec.lower.rules import entries

    return entries.lower_function(function)


def uses_math(schema: Schema) -> bool:
    types = [type for type in schema.types.values() if isinstance(type, Compound)]
    return bool(schema.functions) or any(type.invariants or type.functions for type in types)
