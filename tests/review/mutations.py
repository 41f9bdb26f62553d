"""Random schemas as plain data, and random edits of them, such as a maintainer might make.

An edit may well give a faulty schema, which the caller throws away.
"""

import copy
import re

import yaml

from strategies import Raw, flow, random_types

RENAMED = "_2"  # ends each new name, so that a comparison can see through it

_INTEGERS = ["u8", "u16", "u32", "u64", "i8", "i32", "i64", "dim"]
_SCALARS = [*_INTEGERS, "f32", "f64", "bool", "string", "bytes", "usize", "cstring"]
_NUMBERS = [0, 1, 2, 3, 4, 5, 9, 100, -1, 255, 2**32 - 1, Raw("0.1"), Raw("top")]

# Conditions on the fields of `leaf`. Some fail without a guard, and some may be unknown.
_CONDITIONS = [
    *(
        "a > 0",
        "a < 5",
        "b != 0",
        "a <= b",
        "a < top",
        "a // b < 3",
        "a * b > 0",
        "a * a > 0",
        "b * b >= 0",
        "a - b < 9",
    ),
    *(
        "d > 1",
        "d != 3",
        "x <= 0.1",
        "x * 3.0 > 0.3",
        'm != "slow"',
        "o is not None",
        "o > 1",
        "int(m) < 2",
    ),
]
_VALUES = ["a + b", "a * b", "n // k", "a % k", "d + n", "d * 0", "top + n", "min(a, k)"]
_VALUES += ['{"slow": a, ...: k}[m]', "odd[n % 2]", "a ** 2"]
_CALLS = [
    *("{r}", "{r}", "not {r}", "{r} or {c}", "{c} or {r}", "{c} and {r}", "{r} == ({c})"),
    *("({r} and {c}) or {c}", "({c}) if {r} else ({c})", "{r} if {c} else ({c})", "{f} > 2"),
    *("{f} != 1", "known({f})", "all({r} for i in range(2))", "any({r} for i in range(2))"),
]
_WHOLE = [
    *("one != two", "unique(many)", "one == leaf(a=1, b=2, x=0.1)", "leaf(a=one.b, b=1).d != 2"),
    *(
        'pick.kind != "none"',
        '"fuse" in opts',
        "len(name) < 3",
        "len(xs) < 2",
        "sum(xs) < 9",
        "one.m == two.m",
    ),
]


def parsed(text):
    """YAML as data for `flow`, which writes each scalar back as it was."""
    return _data(yaml.compose(text, yaml.CBaseLoader))


def _data(node):
    if isinstance(node, yaml.MappingNode):
        return {key.value: _data(value) for key, value in node.value}
    if isinstance(node, yaml.SequenceNode):
        return [_data(item) for item in node.value]
    if node.tag.endswith(":binary"):
        return Raw(f'!!binary "{node.value}"')
    return node.value if node.style else Raw(node.value)


def text_of(schema, prefix):
    return "".join(f"{key}: {flow(part)}\n" for key, part in (schema | {"prefix": prefix}).items())


def many_types(rng):
    """Every kind of type and of field, with no rules."""
    return {"constants": {"top": 4}, "types": random_types(rng, 4)}


def many_rules(rng):
    """Few types, whose rules and functions lean on each other."""

    def conditions(most):
        return rng.sample(_CONDITIONS, rng.randint(1, most))

    def calls(base):
        text = rng.choice(_CALLS).replace("{r}", f"{base}r()").replace("{f}", f"{base}f(3)")
        while "{c}" in text:
            condition = re.sub(r"\b([abdxmo])\b", rf"{base}\1", rng.choice(_CONDITIONS))
            text = text.replace("{c}", condition, 1)
        return text

    def number():
        return {"type": rng.choice(["u8", "u32", "u32", "i32", "u64"])}

    params = {"n": number(), "k": {"type": "u32", "min": 1, "default": 2}}
    params["ks"] = {"type": "list(u8)", "optional": True}
    leaf = {
        "fields": {
            "a": number(),
            "b": number(),
            "d": {"type": "dim", "default": rng.choice([2, Raw("unknown")])},
            "x": {"type": "f32", "default": 0, **rng.choice([{}, {"max": Raw("0.1")}])},
            "m": {"type": "mode", "default": "fast"},
            "o": {"type": "u8", "optional": True},
        },
        "relations": {"r": {"rules": conditions(3)}},
        "functions": {
            "f": {
                "params": params,
                "requires": conditions(2),
                "returns": {"type": rng.choice(["i64", "dim", "u8"])},
                "value": rng.choice(_VALUES),
            },
            "g": {"returns": {"type": "bool"}, "value": calls("")},
        },
    }
    tree = {
        "fields": {
            "one": {"type": "leaf"},
            "two": {"type": "leaf", "default": {"a": 1, "b": 1}},
            "many": {"type": "list(leaf)", "max_size": 2, "default": []},
            "mode": {"type": "mode"},
            "pick": {"type": "pick", "default": "none"},
            "opts": {"type": "opts", "default": []},
            "name": {"type": "word"},
            "names": {"type": "list(word)", "default": []},
            "xs": {"type": "list(digit)", "max_size": Raw("top"), "default": []},
        },
        "invariants": [calls("one."), *rng.sample(_WHOLE, rng.randint(0, 1))],
        "functions": {"h": {"returns": {"type": "bool"}, "value": rng.choice(_WHOLE)}},
    }
    types = {
        "mode": {"values": {"slow": 1, "fast": 2}},
        "opts": {"flags": {"fuse": 1, "keep": 4}},
        "digit": {"type": "u8", "max": 9},
        "word": {"type": "string", "max_size": 5},
        "term": {"type": "string", "max_size": 5},
        "pick": {"variants": {"none": "void", "some": number(), "text": {"type": "term"}}},
        "leaf": leaf,
        "tree": tree,
    }
    return {"constants": {"top": 4, "odd": [1, 3]}, "types": types}


def mutated(rng, schema):
    """A copy with one edit, or now and then two."""
    edited = copy.deepcopy(schema)
    for _ in range(rng.choice([1, 1, 1, 2])):
        before = flow(edited)
        while flow(edited) == before:
            try:
                rng.choice(_EDITS)(rng, edited)
            except IndexError:  # it has nothing of that kind
                continue
    return edited


def _bodies(schema, *keys):
    """The types, functions and relations that have one of `keys`."""
    found = [schema, *schema["types"].values()]
    for body in list(found):
        found += [*body.get("functions", {}).values(), *body.get("relations", {}).values()]
    return [body for body in found if body.keys() & keys]


def _groups(schema, *keys):
    return [body[key] for body in _bodies(schema, *keys) for key in keys if key in body]


def _field(rng, schema):
    """The description of a field, variant, parameter, result or alias."""
    groups = _groups(schema, "fields", "variants", "params")
    fields = [field for group in groups for field in group.values()]
    fields += [*_groups(schema, "returns"), *_bodies(schema, "type")]
    return rng.choice([field for field in fields if isinstance(field, dict)])


def _toggle(rng, body, key, values):
    if key in body and rng.random() < 0.4:
        del body[key]
    else:
        body[key] = rng.choice(values)


def _retype(rng, schema):
    field = _field(rng, schema)
    inner = re.search(r"\w+(?=\)|$)", field["type"])[0]
    peers = [_INTEGERS, ["f32", "f64"], ["string", "bytes", "word", "term"]]
    pool = next((pool for pool in peers if inner in pool and rng.random() < 0.8), None)
    other = rng.choice(pool or [*_SCALARS, *schema["types"]])
    field["type"] = re.sub(r"\w+(?=\)|$)", other, field["type"], count=1)


def _retype_to_twin(rng, schema):
    """To a type that takes all the same texts, so that only its use can show a difference."""
    twins = {"u8": "i32", "u32": "i64", "f32": "f64", "word": "term", "list(word)": "list(term)"}
    fields = [field for group in _groups(schema, "fields") for field in group.values()]
    field = rng.choice([f for f in fields if isinstance(f, dict) and f["type"] in twins])
    field["type"] = twins[field["type"]]


def _recontain(rng, schema):
    field = _field(rng, schema)
    inner = re.search(r"\w+(?=\)|$)", field["type"])[0]
    field["type"] = rng.choice([inner, f"list({inner})", f"list({inner})", f"map({inner})"])
    field.update(rng.choice([{}, {"broadcast": True}, {"broadcast": True, "size": 2}]))


def _rebound(rng, schema):
    field = _field(rng, schema)
    own = [key for key in _FIELD_KEYS if key in field]
    key = rng.choice(own if own and rng.random() < 0.5 else list(_FIELD_KEYS))
    near = [int(field[key]) + step for step in (-1, 1)] if str(field.get(key)).isdigit() else []
    _toggle(rng, field, key, near * 5 + _FIELD_KEYS[key])


def _flag_type(rng, schema):
    key = rng.choice(list(_TYPE_KEYS))
    _toggle(rng, rng.choice(list(schema["types"].values())), key, _TYPE_KEYS[key])


def _members(rng, schema):
    """The fields, variants, members or parameters of something, as a mapping."""
    keys = ("fields", "variants", "values", "flags", "params")
    body = rng.choice(_bodies(schema, *keys))
    key = next(key for key in keys if key in body)
    if isinstance(body[key], list):
        body[key] = {name: {} for name in body[key]}
    return key, body[key]


def _reorder(rng, schema):
    _, members = _members(rng, schema)
    name = rng.choice(list(members))
    members[name] = members.pop(name)


def _remove(rng, schema):
    members = rng.choice([_members(rng, schema)[1], schema["types"]])
    del members[rng.choice(list(members))]


def _add(rng, schema):
    key, members = _members(rng, schema)
    field = {"type": rng.choice(_SCALARS)}
    _toggle(rng, field, *rng.choice([("optional", [True]), ("default", _DEFAULTS), ("doc", ["x"])]))
    members["extra"] = rng.choice([{}, 8]) if key in ("values", "flags") else field


def _renumber(rng, schema):
    members = rng.choice(
        [group for group in _groups(schema, "values", "flags") if isinstance(group, dict)]
    )
    members[rng.choice(list(members))] = rng.choice([0, 2, 16])


def _rename(rng, schema):
    key, members = _members(rng, schema)
    old = rng.choice(list(members))
    if not isinstance(members[old], dict):
        members[old] = {"value" if key in ("values", "flags") else "type": members[old]}
    members[old] |= rng.choice([{}, {"was": [old]}, {"c_name": old}, {"was": [old], "c_name": old}])
    renamed = {name + RENAMED * (name == old): member for name, member in members.items()}
    members.clear()
    members.update(renamed)
    for holder, place in _expressions(schema):
        holder[place] = re.sub(rf"\b{old}\b", old + RENAMED, holder[place])


def _expressions(schema):
    """Where each is: a list and an index, or a mapping and a key."""
    places = [(body, "value") for body in _bodies(schema, "returns")]
    for rules in _groups(schema, "invariants", "rules", "requires"):
        for index, rule in enumerate(rules):
            places.append((rule, "rule") if isinstance(rule, dict) else (rules, index))
    return places


def _edit_rules(rng, schema):
    rules = rng.choice(_groups(schema, "invariants", "rules", "requires"))
    rule = rules.pop(rng.choice(range(len(rules))))
    passing = {"rule": rule, "if_unknown": "pass"}
    rules += rng.choice([[], [], [], [rule], [passing], [rule, rng.choice(_CONDITIONS)]])


def _edit_expression(rng, schema):
    holder, place = rng.choice(_expressions(schema))
    swaps = [("<", "<="), (">", ">="), ("!=", "=="), ("+", "-"), (" and ", " or "), ("1", "2")]
    swaps += [("not ", ""), ("all(", "any("), (" ", "  "), ("top", "4")]
    holder[place] = holder[place].replace(*rng.choice(swaps), 1)


def _edit_constant(rng, schema):
    schema["constants"][rng.choice(list(schema["constants"]))] = rng.choice(
        [3, 5, Raw("4.0"), [3, 1]]
    )


def _add_function(rng, schema):
    body = rng.choice(_bodies(schema, "fields", "variants", "types"))
    name = rng.choice(["extra", "extra", "to_json", "f_trusted"])
    body.setdefault("functions", {})[name] = {"returns": {"type": "u8"}, "value": "1"}


_DEFAULTS = [0, 0, 1, 3, Raw("0.1"), Raw(".nan"), Raw("unknown"), "", "a", "slow", "none", [], {}]
_LENGTHS = [1, 2, 3, 4, 5, 6]
_FIELD_KEYS = {
    "min": _NUMBERS,
    "max": _NUMBERS,
    "above": _NUMBERS,
    "below": _NUMBERS,
    "one_of": [[1], [0, 1, 2], ["a", ""], ["slow"], ["slow", "fast"], [Raw("0.1")]],
    "size": _LENGTHS,
    "min_size": [0, *_LENGTHS],
    "max_size": _LENGTHS,
    "default": _DEFAULTS,
    "view": [True],
    "optional": [True],
    "broadcast": [True],
    "was": [["old"], ["older"]],
    "c_name": ["other"],
    "c_exact": ["Other"],
    "doc": ["Words."],
}
_TYPE_KEYS = {"readonly": [True], "transparent": [True], "unknown_keys": ["ignore"]}
_TYPE_KEYS |= {"base": ["u8", "i32", "i64"], "omit": [["hash"], ["accessors", "clone"], []]}
_EDITS = [
    *[_rebound] * 8,
    *[_retype, _retype_to_twin, _edit_rules] * 3,
    *[_reorder, _rename, _add] * 2,
    *(_recontain, _flag_type, _remove, _renumber, _edit_expression, _edit_constant, _add_function),
]
