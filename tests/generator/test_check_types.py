"""What the check stage accepts, and the model that it makes of it."""

import math

import pytest
from checking import checked, faults_in

from shapec.evaluate.floats import to_f32
from shapec.model.values import Variant


def fields_of(tmp_path, fields, before=""):
    return checked(tmp_path, f"{before}\ntypes:\n  s: {{fields: {fields}}}").types["s"].fields


def test_names_are_the_text_that_was_typed(tmp_path):
    names = ["no", "on", "y", "null", "~", "1e-5", "010", "1_000", "1:30", "3x3", "2020-01-01"]
    members = "".join(f"      - {name}\n" for name in names)
    fields = "".join(f"      {name}: u8\n" for name in names)
    text = f"types:\n  e:\n    values:\n{members}      - ''\n  s:\n    fields:\n{fields}"
    types = checked(tmp_path, text).types
    assert list(types["e"].members) == [*names, ""]
    assert list(types["s"].fields) == names


def test_a_type_may_be_named_like_a_container_or_a_yaml_word(tmp_path):
    text = "types: {list: {fields: {}}, null: {fields: {}}, s: {fields: {a: list(list), b: null}}}"
    types = checked(tmp_path, text).types
    assert [field.item.type.name for field in types["s"].fields.values()] == ["list", "null"]


def test_constants_are_worked_out_in_any_order(tmp_path):
    text = "constants: {a: b * 2, b: t . c + 1, c: {value: 0x10, doc: Base.}, d: -.inf, e: 1e-5}"
    constants = checked(tmp_path, text).constants
    assert [constant.value for constant in constants.values()] == [34, 17, 16, -math.inf, 1e-5]
    assert constants["c"].doc == "Base."


def test_a_number_remembers_the_constant_that_it_names(tmp_path):
    text = "{a: {type: u8, min: n - 1, max: n, default: n}, b: {type: list(u8), default: [n, 1]}}"
    a, b = fields_of(tmp_path, text, "constants: {n: 8}").values()
    assert (a.item.min.value, a.item.min.constant) == (7, None)
    assert a.item.max.constant.name == a.default_constant.name == "n"
    assert b.default == (8, 1)


def test_text_is_never_taken_for_a_constant(tmp_path):
    fields = fields_of(tmp_path, "{a: {type: string, default: n}}", "constants: {n: 8}")
    assert fields["a"].default == b"n"


def test_the_bound_of_an_f32_is_rounded_to_f32(tmp_path):
    field = fields_of(tmp_path, "{a: {type: f32, max: 0.1, default: 0.1}}")["a"]
    assert field.item.max.value == field.default == to_f32(0.1)


def test_members_count_on_from_the_one_before(tmp_path):
    text = "types: {e: {values: {a: , b: -5, c: {doc: C.}, d: {value: 9, c_name: nine}, e: ~}}}"
    members = checked(tmp_path, text).types["e"].members
    assert [member.value for member in members.values()] == [0, -5, -4, 9, 10]


def test_a_field_has_its_aliass_constraints_and_its_own(tmp_path):
    text = """
        types:
          s:
            fields:
              a: {type: small, min: 3, max: 200}
              b: {type: small, optional: true}
              c: list(small)
              d: {type: small, one_of: [4, 5, 16]}
          small: {type: even, max: 9}
          even: {type: u8, one_of: [2, 4, 4, 8, 16], default: 4}
    """
    a, b, c, d = checked(tmp_path, text).types["s"].fields.values()
    assert (a.item.min.value, a.item.max.value, a.item.one_of) == (3, 9, (4, 8))
    assert [field.default for field in (a, b, c, d)] == [4, None, None, 4]
    assert d.item.one_of == (4,)


@pytest.mark.parametrize(
    ("field", "has_view"),
    [
        ("u8", False),
        ("string", True),
        ("tag", False),
        ("{type: tag, view: true}", True),
        ("{type: list(tag), max_size: 2}", False),
        ("{type: list(string), max_size: 2}", True),
        ("{type: list(u8), size: 2}", False),
        ("{type: list(u8), max_size: 2, view: true}", True),
        ("{type: map(u8), max_size: 2}", True),
        ("{type: empty, view: true}", True),
    ],
)
def test_only_bounded_data_is_inline(tmp_path, field, has_view):
    text = f"""
        types:
          outer: {{variants: {{s: s}}}}
          s: {{fields: {{a: {field}}}}}
          tag: {{type: string, max_size: 3}}
          empty: {{fields: {{}}}}
    """
    types = checked(tmp_path, text).types
    assert types["s"].has_view == types["outer"].has_view == has_view


def test_a_count_field_gives_its_lists_their_room(tmp_path):
    text = """{a: {type: list(u8), size: n, min_size: 1}, n: {type: u8, max: 8},
               b: {type: list(u8), size: n, max_size: 4}}"""
    a, n, b = fields_of(tmp_path, text, "constants: {n: 2}").values()
    assert n.counted == (a, b)
    assert (n.item.min.value, a.length.capacity.value, b.length.count_field) == (1, 4, n)


def test_types_keep_their_order_but_follow_what_they_hold(tmp_path):
    text = """
        types:
          first: {fields: {later: list(last), colours: list(colour)}}
          outer: {fields: {inner: inner}}
          inner: {fields: {}}
          colour: {values: [red]}
          last: {fields: {}}
    """
    assert list(checked(tmp_path, text).types) == ["colour", "first", "inner", "outer", "last"]


def test_depth_is_that_of_the_yaml_form(tmp_path):
    text = """
        types:
          number: {transparent: true, fields: {n: u8}}
          row: {transparent: true, fields: {cells: list(number)}}
          table: {fields: {rows: map(row)}}
          tree: {fields: {children: list(tree)}}
          forest: {fields: {tree: tree}}
    """
    depths = {name: kind.depth for name, kind in checked(tmp_path, text).types.items()}
    assert depths == {"number": 0, "row": 1, "table": 3, "tree": None, "forest": None}


def test_a_recursive_variant_may_come_first(tmp_path):
    text = """
        types:
          expr: {variants: {sum: {type: pair, view: true}, number: i32}}
          pair: {fields: {left: expr, right: {type: expr, default: {number: 1}}}}
    """
    assert checked(tmp_path, text).types["pair"].fields["right"].default == Variant("number", 1)


def test_a_default_takes_in_defaults_that_are_defined_later(tmp_path):
    text = """
        types:
          a: {fields: {bs: {type: list(b), default: [{}]}}}
          b: {fields: {as: {type: list(a), default: [{bs: []}]}, n: {type: u8, default: 7}}}
    """
    assert checked(tmp_path, text).types["a"].fields["bs"].default == (
        {"as": ({"bs": ()},), "n": 7},
    )


def test_anchors_and_merge_keys_work(tmp_path):
    text = "{a: &positive {type: u32, min: 1}, b: {<<: *positive, type: u8}}"
    item = fields_of(tmp_path, text)["b"].item
    assert (item.type.name, item.min.value) == ("u8", 1)


def test_an_example_may_break_what_the_call_validates(tmp_path):
    text = """
        types:
          s:
            fields: {n: {type: u8, min: 1, default: 1}}
            functions:
              add:
                params: {m: {type: u8, max: 9, default: 2}}
                returns: u8
                value: n + m
                examples:
                  - {gives: 3}
                  - {self: {n: 0}, fails: INVALID}
                  - {args: {m: 10}, fails: INVALID}
    """
    examples = checked(tmp_path, text).types["s"].functions["add"].examples
    assert [(e.receiver["n"], e.args["m"]) for e in examples] == [(1, 2), (0, 2), (1, 10)]


def test_gives_compares_as_t_equal_does(tmp_path):
    text = "functions: {{f: {{params: {{x: f64}}, returns: f64, value: x, examples: [{}]}}}}"
    assert checked(tmp_path, text.format("{args: {x: .nan}, gives: .nan}")).functions["f"].examples
    (fault,) = faults_in(tmp_path, text.format("{args: {x: 0.0}, gives: -0.0}"))
    assert "gives -0" in fault.message


def test_a_type_of_the_schema_or_an_import_wins_over_a_newer_built_in(tmp_path):
    text = """
        imports: [other.yaml]
        types:
          pointer: {fields: {}}
          s: {fields: {a: pointer, b: list(usize), c: cstring}}
    """
    schema = checked(tmp_path, text, other="types: {usize: {type: u16}}")
    kinds = [field.item.type for field in schema.types["s"].fields.values()]
    assert kinds[0] is schema.types["pointer"]
    assert [kind.name for kind in kinds[1:]] == ["u16", "cstring"]


def test_all_faults_come_in_one_run_and_in_file_order(tmp_path):
    text = """\
        imports: [lib.yaml]
        functions:
          f: {params: {n: u8}, returns: u8, value: m}
        types:
          a:
            fields:
              x: uint8_t
              y: {type: u8, default: 300}
              z: {type: u8, mni: 1}
            invariants:
              - x > 0
              - y > zz
              - z > yy
          b:
            fields: {n: {type: u8, min: 1}}
            examples: {valid: [{n: 0}, {n: 1}, {}]}
          c: {values: [p, p]}
        constants: {k: 010}
    """
    faults = faults_in(tmp_path, text, lib="prefx: lib")
    places = [(fault.place.source.path[-6:], fault.place.line) for fault in faults]
    assert places == [("b.yaml", 1)] + [("t.yaml", n) for n in (3, 7, 8, 9, 12, 13, 16, 16, 17, 18)]


def test_a_faulty_thing_is_not_reported_again_where_it_is_used(tmp_path):
    text = """
        constants: {n: nothing, twice: 2 * n}
        types:
          small: {type: u8, max: twice}
          a:
            fields: {x: small, k: {type: u8, max: n}, xs: {type: list(u8), size: k}}
            invariants: [x < n, len(xs) > 0]
            functions:
              f: {returns: small, value: x, examples: [{self: {x: 1, xs: []}, gives: 2}]}
            examples: {invalid: [{x: 200, xs: [1]}]}
          b:
            fields: {a: {type: a, default: {}}}
            invariants: [a.f() > 0]
            examples: {valid: [{}]}
    """
    assert [fault.message for fault in faults_in(tmp_path, text)] == [
        'there is no constant "nothing"'
    ]


def test_a_fault_under_an_anchor_is_reported_once(tmp_path):
    assert (
        len(faults_in(tmp_path, "types: {s: {fields: {a: &f {type: u8, max: 300}, b: *f}}}")) == 1
    )
