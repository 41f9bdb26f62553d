"""When a build tool runs the generator, and how often."""

import os
import shlex
import shutil

import pytest
from trees import edit

from support import ROOT, SHAPEC, need_tools, run, write_files


def test_a_parallel_make_runs_it_once_for_all_outputs(tmp_path):
    project, log, wrapper = tmp_path / "project", tmp_path / "calls", tmp_path / "shapec"
    shutil.copytree(ROOT / "examples/make", project, ignore=shutil.ignore_patterns("build"))
    script = f'#!/bin/sh\necho "$*" >> {shlex.quote(str(log))}\nexec {shlex.join(SHAPEC)} "$@"\n'
    write_files(tmp_path, {wrapper: script})
    wrapper.chmod(0o755)

    def runs():
        log.write_text("")
        run("make", "-j16", f"SHAPEC={wrapper}", "CFLAGS=", cwd=project)
        return log.read_text().count("--stamp")

    assert runs() == 1
    assert runs() == 0
    for output in project.glob("build/gen/*.gen.[ch]"):
        output.unlink()
    assert runs() == 1


@pytest.mark.parametrize("folder", ["a b", "a#b", "a$b", "a:b", "a=b", "a%b", "é", "a[1]"])
def test_ninja_reads_a_folder_back_from_the_depfile(folder, tmp_path):
    need_tools("ninja")
    command = 'exec "$$PYTHON" "$$SHAPEC" generate "$$SCHEMA" -o out --stamp stamp --depfile deps'
    env = {"PYTHON": SHAPEC[0], "SHAPEC": SHAPEC[1], "SCHEMA": os.path.join(folder, "a.yaml")}
    files = {
        "build.ninja": f"rule gen\n  command = {command}\n  depfile = deps\nbuild stamp: gen\n",
        f"{folder}/a.yaml": "imports: [base.yaml]\n",
        f"{folder}/base.yaml": "prefix: old\n",
    }
    write_files(tmp_path, files)

    def has_work():
        return "no work to do" not in run("ninja", cwd=tmp_path, env=env).stdout

    assert has_work()
    assert not has_work()
    edit(tmp_path / folder / "base.yaml", "old", "new")
    assert has_work()
