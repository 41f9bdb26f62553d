"""Floats give IEEE 754's answers, as Python works them out, under every compiler setting."""

import functools
import itertools
import math
import platform
import random
import struct
from pathlib import Path

import pytest

import support

HERE = Path(__file__).parent / "floats"
EDGES = [0.0, 5e-324, 1e-310, 2.0**-1022, 2.0**-960, 1e-300, 1e-45, 1e-40, 1e-38, 0.1, 0.5, 1.0]
EDGES += [1.5, 2.5, 10.0, 16.0, 2.0**53, 2.0**63, 3.4028235677973366e38, 1.7e308, math.inf]
EDGES = [*EDGES, *(-x for x in EDGES), math.nan]


def f32(x):
    """None on overflow."""
    try:
        return struct.unpack("f", struct.pack("<f", x))[0]
    except OverflowError:
        return None


def bits(x, code="d"):
    return f"{int.from_bytes(struct.pack('<' + code, x), 'little'):x}"


def shown(x, code="d"):
    return "nan" if math.isnan(x) else bits(x, code)


def whole(rounding, x):
    fits = math.isfinite(x) and -(2**63) <= rounding(x) < 2**63
    return f"{rounding(x) % 2**64:x}" if fits else "OVERFLOW"


def answers(a, b, x, y):
    narrow = f32(a)
    doubles = {"add": a + b, "sub": a - b, "mul": a * b, "fused": a * b - 1}
    doubles |= {"regrouped": a + b - b, "third": a / 3, "itself": a - a, "nothing": a * 0 + 0}
    doubles |= {"scaled": a * 0.1 + 0.002877, "negated": -a, "size": abs(a)}
    doubles |= {"least": b if math.isnan(b) else min(a, b)}
    doubles |= {"most": b if math.isnan(b) else max(a, b)}
    tests = {"pair.lt": a < b, "pair.le": a <= b, "pair.gt": a > b, "pair.ge": a >= b}
    tests |= {"pair.eq": a == b, "pair.ne": a != b, "pair.positive": a > 0}
    tests |= {"pair.finite": math.isfinite(a), "single.finite": math.isfinite(x)}
    tests |= {"single.lt": x < y, "single.eq": x == y}
    tests |= {"gain": 0 <= x <= 16, "valid": 0 <= x <= 16, "tiny": x >= f32(1e-40)}
    tests |= {"ratio": -0.1 <= a <= 0.1, "step": a in (0, 0.5)}
    tests |= {"same": shown(x) == shown(y), "hashed": shown(x) == shown(y)}
    return {
        **{f"pair.{name}": shown(value) for name, value in doubles.items()},
        **{name: str(int(value)) for name, value in tests.items()},
        "zero": bits(-0.0, "f"),
        "unset": "nan",
        "tenth": bits(0.1),
        "pair.div": "INVALID" if b == 0 else shown(a / b),
        "pair.narrow": "OVERFLOW" if narrow is None else shown(narrow, "f"),
        "pair.down": whole(math.floor, a),
        "pair.up": whole(math.ceil, a),
        "pair.nearest": whole(round, a),
        "single.wide": shown(x),
        "loaded": bits(x, "f") if 0 <= x <= 16 else "INVALID",
        "bound": "OVERFLOW"
        if narrow is None
        else (bits(narrow, "f") if 0 <= narrow <= 16 else "INVALID"),
    }


@functools.cache
def cases():
    rng = random.Random(754)

    def near(*exponents):
        return math.ldexp(rng.uniform(-1, 1), rng.choice(exponents) + rng.randrange(-30, 30))

    pairs = [*itertools.product(EDGES, repeat=2)]
    pairs += [(near(0, 0, -140, -520, -1040, 990), near(0, 0, -520, -1040)) for _ in range(12000)]
    rows = [(a, b, f32(a) or math.copysign(0, a), f32(b) or math.copysign(0, b)) for a, b in pairs]
    return [(row, answers(*row)) for row in rows]


def read(word):
    """A name and its value, with all NaNs as one."""
    name, value = word.split("=")
    is_single = name in ("unset", "pair.narrow")
    is_float = is_single or name not in ("pair.down", "pair.up", "pair.nearest")
    if is_float and value.islower() | value.isdigit():
        magnitude = int(value, 16) % 2 ** (31 if is_single else 63)
        if magnitude > (0xFF << 23 if is_single else 0x7FF << 52):
            return name, "nan"
    return name, value


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return support.generate(tmp_path_factory.mktemp("floats"), [HERE / "floats.yaml"])


@pytest.mark.parametrize(
    ("cc", "flags"),
    [
        ("gcc", "-O2 -ffast-math"),
        ("gcc", "-Ofast -march=native -flto"),
        ("gcc", "-Os -ffast-math -DSHAPEC_PORTABLE"),
        ("gcc", "-O2 -ffp-contract=fast -DINSIDE_FMA"),
        ("gcc", "-O2 -mfpmath=387 -fexcess-precision=fast"),
        ("gcc", "-O2 -mfpmath=387 -fexcess-precision=standard"),
        ("clang", "-O2 -ffast-math"),
        ("clang", "-Ofast -march=native"),
        ("clang", "-O2 -ffp-contract=fast -DINSIDE_FMA"),
        # These define no macro by which a header could tell.
        ("clang", "-O2 -fno-honor-nans -freciprocal-math -fassociative-math -fno-signed-zeros"),
        # From version 17, it may take a NaN argument for undefined.
        ("clang-19", "-O2 -ffast-math"),
        ("clang-19", "-O2 -fno-honor-nans"),
    ],
)
def test_no_setting_changes_an_answer(cc, flags, out):
    support.need_tools(cc)
    if platform.machine() != "x86_64" and ("387" in flags or "FMA" in flags):
        pytest.skip("a setting of x86")
    program = support.compile_c(out, HERE / "main.c", cc=cc, flags=flags.split(), sanitize=False)
    lines = [f"{bits(a)} {bits(b)} {bits(x, 'f')} {bits(y, 'f')}\n" for (a, b, x, y), _ in cases()]
    printed = support.run(program, stdin="".join(lines)).stdout.splitlines()
    wrong = {}
    for (row, expected), line in zip(cases(), printed, strict=True):
        got = dict(map(read, line.split()))
        assert got.keys() == expected.keys()
        for name, value in expected.items():
            if got[name] != value:
                wrong.setdefault(name, f"{row}: {got[name]}, not {value}")
    assert not wrong, "\n".join(f"{name} of {text}" for name, text in wrong.items())
