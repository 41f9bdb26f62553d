"""Whatever the model gains, `shapec diff` must compare it, or it must be listed here as harmless.

To add an attribute, compare it in `diff/`, and add a case that changes it to `schema_changes.py`.
The nodes of expressions need nothing, since `diff/equivalence.py` walks them part by part.
"""

import dis
import inspect

from schema_changes import CASES, text_of
from shapec.model import exprs, types
from strategies import model_of

HARMLESS = {
    "only words or places": """Named.doc Named.place Schema.doc Schema.source Rule.doc Rule.source
        Let.doc Let.name Let.source Alias.spelling Field.spelling Function.value_source""",
    "checked when the schema is, and not part of its C": """Compound.valid Compound.invalid
        Function.examples""",
    "where a number came from, which is compared by value": """Number.constant
        Field.default_constant""",
    "worked out from what is compared": """Compound.has_view Compound.depth Union.kind Enum.union
        Item.foreign Function.owner Function.lets Let.value Field.is_implied Field.is_unwritten
        Field.storage COptions.export""",
}
# These take more than one file, or a file's name, and have tests in test_diff.py.
COMPARED_APART = "Schema.prefix Schema.stem Schema.imports Definition.schema"

_NOT_IN_SCHEMAS = (types.Builtin, types.Example, types.CallExample)


def classes():
    own = [c for c in vars(types).values() if inspect.isclass(c) and c.__module__ == types.__name__]
    return [*(c for c in own if not issubclass(c, _NOT_IN_SCHEMAS)), exprs.Rule, exprs.Let]


def attributes_of(cls):
    """Those that it declares itself: with a type, with a value, or in its constructor."""
    if issubclass(cls, tuple):
        return list(cls._fields)
    names = [*inspect.get_annotations(cls)]
    names += [n for n, v in vars(cls).items() if n[0] != "_" and not hasattr(v, "__get__")]
    if "__init__" in vars(cls):
        names += [x.argval for x in dis.get_instructions(cls.__init__) if x.opname == "STORE_ATTR"]
    return names


def outline(part):
    """A part as plain data, with only the names of the things that it refers to."""
    if isinstance(part, dict):
        return list(part)
    if isinstance(part, tuple):
        return [outline(inner) for inner in part]
    return getattr(part, "name", None) or getattr(part, "stem", None) or repr(part)


def differences(old, new, seen):
    """The attributes that differ anywhere in two models."""
    if type(old) is not type(new) or (id(old), id(new)) in seen:
        return
    seen[id(old), id(new)] = old, new
    owners = [cls for cls in classes() if isinstance(old, cls)]
    for cls in owners:
        for name in attributes_of(cls):
            before, after = getattr(old, name), getattr(new, name)
            if outline(before) != outline(after):
                yield f"{cls.__name__}.{name}"
            yield from differences(before, after, seen)
    if not owners and isinstance(old, (dict, tuple)):
        parts = (side.values() if isinstance(side, dict) else side for side in (old, new))
        for before, after in zip(*parts, strict=False):
            yield from differences(before, after, seen)


def test_a_field_declares_each_attribute():
    """The back end finds fields that are alike by what is declared."""
    declared = {"name", "place", *types.Named.__annotations__, *types.Field.__annotations__}
    assert set(vars(types.Field.holding(types.Item(types.U8), "x", None))) == declared


def test_each_attribute_of_the_model_is_compared_or_harmless():
    compared = set(COMPARED_APART.split())
    for name, case in CASES.items():
        if case.lines:
            old, new = (model_of(text_of(name, side)) for side in (case.old, case.new))
            compared.update(differences(old, new, {}))
    harmless = set(" ".join(HARMLESS.values()).split())
    every = {f"{cls.__name__}.{name}" for cls in classes() for name in attributes_of(cls)}
    assert every - compared - harmless == set(), __doc__
    assert harmless - every == set()
