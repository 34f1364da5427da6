"""Quick forms of the searches for a 500 that `make stress` runs at length."""

import pytest

from engine.rules.decks import Reward
from tests.benchmarks import bad_input, limits

pytestmark = pytest.mark.slow


def test_no_spoilt_command_fails(tmp_path):
    table = bad_input.meddle(tmp_path, tries=1, stages=(), at_the_end=False)
    assert table.faults == {}
    assert table.seen["requests"] > 300


def test_no_spoilt_link_or_form_fails(tmp_path):
    table = bad_input.Meddler(tmp_path, tries=0, stages=["pause_round"], most_fields=1)
    table.tried = set(bad_input.COMMANDS) - table.stages
    bad_input.play_every_verb(table)
    assert table.faults == {}
    assert table.seen["requests"] > 300


def test_the_search_finds_a_planted_fault(tmp_path, monkeypatch):
    def check(self, state, meta):
        assert self.reason == "A false trail"

    monkeypatch.setattr(Reward, "check", check)
    table = bad_input.Meddler(tmp_path, tries=5, stages=())
    table.tried = set(bad_input.COMMANDS) - {"reward"}
    assert len(bad_input.play_every_verb(table).faults) == 1


def test_the_api_keeps_to_its_openapi_document(tmp_path):
    done = bad_input.schemathesis(tmp_path, "master", examples=10, phases="fuzzing")
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("title", ["bytes from a player", "corners of a home"])
def test_a_limit_holds_under_a_cap_on_memory(tmp_path, title):
    limits.try_limit(tmp_path / "camp.game", title)
