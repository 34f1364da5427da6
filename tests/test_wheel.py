"""The built wheel holds all that the product needs, and works away from the checkout."""

import re
import subprocess
import sys
import urllib.request
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.support.paths import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def test_it_has_every_template_script_and_catalogue(installed):
    def files(root):
        paths = (path for path in root.rglob("*") if path.is_file())
        return {path.relative_to(root): path.read_bytes() for path in paths}

    for folder in ("templates", "static", "translations"):
        assert files(installed / "web" / folder) == files(ROOT / "web" / folder)


def test_its_packages_say_that_they_are_typed(installed):
    assert sorted(path.parent.name for path in installed.glob("*/py.typed")) == [
        "engine",
        "geo",
        "greatgame",
        "web",
    ]


def test_its_demo_is_served_in_russian(installed):
    where = [sys.executable, "-c", "from engine.model.data_folder import DATA; print(DATA)"]
    assert subprocess.check_output(where, cwd=installed, text=True).startswith(str(installed))

    command = [sys.executable, "-m", "web", "demo", "--port", "0"]
    with subprocess.Popen(command, cwd=installed, stdout=subprocess.PIPE, encoding="utf-8") as demo:
        try:
            address, token = re.search(r"(http://\S+)/k/(\S+)", demo.stdout.readline()).groups()
            headers = {"Authorization": f"Bearer {token}", "Accept-Language": "ru"}
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(urllib.request.Request(address, headers=headers), timeout=60) as reply:
                page = reply.read().decode()
        finally:
            demo.terminate()
    assert "Истинные Числа" in page
    assert "Тихое озеро" in page
