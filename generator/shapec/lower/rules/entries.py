"""The functions that C programs call: each validates its arguments, and then does the work."""

from __future__ import annotations

from shapec.lower import checks, comments, names
from shapec.lower.decls import CFunction, unused
from shapec.lower.rules import shortcuts
from shapec.lower.rules.bodies import Signature, lowered
from shapec.model.types import Function, Item, Struct, Union


def _validation(signature: Signature) -> list[str]:
    lines = []
    if isinstance(signature.owner, Struct | Union):
        lines += checks.check_item(Item(signature.owner), "*v", checks.HERE)
    counter = "i"
    while counter in signature.declarations:
        counter += "_"
    for param, (name, count) in signature.names.items():
        lines += checks.check_argument(param, name, count, counter)
    return lines


def lower_function(function: Function) -> list[CFunction]:
    signature = Signature(function)
    params = signature.with_result(function.returns)
    work = lowered(function)
    trusted = work.functions[-1]
    name = names.function(function, "" if function.returns else "check")
    lines = checks.with_status(
        [*_validation(signature), f"return {trusted.name}({', '.join(params)});"]
    )
    entry = CFunction(
        "shapec_status",
        name,
        list(params.values()),
        lines,
        trusted.linkage,
        doc=comments.function_doc(function),
        nodiscard=True,
    )
    if function.returns:
        return [*work.functions, *shortcuts.offset_function(function, signature, entry)]

    asked = dict(list(params.items())[:-1])
    answer = shortcuts.relation_test(function, signature)
    answer = answer or f"{name}({', '.join([*asked, 'NULL'])}) == SHAPEC_OK"
    lines = [f"return {answer};"]
    test = CFunction(
        "bool",
        names.function(function, "is"),
        list(asked.values()),
        unused(list(asked), lines) + lines,
        doc=[f"Whether {name} gives SHAPEC_OK."],
    )
    return [*work.functions, entry, test]
