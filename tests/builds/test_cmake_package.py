"""The options of `shapec_add_library`, and the ways in which CMake finds it."""

import shutil

import pytest

from shapec import __version__
from support import ROOT, need_tools, run, write_files

FILES = {
    "vendor/unit.yaml": "types: {unit: {values: [metre, second]}}",
    "lib/a.yaml": "imports: [unit.yaml, loco_tensor.yaml]\ntypes: {t: {fields: {u: unit}}}",
    "app/b.yaml": "imports: [a.yaml, unit.yaml]\ntypes: {u: {fields: {a: t, b: unit}}}",
    "app/main.c": '#include "b.gen.h"\n#include "loco_kernel.gen.h"\n'
    "int main(void) { b_u v = B_U_INIT; return b_u_validate(&v, NULL); }",
}


@pytest.fixture
def configure(tmp_path):
    need_tools("cmake", "ninja")

    def with_lines(lines, *options, languages="C", version="", check=True):
        head = f"cmake_minimum_required(VERSION 3.10)\nproject(p {languages})\n"
        find = f"find_package(shapec {version} CONFIG REQUIRED)\n"
        write_files(tmp_path, {**FILES, "CMakeLists.txt": head + find + lines})
        return run("cmake", "-B", "build", "-GNinja", *options, cwd=tmp_path, check=check)

    return with_lines


@pytest.mark.parametrize("b_options", ["DEPENDS a", "IMPORT_DIRS ../lib ../vendor"])
def test_libraries_in_several_folders_share_one_runtime(b_options, configure, cmake_dir, tmp_path):
    lists = {
        "lib/CMakeLists.txt": "shapec_add_library(a SCHEMAS a.yaml IMPORT_DIRS ../vendor NO_YAML)",
        "app/CMakeLists.txt": "find_package(shapec CONFIG REQUIRED)\n"
        f"shapec_add_library(b SCHEMAS b.yaml loco_kernel.yaml {b_options} NO_YAML)\n"
        "add_executable(app main.c)\ntarget_link_libraries(app PRIVATE a b)",
    }
    write_files(tmp_path, lists)
    configure("add_subdirectory(lib)\nadd_subdirectory(app)", f"-Dshapec_DIR={cmake_dir}")
    log = run("cmake", "--build", "build", "--verbose", cwd=tmp_path).stdout
    run(tmp_path / "build/app/app")
    assert "libyaml" not in log
    assert len([*tmp_path.rglob("libshapec_*.a")]) == 1
    assert len([*tmp_path.rglob("unit.gen.c.o")]) == (1 if "DEPENDS" in b_options else 2)


def test_a_checkout_serves_as_the_package(configure, tmp_path):
    configure("shapec_add_library(k SCHEMAS loco_kernel.yaml)", f"-Dshapec_DIR={ROOT / 'cmake'}")
    run("ninja", "-C", tmp_path / "build", "k_generate")
    assert (tmp_path / "build/shapec/k/loco_kernel.gen.h").exists()


@pytest.mark.usefixtures("_on_path")
@pytest.mark.parametrize(
    ("version", "found"),
    [
        (__version__, True),
        ("0", True),
        ("999", False),
        (f"0.0.1...{__version__}", True),
        (f"{__version__}...<999", True),
        (f"0.0.1...<{__version__}", False),
        ("0.0.1...0.0.2", False),
        ("998...999", False),
    ],
)
def test_shapec_on_path_is_found_by_version(version, found, configure):
    lines = "shapec_add_library(k SCHEMAS loco_kernel.yaml)"
    assert (configure(lines, version=version, check=found).returncode == 0) == found


@pytest.mark.parametrize(
    ("call", "languages", "message"),
    [
        ("k loco_kernel.yaml", "C", "Usage: shapec_add_library"),
        ("k SCHEMAS loco_kernel.yaml DEPENDS later", "C", "k DEPENDS on later"),
        ("k SCHEMAS loco_kernel.yaml EXPORT", "C", "Usage: shapec_add_library"),
        ("k SCHEMAS loco_kernel.yaml", "NONE", "add C to the LANGUAGES"),
        ("k SCHEMAS lib/a.yaml", "C", "a.yaml:1:11: error:"),
    ],
)
def test_a_wrong_call_names_the_cause(call, languages, message, configure, cmake_dir):
    lines = f"shapec_add_library({call})"
    result = configure(lines, f"-Dshapec_DIR={cmake_dir}", languages=languages, check=False)
    assert result.returncode
    assert message in result.stderr


def test_the_example_cross_compiles_for_a_cortex_m(cmake_dir, tmp_path):
    need_tools("cmake", "arm-none-eabi-gcc")
    folder = tmp_path / "my firmware"
    shutil.copytree(ROOT / "examples/cmake", folder, ignore=shutil.ignore_patterns("build"))
    options = ["-DCMAKE_TOOLCHAIN_FILE=cortex-m0.cmake", f"-Dshapec_DIR={cmake_dir}"]
    run("cmake", "-B", "build", *options, cwd=folder)
    run("cmake", "--build", "build", "--parallel", "4", cwd=folder)
    symbols = run("arm-none-eabi-nm", folder / "build/app").stdout
    assert " T main" in symbols
    assert "yaml" not in symbols
    assert "malloc" not in symbols
