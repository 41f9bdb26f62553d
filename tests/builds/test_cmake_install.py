"""Shipping the output in a library: shared objects, installed packages and private runtimes."""

import shutil

import pytest
from trees import edit

from support import ROOT, need_tools, run, write_files

SCHEMA = "types: {t: {fields: {n: {type: u8, min: 1}, name: string}}}\n"
MAIN = """
#include <stdio.h>
#include "a.gen.h"
int main(void)
{
    shapec_arena arena = shapec_arena_heap();
    shapec_error err;
    char text[100];
    a_t value;

    if (a_t_from_yaml(&value, "{n: 0, name: x}", 15, &arena, &err))
        shapec_error_format(&err, text, sizeof text);
    return puts(text) < 0;
}
"""
HEAD = "cmake_minimum_required(VERSION 3.20)\nproject(p C)\n"


def build(folder, lines, files, *options, generator="Ninja"):
    need_tools("cmake", "ninja")
    write_files(folder, {**files, "CMakeLists.txt": HEAD + lines})
    run("cmake", "-B", "build", f"-G{generator}", *options, cwd=folder)
    run("cmake", "--build", "build", cwd=folder)


def build_with_shapec(folder, lines, files, **options):
    lines = "find_package(shapec CONFIG REQUIRED)\n" + lines
    build(folder, lines, files, f"-Dshapec_DIR={ROOT / 'cmake'}", **options)


@pytest.mark.parametrize("kind", ["STATIC", "SHARED"])
def test_a_client_builds_against_the_installed_package(kind, tmp_path):
    lines = f"""
        shapec_add_library(a {kind} SCHEMAS a.yaml BANNER NOTICE EXPORT things)
        shapec_add_library(b SCHEMAS b.yaml DEPENDS a EXPORT things)
        install(EXPORT things FILE thingsConfig.cmake NAMESPACE things:: DESTINATION share/things)
    """
    files = {"a.yaml": SCHEMA, "b.yaml": "imports: [a.yaml]\ntypes: {u: {fields: {t: t}}}"}
    build_with_shapec(tmp_path / "library", lines, {**files, "NOTICE": "Ours."})
    run("cmake", "--install", "build", "--prefix", tmp_path / "staged", cwd=tmp_path / "library")
    shutil.rmtree(tmp_path / "library")
    prefix = (tmp_path / "staged").rename(tmp_path / "moved")
    assert all(path.read_text().startswith("/*\n * Ours.") for path in prefix.glob("include/a/*"))

    lines = """
        find_package(things CONFIG REQUIRED)
        add_executable(app main.c)
        target_link_libraries(app PRIVATE things::b)
    """
    build(tmp_path / "client", lines, {"main.c": MAIN}, f"-DCMAKE_PREFIX_PATH={prefix}")
    assert run(tmp_path / "client/build/app").stdout.startswith("1:5: n: ")
    if kind == "SHARED":  # which needs nothing beside it
        library = prefix / "lib/liba.so"
        run("cc", f"-I{prefix}/include/a", "client/main.c", library, "-o", "plain", cwd=tmp_path)
        printed = run(tmp_path / "plain", env={"LD_LIBRARY_PATH": library.parent}).stdout
        assert printed.startswith("1:5: n: ")


def test_a_static_library_links_into_a_shared_one(tmp_path):
    lines = """
        shapec_add_library(a SCHEMAS a.yaml)
        add_library(user SHARED main.c)
        target_link_libraries(user PRIVATE a)
        target_link_options(user PRIVATE LINKER:--no-undefined)
    """
    build_with_shapec(tmp_path, lines, {"a.yaml": SCHEMA, "main.c": MAIN})
    assert " T main" in run("nm", "-D", tmp_path / "build/libuser.so").stdout


def test_each_runtime_prefix_has_a_runtime_of_its_own(tmp_path):
    use = """
        #include "{0}.gen.h"
        void show_{0}(char *text)
        {{
            shapec_arena arena = shapec_arena_heap();
            shapec_error err;
            {0}_t value;

            if ({0}_t_from_yaml(&value, "{{nmae: x}}", 9, &arena, &err))
                shapec_error_format(&err, text, 100);
        }}
    """
    main = """
        #include <stdio.h>
        void show_a(char *text), show_b(char *text);
        int main(void) { char a[100], b[100]; show_a(a); show_b(b); printf("%s\\n%s\\n", a, b); }
    """
    lines = """
        shapec_add_library(a SCHEMAS a.yaml RUNTIME_PREFIX quiet)
        shapec_add_library(b SCHEMAS b.yaml)
        target_compile_definitions(quiet_shapec_runtime PRIVATE SHAPEC_NO_MESSAGES)
        target_compile_definitions(quiet_shapec_yaml PRIVATE SHAPEC_NO_MESSAGES)
        add_executable(app main.c a.c b.c)
        target_link_libraries(app PRIVATE a b)
    """
    files = {"a.yaml": SCHEMA, "b.yaml": SCHEMA, "a.c": use.format("a"), "b.c": use.format("b")}
    build_with_shapec(tmp_path, lines, {**files, "main.c": main})
    quiet, usual = run(tmp_path / "build/app").stdout.splitlines()
    assert "did you mean" in usual
    assert "did you mean" not in quiet


def test_a_schema_that_omits_yaml_needs_no_libyaml(tmp_path):
    files = {"a.yaml": "c: {omit: [yaml]}\n" + SCHEMA}
    build_with_shapec(tmp_path, "shapec_add_library(a SCHEMAS a.yaml)", files)
    assert "shapec_YAML_LIBRARY" not in (tmp_path / "build/CMakeCache.txt").read_text()


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_templates_are_followed(generator, tmp_path):
    lines = "shapec_add_library(a SCHEMAS a.yaml NO_YAML TEMPLATES ours EMIT page.md.j2 more.c.j2)"
    files = {
        "a.yaml": SCHEMA,
        "page.md.j2": "one",
        "ours/more.c.j2": "int {{ schema.prefix }}_more;",
    }
    build_with_shapec(tmp_path, lines, files, generator=generator)
    assert " a_more" in run("nm", tmp_path / "build/liba.a").stdout
    edit(tmp_path / "page.md.j2", "one", "two")
    run("cmake", "--build", "build", cwd=tmp_path)
    assert (tmp_path / "build/shapec/a/a.page.md").read_text() == "two"
    write_files(tmp_path, {"ours/hooks/source.j2": "int {{ type.c_name }}_hooked;\n"})
    run("cmake", "--build", "build", cwd=tmp_path)
    assert " a_t_hooked" in run("nm", tmp_path / "build/liba.a").stdout
