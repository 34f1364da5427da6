"""Rituals for tests. At an `equipped` table, Owl has a bell that answers everything."""

from engine.model.evidence import QUESTION_TITLES
from tests.support.table import MIDWEEK, Table

ALL_QUESTIONS = list(QUESTION_TITLES)


def equipped(charges=99, **settings):
    bell = {"pair": "A", "artifact": "Bell", "answers": ALL_QUESTIONS, "charges": charges}
    return Table(**settings).at(MIDWEEK).do("master", "grant_artifact", **bell)


def ritual(table, question, about=None, **fields):
    """Ask, and give the id of what then waits."""
    sent = {"artifact": "Bell", "account": "Rang it", "question": question, "about": about}
    return table.do("Owl", "perform_ritual", **sent, **fields).last


def ask(table, question, about=None):
    return table.do("master", "approve", action=ritual(table, question, about))


def answer(table, question, about=None):
    return ask(table, question, about).view("Owl").facts[-1].answer


def charges(table, caster="Owl"):
    return {it.name: it.charges for it in table.view(caster).caster.artifacts}


def news(table, name):
    return [it.text for it in table.view(name).news]


def divine(table, question, about=None, caster="Owl"):
    """The caster is given a charge and asks, and a master approves."""
    pair = table.state.pair_of(table.viewer(caster).id).name
    table.do("master", "grant_artifact", pair=pair, artifact="Pendulum", answers=[question])
    asked = {"question": question} | ({"about": about} if about else {})
    table.do(caster, "perform_ritual", artifact="Pendulum", account="Swung it", **asked)
    return table.do("master", "approve", action=table.last)
