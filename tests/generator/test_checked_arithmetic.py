"""arithmetic.h, with built-ins and without, against Python's exact arithmetic at every edge."""

import ctypes
import itertools
import math
import operator
import random

import pytest

import support

U64 = range(2**64)
I64 = range(-(2**63), 2**63)
EDGES = sorted(
    {
        sign * (base + step)
        for base in (2, 7, 64, 2**31, 2**32, 3037000500, 2**53, 2**62, 2**63, 2**64)
        for step in (-2, -1, 0, 1)
        for sign in (1, -1)
    }
)
UNSIGNED = [x for x in EDGES if x in U64]
SIGNED = [x for x in EDGES if x in I64]
EITHER = sorted({*UNSIGNED, *SIGNED})


def ceil_div(a, b):
    return -(-a // b)


def shift_left(a, b):
    return a << min(b, 65)


# Each helper: what it means, its operands, and the range of its result.
CHECKED = {
    "u64_i64_add": (operator.add, UNSIGNED, SIGNED, I64),
    "u64_i64_sub": (operator.sub, UNSIGNED, SIGNED, I64),
    "u64_i64_mul": (operator.mul, UNSIGNED, SIGNED, I64),
    "i64_u64_sub": (operator.sub, SIGNED, UNSIGNED, I64),
    "u64_add": (operator.add, UNSIGNED, UNSIGNED, U64),
    "u64_mul": (operator.mul, UNSIGNED, UNSIGNED, U64),
    "u64_sub": (operator.sub, UNSIGNED, UNSIGNED, I64),
    "u64_shl": (shift_left, UNSIGNED, UNSIGNED, U64),
    "i64_add": (operator.add, SIGNED, SIGNED, I64),
    "i64_sub": (operator.sub, SIGNED, SIGNED, I64),
    "i64_mul": (operator.mul, SIGNED, SIGNED, I64),
}
DIVISIONS = {"floor_div": operator.floordiv, "ceil_div": ceil_div, "mod": operator.mod}
WIDE = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "min": min, "max": max}
WIDE |= DIVISIONS
ROUNDINGS = {"floor": math.floor, "ceil": math.ceil, "round": round}


def c_type(span):
    return "uint64_t" if span in (U64, UNSIGNED) else "int64_t"


def exported():
    """A plain function around each inline one."""
    yield '#include "shapec_descriptor.h"'
    for name, (_, left, right, result) in CHECKED.items():
        params = f"{c_type(result)} *out, {c_type(left)} a, {c_type(right)} b"
        yield f"bool {name}({params}) {{ return shapec_{name}(out, a, b); }}"
    for name in DIVISIONS:
        yield f"bool i64_{name}(int64_t *out, int64_t a, int64_t b)"
        yield f"{{ *out = shapec_i64_{name}(a, b); return true; }}"
    for name, (to, ctype) in itertools.product(WIDE, [("u64", "uint64_t"), ("i64", "int64_t")]):
        yield f"bool wide_{name}_{to}({ctype} *out, uint64_t a, uint64_t b, bool an, bool bn) {{"
        yield "shapec_wide x = shapec_wide_of(a, an, false), y = shapec_wide_of(b, bn, false);"
        yield f"return shapec_wide_to_{to}(out, shapec_wide_{name}(x, y)); }}"
    for name in ROUNDINGS:
        yield f"bool to_{name}(int64_t *out, double x) {{ return shapec_f64_{name}(out, x); }}"
    yield "bool total(int64_t *out, const int64_t *terms, size_t count) { shapec_sum sum = {0, 0};"
    yield "for (size_t i = 0; i < count; i++) shapec_sum_i64(&sum, terms[i]);"
    yield "return shapec_wide_to_i64(out, shapec_sum_total(sum)); }"


@pytest.fixture(scope="module", params=[[], ["-DSHAPEC_PORTABLE"]], ids=["built-in", "portable"])
def library(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("math")
    (folder / "math.c").write_text("\n".join(exported()))
    sources = [support.RUNTIME / "shapec.c"]
    flags = ["-std=c11", "-O2", "-shared", "-fPIC", f"-I{support.RUNTIME}", *request.param]
    support.run(support.CC, *flags, folder / "math.c", *sources, "-o", folder / "math.so")
    return ctypes.CDLL(str(folder / "math.so"))


def outcome(library, name, span, *args):
    """The result, or None for an overflow."""
    function = getattr(library, name)
    function.restype = ctypes.c_bool
    out = ctypes.c_uint64() if span is U64 else ctypes.c_int64()
    args = [ctypes.c_uint64(x % 2**64) if type(x) is int else x for x in args]
    return out.value if function(ctypes.byref(out), *args) else None


def fitted(value, span):
    return value if value in span else None


@pytest.mark.parametrize("name", CHECKED)
def test_checked_operation_is_exact_or_overflows(library, name):
    exact, left, right, span = CHECKED[name]
    for a, b in itertools.product(left, right):
        assert outcome(library, name, span, a, b) == fitted(exact(a, b), span), (a, b)


@pytest.mark.parametrize("name", DIVISIONS)
def test_signed_division_rounds_as_python_does(library, name):
    for a, b in itertools.product(SIGNED, repeat=2):
        if b and (a, b) != (I64[0], -1):
            assert outcome(library, f"i64_{name}", I64, a, b) == DIVISIONS[name](a, b), (a, b)


@pytest.mark.parametrize("name", WIDE)
def test_operands_of_mixed_signs_keep_their_true_values(library, name):
    for a, b in itertools.product(EITHER, repeat=2):
        if b or name not in DIVISIONS:
            args = abs(a), abs(b), ctypes.c_bool(a < 0), ctypes.c_bool(b < 0)
            for to, span in (("u64", U64), ("i64", I64)):
                expected = fitted(WIDE[name](a, b), span)
                assert outcome(library, f"wide_{name}_{to}", span, *args) == expected, (a, b)


@pytest.mark.parametrize("name", ROUNDINGS)
def test_float_to_integer_is_exact_or_overflows(library, name):
    centres = [float(x) + half for x in EDGES for half in (0, 0.5)]
    for x in centres + [math.nextafter(x, to) for x in centres for to in (-math.inf, math.inf)]:
        expected = fitted(ROUNDINGS[name](x), I64)
        assert outcome(library, f"to_{name}", I64, ctypes.c_double(x)) == expected, x
    for x in (math.nan, math.inf, -math.inf):
        assert outcome(library, f"to_{name}", I64, ctypes.c_double(x)) is None


def test_only_the_total_of_a_sum_must_fit(library):
    rng = random.Random(0)
    for _ in range(3000):
        terms = rng.choices(SIGNED, k=rng.randrange(6))
        array = (ctypes.c_int64 * len(terms))(*terms)
        assert outcome(library, "total", I64, array, len(terms)) == fitted(sum(terms), I64), terms


@pytest.mark.parametrize("count", [2, 12, 13, 511, 512, 513, 1025, 3000])
@pytest.mark.parametrize("element", [ctypes.c_uint16, ctypes.c_uint32, ctypes.c_uint64])
def test_unique_finds_a_repeat_within_and_across_blocks(library, count, element):
    def is_unique(items):
        library.shapec_unique_integers.restype = ctypes.c_bool
        sizes = ctypes.c_size_t(count), ctypes.c_size_t(ctypes.sizeof(element))
        return library.shapec_unique_integers((element * count)(*items), *sizes)

    items = random.Random(count).sample(range(60000), count)
    assert is_unique(items)
    assert is_unique(sorted(items))
    places = {place % count for place in (0, 1, 511, 512, 1023, 1024, -2, -1)}
    for first, second in itertools.combinations(sorted(places), 2):
        assert not is_unique([*items[:second], items[first], *items[second + 1 :]])
