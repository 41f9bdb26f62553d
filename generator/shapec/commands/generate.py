"""`shapec generate`: writes the C for schemas, their imports and the runtime."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from shapec import buildfiles, output_folder, resources, runtime_files, write
from shapec.check import load_schemas
from shapec.faults import InputError
from shapec.lower.names import file_suffixes
from shapec.model.types import Schema

if TYPE_CHECKING:
    from shapec.user_templates.loader import UserTemplates


def run(args: Namespace) -> int:
    program = load_schemas(args.schemas, args.import_dirs)
    schemas = [] if args.runtime_only else program.roots if args.no_imports else program.schemas
    runtime = runtime_files.names(yaml=_needs_libyaml(program.schemas))
    paths = _outputs(args, schemas, [] if args.no_runtime else runtime)
    if args.list_outputs:
        print(*paths, sep="\n")
        return 0
    inputs = sorted(schema.source.path for schema in program.schemas)
    inputs += [args.banner] if args.banner else []
    if args.list_inputs:  # only rendering tells which of the user's templates are read
        if args.templates or args.emit:
            _, _, templates = _render(args, program.schemas, schemas)
            inputs += templates
        print(*inputs, *resources.generator_files(), sep="\n")
        return 0

    c_files, emitted, templates = _render(args, program.schemas, schemas)
    changes = write.plan(c_files)
    if not args.prune:
        output_folder.refuse_namesakes(args.output, schemas, args.stamp, changes)
    changes += output_folder.plan_emitted(emitted)
    # What is left to another call is not a leftover.
    wanted = {*_outputs(args, program.schemas, runtime)}
    changes += output_folder.leftovers(args.output, {*paths}, wanted, args.stamp, prune=args.prune)
    if args.check:
        return _report(changes, args.output)

    if args.prune:
        changes += output_folder.temporary_files(args.output, (args.stamp, args.depfile))
    if args.depfile:
        inputs += templates + resources.generator_files()
        changes += buildfiles.plan_depfile(
            args.depfile, [args.stamp] if args.stamp else paths, inputs
        )
    if args.stamp:  # last, as it vouches for the rest
        changes += buildfiles.plan_stamp(args.stamp, paths, [s.source.path for s in schemas])
    write.commit(changes)
    if args.stamp:
        write.touch(args.stamp)
    return 0


def _needs_libyaml(program: Sequence[Schema]) -> bool:
    omits = [omit for schema in program for omit in schema.omissions()]
    return any("yaml" not in omit for omit in omits or [s.c.omit for s in program] or [frozenset()])


def _outputs(args: Namespace, schemas: Sequence[Schema], runtime: Sequence[str]) -> list[str]:
    schemas = sorted(schemas, key=lambda schema: schema.stem)
    names = [schema.stem + suffix for schema in schemas for suffix in file_suffixes(schema)]
    names += runtime
    if args.tests:
        names += map(_test_name, schemas)
    taken = {name.lower() for name in names}
    for template in args.emit:
        for schema in schemas:
            name = _emitted_name(schema, template)
            if name.lower() in taken or name.endswith(output_folder.C_SUFFIXES):
                raise InputError(f"--emit {template} would write {name}, as another output does")
            taken.add(name.lower())
            names.append(name)
    return [os.path.join(args.output, name) for name in names]


def _test_name(schema: Schema) -> str:
    return os.path.join(output_folder.TESTS, schema.stem + output_folder.TEST_SUFFIX)


def _emitted_name(schema: Schema, template: str) -> str:
    return f"{schema.stem}.{os.path.basename(template).removesuffix('.j2')}"


def _render(
    args: Namespace, program: Sequence[Schema], schemas: Sequence[Schema]
) -> tuple[dict[str, write.Text], dict[str, str], list[str]]:
    """The C files and the emitted ones, by path; and the user's templates that had a say."""
    if not (args.templates or args.emit):
        return _c_files(args, program, schemas, None), {}, []
    from shapec.user_templates.loader import UserTemplates

    user = UserTemplates(args.templates)
    with user.faults():
        c_files = _c_files(args, program, schemas, user if args.templates else None)
        emitted = {
            os.path.join(args.output, _emitted_name(schema, template)): render(schema)
            for template, render in zip(args.emit, map(user.emitter, args.emit), strict=True)
            for schema in schemas
        }
    return c_files, emitted, user.inputs()


def _c_files(
    args: Namespace,
    program: Sequence[Schema],
    schemas: Sequence[Schema],
    user: UserTemplates | None,
) -> dict[str, write.Text]:
    from shapec.banner import read_banner

    banner = read_banner(args.banner)
    files: dict[str, list[str]] = {}
    if schemas:
        # These take longer to import than all else.
        from shapec.lower import clashes
        from shapec.render import render_schema, render_tests

        clashes.refuse(program)
        for schema in schemas:
            files |= render_schema(schema, user, user.hook if user else None)
            if args.tests:
                files[_test_name(schema)] = render_tests(schema, user)
    if not args.no_runtime:
        yaml, export = _needs_libyaml(program), any(schema.c.export for schema in program)
        runtime = runtime_files.render(yaml=yaml, prefix=args.runtime_prefix, export=export)
        files |= {name: [text] for name, text in runtime.items()}
    return {os.path.join(args.output, name): [banner, *parts] for name, parts in files.items()}


def _report(changes: list[write.Change], output: str) -> int:
    if not changes:
        return 0
    from difflib import unified_diff

    for path, text in changes:
        old, new = write.read(path), None if text is None else b"".join(write.encoded(text))
        before, after = ("/dev/null" if data is None else path for data in (old, new))
        for line in unified_diff(_lines(old), _lines(new), before, after):
            print(line, end="" if line.endswith("\n") else "\n\\ No newline at end of file\n")
    count = "1 file is" if len(changes) == 1 else f"{len(changes)} files are"
    raise InputError(f"{count} stale in {output}: run the same command without --check")


def _lines(data: bytes | None) -> list[str]:
    return [line.decode(errors="replace") for line in (data or b"").splitlines(keepends=True)]
