"""Random schemas whose types have invariants, relations and functions."""

import hashlib

from places import Place, places_in, sort_of, sort_of_type
from random_exprs import Maker

import foreign
import support
from shapec.model import types as t
from strategies import BUILTINS, Raw, flow, model_of

_INTEGERS = ["u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64", "u32", "i64", "dim", "dim"]
_INTEGERS += ["usize"]
_CONSTANTS = {"four": 4, "low": -3, "huge": 2**63, "tenth": 0.1, "steps": [3, -1, 0, 300]}
_NAMED = {
    "mode": {"values": ["off", "slow", "fast"]},
    "code": {"values": {"minus": -7, "one": 1, "top": 2**31 - 1}},
    "wide_code": {"base": "u64", "values": {"one": 1, "top": 2**64 - 1}},
    "opts": {"base": "u8", "flags": {"fuse": 1, "keep": 128, "skip": 4}},
    "word": {"type": "cstring", "max_size": 2},
    "label": {"type": "string", "max_size": 3},
    "digit": {"type": "u8", "max": 9},
}
_PLAIN = ["leaf", "row", "pick"]  # hold no view, so they can be results


def schema_text(document):
    """One definition on each line, so that a failure can quote it."""
    text = f"prefix: d\nc: {flow(document.get('c', {}))}\nconstants: {flow(_CONSTANTS)}\ntypes:\n"
    for name, body in document["types"].items():
        text += f"  {name}:\n"
        for key, value in body.items():
            is_section = key in ("functions", "relations")
            text += f"    {key}:" + (_lines(value, 6) if is_section else f" {flow(value)}\n")
    return text + "functions:" + _lines(document["functions"], 2)


def _lines(functions, indent):
    return "\n" + "".join(f"{' ' * indent}{name}: {flow(f)}\n" for name, f in functions.items())


def random_schema(rng, functions):
    """The text of a schema with about that many functions, relations and sets of invariants."""
    types = _types(rng, functions // 8)
    free = {f"as_{name}": _identity(name) for name in ("mode", "code", "wide_code", "opts")}
    document = {"types": types, "functions": free}
    holders = ["wide", "wide", "wide", "other", "either", "row", None, None]
    planned = []
    for number in range(functions - functions // 8 - functions // 3):
        owner = rng.choice(holders)
        body = _signature(rng, is_relation=owner and rng.random() < 0.25)
        section = "functions" if "returns" in body else "relations"
        (types[owner].setdefault(section, {}) if owner else free)[f"fn{number}"] = body
        planned.append((owner, f"fn{number}", body))
    schema = model_of(schema_text(document))

    callees = []
    for owner, name, body in planned:
        function = (schema.types[owner] if owner else schema).functions[name]
        _until_written(_write_function, rng, schema, function, callees, body)
        sort = sort_of_type(function.returns.type) if function.returns else "bool"
        if len(flow(body)) < 400:  # so that the work of a call stays small
            callees.append((function.owner, name, function.params, sort))
    for name, body in types.items():
        if name.startswith("ruled"):
            _until_written(_write_invariants, rng, schema, schema.types[name], callees, body)
    for number in range(len(planned), len(planned) + functions // 3):
        free[f"fn{number}"] = _bare_arithmetic(rng, schema)
    types["bare"] = _bare_comparisons(rng, functions // 16)
    types["leaf"]["invariants"] = [rng.choice(["a != b", "a + b != 3", "a // b != 2"])]
    if rng.random() < 0.4:
        document["c"] = {"include": [_saved(foreign.Header(rng, schema, varied=False).take(types))]}
    return schema_text(document)


def _saved(header):
    """The path of a file with this text, so that the schema is all that a batch needs."""
    name = f"build/foreign/{hashlib.sha256(header.encode()).hexdigest()[:16]}.h"
    support.write_files(support.ROOT, {name: header})
    return str(support.ROOT / name)


def _bare_arithmetic(rng, schema):
    """A few operations on parameters, with nothing around them to hide a wrong result."""
    mixed = [["dim"], ["i8", "i32", "i64", "i64"], ["u8", "u32", "u64", "u64"]]
    pools = rng.sample(mixed if rng.random() < 0.7 else [_INTEGERS] * 3, rng.randint(2, 3))
    params = {name: _number(rng, pool) for name, pool in zip("abc", pools, strict=False)}
    maker = Maker(rng, schema, [Place(name, "int") for name in params], [])
    maker.favourites = maker.places
    returns = rng.choice(["i64", "i64", "u64", "dim", _number(rng)])
    return {"params": params, "returns": returns, "value": maker.narrowed("int", rng.randint(0, 2))}


def _bare_comparisons(rng, count):
    """Relations and offsets of plain fields, whose rules the lowering joins into one condition."""

    def test():
        a, b = rng.sample([*"abcd", rng.choice(["0", "5"])], 2)
        return f"{a} {rng.choice(['<', '<=', '>', '>=', '==', '!='])} {b}"

    def rules():
        return [
            rng.choice([test(), test(), f"{test()} or {test()}"]) for _ in range(rng.randint(1, 3))
        ]

    offset = {"requires": rules(), "returns": "u64", "value": "ravel([a, b], [c, d])"}
    return {
        "fields": {name: _number(rng) for name in "abcd"},
        "relations": {f"rel{number}": {"rules": rules()} for number in range(count)},
        "functions": {"offset": offset},
    }


def _identity(name):
    return {"params": {"x": name}, "returns": name, "value": "x"}


def _types(rng, ruled):
    leaf = {"a": _number(rng), "b": _number(rng), "c": _scalar(rng)}
    leaf["d"] = {"type": "dim", "default": rng.choice([Raw("unknown"), 2])}
    leaf["e"] = {"type": rng.choice(["i32", "f32", "label", "mode"]), "optional": True}
    row = {"n": {"type": rng.choice(["u8", "u32", "u64", "i8", "i32"]), "max": rng.randint(2, 5)}}
    row["n"].update({"min": 1} if rng.random() < 0.2 else {})
    row["xs"] = _list_of(_number(rng), size="n")
    row["ys"] = rng.choice(
        [
            _list_of(_scalar(rng), size="n"),
            _list_of(_scalar(rng), max_size=3, optional=True),
            _list_of({"type": "leaf"}, max_size=2, default=[]),
            _list_of({"type": "dim"}, size="n", default=[1, Raw("unknown")]),
        ]
    )
    pick = {"none": "void", "a": _number(rng), "b": _scalar(rng), "c": "leaf"}
    lent = {"xs": _list_of({"type": "i64"}), "at": {"type": "leaf", "view": True}}
    lent["text"] = {"type": "string", "max_size": 2, "view": True, "default": "a"}
    types = {name: dict(body) for name, body in _NAMED.items()}
    types |= {"leaf": {"fields": leaf}, "row": {"fields": row}, "pick": {"variants": pick}}
    types["lent"] = {"fields": lent}
    raw = {"n": rng.choice(["i32", "u8", "usize"]), "name": {"type": "cstring", "optional": True}}
    raw["xs"] = _list_of({"type": "i64"}, size="n", view=True)
    raw["ds"] = _list_of({"type": "dim"}, size="n", view=True, optional=True)
    types["raw"] = {"fields": raw | {"word": "word", "opts": "opts"}}
    for name, value in (("light", "n - w"), ("heavy", "n * w")):
        weight = {"params": {"w": _number(rng)}, "returns": _number(rng), "value": value}
        types[name] = {"fields": {"n": _number(rng)}, "functions": {"weight": weight}}
    types["figure"] = {"variants": {"a": "light", "none": "void", "b": "heavy", "c": "light"}}
    for name, count in {"wide": 14, "other": 6}.items():
        types[name] = {"fields": _fields(rng, count)}
    types["wide"]["fields"] |= {"ds": "list(dim)", "ns": "list(i64)", "m": "map(u8)", "l": "lent"}
    types["wide"]["fields"]["r"] = "raw"
    types["wide"]["fields"]["fig"] = "figure"
    types["either"] = {"variants": {"none": "void", **_fields(rng, 5, optional=0)}}
    for number in range(ruled):
        kind = "variants" if rng.random() < 0.15 else "fields"
        types[f"ruled{number}"] = {kind: _fields(rng, 5, optional=0.15 * (kind == "fields"))}
    return types


def _fields(rng, count, optional=0.15):
    fields = {}
    for number in range(count):
        field = _element(rng)
        roll = rng.random()
        if roll < 0.3:
            lengths = [{}, {"max_size": 4}, {"size": rng.randint(1, 3)}, {"min_size": 1}]
            field = _list_of(field, **rng.choice(lengths))
        elif roll < 0.36:
            field["type"] = f"map({field['type']})"
        if field["type"] != "dim" and rng.random() < optional:
            field["optional"] = True
        fields[f"v{number}"] = field
    return fields


def _list_of(element, **keys):
    return {**element, "type": f"list({element['type']})", **keys}


def _element(rng):
    roll = rng.random()
    if roll < 0.25:
        return {"type": rng.choice([*_PLAIN, "string", "bytes", "cstring", "word"])}
    return _number(rng) if roll < 0.75 else _scalar(rng)


def _scalar(rng):
    name = rng.choice(
        ["f32", "f64", "f32", "bool", "mode", "code", "label", "digit", "wide_code", "opts"]
    )
    bounds = {
        "f32": rng.choice([{"max": 0.1}, {"above": 0}]),
        "f64": rng.choice([{"min": -1.5}, {"below": 1.5}]),
        "mode": {"one_of": ["off", "fast"]},
    }
    return {"type": name, **(bounds.get(name, {}) if rng.random() < 0.2 else {})}


def _number(rng, names=_INTEGERS):
    """An integer, often with bounds that let the lowering drop a check, or only just not."""
    name = rng.choice(names)
    kind, roll = BUILTINS[name], rng.random()
    marks = [
        -(2**32),
        -128,
        -3,
        -1,
        0,
        0,
        1,
        1,
        2,
        5,
        63,
        64,
        2**31,
        2**32 - 1,
        2**32,
        2**62,
        2**63,
    ]
    marks = [mark for mark in marks if kind.low <= mark <= kind.high]
    low, high = sorted(rng.sample(marks, 2))
    if roll < 0.5:
        return {"type": name}
    if roll < 0.55 and (name != "usize" or high < 2**32):  # or a 32-bit build rightly stops
        return {"type": name, "one_of": sorted({low, high, 1})}
    return {
        "type": name,
        **rng.choice(
            [
                {"min": low},
                {"max": high},
                {"min": low, "max": high},
                {"above": low},
                {"below": max(high, 1)},
            ]
        ),
    }


def _signature(rng, is_relation):
    params = {}
    for number in range(rng.choice([0, 1, 1, 2, 2, 3, 4])):
        param, roll = _element(rng), rng.random()
        if roll < 0.2:
            param = _list_of(
                rng.choice([param, {"type": "dim"}, {"type": "i64"}, {"type": "i64", "min": -1}]),
                **rng.choice([{}, {}, {"max_size": 2}, {"size": 2}]),
            )
        if roll < 0.4 and param.keys() == {"type"}:
            defaults = {"dim": Raw("unknown"), "list(dim)": [2, Raw("unknown")], "i64": -1}
            defaults |= {"list(i64)": [], "u32": "four", "mode": "slow", "f32": 0.1, "string": "a"}
            defaults |= {"pick": "none"}
            param |= {"default": defaults[param["type"]]} if param["type"] in defaults else {}
        if "default" not in param and param["type"] != "dim" and rng.random() < 0.15:
            param["optional"] = True
        params[f"p{number}"] = param
    if is_relation:
        return {"params": params, "rules": ["true"]}
    wide = [{"type": name} for name in ("i64", "i64", "u64", "dim", "bool", "bool", "f64")]
    returns = rng.choice([*wide, _number(rng), _scalar(rng), {"type": rng.choice(_PLAIN)}])
    returns = "bool" if returns["type"] == "label" else returns
    return {"params": params, "returns": returns, "value": "unknown"}


def _until_written(write, *args):
    """Tries again where a value was wanted that nothing in reach can give."""
    while True:
        try:
            return write(*args)
        except (LookupError, RecursionError):
            continue


def _maker(rng, schema, owner, params, callees):
    roots = [Place(name, sort_of(param), param) for name, param in params.items()]
    roots += [Place("self", owner, t.Field("self", owner.place))] if owner else []
    places = [place for root in roots for place in places_in(root)]
    return Maker(rng, schema, places, callees)


def _write_function(rng, schema, function, callees, body):
    maker = _maker(rng, schema, function.owner, function.params, callees)
    lets = body["let"] = {}
    for number in range(rng.choice([0, 0, 0, 1, 2, 3])):
        sort = rng.choice(["int", "int", "bool", ("list", "int"), maker.some_sort()])
        lets[f"l{number}"] = maker.any(sort, rng.randint(1, 2))
        if rng.random() < 0.15:
            lets[f"l{number}"] = maker.maybe(sort, lets[f"l{number}"], 1)
            if lets[f"l{number}"][0] == "(":  # a choice may have drawn no None
                maker.locals.append(Place(f"(l{number} is None)", "bool"))
        maker.locals += places_in(Place(f"l{number}", sort), 1)
    if function.returns is None:
        body["rules"] = [_rule(rng, maker) for _ in range(rng.randint(1, 3))]
        return
    body["requires"] = [_rule(rng, maker) for _ in range(rng.choice([0, 0, 0, 1, 2]))]
    for rule in body["requires"]:
        rule.update({"if_unknown": "pass"} if rng.random() < 0.4 else {})
    sort, depth = sort_of_type(function.returns.type), rng.choice([1, 2, 2, 3, 3, 4])
    write = maker.narrowed if sort == "int" and rng.random() < 0.3 else maker.any
    body["value"] = write(sort, depth)


def _write_invariants(rng, schema, kind, callees, body):
    maker = _maker(rng, schema, kind, {}, callees)
    # To make its own type would run the invariants again.
    maker.places = [place for place in maker.places if place.sort is not kind]
    body["invariants"] = [_rule(rng, maker) for _ in range(rng.randint(1, 3))]


def _rule(rng, maker):
    text = maker.guard() if rng.random() < 0.4 else maker.any("bool", rng.randint(1, 3))
    return {"rule": text, **({"message": 'no "good" %s'} if rng.random() < 0.1 else {})}
