"""The bundled templates are compiled once."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import support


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
