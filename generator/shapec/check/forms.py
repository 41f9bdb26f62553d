"""Reads the mappings, lists and words that a schema is made of, and explains YAML's surprises."""

from __future__ import annotations

from collections.abc import Iterable

from shapec.check.keys import Form
from shapec.check.scope import Faults, Reported
from shapec.check.spelling import meant_key
from shapec.read.nodes import Mapping, Node, Scalar, Sequence
from shapec.read.scalars import is_null, looks_hexadecimal, may_be_null, quote

# Escaped, a name this long still fits the 1,024 characters that YAML allows a key.
MAX_NAME_BYTES = 255

_MAY_HAVE_COMMAS = ("doc", "message", "default", "one_of", "min", "max", "max_size", "gives")

Entries = dict[str, Node]
Pair = tuple[Scalar, Node]


class Spoiled(Scalar):
    """Stands for text that was not read as it was meant, which has been reported."""

    __slots__ = ()


def with_items(place: Node, items: list[Node]) -> Sequence:
    made = Sequence(place.source, place.line, place.column)
    made.flow, made.items = True, items
    return made


def with_pairs(place: Node, pairs: list[tuple[Node, Node]]) -> Mapping:
    mapping = Mapping(place.source, place.line, place.column)
    mapping.flow, mapping.pairs = False, pairs
    return mapping


def as_text(node: Node) -> Node:
    """In a schema, `NULL` and `0x1F` stay text wherever they can be, as in every release."""
    if type(node) is not Scalar or (not node.style and node.text in ("", "~", "null")):
        return node
    is_ambiguous = may_be_null(node) or looks_hexadecimal(node)
    return Scalar.at(node, node.text, '"') if is_ambiguous else node


def is_blank(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.text and not node.style and not node.tag


def is_word(text: str) -> bool:
    return text.isascii() and f"_{text}".isidentifier() and text != ""


def is_identifier(text: str) -> bool:
    return text.isascii() and text.isidentifier()


def wrong_form(faults: Faults, node: Node, what: str, wanted: str, hint: str = "") -> Reported:
    if isinstance(node, Spoiled):
        return Reported()
    if isinstance(node, Scalar):
        found = "nothing" if is_blank(node) else quote(node.text)
    else:
        found = "a list" if isinstance(node, Sequence) else "a mapping"
    return faults.add(node, f"{what} must be {wanted}, but is {found}", hint)


def scalar(faults: Faults, node: Node, what: str, wanted: str = "text") -> Scalar:
    if type(node) is Scalar:
        return node
    hint = "put it in quotes" if wanted == "text" else ""
    raise wrong_form(faults, node, what, wanted, hint)


def text(faults: Faults, entries: Entries, key: str) -> str:
    """Prose under `key`, or "" if there is none."""
    if key in entries:
        with faults:
            node = scalar(faults, entries[key], f'"{key}"')
            if node.tag and node.tag.startswith("!"):
                raise faults.add(
                    node, 'YAML reads text that starts with "!" as a tag', "put it in quotes"
                )
            return node.text.strip()
    return ""


def items(faults: Faults, node: Node | None, what: str) -> list[Node]:
    """The items of a list, of which there are none if it is missing or faulty."""
    if isinstance(node, Sequence):
        return node.items
    if node is not None and not is_null(node):
        wrong_form(faults, node, what, "a list", 'start each item on a line of its own with "- "')
    return []


def named(faults: Faults, node: Node | None, what: str, noun: str) -> Iterable[Pair]:
    """The pairs of a mapping whose keys are the user's own names."""
    return by_name(faults, node, what, noun).values()


def by_name(faults: Faults, node: Node | None, what: str, noun: str) -> dict[str, Pair]:
    if not isinstance(node, Mapping):
        if node is not None and not is_null(node):
            hint = f'write each {noun} as "name: ...", with a space after the colon and no "- "'
            wrong_form(faults, node, what, "a mapping", hint)
        return {}
    found: dict[str, Pair] = {}
    for key, value in _rejoined(faults, node, None) if node.flow else node.pairs:
        if not isinstance(key, Scalar) or (not key.text and is_blank(key)):
            wrong_form(faults, key, f"the name of this {noun}", "text", "put it in quotes")
        elif key.text in found:
            first = ((found[key.text][0], "first defined here"),)
            faults.add(key, f"the {noun} {quote(key.text)} is defined twice", notes=first)
        else:
            check_name(faults, key)
            found[key.text] = key, value
    return found


def check_name(faults: Faults, name: Scalar) -> None:
    if "\0" in name.text:
        faults.add(name, "a name cannot hold a NUL, which would end it in C")
    elif len(name.text) > MAX_NAME_BYTES // 4 and len(name.text.encode()) > MAX_NAME_BYTES:
        faults.add(name, f"a name can be at most {MAX_NAME_BYTES} bytes long")


def need_c_name(faults: Faults, name: Scalar, noun: str, *, may_start_with_digit: bool) -> None:
    """Reports a name that has no `c_name` to fall back on, and that C cannot spell."""
    if not is_word(name.text):
        hint = 'use only ASCII letters, digits and "_"'
    elif name.text[0].isdigit() and not may_start_with_digit:
        hint = "start it with a letter"
    else:
        return
    faults.add(name, f"{quote(name.text)} cannot name a {noun}", hint)


def entries_of(faults: Faults, node: Node, form: Form) -> Entries:
    """The values of a mapping, by key. A misspelt key is reported, and then read as it was meant.

    A required key that is missing is reported, and has a `Spoiled` value.
    """
    if not isinstance(node, Mapping):
        example = form.required[0] if form.required else list(form.keys)[1]
        raise wrong_form(faults, node, form.noun, "a mapping", f'with keys such as "{example}"')
    keys = form.keys
    found = {}
    for key, value in node.pairs:
        if type(key) is Scalar and key.text in keys:
            found[key.text] = value
    if len(found) != len(node.pairs):
        found = _faulty_entries(faults, node, form)
    for required in form.required:
        if required not in found:
            faults.add(node, f'{form.noun} needs the key "{required}"')
            found[required] = Spoiled.at(node, "")
    return found


def keys_of(mapping: Mapping) -> list[str]:
    return [key.text for key, _ in mapping.pairs if isinstance(key, Scalar)]


def key_of(mapping: Node, value: Node) -> Node:
    """The key that `value` stands under, to point at."""
    pairs = mapping.pairs if isinstance(mapping, Mapping) else []
    return next((key for key, candidate in pairs if candidate is value), value)


def _faulty_entries(faults: Faults, node: Mapping, form: Form) -> Entries:
    known: dict[str, Pair] = {}
    unknown = []
    for key, value in _rejoined(faults, node, form) if node.flow else node.pairs:
        if not isinstance(key, Scalar):
            wrong_form(faults, key, "a key", "a word")
        elif key.text not in form.keys:
            unknown.append((key, value))
        elif key.text in known:
            first = ((known[key.text][0], "first given here"),)
            faults.add(key, f'the key "{key.text}" is given twice', notes=first)
        else:
            known[key.text] = key, value
    found = {name: value for name, (_, value) in known.items()}
    for key, value in unknown:
        name, colon, rest = key.text.partition(":")
        if colon and name in form.keys:
            meant, hint = name, f'put a space after the colon: "{name}: {rest}"'
            value = Spoiled.at(key, "")  # noqa: PLW2901
        elif hint := _ADVICE.get((form.noun, key.text), ""):
            meant = ""
        elif meant := meant_key(key.text, form.keys) or "":
            hint = f'did you mean "{meant}"?'
        else:
            hint = "its keys are " + ", ".join(sorted(form.keys))
        faults.add(key, f"{form.noun} has no key {quote(key.text)}", hint)
        if meant in form.keys:
            found.setdefault(meant, value)
    return found


_ADVICE = {
    ("a field", "required"): 'a field is required unless it has "default" or "optional"',
    ("a variant", "default"): "a union starts out holding its first variant, so put that one first",
    ("a variant", "optional"): "add a void variant to stand for nothing",
    ("a rule", "if_unknown"): 'it is only for a function\'s "requires"',
    ("a relation", "returns"): 'a relation holds or does not; put this under "functions"',
    ("a relation", "value"): 'a relation holds or does not; put this under "functions"',
    ("a schema", "relations"): "a relation belongs to a struct or union",
    ("a schema", "fields"): 'put it under a type\'s name, under "types"',
    ("a union", "fields"): "a type is a struct or a union, not both",
    ("a struct", "variants"): "a type is a struct or a union, not both",
    ("a union", "extern"): "its layout is shapec's own; describe a C union as a struct",
    ("an alias", "extern"): "a member of a typedef suits the type that the typedef names",
    ("an alias", "optional"): "put it on the fields that have this type",
    ("an alias", "view"): "put it on the fields that have this type",
    ("an alias", "invariants"): "wrap the value in a transparent struct, which can have rules",
}


def is_unfinished(node: Node) -> bool:
    """Whether this is unquoted text with a bracket or quotation left open."""
    if type(node) is not Scalar or node.style:
        return False
    return node.text.count("(") > node.text.count(")") or node.text.count('"') % 2 == 1


def report_split(faults: Faults, pieces: list[Scalar], what: str, brackets: str) -> Scalar:
    whole = ", ".join(piece.text for piece in pieces)
    quoted = "'" + whole.replace("'", "''") + "'"
    hint = f"put it in quotes: {quoted}" if len(whole) <= 60 else "put it in quotes"
    if whole.startswith("map("):
        hint = f"write map({pieces[-1].text}; a map's keys are always strings"
    elif all(piece.text.lstrip("-").replace(".", "").isdigit() for piece in pieces):
        hint = "write a list in [ ], and a number with a point and no comma"
    faults.add(pieces[0], f"inside {brackets}, YAML splits {what} at its commas", hint)
    return Spoiled.at(pieces[0], "")


def _rejoined(faults: Faults, node: Mapping, form: Form | None) -> list[tuple[Node, Node]]:
    """The pairs of a flow mapping, less the keys that are really the rest of the value before."""
    pairs: list[tuple[Node, Node]] = []
    index = 0
    while index < len(node.pairs):
        key, value = node.pairs[index]
        index += 1
        if type(key) is Scalar and type(value) is Scalar and value.text and not value.style:
            may_have_commas = form is not None and key.text in _MAY_HAVE_COMMAS
            pieces = [value]
            while index < len(node.pairs):
                rest, nothing = node.pairs[index]
                if not (isinstance(rest, Scalar) and is_blank(nothing)):
                    break
                if form is not None and rest.text.partition(":")[0] in form.keys:
                    break
                if not (may_have_commas or is_unfinished(value)):
                    break
                pieces.append(rest)
                index += 1
            if len(pieces) > 1:
                value = report_split(faults, pieces, f"the text of {quote(key.text)}", "{ }")
        pairs.append((key, value))
    return pairs
