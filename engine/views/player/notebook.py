"""The pair's notebook, as each of its players may know it. No formula is used here."""

from collections.abc import Iterable

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.notebook import CHANCES, NOTEBOOKS, Belief, NotebookEntry, by_name, given_entries
from engine.model.state import State
from engine.viewers import Id
from engine.views.public import HomeView, home_view
from geo.base.names import natural_order


class NotebookBrief(Struct, frozen=True):
    """The little that every poll carries. It changes whenever the notebook does."""

    revision: int


class Suspect(Struct, frozen=True):
    name: str
    belief: Belief | None
    """None until the pair has a hunch. Till then he does not count."""
    home: HomeView | None
    note: str
    added: bool
    """The pair put him in the notebook themselves."""

    @property
    def chance(self) -> float:
        return CHANCES[self.belief] if self.belief else 0

    @property
    def on_short_list(self) -> bool:
        """Whether he is thought more likely to play than not."""
        return self.chance > 0.5


class NotebookView(Struct, frozen=True):
    people: list[Suspect]
    hypotheses: dict[str, list[Suspect]]
    """Those who might play in each, by its name."""


def notebook_brief(moment: Moment, player: Id) -> NotebookBrief:
    return NotebookBrief(moment.documents.get(NOTEBOOKS, moment.state.pair_of(player).id).revision)


def notebook_view(moment: Moment, player: Id) -> NotebookView:
    state = moment.state
    book = moment.documents.get(NOTEBOOKS, state.pair_of(player).id)
    return NotebookView(
        people=_suspects(state, player, book.entries),
        hypotheses={
            saved.name: [it for it in _suspects(state, player, saved.entries) if it.chance]
            for saved in book.hypotheses
        },
    )


def _suspects(state: State, reader: Id, written: Iterable[NotebookEntry]) -> list[Suspect]:
    given = given_entries(state, state.pair_of(reader).id)
    # He knows his own home, but not even his partner's (clause 3.2).
    houses = state.listed | {reader: state.home_of(reader)}
    people = [
        Suspect(
            name=entry.name,
            belief=entry.belief,
            home=home_view(state, entry.home or houses.get(entry.person or "")),
            note=entry.note,
            added=entry.person is None,
        )
        for entry in (given | by_name(written, given)).values()
    ]
    return sorted(people, key=lambda suspect: natural_order(suspect.name))
