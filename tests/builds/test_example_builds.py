"""Each project of examples/, built by its real tool against an installed shapec."""

import os
import shutil
from typing import NamedTuple

import pytest
from trees import edit, touched

from support import ROOT, need_tools, run, write_files


class Recipe(NamedTuple):
    example: str
    set_up: str
    build: str
    shared: str  # the stem of the schema that both libraries import
    field: str  # of that schema,
    default: int  # with this default, which the program prints


CMAKE = "cmake --build build --parallel 8", "bus", "kilohertz", 100
RECIPES = {
    "make": Recipe("make", "true", "make -j8", "window", "stride", 1),
    "cmake-ninja": Recipe("cmake", 'cmake -B build -GNinja -Dshapec_DIR="$1"', *CMAKE),
    "cmake-make": Recipe("cmake", 'cmake -B build -G"Unix Makefiles" -Dshapec_DIR="$1"', *CMAKE),
    "meson": Recipe("meson", "meson setup build", "ninja -C build -j8", "endpoint", "port", 80),
}


class Project:
    def __init__(self, recipe, folder, installed, cmake_dir):
        self.recipe = recipe
        self.folder = folder
        self.schema = folder / "schema" / f"{recipe.shared}.yaml"
        # For CMake, shapec_DIR alone must do.
        path = f"{installed.parent}{os.pathsep}" * (recipe.example != "cmake") + os.environ["PATH"]
        self.env = {"PATH": path, "MAKEFLAGS": ""}
        source = ROOT / "examples" / recipe.example
        shutil.copytree(source, folder, ignore=shutil.ignore_patterns("build"))
        run("sh", "-c", recipe.set_up, "sh", cmake_dir, cwd=folder, env=self.env)

    def build(self, *, check=True):
        return run(*self.recipe.build.split(), cwd=self.folder, env=self.env, check=check)

    def rebuilt(self):
        return touched(self.folder, self.build, "*.o", "*.a", "app", "*.gen.*")

    def is_idle(self):
        return not touched(self.folder, self.build, "*.o", "*.a", "app", "*.stamp", ".ninja_log")

    def prints(self):
        return run(self.folder / "build" / "app").stdout


@pytest.fixture(scope="module", params=RECIPES)
def built(request, tmp_path_factory, installed, cmake_dir):
    need_tools("cmake", "meson", "ninja", "pkg-config")
    folder = tmp_path_factory.mktemp("example") / "my project"
    return Project(RECIPES[request.param], folder, installed, cmake_dir)


@pytest.fixture
def project(built):
    """Built, in parallel, and as it was copied."""
    text = built.schema.read_text()
    built.build()
    yield built
    edit(built.schema, built.schema.read_text(), text)


def test_two_libraries_that_share_an_import_link_into_one_program(project):
    assert f"{project.recipe.field}: {project.recipe.default}}}" in project.prints()
    assert len([*project.folder.rglob(f"*{project.recipe.shared}.gen*.o")]) == 1


def test_a_second_build_does_nothing(project):
    assert project.is_idle()


def test_an_edit_to_an_imported_schema_reaches_the_program(project):
    field, default = project.recipe.field, project.recipe.default
    new = {1: 2, 80: 8080, 100: 400}[default]
    edit(project.schema, f"default: {default}}}", f"default: {new}}}")
    project.build()
    assert f"{field}: {new}}}" in project.prints()
    assert project.is_idle()


def test_a_comment_recompiles_nothing(project):
    edit(project.schema, "types:", "# A comment.\ntypes:")
    assert project.rebuilt() == set()
    assert project.is_idle()


@pytest.mark.parametrize("suffix", ["h", "inl", "c"])
def test_a_deleted_output_comes_back(project, suffix):
    outputs = [*project.folder.rglob(f"{project.recipe.shared}.gen.{suffix}")]
    for output in outputs:
        output.unlink()
    project.build()
    assert outputs
    assert all(output.exists() for output in outputs)
    assert project.is_idle()


def test_a_broken_schema_fails_every_build_until_it_is_mended(project):
    edit(project.schema, "fields:", "feilds:")
    for _ in range(2):
        result = project.build(check=False)
        assert result.returncode
        assert "feilds" in result.stdout + result.stderr + meson_log(project)
    edit(project.schema, "feilds:", "fields:")
    assert project.rebuilt() == set()


def meson_log(project):
    return "".join(log.read_text() for log in project.folder.rglob("meson-log.txt"))


def test_an_import_may_come_and_go(project):
    extra = project.schema.with_name("extra.yaml")
    write_files(project.folder, {extra: "types: {note: {fields: {k: {type: u8, max: 9}}}}"})
    fields = "    fields:\n"
    with_note = f"{fields}      note: {{type: note, default: {{k: 7}}}}\n"
    edit(project.schema, "types:", "imports: [extra.yaml]\ntypes:")
    edit(project.schema, fields, with_note)
    project.build()
    assert "note: {k: 7}" in project.prints()

    edit(project.schema, "imports: [extra.yaml]\n", "")
    edit(project.schema, with_note, fields)
    extra.unlink()
    project.build()
    assert "note" not in project.prints()
    assert project.is_idle()
    if project.recipe.example != "meson":  # which has `ninja -t cleandead` for that
        assert not [*project.folder.rglob("extra.gen.[ch]")]


def test_an_upgrade_of_shapec_regenerates(project, cmake_dir):
    template = next(p for p in ROOT.joinpath(cmake_dir).parent.glob("templates/files/*.j2"))
    edit(template, "", "")
    assert not project.is_idle()
    assert project.is_idle()
