"""A damaged schema is refused at a place in it, or is generated: no traceback, and no hang.

For a long run, set SCHEMA_FUZZ_BATCHES; each batch is 100 schemas.
"""

import os
import random
import re
import signal

import pytest
from schema_mutations import mutate

import support
from faults.refresh import FOLDER
from shapec import cli

BATCHES = int(os.environ.get("SCHEMA_FUZZ_BATCHES", "8"))
CPU_SECONDS = 20


def read_all(*patterns):
    paths = sorted(path for pattern in patterns for path in support.ROOT.glob(pattern))
    return [path.read_text(encoding="utf-8") for path in paths]


@pytest.fixture(scope="module")
def originals():
    sound = read_all("schema/*.yaml", "examples/shape_inference/*.yaml", "tests/runtime/*.yaml")
    sound += read_all("tests/c/foreign.yaml")
    pages = "".join(read_all("docs/language.md", "docs/expressions.md", "docs/c-layouts.md"))
    documented = re.findall(r"```yaml\n(.*?)```", pages, re.DOTALL)
    return [sound, documented, read_all(f"{FOLDER.relative_to(support.ROOT)}/*.yaml")]


@pytest.fixture
def no_hang():
    """Gives a function that restarts a timer. It counts CPU time, so load cannot trip it."""

    def fail(*_):
        pytest.fail("shapec hangs")

    before = signal.signal(signal.SIGVTALRM, fail)
    yield lambda: signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, before)


@pytest.mark.parametrize("batch", range(BATCHES))
def test_a_damaged_schema_is_refused_or_generated(batch, originals, no_hang, tmp_path, capsys):
    rng = random.Random(batch)
    path = tmp_path / "t.yaml"  # which is left holding the schema that failed
    for _ in range(100):
        path.write_bytes(mutate(rng, rng.choice(rng.choice(originals))).encode())
        no_hang()
        out = str(tmp_path / "out")
        status = cli.main(["generate", str(path), "-o", out, "--tests", "--no-runtime"])
        said = capsys.readouterr().err
        assert (status, said) == (0, "") or (status == 1 and re.match(r".+:\d+:\d+: error: ", said))
