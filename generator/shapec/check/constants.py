"""A file's constants, and the numbers and lists that may name them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from shapec.check import forms, keys
from shapec.check.graph import chain, in_order
from shapec.check.scope import Reported, Scope, Unsolved
from shapec.evaluate.load_scalar import LoadError, load_scalar
from shapec.faults import Place
from shapec.model.types import I64, U64, Constant, Float, Number, Type
from shapec.model.values import Value
from shapec.read.nodes import Mapping, Node, Scalar, Sequence
from shapec.read.scalars import ScalarError, is_null, quote, read_number
from shapec.suggest import did_you_mean

MAX_ELEMENTS = 4096
TOO_LONG = f"a list constant may have at most {MAX_ELEMENTS:,} elements"

_LITERAL = re.compile(r"[-+]?([0-9.][\w.,:' ]*|[0-9.]+[eE][-+][0-9]+|)")
_NAME = r"(?<![\w.])[A-Za-z_][\w.]*(?![\w.]|\s*\()"  # bare or stem.name, but not a call


def check_constants(scope: Scope, section: Node | None) -> None:
    schema, faults = scope.schema, scope.faults
    nodes: dict[Constant, Scalar | Sequence] = {}
    for name, node in forms.named(faults, section, '"constants"', "constant"):
        forms.need_c_name(faults, name, "constant", may_start_with_digit=False)
        constant = schema.constants[name.text] = Constant(name.text, name, schema)
        faults.broken.add(constant)  # until it has a value
        with faults:
            written = node
            if isinstance(node, Mapping):
                entries = forms.entries_of(faults, node, keys.CONSTANT)
                constant.doc = forms.text(faults, entries, "doc")
                written = entries["value"]
            what = f"the constant {quote(name.text)}"
            nodes[constant] = (
                written if isinstance(written, Sequence) else _number_node(scope, written, what)
            )

    def report_cycle(cycle: list[Constant], place: Node) -> None:
        names = [constant.name for constant in cycle]
        faults.add(place, f"the constant {quote(names[0])} depends on itself: {chain(names)}")

    def work_out(constant: Constant) -> Iterator[tuple[Constant, Node]]:
        """Stops at each constant that is needed first, and goes on once that has had its turn."""
        with faults:
            while (needed := _try_value(scope, constant, nodes[constant])) is not None:
                yield needed, nodes[constant]
                if needed in scope.unsolved:  # which only a cycle can leave it
                    raise Reported
            faults.broken.remove(constant)
        scope.unsolved.remove(constant)

    scope.unsolved.update(nodes)
    in_order({constant: work_out(constant) for constant in nodes}, report_cycle)


def number(scope: Scope, node: Node, type: Type, key: str) -> Number:
    """A number of the given type, written as one, as a constant's name or as an expression."""
    spelt = (type, node.text, node.style, node.tag) if isinstance(node, Scalar) else None
    if known := scope.numbers.get(spelt):
        return known
    written = _number_node(scope, node, f'"{key}"')
    constant = None
    if not _is_literal(written.text):
        written, constant = _resolve(scope, written, type)
    try:
        found = scope.numbers[spelt] = Number(load_scalar(type, written), constant)
    except LoadError as error:
        message = f'"{key}" is not valid: {error.message}'
        raise scope.faults.add(error.place, message, error.hint) from None
    return found


def in_value(scope: Scope, node: Scalar, type: Type) -> tuple[Scalar, Constant | None]:
    """A number in a default or an example, with any constants that it names worked out."""
    if may_name_one(node) and any(scope.constant(n, node) for n in re.findall(_NAME, node.text)):
        return _resolve(scope, node, type)
    return node, None


def as_list(scope: Scope, node: Node) -> Node:
    """The list that a node names, if it is the name of a list constant; else the node."""
    if isinstance(node, Scalar) and not node.style:
        constant = scope.constant(node.text, node)
        if constant and isinstance(constant.value, tuple):
            return forms.with_items(node, [_spelt(node, value) for value in constant.value])
    return node


def _spelt(node: Scalar, value: Value) -> Scalar:
    """A constant's number or text, as if it were written in the node's place."""
    if isinstance(value, bytes):
        return Scalar.at(node, value.decode(), '"')
    return Scalar.at(node, repr(value).replace("inf", ".inf").replace("nan", ".nan"))


def may_name_one(place: Place) -> bool:
    return isinstance(place, Scalar) and not _is_literal(place.text) and not is_null(place)


def _resolve(scope: Scope, node: Scalar, type: Type) -> tuple[Scalar, Constant | None]:
    """A name or expression as the number that it stands for, and the constant if it is one."""
    constant = scope.constant(node.text, node)
    value = constant.value if constant else _expression_value(scope, node)
    if isinstance(value, tuple):
        raise _not_a_number(scope, node)
    if isinstance(value, float) and not isinstance(type, Float):
        constant = None  # 3.0 may stand for 3, but C cannot use its macro as an integer
    return _spelt(node, value), constant


def _not_a_number(scope: Scope, node: Scalar) -> Reported:
    return scope.faults.add(node, f"{quote(node.text)} is a list, and only a number can stand here")


def _number_node(scope: Scope, node: Node, what: str) -> Scalar:
    if is_null(node):
        raise forms.wrong_form(scope.faults, node, what, "a number")
    return forms.scalar(scope.faults, node, what, "a number")


def _is_literal(text: str) -> bool:
    """Whether text is meant as one number, even a misspelt one."""
    if text.isidentifier():
        return text == "unknown"
    return text.isdigit() or _LITERAL.fullmatch(text) is not None


def _try_value(scope: Scope, constant: Constant, node: Scalar | Sequence) -> Constant | None:
    """Gives a constant its value, or else returns another that it needs and that has none yet."""
    try:
        constant.value = (
            _list_value(scope, node) if isinstance(node, Sequence) else _constant_value(scope, node)
        )
    except Unsolved as unsolved:
        return unsolved.constant
    return None


def _list_value(scope: Scope, node: Sequence) -> tuple[Value, ...]:
    """Text if every element is quoted. Otherwise numbers, all floats if one is."""
    if len(node.items) > MAX_ELEMENTS:
        raise scope.faults.add(node, TOO_LONG)
    items = [_number_node(scope, item, "an element of a constant") for item in node.items]
    if all(item.style for item in items):
        return tuple(item.text.encode() for item in items)
    values = []
    for item in items:
        if forms.is_unfinished(item) and node.flow:
            hint = 'write each element on a line of its own, after "- "'
            raise scope.faults.add(item, "inside [ ], YAML splits an element at its commas", hint)
        values.append(
            _constant_value(scope, item, "for a list of text, put each element in quotes")
        )
        if isinstance(values[-1], tuple):
            raise _not_a_number(scope, item)
    if any(isinstance(value, float) for value in values):
        return tuple(map(float, values))
    if min(values) < 0 and max(values) > I64.high:
        raise scope.faults.add(node, "these numbers fit neither a list of i64 nor a list of u64")
    return tuple(values)


def _constant_value(scope: Scope, node: Scalar, advice: str = "") -> Value:
    if not _is_literal(node.text):
        return _expression_value(scope, node, advice)
    try:
        value = read_number(node.text)
    except ScalarError as error:
        raise scope.faults.add(node, error.message, error.hint) from None
    if isinstance(value, int) and not I64.low <= value <= U64.high:
        hint = "to make it a float, add .0"
        raise scope.faults.add(node, f"{quote(node.text)} fits neither i64 nor u64", hint)
    return value


def _expression_value(scope: Scope, node: Scalar, advice: str = "") -> Value:
    from shapec.check.exprs import constant_value

    text = node.text
    if constant := scope.constant(text, node):
        return constant.value
    if forms.is_identifier(text) and not scope.constant(text.removesuffix("_"), node):
        hint = scope.import_hint("constants", text) or did_you_mean(text, scope.names("constants"))
        if text.lower() in ("inf", "nan"):
            hint = f"write .{text.lower()}"
        elif text.lower() in ("true", "false"):
            hint = "only a number can stand here"
        raise scope.unknown(node, f"there is no constant {quote(text)}", hint or advice)
    return constant_value(node, scope)
