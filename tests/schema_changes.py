"""Pairs of schemas that differ in one way, each with what `shapec diff` must say of it."""

from typing import NamedTuple

S, L, Y, B = "C source", "binary layout", "stored YAML", "behaviour"


class Case(NamedTuple):
    old: str  # the entries of `types`; the file's other keys may follow a line of `---`
    new: str
    lines: list[str]
    reinterprets: bool = False  # the sizes and offsets stay, but the bytes mean something else
    retypes: bool = False  # a name of a type stays, but is another type
    rewrites: bool = False  # T_INIT is the same value, but is written otherwise
    misleads: bool = False  # C that still compiles now means something else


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


def varying(template, old, new, *lines, **options):
    return Case(template.replace("@", old), template.replace("@", new), list(lines), **options)


def relation(invariant, old, new, *lines):
    """The relation has a struct of its own, so that it never takes a value that may be refused."""
    held = "p: {fields: {a: u8, b: u8}, relations: {r: {rules: [@]}}}"
    holder = f"s: {{fields: {{x: p}}, invariants: ['{invariant}']}}"
    return varying(f"{held}, {holder}", old, new, *lines)


_RULE_GONE = line("p.r: rule removed: a < 5", B)
_QUOTIENT = "f: {params: {n: u32, k: {type: u32, min: %d}}, %s returns: u32, value: %s}"
_DIVIDES = _QUOTIENT % (1, "", "n // k")
_WORDS = "p: {type: string, max_size: 5}, q: {type: string, max_size: 5}, s: {fields: {a: @}}"

_INCLUDE = "\n---\nc: {include: [<stdlib.h>]}"
_SIZES = "e: {values: [%s]}, s: {fields: {a: e}, functions: {f: {returns: u8, value: '%s[a]'}}}"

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
    "removed": fields("a: u8, b: u8", "a: u8", "s.b: field removed", S, L, Y, rewrites=True),
    "renamed": fields("a: u8", "b: u8", "s.b: renamed from a", S, Y, rewrites=True),
    "renamed_in_yaml": fields(
        "a: u8", "b: {type: u8, c_name: a}", "s.b: renamed from a", Y, rewrites=True
    ),
    "renamed_in_c": field("u8", "u8, c_name: b", "c_name b added", S),
    "reordered": fields("a: u8, b: u8", "b: u8, a: u8", "s: fields reordered: b, a", L),
    "reordered_readonly": fields(
        "a: u8, b: f64",
        "b: f64, a: u8",
        "s: fields reordered: b, a",
        S,
        L,
        B,
        misleads=True,
        **_READONLY,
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
    "dim_to_i64": field("dim", "i64", "type changed from dim to i64", Y, B),
    "to_bytes": field("string", "bytes", "type changed from string to bytes", S, Y),
    "to_string": field("bytes", "string", "type changed from bytes to string", S, Y),
    "to_list": field("u8", "list(u8)", "type changed from u8 to list(u8)", S, L, Y, rewrites=True),
    "min_added": field("u8", "u8, min: 1", "min 1 added", Y),
    "idle_min_added": field("u8", "u8, min: 0", "min 0 added"),
    "min_refuses_nan": field("f64", "f64, min: -1e308", "min -1.0e+308 added", Y),
    "max_raised": field("u8, max: 5", "u8, max: 6", "max changed from 5 to 6"),
    "max_lowered": field("u8, max: 5", "u8, max: 4", "max changed from 5 to 4", Y),
    "choice_added": field("u8, one_of: [1]", "u8, one_of: [2, 1]", "one_of gains 2"),
    "choice_removed": field("string, one_of: [a, b]", "string, one_of: [a]", "one_of loses b", Y),
    "default_added": field("u8", "u8, default: 1", "default 1 added", B),
    "default_changed": field(
        "u8, default: 1", "u8, default: 2", "default changed from 1 to 2", Y, B
    ),
    "default_removed": field("u8, default: 1", "u8", "default 1 removed", Y, B),
    "now_optional": field("u8", "u8, optional: true", "now optional", L, B),
    "now_required": field(
        "u8, optional: true", "u8", "no longer optional", S, L, Y, B, misleads=True
    ),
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
        rewrites=True,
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
        using("p"), using("{type: p, view: true}"), [line("s.a: now a view", S, L, B)]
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
        line("u: first variant changed from a to b", B),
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
    )._replace(rewrites=True),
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
            line("s.top: takes s, which may refuse more", B),
            line("s.top: its value calls s.base, which changed", B),
            line("s.base: takes s, which may refuse more", B),
            line("s.base: value changed", B),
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
        line("s.f(x): min 1 added", B),
    ),
    "negated_relation": relation(
        "not x.r()",
        "a > 0, a < 5",
        "a > 0",
        _RULE_GONE,
        line("s: the invariant not x.r() calls p.r, which changed", Y),
    ),
    "compared_relation": relation(
        "x.r() == (x.b > 1)",
        "a > 0, a < 5",
        "a > 0",
        _RULE_GONE,
        line("s: the invariant x.r() == (x.b > 1) calls p.r, which changed", Y),
    ),
    "required_relation": relation("x.b > 1 and x.r()", "a > 0, a < 5", "a > 0", _RULE_GONE),
    "alternative_relation": relation("x.b > 1 or x.r()", "a > 0, a < 5", "a > 0", _RULE_GONE),
    "guard_removed": relation(
        "x.r() or x.b == 0",
        "b != 0, a // b > 1",
        "a // b > 1",
        line("p.r: rule removed: b != 0", B),
        line("s: the invariant x.r() or x.b == 0 calls p.r, which changed", Y),
    )._replace(misleads=True),
    "guard_moved": relation(
        "not x.r()",
        "b != 0, a // b > 1",
        "a // b > 1, b != 0",
        line("p.r: rules reordered", B),
        line("s: the invariant not x.r() calls p.r, which changed", Y),
    )._replace(misleads=True),
    "plain_rules_reordered": relation("not x.r()", "a > 0, a < 5", "a < 5, a > 0"),
    "unknown_call_now_known": varying(
        """p: {fields: {d: dim}, functions: {f: {requires: [@], returns: u8, value: "1"}}},
        s: {fields: {x: p}, invariants: [x.f() > 1]}""",
        "d >= 0",
        "",
        line("p.f: requirement removed: d >= 0"),
        line("s: the invariant x.f() > 1 calls p.f, which changed", Y),
    ),
    "product_now_signed": varying(
        "s: {fields: {x: @, y: u32}, invariants: [x * y > 0]}",
        "u32",
        "i64",
        line("s.x: type changed from u32 to i64", S, L),
        line("s: invariant changed through a name in it: x * y > 0", Y),
    ),
    "product_only_wider": varying(
        "s: {fields: {x: @, y: u32}, invariants: [x * y > 0]}",
        "u32",
        "u64",
        line("s.x: type changed from u32 to u64", S, L),
    ),
    "rule_rounds_otherwise": varying(
        "s: {fields: {x: @}, invariants: [x <= 0.1]}",
        "f32",
        "f64",
        line("s.x: type changed from f32 to f64", S, L),
        line("s: invariant changed through a name in it: x <= 0.1", Y),
    ),
    "bound_rounds_otherwise": field(
        "f32, max: 0.1", "f64, max: 0.1", "type changed from f32 to f64", S, L, Y
    ),
    "equality_spoilt": varying(
        "p: {fields: {x: bool@}}, s: {fields: {a: p, b: p}, invariants: [a == b]}",
        "",
        ", y: {type: f32, default: .nan}",
        line("p.y: field added, with a default", L),
        line("s.a: holds p, which changed", L),
        line("s.b: holds p, which changed", L),
        line("s: the invariant a == b uses p, which changed", Y),
    ),
    "constructor_default": varying(
        "p: {fields: {x: {type: u8, default: @}}}, s: {fields: {a: u8}, invariants: [a < p().x]}",
        "9",
        "2",
        line("p.x: default changed from 9 to 2", Y, B),
        line("s: the invariant a < p().x uses p, which changed", Y),
    ),
    "constant_changed": varying(
        "s: {fields: {a: u8}, invariants: [a < top]}\n---\nconstants: {top: @}",
        "9",
        "8",
        line("top: value changed from 9 to 8", B),
        line("s: invariant changed through a name in it: a < top", Y),
    ),
    "element_alias": varying(
        _WORDS, "list(p)", "list(q)", line("s.a: type changed from list(p) to list(q)", S)
    ),
    "text_alias": varying(_WORDS, "p", "q", line("s.a: type changed from p to q", S)),
    "outgrown_alias": varying(
        "p: {type: string, max_size: @}, s: {fields: {a: {type: p, max_size: 5}}}",
        "5",
        "6",
        line("p: length changed from up to 5 to up to 6", L),
        line("s.a: C type no longer that of its alias", S),
        reinterprets=True,
    ),
    "number_alias": varying(
        "p: {type: u8}, s: {fields: {a: @}}", "u8", "p", line("s.a: type changed from u8 to p")
    ),
    "argument_tighter": functions(
        _DIVIDES, _QUOTIENT % (2, "", "n // k"), line("s.f(k): min changed from 1 to 2", B)
    ),
    "argument_looser": functions(
        _DIVIDES, _QUOTIENT % (0, "", "n // k"), line("s.f(k): min changed from 1 to 0")
    ),
    "requirement_added": functions(
        _DIVIDES,
        _QUOTIENT % (1, "requires: [n > 0],", "n // k"),
        line("s.f: requirement added: n > 0", B),
    ),
    "requirement_removed": functions(
        _QUOTIENT % (1, "requires: [n > 0],", "n // k"),
        _DIVIDES,
        line("s.f: requirement removed: n > 0"),
    ),
    "value_changed": functions(
        _DIVIDES, _QUOTIENT % (1, "", "n % k"), line("s.f: value changed", B)
    ),
    "value_named": functions(_DIVIDES, _QUOTIENT % (1, "let: {q: n // k},", "q")),
    "parameter_renamed": varying(
        "s: {fields: {}, functions: {f: {params: {@: u8}, returns: u8, value: @}}}",
        "x",
        "y",
        line("s.f(y): renamed from x"),
    ),
    "parameter_default": varying(
        """s: {fields: {},
        functions: {f: {params: {k: {type: u8, default: @}}, returns: u8, value: k}}}""",
        "1",
        "2",
        line("s.f(k): default changed from 1 to 2", B),
        misleads=True,
    ),
    "flag_renumbered": varying(
        """e: {flags: {x: @}}, s: {fields: {a: e}, invariants: ['"x" in a']}""",
        "1",
        "2",
        line("e.x: value changed from 1 to 2", L),
        line("s.a: holds e, which changed", L),
    ),
    "receiver_tighter": varying(
        "s: {fields: {a: {type: u8, max: @}}, functions: {f: {returns: u8, value: a}}}",
        "5",
        "4",
        line("s.a: max changed from 5 to 4", Y),
        line("s.f: takes s, which may refuse more", B),
    ),
    "first_member": members(
        "{a: 1, b: 2}", "{b: 2, a: 1}", line("s.a: initial value changed from a to b", B)
    ),
    "first_member_unused": varying(
        "e: {values: @}, s: {fields: {a: {type: e, default: a}}}", "{a: 1, b: 2}", "{b: 2, a: 1}"
    ),
    "zero_default_added": field("u8", "u8, default: 0", "default 0 added"),
    "held_default": varying(
        "p: {fields: {x: {type: u8@}}}, s: {fields: {a: p}}",
        "",
        ", default: 1",
        line("p.x: default 1 added", B),
        line("s.a: holds p, which changed", B),
    ),
    "text_now_optional": field("string", "string, optional: true", "now optional", L, Y, B),
    "renamed_with_was": varying(
        "s: {fields: {@}",
        "a: u8}, invariants: [a > 1]",
        "a_2: {type: u8, was: [a], c_name: a}}, invariants: [a_2 > 1]",
        line("s.a_2: renamed from a"),
    ),
    "member_renamed_with_was": members(
        "[x]", "{x_2: {was: [x]}}", line("e.x_2: renamed from x", S)
    ),
    "former_name_removed": field("u8, was: [a_2]", "u8", "former name a_2 removed", Y),
    "broadcast_added": field(
        "list(u8)", "list(u8), broadcast: true", "now takes one element for the list"
    ),
    "broadcast_removed": field("list(u8), broadcast: true", "list(u8)", "broadcast removed", Y),
    "now_broadcast": field(
        "u8", "list(u8), size: 2, broadcast: true", "type changed from u8 to list(u8)", S, L
    ),
    "keys_now_ignored": varying(
        "s: {fields: {a: u8}@}", "", ", unknown_keys: ignore", line("s: now ignores unknown keys")
    ),
    "keys_now_refused": varying(
        "s: {fields: {a: u8}@}",
        ", unknown_keys: ignore",
        "",
        line("s: now refuses unknown keys", Y),
    ),
    "ignored_key_now_read": varying(
        "s: {fields: {a: u8@}, unknown_keys: ignore}",
        "",
        ", extra: {type: u8, default: 0}",
        line("s.extra: field added, with a default", L),
        line("s: the key extra is no longer ignored", Y),
    ),
    "bound_now_exclusive": field("f32, min: 0", "f32, above: 0", "min 0.0 changed to above 0.0", Y),
    "bound_now_inclusive": field("u8, below: 9", "u8, max: 9", "below 9 changed to max 9"),
    "case_added": Case(
        _SIZES % ("x, y", '{"x": 1, "y": 2}'),
        _SIZES % ("x, y, z", '{"z": 3, "y": 2, "x": 1}'),
        [line("e.z: member added")],
    ),
    "case_changed": Case(
        _SIZES % ("x, y", '{"x": 1, "y": 2}'),
        _SIZES % ("x, y", '{"x": 1, ...: 3}'),
        [line("s.f: value changed", B)],
    ),
    "number_of_member": varying(
        "e: {values: {x: @}}, s: {fields: {a: e}, invariants: [int(a) < 2]}",
        "1",
        "2",
        line("e.x: value changed from 1 to 2", L),
        line("s.a: holds e, which changed", L),
        line("s: the invariant int(a) < 2 uses e, which changed", Y),
    ),
    "list_constant": varying(
        "s: {fields: {a: u8}, invariants: [a in odd]}\n---\nconstants: {odd: @}",
        "[1, 3]",
        "[1]",
        line("odd: value changed from [1, 3] to [1]", B),
        line("s: invariant changed through a name in it: a in odd", Y),
    ),
    "alias_default": varying(
        "n: {type: u8, default: @}, s: {fields: {a: n}}",
        "1",
        "2",
        line("n: default changed from 1 to 2", Y),
        line("s.a: default changed from 1 to 2", Y, B),
    ),
    "unknown_now_passes": varying(
        "s: {fields: {d: dim}, functions: {f: {requires: [@], returns: u8, value: '1'}}}",
        "{rule: d > 1, if_unknown: pass}",
        "d > 1",
        line("s.f: requirement removed: d > 1 (if_unknown: pass)"),
        line("s.f: requirement added: d > 1", B),
    ),
    "result_tighter": varying(
        "s: {fields: {a: u8}, functions: {f: {returns: {type: u8@}, value: a}}}",
        "",
        ", max: 3",
        line("s.f(returns): max 3 added", B),
    ),
    "free_function_added": varying(
        "s: {fields: {}}\n---\nfunctions: {@}",
        "",
        "f: {returns: u8, value: '1'}",
        line("f: function added"),
    ),
    "constant_added": varying(
        "s: {fields: {}}\n---\nconstants: {@}", "", "n: 1", line("n: constant added")
    ),
    "other_count": varying(
        """s: {fields: {m: {type: u8, max: 2}, n: {type: u8, max: 2},
        a: {type: list(u8), size: m}, b: {type: list(u8), size: n},
        c: {type: list(u8), size: @}}}""",
        "m",
        "n",
        line("s.c: length changed from m (up to 2) to n (up to 2)", L, Y, B),
        reinterprets=True,
        misleads=True,
    ),
    "exact_name": field("u8", "u8, c_exact: A", "c_exact A added", S),
    "exact_name_as_before": field("u8", "u8, c_exact: a", "c_exact a added"),
    "exact_type_name": varying(
        "s: {fields: {}@}", "", ", c_exact: Exact", line("s: c_exact Exact added", S)
    ),
    "base_narrowed": varying(
        "e: {values: [x]@}", "", ", base: u8", line("e: base u8 added", S, L), retypes=True
    ),
    "flag_added": varying(
        "e: {flags: [x@]}, s: {fields: {a: e}}", "", ", y", line("e.y: flag added")
    ),
    "now_flags": varying(
        "e: {@: {x: 1}}, s: {fields: {a: e}}",
        "values",
        "flags",
        line("e: changed from enum to flags", S, L, Y),
        line("s.a: holds e, which changed", L, Y, B),
        reinterprets=True,
        retypes=True,
    ),
    "to_cstring": field("string", "cstring", "type changed from string to cstring", S, L, Y, B),
    "may_be_null": field("cstring", "cstring, optional: true", "now optional", Y, B),
    "include_added": varying(
        "s: {fields: {}}@", "", _INCLUDE, line("b.yaml: now includes <stdlib.h>")
    ),
    "now_omitted": varying(
        "s: {fields: {a: u8}}\n---\nc: {omit: [@]}", "", "hash", line("s: now omits hash", S)
    ),
    "no_longer_omitted": varying(
        "s: {fields: {a: u8}, omit: [@]}", "hash", "", line("s: no longer omits hash")
    ),
    "not_inline": varying(
        "s: {fields: {a: u8}}\n---\nc: {inline: @}",
        "true",
        "false",
        line("b.yaml: functions no longer inline"),
    ),
    "exported": varying(
        "s: {fields: {a: u8}}\n---\nc: {@}", "", "export: API", line("b.yaml: export API added")
    ),
    "list_name_taken": varying(
        "s: {fields: {}}@",
        "",
        ", s_list: {values: [x]}",
        line("s_list: enum added"),
        line("s_list: takes the C name list_name_taken_s_list from s", S),
    ),
    "json_name_taken": functions(
        "",
        "to_json: {returns: u8, value: a}",
        line("s.to_json: function added"),
        line("to_json: takes the C name json_name_taken_s_to_json from s", S),
    ),
    "array_longer": field(
        "list(u8), size: 2", "list(u8), size: 3", "length changed from 2 to 3", L, Y, B
    ),
    "now_extern": varying(
        "s: {fields: {rem: i32}@}" + _INCLUDE,
        "",
        ", extern: div_t",
        line("s: extern div_t added", S, L),
    ),
    "extern_reordered": varying(
        "s: {extern: div_t, fields: {@}}" + _INCLUDE,
        "quot: i32, rem: i32",
        "rem: i32, quot: i32",
        line("s: fields reordered: rem, quot"),
    ),
    "extern_member_listed": varying(
        "s: {extern: div_t, fields: {quot: i32@}}" + _INCLUDE,
        "",
        ", rem: {type: i32, default: 0}",
        line("s.rem: field added, with a default", B),
        misleads=True,
    ),
    "type_added": Case(
        "s: {fields: {}}", "s: {fields: {}}, e: {values: [x]}", [line("e: enum added")]
    ),
    "type_removed": Case(
        "s: {fields: {}}, p: {fields: {}}", "s: {fields: {}}", [line("p: struct removed", S, Y)]
    ),
}


def text_of(name, types):
    types, _, rest = types.partition("\n---\n")
    return f"prefix: {name}\ntypes: {{{types}}}\n{rest}\n"
