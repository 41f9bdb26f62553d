"""Runs a schema's functions in generated C and in the evaluator, and compares the outcomes."""

import math
import random
import re
import shutil
from array import array
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from c_driver import hostile_program, replaying_program
from random_inputs import Inputs, field_words, item_words, scalar_word
from random_schemas import random_schema

import support
from shapec.evaluate.dump import dump_field, dump_type
from shapec.evaluate.failure import Failure
from shapec.evaluate.interpret import call
from shapec.evaluate.validation import validate_type
from shapec.model import types as t
from strategies import model_of

HERE = Path(__file__).resolve().parent
BUILDS = {
    "gcc": {"cc": support.CC},
    "portable": {"cc": support.CC, "flags": ["-DSHAPEC_PORTABLE"]},
    "clang": {"cc": "clang"},
    "optimized": {"cc": support.CC, "flags": ["-O2"], "sanitize": False},
    "optimized clang": {"cc": "clang", "flags": ["-O2"], "sanitize": False},
    "fast math": {"cc": support.CC, "flags": ["-Ofast"], "sanitize": False},
    "fast math, clang": {"cc": "clang", "flags": ["-Ofast"], "sanitize": False},
}


class Case(NamedTuple):
    target: t.Function | t.Compound  # a type is validated
    receiver: object
    args: dict


class Outcome(NamedTuple):
    value: str
    status: str
    message: str


def targets_of(schema):
    compounds = [kind for kind in schema.types.values() if isinstance(kind, t.Compound)]
    functions = [f for holder in (schema, *compounds) for f in holder.functions.values()]
    return [*functions, *(kind for kind in compounds if kind.invariants)]


def compile_driver(folder, text, source, build):
    options = dict(BUILDS[build])
    flags = [*options.pop("flags", []), f"-I{HERE}"]
    return support.compile_c(support.generate(folder, text), source, flags=flags, **options)


def in_c(folder, text, schema, cases, build="gcc"):
    """The outcome of each case."""
    targets = {target: index for index, target in enumerate(targets_of(schema))}
    program = compile_driver(folder, text, replaying_program(schema, targets), build)
    words = array("Q")
    for target, receiver, args in cases:
        words.append(targets[target])
        if owner := _owner(target):
            words.extend(item_words(owner, receiver))
        for name, value in args.items():
            param = target.params[name]
            words.extend([value is not None] * param.optional)
            words.extend([] if value is None else field_words(param, value))
    result = support.run(program, stdin=words.tobytes(), text=False, check=False, timeout=120)
    lines = result.stdout.decode(errors="replace").split("\n")[:-1]
    if result.returncode:
        culprit = describe(text, cases[min(len(lines), len(cases) - 1)])
        raise AssertionError(f"{culprit}\n{result.stderr.decode(errors='replace')[:3000]}")
    return [Outcome(*line.split("\t", 2)) for line in lines]


def in_python(case):
    target, receiver, args = case
    try:
        if isinstance(target, t.Compound):
            return Outcome(validate_type(target, receiver) or "", "OK", "")
        value = call(target, receiver, args)
    except Failure as failure:
        return Outcome("", failure.status, str(failure))
    return Outcome("" if value is None else printed(target.returns.type, value), "OK", "")


def printed(kind, value):
    """As driver.h prints a result."""
    if isinstance(kind, t.Compound):
        return dump_type(kind, value)
    return "nan" if math.isnan(value) else str(scalar_word(kind, value))


def _owner(target):
    return target if isinstance(target, t.Compound) else target.owner


def describe(text, case):
    target, receiver, args = case
    lines = [re.search(rf"(?m)^ +{target.name}:( .*|(\n    .*)*)", text)[0].strip()]
    try:
        lines += [f"self: {dump_type(_owner(target), receiver)}"] if _owner(target) else []
        given = [name for name in args if args[name] is not None]
        lines += [f"{name}: {dump_field(target.params[name], args[name])}" for name in given]
    except KeyError:  # a number that is no member has no YAML form
        lines.append(f"{receiver} {args}")
    return "\n  ".join(lines)


def random_cases(rng, schema, count):
    """That many for each target, with what the evaluator makes of each.

    Most random calls fail early, so more are drawn than are kept, and rare outcomes are kept first.
    """
    kept, receivers = [], {}
    for target in targets_of(schema):
        owner = _owner(target)
        seen, ranked = Counter(), []
        for number in range(3 * count):
            inputs = Inputs(rng, rng.choice([0, 0.1, 0.3, 0.6, 1]))
            if owner and (owner, number) not in receivers:
                receivers[owner, number] = _mostly_valid(inputs, _field_of(owner))
            params = {} if target is owner else target.params
            args = {name: _mostly_valid(inputs, param) for name, param in params.items()}
            case = Case(target, receivers.get((owner, number)), args)
            outcome = in_python(case)
            seen[outcome[:2]] += 1 if outcome.status == "OK" else 3
            ranked.append((seen[outcome[:2]], number, case, outcome))
        kept += [entry[2:] for entry in sorted(ranked)[:count]]
    return kept


def _field_of(kind):
    field = t.Field("self", None)
    field.item = t.Item(kind)
    return field


def _mostly_valid(inputs, field):
    if field.optional and inputs.rng.random() < 0.3:
        return None
    value = inputs.field(field)
    return inputs.spoiled(field, value) if inputs.rng.random() < 0.04 else value


def run_batch(folder, seed, functions, values, build):
    """Gives a count of each status, and one mismatch for each function that has any."""
    rng = random.Random(seed)
    text = random_schema(rng, functions)
    schema = model_of(text, "t")
    cases, outcomes = zip(*random_cases(rng, schema, values), strict=True)
    statuses, mismatches = Counter(), {}
    actual = in_c(folder, text, schema, cases, build)
    for case, expected, got in zip(cases, outcomes, actual, strict=True):
        statuses[expected.status] += 1
        if got != expected and case.target not in mismatches:
            mismatches[case.target] = f"{describe(text, case)}\n  C: {got}\n  Python: {expected}"
    return statuses, sorted(mismatches.values(), key=len)


def run_hostile(folder, text, rounds):
    """Calls each generated function that many times, and gives their names."""
    out = support.generate(folder, text)
    header = (out / "t.gen.h").read_text(encoding="utf-8")
    header = re.sub(r"\w+_trusted\([^()]*\);", "", header)  # those take only valid values
    source, names = hostile_program(model_of(text, "t"), header, rounds)
    program = support.compile_c(out, source, flags=[f"-I{HERE}"])
    assert int(support.run(program).stdout) == rounds * len(names)
    return names


def compile_elsewhere(out):
    """Checks for warnings as C++ and with a 32-bit size_t, where there are compilers for those."""
    for compiler, *arguments in (
        ["c++", "-std=c++11", *support.CXX_WARNINGS, "-x", "c++", out / "t.gen.h"],
        ["i686-linux-gnu-gcc", *support.CFLAGS, out / "t.gen.c"],
    ):
        if shutil.which(compiler):
            support.run(compiler, "-fsyntax-only", f"-I{support.RUNTIME}", *arguments)
