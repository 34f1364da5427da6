"""The daily week's secrets, in two games that differ only in what a pair may not know."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from engine.refusals import Refusal
from tests.support.site import Site
from tests.support.table import SET_UP, Table, grid
from tests.support.week import day

pytestmark = pytest.mark.slow

PAGES = ("/today", "/hunt", "/me", "/claim", "/notebook/counts", "/api/v1/view")
RIVALS = ("Raven", "Badger", "Heron", "Сова", "Wren")


class DailyWorlds:
    """Pair A is the same in both, and so is what its own questions would tell it."""

    def __init__(self, seed):
        self.sites = [Site(Table(lines=SET_UP, daily_questions=3)) for _world in range(2)]
        self.lots = [Random(f"{seed}/{world}") for world in range(2)]
        self.shared("master", "set_formula", formula="remainder")
        self.shared("master", "deal_story", language="en")

    def at(self, time):
        for site in self.sites:
            site.table.at(time)

    def shared(self, by, do, **fields):
        for site in self.sites:
            site.table.game.lots = Random(f"{do} {fields} {site.table.moment.now}")
            site.table.do(by, do, **fields)

    def keep_secrets(self, secrets):
        for site, lots in zip(self.sites, self.lots, strict=True):
            site.table.game.lots = lots
            for by, do, fields in lots.choices(secrets(site.table, lots), k=12):
                with suppress(Refusal):
                    site.table.do(by, do, **fields)

    def assert_same(self, name, pages=PAGES):
        first, second = (site.table for site in self.sites)
        assert first.moment.journal.rows != second.moment.journal.rows
        assert msgspec.to_builtins(first.view(name)) == msgspec.to_builtins(second.view(name))
        for path in pages:
            first, second = (site.page(name, path) for site in self.sites)
            assert first == second, path


def of_others(table, lots):
    rival, listed = lots.choice(RIVALS), [table.state.names[it] for it in table.state.listed]
    code = lots.choice([it.code for it in table.state.caches.values()])
    today = table.view("Owl").week.today
    return [
        *[(it, "give_sign", {}) for it in RIVALS],
        (rival, "perform_ritual", {"question": "plays", "about": lots.choice(listed)}),
        (rival, "perform_ritual", {"question": "weakness", "about": "Owl"}),
        (rival, "perform_ritual", {"question": "building_count", "about": "House 1"}),
        (rival, "perform_ritual", {"question": "cache"}),
        (rival, "report_tag_missing", {"clue": 1}),
        (rival, "note_person", {"name": lots.choice(listed), "wanted": True}),
        (rival, "find_cache", {"code": code}),
        ("master", "mark_sign_unseen", {"pair": lots.choice("BCDEF"), "day": str(today)}),
        ("master", "set_sign", {"day": "2003-06-29", "text": f"Wave {lots.random()}"}),
    ]


@pytest.mark.parametrize("seed", range(2))
def test_other_pairs_signs_questions_and_finds_and_the_signs_to_come_are_not_seen(seed):
    worlds = DailyWorlds(seed)
    worlds.at(day(1))
    worlds.shared("Fox", "give_sign")
    worlds.shared("Owl", "perform_ritual", question="cache")
    for number in (2, 6):
        worlds.at(day(number))
        worlds.keep_secrets(of_others)
        worlds.shared("Owl", "perform_ritual", question="plays", about=RIVALS[number % 5])
        for name in ("Owl", "Fox"):
            worlds.assert_same(name)


def test_a_calculator_is_not_shown_his_casters_clues_or_the_caches_that_masters_move():
    def of_the_hunt(table, lots):
        spot = grid(lots.uniform(150, 250), lots.uniform(20, 40))
        unopened = [it.code for it in table.state.caches.values() if it.day > 0]
        return [("master", "move_cache", {"code": lots.choice(unopened), "where": spot})]

    worlds = DailyWorlds(0)
    worlds.at(day(1))
    worlds.shared("Fox", "give_sign")
    for site, lots in zip(worlds.sites, (Random(1), Random(5)), strict=True):
        site.table.game.lots = lots
        site.table.do("Owl", "perform_ritual", question="cache")
    worlds.keep_secrets(of_the_hunt)
    assert len({site.table.view("Owl").facts[0].answer for site in worlds.sites}) == 2
    worlds.assert_same("Fox")


def test_the_freeze_does_not_tell_whose_an_unlisted_home_is_or_who_has_joined():
    worlds = DailyWorlds(0)
    worlds.at(day(2))
    for site, joiners in zip(worlds.sites, (("Bee", "The cook"), ("Guard", "Carp")), strict=True):
        for name, home in zip(joiners, (grid(200, 20), grid(210, 40)), strict=True):
            site.table.do("master", "add_double", pair="B", name=name, role="caster")
            site.table.do(name, "report_home", home=home)
    worlds.at(day(6))
    assert "210 m east, 40 m north" in worlds.sites[0].table.view("Fox").week.unlisted_homes
    for name in ("Owl", "Fox"):
        worlds.assert_same(name)
