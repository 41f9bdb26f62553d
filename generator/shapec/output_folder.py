"""Which files in an output folder are shapec's, and which call of it they belong to."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from shapec import buildfiles, resources, runtime_files, write
from shapec.faults import InputError
from shapec.model.types import Schema

TESTS, TEST_SUFFIX = "tests", ".test.c"
C_SUFFIXES = (".gen.h", ".gen.inl", ".gen.c", TEST_SUFFIX)

# A file of `--emit` cannot carry shapec's mark, so a hidden file beside it does. There is one for
# each, since calls that share a folder may run at once.
_RECORD_SUFFIX = ".shapec"
_RECORD = f"{write.MARK}, which may replace or remove the file that this one is named after. */\n"


def _record(path: str) -> str:
    folder, name = os.path.split(path)
    return os.path.join(folder, f".{name}{_RECORD_SUFFIX}")


def _recorded(path: str) -> str | None:
    """The emitted file, if `path` is named like the record of one."""
    folder, name = os.path.split(path)
    if name.startswith(".") and name.endswith(_RECORD_SUFFIX):
        return os.path.join(folder, name[1:].removesuffix(_RECORD_SUFFIX))
    return None


def _is_marked(path: str) -> bool:
    return os.path.isfile(path) and bool(write.mark_of(write.read(path) or b""))


def plan_emitted(files: Mapping[str, str]) -> list[write.Change]:
    """Each record comes before its file, so that an interrupted run leaves no file without one."""
    changes = []
    for path, text in files.items():
        changes += write.plan({_record(path): _RECORD})
        is_recorded = _is_marked(_record(path))
        changes += write.plan({path: text}, bool if is_recorded else lambda _: False)
    return changes


def leftovers(
    folder: str, wanted: Collection[str], stamp: str | None, *, prune: bool, has_runtime: bool
) -> list[write.Change]:
    """Removals of what this call wrote before, and writes no more."""
    found: dict[str, list[str]] = {}  # each output, and the files that go with it
    for path in _files_in(folder, os.path.join(folder, TESTS)):
        output = _recorded(path) or path
        if output in wanted:
            continue
        # The files of `embed` have the same mark, and other names.
        if runtime_files.is_copy(path) or (
            (output != path or path.endswith(C_SUFFIXES)) and _is_marked(path)
        ):
            found[output] = [*dict.fromkeys(filter(os.path.isfile, (output, path)))]
    gone = set(found) if prune else _listed_only_by(stamp, folder, found)
    if has_runtime:  # the files of another version's would define its symbols a second time
        gone.update(filter(runtime_files.is_copy, found))
    gone.update(path for path in found if re.sub(r"\.inl$", ".h", path) in wanted)
    if any(path.endswith(".gen.h") for path in found.keys() - gone):  # which may load YAML
        gone.discard(os.path.join(folder, runtime_files.YAML))
    paths = [path for output in sorted(gone) for path in found[output]]
    return [write.Change(path, write.read(path), None) for path in paths]


def temporary_files(folder: str, others: Iterable[str | None]) -> list[write.Change]:
    """Removals of what a killed run left in `folder`, or beside the files in `others`."""
    beside = {os.path.dirname(path) or "." for path in others if path}
    paths = _files_in(folder, os.path.join(folder, TESTS), *sorted(beside))
    return [write.Change(p, b"", None) for p in paths if write.is_temporary(os.path.basename(p))]


def _files_in(*folders: str) -> list[str]:
    return [
        os.path.join(folder, name)
        for folder in folders
        if os.path.isdir(folder)
        for name in sorted(os.listdir(folder))
    ]


def _listed_only_by(stamp: str | None, folder: str, paths: Iterable[str]) -> set[str]:
    listed = buildfiles.read_stamp(stamp).outputs if stamp and paths else set()
    own = {path for path in paths if os.path.realpath(path) in listed}
    for other in buildfiles.other_stamps(stamp, folder) if own else ():
        own = {path for path in own if os.path.realpath(path) not in other.outputs}
    return own


def refuse_namesakes(
    folder: str, schemas: Sequence[Schema], stamp: str | None, changes: Sequence[write.Change]
) -> None:
    """Refuses to replace the files that another call wrote from another schema of the same stem."""
    replaced = {change.path: change for change in changes if change.old and change.new}
    stamps = buildfiles.other_stamps(stamp, folder) if replaced else []
    listed = buildfiles.read_stamp(stamp).outputs if stamp and replaced else set()
    for schema in schemas:
        paths = [os.path.join(folder, schema.stem + suffix) for suffix in C_SUFFIXES]
        if not any(path in replaced for path in paths):
            continue
        header, source = os.path.realpath(paths[0]), schema.source.path
        advice = "Rename one of the schemas, or give each its own folder"
        for other in stamps:
            if header in other.outputs and (namesake := _namesake(schema, other.schemas)):
                raise InputError(
                    f"will not overwrite {paths[0]} from {source}: the call with the stamp "
                    f"{os.path.relpath(other.path)} wrote it from {os.path.relpath(namesake)}. "
                    f"{advice}; if that call is gone, remove its stamp"
                )
        change = replaced.get(paths[0])
        if stamp and header not in listed and change and _has_another_guard(change):
            raise InputError(
                f"will not overwrite {paths[0]} from {source}: another call wrote it from a schema "
                f"with another prefix. {advice}; if it is this schema's, remove it"
            )


def _namesake(schema: Schema, paths: Iterable[str]) -> str | None:
    own = os.path.realpath(schema.source.path)
    for path in paths:
        is_alike = os.path.splitext(os.path.basename(path))[0] == schema.stem and path != own
        # Two installations' copies of a bundled schema are one schema.
        if is_alike and os.path.exists(path) and not (_is_bundled(path) and _is_bundled(own)):
            return path
    return None


def _is_bundled(path: str) -> bool:
    installed = os.path.join("shapec", "data", "schema", "")
    return installed in path or path.startswith(os.path.realpath(resources.SCHEMAS) + os.sep)


def _has_another_guard(change: write.Change) -> bool:
    """Stamps that lie elsewhere cannot be found, but a header's guard tells its prefix."""
    old, new = (
        re.search(rb"(?ms)^#ifndef (\w+)$.*?SHAPEC_ABI != (\d+)", data or b"")
        for data in (change.old, change.new)
    )
    return bool(old and new and old[2] == new[2] and old[1] != new[1])
