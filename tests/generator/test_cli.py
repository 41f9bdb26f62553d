"""Exit statuses, streams and signals: what every command shares."""

import os
import pty
import signal
import subprocess
import sys

import pytest

from shapec import __version__, cli
from support import ROOT, SHAPEC, run, shapec, write_files

BROKEN = "types:\n  t:\n    fields: {größe: u33}\n"


def test_success_is_silent():
    result = shapec("check", "loco_ops.yaml")
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


def test_the_package_runs_as_a_module(tmp_path):
    env = {"PYTHONPATH": ROOT / "generator"}
    result = run(sys.executable, "-m", "shapec", "--version", cwd=tmp_path, env=env)
    assert result.stdout == f"shapec {__version__}\n"


def test_cmake_dir_is_one_line_however_narrow_the_terminal():
    assert shapec("--cmake-dir", env={"COLUMNS": 5}).stdout == f"{ROOT / 'cmake'}\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "name a command"),
        ("genrate a.yaml", "invalid choice"),
        ("generate a.yaml", "-o"),
        ("generate -o out", "SCHEMA"),
        ("generate a.yaml -o out --chek", "--chek"),
        ("generate a.yaml -o out --check --list-outputs", "not allowed with"),
        ("generate a.yaml --output=", "the path is empty"),
        ("validate a.yaml v.yaml", "--type"),
        ("diff a.yaml b.yaml c.yaml", "c.yaml"),
        ("json-schema a.yaml", "both SCHEMA and --type"),
        ("json-schema --type t", "both SCHEMA and --type"),
        ("import caffe -o a.yaml", "invalid choice"),
        ("import onnx -o a.yaml --opset new", "--opset"),
        ("import onnx -o a.yaml --ops ,", "at least one"),
    ],
)
def test_a_wrong_call_exits_with_2(line, cause, capsys):
    assert cli.main(line.split()) == 2
    printed = capsys.readouterr()
    assert not printed.out
    assert cause in printed.err.splitlines()[-1]


def test_schemas_may_follow_options(capsys):
    line = "generate loco_feature.yaml -o out loco_kernel.yaml --list-outputs"
    assert cli.main(line.split()) == 0
    assert {"out/loco_feature.gen.h", "out/loco_kernel.gen.h"} < {*capsys.readouterr().out.split()}


@pytest.mark.parametrize("name", ["absent.yaml", ".", "absent-\udcff.yaml", "x" * 5000], ids=len)
def test_a_schema_that_cannot_be_read_exits_with_1(name, tmp_path):
    result = shapec("check", name, cwd=tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith("shapec: error: ")


@pytest.mark.parametrize(
    "env",
    [
        {"LC_ALL": "C", "PYTHONCOERCECLOCALE": 0, "PYTHONUTF8": 0},
        {"PYTHONIOENCODING": "ascii"},
        {"PYTHONIOENCODING": "cp1252"},
    ],
)
def test_faults_are_utf8_in_any_locale(env, tmp_path):
    write_files(tmp_path, {"t.yaml": BROKEN})
    result = shapec("check", "t.yaml", cwd=tmp_path, env=env)
    assert result.returncode == 1
    assert "größe: u33" in result.stderr


def test_a_path_that_is_not_utf8_comes_out_as_it_went_in():
    line = ["generate", "loco_kernel.yaml", "-o", "caf\udce9", "--list-outputs"]
    assert shapec(*line, text=False).stdout.startswith(b"caf\xe9/loco_kernel.gen.h\n")


@pytest.mark.parametrize(
    ("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_a_terminal_gets_colour_unless_it_declines(env, coloured, tmp_path):
    write_files(tmp_path, {"t.yaml": BROKEN})
    screen, terminal = pty.openpty()
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", "CLICOLOR_FORCE": "", **env}
    subprocess.call([*SHAPEC, "check", "t.yaml"], cwd=tmp_path, stderr=terminal, env=env)
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"u33" in shown
    assert (b"\x1b[" in shown) == coloured


def test_a_pipe_gets_colour_only_on_request(tmp_path):
    write_files(tmp_path, {"t.yaml": BROKEN})
    for force in ("", "1"):
        env = {"CLICOLOR_FORCE": force, "NO_COLOR": ""}
        assert ("\x1b[" in shapec("check", "t.yaml", cwd=tmp_path, env=env).stderr) == bool(force)


def test_a_closed_pipe_ends_the_run_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [*SHAPEC, "json-schema"], stdout=writer, stderr=subprocess.PIPE, check=False
    )
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")


@pytest.mark.parametrize(
    ("redirection", "status", "message"),
    [
        ("<&- >&- 2>&-", 0, ""),
        ("1</dev/null", 1, "shapec: error: cannot write the output: Bad file descriptor\n"),
    ],
)
def test_unusable_streams_give_no_traceback(redirection, status, message):
    result = run("sh", "-c", f'"$@" {redirection}', "sh", *SHAPEC, "--version", check=False)
    assert (result.returncode, result.stderr) == (status, message)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_run_quietly(number, tmp_path):
    os.mkfifo(tmp_path / "value")
    command = [*SHAPEC, "validate", "loco_kernel.yaml", "--type", "kernel_shape", "value"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        # A background job starts with SIGINT ignored.
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        # This opens once shapec has. Closing it frees a read that began just after the signal.
        with (tmp_path / "value").open("wb"):
            process.send_signal(number)
        assert process.communicate(timeout=60)[1] == b""
    assert process.returncode == -number


def test_a_bug_is_told_apart_from_a_fault(monkeypatch, capsys):
    monkeypatch.delenv("SHAPEC_TRACEBACK")
    monkeypatch.setattr("shapec.commands.check.load_schemas", lambda *_: {}["key"])
    assert cli.main(["check", "t.yaml"]) == 70
    assert capsys.readouterr().err.startswith("shapec: error: internal error: KeyError")


@pytest.mark.parametrize(
    ("line", "unused"),
    [
        ("--version", "yaml jinja2 shapec.check"),
        ("check loco_ops.yaml", "jinja2 difflib dataclasses"),
        ("generate loco_ops.yaml -o out --list-outputs", "jinja2"),
        ("generate loco_ops.yaml -o out", "difflib shapec.diff shapec.importers shapec.report"),
    ],
)
def test_a_command_imports_only_what_it_uses(line, unused, tmp_path):
    env = {"PYTHONPROFILEIMPORTTIME": 1}
    rows = shapec(*line.split(), cwd=tmp_path, env=env, check=True).stderr.splitlines()
    imported = {row.rpartition("|")[2].strip() for row in rows}
    assert "shapec.cli" in imported
    if "_colorize" in imported:  # by argparse, from Python 3.14
        imported.discard("dataclasses")
    assert not imported & set(unused.split())
