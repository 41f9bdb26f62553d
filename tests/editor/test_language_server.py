"""The real yaml-language-server, given `shapec json-schema`, helps with schemas and values."""

import pytest
from language_client import Client

import support

VERSION = "1.19.2"
FOR_SCHEMAS = "# yaml-language-server: $schema=shapec.schema.json\n"
FOR_VALUES = "# yaml-language-server: $schema=conv2d.schema.json\n"
IN_A_FIELD = FOR_SCHEMAS + "types:\n  window:\n    fields:\n      width:\n        type: u32\n"


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    support.need_tools("node", "npm")
    home = support.ROOT / "build" / f"yaml-language-server-{VERSION}"
    server = home / "node_modules" / ".bin" / "yaml-language-server"
    if not server.exists():
        package = f"yaml-language-server@{VERSION}"
        support.run("npm", "install", "--ignore-scripts", "--no-audit", "--prefix", home, package)
    folder = tmp_path_factory.mktemp("workspace")
    of_values = support.shapec("json-schema", "loco_ops.yaml", "--type", "conv2d", check=True)
    schemas = {
        "shapec.schema.json": support.shapec("json-schema", check=True).stdout,
        "conv2d.schema.json": of_values.stdout,
    }
    support.write_files(folder, schemas)
    client = Client([server, "--stdio"], folder)
    client.receive(lambda message: message.get("method") == "workspace/configuration")
    yield client
    client.close()


def offered(editor, name, line, character):
    return {item["label"] for item in editor.at("completion", name, line, character)["items"]}


@pytest.mark.parametrize("path", sorted(support.SCHEMAS.glob("*.yaml")), ids=lambda path: path.stem)
def test_a_bundled_schema_has_no_squiggle(editor, path):
    assert editor.open(path.name, FOR_SCHEMAS + path.read_text(encoding="utf-8")) == []


def test_a_misspelt_key_has_a_squiggle(editor):
    (squiggle,) = editor.open("misspelt.yaml", IN_A_FIELD + "        defualt: 1\n")
    assert "defualt" in squiggle["message"]
    assert squiggle["range"]["start"] == {"line": 6, "character": 8}


def test_a_fields_keys_are_offered(editor):
    editor.open("keys.yaml", IN_A_FIELD + "        \n")
    labels = offered(editor, "keys.yaml", 6, 8)
    assert {"min", "max", "default", "optional", "one_of"} <= labels
    assert "fields" not in labels


def test_built_in_types_are_offered(editor):
    editor.open("types.yaml", IN_A_FIELD.replace("u32", ""))
    assert {"u32", "dim", "string"} <= offered(editor, "types.yaml", 5, 14)


def test_hovering_on_a_key_shows_its_doc(editor):
    editor.open("hover.yaml", IN_A_FIELD + "        min: 1\n")
    assert "The least value allowed" in editor.at("hover", "hover.yaml", 6, 9)["contents"]["value"]


def test_a_file_of_values_gets_its_types_members_docs_and_bounds(editor):
    text = FOR_VALUES + "group: 0\nsliding:\n  ceil_mode: no\n  pad_mode: valid\n"
    (squiggle,) = editor.open("values.yaml", text)
    assert "minimum" in squiggle["message"]
    assert "last window" in editor.at("hover", "values.yaml", 3, 4)["contents"]["value"]
    editor.open("members.yaml", text.replace("valid", ""))
    assert {"same_upper", "same_lower"} <= offered(editor, "members.yaml", 4, 12)
