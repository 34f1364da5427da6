"""Printed envelopes, and the pack's incidents at the Rite."""

from engine.model.story_pack import built_in_pack
from tests.support.browser import LAPTOP, printed_pages
from tests.support.driving import go, send, unfold
from tests.support.rite import opened
from tests.support.table import Table


def test_the_longest_briefing_keeps_to_its_page_and_takes_the_same_room_for_both_teams(serve):
    long = "Шов " * 498
    briefings = {"openers": f"{long}Конец", "closers": "Short.", "calculator": long}
    table = Table().do("master", "set_story_pack", pack={"premise": long, "briefings": briefings})
    served = serve(table.game)
    page = served.open(table.token("master"), LAPTOP)
    page.goto(f"{served.url}/master/print?only=tinted")
    pages = printed_pages(page)
    assert len(pages) == 24
    assert all("type the code" in inside for inside in pages[::2])
    assert set(pages[1::2]) == {""}
    tops = page.locator(".envelope", has_text="Formula").evaluate_all(
        "all => all.map(it => it.querySelector('.facts').offsetTop)"
    )
    assert (len(tops), len(set(tops))) == (6, 1)


def test_an_incident_is_picked_from_the_pack(serve):
    table = opened().do("master", "set_story_pack").do("master", "start_round")
    page = serve(table.game).open(table.token("master"), LAPTOP)
    go(page, "Last night")
    unfold(page, "Cause an incident")
    page.get_by_label("From the story pack").select_option("5")
    send(page, "cause_incident", team="closers")
    text = built_in_pack("en").incidents[4].text
    assert table.sentence == f"An incident: {text} Closers: cards taken away, 2."
