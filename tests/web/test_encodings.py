"""A master may name a file's encoding, on the preview or on the command line."""

import json
import re
from io import BytesIO

import pytest

from tests.support.site import Site
from tests.support.table import EVE, SET_UP, Table
from tests.support.terminal import greatgame

OLD_MAC = "Имя;Широта;Долгота\rЁлкина Майя;56,641;38,215".encode("mac-cyrillic")


@pytest.mark.slow
def test_the_preview_reads_and_loads_in_the_named_encoding():
    site = Site(Table(lines=SET_UP[:1]))
    master = site.client("master")
    address = master.post("/master/files", data={"file": (BytesIO(OLD_MAC), "a.csv")}).location
    assert "name its encoding" in master.get(address).text
    assert "“koi9” is not known" in master.get(address, query_string={"encoding": "koi9"}).text
    shown = master.get(address, query_string={"encoding": "mac-cyrillic"}).text
    fields = dict(re.findall(r'"hidden" name="(digest|encoding)" value="(.*?)"', shown))
    assert master.post(address, data=fields).status_code == 303
    assert site.table.state.named("Ёлкина Майя")


@pytest.mark.parametrize("command", ["locate", "odds"])
def test_homes_and_a_plan_each_have_their_own_encoding(tmp_path, command):
    homes, plan = tmp_path / "homes.csv", tmp_path / "plan.csv"
    homes.write_text("Имя,Дом\nЁлкина Майя,Чайка", encoding="mac-cyrillic")
    plan.write_text("name,kind,lat,lon\nЧайка,building,56.641,38.215", encoding="iso8859-5")
    flags = "--encoding", "mac-cyrillic", "--camp", plan, "--camp-encoding", "iso8859-5", "--json"
    found = json.loads(greatgame(command, homes, *flags).stdout)
    assert "Ёлкина Майя" in (found.get("people") or found["homes"][0].values())


def test_load_takes_an_encoding(tmp_path):
    Table(tmp_path / "a.game", lines=SET_UP[:1]).game.close()
    (tmp_path / "a.csv").write_bytes(OLD_MAC)
    files = tmp_path / "a.game", tmp_path / "a.csv"
    loaded = greatgame("load", *files, "--encoding", "mac-cyrillic", "--now", EVE)
    assert "Ёлкина Майя" in loaded.stdout
