"""What the header says about each thing, as text that Doxygen and clangd read as it is meant."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from shapec.evaluate.dump import dump_field, dump_type
from shapec.lower import literals, names
from shapec.lower.initializers import is_initial
from shapec.lower.wrap import WIDTH, fill, words, wrap_rule
from shapec.model.types import (
    CSTRING,
    DIM,
    POINTER,
    Compound,
    Dim,
    Enum,
    Field,
    Function,
    Integer,
    Item,
    Length,
    Number,
    Schema,
    Struct,
    Text,
    Type,
)
from shapec.model.values import UNKNOWN_DIM, Value
from shapec.phrases import listing

if TYPE_CHECKING:
    from shapec.model.exprs import Rule

_ROOM = WIDTH - 4
_LONGEST_DEFAULT = 200
_MARKUP = frozenset('\\@<&#:`~"[')


def prose(line: str) -> str:
    """One line of a user's text, with a backslash before whatever Doxygen would obey."""
    line = _code(line)
    if _MARKUP.isdisjoint(line):
        return "\\." if line.strip() == "." else line  # which alone would end a list

    quotes = "" if line.count('"') % 2 == 0 and '\\"' not in line else '|"'
    return re.sub(
        r"((?<![\w`])`[^`\\@'\"]+`(?![\w`]))"
        rf"|[\\`]|@(?! )|<(?![ =])|&(?=#?\w+;)|#(?! )|^ *#|::|~(?=~)|(?<=\])\({quotes}",
        lambda found: found[1] or _escaped(found[0]),
        re.sub(r"(?<=\\)(?=[_*])", " ", line),
    )


def _escaped(markup: str) -> str:
    if markup in "`~(":  # which take no backslash
        return {"`": "'", "~": "~ ", "(": " ("}[markup]
    return f"\\{markup.lstrip()}"


def _code(line: str) -> str:
    """A line of an indented block. Some commands act even there, and even if they are escaped."""
    line = literals.comment_text(line).replace("//!", "// !")
    if "@" in line or "\\" in line:
        return re.sub(r"([\\@])(?=cond|end|[{}~]|f[$\[{(]|code|verbatim|dot|msc)", r"\1 ", line)
    return line


def paragraphs(doc: str) -> list[str]:
    return [prose(line).rstrip() for line in doc.strip().split("\n")] if doc.strip() else []


def _may_be_list(lines: list[str]) -> bool:
    """Whether Markdown might take an indented block after these lines for more of them."""
    return any(not (line[0].isalpha() or line[0] == "`") for line in lines if line)


def join_blocks(*blocks: Sequence[str]) -> list[str]:
    """The blocks that are not empty, with a blank line between them."""
    lines: list[str] = []
    for block in blocks:
        if block:
            lines += [*([""] if lines else []), *block]
    return lines


def members(fields: Iterable[Field]) -> str:
    return listing([f"`{names.member(field)}`" for field in fields])


# ---- Fields --------------------------------------------------------------------------------------


def shown(type: Type, value: Value) -> str:
    if isinstance(type, (Integer, Dim)):
        return "unknown" if type is DIM and value == UNKNOWN_DIM else literals.as_written(value)
    if isinstance(type, Enum) and not type.is_flags:
        return literals.scalar(type, value)
    text = dump_type(type, value)
    return _brief(f'"{text}"' if isinstance(type, Text) and text[0] not in '"!' else text)


def _brief(text: str) -> str:
    return prose(text if len(text) <= _LONGEST_DEFAULT else f"{text[:_LONGEST_DEFAULT]}...")


def _number(type: Type, number: Number) -> str:
    number = number.exclusive or number
    return names.constant(number.constant) if number.constant else shown(type, number.value)


def _between(type: Type, low: Number | None, high: Number | None) -> str:
    if low and high and not (low.exclusive or high.exclusive):
        return f"from {_number(type, low)} to {_number(type, high)}"
    ends = []
    if low:
        ends.append(f"{'above' if low.exclusive else 'at least'} {_number(type, low)}")
    if high:
        ends.append(f"{'below' if high.exclusive else 'at most'} {_number(type, high)}")
    return " and ".join(ends)


def _extent(length: Length, unit: str, units: str) -> str:
    last = length.size or length.max or length.min
    if not last:
        return ""
    span = f"exactly {_number(DIM, last)}" if length.size else _between(DIM, length.min, length.max)
    return f"{span} {unit if last.value == 1 and not last.constant else units}"


def limits(item: Item) -> list[str]:
    """What an item must be, as phrases."""
    found = []
    if item.min or item.max:
        found.append(_between(item.type, item.min, item.max))
    if isinstance(item.type, Text) and (extent := _extent(item.length, "byte", "bytes")):
        found.append(extent)
    if item.one_of:
        allowed = [shown(item.type, value) for value in item.one_of]
        found.append(f"one of {', '.join(allowed)}" if allowed[1:] else f"only {allowed[0]}")
    return found


def _field_limits(field: Field) -> list[str]:
    if not field.container:
        return limits(field.item)
    units = ("entry", "entries") if field.container == "map" else ("item", "items")
    extent = _extent(field.length, *units)
    return ([extent] if extent else []) + [f"each {limit}" for limit in limits(field.item)]


def sentences(phrases: Iterable[str]) -> list[str]:
    return [f"{phrase[0].upper()}{phrase[1:]}." for phrase in phrases]


def with_facts(doc: str, facts: Sequence[str]) -> list[str]:
    """A doc, and then sentences of ours."""
    if not doc:
        return [" ".join(facts)] if facts else []
    lines = paragraphs(doc)
    if len(lines) != 1 or _may_be_list(lines):
        return join_blocks(lines, [" ".join(facts)] if facts else [])
    stop = "." if facts and lines[0][-1] not in ".!?:" else ""
    parts = [lines[0] + stop, " ".join(facts)] if facts else lines
    is_two_lines = len(parts[0]) <= _ROOM and sum(map(len, parts)) >= _ROOM - 10
    return parts if is_two_lines else [" ".join(parts)]


def field_doc(field: Field, *, is_variant: bool = False) -> list[str]:
    return with_facts(field.doc, _field_facts(field, is_variant))


def _field_facts(field: Field, is_variant: bool) -> list[str]:
    phrases = _field_limits(field)
    facts = phrases and sentences(phrases)
    if field.counted:
        facts.append(f"The length of {members(field.counted)}.")
    elif count := field.length.count_field:
        is_view = field.storage == "counted_view"
        facts.append(
            f"Has {members([count])} items."
            if is_view
            else f"The first {members([count])} are in use."
        )
    if field.container == "map":
        facts.append("Sorted by key.")
    if field.item.type is CSTRING and names.is_inline_text(field.item) and not field.container:
        facts.append("Ends in NUL.")
    if field.null_if_absent:
        return [*facts, "NULL if absent."]
    if field.is_unwritten or (field.item.type is POINTER and not field.container):
        return [*facts, "Not written, and NULL when loaded."]
    if field.item.pointer:
        facts.append("Never NULL if present." if field.optional else "Never NULL.")

    if field.default_constant:
        facts.append(f"Default: {names.constant(field.default_constant)}.")
    elif field.default is not None:
        facts.append(f"Default: {_default(field)}.")
    elif field.optional:
        facts.append("Optional.")
    elif not (is_variant or field.counted or field.length.count_field):
        facts.append("Required.")
    return facts


def _default(field: Field) -> str:
    type = field.item.type
    if field.container == "list" and field.default and isinstance(type, (Integer, Dim)):
        return _brief(f"[{', '.join([shown(type, number) for number in field.default])}]")
    if field.container:
        return _brief(dump_field(field, field.default)) if field.default else "empty"
    if isinstance(type, Compound) and is_initial(type, field.default):
        return names.init_macro(type)
    return shown(type, field.default)


def type_doc(type: Compound) -> list[str]:
    facts = []
    if isinstance(type, Struct) and type.readonly:
        facts.append(f"Read-only: see {names.method(type, 'make')}().")
    if isinstance(type, Struct) and type.transparent:
        facts.append(f"Its YAML form is that of `{names.member(type.sole_field())}`.")
    if type.has_view:
        facts.append("Holds views.")
    doc, terms = with_facts(type.doc, facts), _rule_terms("Valid if:", type.invariants)
    return join_blocks(doc, _table(terms)) if terms else doc


def extern_doc(type: Compound | Enum) -> list[str]:
    """All that a typedef's comments would say, for a type that has its typedef elsewhere."""
    parts: Sequence[tuple[str, list[str]]]
    if isinstance(type, Enum):
        doc = paragraphs(type.doc)
        parts = [(names.enumerator(type, m), paragraphs(m.doc)) for m in type.members.values()]
    else:
        doc = type_doc(type)
        parts = [(names.member(f), field_doc(f)) for f in type.fields.values()]
    column = max([len(name) for name, _ in parts], default=0) + 2
    rows = []
    for name, said in parts:
        first, *rest = fill(words(" ".join(said)), " " * (column + 4), _ROOM) or [""]
        rows += [f"    {name:{column}}{first.lstrip()}".rstrip(), *rest]
    heading = f"`{type.extern}` is declared elsewhere." + " The schema knows these members:" * bool(
        rows
    )
    return join_blocks(doc, [heading], rows)


# ---- Rules and functions -------------------------------------------------------------------------


_Term = tuple[str, str, str]  # a label, an expression as it was written, and a remark on it


def _rule_terms(label: str, rules: Iterable[Rule]) -> list[_Term]:
    terms: list[_Term] = []
    for rule in rules:
        notes = [text.strip() for text in (rule.doc, rule.message) if text.strip()]
        notes += ["passes if unknown"] if rule.pass_if_unknown else []
        terms.append(("and:" if terms else label, rule.source, "; ".join(notes)))
    return terms


def _lines(source: str) -> list[str]:
    """The lines of a rule as the schema has them, less a break within brackets or a comparison."""
    if "\n" not in source:
        return [source]
    lines: list[str] = []
    depth = 0
    for line in re.sub(r"(?<=[,<>=])\n\s*|\n\s*(?=[<>]|[=!]=)", " ", source).split("\n"):
        if depth > 0:
            lines[-1] += " " * (not lines[-1].endswith(("(", "[", "{"))) + line.lstrip()
        else:
            lines.append(line)
        depth += sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))
    return lines


def _table(terms: Sequence[_Term]) -> list[str]:
    """An indented block, which Doxygen shows as it is."""
    column = 5 + max([len(label) for label, _, _ in terms], default=0)
    margin, lines = " " * column, []
    for label, source, remark in terms:
        code = [part for line in _lines(source) for part in wrap_rule(margin + _code(line), _ROOM)]
        lines += [f"{label:>{column - 1}} {code[0].lstrip()}", *code[1:]]
        if remark:
            lines += fill(words(_code(f"({remark})")), margin, _ROOM)
    return lines


def function_doc(function: Function) -> list[str]:
    """The comment for a function, or for a relation."""
    params = names.Scope(function.schema).params(list(function.params.values()))
    about = []
    for field, (name, _) in params.items():
        facts = sentences(_field_limits(field)) + ["NULL if absent."] * field.optional
        if field.optional and field.container:
            facts.append("An empty list is any other pointer, with a count of 0.")
        if said := with_facts(field.doc, facts):
            about.append(f"- `{name}`: {' '.join(said)}")

    terms = _rule_terms("Requires:" if function.value else "Holds if:", function.rules)
    if function.value:
        terms.append(("Gives:", function.value_source, ""))
    if function.returns and (phrases := limits(function.returns)):
        about.append(f"- `out`: {' '.join(sentences(phrases))}")
    for number, let in enumerate(function.lets):
        source = let.source.replace("\n", "\n" + " " * (len(let.name) + 3))
        terms.append(("" if number else "Where:", f"{let.name} = {source}", let.doc.strip()))

    call = f"`{function.name}({', '.join(function.params)})`"
    doc = paragraphs(function.doc)
    return join_blocks(doc, [call] if not doc or _may_be_list(doc) else [], _table(terms), about)


def file_doc(schema: Schema) -> list[str]:
    """The lines of a header's opening comment."""
    lines = paragraphs(schema.doc)
    return [part for line in lines for part in fill(words(line), "", _ROOM) or [""]]
