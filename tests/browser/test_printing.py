from functools import partial
from io import BytesIO
from math import dist

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from geo.base.names import MAX_NAME_LENGTH
from tests.support.browser import LAPTOP
from tests.support.paths import ROOT
from tests.support.table import Table


def printed(serve, table, path, **options):
    served = serve(table.game)
    page = served.open(table.token("master"), LAPTOP, **options)
    page.goto(f"{served.url}/master/{path}")
    page.emulate_media(media="print")
    return served, page


def test_a_printed_cards_qr_code_signs_its_owner_in(serve):
    table = Table()
    served, page = printed(serve, table, "cards")
    card = page.locator(".pass", has_text="Ёжик").screenshot()
    [code] = zxingcpp.read_barcodes(Image.open(BytesIO(card)))
    phone = served.open()
    phone.goto(code.text)
    expect(phone.locator(".who")).to_have_text("Ёжик")


def test_the_longest_names_leave_room_for_the_code(serve):
    table = Table()
    for name, length in {"Fox": 32, "Owl": MAX_NAME_LENGTH}.items():
        table.do("master", "rename", name=name, to=("Всеволод-Шишов " * 20)[: length - 1] + "а")
    _served, page = printed(serve, table, "cards", locale="ru")
    spilt = "faces => faces.map(face => face.scrollHeight - face.clientHeight)"
    assert set(page.locator(".pass > div").evaluate_all(spilt)) == {0}


def test_only_the_sheet_reaches_the_paper(serve):
    table = Table()
    _served, page = printed(serve, table, f"sheets/players/{table.viewer('Fox').id}")
    expect(page.locator(".sheet h1")).to_have_text("Fox")
    assert page.inner_text("body").strip() == page.inner_text(".sheet").strip()


def test_a_building_is_read_off_the_printed_grid_where_it_stands(serve):
    _served, page = printed(serve, Table(), "sheets/map")
    numbers = page.locator(".sign.is-grid b").get_by_text("200", exact=True)
    far_numbers = page.locator(".sign.is-grid b").get_by_text("100", exact=True)
    name = page.locator(".sign.is-building b", has_text="House 1")
    expect(name).to_be_visible()
    named = middle(name)
    house = min(map(middle, page.locator("path.is-building").all()), key=partial(dist, named))
    read = []
    for axis in (0, 1):
        at_100, at_200 = (middle(it.nth(axis))[axis] for it in (far_numbers, numbers))
        read.append(100 + 100 * (house[axis] - at_100) / (at_200 - at_100))
    assert read == pytest.approx([56, 255], abs=2)


def test_the_teams_symbols_are_printed_by_a_browser_that_drops_backgrounds(serve):
    _served, page = printed(serve, Table(), "print?only=masters")
    page.evaluate(
        """() => {
            const economy = new CSSStyleSheet();
            economy.replaceSync(`*, ::before { background: none !important }
                .team { font-size: 40px; -webkit-text-fill-color: transparent }
                .sign b, .leaflet-overlay-pane, .sign:not(.is-home) { visibility: hidden }`);
            document.adoptedStyleSheets = [economy];
        }"""
    )

    def ink(selector):
        picture = Image.open(BytesIO(page.locator(selector).first.screenshot())).convert("L")
        return sum(picture.histogram()[:160])

    triangle, square = ink(".sheet .team-openers"), ink(".sheet .team-closers")
    assert (triangle, square) == pytest.approx((28 * 28 / 2, 28 * 28), rel=0.15)
    assert min(ink(".sign.is-home.of-openers i"), ink(".sign.is-home.of-closers i")) > 40


def test_colours_that_must_be_printed_are_also_asked_for_as_chrome_did_before_136():
    styles = "".join(it.read_text(encoding="utf-8") for it in ROOT.glob("web/static/*.css"))
    assert styles.count(" print-color-adjust") == styles.count("-webkit-print-color-adjust") > 0


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
