"""Builds examples/onnx_check once for all test files, runs it, and asks the onnx package too."""

import fcntl
import functools
import re
import runpy
import shlex
import shutil
import sys
import tempfile
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from support import ROOT, SANITIZE, SHAPEC, corpus, need, need_tools, run

need(find_spec("onnx"), "the onnx package")
onnx = import_module("onnx")


class Tensor(NamedTuple):
    type: str | None
    shape: list[int] | None  # with -1 for an unknown extent


def build(folder, *settings):
    """Builds a copy of the example in this folder, with assertions, and gives the program."""
    need_tools("make", "protoc-c")
    for source in (ROOT / "examples/onnx_check").iterdir():
        if source.is_file():
            shutil.copy2(source, folder)
    tools = f"PYTHON={shlex.quote(sys.executable)}", f"SHAPEC={shlex.join(SHAPEC)}"
    run("make", "-C", folder, "build/onnx_check", "CPPFLAGS=", *tools, *settings)
    return folder / "build/onnx_check"


@functools.cache
def program():
    folder = ROOT / "build" / "onnx_check"
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return build(
            folder, f"CFLAGS=-std=c11 -Wall -Wextra -Wconversion -Werror {' '.join(SANITIZE)}"
        )


def check(model, *options, built=None):
    """Runs onnx_check on a model, or on bytes, as `model.onnx`."""
    with tempfile.TemporaryDirectory() as folder:
        data = model if isinstance(model, bytes) else model.SerializeToString()
        Path(folder, "model.onnx").write_bytes(data)
        result = run(built or program(), *options, "model.onnx", cwd=folder, check=False)
    assert result.returncode in (0, 1, 2), result.stderr
    assert not re.search("Sanitizer|runtime error", result.stderr), result.stderr
    return result


def printed(result):
    """The tensors that a run printed, by name."""
    found = {}
    for line in result.stdout.splitlines():
        name, type_name, shape = line.split("\t")
        assert re.fullmatch(r"\?|\[((\d+|\?)(,(\d+|\?))*)?\]", shape)
        dims = [-1 if word == "?" else int(word) for word in re.findall(r"\d+|\?", shape)]
        found[name] = Tensor(
            None if type_name == "?" else type_name, None if shape == "?" else dims
        )
    return found


def answers(models):
    """For each model of one node, its outputs (None if left out), or the text of its fault.

    Models that import the same opsets are joined, so that thousands take only a few runs.
    """
    batches = {}
    for number, model in enumerate(models):
        key = tuple((each.domain, each.version) for each in model.opset_import)
        if key not in batches:
            batches[key] = onnx.ModelProto(ir_version=onnx.IR_VERSION)
            batches[key].opset_import.extend(model.opset_import)
        graph = onnx.GraphProto()
        graph.CopyFrom(model.graph)
        for item in (*graph.input, *graph.initializer):
            item.name = f"{number}/{item.name}"
        for node in graph.node:
            node.name = str(number)
            for names in (node.input, node.output):
                names[:] = [name and f"{number}/{name}" for name in names]
        batches[key].graph.MergeFrom(graph)

    tensors, faults = {}, {}
    for batch in batches.values():
        result = check(batch)
        found = re.findall(r"^model.onnx: node (\d+): (.*)$", result.stderr, re.MULTILINE)
        assert result.returncode == bool(found), result.stderr
        faults |= {int(number): text for number, text in found}
        tensors |= printed(result)
    return [
        faults.get(n) or [tensors.get(f"{n}/{name}") for name in model.graph.node[-1].output]
        for n, model in enumerate(models)
    ]


@functools.cache
def _node_model():
    return runpy.run_path(str(corpus("node_model.py")))["node_model"]


def node_model(row):
    """The model of a line of onnx-outputs.jsonl."""
    return _node_model()(row)


def check_node_fault(model):
    """What onnx.checker.check_node has against the model's one node, or None."""
    context = onnx.checker.C.CheckerContext()
    context.ir_version = onnx.IR_VERSION
    context.opset_imports = {each.domain: each.version for each in model.opset_import}
    try:
        onnx.checker.check_node(model.graph.node[0], context)
    except onnx.checker.ValidationError as error:
        return str(error)
    return None


def inferred(model):
    """The tensors that ONNX's strict inference finds, by name."""
    graph = onnx.shape_inference.infer_shapes(model, check_type=True, strict_mode=True).graph
    found = {}
    for info in (*graph.output, *graph.value_info):
        if (tensor := info.type.tensor_type).elem_type:
            dims = [dim.dim_value if dim.HasField("dim_value") else -1 for dim in tensor.shape.dim]
            type_name = onnx.TensorProto.DataType.Name(tensor.elem_type).lower()
            found[info.name] = Tensor(type_name, dims if tensor.HasField("shape") else None)
    return found


def knows(shape, other):
    """Whether `shape` says all that `other` does."""
    if other is None or shape is None:
        return other is None
    return len(shape) == len(other) and all(b in (-1, a) for a, b in zip(shape, other, strict=True))


def is_right(found, expected):
    """Whether a tensor has the recorded type, no wrong extent, and all that is needed."""
    return (
        found.type == expected["type"]
        and knows(expected["shape"], found.shape)
        and knows(found.shape, expected["needs"])
    )
