"""`shapec embed`: writes a checked value as constant C data."""

from __future__ import annotations

from argparse import Namespace

from shapec.commands.check import load_for_c
from shapec.commands.values import find_type, read_value
from shapec.lower.embed import lower_constant
from shapec.render import render_embedded
from shapec.write import write_files


def run(args: Namespace) -> int:
    program = load_for_c([args.schema], args.import_dirs)
    item, value = read_value(find_type(program, args.type), args.file)
    constant = lower_constant(program.schemas, item, args.name, value)
    write_files({args.output: render_embedded(program.roots[0], constant)})
    return 0
