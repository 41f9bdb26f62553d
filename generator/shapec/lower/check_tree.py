"""The statements of which `checks.py` builds a field's checks, and their printing."""

from __future__ import annotations

from collections.abc import Sequence

from shapec.exhaustive import assert_never
from shapec.lower.cfunction import block
from shapec.model.record import Record


class Refusal(Record):
    """Returns `failure` if `test` holds. One that words an error has no bare `||` in its test."""

    test: str
    failure: str


class Validation(Record):
    """Keeps what a call gives in the variable `status`, and returns `failure` if that is not OK."""

    call: str
    failure: str


class Block(Record):
    """An `if` or a `for`."""

    head: str
    body: list[Check]


Check = Refusal | Validation | Block | str  # a `str` is any other line


def guarded(condition: str, checks: list[Check]) -> list[Check]:
    """`checks`, if there are any, within an `if`."""
    return checks and [Block(f"if ({condition})", checks)]


def only_if(condition: str, checks: list[Check]) -> list[Check]:
    """As `guarded`, but a lone test takes the condition in."""
    if len(checks) == 1 and isinstance(lone := checks[0], Refusal):
        return [Refusal(f"{condition} && {lone.test}", lone.failure)]
    return guarded(condition, checks)


def needs_status(checks: Sequence[Check]) -> int:
    """How many of them set `status`."""
    count = 0
    for check in checks:
        if isinstance(check, Block):
            count += needs_status(check.body)
        elif isinstance(check, Validation):
            count += 1
    return count


def printed(checks: Sequence[Check]) -> list[str]:
    lines: list[str] = []
    for check in checks:
        if isinstance(check, Refusal):
            lines += (f"if ({check.test})", f"    return {check.failure};")
        elif isinstance(check, Validation):
            lines += (f"status = {check.call};", "if (status)", f"    return {check.failure};")
        elif isinstance(check, Block):
            lines += block(check.head, printed(check.body))
        elif isinstance(check, str):
            lines.append(check)
        else:
            assert_never(check)
    return lines


def with_status(checks: Sequence[Check]) -> list[str]:
    """As `printed`, after a declaration of `status` if they use it."""
    uses, lines = needs_status(checks), printed(checks)
    if uses == 1 and isinstance(checks[0], Validation):
        return [f"const shapec_status {lines[0]}", "", *lines[1:]]
    return ["shapec_status status;", "", *lines] if uses else lines
