"""docs/rules.md, the clauses and the tests keep up with each other."""

import json
import re

import pytest

from engine.actions.fields import fields_of
from engine.journal.registry import COMMANDS
from engine.model.clauses import CLAUSES
from engine.rules.setup import CreateGame
from tests.support.paths import ROOT

TESTS = ROOT / "tests"
RULES = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")


def test_every_clause_has_a_test_named_for_it():
    code = "\n".join(path.read_text(encoding="utf-8") for path in TESTS.rglob("test_*.py"))
    named = re.findall(r"^def test_(\d(?:_\d)?)_\D", code, re.MULTILINE)
    assert {number.replace("_", ".") for number in named} == set(CLAUSES)


def test_every_clause_is_documented_in_order():
    assert re.findall(r"^\| ([\d.]+) \|", RULES, re.MULTILINE) == list(CLAUSES)


@pytest.mark.parametrize("setting", fields_of(CreateGame), ids=lambda field: field.name)
def test_every_setting_is_documented_with_its_default_and_its_command(setting):
    row = re.search(rf"^\| `{setting.name}` \| (.+?) \|.+\| `(\w+)` \|$", RULES, re.MULTILINE)
    assert row
    assert row[1] == (
        "required" if setting.required else f"`{json.dumps(setting.default)}`".replace('"', "")
    )
    assert setting.name in [field.name for field in fields_of(COMMANDS[row[2]])]
