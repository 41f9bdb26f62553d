"""`shapec import c`, on a header of our own and on the system's."""

import re
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest
import yaml

import support
from shapec import cli

support.need(find_spec("clang"), "the libclang package")

HERE = Path(__file__).resolve().parent
# The system's headers hide what is not standard from a strict compiler.
GNU = ["-std=gnu11", *support.WARNINGS]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    shutil.copy(HERE / "awkward.h", tmp_path)
    monkeypatch.chdir(tmp_path)


def drafted(*args):
    assert cli.main(["import", "c", *args, "-o", "t.yaml"]) == 0
    return yaml.safe_load(Path("t.yaml").read_text("utf-8"))


def remarks():
    """The draft's comments, as one text."""
    return " ".join(re.findall(r"(?m)^ *# (.*)", Path("t.yaml").read_text("utf-8")))


def refusal(capsys, *args):
    assert cli.main(["import", "c", *args, "-o", "t.yaml"]) == 1
    assert not Path("t.yaml").exists()
    return capsys.readouterr().err


def compiles(*flags):
    out = support.generate(".", [Path("t.yaml")])
    for cc in filter(shutil.which, (support.CC, "clang")):
        includes = ["-I.", f"-I{support.RUNTIME}"]
        support.run(cc, *GNU, *flags, *includes, "-c", out / "t.gen.c", "-o", "t.o")


def test_types_keep_their_c_names_and_their_comments():
    schema = drafted("awkward.h", "--types", "ConvParams")
    assert (schema["prefix"], schema["c"]) == ("t", {"include": ["awkward.h"]})
    assert schema["types"] == {
        "Activation": {
            "doc": "What follows a layer.",
            "extern": "Activation",
            "values": {
                "kActNone": {"value": 0, "doc": "Nothing."},
                "kActRelu": {"value": 1, "doc": "max(0, x)"},
                "kActSign": 16,
            },
        },
        "ConvParams": {
            "doc": 'A convolution\'s options: all of "them", # as: {typed}.',
            "extern": "ConvParams",
            "fields": {
                "stride_width": {"type": "i32", "doc": "Along the columns."},
                "min": "i32",
                "max": "i32",
                "activation": {"type": "Activation", "doc": "Fused."},
                "quantized": "bool",
                "scale": "f32",
                "bias": "f64",
                "count": "usize",
                "shape": {"type": "list(i64)", "size": 4},
                "name": {"type": "cstring", "max_size": 15},
                "id": {"type": "list(u8)", "size": 4},
                "label": {"type": "cstring", "optional": True},
                "context": "pointer",
                "handle": "pointer",
            },
        },
    }
    assert "kActSign: 0x10\n" in Path("t.yaml").read_text()
    assert "kActLast is left out: it is another name for kActSign." in remarks()


def test_what_a_type_holds_comes_with_it():
    types = drafted("awkward.h", "--types", "Line")["types"]
    externs = {name: body["extern"] for name, body in types.items()}
    assert externs == {"point": "struct point", "style": "struct style", "Line": "Line"}
    assert types["Line"]["fields"]["pattern"] == "u32"
    assert "doc" not in types["Line"]
    assert types["point"]["doc"] == "A place on the screen."
    assert types["point"]["fields"]["x"]["doc"] == "From the left, in pixels."


def test_what_cannot_be_carried_over_is_said_at_its_place():
    types = drafted("awkward.h", "--types", "struct leftovers,word,fixed,huge")["types"]
    listed = [list(body["fields"]) for body in types.values()]
    assert listed == [["flattened", "key_len", "slots"], [], ["value"], ["first"]]
    said = [
        *("ready .* a bit-field", "anonymous union is left out: whole, real", "unnamed .* no name"),
        *("extents .* no known count.*list\\(i64\\)", "buffer .* `cstring` if", "key .* no known"),
        *("next .* for one", "callback .* function pointer", "matrix .* array of arrays"),
        *(
            "precise \\(long double\\)",
            "status .* volatile",
            "port .* volatile",
            "names .* array of pointers",
            "tail .* flexible array",
        ),
        *("whole .* overlap", "id .* it is const", "pool .* no more than"),
    ]
    assert re.search(".*".join(said), remarks())


def test_the_draft_of_a_whole_header_compiles():
    assert len(drafted("awkward.h")["types"]) == 12
    compiles()


def test_a_draft_passes_its_generated_tests(tmp_path):
    drafted("awkward.h", "--types", "ConvParams,Line,leftovers,word,fixed,holder,huge,point_list")
    out = support.generate(tmp_path, [Path("t.yaml")], "--tests")
    test = out / "tests" / "t.test.c"
    support.run(support.compile_c(out, test, flags=["-I."], libs=["-lyaml", "-lcmocka"]))


def test_folders_and_macros_are_passed_on():
    support.write_files(".", {"include/lib/top.h": "#include <awkward.h>\n"})
    options = ["-I", "include", "-I.", "-DMAX_RANK=8"]
    schema = drafted("lib/top.h", *options, "--types", "ConvParams")
    assert schema["c"] == {"include": ["lib/top.h"]}
    assert schema["types"]["ConvParams"]["fields"]["shape"]["size"] == 8
    assert "-DMAX_RANK=8" in remarks()
    compiles(*options)


def test_the_prefix_keeps_clear_of_the_headers_own_names():
    support.write_files(".", {"a.h": "struct s { int x; };\nint t_s_init(int);\n"})
    assert drafted("a.h")["prefix"] == "t_gen"
    compiles()


def test_numbers_past_i32_get_a_base():
    support.write_files(".", {"a.h": "__extension__ enum e { BIG = 0xb5315258 };\n"})
    assert drafted("a.h")["types"]["e"]["base"] == "u32"
    compiles()


@pytest.mark.parametrize(
    ("start", "end", "doc"),
    [
        (b"", b"\n", "Café"),
        (b"\xef\xbb\xbf", b"\r\n", "Café"),
        (b"", b"\r", "Café\xa0noir"),
        (b"", b"\n", "Caf\ufffd"),
    ],
    ids=["plain", "windows", "no-break space", "latin-1"],
)
def test_a_header_is_read_however_it_was_saved(start, end, doc):
    word = b"Caf\xe9" if "\ufffd" in doc else doc.encode()
    lines = [b"/*", b" * " + word, b" */", b"enum e {", b"\tA = 1, // " + word, b"};", b""]
    support.write_files(".", {"a.h": start + end.join(lines)})
    enum, doc = drafted("a.h")["types"]["e"], doc.replace("\xa0", " ")
    assert (enum["doc"], enum["values"]) == (doc, {"A": {"value": 1, "doc": doc}})


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("nowhere.h", "cannot find the header nowhere.h"),
        ("awkward.h --types ConvParam", 'no type "ConvParam" (did you mean "ConvParams"?)'),
        ("awkward.h --types incomplete", "declares struct incomplete, but not its members"),
        ("awkward.h --types handle_t", "handle_t is unsigned int, which is no struct"),
        ("awkward.h -DMAX_RANK=oops", "awkward.h:32:19: use of undeclared identifier 'oops'"),
        ("stdbool.h", "defines no struct or enum"),
    ],
)
def test_a_slip_is_named(capsys, args, message):
    assert message in refusal(capsys, *args.split())


def test_a_missing_include_is_named(capsys):
    support.write_files(".", {"a.h": '#include "config.h"\nstruct s { int x; };\n'})
    assert "a.h:1:10: 'config.h' file not found" in refusal(capsys, "a.h")


def test_a_missing_compiler_is_named(capsys, monkeypatch):
    monkeypatch.setenv("CC", "./no-such-compiler")
    assert "set CC to gcc or clang" in refusal(capsys, "awkward.h")


def test_every_struct_of_v4l2_is_imported_and_compiles():
    header = Path("/usr/include/linux/videodev2.h")
    support.need(header.exists(), header)
    tags = re.findall(r"(?m)^struct\s+(\w+)\s*\{", header.read_text())
    assert len(tags) > 60
    schema = drafted(str(header), "--types", ",".join(tags))
    assert schema["c"] == {"include": ["<linux/videodev2.h>"]}
    assert {f"struct {tag}" for tag in tags} <= {t["extern"] for t in schema["types"].values()}
    compiles()


@pytest.mark.parametrize(
    "args",
    [
        "dlpack/dlpack.h",
        "elf.h",
        "netinet/in.h",
        "yaml.h",
        "linux/input.h",
        "sys/stat.h --types stat",
        "signal.h --types sigaction,siginfo_t",
    ],
)
def test_real_headers_give_drafts_that_compile(args):
    probe = f"#include <{args.split()[0]}>\n"
    found = support.run(support.CC, "-E", "-xc", "-", stdin=probe, check=False).returncode == 0
    support.need(found, args.split()[0])
    assert drafted(*args.split())["types"]
    compiles()
