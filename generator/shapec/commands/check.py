"""`shapec check`: reports faults, and writes nothing."""

from __future__ import annotations

from argparse import Namespace

from shapec.check import Program, load_schemas
from shapec.faults import FaultError


def run(args: Namespace) -> int:
    load_for_c(args.schemas, args.import_dirs)
    return 0


def load_for_c(paths: list[str], import_dirs: list[str]) -> Program:
    """Loads schemas, and makes sure that no two things in them get one C name."""
    from shapec.lower import clashes

    program = load_schemas(paths, import_dirs)
    if faults := clashes.find(program.schemas):
        raise FaultError(*faults)
    return program
