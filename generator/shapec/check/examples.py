"""Runs the examples of types, functions and relations, so that a wrong one is a fault."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar, cast

from shapec.check import forms, keys
from shapec.check.defaults import Defaults, load
from shapec.check.literal_values import Written
from shapec.check.scope import Reported, Scope
from shapec.evaluate.dump import dump_node, dump_type
from shapec.evaluate.failure import Failure, TooMuchWork
from shapec.evaluate.load import LoadError, load_field, load_type
from shapec.model.types import CallExample, Example, Field, Function, Item, Struct, Type, Union
from shapec.model.values import Status, Value
from shapec.phrases import shortened
from shapec.read.nodes import Node, Scalar
from shapec.read.scalars import is_null, quote
from shapec.suggest import did_you_mean

T = TypeVar("T")

_MAX_SHOWN = 200  # characters of a value in a message


class Examples:
    def __init__(self, scope: Scope, defaults: Defaults) -> None:
        self._scope = scope
        self._faults = scope.faults
        self._defaults = defaults

    def run(self, owner: Struct | Union | Function, node: Node) -> None:
        if isinstance(owner, Function):
            owner.examples = self._each(node, "examples", lambda x: self._call(owner, x))
            return
        with self._faults:
            get = forms.entries_of(self._faults, node, keys.EXAMPLES).get
            owner.valid = self._each(get("valid"), "valid", lambda x: self._valid(owner, x))
            owner.invalid = self._each(get("invalid"), "invalid", lambda x: self._invalid(owner, x))

    def _each(self, node: Node | None, key: str, run: Callable[[Node], T | None]) -> tuple[T, ...]:
        examples = []
        for item in forms.items(self._faults, node, f'"{key}"'):
            with self._faults:
                if example := run(item):
                    examples.append(example)
        return tuple(examples)

    def _written(self, field: Field, node: Node) -> Written:
        written = Written(self._scope, field, node)
        self._defaults.measure(written)
        return written

    def _load(self, field: Field, node: Node, what: str, *, checked: bool) -> Value:
        return load(self._scope, field, self._written(field, node).node, what, checked=checked)

    def _valid(self, compound: Struct | Union, node: Node) -> Example:
        field = _holding(compound, node)
        plain = self._written(field, node).node
        return Example(
            node, dump_node(plain), load(self._scope, field, plain, "this example"), None
        )

    def _invalid(self, compound: Struct | Union, node: Node) -> Example | None:
        """None for one that only a later release loads, so that its schema still opens."""
        field = _holding(compound, node)
        written = self._written(field, node)
        try:
            if written.stray:  # which the loader would not reach, if another fault came first
                owner, key = written.stray
                assert isinstance(owner, (Struct, Union))
                load_type(owner, forms.with_pairs(key, [(key, key)]))
            load_field(field, written.node)
        except LoadError as error:
            if error.typo:
                hint = error.hint or "an invalid example must be refused for its values"
                message = f"typo in example: {error.message}"
                raise self._faults.add(error.place, message, hint) from None
            return Example(node, dump_node(written.node), None, error.status)
        except TooMuchWork as error:
            raise self._faults.add(node, str(error)) from None
        if written.has_new_form:
            return None
        message = f"this example is listed as invalid, but is a valid {compound.name}"
        raise self._faults.add(node, message)

    def _call(self, function: Function, node: Node) -> CallExample:
        faults = self._faults
        before = faults.setbacks
        entries = forms.entries_of(faults, node, keys.CALL)
        if function in faults.unsound:
            raise Reported
        receiver = gives = fails = None
        with faults:
            fails = self._status(entries.get("fails"))
        # A call validates what it is given, so an example may show that.
        checked = "fails" not in entries
        with faults:
            receiver = self._receiver(function, entries, node, checked=checked)
        args = self._args(function, entries, node, checked=checked)
        with faults:
            gives = self._gives(function, entries, node)
        if faults.setbacks != before:
            raise Reported
        example = CallExample(node, receiver, args, gives, fails)
        self._run(function, example, entries.get("gives") or entries.get("fails") or node)
        return example

    def _status(self, node: Node | None) -> Status | None:
        if node is None:
            return None
        name = forms.scalar(self._faults, node, '"fails"', "a status").text
        if name not in keys.FAILURES:
            hint = did_you_mean(name.removeprefix("SHAPEC_"), keys.FAILURES)
            hint = hint or "write one of " + ", ".join(keys.FAILURES)
            raise self._faults.add(node, f"a call cannot fail with {quote(name)}", hint)
        return cast("Status", name)

    def _receiver(
        self, function: Function, entries: forms.Entries, node: Node, *, checked: bool
    ) -> Value:
        owner, given = function.owner, entries.get("self")
        if owner is None:
            if given is not None:
                message = f'{function.name} belongs to no type, so it has no "self"'
                raise self._faults.add(forms.key_of(node, given), message)
            return None
        if given is None:
            if (
                isinstance(owner, Union)
                or owner.transparent
                or any(map(Field.is_required, owner.fields.values()))
            ):
                raise self._faults.add(node, f'this example needs a "self" of type {owner.name}')
            given = forms.with_pairs(node, [])
        return self._load(_holding(owner, given), given, '"self"', checked=checked)

    def _args(
        self, function: Function, entries: forms.Entries, node: Node, *, checked: bool
    ) -> dict[str, Value]:
        faults, params = self._faults, function.params
        before = faults.setbacks
        args = {name: param.default for name, param in params.items()}
        missing = [name for name, param in params.items() if param.is_required()]
        for name, given in forms.named(faults, entries.get("args"), '"args"', "argument"):
            with faults:
                if name.text not in params:
                    message = f"{function.name} has no parameter {quote(name.text)}"
                    raise faults.add(name, message, did_you_mean(name.text, params))
                param = params[name.text]
                if not (param.optional and isinstance(given, Scalar) and is_null(given)):
                    args[name.text] = self._load(param, given, "this argument", checked=checked)
        missing = [quote(name) for name in missing if args[name] is None]
        if missing and faults.setbacks == before:
            message = f'this example needs {" and ".join(missing)} in its "args"'
            faults.add(entries.get("args", node), message)
        return args

    def _gives(self, function: Function, entries: forms.Entries, node: Node) -> Value:
        given = entries.get("gives")
        if given is None:
            if function.returns and "fails" not in entries:
                raise self._faults.add(node, 'this example needs "gives" or "fails"')
            return None
        if function.returns is None:
            hint = 'leave it out if the relation holds, or else write "fails: INVALID"'
            raise self._faults.add(forms.key_of(node, given), "a relation gives no value", hint)
        if "fails" in entries:
            raise self._faults.add(forms.key_of(node, given), '"gives" cannot go with "fails"')
        return self._load(_holding(function.returns.type, given), given, '"gives"', checked=True)

    def _run(self, function: Function, example: CallExample, place: Node) -> None:
        from shapec.evaluate.interpret import call

        # Two values are the same, as T_equal has it, exactly if they are written the same.
        def outcome(value: Value) -> str:
            return (
                f"gives {dump_type(function.returns.type, value)}" if function.returns else "holds"
            )

        cause = ""
        try:
            actual = outcome(call(function, example.receiver, example.args))
        except Failure as failure:
            actual, cause = f"fails with {failure.status}", str(failure)
        except TooMuchWork as error:
            raise self._faults.add(example.place, str(error)) from None
        expected = f"fails with {example.fails}" if example.fails else outcome(example.gives)
        if actual != expected:
            actual, expected = (shortened(text, _MAX_SHOWN) for text in (actual, expected))
            message = f"{function.name} {actual}, but the example says that it {expected}"
            raise self._faults.add(place, message, cause)


def _holding(type: Type, node: Node) -> Field:
    return Field.holding(Item(type), "", node)
