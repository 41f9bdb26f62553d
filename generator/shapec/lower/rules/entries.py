"""The functions that C programs call: each validates its arguments, and then does the work."""

from __future__ import annotations

from shapec.lower import checks, comments, names
from shapec.lower.cfunction import OUTPUT, CFunction, unused
from shapec.lower.rules import shortcuts
from shapec.lower.rules.bodies import Signature, lowered
from shapec.model.types import Function


def lower_function(function: Function) -> list[CFunction]:
    signature = Signature(function)
    params = signature.with_result(function.returns)
    work = lowered(function)
    trusted = work.functions[-1]
    name = names.function(function, "" if function.returns else "check")
    private, lines = work.functions[:-1], trusted.body
    if trusted.name != name:
        private.append(trusted)
        call = f"return {trusted.name}({', '.join(params)});"
        lines = checks.with_status([*signature.validation(), call])
    doc = comments.function_doc(function)
    entry = CFunction(
        "shapec_status", name, trusted.params, lines, trusted.linkage, doc=doc, nodiscard=True
    )
    if function.returns:
        fast = shortcuts.offset_function(function, signature, entry)
        if fast and trusted.name != name:
            trusted.linkage = "extern"  # it now runs only to explain a failure
        public = fast or [entry]
        if public[-1].linkage == "inline":
            public[-1].body = [OUTPUT, *public[-1].body]
        return private + public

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
    return [*private, entry, test]
