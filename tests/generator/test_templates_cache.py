"""The bundled templates are compiled once."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import support
from shapec import render


def test_an_edit_takes_effect_and_runs_may_share_the_cache(tmp_path):
    for part in ("generator", "templates"):
        ignored = shutil.ignore_patterns("__pycache__") if part == "templates" else None
        shutil.copytree(support.ROOT / part, tmp_path / part, ignore=ignored)
    (tmp_path / "t.yaml").write_text("types: {s: {fields: {x: u8}}}")

    def header(out):
        command = [sys.executable, "-m", "shapec", "generate", "t.yaml", "--no-runtime", "-o", out]
        support.run(
            *command, cwd=tmp_path, env={"PYTHONPATH": "generator", "TMPDIR": str(tmp_path)}
        )
        return (tmp_path / out / "t.gen.h").read_text()

    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(header, "ab"))) == 1
    assert os.listdir(tmp_path / "templates/__pycache__")

    template = tmp_path / "templates/files/header.h.j2"
    before = template.stat()
    template.write_text(template.read_text().replace("come first", "come FIRST"))
    os.utime(template, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "come FIRST" in header("a")

    shutil.rmtree(tmp_path / "templates/__pycache__")
    (tmp_path / "templates/__pycache__").symlink_to("nowhere")  # which even root cannot write in
    assert "come FIRST" in header("b")
    assert list(tmp_path.glob("_jinja2-cache-*/shapec-*"))


@pytest.fixture
def render_x(tmp_path, monkeypatch):
    """Renders one template as a new run would, with its cache in `tmp_path/__pycache__`."""
    (tmp_path / "x.j2").write_text("{{ 6 * 7 }}")
    monkeypatch.setattr(render.resources, "TEMPLATES", str(tmp_path))
    return lambda: render._environment.__wrapped__(None).get_template("x.j2").render()


@pytest.mark.parametrize("kept", [0, 1, 100])
def test_an_entry_that_is_cut_short_is_made_again(tmp_path, render_x, kept):
    render_x()
    (entry,) = (tmp_path / "__pycache__").iterdir()
    os.truncate(entry, kept)
    assert render_x() == "42"
    assert entry.stat().st_size > kept


def test_an_entry_that_cannot_be_stored_leaves_nothing_behind(tmp_path, render_x):
    render_x()
    (entry,) = (tmp_path / "__pycache__").iterdir()
    entry.unlink()
    entry.mkdir()
    assert render_x() == "42"
    assert list(entry.parent.iterdir()) == [entry]
