"""The pair's notebook, as each of its players may know it. No formula is used here."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property, partial

from msgspec import Struct
from msgspec.structs import replace

from engine.journal.moment import Moment
from engine.model.evidence import answer_label, building_asked, latest_facts, question_label
from engine.model.labels import home_label
from engine.model.matching import public_roll
from engine.model.name_keys import name_key
from engine.model.notebook import (
    CHANCES,
    NOTEBOOKS,
    UNMARKED,
    Belief,
    Notebook,
    NotebookEntry,
    by_name,
    given_entries,
    houses,
)
from engine.model.pairs import RitualQuestion
from engine.model.players import Home
from engine.model.state import State
from engine.model.tidings import unlisted_homes
from engine.viewers import Id
from engine.views.map_feature import MapFeature, housed
from engine.views.player.facts import FactView, fact_view
from engine.views.public import HomeView, home_view
from geo.base.language import _
from geo.base.names import natural_order
from geo.shapes import spot


class NotebookBrief(Struct, frozen=True):
    """The little that every poll carries. It changes whenever the notebook does."""

    revision: int


class Suspect(Struct, frozen=True, kw_only=True):
    name: str
    short_name: str
    squad: str
    nicknames: tuple[str, ...]
    belief: Belief | None
    """None until the pair has a hunch."""
    known: bool | None
    """Whether he plays, if a ritual has said. It outranks `belief`."""
    home: HomeView | None
    note: str
    added: bool
    """He is not on the camp's list."""
    is_reader: bool
    late: bool
    """He came after the freeze."""
    feature: MapFeature | None
    """His place on the map, once he is marked."""
    wanted: bool = False
    """The caster is to ask about him, and has not yet."""
    counts: bool | None = None
    """Whether he counts for the Place, if the freeze has settled it. It outranks `known`."""

    @property
    def is_settled(self) -> bool:
        return self.known is not None or self.counts is not None

    @property
    def is_marked(self) -> bool:
        return self.belief is not None or self.is_settled

    @property
    def chance(self) -> float:
        """By the pair's own mark or a fact. 0 if there is neither."""
        if self.is_settled:
            return float(bool(self.known) if self.counts is None else self.counts)
        return CHANCES[self.belief] if self.belief else 0

    @property
    def prior(self) -> float:
        """What the odds take his chance to be before any count. Unmarked is unknown."""
        return self.chance if self.is_marked or self.late else UNMARKED

    @property
    def on_short_list(self) -> bool:
        """Whether he is thought more likely to play than not."""
        return self.chance > 0.5


class NotedFact(Struct, frozen=True):
    """A ritual's latest answer to a question, or a count of the pair's own."""

    question: RitualQuestion
    about: str
    answer: int
    building: str | None
    """The id of the one that it counts."""
    used: bool
    told: FactView | None
    """None for the pair's own."""
    home: Home | None = None
    counts: bool = True
    """Both as in `Finding`."""

    @property
    def asked(self) -> str:
        return question_label(self.question, self.about)

    @property
    def said(self) -> str:
        return answer_label(self.answer)

    @property
    def usable(self) -> bool:
        """A count of a building that has left the plan is shown, but cannot be used."""
        return self.question != "building_count" or self.building is not None


class NotebookView(Struct, frozen=True, dict=True):
    people: list[Suspect]
    facts: list[NotedFact]
    hypotheses: dict[str, list[Suspect]]
    """Those who might play in each, by its name."""
    strangers: list[Suspect] = []
    """Whoever lives in each home that the freeze showed, and that the pair cannot account for."""
    at_home: float = 1
    """The chance that a player not yet asked about is no stranger, and lives where he is listed."""

    @property
    def everybody(self) -> list[Suspect]:
        return self.people + self.strangers

    @property
    def facts_apart(self) -> list[NotedFact]:
        """The counts, and answers about people who are not in the notebook."""
        names = {name_key(it.name) for it in self.people}
        return [
            it for it in self.facts if it.question != "plays" or name_key(it.about) not in names
        ]

    def answer_about(self, person: Suspect) -> NotedFact | None:
        """Even one that is switched off."""
        return self._answers.get(name_key(person.name))

    @cached_property
    def _answers(self) -> dict[str, NotedFact]:
        return {name_key(it.about): it for it in self.facts if it.question == "plays"}


def notebook_brief(moment: Moment, player: Id) -> NotebookBrief:
    return NotebookBrief(moment.documents.get(NOTEBOOKS, moment.state.pair_of(player).id).revision)


def notebook_view(moment: Moment, player: Id) -> NotebookView:
    state = moment.state
    book = moment.documents.get(NOTEBOOKS, state.pair_of(player).id)
    facts = noted_facts(state, player, book)
    plays = {it.about: it for it in facts if it.question == "plays" and it.used}
    people, strangers = _with_unlisted_homes(_suspects(state, player, book.entries, plays), state)
    unasked = len(state.counted or ()) - sum(_is_placed(it) for it in people)
    return NotebookView(
        people=people,
        strangers=strangers,
        at_home=1 - len(strangers) / max(unasked, len(strangers), 1),
        facts=facts,
        hypotheses={
            saved.name: [it for it in _suspects(state, player, saved.entries, {}) if it.chance]
            for saved in book.hypotheses
        },
    )


def noted_facts(state: State, player: Id, book: Notebook) -> list[NotedFact]:
    noted = []
    for fact in latest_facts(state.pair_of(player), state).values():
        told, of_building = fact_view(fact, state), fact.asked.question == "building_count"
        building = building_asked(fact.asked, state) if of_building else None
        used = book.uses(fact) and of_building == bool(building)
        assert isinstance(told.answer, int), "a count, or whether he plays"
        noted.append(
            NotedFact(
                told.question,
                told.about or "",
                told.answer,
                building.id if building else None,
                used,
                told,
                fact.finding.home,
                fact.finding.counts,
            )
        )
    for count in book.counts:
        building = state.camp.by_id.get(count.building_id or "") or state.camp.building(
            count.building
        )
        if building:
            noted.append(
                NotedFact("building_count", building.name, count.players, building.id, True, None)
            )
        else:
            question: RitualQuestion = "building_count" if count.building else "head_count"
            noted.append(
                NotedFact(question, count.building, count.players, None, not count.building, None)
            )
    return noted


def _suspects(
    state: State, reader: Id, written: Iterable[NotebookEntry], plays: Mapping[str, NotedFact]
) -> list[Suspect]:
    pair = state.pair_of(reader)
    given = given_entries(state, pair.id)
    asked = {name_key(name): NotebookEntry(name) for name, it in plays.items() if it.answer}
    known = {name_key(name): fact for name, fact in plays.items()}
    possible = None if state.counted is None else {it.point for it in unlisted_homes(state.counted)}
    late = latecomers(state, pair.members)
    listed, own, short = houses(state), own_home(state, reader), public_roll(state).short_names
    shown = cache(partial(home_view, state))
    people = []
    for key, entry in (asked | given | by_name(written, given, state)).items():
        person, short_name = entry.person or "", short.get(entry.name, entry.name)
        fact, believed = known.get(key), entry.home
        if believed and possible is not None and believed.point not in possible:
            # The freeze has shown every counted home that the list does not give.
            believed = None
        # He knows his own home, but not even his partner's (clause 3.2).
        told = own if person == reader else fact.home if fact else None
        home = told or believed or listed.get(person)
        # A partner who joined after the freeze plays, but does not count for the Place.
        late_partner = person in late and person in pair.members
        feature = None
        if home and (entry.belief or key in known):
            feature = MapFeature(
                "suspect", spot(home.point), entry.name, entry.note, short_name=short_name
            )
            feature = housed(feature, home, state.camp)
        suspect = Suspect(
            name=entry.name,
            short_name=short_name,
            squad=state.profile(person).squad,
            nicknames=state.profile(person).nicknames,
            belief=entry.belief,
            known=bool(fact.answer) if fact and not late_partner else None,
            home=shown(home),
            note=entry.note,
            added=entry.person is None,
            is_reader=person == reader,
            late=person in late,
            feature=feature,
            wanted=entry.wanted and fact is None,
            counts=False if late_partner or (fact and not fact.counts) else None,
        )
        people.append(suspect)
    return sorted(people, key=lambda suspect: natural_order(suspect.name))


def _is_placed(person: Suspect) -> bool:
    """Whether it is certain that he counts, and where."""
    return bool(person.home and person.chance == 1 and (person.is_settled or person.is_reader))


def _with_unlisted_homes(
    people: list[Suspect], state: State
) -> tuple[list[Suspect], list[Suspect]]:
    """The people, and a stranger for each home shown at the freeze that is none of theirs."""
    left = unlisted_homes(state.counted)
    if not left:
        return people, []
    listed = {state.names[who]: home.point for who, home in houses(state).items() if home}
    moved = (it for it in people if it.home and it.chance and it.home.point != listed.get(it.name))
    revised = {}
    for person in sorted(moved, key=lambda it: (not _is_placed(it), -it.chance)):
        assert person.home
        home = next((it for it in left if it.point == person.home.point), None)
        if home:
            left.remove(home)
        if not _is_placed(person):
            revised[person.name] = replace(person, counts=home is not None)
    return [revised.get(it.name, it) for it in people], [_stranger(it, state) for it in left]


def _stranger(home: Home, state: State) -> Suspect:
    name = _("Somebody: {home}", home=home_label(state.camp, home))
    return Suspect(
        name=name,
        short_name=name,
        squad="",
        nicknames=(),
        belief=None,
        known=True,
        home=home_view(state, home),
        note="",
        added=True,
        is_reader=False,
        late=False,
        feature=housed(MapFeature("suspect", spot(home.point), name), home, state.camp),
    )


def latecomers(state: State, members: Iterable[Id]) -> set[Id]:
    """Those who came onto the public list, or into the reader's pair, after the freeze."""
    if state.at_freeze is None:
        return set()
    listed, players = (
        {state.merged.get(who, who) for who in then}
        for then in (state.at_freeze.listed, state.at_freeze.players)
    )
    return (state.listed.keys() - listed - set(members)) | (set(members) - players)


def own_home(state: State, reader: Id) -> Home | None:
    """The one that counts for the Place: after the freeze, the one that he had then."""
    if state.at_freeze and (then := state.at_freeze.players.get(reader)):
        return then.home or state.at_freeze.listed.get(reader)
    return state.home_of(reader)
