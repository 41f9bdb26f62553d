"""Operator sets to schemas."""
