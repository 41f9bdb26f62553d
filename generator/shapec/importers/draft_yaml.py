"""A draft as YAML, laid out as a person would type it."""

import re
import textwrap
from collections.abc import Iterator

from shapec.evaluate.dump import dump_type
from shapec.importers.draft import Data, Definition, Draft, Part
from shapec.model.types import BYTES, F32
from shapec.read.scalars import Hex, double_quoted

_WIDTH = 100


def lay_out(draft: Draft, prefix: str) -> str:
    lines = list(_remarks([f"Written by `shapec import`, for you to edit. {draft.heading}"], ""))
    lines += [f"prefix: {flow(prefix)}", *_doc(draft.doc, "")]
    if draft.imports:
        lines.append(f"imports: {flow([*draft.imports])}")
    if draft.includes:
        lines.append(f"c: {flow({'include': [*draft.includes]})}")
    types = "\n\n".join("\n".join(_definition(each)) for each in draft.definitions)
    return "\n".join([*lines, "", "types:", types, ""])


def flow(data: Data) -> str:
    if isinstance(data, list):
        return f"[{', '.join(map(flow, data))}]"
    if isinstance(data, dict):
        return f"{{{', '.join(f'{flow(key)}: {flow(value)}' for key, value in data.items())}}}"
    if isinstance(data, (str, bytes)):
        return dump_type(BYTES, data.encode() if isinstance(data, str) else data)
    if isinstance(data, Hex):
        return data.digits
    return dump_type(F32, data) if isinstance(data, float) else str(data).lower()


def _definition(definition: Definition) -> Iterator[str]:
    parts, section = definition.parts, definition.section
    yield from _remarks(definition.remarks, "  ")
    yield f"  {flow(definition.name)}:"
    yield from _doc(definition.doc, "    ")
    for key, value in definition.keys.items():
        is_tagged = re.fullmatch(r"\w+ \w+", str(value), re.ASCII)
        yield f"    {key}: {str(value) if is_tagged else flow(value)}"
    if section == "values" and not any(part.keys or part.remarks for part in parts):
        yield from _pair("values", [part.name for part in parts], "    ")
    else:
        yield f"    {section}:" if definition.listed() else f"    {section}: {{}}"
        for part in parts:
            yield from _part(part, "      ")


def _part(part: Part, indent: str) -> Iterator[str]:
    yield from _remarks(part.remarks, indent)
    if part.is_left_out:
        return
    start = f"{indent}{flow(part.name)}:"
    if part.keys.keys() == {"value"} and not part.doc:
        yield f"{start} {flow(part.keys['value'])}"
        return
    element = part.type if isinstance(part.type, str) else part.type.name
    type = f"list({element})" if part.is_list else element and flow(element)
    if type and not part.keys and not part.doc:
        yield f"{start} {type}"
        return
    typed = [f"type: {type}"] if type else []
    pairs = [*typed, *(f"{key}: {flow(value)}" for key, value in part.keys.items())]
    if part.doc:
        pairs.append(
            f"doc: {part.doc if _is_plain(part.doc, ',[]{}?:') else double_quoted(part.doc)}"
        )
    if len(line := f"{start} {{{', '.join(pairs)}}}") <= _WIDTH and "\n" not in part.doc:
        yield line
        return
    yield start
    yield from (f"{indent}  {pair}" for pair in typed)
    for key, value in part.keys.items():
        yield from _pair(key, value, f"{indent}  ")
    yield from _doc(part.doc, f"{indent}  ")


def _pair(key: str, value: Data, indent: str) -> Iterator[str]:
    """A long list is broken between its items, which line up."""
    line = f"{indent}{key}: "
    if not isinstance(value, list) or not value:
        yield line + flow(value)
        return
    margin = " " * (len(line) + 1)
    line += f"[{flow(value[0])}"
    for item in map(flow, value[1:]):
        if len(line) + len(item) + 3 > _WIDTH:
            yield f"{line},"
            line = margin + item
        else:
            line += f", {item}"
    yield f"{line}]"


def _doc(text: str, indent: str) -> Iterator[str]:
    if not text:
        return
    line = f"{indent}doc: {text if _is_plain(text) else double_quoted(text)}"
    if "\n" in text and text.replace("\n", "").isprintable() and not text[0].isspace():
        yield f"{indent}doc: |-"
        yield from (row and f"{indent}  {row}" for row in text.split("\n"))
    elif len(line) <= _WIDTH or not text.isprintable():
        yield line
    else:
        yield f"{indent}doc: >-"
        yield from _wrap(text, f"{indent}  ")


def _is_plain(text: str, barred: str = "") -> bool:
    """Whether prose needs no quotes. A single word may be one that YAML gives a meaning."""
    return (
        text[0].isalpha()
        and " " in text
        and text.isprintable()
        and not re.search(r": | #|:$", text)
        and not any(char in text for char in barred)
    )


def _remarks(remarks: list[str], indent: str) -> Iterator[str]:
    for remark in remarks:
        yield from _wrap(remark if remark.isprintable() else double_quoted(remark), f"{indent}# ")


def _wrap(text: str, margin: str) -> list[str]:
    lines = textwrap.wrap(
        text, _WIDTH - len(margin), break_long_words=False, break_on_hyphens=False
    )
    return [margin + line for line in lines]
