"""What a phone says after the game has gone back to a backup."""

import pytest
from playwright.sync_api import expect

from engine.storage.restoring import restore
from tests.support.table import FINAL, MIDWEEK, Table
from web.app import create_app

pytestmark = pytest.mark.browser


def test_only_a_phone_that_showed_a_later_game_says_so(serve, tmp_path):
    table = Table().at(MIDWEEK)
    (tmp_path / "backup.game").write_bytes(table.game.backup())
    served = serve(table.at(FINAL).game)
    phone = served.open(table.token("Owl"))
    expect(phone.locator("#went-back")).to_have_count(0)
    served.stop()

    restore(tmp_path / "backup.game", tmp_path / "camp.game")
    with Table(tmp_path / "camp.game", lines=[]).at(FINAL).game as restored:
        served.start(create_app(restored))
        expect(phone.locator("#seen-later")).to_be_visible()
        phone.reload()
        expect(phone.locator("#seen-later")).to_be_visible()
        another = served.open(table.token("Fox"))
        expect(another.locator("#went-back")).to_be_visible()
        expect(another.locator("#seen-later")).to_be_hidden()
