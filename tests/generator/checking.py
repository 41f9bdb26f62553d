"""Runs the check stage on schemas given as text."""

import textwrap

import pytest

import support
from shapec.check import load_schemas
from shapec.faults import FaultError


def checked(folder, text, **others):
    """The model of t.yaml. Each keyword is the stem and text of another file."""
    files = {f"{stem}.yaml": textwrap.dedent(body) for stem, body in {"t": text, **others}.items()}
    support.write_files(folder, files)
    return load_schemas([str(folder / "t.yaml")]).roots[0]


def faults_in(folder, text, **others):
    with pytest.raises(FaultError) as raised:
        checked(folder, text, **others)
    return raised.value.faults
