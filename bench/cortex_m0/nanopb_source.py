"""nanopb's C source. Debian packages it compiled for the host only, so this asks apt for it."""

import os
import re
from pathlib import Path

from bench.harness import ROOT, Session

SYSTEM_LISTS = ("sources.list", "sources.list.d/debian.sources", "sources.list.d/ubuntu.sources")


def nanopb_source(session: Session) -> Path:
    if "NANOPB_SOURCE" in os.environ:
        return Path(os.environ["NANOPB_SOURCE"]).resolve()
    folder = ROOT / "build" / "peers" / "nanopb"
    if not (folder / "pb_decode.c").exists():
        _download(session)
        folder.mkdir(parents=True, exist_ok=True)
        archive = next(session.folder.glob("nanopb_*.orig.tar.*"))
        session.call("tar", "-xf", archive, "-C", folder, "--strip-components=1")
    return folder


def _download(session: Session) -> None:
    """Uses lists of its own, so that it needs no rights and changes nothing in the system."""
    state = session.folder / "apt"
    (state / "lists" / "partial").mkdir(parents=True)
    (state / "sources").mkdir()
    for path in (Path("/etc/apt", name) for name in SYSTEM_LISTS):
        if path.exists():
            text = re.sub(r"(?m)^(Types: )?deb( deb-src)?(?=\s)", r"\1deb-src", path.read_text())
            (state / "sources" / path.name).write_text(text)
    options = [
        "-oDir::Etc::SourceList=/dev/null",
        f"-oDir::Etc::SourceParts={state / 'sources'}",
        f"-oDir::State::Lists={state / 'lists'}",
        f"-oDir::Cache={state}",
    ]
    session.call("apt-get", *options, "update")
    session.call("apt-get", *options, "source", "--download-only", "nanopb")
