"""Rules and other expressions as YAML holds them, and what YAML may have done to their text."""

from __future__ import annotations

import re

from shapec.check import forms, keys
from shapec.check.exprs import Body
from shapec.check.scope import Faults, Scope
from shapec.model.exprs import Rule
from shapec.model.types import Function, Struct, Union
from shapec.read import as_written
from shapec.read.nodes import Mapping, Node, Scalar, Sequence
from shapec.read.scalars import YAML_TAG, is_null, quote
from shapec.read.sources import lines_of

_QUOTE_IT = "put the whole expression in quotes, or after >-"


def check_body(scope: Scope, owner: Function | Struct | Union, entries: forms.Entries) -> Body:
    """Gives a function or relation its body, or a type its invariants."""
    faults = scope.faults
    if isinstance(owner, Function):
        body = Body(scope, owner.owner, owner.params, owner)
        _check_function(faults, body, owner, entries)
    else:
        body = Body(scope, owner, {})
        owner.invariants = _rules(faults, body, entries["invariants"], "invariants", keys.RULE)
    return body


def _check_function(faults: Faults, body: Body, function: Function, entries: forms.Entries) -> None:
    for name, node in forms.named(faults, entries.get("let"), '"let"', "let"):
        forms.need_c_name(faults, name, "let", may_start_with_digit=False)
        written, given = None, {"value": node}
        with faults:
            if isinstance(node, Mapping):
                given = forms.entries_of(faults, node, keys.LET)
            written = _expression(faults, given["value"], "a let")
        with faults:
            function.lets += (body.let(name, written),)
            function.lets[-1].doc = forms.text(faults, given, "doc")
    if "rules" in entries:
        function.rules = _rules(faults, body, entries["rules"], "rules", keys.RULE)
    elif "requires" in entries:
        function.rules = _rules(faults, body, entries["requires"], "requires", keys.REQUIREMENT)
    if "if_unknown" in entries and _passes_if_unknown(faults, entries["if_unknown"]):
        function.rules = tuple(rule._replace(pass_if_unknown=True) for rule in function.rules)
    if "value" in entries:
        with faults:
            written = _expression(faults, entries["value"], "a value")
            function.value = body.value(written, function.returns)
            function.value_source = as_written(written)


def _rules(faults: Faults, body: Body, node: Node, key: str, form: keys.Form) -> tuple[Rule, ...]:
    rules = []
    for item in _unsplit(faults, node, key):
        with faults:
            entries, message, doc = {"rule": item}, "", ""
            if isinstance(item, Mapping) and not _is_cut_at_colon(item):
                entries = forms.entries_of(faults, item, form)
                message = forms.text(faults, entries, "message")
                doc = forms.text(faults, entries, "doc")
            passes = "if_unknown" in entries and _passes_if_unknown(faults, entries["if_unknown"])
            written = _expression(faults, entries["rule"], "a rule")
            rules.append(Rule(body.rule(written), as_written(written), message, passes, doc))
    return tuple(rules)


def _expression(faults: Faults, node: Node, what: str) -> Scalar:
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


def _passes_if_unknown(faults: Faults, node: Node) -> bool:
    if type(node) is not Scalar or node.text != "pass":
        hint = "leave it out to fail with UNKNOWN"
        forms.wrong_form(faults, node, '"if_unknown"', '"pass"', hint)
    return True


def _unsplit(faults: Faults, node: Node, key: str) -> list[Node]:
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
