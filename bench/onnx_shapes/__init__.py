"""The bundled ONNX operators, through examples/onnx_check, beside ONNX's own shape inference."""

import gzip
import json
import os
import shlex
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from bench.harness import ROOT, BenchError, Comparison, Figure, Result, Session
from bench.operators import size

TITLE = "ONNX shapes"
MODELS = ROOT / os.environ.get("CORPUS", "../shared/corpus") / "models"
PEER = "`infer_shapes`"
NETWORKS = {"minilm": ("MiniLM", 2000), "piper": ("Piper", 200)}  # and how many passes to time


def run(session: Session) -> Iterator[Result]:
    yield from library(session, "onnx_ops.yaml")
    yield from library(session, "onnx_window.yaml")
    if not MODELS.exists():
        print(f"The networks are left out: there is no {MODELS}; set CORPUS", file=sys.stderr)
        return
    for compiler in session.compilers:
        program = build(session, compiler)
        for name in NETWORKS:
            yield from network(session, compiler, program, name)


def library(session: Session, schema: str) -> Iterator[Figure]:
    column, compiler = f"`{schema}`", session.compilers[0]
    out = session.folder / Path(schema).stem
    generating = session.cpu_seconds(*session.shapec, "generate", schema, "-o", out, "--no-runtime")
    yield Figure("`shapec generate`", column, generating)

    session.call(*session.shapec, "generate", "--runtime-only", "-o", "runtime")
    sources = sorted(out.glob("*.c"))
    for level in ("-O0", "-O2"):
        compiling = session.cpu_seconds(compiler, level, "-DNDEBUG", "-Iruntime", "-c", *sources)
        yield Figure(f"{compiler} {level}", column, compiling)
    total = sum(size(session, source.with_suffix(".o").name) for source in sources)
    yield Figure("Code and data at -O2", column, total, "bytes")


def build(session: Session, compiler: str) -> Path:
    folder = session.folder / compiler
    shutil.copytree(ROOT / "examples/onnx_check", folder, ignore=shutil.ignore_patterns("build"))
    settings = f"CC={compiler}", f"PYTHON={shlex.quote(sys.executable)}"
    session.call("make", f"-j{os.cpu_count()}", "-C", folder, *settings)
    return folder / "build/onnx_check"


def network(session: Session, compiler: str, program: Path, name: str) -> Iterator[Comparison]:
    import onnx

    label, passes = NETWORKS[name]
    recorded = json.loads(gzip.decompress((MODELS / f"{name}.shapes.json.gz").read_bytes()))
    model = onnx.load(MODELS / f"{name}.onnx", load_external_data=False)
    for given in model.graph.input:
        shape = recorded["inputs"][given.name]
        for dim, extent in zip(given.type.tensor_type.shape.dim, shape, strict=True):
            dim.dim_value = extent
    data, path = model.SerializeToString(), session.folder / f"{name}.onnx"
    path.write_bytes(data)

    for line in session.call(program, path).splitlines():
        tensor, _, shape = line.split("\t")
        if "?" not in shape and json.loads(shape) != recorded["tensors"][tensor]["shape"]:
            raise BenchError(f"{label}: the shape of {tensor} is not the recorded one")

    def theirs() -> float:
        start = time.process_time()
        onnx.shape_inference.infer_shapes(data)
        return time.process_time() - start

    once, many, peer = session.in_turn(
        lambda: session.cpu_seconds(program, path),
        lambda: session.cpu_seconds(program, "--repeat", str(1 + passes), path),
        lambda: min(theirs(), theirs()),  # so that its caches are warm too
        samples=11,
    )
    again = [(long - short) / passes for short, long in zip(once, many, strict=True)]
    yield Comparison(f"All shapes of {label} again", PEER, again, peer, 20, compiler)
    if name == "piper":
        yield Comparison(f"The whole process on {label}", PEER, once, peer, 2, compiler)
