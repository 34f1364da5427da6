from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from engine.views.player.odds import Question
from geo.camp import NO_CAMP
from geo.formulas import Formula
from geo.odds import Hunch
from tests.support.ground import scattered
from web.jobs.odds_jobs import OddsJobs

pytestmark = pytest.mark.refines


def question(in_doubt, kind=Question):
    return kind(tuple(Hunch(home, 0.5) for home in scattered(in_doubt)), Formula(), NO_CAMP, 15)


def refined(job):
    assert job.settled.wait(30)
    return job.odds


def test_a_small_notebook_is_final_at_once():
    jobs = OddsJobs()
    job = jobs.ask("Fox", question(8))
    assert (job.odds.lists, job.odds.exact, jobs.is_refining("Fox")) == (2**8, True, False)


@pytest.mark.slow
def test_a_quick_answer_is_refined_unless_a_newer_question_comes():
    begun, go_on = Event(), Event()

    class Slow(Question, frozen=True):
        def answer(self, *progress, quick=False):
            if not quick:
                begun.set()
                assert go_on.wait(30)
            return super().answer(*progress, quick=quick)

    jobs = OddsJobs(settle_s=0)
    slow = jobs.ask("Fox", question(16, Slow))
    assert begun.wait(30)
    assert jobs.ask("Fox", question(16, Slow)) is slow
    newer = jobs.ask("Fox", question(15))
    assert not newer.odds.exact
    assert (jobs.is_refining("Fox"), jobs.is_refining("Lynx")) == (True, False)
    go_on.set()
    assert (refined(newer).lists, newer.odds.exact) == (2**15, True)
    assert not slow.odds.exact


def test_a_run_of_taps_starts_no_refining():
    asked = []

    class Counted(Question, frozen=True):
        def answer(self, *progress, quick=False):
            asked.append((len(self.hunches), quick))
            return super().answer(*progress, quick=quick)

    jobs = OddsJobs(settle_s=600)
    for in_doubt in (14, 15, 3):
        jobs.ask("Fox", question(in_doubt, Counted))
    jobs._worker.shutdown()
    assert asked == [(14, True), (15, True), (3, True)]


def test_the_quick_answer_stays_if_refining_fails(caplog):
    class Failing(Question, frozen=True):
        def answer(self, *progress, quick=False):
            if not quick:
                raise MemoryError
            return super().answer(quick=True)

    assert not refined(OddsJobs(settle_s=0).ask("Fox", question(14, Failing))).exact
    assert "could not be refined" in caplog.text


@pytest.mark.slow
def test_one_readers_requests_share_an_answer_and_two_readers_do_not():
    answers = []

    class Counted(Question, frozen=True):
        def answer(self, *progress, quick=False):
            answers.append(quick)
            return super().answer(*progress, quick=quick)

    asked, jobs = question(9, Counted), OddsJobs()
    with ThreadPoolExecutor() as phones:
        fox, again, lynx = phones.map(lambda who: jobs.ask(who, asked), ["Fox", "Fox", "Lynx"])
    assert fox is again is not lynx
    assert answers == [True, True]
    assert fox.odds == lynx.odds == asked.answer()
    assert fox.odds.lists == 2**9
