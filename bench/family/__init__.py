"""Each generated function of a seeded family of types, beside plain C with the same checks."""

import os
from collections.abc import Iterator
from statistics import median

import jinja2
import yaml

from bench.family.types import family, schema
from bench.harness import Comparison, Figure, Result, Session

TITLE = "A family of types"
TARGETS = {"Bind": 0.4}
TARGET = 0.8
MOST_SAMPLES = 9


def run(session: Session) -> Iterator[Result]:
    """With `--only` it gives each comparison, and otherwise each function's worst and median."""
    types = family(int(os.environ.get("FAMILY_SEED", "1")))
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(session.sources),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    for name in ("family.c", "externs.h"):
        (session.folder / name).write_text(templates.get_template(f"{name}.j2").render(types=types))
    (session.folder / "by_hand.h").write_text((session.sources / "by_hand.h").read_text())
    (session.folder / "family.yaml").write_text(yaml.safe_dump(schema(types), sort_keys=False))
    sources = [*session.generate("family.yaml"), session.folder / "family.c"]
    session.samples = min(session.samples, MOST_SAMPLES)

    groups: dict[tuple[str, str], list[Comparison]] = {}
    for result in session.compare_in_c(sources, {}):
        function = result.work.split()[0]
        judged = result._replace(target=TARGETS.get(function, TARGET))
        groups.setdefault((function, result.compiler), []).append(judged)
    for (function, compiler), results in groups.items():
        if session.only:
            yield from results
            continue
        worst = min(results, key=lambda result: result.ratio)
        yield worst._replace(work=f"{function}, at its worst")
        yield Figure(function, f"Worst, {compiler}", worst.ratio, "count")
        yield Figure(function, f"Median, {compiler}", median(r.ratio for r in results), "count")
