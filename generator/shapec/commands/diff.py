"""`shapec diff`: says what changed between two versions of a schema, and what that breaks."""

import os
import sys
from argparse import Namespace

from shapec import resources
from shapec.check import load_schemas
from shapec.diff import compare, format_change
from shapec.faults import Fault, FaultError
from shapec.model.types import Schema


def run(args: Namespace) -> int:
    old, new = _load_sides(args.old, args.new, args.import_dirs)
    changes = compare(old, new)
    sys.stdout.write("".join(f"{format_change(change)}\n" for change in changes))
    return int(any(change.is_break() for change in changes))


def _load_sides(old: str, new: str, import_dirs: list[str]) -> tuple[list[Schema], list[Schema]]:
    """Loads both under one stem: they are versions of one file, whatever the copies are called."""
    stems = [
        os.path.splitext(os.path.basename(path))[0] for path in (new, old) if path != os.devnull
    ]
    stem = next((stem for stem in stems if stem[:1].isalpha()), "schema")
    sides = []
    faults: list[Fault] = []
    for path, other in ((old, new), (new, old)):
        # A copy that `git show` made has no imports beside it, so the last resort is the other's.
        folders = [*import_dirs, *resources.SCHEMA_FOLDERS]
        folders += [os.path.dirname(other)] * (path is old)
        try:
            is_absent = path == os.devnull  # as git says of a file that was added or deleted
            sides.append([] if is_absent else load_schemas([path], folders, stem=stem).schemas)
        except FaultError as error:
            faults += error.faults
    if faults:
        raise FaultError(*faults)
    before, after = sides
    _note_borrowed_imports(before, after)
    if before and after and (before[-1].prefix, after[-1].prefix) == tuple(stems):
        before[-1].prefix = after[-1].prefix  # the new one only spells out the old one's default
    return before, after


def _note_borrowed_imports(old: list[Schema], new: list[Schema]) -> None:
    if not old or not new:
        return
    old_folder, new_folder = (_folder(side[-1]) for side in (old, new))
    for schema in old[:-1]:
        if old_folder != new_folder == _folder(schema) not in resources.SCHEMA_FOLDERS:
            note = f"both sides import {schema.source.path}, so no change to that file can show"
            print(f"shapec: note: {note}", file=sys.stderr)


def _folder(schema: Schema) -> str:
    return os.path.dirname(os.path.abspath(schema.source.path))
