"""The story's pages and its file."""

import re
from html import unescape

import pytest

from tests.support.rite import claimed, opened, record, won
from tests.support.site import Site
from tests.support.story import PRIVATE, eventful, revealed
from tests.support.table import END, MIDWEEK, SET_UP, Table

STORY = ("/story", "/story/file")
HOSTILE = "</script><img src=x onerror=alert(1)>{{ 7*7 }}"


@pytest.fixture(scope="module")
def site():
    return Site(revealed(eventful(reason=HOSTILE)))


def words(html):
    bare = re.sub(r"<(script|style)\b.*?</\1>|<[^>]+>", " ", html, flags=re.DOTALL)
    return " ".join(unescape(bare).split())


@pytest.mark.slow
def test_masters_preview_it_and_players_get_it_only_once_it_is_revealed():
    site = Site(eventful().at(END))
    as_owl = {"as": site.table.viewer("Owl").id}
    for path in STORY:
        assert site.client("Owl").get(path).status_code == 404
        assert site.client("master").get(path, query_string=as_owl).status_code == 404
    assert "/story" not in site.page("Owl", "/today")
    assert "Reveal the Game to all players" in site.page("master", "/master/story")

    revealed(site.table)
    assert "/story" in site.page("Owl", "/today")
    assert "Reveal the Game to all players" not in site.page("master", "/master/story")
    for path in STORY:
        assert "The Openers won the Rite." in site.page("Heron", path)
        for outsider in ("spectator", "representative", None):
            assert site.client(outsider).get(path).status_code == 404


def test_masters_are_told_why_it_is_too_early_and_that_the_wand_is_unused():
    page = Site(Table().at(MIDWEEK)).page("master", "/master/story")
    assert "The Game is not over, and neither is the Rite." in page
    assert "Reveal the Game to all players" not in page
    assert "The Wand has not been used yet." in Site(won()).page("master", "/master/story")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reader", "path"),
    [("Fox", "/story/file"), ("Owl", "/story/file"), ("master", "/master/story/file")],
)
def test_the_file_holds_nothing_private_and_no_way_in(site, reader, path):
    reply = site.client(reader).get(path)
    assert reply.headers["Content-Disposition"] == "attachment; filename=story-2003-06-23.html"
    links = site.table.game.links.of.values()
    keys = [secret for link in links for secret in (link.token, link.code, link.key)]
    secrets = (PRIVATE, "csrf", "localhost", *keys, *site.table.state.players)
    assert [secret for secret in secrets if secret in reply.text] == []
    markup = re.sub(r"<script>.*?</script>", "", reply.text, flags=re.DOTALL)
    assert set(re.findall(r'(?:href|src|action)="([^"]*)"', markup)) == {"data:,", "#atlas"}


def test_the_page_holds_nothing_private(site):
    assert PRIVATE in site.page("Owl", "/letters")
    assert PRIVATE not in site.page("Owl", "/story") + site.page("Fox", "/story")


@pytest.mark.parametrize("path", STORY)
def test_a_reason_stays_text(site, path):
    page = site.page("Fox", path)
    assert HOSTILE in words(page)
    assert "<img src=x" not in page


@pytest.mark.slow
def test_every_chapter_is_told(site):
    text = words(site.page("Fox", "/story/file"))
    for line in (
        "This copy’s owner: Fox",
        "Heron † caster",
        "Ёжик reports a home: 30 m east, 30 m north.",
        "2 of 10",
        "Did not play Bee",
        "Fox names an opponent: Raven.",
        "The killer: Otter. The means: a silver spoon.",
        "50 m C (Openers) Badger, Moth",
        "These pairs sealed no point: D, E, F.",
        "Burnt for it: Fern",
        site.table.state.rite.rules[2].words(),
        "the Place moved 50 m",
        "The gate swings open.",
    ):
        assert line in text


def masters_win():
    table = record(opened(["Fox"]), "closers", "closers", "closers")
    return table.do("master", "announce_consequences", text="Winter comes.")


def a_team_out():
    table = claimed("Fox", "Ёжик").do("master", "penalise", team="closers", cards=13, reason="Told")
    return record(table.do("master", "open_rite"), "openers", "openers", "closers")


def by_invitation():
    table = claimed().do("master", "sentence", name="Hare", reason="Told everybody")
    return record(table.do("master", "admit", name="Owl").do("master", "open_rite"), "openers")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "lines"),
    [
        (lambda: won("closers"), ["The Closers won the Rite.", "still waits"]),
        (masters_win, ["The masters won the Rite.", "took the empty seat", "Winter comes."]),
        (a_team_out, ["Closers are out of the Game.", "The deck overflows", "Openers won"]),
        (by_invitation, ["nobody won the Rite", "all the same: Owl.", "sentence: Told everybody"]),
        (lambda: opened([]), ["The Rite never took place.", "No pair sealed one.", "waited"]),
        (Table, ["The Rite never took place.", "everybody lived", "it stood still"]),
        (lambda: Table(lines=SET_UP[:1]), ["there was no Place", "Nobody took this side."]),
    ],
    ids=["unused wand", "masters", "out", "unfinished", "cancelled", "never opened", "no Place"],
)
def test_any_ending_makes_a_story(game, lines):
    site = Site(revealed(game().at(END)))
    text = words(site.page("master", "/master/story/file"))
    assert [line for line in lines if line not in text] == []
    assert "Большая Игра" in site.page("master", "/master/story", **{"Accept-Language": "ru"})
