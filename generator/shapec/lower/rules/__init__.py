"""The expression compiler: invariants, relations and functions as C.

The model's expressions become a tree of C, which passes tidy and one printer prints.

| module                                       | its job                                        |
|----------------------------------------------|------------------------------------------------|
| entry_points                                 | the public functions                           |
| function_bodies, rule_checks, lets, results  | one function's work: rules, lets and result    |
| early_exits, proofs                          | short cases first; what rules have shown       |
| expressions, comprehensions, call_sites      | each form of expression                        |
| compiler                                     | the state that those share                     |
| coerce, failures                             | constraints on a value; reporting a failure    |
| integers, int_arithmetic, float_arithmetic   | numbers                                        |
| int_functions, texts                         | powers and enums' numbers; the bytes of text   |
| switches                                     | exhaustive choices                             |
| logic, comparisons, branches                 | truths; values that come from several branches |
| places, sequences, loops, aggregates         | stored data, lists and loops                   |
| builder, operands, conditions                | the function being built, and what is known    |
| tree, passes, fast_paths, printer            | C as data, its passes, and its text            |

Most schemas need few of these. A module that is imported whole, as in
`from shapec.lower.rules import loops`, is run only when one of its names is first used. So the
modules that every rule needs import the others in that way.
"""

import sys
from importlib.util import LazyLoader, find_spec, module_from_spec
from types import ModuleType
from typing import TYPE_CHECKING

if not TYPE_CHECKING:  # mypy would take it to mean that the package has every name

    def __getattr__(name: str) -> ModuleType:
        spec = find_spec(f"{__name__}.{name}")
        if spec is None:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        spec.loader = LazyLoader(spec.loader)
        module = sys.modules[spec.name] = globals()[name] = module_from_spec(spec)
        spec.loader.exec_module(module)
        return module
