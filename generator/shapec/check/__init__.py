"""Nodes to a resolved, type-checked model."""

from shapec.check.program import Program, load_schemas, load_type_named

__all__ = ["Program", "load_schemas", "load_type_named"]
