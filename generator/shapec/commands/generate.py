"""`shapec generate`: writes the C for schemas, their imports and the runtime."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Iterator, Sequence

from shapec import buildfiles, resources, runtime_files, write
from shapec.check import load_schemas
from shapec.faults import InputError
from shapec.model.types import Schema

_SUFFIXES = (".gen.h", ".gen.inl", ".gen.c")
_TESTS, _TEST_SUFFIX = "tests", ".test.c"


def run(args: Namespace) -> int:
    program = load_schemas(args.schemas, args.import_dirs)
    schemas = program.roots if args.no_imports else program.schemas
    paths = _paths(args, schemas, runtime=not args.no_runtime)
    if args.list_outputs or args.list_inputs:  # which need not work out any C
        print(*(paths if args.list_outputs else _inputs(program.schemas)), sep="\n")
        return 0

    from shapec.lower import clashes

    clashes.refuse(program.schemas, printed=schemas)
    changes = write.plan({os.path.join(args.output, n): text for n, text in _render(args, schemas)})
    # What is left to another call is not a leftover.
    changes += _leftovers(args, {*_paths(args, program.schemas, runtime=True)})
    if args.check:
        return _report(changes, args.output)

    if args.depfile:
        targets = [args.stamp] if args.stamp else paths
        changes += buildfiles.plan_depfile(args.depfile, targets, _inputs(program.schemas))
    if args.stamp:
        changes += buildfiles.plan_stamp(args.stamp, paths)  # last, as it vouches for the rest
    write.commit(changes)
    if args.stamp:
        write.touch(args.stamp)
    return 0


def _inputs(schemas: Sequence[Schema]) -> list[str]:
    return sorted(schema.source.path for schema in schemas) + resources.generator_files()


def _paths(args: Namespace, schemas: Sequence[Schema], *, runtime: bool) -> list[str]:
    stems = sorted(schema.stem for schema in schemas)
    names = [stem + suffix for stem in stems for suffix in _SUFFIXES]
    if runtime:
        names += runtime_files.names()
    if args.tests:
        names += map(_test_name, stems)
    return [os.path.join(args.output, name) for name in names]


def _test_name(stem: str) -> str:
    return os.path.join(_TESTS, stem + _TEST_SUFFIX)


def _render(args: Namespace, schemas: Sequence[Schema]) -> Iterator[tuple[str, str]]:
    for schema in schemas:
        from shapec import render  # Jinja2 takes longer to import than all else

        yield from render.render_schema(schema).items()
        if args.tests:
            yield _test_name(schema.stem), render.render_tests(schema)
    if not args.no_runtime:
        yield from runtime_files.render().items()


def _leftovers(args: Namespace, wanted: set[str]) -> list[write.Change]:
    """Removals of what this call wrote before, and writes no more."""
    tests = os.path.join(args.output, _TESTS)
    found = [
        path
        for folder in (args.output, tests)
        if os.path.isdir(folder)
        for name in sorted(os.listdir(folder))
        if (path := os.path.join(folder, name)) not in wanted and _could_be_output(path)
    ]
    if not args.prune:
        owned = buildfiles.owned(found, args.stamp, args.output) if args.stamp else []
        # Files of another version's runtime would define its symbols a second time.
        replaced = [] if args.no_runtime else filter(runtime_files.is_copy, found)
        found = sorted({*owned, *replaced})
    return [
        write.Change(path, old, None)
        for path in found
        if os.path.isfile(path) and (old := write.read(path)) and write.has_banner(old)
    ]


def _could_be_output(path: str) -> bool:
    """Tells the files of `generate` from those of `embed`, which have the same banner."""
    return path.endswith((*_SUFFIXES, _TEST_SUFFIX)) or runtime_files.is_copy(path)


def _report(changes: list[write.Change], output: str) -> int:
    if not changes:
        return 0
    from difflib import unified_diff

    for path, old, new in changes:
        before, after = ("/dev/null" if data is None else path for data in (old, new))
        for line in unified_diff(_lines(old), _lines(new), before, after):
            print(line, end="" if line.endswith("\n") else "\n\\ No newline at end of file\n")
    count = "1 file is" if len(changes) == 1 else f"{len(changes)} files are"
    raise InputError(f"{count} stale in {output}: run the same command without --check")


def _lines(data: bytes | None) -> list[str]:
    return [line.decode(errors="replace") for line in (data or b"").splitlines(keepends=True)]
