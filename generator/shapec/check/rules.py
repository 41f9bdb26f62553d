"""Rules and other expressions as YAML holds them, and what YAML may have done to their text."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from shapec.check import forms, keys
from shapec.check.scope import Faults
from shapec.model.exprs import Rule
from shapec.read import as_written
from shapec.read.nodes import Mapping, Node, Scalar, Sequence
from shapec.read.scalars import YAML_TAG, is_null, quote
from shapec.read.sources import lines_of

if TYPE_CHECKING:
    from shapec.check.exprs import Body

_QUOTE_IT = "put the whole expression in quotes, or after >-"


def check_rules(
    faults: Faults, body: Body, node: Node | None, key: str, form: keys.Form
) -> tuple[Rule, ...]:
    rules = []
    for item in _unsplit(faults, node, key):
        with faults:
            entries, message, doc = {"rule": item}, "", ""
            if isinstance(item, Mapping) and not _is_cut_at_colon(item):
                entries = forms.entries_of(faults, item, form)
                message = forms.text(faults, entries, "message")
                doc = forms.text(faults, entries, "doc")
            passes = "if_unknown" in entries and passes_if_unknown(faults, entries["if_unknown"])
            written = expression(faults, entries["rule"], "a rule")
            rules.append(Rule(body.rule(written), as_written(written), message, passes, doc))
    return tuple(rules)


def expression(faults: Faults, node: Node, what: str) -> Scalar:
    """The text of an expression, unless YAML has read it as something else."""
    if isinstance(node, Sequence):
        raise faults.add(node, f'YAML reads {what} that starts with "[" as a list', _QUOTE_IT)
    if isinstance(node, Mapping):
        cause = 'starts with "{"' if node.flow else 'holds ": "'
        raise faults.add(node, f"YAML reads {what} that {cause} as a mapping", _QUOTE_IT)
    if node.tag and not node.tag.startswith(YAML_TAG):
        raise faults.add(node, f'YAML reads {what} that starts with "!" as a tag', 'write "not"')
    if not node.text.strip():
        raise forms.wrong_form(faults, node, what, "an expression")
    if not node.style and _ends_in_quotation(node.text):
        last = node.text.split()[-1]
        lines = lines_of(node.source)[node.line - 1 :][: as_written(node).count("\n") + 1]
        if any(f"{last} #" in " ".join(line.split()) for line in lines):
            raise faults.add(node, f'YAML ends {what} at " #", which starts a comment', _QUOTE_IT)
    return node


def _ends_in_quotation(text: str) -> bool:
    if '"' not in text and "'" not in text:
        return False
    outside = re.sub(r""" "(\\.|[^"\\])*" | '(\\.|[^'\\])*' """, "", text, flags=re.VERBOSE)
    return '"' in outside or "'" in outside


def _is_cut_at_colon(mapping: Mapping) -> bool:
    """Whether a rule's mapping is really an expression that holds a colon and a space."""
    first = mapping.pairs[0][0] if len(mapping.pairs) == 1 else None
    return isinstance(first, Scalar) and not mapping.flow and not forms.is_word(first.text)


def passes_if_unknown(faults: Faults, node: Node) -> bool:
    if type(node) is not Scalar or node.text != "pass":
        hint = "leave it out to fail with UNKNOWN"
        forms.wrong_form(faults, node, '"if_unknown"', '"pass"', hint)
    return True


def _unsplit(faults: Faults, node: Node | None, key: str) -> list[Node]:
    """The items of a list of rules, less those that a flow list has split at their commas."""
    if type(node) is Scalar and not is_null(node):
        hint = f'write "- " before it, on a line of its own under "{key}:"'
        forms.wrong_form(faults, node, quote(key), "a list of rules", hint)
        return []
    items = forms.items(faults, node, f'"{key}"')
    if not (isinstance(node, Sequence) and node.flow):
        return items
    whole: list[Node] = []
    pieces: list[Scalar] = []
    brackets = quotes = 0
    for item in items:
        if isinstance(item, Scalar) and (pieces or forms.is_unfinished(item)):
            pieces.append(item)
            if not item.style:
                brackets += item.text.count("(") - item.text.count(")")
                quotes += item.text.count('"')
            if brackets <= 0 and quotes % 2 == 0:
                forms.report_split(faults, pieces, "a rule", "[ ]")
                pieces, brackets = [], 0
        else:
            whole.append(item)
    return whole + list(pieces)
