"""`shapec validate`: checks values, and prints each as `T_to_yaml` would."""

from __future__ import annotations

import sys
from argparse import Namespace
from functools import cache

from shapec.check import load_type_named
from shapec.console import complain
from shapec.evaluate.document import load_document
from shapec.evaluate.dump import dump_type
from shapec.faults import Fault, FaultError, InputError, Source
from shapec.read import read_source


def run(args: Namespace) -> int:
    type = load_type_named(args.schema, args.import_dirs, args.type)
    read = cache(read_value_file)  # standard input may be named twice
    status = 0
    faults: list[Fault] = []
    for path in args.files:
        try:
            print(dump_type(type, load_document(type, read(path))))
        except FaultError as error:
            faults += error.faults
        except InputError as error:
            complain(str(error))
            status = 1
    if faults:
        raise FaultError(*faults)
    return status


def read_value_file(path: str) -> Source:
    return Source("<stdin>", sys.stdin.buffer.read()) if path == "-" else read_source(path)
