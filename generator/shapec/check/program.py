"""Runs the steps of the check stage over each file, imports first."""

from __future__ import annotations

import warnings
from collections.abc import Iterable

from shapec.check import c_options, forms, functions
from shapec.check.constants import check_constants
from shapec.check.containment import Containment
from shapec.check.defaults import Defaults, Extents
from shapec.check.definitions import check_types
from shapec.check.files import Files
from shapec.check.scope import EXPRESSION_FILE, Faults, NamedType, Reported, Scope
from shapec.evaluate.budget import shared_budget
from shapec.faults import FaultError, InputError, Place
from shapec.model.record import Record
from shapec.model.types import Schema, Struct, Union
from shapec.read.scalars import quote
from shapec.suggest import did_you_mean, rationed


class Program(Record):
    """The schemas of one run. The order in which they were named makes no difference."""

    roots: list[Schema]  # those that were named
    schemas: list[Schema]  # all, each after its imports


def load_schemas(paths: Iterable[str], import_dirs: Iterable[str] = (), stem: str = "") -> Program:
    """Raises FaultError with all the faults in the schemas, or InputError if one is unreadable.

    `stem` stands in for that of a file that is a copy under another name.
    """
    faults = Faults()
    files = Files(list(import_dirs), faults)
    roots = list(dict.fromkeys(files.root(path, stem) for path in sorted(paths)))
    schemas = files.all_in_order()
    checker = _Checker()
    with shared_budget(), rationed(), warnings.catch_warnings():
        warnings.filterwarnings("error", module=EXPRESSION_FILE)  # such as of a bad escape
        for schema in schemas:
            checker.check(Scope(schema, faults), files.entries[schema])
    if faults.found:
        rank = {schema.source.path: index for index, schema in enumerate(schemas)}
        in_order = sorted(faults.found, key=lambda key: (rank[key[0]], key[1], key[2]))
        raise FaultError(*(faults.found[key] for key in in_order))
    assert not faults.setbacks, "something was given up on, but no fault was reported"
    c_options.export_imports(schemas)
    return Program(roots, schemas)


def load_type_named(path: str, import_dirs: Iterable[str], name: str) -> Struct | Union:
    found = load_any_type_named(path, import_dirs, name)
    if not isinstance(found, (Struct, Union)):
        raise InputError(f"{quote(name)} is not a struct or union")
    return found


def load_any_type_named(path: str, import_dirs: Iterable[str], name: str) -> NamedType:
    """The type that `--type` names, as the schema itself would name it."""
    schema = load_schemas([path], import_dirs).roots[0]
    scope = Scope(schema, Faults())
    try:
        found = scope.type(name, Place(schema.source, 1, 1))
    except Reported:
        (fault,) = scope.faults.found.values()
        raise InputError(f"{fault.message}; {fault.hint}") from None
    if found:
        return found
    bare = name.removeprefix(schema.prefix + "_")
    hint = did_you_mean(bare, scope.names("types", qualified="." in name))
    raise InputError(f"{path} has no type {quote(name)}" + (f"; {hint}" if hint else ""))


class _Checker:
    """Holds what the steps learn of one file and need again for the files that import it."""

    def __init__(self) -> None:
        self._containment = Containment()
        self._extents: Extents = {}
        self._call_depths: dict[functions.Caller, int] = {}

    def check(self, scope: Scope, entries: forms.Entries) -> None:
        faults = scope.faults
        scope.schema.prefix = _prefix(scope, entries)
        scope.schema.doc = forms.text(faults, entries, "doc")
        if "c" in entries:
            c_options.give_options(scope, entries["c"])
        check_constants(scope, entries.get("constants"))

        defaults = Defaults(scope, self._extents)
        compounds = check_types(scope, entries.get("types"), defaults)
        declared = functions.declare_functions(scope, entries.get("functions"), compounds, defaults)
        self._containment.check(scope)
        defaults.load()

        uses = functions.check_bodies(scope, compounds, declared)
        functions.check_calls(scope, uses, self._call_depths)
        if faults.found:
            functions.spread_unsoundness(scope, uses, declared)
        defaults.check_invariants()
        if faults.found:
            functions.spread_unsoundness(scope, uses, declared)

        for owner, given in (*compounds.items(), *declared.items()):
            if "examples" in given:
                from shapec.check.examples import Examples

                Examples(scope, defaults).run(owner, given["examples"])


def _prefix(scope: Scope, entries: forms.Entries) -> str:
    """It starts with a letter, since C keeps macros that start with `_` for itself."""
    schema, faults = scope.schema, scope.faults
    if "prefix" not in entries:
        prefix = "".join(char if forms.is_word(char) else "_" for char in schema.stem)
        if schema not in faults.broken and not prefix[:1].isalpha():
            message = f"C names cannot start with the file's stem, {quote(schema.stem)}"
            faults.add(Place(schema.source, 1, 1), message, 'add a line "prefix: NAME"')
        return prefix
    with faults:
        node = forms.scalar(faults, entries["prefix"], '"prefix"', "a name")
        if not (forms.is_word(node.text) and node.text[0].isalpha()):
            hint = 'start with a letter, and use only ASCII letters, digits and "_"'
            faults.add(node, f"C names cannot start with {quote(node.text)}", hint)
        forms.check_name(faults, node)
        return node.text
    return ""
