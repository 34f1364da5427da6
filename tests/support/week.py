"""The daily week for tests: the usual table, dealt, on the Game's first morning."""

from tests.support.table import Table


def day(number, hour="12:00"):
    """The Game's first day is 1, and the Place freezes as day 6 begins."""
    return f"2003-06-{22 + number}T{hour}"


def daily(**settings):
    table = Table(daily_questions=3, **settings).do("master", "set_formula", formula="remainder")
    return table.do("master", "deal_story", language="en").at(day(1))


def signed(table, *days, player="Owl"):
    for number in days:
        table.at(day(number)).do(player, "give_sign")
    return table


def asks(table, question, about=None, caster="Owl", **fields):
    """The fact that the asker then sees."""
    table.do(caster, "perform_ritual", question=question, about=about, **fields)
    return table.view(caster).facts[-1]


def left(table, player="Owl"):
    questions = table.view(player).questions
    return questions.people, questions.cache, questions.building_count


def clued(table, caster="Owl"):
    """Take a clue, and give the cache that it leads to."""
    asks(table, "cache", caster=caster)
    fact = table.state.pair_of(table.viewer(caster).id).facts[-1]
    return table.state.caches.get(fact.finding.cache)
