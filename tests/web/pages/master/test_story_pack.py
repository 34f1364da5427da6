"""The story pack's pages, the briefings and the envelopes."""

import re
from html import unescape
from io import BytesIO

import pytest
from msgspec.structs import replace

from engine.model.story_pack import PackArtifact, PackIncident, built_in_pack
from engine.views.master.forecast import scenario
from tests.support.forecasts import made_up
from tests.support.forms import Page
from tests.support.rite import opened
from tests.support.site import Site
from tests.support.table import MIDWEEK, Table
from web.jobs.forecast_runs import ForecastRun

PACK = built_in_pack("en", daily=False)
MARKED = {
    "premise": "<i>Premise</i>",
    "briefings": {it: f"Only-{it}" for it in ("openers", "closers", "caster", "calculator")},
}


@pytest.fixture
def site():
    return Site(Table(withhold_secrets=True))


def page(site, path):
    return Page.at(site.client("master"), path)


def part_form(site, part):
    forms = page(site, "/master/pack").forms.values()
    return next(form for form in forms if form.fields.get("part") == part)


def envelope(site, name):
    html = site.page("master", f"/master/print?only=envelopes&who={site.table.viewer(name).id}")
    return html[html.index('<article class="sheet" tabindex="0">') :]


@pytest.mark.slow
def test_the_checklist_counts_what_is_dealt_and_offers_a_deal_while_any_is_lacking(site):
    checklist = page(site, "/master/setup")
    assert "Starting ingredients: 0 of 6" in checklist.html
    assert "dealing first makes the forecast" in checklist.html
    assert checklist.form("deal_story").send()["ok"]
    html = site.page("master", "/master/setup")
    assert 'class="card done" id="step-story"' in html
    assert "/do/deal_story" not in html
    site.table.do("master", "add_double", pair="A", name="Pike", role="caster")
    assert "Weaknesses: 12 of 13" in site.page("master", "/master/setup")


def test_a_finished_forecast_gives_its_charges_to_the_deal(site):
    made_for = scenario(site.table.moment)
    result = made_up(made_for)
    result = replace(result, recommended=replace(result.recommended, charges=9))
    site.app.services.forecasts.latest = ForecastRun(made_for, result=result)
    page(site, "/master/setup").form("deal_story").send()
    assert site.table.view("Owl").caster.artifacts[0].charges == 9


def test_masters_are_warned_of_a_short_pack_before_the_deal(site):
    assert "too few weaknesses" not in site.page("master", "/master/setup")
    site.table.do("master", "set_story_pack", pack={"weaknesses": PACK.weaknesses[:11]})
    assert "too few weaknesses" in site.page("master", "/master/setup")


def test_every_part_saved_untouched_leaves_the_pack_as_it_was(site):
    site.table.do("master", "set_story_pack")
    forms = [it for it in page(site, "/master/pack").forms.values() if "part" in it.fields]
    assert [form.send()["ok"] for form in forms] == [True] * 8
    assert site.table.state.story_pack == PACK


@pytest.mark.slow
def test_items_are_changed_removed_and_added(site):
    part_form(site, "artifacts").send(
        **{"name-0": "", "text-0": "", "name-20": "Peg", "text-20": "Ask."}
    )
    added = {"text-12": "Wind", "effect-12": "take_cards", "cards-12": "4"}
    part_form(site, "incidents").send(**added)
    part_form(site, "weaknesses").send(text="A bow\r\n\r\nA wink")
    assert site.table.state.story_pack == replace(
        PACK,
        artifacts=(*PACK.artifacts[1:], PackArtifact("Peg", "Ask.")),
        incidents=(*PACK.incidents, PackIncident("Wind", "take_cards", 4)),
        weaknesses=("A bow", "A wink"),
    )


def test_of_two_masters_who_edit_one_part_the_second_is_told(site):
    first, second = (part_form(site, "premise") for _master in range(2))
    assert first.send(text="Mine")["ok"]
    assert second.send(text="No, mine")["code"] == "stale"


@pytest.mark.slow
def test_every_dealt_thing_can_be_redrawn_from_its_pairs_page(site):
    table = site.table.do("master", "deal_story")

    def held():
        own = table.view("Owl")
        things = (*own.caster.artifacts, *own.caster.ingredients)
        return {own.weakness, table.view("Fox").weakness, *(it.name for it in things)}

    forms = page(site, "/master/pack").follow("Change or redraw").forms
    redraws = [
        form
        for name, form in forms.items()
        if name.startswith(("redraw_", "change_")) and "to" not in form.fields
    ]
    assert len(redraws) == 5
    for form in redraws:
        before = held()
        assert form.send()["ok"]
        assert len(held() - before) == 1


@pytest.mark.slow
def test_a_downloaded_pack_is_previewed_and_loaded_into_another_game(site):
    site.table.do("master", "set_story_pack", language="ru", pack=MARKED)
    book = site.client("master").get("/master/pack/workbook").data
    other = Site(Table())
    client = other.client("master")
    reply = client.post("/master/pack/workbook", data={"file": (BytesIO(book), "pack.xlsx")})
    assert other.table.state.story_pack is None
    assert Page(client, reply.text).form("set_story_pack").send()["ok"]
    assert other.table.state.story_pack == site.table.state.story_pack


@pytest.mark.parametrize(
    ("content", "told"),
    [(b"PK\x03\x04broken", "damaged"), (b"Weakness\n" + b"x" * 200, "more than 110 letters")],
)
def test_a_bad_file_is_refused_with_its_cause(site, content, told):
    data = {"file": (BytesIO(content), "pack.csv")}
    reply = site.client("master").post("/master/pack/workbook", data=data)
    assert (reply.status_code, told in reply.text) == (400, True)


def test_the_console_offers_the_packs_incidents():
    table = opened().do("master", "set_story_pack").do("master", "start_round")
    table.do("master", "cause_incident", text=PACK.incidents[-1].text)
    html = Site(table).page("master", "/master/rite")
    assert [unescape(it) for it in re.findall('data-text="([^"]*)', html)] == [
        it.text for it in PACK.incidents
    ]
    assert html.count(">✓ The shadows") == 1


@pytest.mark.parametrize("read", [envelope, lambda site, name: site.page(name, "/briefing")])
def test_2_a_briefing_holds_only_what_its_team_and_craft_may_know(site, read):
    table = site.table.do("master", "set_story_pack", pack=MARKED).at(MIDWEEK)
    table.do("master", "add_double", pair="A", name="Pike", role="caster")
    table.do("master", "add_double", pair="A", name="Carp", role="calculator")
    table.do("master", "deal_story")
    (artifact,) = table.view("Owl").caster.artifacts
    texts = {it: f"Only-{it}" for it in MARKED["briefings"]} | {
        "premise": MARKED["premise"],
        "ending": "have won",
        "artifact": artifact.name,
        "ritual": artifact.effect,
        "power": "2 cards",
        "formula": table.state.settings.chosen_formula.in_words(table.state.camp),
    }

    def shown(name):
        html = read(site, name)
        assert "<i>Premise" not in html
        assert table.view(name).weakness in unescape(html)
        return {key for key, text in texts.items() if text in unescape(html)}

    assert shown("Owl") == {"premise", "openers", "caster", "artifact", "ritual", "power"}
    assert shown("Fox") == {"premise", "openers", "calculator", "formula"}
    assert shown("Ёжик") == {"premise", "closers", "calculator", "formula"}
    assert (shown("Pike"), shown("Carp")) == ({"artifact"}, set())
    table.do("master", "initiate", name="Pike")
    assert shown("Pike") == shown("Owl")


@pytest.mark.slow
def test_envelopes_come_by_name_under_headings_that_differ_in_nothing_else(site):
    site.table.do("master", "deal_story").do("master", "sentence", name="Hare", reason="Told")
    html = site.page("master", "/master/print?only=envelopes").partition(
        '<article class="sheet" tabindex="0">'
    )[2]
    covers = re.findall(r'<section class="envelope">(.*?)<b>(.*?)</b>(.*?)</header>', html, re.S)
    names = [name for _before, name, _after in covers]
    assert (len(names), names) == (11, [*sorted(names)[:9], "Ёжик", "Сова"])
    assert len({(before, after) for before, _name, after in covers}) == 1
    assert "team-" not in html


def test_the_team_is_named_only_within_its_text_unless_that_does_not_name_it(site):
    site.table.do("master", "set_story_pack", pack={"briefings": {"closers": "Sew it."}})
    assert "<dd>caster</dd>" in envelope(site, "Owl")
    assert "<dd>caster, Closers</dd>" in envelope(site, "Raven")
