"""`shapec check`: reports faults, and writes nothing."""

from argparse import Namespace

from shapec.check import load_schemas
from shapec.lower import clashes


def run(args: Namespace) -> int:
    clashes.refuse(load_schemas(args.schemas, args.import_dirs).schemas)
    return 0
