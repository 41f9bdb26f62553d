"""How schema files are found, and which name means what."""

import pytest
from checking import checked, faults_in

import support
from shapec.check import load_schemas, load_type_named
from shapec.faults import InputError


def test_an_import_is_sought_beside_the_file_then_under_each_folder_then_bundled(tmp_path):
    support.write_files(tmp_path, {"own/t.yaml": "imports: [loco_tensor.yaml]"})
    folders = [str(tmp_path / "first"), str(tmp_path / "second")]

    def prefix_found():
        return load_schemas([str(tmp_path / "own/t.yaml")], folders).schemas[0].prefix

    assert prefix_found() == "loco"
    for folder in ("second", "first", "own"):
        support.write_files(tmp_path, {f"{folder}/loco_tensor.yaml": f"prefix: {folder}"})
        assert prefix_found() == folder


def test_a_bundled_schema_is_named_as_it_is_unless_a_file_here_has_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "conv2d" in load_schemas(["loco_ops.yaml"]).roots[0].types
    support.write_files(tmp_path, {"loco_ops.yaml": "prefix: mine"})
    assert load_schemas(["loco_ops.yaml"]).roots[0].prefix == "mine"


def test_a_file_reached_by_several_paths_is_one_schema(tmp_path):
    files = {
        "base.yaml": "types: {id: {type: u8}}",
        "left.yaml": "imports: [base.yaml, ./base.yaml]\ntypes: {l: {fields: {id: id}}}",
        "sub/right.yaml": "imports: [../link/base.yaml]\ntypes: {r: {fields: {id: id}}}",
        "top.yaml": "imports: [left.yaml, sub/right.yaml]",
    }
    support.write_files(tmp_path, files)
    (tmp_path / "link").symlink_to(tmp_path)
    program = load_schemas([str(tmp_path / "top.yaml"), str(tmp_path / "sub/../top.yaml")])
    assert [schema.stem for schema in program.schemas] == ["base", "left", "right", "top"]
    assert len(program.roots) == 1


def test_the_order_of_arguments_makes_no_difference():
    paths = sorted(map(str, support.SCHEMAS.glob("*.yaml")))
    stems = [[s.stem for s in load_schemas(order).schemas] for order in (paths, paths[::-1])]
    assert stems[0] == stems[1]


def test_a_files_own_name_hides_an_imports_and_the_stem_reaches_either(tmp_path):
    text = """
        imports: [my-lib.yaml]
        constants: {n: 1}
        types:
          id: {type: u8}
          s: {fields: {own: id, theirs: {type: my-lib.id, min: n, max: my-lib.n}}}
    """
    schema = checked(tmp_path, text, **{"my-lib": "constants: {n: 2}\ntypes: {id: {type: i64}}"})
    own, theirs = (field.item for field in schema.types["s"].fields.values())
    assert (own.type.name, theirs.type.name) == ("u8", "i64")
    assert (theirs.min.value, theirs.max.value) == (1, 2)
    assert schema.imports[0].prefix == "my_lib"


def test_a_constant_may_build_on_an_imports_of_the_same_name(tmp_path):
    text = "imports: [lib.yaml]\nconstants: {n: lib.n + 1}"
    assert checked(tmp_path, text, lib="constants: {n: 2}").constants["n"].value == 3


@pytest.mark.parametrize("stem", ['a"b', "a\\b", "a??b", "a\nb"])
def test_a_stem_that_c_cannot_include_is_refused(tmp_path, stem):
    name = f"{stem}.yaml".encode("unicode_escape").decode().replace('"', '\\"')
    (fault,) = faults_in(tmp_path, f'imports: ["{name}"]', **{stem: "prefix: p"})
    assert "cannot #include" in fault.message


def test_stems_that_differ_only_in_case_are_refused(tmp_path):
    (fault,) = faults_in(tmp_path, "imports: [sub/T.yaml]", **{"sub/T": "prefix: p"})
    assert "one stem" in fault.message


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("conv3d", 'has no type "conv3d"; did you mean "conv2d"'),
        ("loco_conv2d", 'did you mean "conv2d"'),
        ("pad_mode", "is not a struct or union"),
    ],
)
def test_a_type_named_on_the_command_line_gets_advice(name, complaint):
    with pytest.raises(InputError, match=complaint):
        load_type_named("loco_ops.yaml", [], name)


def test_the_command_line_may_name_an_imports_type():
    assert load_type_named("loco_ops.yaml", [], "kernel_shape").schema.stem == "loco_kernel"
