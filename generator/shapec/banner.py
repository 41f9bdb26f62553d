"""`--banner`: a user's notice, as the comment that opens each C file."""

import re

from shapec.lower.literals import comment_text
from shapec.read.sources import decode, read_source


def read_banner(path: str | None) -> str:
    """The comment, in the form that `write.mark_of` skips; nothing for no file, or an empty one."""
    text = _uncommented(decode(read_source(path))) if path else ""
    lines = "\n".join(f" * {comment_text(line)}".rstrip() for line in text.splitlines())
    return f"/*\n{lines}\n */\n" if lines else ""


def _uncommented(text: str) -> str:
    """Projects often keep their notice as a C comment already."""
    from textwrap import dedent

    text = "\n".join(line.rstrip() for line in text.expandtabs().splitlines()).strip("\n")
    block = re.fullmatch(r"/\*+ ?(.*?)\*+/", text, re.DOTALL)
    if block and "*/" not in block[1]:
        text = re.sub(r"(?m)^ ?\*(?: |$)", "", block[1])
    elif all(line.startswith("//") for line in text.splitlines()):
        text = re.sub(r"(?m)^//+", "", text)
    return dedent(text).strip("\n").rstrip()
