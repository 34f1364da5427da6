import gc
import os
from functools import cache

import pytest
from flask import Flask
from jinja2 import BytecodeCache
from werkzeug.routing import Rule

from tests.support.forecasts import made_up

# Tests read the messages of the programs that they start, whatever the developer's own language.
os.environ["LANGUAGE"] = "en"


class CompiledTemplates(BytecodeCache):
    """Shared by every test's application, which would spend most of its time compiling them."""

    def __init__(self):
        self.compiled = {}

    def load_bytecode(self, bucket):
        bucket.code = self.compiled.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.compiled[bucket.key, bucket.checksum] = bucket.code


Flask.jinja_options = {"bytecode_cache": CompiledTemplates()}


@pytest.fixture(scope="session", autouse=True)
def _deals_wait_for_no_forecast():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("engine.advice.charges.forecast", made_up)
        yield


def compiled_when_used(rule, append_unknown=True, compile_now=Rule._compile_builder):
    """Werkzeug compiles two functions for each route, which is most of making an application."""
    compiled = cache(lambda: compile_now(rule, append_unknown))
    return lambda *arguments, **values: compiled()(*arguments, **values)


Rule._compile_builder = compiled_when_used


def pytest_itemcollected(item):
    if item.path.parent.name == "browser":
        item.add_marker("browser")


def pytest_collection_finish():
    # Every full collection would walk all the modules and tests again.
    gc.freeze()
    gc.set_threshold(20_000)
