import gc
import os
from functools import cache

import pytest
import segno
from flask import Flask

from engine.game import Game
from tests.support.forecasts import made_up, unless_for_a_week, usual_formula
from tests.support.quick_apps import CompiledTemplates, SharedRoutes
from web.app import create_app
from web.jobs.odds_jobs import Job

# Tests read the messages of the programs that they start, whatever the developer's own language.
os.environ["LANGUAGE"] = "en"

Flask.jinja_options = {"bytecode_cache": CompiledTemplates()}
Flask.url_map_class = SharedRoutes
# Seeded games print the same links, and their codes are most of a printed page's time.
segno.make_qr = cache(segno.make_qr)


@pytest.fixture(scope="session", autouse=True)
def _deals_wait_for_no_forecast():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("engine.advice.for_the_deal.forecast", made_up)
        patch.setattr("engine.advice.for_the_deal.best_formula", usual_formula)
        patch.setattr("web.jobs.forecast_runs.work_apart", unless_for_a_week)
        patch.setattr("web.jobs.race_advice.work_apart", lambda work, *given: work(*given))
        yield


@pytest.fixture(autouse=True)
def _odds_stay_quick(request, monkeypatch):
    """Unless a test is marked `refines`. So no page depends on how fast a thread ran."""

    def settled_at_once(job):
        job.settled.set()
        return answer_quickly(job)

    answer_quickly = Job.answer_quickly
    if not request.node.get_closest_marker("refines"):
        monkeypatch.setattr(Job, "answer_quickly", settled_at_once)


def pytest_itemcollected(item):
    if item.path.parent.name == "browser":
        item.add_marker("browser")


def pytest_collection_finish():
    # This imports the pages, which would otherwise keep whatever their first test had patched.
    create_app(Game.open())
    # Every full collection would walk all the modules and tests again.
    gc.freeze()
    gc.set_threshold(20_000)
