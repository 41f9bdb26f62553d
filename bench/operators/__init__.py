"""Whole operator sets, from import to object file."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from bench.harness import ROOT, Figure, Result, Session
from bench.harness.session import Command

TITLE = "Operator sets"
REGISTRY = ROOT / os.environ.get("CORPUS", "../shared/corpus") / "tf-ops.pbtxt"


def run(session: Session) -> Iterator[Result]:
    if REGISTRY.exists():
        tensorflow = ["tensorflow", str(REGISTRY)]
        yield from measure(session, "TensorFlow", "tf", tensorflow, "Conv2D")
        one = [*tensorflow, "--ops", "Conv2D"]
        yield from measure(session, "TensorFlow, `--ops Conv2D`", "tf_conv", one, "Conv2D")
    else:
        print(f"TensorFlow is left out: there is no {REGISTRY}; set CORPUS", file=sys.stderr)
    yield from measure(session, "ONNX", "onnx", ["onnx"], "Conv")


def measure(
    session: Session, column: str, stem: str, source: Command, operator: str
) -> Iterator[Figure]:
    compiler, seconds = session.compilers[0], session.cpu_seconds
    schema, header, code = f"{stem}.yaml", f"out/{stem}.gen.h", f"out/{stem}.gen.c"
    importing = seconds(*session.shapec, "import", *source, "--prefix", stem, "-o", schema)
    generating = seconds(*session.shapec, "generate", schema, "-o", "out")
    operators = (session.folder / schema).read_text().count("\n    fields:")
    yield Figure("Operators", column, operators, "count")
    yield Figure("`shapec import`", column, importing)
    yield Figure("`shapec generate`", column, generating)
    for level in ("-O0", "-O2"):
        yield Figure(f"{compiler} {level}", column, seconds(compiler, level, "-c", code))
    yield Figure("Code and data at -O2", column, size(session, f"{stem}.gen.o"), "bytes")

    type_name = f"{stem}_{operator}"
    (session.folder / "user.c").write_text(
        f'#include "{header}"\n'
        f"int main(void) {{ {type_name} v = {type_name.upper()}_INIT; "
        f"return (int){type_name}_validate(&v, NULL); }}\n"
    )
    including = min(seconds(compiler, "-O2", "-c", "user.c") for _ in range(3))
    yield Figure("Compile a file that uses one operator", column, including)


def size(session: Session, object_file: str | Path) -> int:
    text, data = session.call("size", object_file).splitlines()[1].split()[:2]
    return int(text) + int(data)
