"""The words of an expression, for text that Python's own tokenizer may refuse."""

from __future__ import annotations

import re
from typing import NamedTuple

_PATTERN = r"""(?x)
    (?P<string> [bBrRfFuU]{0,2} (?: "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' ) )
  | (?P<number> 0[xX]\w* | \.?[0-9] (?: [eE][+-] | [\w.] )* )
  | (?P<name> [^\W\d]\w* | \.\.\. )
  | (?P<mark> [=!]==? | [<>]= | =[<>] | <> | << | >> | // | \*\* | && | \|\| | -> | :: | /\*
            | [^ \t\f\r\n] )
"""


class Token(NamedTuple):
    kind: str | None  # string, number, name or mark
    text: str
    offset: int


def tokens(text: str) -> list[Token]:
    return [Token(m.lastgroup, m[0], m.start()) for m in re.finditer(_PATTERN, text)]
