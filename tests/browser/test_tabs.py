"""With 120 listed, late in a busy week, no tab opens longer than three phone screens."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.dormitories import CALCULATOR, CASTER, OPPONENT, late_in_the_week

LETTER = "Мы видели, как кто-то трижды обошёл флагшток. Это считается знаком? " * 2


@pytest.fixture(scope="module")
def table():
    table = late_in_the_week()
    names = [table.state.names[it] for it in table.state.players]
    for number, name in enumerate(names):
        table.do(name, "write_to_masters", text=LETTER).do(name, "accuse", name=f"Некто {number}")
        table.do(name, "claim_place", where={"east_m": 100 + number, "north_m": 150})
        table.do("master", "announce", text=LETTER)
    table.do(CASTER, "report_kill", victim=OPPONENT, method="ложка", where=table.place())
    return table.do("master", "penalise", team="closers", cards=11, reason=LETTER)


@pytest.mark.parametrize(("who", "count"), [("master", 4), (CASTER, 3), (CALCULATOR, 3)])
def test_no_tab_opens_longer_than_three_screens(serve, table, who, count):
    served = serve(table.game)
    page = served.open(table.token(who), PHONE, locale="ru")
    tabs = page.locator("nav.tabs a").evaluate_all("tabs => tabs.map((it) => it.pathname)")
    assert len(tabs) == count
    heights = {}
    for path in [*tabs, *["/master/decks", "/master/journal"] * (who == "master")]:
        page.goto(served.url + path)
        heights[path] = page.evaluate("() => document.documentElement.scrollHeight")
    assert max(heights.values()) <= 3 * PHONE["height"], heights


def test_the_search_unfolds_the_camps_list(serve, table):
    served = serve(table.game)
    page = served.open(table.token("master"), PHONE)
    page.goto(f"{served.url}/master/players")
    found = page.locator("[data-person]:visible")
    expect(found).to_have_count(20)
    page.get_by_label("Name or house").fill("орлова мария")
    expect(found).to_contain_text(["Орлова Мария Маратовна"])
    page.get_by_label("Name or house").fill("")
    expect(found).to_have_count(20)
