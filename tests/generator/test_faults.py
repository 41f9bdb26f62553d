"""Each schema in tests/faults/ has one fault, and gets exactly the message beside it."""

import pytest

from faults.refresh import FOLDER, cases, message

CASES = cases()


@pytest.mark.parametrize("name", CASES)
def test_one_fault_gets_its_message_once(name, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    said = message(CASES[name])
    assert said == (FOLDER / f"{name}.err").read_text(encoding="utf-8"), "see `make faults`"
    assert said.count(": error: ") == 1
    assert not said.startswith("exit status")


def test_no_message_outlives_its_schema():
    assert {path.stem for path in FOLDER.glob("*.err")} == set(CASES)
