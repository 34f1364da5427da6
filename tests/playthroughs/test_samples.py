"""The sample scripts end as their expected files say."""

import json

import msgspec
import pytest

from engine.importing.script import play
from tests.support.paths import SAMPLES
from tests.support.table import Table


def assert_holds(found, expected):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(found[key], value)
    else:
        # Seven decimals of a degree are about a centimetre.
        assert found == (pytest.approx(expected, abs=5e-7) if type(expected) is float else expected)


@pytest.mark.parametrize("name", ["main-job", "week"])
def test_a_sample_replays_as_expected(name):
    expected = json.loads((SAMPLES / f"{name}.expected.json").read_text(encoding="utf-8"))
    table = Table(lines=[])
    answers = play(table.game, (SAMPLES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines())
    assert {str(it.line): it.code for it in answers if not it.ok} == expected["refused"]
    assert_holds(msgspec.to_builtins(table.summary), expected["game"])
