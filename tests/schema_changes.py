"""Pairs of schemas that differ in one way, each with what `shapec diff` must say of it."""

from typing import NamedTuple

S, L, Y = "C source", "binary layout", "stored YAML"


class Case(NamedTuple):
    old: str  # the entries of `types`
    new: str
    lines: list[str]
    reinterprets: bool = False  # the sizes and offsets stay, but the bytes mean something else


def line(text, *breaks):
    return f"{text} [{'breaks ' + ', '.join(breaks) if breaks else 'compatible'}]"


def fields(old, new, text, *breaks, extra="", **options):
    template = "s: {fields: {%s}" + extra + "}"
    return Case(template % old, template % new, [line(text, *breaks)], **options)


def field(old, new, text, *breaks, **options):
    return fields(f"a: {{type: {old}}}", f"a: {{type: {new}}}", f"s.a: {text}", *breaks, **options)


def variants(old, new, *lines):
    return Case(f"u: {{variants: {{{old}}}}}", f"u: {{variants: {{{new}}}}}", list(lines))


def members(old, new, *lines):
    holder = ", s: {fields: {a: e}}"
    return Case(f"e: {{values: {old}}}{holder}", f"e: {{values: {new}}}{holder}", list(lines))


def rules(old, new, *lines):
    template = "s: {fields: {a: u8, b: u8}, invariants: [%s]}"
    return Case(template % old, template % new, list(lines))


def functions(old, new, *lines):
    template = "s: {fields: {a: u8}, functions: {%s}}"
    return Case(template % old, template % new, list(lines))


def wrapped(held):
    return "w: {transparent: true, fields: {xs: list(u8)}}, s: {fields: {a: " + held + "}}"


def using(held):
    return "p: {fields: {x: u8}}, q: {fields: {x: u8}}, s: {fields: {a: " + held + "}}"


_RANK = "n: {type: u32, max: %d}, a: {type: list(u32), size: n}"
_LIMIT = """s: {fields: {a: u8}, invariants: ["a < top()"],
  functions: {top: {returns: u8, value: base()}, base: {returns: u8, value: "%d"}}}"""
_CHAIN = """inner: {fields: {x: %s}}, middle: {fields: {all: list(inner)}},
  outer: {variants: {one: middle, more: list(outer)}}"""
_NESTED_DEFAULT = (
    "p: {fields: {x: {type: u8, default: 1}%s}}, s: {fields: {a: {type: p, default: {}}}}"
)
_ALIAS = "n: {type: u8, max: %d}, s: {fields: {a: n}}"
_SUBSET = "e: {values: {x: 0, y: 1%s}}, s: {fields: {a: {type: e, one_of: [x]}}}"
_READONLY = {"extra": ", readonly: true"}

CASES = {
    "required_added": fields("a: u8", "a: u8, b: u8", "s.b: required field added", L, Y),
    "defaulted_added": fields(
        "a: u8", "a: u8, b: {type: u8, default: 1}", "s.b: field added, with a default", L
    ),
    "optional_added": fields(
        "a: u8", "a: u8, b: {type: u8, optional: true}", "s.b: optional field added", L
    ),
    "added_to_readonly": fields(
        "a: u8",
        "a: u8, b: {type: u8, optional: true}",
        "s.b: optional field added",
        S,
        L,
        **_READONLY,
    ),
    "removed": fields("a: u8, b: u8", "a: u8", "s.b: field removed", S, L, Y),
    "renamed": fields("a: u8", "b: u8", "s.b: renamed from a", S, Y),
    "renamed_in_yaml": fields("a: u8", "b: {type: u8, c_name: a}", "s.b: renamed from a", Y),
    "renamed_in_c": field("u8", "u8, c_name: b", "c_name b added", S),
    "reordered": fields("a: u8, b: u8", "b: u8, a: u8", "s: fields reordered: b, a", L),
    "reordered_readonly": fields(
        "a: u8, b: f64", "b: f64, a: u8", "s: fields reordered: b, a", S, L, **_READONLY
    ),
    "widened": field("u32", "u64", "type changed from u32 to u64", S, L),
    "narrowed": field("u64", "u32", "type changed from u64 to u32", S, L, Y),
    "narrowed_in_bounds": field(
        "u64, max: 999", "u16, max: 999", "type changed from u64 to u16", S, L
    ),
    "signed": field("u32", "i32", "type changed from u32 to i32", S, L, Y, reinterprets=True),
    "signed_in_bounds": field("u32, max: 999", "i32, max: 999", "type changed from u32 to i32", S),
    "to_exact_float": field("i16", "f32", "type changed from i16 to f32", S, L),
    "to_rounding_float": field("i64", "f32", "type changed from i64 to f32", S, L, Y),
    "to_double": field("f32", "f64", "type changed from f32 to f64", S, L),
    "to_single": field("f64", "f32", "type changed from f64 to f32", S, L, Y),
    "dim_to_i64": field("dim", "i64", "type changed from dim to i64", Y),
    "to_bytes": field("string", "bytes", "type changed from string to bytes", S),
    "to_string": field("bytes", "string", "type changed from bytes to string", S, Y),
    "to_list": field("u8", "list(u8)", "type changed from u8 to list(u8)", S, L, Y),
    "min_added": field("u8", "u8, min: 1", "min 1 added", Y),
    "idle_min_added": field("u8", "u8, min: 0", "min 0 added"),
    "min_refuses_nan": field("f64", "f64, min: -1e308", "min -1.0e+308 added", Y),
    "max_raised": field("u8, max: 5", "u8, max: 6", "max changed from 5 to 6"),
    "max_lowered": field("u8, max: 5", "u8, max: 4", "max changed from 5 to 4", Y),
    "choice_added": field("u8, one_of: [1]", "u8, one_of: [2, 1]", "one_of gains 2"),
    "choice_removed": field("string, one_of: [a, b]", "string, one_of: [a]", "one_of loses b", Y),
    "default_added": field("u8", "u8, default: 1", "default 1 added"),
    "default_changed": field("u8, default: 1", "u8, default: 2", "default changed from 1 to 2", Y),
    "default_removed": field("u8, default: 1", "u8", "default 1 removed", Y),
    "now_optional": field("u8", "u8, optional: true", "now optional", L),
    "now_required": field("u8, optional: true", "u8", "no longer optional", S, L, Y),
    "more_room": field(
        "list(u64), max_size: 2",
        "list(u64), max_size: 3",
        "length changed from up to 2 to up to 3",
        L,
    ),
    "less_room": field(
        "bytes, max_size: 16", "bytes, max_size: 2", "length changed from up to 16 to up to 2", L, Y
    ),
    "view_bounded": field(
        "list(u8)",
        "list(u8), max_size: 2, view: true",
        "length changed from any to up to 2 (a view)",
        Y,
    ),
    "now_a_view": field(
        "list(u64), max_size: 3", "list(u64)", "length changed from up to 3 to any", S, L
    ),
    "min_size": field("map(u8)", "map(u8), min_size: 1", "length changed from any to 1 or more", Y),
    "rank_lowered": Case(
        f"s: {{fields: {{{_RANK % 4}}}}}",
        f"s: {{fields: {{{_RANK % 2}}}}}",
        [
            line("s.n: max changed from 4 to 2", Y),
            line("s.a: length changed from n (up to 4) to n (up to 2)", L, Y),
        ],
    ),
    "now_readonly": Case(
        "s: {fields: {a: u8}}", "s: {readonly: true, fields: {a: u8}}", [line("s: now readonly", S)]
    ),
    "now_transparent": Case(
        "s: {fields: {a: u8}}",
        "s: {transparent: true, fields: {a: u8}}",
        [line("s: now transparent", Y)],
    ),
    "transparent_renamed": fields(
        "a: u8", "b: u8", "s.b: renamed from a", S, extra=", transparent: true"
    ),
    "wrapped": Case(
        wrapped("list(u8)"),
        wrapped("w"),
        [line("s.a: type changed from list(u8) to w", S, L)],
        reinterprets=True,
    ),
    "twin_type": Case(using("p"), using("q"), [line("s.a: type changed from p to q", S)]),
    "now_a_pointer": Case(
        using("p"), using("{type: p, view: true}"), [line("s.a: now a view", S, L)]
    ),
    "variant_appended": variants("a: u64", "a: u64, b: u8", line("u.b: variant added")),
    "variant_grows_union": variants(
        "a: u8",
        "a: u8, b: u64",
        line("u.b: variant added"),
        line("u: size changed from 8 to 16 bytes", L),
    ),
    "variant_inserted": variants(
        "a: u8",
        "b: void, a: u8",
        line("u.b: variant added with the kind that another had", L),
        line("u.a: kind changed from 0 to 1", L),
    ),
    "variant_removed": variants("a: u8, b: void", "a: u8", line("u.b: variant removed", S, Y)),
    "member_appended": members("[x]", "[x, y]", line("e.y: member added")),
    "member_renumbered": members(
        "{x: 0}",
        "{x: 1}",
        line("e.x: value changed from 0 to 1", L),
        line("s.a: holds e, which changed", L),
    ),
    "member_renamed": members(
        "[x]", "[y]", line("e.y: renamed from x", S, Y), line("s.a: holds e, which changed", Y)
    ),
    "unused_member_removed": Case(
        _SUBSET % ", z: 2", _SUBSET % "", [line("e.z: member removed", S, Y)]
    ),
    "alias_tightened": Case(
        _ALIAS % 5,
        _ALIAS % 4,
        [line("n: max changed from 5 to 4", Y), line("s.a: max changed from 5 to 4", Y)],
    ),
    "carried": Case(
        _CHAIN % "u16",
        _CHAIN % "u8",
        [
            line("inner.x: type changed from u16 to u8", S, L, Y),
            line("middle.all: holds inner, which changed", L, Y),
            line("outer.one: holds middle, which changed", L, Y),
            line("outer.more: holds outer, which changed", L, Y),
        ],
    ),
    "default_only_grows": Case(
        _NESTED_DEFAULT % "",
        _NESTED_DEFAULT % ", y: {type: u8, default: 2}",
        [line("p.y: field added, with a default", L), line("s.a: holds p, which changed", L)],
    ),
    "invariant_added": rules("", "a < b", line("s: invariant added: a < b", Y)),
    "invariant_removed": rules("a < b", "", line("s: invariant removed: a < b")),
    "message_changed": rules(
        "a < b", "{rule: a < b, message: no}", line("s: invariant has a new message: a < b")
    ),
    "callee_changed": Case(
        _LIMIT % 200,
        _LIMIT % 2,
        [
            line("s: the invariant a < top() calls s.top, which changed", Y),
            line("s.base: value changed"),
        ],
    ),
    "function_added": functions("", "f: {returns: u8, value: a}", line("s.f: function added")),
    "function_removed": functions(
        "f: {returns: u8, value: a}", "", line("s.f: function removed", S)
    ),
    "parameter_added": functions(
        "f: {returns: u8, value: a}",
        "f: {params: {x: u8}, returns: u8, value: a}",
        line("s.f: signature changed from () -> u8 to (x: u8) -> u8", S),
    ),
    "parameter_bounded": functions(
        "f: {params: {x: u8}, returns: u8, value: x}",
        "f: {params: {x: {type: u8, min: 1}}, returns: u8, value: x}",
        line("s.f(x): min 1 added"),
    ),
    "type_added": Case(
        "s: {fields: {}}", "s: {fields: {}}, e: {values: [x]}", [line("e: enum added")]
    ),
    "type_removed": Case(
        "s: {fields: {}}, p: {fields: {}}", "s: {fields: {}}", [line("p: struct removed", S, Y)]
    ),
}


def text_of(name, types):
    return f"prefix: {name}\ntypes: {{{types}}}\n"
