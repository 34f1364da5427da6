"""The pair's notebook, as each of its players may know it. No formula is used here."""

from collections.abc import Iterable
from functools import cache, partial

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.matching import public_roll
from engine.model.notebook import CHANCES, NOTEBOOKS, Belief, NotebookEntry, by_name, given_entries
from engine.model.state import State
from engine.viewers import Id
from engine.views.map_feature import MapFeature, housed
from engine.views.public import HomeView, home_view
from geo.base.names import natural_order
from geo.shapes import spot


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
    short_name: str
    squad: str
    nicknames: tuple[str, ...]
    feature: MapFeature | None
    """His place on the map, once he is marked."""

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
    short = public_roll(state).short_names
    shown = cache(partial(home_view, state))
    people = []
    for entry in (given | by_name(written, given, state)).values():
        home, profile = (
            entry.home or houses.get(entry.person or ""),
            state.profile(entry.person or ""),
        )
        name = short.get(entry.name, entry.name)
        feature = None
        if home and entry.belief:
            feature = MapFeature(
                "suspect", spot(home.point), entry.name, entry.note, short_name=name
            )
            feature = housed(feature, home, state.camp)
        people.append(
            Suspect(
                entry.name,
                entry.belief,
                shown(home),
                entry.note,
                entry.person is None,
                name,
                profile.squad,
                profile.nicknames,
                feature,
            )
        )
    return sorted(people, key=lambda suspect: natural_order(suspect.name))
