"""`shapec import`: drafts a schema of an operator set's attributes, or of a C header's types."""

import os
import re
import shlex
import sys
import tempfile
from argparse import Namespace

from shapec.check import load_schemas
from shapec.faults import FaultError, InputError
from shapec.importers.draft import Draft
from shapec.importers.draft_yaml import lay_out
from shapec.importers.repair import repair
from shapec.lower import clashes
from shapec.read import read_source
from shapec.write import write_draft

# shapec may not have come from a package index, so the message names what each extra holds.
_EXTRAS = {"tensorflow": ["protobuf", "tensorboard"], "onnx": ["onnx"], "c": ["libclang"]}
_MAX_MENDS = 16


def run(args: Namespace) -> int:
    draft, name = _read(args), os.path.basename(args.output)
    prefix = _free_prefix(draft, name) if args.prefix is None else args.prefix
    write_draft(args.output, _checked_text(draft, prefix, name))
    return 0


def _free_prefix(draft: Draft, file: str) -> str:
    """The file's stem, unless the headers have names of their own that it would generate."""
    prefix = re.sub(r"\W", "_", os.path.splitext(file)[0], flags=re.ASCII)
    prefix = prefix if prefix[:1].isalpha() else f"c{prefix}"
    outside = [f"{name}_".lower() for name in draft.outside_names]
    while True:
        starts = tuple(f"{prefix}_{each.name}_".lower() for each in draft.definitions)
        if not any(name.startswith(starts) for name in outside):
            return prefix
        prefix += "_gen"


def _read(args: Namespace) -> Draft:
    try:
        if args.source == "c":
            from shapec.importers import c_header

            return c_header.read(args.headers, args.types or (), args.folders, args.macros)
        if args.source == "onnx":
            from shapec.importers import onnx

            return onnx.read(args.opset, args.ops)
        from shapec.importers import tensorflow

        return tensorflow.read(args.file, args.ops)
    except ImportError as error:
        install = shlex.join([sys.executable, "-m", "pip", "install", *_EXTRAS[args.source]])
        raise InputError(
            f"this needs the extra shapec[{args.source}] ({error}); install it with:\n    {install}"
        ) from None


def _checked_text(draft: Draft, prefix: str, name: str) -> str:
    """The draft's text, mended until `shapec check` passes it."""
    if name.lower() in draft.imports:
        raise InputError(f"the schema imports the bundled {name}, so it needs another name")
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, name if name.strip(".") else "ops.yaml")
        for _ in range(_MAX_MENDS):
            text = lay_out(draft, prefix)
            with open(path, "wb") as file:
                file.write(text.encode())
            try:
                clashes.refuse(load_schemas([path]).schemas)
            except FaultError as error:
                faults = error.faults
                repair(draft, read_source(path), faults)
            else:
                return text
    raise InputError(f"cannot write a schema that passes its checks: {faults[0].message}")
