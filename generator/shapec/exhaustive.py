"""Ends a dispatch, so that mypy reports each one that lacks a case."""

from typing import NoReturn


def assert_never(value: NoReturn) -> NoReturn:
    """As `typing.assert_never`, which Python 3.10 lacks."""
    raise AssertionError(f"no case for {value!r}")
