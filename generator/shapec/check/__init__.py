"""Nodes to a resolved, type-checked model."""

from shapec.check.program import Program, load_schemas

__all__ = ["Program", "load_schemas"]
