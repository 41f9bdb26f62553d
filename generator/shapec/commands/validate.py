"""`shapec validate`: checks values, and prints each as `T_to_yaml` or `T_to_json` would."""

import sys
from argparse import Namespace
from functools import cache

from shapec.check import load_type_named
from shapec.console import complain
from shapec.evaluate.document import load_document
from shapec.evaluate.dump import STYLES, dump_document
from shapec.faults import Fault, FaultError, InputError, Source
from shapec.read import read_source


def run(args: Namespace) -> int:
    type = load_type_named(args.schema, args.import_dirs, args.type)
    read = cache(read_value_file)  # standard input may be named twice
    status = 0
    faults: list[Fault] = []
    separator = ""
    for path in args.files:
        try:
            value = load_document(type, read(path), as_json=names_json(args, path))
            print(separator + dump_document(type, value, STYLES[args.to]))
            separator = "---\n" if args.to == "block" else ""
        except FaultError as error:
            faults += error.faults
        except InputError as error:
            complain(str(error))
            status = 1
    if faults:
        raise FaultError(*faults)
    return status


def names_json(args: Namespace, path: str) -> bool:
    return args.format == "json" if args.format else path.lower().endswith(".json")


def read_value_file(path: str) -> Source:
    return Source("<stdin>", sys.stdin.buffer.read()) if path == "-" else read_source(path)
