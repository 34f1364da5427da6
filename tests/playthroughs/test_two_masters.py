"""What a preview says is what happens. `python -m tests.benchmarks.two_masters` plays far more."""

from collections import Counter

import pytest

from tests.support.two_masters import TwoMasters

pytestmark = pytest.mark.slow

STEPS = 130


def test_two_masters_get_what_their_pages_said():
    seen = sum((TwoMasters(seed).play(STEPS) for seed in (0, 1)), Counter())
    wanted = {
        "previews that came true": 10,
        "refused as stale": 3,
        "leaps asked about": 1,
        "done: correction": 1,
        "done: void": 1,
        "done: take back": 1,
    }
    assert {what: seen[what] for what, least in wanted.items() if seen[what] < least} == {}


@pytest.mark.parametrize(
    ("broken", "forms", "complaint"),
    [
        ("web.http.form_checks.check_preview", ["verdict", "void in ledger"], "preview of a"),
        ("engine.views.master.differences._of_decks", ["verdict", "correction"], "preview of a"),
        ("web.http.form_checks.check_grounds", ["home"], "old facts"),
        ("engine.clock.WallClock.jumped_from", ["verdict"], "not asked about"),
    ],
)
def test_a_planted_fault_is_caught(monkeypatch, broken, forms, complaint):
    monkeypatch.setattr(broken, lambda *_arguments, **_named: ())
    with pytest.raises(AssertionError, match=complaint):
        [TwoMasters(seed, forms).play(STEPS) for seed in range(1, 10)]
