"""Rewrites the expected message beside each one-fault schema: `refresh.py [GLOB]`.

A case is NAME.yaml, or a folder NAME/ with a main.yaml, and its message is NAME.err.
"""

import contextlib
import io
import os
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent


def cases(pattern="*"):
    found = [*FOLDER.glob(f"{pattern}.yaml"), *FOLDER.glob(f"{pattern}/main.yaml")]
    return {path.relative_to(FOLDER).parts[0].removesuffix(".yaml"): path for path in sorted(found)}


def message(path):
    """What `shapec check` says of a schema, from the schema's own folder."""
    from shapec import cli

    before = Path.cwd()
    os.chdir(path.parent)
    try:
        with contextlib.redirect_stderr(io.StringIO()) as errors:
            status = cli.main(["check", path.name])
    finally:
        os.chdir(before)
    return errors.getvalue() if status == 1 else f"exit status {status}\n{errors.getvalue()}"


if __name__ == "__main__":
    sys.path.insert(0, str(FOLDER.parent.parent / "generator"))
    os.environ["NO_COLOR"] = "1"
    for name, schema in cases(*sys.argv[1:]).items():
        (FOLDER / f"{name}.err").write_bytes(message(schema).encode())
