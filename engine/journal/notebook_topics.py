"""The parts of a pair's notebook that a form may rest on. They hold only what the pair may know."""

from collections.abc import Callable
from typing import NamedTuple

from engine.journal.moment import Moment
from engine.model.evidence import latest_facts
from engine.model.name_keys import name_key
from engine.model.notebook import NOTEBOOKS, Notebook, NotebookEntry, by_name, given_entries
from engine.viewers import Id
from geo.base.language import N_


class NotebookTopic(NamedTuple):
    changed: str
    """What the sender is told."""
    value: Callable[[Moment, Id, str], object]
    """Takes the player, and what follows the colon."""


def _book(moment: Moment, who: Id) -> Notebook:
    return moment.documents.get(NOTEBOOKS, moment.state.pair_of(who).id)


def _entries(moment: Moment, who: Id) -> dict[str, NotebookEntry]:
    given = given_entries(moment.state, moment.state.pair_of(who).id)
    return given | by_name(_book(moment, who).entries, given, moment.state)


def _beliefs(entries: list[NotebookEntry]) -> object:
    held = (it for it in sorted(entries, key=lambda it: it.name) if it.belief or it.home)
    return [(it.name, it.belief, it.home and it.home.point) for it in held]


def _home(moment: Moment, who: Id, name: str) -> object:
    entry = _entries(moment, who).get(name_key(name))
    return entry and entry.home and entry.home.point


def _hypothesis(moment: Moment, who: Id, name: str) -> object:
    saved = _book(moment, who).hypothesis(name)
    return saved and _beliefs(list(saved.entries))


def _answers(moment: Moment, who: Id, about: str) -> object:
    facts = latest_facts(moment.state.pair_of(who), moment.state)
    return [(it.at, it.doubtful) for key, it in facts.items() if key[1] == name_key(about)]


NOTEBOOK_TOPICS = {
    "notebook": NotebookTopic(
        N_("The notebook has been changed since you opened it."),
        lambda moment, who, _it: _book(moment, who).revision,
    ),
    "marks": NotebookTopic(
        N_("Marks or homes have been changed since you saw them, and the newer ones stay."),
        lambda moment, who, _it: _beliefs(list(_entries(moment, who).values())),
    ),
    "own_counts": NotebookTopic(
        N_("Your pair's own counts have been changed since you saw them."),
        lambda moment, who, _it: [(it.building, it.players) for it in _book(moment, who).counts],
    ),
    "noted_home:": NotebookTopic(
        N_("That person has been given another home since you saw the entry, and it stays."), _home
    ),
    "hypothesis:": NotebookTopic(
        N_("That hypothesis has been dropped or saved anew since you saw it."), _hypothesis
    ),
    "answer:": NotebookTopic(N_("That answer has changed since you saw it."), _answers),
}
