"""The bundled schemas' generated C gives the shapes that ONNX and NumPy give."""

import json
from pathlib import Path

import pytest
from corpus_cases import answers, cases

from support import SCHEMAS, compile_c, generate


@pytest.fixture(scope="module", params=[["-O2"], ["-O2", "-DSHAPEC_PORTABLE"]], ids=" ".join)
def program(request, tmp_path_factory):
    schemas = [SCHEMAS / "loco_ops.yaml", SCHEMAS / "loco_padding.yaml"]
    out = generate(tmp_path_factory.mktemp("shapes"), schemas)
    return compile_c(out, Path(__file__).with_name("shapes.c"), flags=request.param)


def question(word, *values):
    return [word, *map(json.dumps, values)]


def named(names, numbers):
    return dict(zip(names.split(), numbers, strict=True))


def window_question(case):
    axes, extents = "vertical horizontal", "count depth height width"
    sliding = {
        "stride": named(axes, case["strides"]),
        "dilation": named(axes, case["dilations"]),
        "padding": named("top left bottom right", case["pads"]),
        "pad_mode": case["auto_pad"].lower().replace("notset", "explicit"),
        "ceil_mode": bool(case["ceil_mode"]),
    }
    feature = named(extents, case["input"])
    if case["op"] == "Conv":
        conv = {"sliding": sliding, "group": case["group"]}
        return question("conv", conv, feature, named(extents, case["weights"]))
    return question("pool", {"sliding": sliding, "window": named(axes, case["kernel"])}, feature)


@pytest.mark.parametrize(
    ("name", "count", "ask"),
    [
        ("window", 487, window_question),
        ("pad", 206, lambda c: question("pad", {k: c[k] for k in ("front", "back")}, c["input"])),
        ("broadcast", 244, lambda c: question("broadcast", c["a"], c["b"])),
    ],
    ids=["window", "pad", "broadcast"],
)
def test_every_recorded_shape_is_matched(program, name, count, ask):
    recorded = cases(f"{name}-shapes.jsonl")
    assert len(recorded) == count
    for case, (status, text) in zip(recorded, answers(program, [*map(ask, recorded)]), strict=True):
        if case["output"] is None:
            assert status == "INVALID", case
        else:
            assert (status, text.replace("unknown", "-1")) == ("OK", str(case["output"])), case


CONV = {
    "op": "Conv",
    "input": [1, 4, 8, 8],
    "weights": [6, 2, 3, 3],
    "kernel": [3, 3],
    "group": 2,
    "strides": [1, 1],
    "dilations": [1, 1],
    "pads": [0, 0, 0, 0],
    "auto_pad": "NOTSET",
    "ceil_mode": 0,
}
FIT = "the window must fit the padded input"


@pytest.mark.parametrize(
    ("change", "status", "text"),
    [
        ({}, "OK", "[1, 6, 6, 6]"),
        ({"input": [1, 4, 2, 8]}, "INVALID", FIT),
        ({"input": [1, 4, 8, 0], "op": "MaxPool"}, "INVALID", FIT),
        ({"input": [1, 4, 2, 8], "pads": [0, 0, 1, 0]}, "OK", "[1, 6, 1, 6]"),
        ({"input": [1, 4, 2, 8], "op": "MaxPool", "ceil_mode": 1}, "INVALID", FIT),
        ({"dilations": [1, 4]}, "INVALID", FIT),
        ({"input": [1, 5, 8, 8]}, "INVALID", "input.depth == kernel.depth * group does not hold"),
        ({"input": [1, -1, 8, 8]}, "OK", "[1, 6, 6, 6]"),
        ({"weights": [7, 2, 3, 3]}, "INVALID", "kernel.count % group == 0 does not hold"),
        ({"weights": [6, 2, 0, 3]}, "INVALID", "taps >= 1 does not hold (taps = 0)"),
        ({"strides": [0, 1]}, "INVALID", "sliding.stride.vertical: must be at least 1, is 0"),
        ({"group": 0}, "INVALID", "group: must be at least 1, is 0"),
        ({"ceil_mode": 1}, "INVALID", "ceil_mode is only for pooling"),
        ({"auto_pad": "VALID", "pads": [1, 0, 0, 0]}, "INVALID", "only for the explicit pad mode"),
        ({"input": [1, 4, 2**63 - 1, 8], "pads": [2, 0, 2, 0]}, "OVERFLOW", ""),
    ],
    ids=str,
)
def test_a_window_that_cannot_slide_is_refused(program, change, status, text):
    [answer] = answers(program, [window_question(CONV | change)])
    assert answer[0] == status
    assert text in answer[1]


def test_each_real_window_is_refused_once_it_is_spoiled(program):
    spoiled = []
    for case in cases("window-shapes.jsonl"):
        count, depth, _, width = case["input"]
        spoiled.append(case | {"strides": [case["strides"][0], 0]})
        if case["op"] == "Conv" and depth >= 0:
            spoiled.append(case | {"input": [count, depth + 1, *case["input"][2:]]})
        reach = (case["kernel"][0] - 1) * case["dilations"][0]
        too_low = reach - case["pads"][0] - case["pads"][2]
        if case["ceil_mode"]:  # under which the first window may overhang by less than a stride
            too_low -= case["strides"][0] - 1
        if not case["auto_pad"].startswith("SAME") and too_low >= 0:
            spoiled.append(case | {"input": [count, depth, too_low, width]})
    assert len(spoiled) > 700
    statuses = {status for status, _ in answers(program, [*map(window_question, spoiled)])}
    assert statuses == {"INVALID"}
