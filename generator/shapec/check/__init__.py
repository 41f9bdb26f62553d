"""Nodes to a resolved, type-checked model."""
