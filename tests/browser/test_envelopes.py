"""From an empty game to printed envelopes, and the pack's incidents at the Rite."""

import pypdfium2
from playwright.sync_api import expect

from engine.model.story_pack import built_in_pack
from tests.support.browser import LAPTOP
from tests.support.dormitories import CASTER, DORMITORIES
from tests.support.driving import go, send, unfold
from tests.support.forecasts import made_up
from tests.support.rite import opened
from tests.support.table import Table
from web.jobs.forecast_runs import ForecastRuns

TYPING = """() => addEventListener("input", ({ target }) => {
    if (target.matches("textarea") || target.type === "text") console.info("typed");
}, true)"""


def printed_pages(page):
    pdf = pypdfium2.PdfDocument(page.pdf(format="A4"))
    texts = [" ".join(it.get_textpage().get_text_bounded().split()) for it in pdf]
    pdf.close()
    return texts


def test_the_dormitories_go_from_an_empty_game_to_envelopes_with_nothing_typed(serve, monkeypatch):
    monkeypatch.setattr("web.pages.master.forecast.ForecastRuns", lambda: ForecastRuns(made_up))
    table, typed = Table(lines=[]), []
    page = serve(table.game).open(table.token("master"), LAPTOP, timezone_id="Europe/Moscow")
    page.add_init_script(f"({TYPING})()")
    page.on("console", lambda message: typed.extend([page.url] * (message.text == "typed")))
    page.reload()
    send(page, "create_game", starts="2003-06-23T00:00")
    for step, file in (("plan", "plan.geojson"), ("people", "list.xlsx"), ("pairs", "pairs.xlsx")):
        page.locator(f"#step-{step} a[href*='/files']").click()
        page.get_by_label("File", exact=True).set_input_files(DORMITORIES / file)
        page.get_by_role("button", name="Preview").click()
        if step == "people":
            building = page.get_by_role("group", name="Корпус 1")
            building.get_by_label("Numbers start from").select_option("east")
            expect(page.locator("form[aria-busy]")).to_have_count(0)
        page.get_by_role("button", name="Load into the game").click()
        page.wait_for_url("**/master/setup")
    home = table.view(CASTER).home
    assert (home.room, round(table.state.camp.to_grid(home.point)[0])) == ("101", 185)
    go(page, "Open the forecast")
    page.get_by_role("button", name="Make the forecast").click()
    page.get_by_role("button", name="Apply the formula and charges").click()
    expect(page.locator("#recommended .tag")).to_have_text("in force")
    go(page, "Set-up")
    send(page, "deal_story")
    expect(page.locator("#step-story")).to_contain_class("done")
    go(page, "Print the envelopes")
    pages = printed_pages(page)

    names = [cover.removesuffix(" Personal. Open it when you are alone.") for cover in pages[::2]]
    assert sorted(names) == sorted(table.state.names[who] for who in table.state.players)
    for name, inside in zip(names, pages[1::2], strict=True):
        assert table.view(name).weakness in inside
    (artifact,) = table.view(CASTER).caster.artifacts
    assert f"{artifact.name} 3 charges" in pages[2 * names.index(CASTER) + 1]
    assert typed == []


def test_the_longest_briefing_keeps_to_its_page_and_takes_the_same_room_for_both_teams(serve):
    long = "Шов " * 498
    briefings = {"openers": f"{long}Конец", "closers": "Short.", "calculator": long}
    table = Table().do("master", "set_story_pack", pack={"premise": long, "briefings": briefings})
    served = serve(table.game)
    page = served.open(table.token("master"), LAPTOP)
    page.goto(f"{served.url}/master/envelopes")
    pages = printed_pages(page)
    assert len(pages) == 24
    assert all("type the code" in inside for inside in pages[1::2])
    tops = page.locator(".inside", has_text="Formula").evaluate_all(
        "all => all.map(it => it.querySelector('.facts').offsetTop)"
    )
    assert (len(tops), len(set(tops))) == (6, 1)


def test_an_incident_is_picked_from_the_pack(serve):
    table = opened().do("master", "set_story_pack").do("master", "start_round")
    page = serve(table.game).open(table.token("master"), LAPTOP)
    go(page, "Rite")
    unfold(page, "Cause an incident")
    page.get_by_label("From the story pack").select_option("5")
    send(page, "cause_incident", team="closers")
    text = built_in_pack("en").incidents[4].text
    assert table.sentence == f"An incident: {text} Closers: cards taken away, 2."
