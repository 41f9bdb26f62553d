"""C comments as docs: plain ones, Doxygen's and the Linux kernel's."""

import re
import textwrap
from collections.abc import Collection

_OPENING = r"^\s*(/\*+!?<?|//+!?<?)"
_COMMAND = r"[\\@](brief|short|details|code(\{.*?\})?|endcode|[{}])(?!\w) ?"


def doc_of(comment: str) -> str:
    """One paragraph is joined into a line. More keep their lines, which may be a list or code."""
    lines = []
    for line in re.sub(r"[^\S\n]", " ", comment.expandtabs()).split("\n"):
        text = re.sub(rf"{_OPENING}|^\s*\*+(?!\S)|[\s*]*\*/\s*$", "", line)
        text = "".join(filter(str.isprintable, re.sub(_COMMAND, "", text))).rstrip()
        is_ruler = not any(map(str.isalnum, text)) and len(text.strip()) > 2
        lines.append("" if is_ruler else text)
    first, _, rest = "\n".join(lines).strip().partition("\n")
    text = re.sub(r"\n{3,}", "\n\n", f"{first}\n{textwrap.dedent(rest)}").strip()
    return text if "\n\n" in text else " ".join(text.split())


def split_members(comment: str, members: Collection[str]) -> tuple[str, dict[str, str]]:
    """A type's own doc, and those of the members that it describes as `@name: text`."""
    # Each runs up to an empty line, the next member or the comment's end.
    entry = re.compile(r"^[ \t*]*@(\w+):(.*\n(?:[ \t*]*[^\s*@/].*\n)*)", re.MULTILINE)
    docs = {name: " ".join(doc_of(text).split()) for name, text in entry.findall(comment)}
    rest = entry.sub("", comment) if docs.keys() & members else comment
    return re.sub(r"^(struct|union|enum) \w+ +- ", "", doc_of(rest)), docs
