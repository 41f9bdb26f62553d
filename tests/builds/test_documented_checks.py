"""The CI step and the pre-commit hook of docs/reviewing.md stop what is stale."""

import os
import re

import pytest
from trees import edit

from support import ROOT, run, write_files

pytestmark = pytest.mark.usefixtures("_on_path")

PAGE = (ROOT / "docs/reviewing.md").read_text("utf-8")
GENERATE = "shapec generate ops.yaml -o generated"


def script_with(words):
    return next(text for text in re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL) if words in text)


@pytest.fixture
def sh(tmp_path):
    """Runs a line in a project whose generated C is fresh."""

    def in_project(line, *, check=True):
        env = {"GIT_CONFIG_GLOBAL": os.devnull}
        return run("sh", "-ec", line, cwd=tmp_path, env=env, check=check)

    write_files(tmp_path, {"ops.yaml": "types: {pool: {fields: {size: u8}}}\n"})
    in_project(GENERATE)
    return in_project


def test_the_ci_step_fails_with_the_diff(sh, tmp_path):
    step = script_with(f"{GENERATE} --check")
    sh(step)
    edit(tmp_path / "ops.yaml", "u8", "u16")
    result = sh(step, check=False)
    assert result.returncode == 1
    assert "+    uint16_t size;" in result.stdout


def test_the_hook_judges_what_is_staged(sh, tmp_path):
    hook = tmp_path / ".git/hooks/pre-commit"
    sh("git init -q && git config user.name test && git config user.email test@example.com")
    write_files(tmp_path, {hook: script_with("checkout-index")})
    hook.chmod(0o755)
    sh("git add . && git commit -m first")

    edit(tmp_path / "ops.yaml", "u8", "u16")
    sh("git commit --allow-empty -m 'The edit is not staged'")
    refused = sh(f"{GENERATE} && git add ops.yaml && git commit -m stale", check=False)
    assert refused.returncode
    assert "stale in generated" in refused.stderr
    sh("git add generated && git commit -m fresh")
