"""What the statements of a generated test are made of."""

from __future__ import annotations

from collections.abc import Callable

from shapec.evaluate.failure import Failure, TooMuchWork
from shapec.lower import literals
from shapec.lower.cfunction import indent
from shapec.lower.initializers import Designated
from shapec.lower.wrap import WIDTH, Initializer, after, flat, spread
from shapec.model.types import STRING

_ROOM = WIDTH - 8


def outcome(check: Callable[[], object]) -> str | None:
    """The status that C must give; None if the evaluator cannot say."""
    try:
        check()
    except Failure as failure:
        return f"SHAPEC_{failure.status}"
    except TooMuchWork:
        return None
    return "SHAPEC_OK"


def expect(call: str, status: str) -> str:
    return f"assert_int_equal({call}, {status});"


def define(declaration: str, initializer: Initializer) -> list[str]:
    return spread(after(f"{declaration} = ", initializer), end=";", width=_ROOM)


def yaml_text(text: str) -> str:
    data = text.encode()
    if len(data) <= literals.LONGEST_STRING:
        return f"SHAPEC_STR({literals.string(data)})"
    return f"((shapec_str){flat(Designated().value(STRING, data))})"


def scoped(blocks: list[list[str]]) -> list[str]:
    """Each block in a scope of its own, if there are several."""
    if len(blocks) == 1:
        return blocks[0]
    return [line for block in blocks for line in ("{", *indent(block), "}")]
