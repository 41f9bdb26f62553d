"""Each kind of generated function, beside C written by hand for one type."""

import shutil
from collections.abc import Iterator

from bench.harness import Result, Session

TITLE = "Generated functions"


def run(session: Session) -> Iterator[Result]:
    shutil.copy(session.sources / "outside.h", session.folder)
    generated = session.generate(session.sources / "net.yaml")
    yield from session.compare_in_c([*generated, *sorted(session.sources.glob("*.c"))], {})
