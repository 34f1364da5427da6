"""A daily week with the Wand's marks, from its deal to the winners' Wand."""

from tests.support.rite import record
from tests.support.table import FINAL, LAST_NIGHT
from tests.support.week import daily

HALL = "House 1"
HOUR = "2003-06-29T21:00"


def marked(**settings):
    return daily(wand_marks=True, **settings)


def find(table, player, *numbers):
    for cache in table.view("master").caches:
        if cache.number in numbers:
            table.do(player, "find_cache", code=cache.code)
    return table


def gathering(table, claimants=("Fox", "Ёжик")):
    """The Final Game's first morning, with these pairs right and the gathering called."""
    table.at(FINAL).do("master", "call_rite", time=HOUR, building=HALL)
    for name in claimants:
        table.do(name, "claim_place", where=table.place())
    return table


def at_the_wand(table, claimants=("Fox", "Ёжик")):
    """The Openers have won."""
    gathering(table, claimants).at(LAST_NIGHT).do("master", "open_rite")
    return record(table, "openers", "openers").do("master", "end_rite")


def to_mark(table):
    """The metres east and north that bring the Place to the Openers' mark."""
    both = zip(table.view("Owl").caster.mark, table.summary.true_numbers, strict=True)
    return tuple(mark - number for mark, number in both)
