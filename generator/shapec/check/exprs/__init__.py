"""Expressions, from the text that a schema gives to the typed trees of `model.exprs`."""

from shapec.check.exprs.body import Body, constant_value

__all__ = ["Body", "constant_value"]
