"""Nodes to a resolved, type-checked model."""

# First, since PyYAML imports 10 ms slower at the end of a long chain of imports: there CPython 3.11
# maps and unmaps a block of its stack for each of many calls.
import shapec.read  # noqa: F401
from shapec.check.program import Program, load_any_type_named, load_schemas, load_type_named

__all__ = ["Program", "load_any_type_named", "load_schemas", "load_type_named"]
