"""`shapec validate`: checks values, and prints each as `T_to_yaml` would."""

from __future__ import annotations

import sys
from argparse import Namespace

from shapec.check import load_type_named
from shapec.evaluate.document import load_document
from shapec.evaluate.dump import dump_type
from shapec.faults import Fault, FaultError, Source
from shapec.read import read_source


def run(args: Namespace) -> int:
    type = load_type_named(args.schema, args.import_dirs, args.type)
    sources = {path: read_value_file(path) for path in dict.fromkeys(args.files)}
    faults: list[Fault] = []
    for path in args.files:
        try:
            print(dump_type(type, load_document(type, sources[path])))
        except FaultError as error:
            faults += error.faults
    if faults:
        raise FaultError(*faults)
    return 0


def read_value_file(path: str) -> Source:
    return Source("<stdin>", sys.stdin.buffer.read()) if path == "-" else read_source(path)
