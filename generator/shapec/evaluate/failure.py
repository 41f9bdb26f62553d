"""The ways that checking or working out a value can end early."""

from __future__ import annotations

from shapec.model.values import Status


class Failure(Exception):  # noqa: N818
    """What generated C would report: a status, and the text of its error."""

    def __init__(self, status: Status, message: str, path: str = "") -> None:
        super().__init__(message)
        self.status = status
        self.message = message
        self.path = path

    def __str__(self) -> str:
        return f"{self.path}: {self.message}" if self.path else self.message


class TooMuchWork(Exception):  # noqa: N818
    """The evaluator gave up. C has no such limit, so this is no verdict on the value."""
