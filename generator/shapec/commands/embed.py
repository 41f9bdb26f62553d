"""`shapec embed`: writes a checked value as constant C data."""

from argparse import Namespace

from shapec.banner import read_banner
from shapec.check import load_type_named
from shapec.commands.validate import names_json, read_value_file
from shapec.evaluate.document import load_document
from shapec.lower.c_value import lower_constant
from shapec.render import render_embedded
from shapec.write import write_files


def run(args: Namespace) -> int:
    type = load_type_named(args.schema, args.import_dirs, args.type)
    value = load_document(type, read_value_file(args.file), as_json=names_json(args, args.file))
    constant = lower_constant(type, args.name, value)
    parts = [read_banner(args.banner), *render_embedded(type.schema, args.file, constant)]
    write_files({args.output: parts})
    return 0
