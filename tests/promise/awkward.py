"""Random schemas whose names, text and numbers are the ones that trip generators up."""

import keyword

import strategies
from shapec.evaluate.dump import dump_type
from shapec.evaluate.failure import Failure
from shapec.evaluate.validation import validate_type
from shapec.model import types as t
from strategies import Raw, flow

KEYWORDS = """default register class template and or not restrict int float char new delete this
    namespace operator private auto enum union struct switch inline static typeof asm requires true
    false nullptr if for from in is lambda None _Bool _Atomic"""
MACROS = """errno NULL linux unix I assert EOF stdin complex major min max near far interface ERROR
    IN OUT NAN INFINITY INT_MAX offsetof __LINE__ __cplusplus SHAPEC_OK SHAPEC_FAIL X fail skip"""
LIBRARY = """size_t uint32_t int64_t FILE time_t memcpy memcmp strlen abs floor round index y1 free
    shapec_str shapec_status shapec_error std main"""
GENERATORS = """v out err arena i j n kind as a b h value values items count data size key text buf
    status result depth entries hash name self state other total length x has x_count item _ v_"""
IDENTIFIERS = f"{KEYWORDS} {MACROS} {LIBRARY} {GENERATORS}".split()
NO_IDENTIFIERS = ["", "UTF-8", "3x3", "010", "1e-5", "a b", "é", "*/", "??/", "%s", "{{", "\\", '"']
NO_IDENTIFIERS += ["null", "no", "~", "<<", "a\nb", "a: b"]
MEMBER_NAMES = [*IDENTIFIERS, "bool", "dim", "void", *NO_IDENTIFIERS]

TEXT = [*strategies.AWKWARD_TEXT, "??/\n", "\\\n", "*\\\n/", "%n", "{% raw %}", "{#", "@param x"]
TEXT += ["\u202e", "\x0c", "\xe9a", "//", "#include <x>", "long " * 30, "x" * 200]
NUMBERS = ["0", "-1", "2147483648", "-2147483648", "-9223372036854775808", "18446744073709551615"]
NUMBERS += [".inf", "-.inf", ".nan", "-0.0", "5e-324", "1.7976931348623157e308", "0.1"]
PREFIXES = ["p", "p", "p", "Pre", "v", "int", "has", "a_"]


def spelt(name):
    """A name as an expression writes it."""
    return name + "_" if keyword.iskeyword(name) else name


def is_usable(name):
    """Whether an expression can read something of this name."""
    return name.isascii() and name.isidentifier() and name not in ("true", "false", "self")


def prose(rng):
    return "".join(rng.choices(TEXT, k=rng.randint(1, 4)))


def random_schema(rng):
    """The text of a schema. Unless two of its C names clash, shapec must accept it."""
    types = strategies.random_types(rng, 7, type_names=IDENTIFIERS, member_names=MEMBER_NAMES)
    for name, kind in strategies.model_of(strategies.schema_text(types)).types.items():
        body = types[name]
        body["doc"] = prose(rng)
        if isinstance(kind, t.Compound):
            for described in (body.get("fields") or body.get("variants") or {}).values():
                if isinstance(described, dict) and rng.random() < 0.5:
                    described["doc"] = prose(rng)
            add_behaviour(rng, kind, body)
    constants = {
        name: {"value": Raw(rng.choice(NUMBERS)), "doc": prose(rng)}
        for name in rng.sample(IDENTIFIERS, 3)
    }
    head = f"doc: {flow(prose(rng))}\nconstants: {flow(constants)}\n"
    return head + strategies.schema_text(types, rng.choice(PREFIXES))


def add_behaviour(rng, kind, body):
    """Rules that always hold, and functions that give back an argument, under awkward names."""
    usable = [name for name in IDENTIFIERS if is_usable(name)]
    param, items, let, loop, function, relation = rng.sample(usable, 6)
    fields = [f for f in kind.fields.values() if isinstance(kind, t.Struct) and is_usable(f.name)]
    rules = [_always_true(field, spelt(loop)) for field in fields]
    body["invariants"] = [{"rule": rule, "message": prose(rng)} for rule in rules]

    value = strategies.random_value(rng, kind)
    try:
        validate_type(kind, value)
    except Failure:
        return
    receiver = Raw(dump_type(kind, value))
    body["examples"] = {"valid": [receiver]}
    scalar = rng.choice([t.U8, t.I64, t.U64, t.F32, t.F64, t.DIM, t.BOOL])
    argument = Raw(dump_type(scalar, strategies.random_value(rng, scalar)))
    params = {param: {"type": scalar.name, "doc": prose(rng)}, items: "list(i8)"}
    rule = {"rule": f"all({spelt(loop)} > 0 for {spelt(loop)} in {spelt(items)})"}
    rule["message"] = prose(rng)
    good = {"self": receiver, "args": {param: argument, items: [1, 127]}}
    bad = {"self": receiver, "args": {param: argument, items: [-128]}, "fails": "INVALID"}
    shared = {"doc": prose(rng), "params": params}
    body["relations"] = {relation: {**shared, "rules": [rule], "examples": [good, bad]}}
    body["functions"] = {
        function: {
            **shared,
            "let": {let: spelt(param)},
            "requires": [rule],
            "returns": scalar.name,
            "value": spelt(let),
            "examples": [{**good, "gives": argument}, bad],
        }
    }


def _always_true(field, loop):
    read = f"self.{spelt(field.name)}"
    test = f"len({read}) >= 0" if isinstance(field.item.type, t.Text) else None
    if field.container:
        test = f"all(known({loop}) or len({read}) > 0 for {loop} in {read})"
    test = test or f"{read} == {read} or {read} != {read}"
    return f"{read} is None or {test}" if field.optional else test
