"""Which functions each type and field has. A name is empty where there is no such function.

The search for clashes reads these names, and a template defines each function that is named.
"""

from functools import cache
from typing import NamedTuple

from shapec.exhaustive import assert_never
from shapec.lower import names, traversal
from shapec.model.types import Compound, Enum, Field, Schema, Struct, Union


class Accessors(NamedTuple):
    get: str
    has: str
    clear: str
    set: str
    get_at: str
    set_at: str
    push: str
    find: str
    put: str


_NO_ACCESSORS = Accessors(*[""] * len(Accessors._fields))


class Methods(NamedTuple):
    make: str
    init: str
    validate: str
    equal: str
    hash: str
    clone: str
    to_yaml: str
    from_yaml: str
    to_json: str
    from_json: str


class EnumFunctions(NamedTuple):
    name: str
    parse: str
    is_member: str


def is_readonly(type: Compound) -> bool:
    return isinstance(type, Struct) and type.readonly


@cache
def accessors(owner: Compound, field: Field) -> Accessors:
    if "accessors" in owner.omit:
        return _NO_ACCESSORS
    own, word = names.stem(owner), names.word(field)
    get = get_at = set_at = push = find = put = ""
    match field.storage:
        case "single" | "pointer":
            get = f"{own}_get_{word}"
        case "list_view" | "counted_view":
            get_at = f"{own}_get_{word}_at"
        case "fixed_array" | "counted_array":
            get_at, set_at = f"{own}_get_{word}_at", f"{own}_set_{word}_at"
        case "inline_list":
            get_at, set_at = f"{own}_get_{word}_at", f"{own}_set_{word}_at"
            push = f"{own}_push_{word}"
        case "map":
            find, put = f"{own}_find_{word}", f"{own}_put_{word}"
        case _:
            assert_never(field.storage)
    if isinstance(owner, Union):  # whose getter points to the whole of a variant
        get, get_at, set_at, push = f"{own}_get_{word}", "", "", ""
    has = f"{own}_has_{word}" if field.optional else ""
    if is_readonly(owner):
        return Accessors(get, has, "", "", get_at, "", "", find, "")
    clear = has and f"{own}_clear_{word}"
    return Accessors(get, has, clear, f"{own}_set_{word}", get_at, set_at, push, find, put)


@cache
def methods(type: Compound) -> Methods:
    own, omit, taken = names.stem(type), type.omit, _own_json_names(type.schema)
    to_json, from_json = f"{own}_to_json", f"{own}_from_json"
    return Methods(
        f"{own}_make" if is_readonly(type) else "",
        f"{own}_init",
        f"{own}_validate",
        f"{own}_equal",
        "" if "hash" in omit else f"{own}_hash",
        "" if "clone" in omit else f"{own}_clone",
        "" if "yaml" in omit else f"{own}_to_yaml",
        "" if "yaml" in omit else f"{own}_from_yaml",
        "" if "json" in omit or to_json in taken else to_json,
        "" if "json" in omit or from_json in taken else from_json,
    )


def detach(type: Compound) -> str:
    """The short cut of T_clone. Each union has one, so that a new variant changes no other type."""
    is_needed = type.has_view or isinstance(type, Union)
    has_one = is_needed and not ("clone" in type.omit or traversal.parts(type))
    return f"{names.stem(type)}_detach_" if has_one else ""


@cache
def _own_json_names(schema: Schema) -> set[str]:
    """What a schema or its imports name in a way that ends in "json". Their own names win."""
    taken: set[str] = set()
    for other in schema.with_imports():
        functions = list(other.functions.values())
        for type in other.types.values():
            taken.add(names.type_name(type))
            if isinstance(type, Compound):
                functions += type.functions.values()
                for field in type.fields.values():
                    if "json" in names.word(field):
                        taken.update(accessors(type, field))
        for function in functions:
            verbs = ("",) if function.returns else ("check", "is")
            taken.update(names.function(function, verb) for verb in verbs)
    return {name for name in taken if name.endswith("json")}


def helpers(type: Compound) -> list[str]:
    """The private functions behind T_validate, T_equal, T_hash and T_clone."""
    suffixes = [*traversal.parts(type), *["_"] * traversal.is_deep(type)]
    if not suffixes:
        return [detach(type)]
    own = methods(type)
    walks = [walk + end for walk in (own.validate, own.equal, own.hash) if walk for end in suffixes]
    return [*walks, detach(type)]


def enum_functions(enum: Enum) -> EnumFunctions:
    own = names.stem(enum)
    is_member = "" if enum.union or enum.is_flags else f"{own}_is_member_"
    return EnumFunctions(f"{own}_name", f"{own}_parse", is_member)
