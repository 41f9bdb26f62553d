"""Which files in an output folder are shapec's, and which call of it they belong to."""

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


def _beside(path: str, name: str) -> str:
    """Paths are compared as text, so this keeps the folder's spelling, which `dirname` may not."""
    return path.removesuffix(os.path.basename(path)) + name


def _output_of(path: str) -> str:
    """The emitted file, if `path` is named like the record of one; else `path` itself."""
    name = os.path.basename(path)
    is_record = name.startswith(".") and name.endswith(_RECORD_SUFFIX)
    return _beside(path, name[1:].removesuffix(_RECORD_SUFFIX)) if is_record else path


def _is_marked(path: str) -> bool:
    return os.path.isfile(path) and bool(write.mark_of(write.read(path) or b""))


def plan_emitted(files: Mapping[str, str]) -> list[write.Change]:
    """Each record comes before its file, so that an interrupted run leaves no file without one."""
    changes = []
    for path, text in files.items():
        record = _beside(path, f".{os.path.basename(path)}{_RECORD_SUFFIX}")
        changes += write.plan({record: _RECORD})
        changes += write.plan({path: text}, bool if _is_marked(record) else lambda _: False)
    return changes


def leftovers(
    folder: str,
    written: Collection[str],
    wanted: Collection[str],
    stamp: str | None,
    *,
    prune: bool,
) -> list[write.Change]:
    """Removals of the outputs that are this call's, and no longer `wanted`.

    With `prune` all are this call's. Otherwise an output is if its header is among those `written`,
    or if no stamp but this call's lists it.
    """
    unwanted = {  # each output, and the file that has its mark
        output: path
        for path in _files_in(folder, os.path.join(folder, TESTS))
        if (output := _output_of(path)) not in wanted and _is_from_generate(path)
    }
    listed = unwanted if prune else _listed_only_by(stamp, folder, unwanted)
    gone = {output for output in unwanted if output in listed or _header_of(output) in written}
    if any(path.endswith(".gen.h") for path in unwanted.keys() - gone):  # which may load YAML
        gone.discard(os.path.join(folder, runtime_files.YAML))
    paths = dict.fromkeys(path for output in sorted(gone) for path in (output, unwanted[output]))
    return [write.Change(path, None) for path in paths if os.path.isfile(path)]


def _is_from_generate(path: str) -> bool:
    """The files of `embed` have the same mark, and other names."""
    is_named_so = path.endswith(C_SUFFIXES) or _output_of(path) != path
    return _is_marked(path) if is_named_so else runtime_files.is_copy(path)


def _header_of(path: str) -> str | None:
    """Of an `.inl`, or of a part of the runtime: an old one would define its symbols twice."""
    if runtime_files.is_copy(path):
        return _beside(path, "shapec.h")
    return path.removesuffix("inl") + "h" if path.endswith(".gen.inl") else None


def temporary_files(folder: str, others: Iterable[str | None]) -> list[write.Change]:
    """Removals of what a killed run left in `folder`, or beside the files in `others`."""
    beside = {os.path.dirname(path) or "." for path in others if path}
    paths = _files_in(folder, os.path.join(folder, TESTS), *sorted(beside))
    return [write.Change(p, None) for p in paths if write.is_temporary(os.path.basename(p))]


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
    replaced = {path: text for path, text in changes if text and write.read(path, 1)}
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
        text = replaced.get(paths[0])
        if stamp and header not in listed and text and _has_another_guard(paths[0], "".join(text)):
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


def _has_another_guard(path: str, text: str) -> bool:
    """Stamps that lie elsewhere cannot be found, but a header's guard tells its prefix."""
    old, new = (
        re.search(r"(?ms)^#ifndef (\w+)$.*?SHAPEC_ABI != (\d+)", header)
        for header in ((write.read(path) or b"").decode(errors="replace"), text)
    )
    return bool(old and new and old[2] == new[2] and old[1] != new[1])
