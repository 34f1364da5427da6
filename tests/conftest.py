import gc
import os

import pytest
from flask import Flask

from tests.support.forecasts import made_up
from tests.support.quick_apps import CompiledTemplates, SharedRoutes

# Tests read the messages of the programs that they start, whatever the developer's own language.
os.environ["LANGUAGE"] = "en"

Flask.jinja_options = {"bytecode_cache": CompiledTemplates()}
Flask.url_map_class = SharedRoutes


@pytest.fixture(scope="session", autouse=True)
def _deals_wait_for_no_forecast():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("engine.advice.charges.forecast", made_up)
        yield


def pytest_itemcollected(item):
    if item.path.parent.name == "browser":
        item.add_marker("browser")


def pytest_collection_finish():
    # Every full collection would walk all the modules and tests again.
    gc.freeze()
    gc.set_threshold(20_000)
