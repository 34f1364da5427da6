"""The bar of the demo and of a rehearsal, where only a browser shows it."""

import pypdfium2
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.chromium import serious_findings
from web.demo.seats import seats
from web.demo.site import demo_app, rehearsal_app
from web.demo.week import midweek

# Each part of the bar that a finger would reach at its middle, and that is whole on the screen.
IN_SIGHT = """() => [...document.querySelectorAll("#hints button, #hint")].map((it) => {
    const box = it.getBoundingClientRect();
    const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return it.contains(hit) && box.top >= 0 && box.right <= innerWidth;
})"""


def test_on_a_phone_hints_stay_in_sight_and_names_are_in_the_visitors_language(serve):
    with midweek() as game:
        page = serve(app=demo_app(game)).open(seats(game)["caster"].link.token, PHONE, locale="ru")
        expect(page.locator(".who")).to_have_text("Глеб")
        page.click("#hint a")
        page.wait_for_url("**/today")
        page.evaluate("() => scrollTo(0, 400)")
        assert page.evaluate(IN_SIGHT) == [True] * 6
        page.click("#hints [value=wand]")
        expect(page.locator("#hint")).to_contain_text("Направьте Жезл")


def test_a_rehearsal_is_marked_on_the_screen_and_on_every_printed_page(serve):
    with midweek() as game:
        served = serve(app=rehearsal_app(game))
        page = served.open(seats(game)["master"].link.token, PHONE)
        page.goto(f"{served.url}/master/cards")
        expect(page.locator("#rehearsal")).to_be_in_viewport()
        assert serious_findings(page) == []
        printed = [it.get_textpage().get_text_range() for it in pypdfium2.PdfDocument(page.pdf())]
        assert len(printed) > 1
        assert all("REHEARSAL" in text and "Skip to" not in text for text in printed)
