"""Libraries that each have a runtime of their own, and libraries that hide their symbols."""

import itertools

import pytest

import support

SCHEMA = """
prefix: {0}
c: {{export: {1}_API, include: [{0}_api.h]}}
types:
  job:
    fields:
      size: {{type: u8, min: 1}}
      gain: {{type: f32, default: 2}}
      names: {{type: map(u8), default: {{}}}}
    invariants: [gain * 2 > 1]
"""
API = '#define {1}_API __attribute__((visibility("default")))\n'
MAIN = """
#include "shapec_bind.h"

#include <stdio.h>

#define LOAD(name) \\
    do { \\
        name##_job job; \\
        if (!name##_job_from_yaml(&job, "size: 0", 7, NULL, &err)) \\
            return 1; \\
        printf("%s: %s\\n", #name, err.path); \\
        if (name##_job_from_yaml(&job, "size: 1", 7, NULL, &err) || \\
            name##_job_put_names(&job, SHAPEC_STR("a"), 1, &arena) || \\
            name##_job_validate(&job, &err)) \\
            return 1; \\
        shapec_bind_begin(&binder, &name##_job_descriptor, NULL, NULL); \\
        shapec_bind_u64(&binder, SHAPEC_STR("size"), 3); \\
        if (shapec_bind_end(&binder, &job) || job.size != 3) \\
            return 1; \\
    } while (0)

int main(void)
{
    shapec_arena arena = shapec_arena_heap();
    shapec_binder binder;
    shapec_error err;

    CALLS
    shapec_arena_free(&arena);
    return 0;
}
"""
# Only a runtime with messages gives a path.
LIBRARIES = {
    "net": (["--runtime-prefix", "net"], [], "size"),
    "cam": (["--runtime-prefix", "cam"], ["-DSHAPEC_NO_MESSAGES"], ""),
    "app": ([], [], "size"),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A folder for each library, with its C and its static and shared forms."""
    top = tmp_path_factory.mktemp("runtimes")
    for name, (options, settings, _) in LIBRARIES.items():
        folder, words = top / name, (name, name.upper())
        files = {f"{name}.yaml": SCHEMA.format(*words), f"{name}_api.h": API.format(*words)}
        support.write_files(folder, files)
        support.shapec("generate", f"{name}.yaml", "-o", ".", *options, cwd=folder, check=True)
        flags = [*support.CFLAGS, *settings, "-fPIC", "-fvisibility=hidden"]
        support.run(support.CC, *flags, "-c", *folder.glob("*.c"), cwd=folder)
        objects = sorted(folder.glob("*.o"))
        support.run("ar", "rcs", folder / "lib.a", *objects)
        support.run(support.CC, "-shared", *objects, "-lyaml", "-o", folder / "lib.so")
    return top


@pytest.mark.parametrize("name", ["net", "cam"])
def test_every_linker_symbol_has_the_prefix(name, built):
    listing = support.run("nm", "-g", "--defined-only", "-j", built / name / "lib.a").stdout
    symbols = [line for line in listing.split() if not line.endswith(":")]
    assert f"{name}_shapec_clone" in symbols
    assert [symbol for symbol in symbols if not symbol.startswith(f"{name}_")] == []


def test_all_that_the_headers_declare_is_exported(built):
    def exported(*options):
        return set(support.run("nm", "--defined-only", "-j", *options).stdout.split())

    headers = "".join(header.read_text() for header in (built / "app").glob("shapec*.h"))
    defined = exported("-g", built / "app/shapec.o", built / "app/shapec_yaml.o")
    declared = {name for name in defined if f" {name}(" in headers.replace("*", " ")}
    assert "shapec_record_" in declared
    assert declared - exported("-D", built / "app/lib.so") == set()
    assert "shapec_tree_add_" in defined - exported("-D", built / "app/lib.so")


@pytest.mark.parametrize("kind", ["a", "so"])
@pytest.mark.parametrize("names", [("net",), ("app",), *itertools.permutations(LIBRARIES)])
def test_each_library_is_served_by_its_own_runtime(kind, names, built, tmp_path):
    includes = "".join(f'#include "{name}/{name}.gen.h"\n' for name in names)
    source = includes + MAIN.replace("CALLS", " ".join(f"LOAD({name});" for name in names))
    compiler = [support.CC, "-O1", *support.CFLAGS] if kind == "a" else ["c++", "-xc++"]
    libraries = [built / name / f"lib.{kind}" for name in sorted(names)]
    (tmp_path / "main.c").write_text(source)
    inputs = [tmp_path / "main.c", "-xnone", *libraries, "-lyaml"]
    support.run(
        *compiler, f"-I{built}", f"-I{built / min(names)}", *inputs, "-o", tmp_path / "main"
    )
    printed = support.run(tmp_path / "main").stdout
    assert printed == "".join(f"{name}: {LIBRARIES[name][2]}\n" for name in names)
