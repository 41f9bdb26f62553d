"""Filters that keep a schema's text from being taken for code."""

from __future__ import annotations

import re

from shapec.lower import literals


def _text(value: object) -> str:
    return "" if value is None else str(value)


def c_string(value: object) -> str:
    """A string literal, with its quotes."""
    return literals.string(_text(value).encode())


def c_comment(value: object) -> str:
    """One line that is safe anywhere in a comment of either form."""
    line = literals.comment_text(" ".join(_text(value).split()))
    if line.endswith("\\"):  # would join the next line to a `//` comment
        line += "."
    # Neither end may pair up with a `/` or `*` of the template's.
    return " " * line.startswith(("/", "*")) + line + " " * line.endswith(("/", "*", "?"))


def markdown(value: object) -> str:
    """One line that reads as it was written, in a table's cell too."""
    line = re.sub(r"[\\`*\[\]<>|&~]|\b_|_\b", r"\\\g<0>", " ".join(_text(value).split()))
    # At the start of a line, these would make a heading, a list or a rule.
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+#=]+(?: |$)))", r"\1\\", line)


FILTERS = {function.__name__: function for function in (c_string, c_comment, markdown)}
