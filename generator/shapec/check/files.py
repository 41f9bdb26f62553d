"""Finds and reads the schemas of a run: those named, and all that they import."""

from __future__ import annotations

import os

from shapec import resources
from shapec.check import forms, keys
from shapec.check.graph import chain, in_order
from shapec.check.scope import Faults
from shapec.faults import FaultError, InputError, Place
from shapec.model.types import Schema
from shapec.read import compose, read_source
from shapec.read.nodes import Mapping, Scalar
from shapec.read.scalars import is_null, quote
from shapec.suggest import did_you_mean

# Each import is an #include, and compilers stop at about 200 of those.
MAX_IMPORT_DEPTH = 64
_EXAMPLE_DEPTH = 8  # the mappings and lists of a schema that can lie around an example


class Files:
    def __init__(self, import_dirs: list[str], faults: Faults) -> None:
        self.entries: dict[Schema, forms.Entries] = {}  # each file's top-level keys
        self._import_dirs = import_dirs
        self._faults = faults
        self._by_real_path: dict[str, Schema] = {}
        self._by_stem: dict[str, Schema] = {}
        self._found: list[Schema] = []

    def root(self, path: str, stem: str) -> Schema:
        if not os.path.lexists(path):
            bundled = (os.path.join(folder, path) for folder in resources.SCHEMA_FOLDERS)
            path = next(filter(os.path.isfile, bundled), path)
        return self._read(path, None, stem)

    def all_in_order(self) -> list[Schema]:
        """Reads all imports, and gives every schema after those that it imports."""
        edges = {schema: self._imports(schema) for schema in self._found}  # which grows meanwhile
        order = in_order(edges, self._report_cycle)
        depths: dict[Schema, int] = {}
        for schema in order:
            usable = {target: place for target, place in edges[schema] if target in depths}
            schema.imports = tuple(usable)
            depths[schema] = 1 + max((depths[target] for target in usable), default=-1)
            if depths[schema] == MAX_IMPORT_DEPTH + 1:
                place = usable[max(usable, key=depths.__getitem__)]
                self._faults.add(place, f"imports are nested more than {MAX_IMPORT_DEPTH} deep")
            if any(target not in usable for target, _ in edges[schema]):
                self._faults.broken.add(schema)
        return order

    def _report_cycle(self, cycle: list[Schema], place: Place) -> None:
        names = [os.path.basename(schema.source.path) for schema in cycle]
        hint = "move what they share to a file of its own" if len(cycle) > 1 else ""
        self._faults.add(place, f"imports form a cycle: {chain(names)}", hint)

    def _imports(self, schema: Schema) -> list[tuple[Schema, Place]]:
        faults = self._faults
        before = faults.setbacks
        named = forms.items(faults, self.entries[schema].get("imports"), '"imports"')
        is_whole = faults.setbacks == before
        found: list[tuple[Schema, Place]] = []
        for node in named:
            with faults:
                name = forms.scalar(faults, node, "an import", "a file's name")
                found.append((self._import(schema, name), name))
        if not is_whole or len(found) < len(named):
            faults.broken.add(schema)
        return found

    def _import(self, importer: Schema, name: Scalar) -> Schema:
        beside = os.path.dirname(importer.source.path)
        folders = [beside, *self._import_dirs, *resources.SCHEMA_FOLDERS]
        for folder in folders:
            path = os.path.join(folder, name.text)
            if os.path.isfile(path):
                try:
                    return self._read(_tidy(path), name)
                except InputError as error:
                    raise self._faults.add(name, str(error)) from None
        hint = _import_hint(folders, name.text)
        raise self._faults.add(name, f"cannot find {quote(name.text)}", hint)

    def _read(self, path: str, named_at: Place | None, stem: str = "") -> Schema:
        real_path = os.path.realpath(path)
        if real_path in self._by_real_path:
            return self._by_real_path[real_path]
        source = read_source(path)
        schema = Schema(stem or os.path.splitext(os.path.basename(path))[0], source)
        self._by_real_path[real_path] = schema
        self._found.append(schema)
        self._check_stem(schema, named_at or Place(source, 1, 1))
        self.entries[schema] = self._top_level(schema)
        return schema

    def _check_stem(self, schema: Schema, place: Place) -> None:
        stem = schema.stem
        if not stem.isprintable() or any(part in stem for part in ('"', "'", "\\", "??")):
            message = f"C cannot #include a file named after {quote(stem)}"
            self._faults.add(place, message, "rename the schema")
        # Some file systems ignore case, and the output must be the same on all.
        other = self._by_stem.setdefault(stem.lower(), schema)
        if other is not schema:
            both = f"{other.source.path} and {schema.source.path}"
            self._faults.add(
                place,
                f"{both} have one stem, so both would be written as {stem}.gen.h",
                "rename one, or have all imports find the same one",
            )

    def _top_level(self, schema: Schema) -> forms.Entries:
        faults, source = self._faults, schema.source
        faults.broken.add(schema)  # until it is read
        try:
            document = compose(source, headroom=_EXAMPLE_DEPTH, keep_tags=True)
        except FaultError as error:
            for fault in error.faults:
                faults.add(*fault)
            return {}
        with faults:
            if document is None or forms.is_blank(document):
                hint = 'a schema is a mapping, with keys such as "types"'
                raise faults.add(Place(source, 1, 1), "the file is empty", hint)
            entries = forms.entries_of(faults, document, keys.FILE)
            sections = [
                entries[key] for key in ("constants", "types", "functions") if key in entries
            ]
            if all(isinstance(section, Mapping) or is_null(section) for section in sections):
                faults.broken.remove(schema)
            return entries
        return {}


def _tidy(path: str) -> str:
    """Drops `.` and `..` from a path, unless a symbolic link gives them a meaning."""
    short = os.path.normpath(path)
    return short if short == path or os.path.realpath(short) == os.path.realpath(path) else path


def _import_hint(folders: list[str], name: str) -> str:
    within = os.path.dirname(name)
    found: list[str] = []
    for folder in folders:
        try:
            names = sorted(os.listdir(os.path.join(folder, within) or "."))
        except (OSError, ValueError):
            continue
        found += [os.path.join(within, file) for file in names if file.endswith((".yaml", ".yml"))]
    hint = did_you_mean(name, found) or did_you_mean(name + ".yaml", found)
    return hint or "it is not beside this file, under any -I folder, or bundled"
