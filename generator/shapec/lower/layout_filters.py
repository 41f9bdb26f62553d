"""The Jinja filters with which templates lay out their C. None changes what the C says."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from shapec.lower import check_tree, function_text, literals, names, wrap
from shapec.lower.wrap import WIDTH, Braces, Initializer

_REMARK = " /**< "
_LINE_BREAK = "\v"  # within a remark


def nested(lines: str | Sequence[str], width: int = 4) -> str:
    """Statements that start where the template has indented the first by `width`."""
    start = "\n" + " " * width
    if isinstance(lines, str):
        return lines.removesuffix("\n").replace("\n", start).replace(f"{start}\n", "\n\n")
    return start.join(lines).replace(f"{start}\n", "\n\n") if "" in lines else start.join(lines)


def braces(text: str) -> str:
    """An `if`, `else` or `for` on the first line gets braces, unless one line follows it."""
    head, _, body = text.partition("\n")
    if body.count("\n") == 1:
        return text
    margin = head[: len(head) - len(head.lstrip())]
    return f"{head} {{\n{body}{margin}}}\n"


def only_if(text: str, condition: str) -> str:
    """Puts statements under `condition`, if there is one."""
    return braces(f"if ({condition})\n    {nested(text)}\n") if condition else text


def scoped(text: str, is_wanted: bool) -> str:
    """Puts statements in a block of their own."""
    return f"{{\n    {nested(text)}\n}}\n" if is_wanted else text


def wrapped(text: str, width: int = WIDTH) -> str:
    """Breaks each line that is too long."""
    if len(text) <= width or max(map(len, lines := text.split("\n"))) <= width:
        return text
    return "\n".join([part for line in lines for part in wrap.wrap(line, width)])


def define(text: str) -> str:
    """A `#define` on the first line, and its replacement on the rest."""
    head, _, body = text[:-1].partition("\n")
    lines = wrapped(body, WIDTH - 2).split("\n")
    if len(lines) == 1 and len(head) + len(lines[0]) - 3 <= WIDTH:
        return f"{head} {lines[0].lstrip()}\n"
    return " \\\n".join([head, *lines]) + "\n"


def prose(text: str) -> str:
    """Lines of text, as one plain comment."""
    return wrap.comment(text[:-1].split("\n"), "/*") + "\n"


def remark(doc: Sequence[str]) -> str:
    """Lines of comment, to follow a declaration that is then `aligned`."""
    return f"{_REMARK}{_LINE_BREAK.join(doc)} */" if doc else ""


def aligned(text: str) -> str:
    """Declarations with `/**< */` comments, which stay beside them if all fit, or else go above."""
    rows = [line.partition(_REMARK) for line in text[:-1].split("\n")]
    column = max([len(code) for code, _, _ in rows])
    room = WIDTH - column - len(_REMARK)
    if room > 3 and _LINE_BREAK not in text and max([len(doc) for _, _, doc in rows]) <= room:
        lines = [f"{code:{column}}{_REMARK}{doc}" if doc else code for code, _, doc in rows]
    else:
        lines, margin = [], text[: len(text) - len(text.lstrip())]
        for code, _, doc in rows:
            lines += [wrap.comment(doc[:-3].split(_LINE_BREAK), margin=margin)] if doc else []
            lines += wrap.wrap(code)
    return "\n".join(lines) + "\n"


def initializer(members: Sequence[str]) -> str:
    """Braces for a macro: on up to two lines, or else with a line for each member."""
    words = [f"{member}," for member in members]
    words[0] = "{" + words[0]
    words[-1] = words[-1][:-1] + "}"
    lines = wrap.fill(words, "     ", WIDTH - 2)
    return "    " + "\n     ".join(words if len(lines) > 2 else map(str.lstrip, lines))


def listed(text: str) -> str:
    """Lines that each end in a comma, as one line that does not."""
    return " ".join(map(str.lstrip, text[:-2].split("\n")))


def conjunction(tests: Sequence[str]) -> str:
    """What follows `return`."""
    return " &&\n       ".join(tests) or "true"


def row(text: str, end: str = ",") -> str:
    """Lines that each end in a comma, as one row of a table."""
    first, *rest = f"    {{{text[4:-2]}}}{end}".split("\n    ")
    lines = wrap.fill(rest, "     ", WIDTH, first)
    text = "\n".join(lines) + "\n"
    return wrapped(text) if max(map(len, lines)) > WIDTH else text


def filled(text: str) -> str:
    """Short lines, joined into as few as fit."""
    return wrapped("\n".join(wrap.fill(text[4:-1].split("\n    "), "    "))) + "\n"


def append_to(text: str, parts: list[str]) -> str:
    """Keeps text for another template."""
    parts.append(text)
    return ""


def defined_as(declaration: str, value: Initializer | list[str], width: int = WIDTH) -> str:
    """`declaration = value;`. A list stands for the elements of an array."""
    initializer = Braces(value) if isinstance(value, list) else value
    lines = wrap.spread(wrap.after(f"{declaration} = ", initializer), end=";", width=width)
    return "\n".join(lines)


FILTERS: dict[str, Callable[..., object]] = {
    function.__name__: function
    for function in (
        aligned,
        append_to,
        braces,
        check_tree.needs_status,
        check_tree.printed,
        check_tree.with_status,
        conjunction,
        define,
        defined_as,
        filled,
        function_text.function,
        function_text.static_function,
        initializer,
        listed,
        literals.needs_doubles,
        names.declaration,
        nested,
        only_if,
        prose,
        remark,
        row,
        scoped,
        wrap.banner,
        wrap.comment,
        wrapped,
    )
}
