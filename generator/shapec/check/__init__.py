"""Nodes to a resolved, type-checked model."""

from shapec.check.program import Program, load_any_type_named, load_schemas, load_type_named

__all__ = ["Program", "load_any_type_named", "load_schemas", "load_type_named"]
