"""Each command, on a small schema and on a very large one."""

import shutil
from collections.abc import Iterator
from statistics import median

from bench.generation.inputs import write_types
from bench.harness import Figure, Result, Session

TITLE = "Commands"

# The arguments of each run, in which SCHEMA stands for the schema. They run in this order.
RUNS = {
    "`generate`": "generate SCHEMA -o out",
    "`generate`, with nothing changed": "generate SCHEMA -o out",
    "`generate --check`": "generate SCHEMA -o out --check",
    "`generate --list-outputs`": "generate SCHEMA -o out --list-outputs",
    "`generate --tests`": "generate SCHEMA -o out --tests",
    "`check`": "check SCHEMA",
    "`validate`": "validate SCHEMA --type attrs_0 value.yaml",
    "`embed`": "embed SCHEMA --type attrs_0 --name value value.yaml -o out/value.c",
    "`diff`": "diff SCHEMA edited/SCHEMA",
    "`json-schema`": "json-schema SCHEMA --type attrs_0",
    "`--version`": "--version",
}


def run(session: Session) -> Iterator[Result]:
    folder = session.folder
    (folder / "value.yaml").write_text("{window_0: 3, pads: [1, 1]}")
    (folder / "edited").mkdir()
    for count, samples in ((10, 7), (2000, 3)):
        schema = f"{write_types(folder, count)}.yaml"
        added = "  added: {values: [one, two]}\n"
        (folder / "edited" / schema).write_text((folder / schema).read_text() + added)
        times: dict[str, list[float]] = {work: [] for work in RUNS}
        for _ in range(min(samples, session.samples)):
            shutil.rmtree(folder / "out", ignore_errors=True)
            for work, arguments in RUNS.items():
                words = arguments.replace("SCHEMA", schema).split()
                times[work].append(session.cpu_seconds(*session.shapec, *words))
        yield from (Figure(work, f"{count:,} types", median(times[work])) for work in RUNS)
