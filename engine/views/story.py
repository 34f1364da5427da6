"""The story of a game, which every player may read once masters have revealed it.

It is the same for all readers. It is built field by field like any view, so letters, rituals and
the notebooks' notes have no way in.
"""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.course import awaits_roll, winning_team
from engine.model.labels import home_label
from engine.model.matching import person_meant
from engine.model.notebook import NOTEBOOKS, Belief, Notebook, by_name, given_entries
from engine.model.pairs import Pair, WhichNumber
from engine.model.place import census_in_force, is_moved, miss_m, place, true_numbers
from engine.model.players import Player, Role
from engine.model.settings import Schedule
from engine.model.state import State
from engine.model.teams import TEAMS, Team
from engine.rules.dealing import DealStory
from engine.rules.pending import answers_ritual
from engine.rules.rite.wand import needs_numbers
from engine.rules.setup import ChangeSettings
from engine.viewers import SPECTATOR, Id, Viewer
from engine.views.map_feature import MapFeature
from engine.views.master.told import told_map
from engine.views.master.trail import TrailStep, trail
from engine.views.master.week import DeckChange, deck_history
from engine.views.rite import RiteView, rite_view
from geo.base.language import _
from geo.base.names import natural_order
from geo.plane import Point, distance_m

MOST_MOVES = 300
"""Each costs a Place worked out, and all players open the story at once."""

_HELD: tuple[Belief, ...] = ("sure", "likely")


class Character(Struct, frozen=True):
    name: str
    role: Role
    double: bool
    home: str | None
    weakness: str | None
    dead: bool
    chief: bool
    admitted: bool
    by_claim: bool
    """Admitted by the pair's claim, and not by a master."""
    absent: bool
    """His pair's claim was right, but he did not come."""


class Hunches(Struct, frozen=True):
    """A pair's last beliefs about everybody else, against the truth."""

    right: list[str]
    """Players that it was sure of, or thought likely."""
    doubted: list[str]
    overlooked: list[str]
    """Players that it ruled out, or never wrote down."""
    wrong: list[str]
    strangers: int
    """Wrong names that the game never heard of. They are free text, so they are only counted."""


class PairTold(Struct, frozen=True):
    """A pair, and how it fared."""

    name: str
    team: Team
    members: list[Character]
    claimed: bool
    miss_m: float | None
    hunches: Hunches | None
    """None if its notebook holds no belief."""


class Fall(Struct, frozen=True):
    at: datetime
    victim: str
    team: Team
    killer: str | None
    """None for a death by sentence."""
    cause: str


class GrailTold(Struct, frozen=True):
    bearer: str
    whole: bool


class Spell(Struct, frozen=True):
    to: Point
    moved_m: float


class NumberFound(Struct, frozen=True):
    at: datetime
    pair: str
    team: Team
    which: WhichNumber


class Story(Struct, frozen=True, kw_only=True):
    schedule: Schedule
    days: int
    until: datetime
    """How far the week has gone."""
    pairs: list[PairTold]
    formula: str
    trail: list[TrailStep]
    trail_is_whole: bool
    place: Point | None
    frozen: bool
    tolerance_m: float
    true_numbers: tuple[int, int] | None
    """Withheld while the holders of the Wand may still want them."""
    numbers_found: list[NumberFound] | None
    """None in a game that hid none."""
    falls: list[Fall]
    deck_history: list[DeckChange]
    decks: dict[Team, int]
    out: list[Team]
    grail: GrailTold | None
    rite: RiteView
    """As a spectator knows it."""
    spell: Spell | None
    features: list[MapFeature]


def may_read(moment: Moment, viewer: Viewer) -> bool:
    """Masters may at any time, to see what they would reveal."""
    return viewer.kind == "master" or (viewer.kind == "player" and moment.state.revealed)


def story(moment: Moment, viewer: Viewer) -> Story | None:
    state = moment.state
    if state.made_with is None or not may_read(moment, viewer):
        return None
    settings, point, shifted = state.settings, place(state), state.rite.shifted_place
    grail = state.grail
    return Story(
        schedule=settings.schedule,
        days=settings.days,
        until=min(moment.now, settings.schedule.end),
        pairs=[_pair(moment, pair) for pair in state.pairs.values()],
        formula=census_in_force(state).formula.in_words(state.camp),
        trail=_wanderings(moment),
        trail_is_whole=_count_moves(moment) <= MOST_MOVES,
        place=point,
        frozen=bool(state.frozen),
        tolerance_m=settings.tolerance_m,
        true_numbers=None if _are_numbers_wanted(state) else true_numbers(state),
        numbers_found=_numbers_found(state),
        falls=sorted(_falls(state), key=lambda fall: fall.at),
        deck_history=deck_history(moment.journal),
        decks={team: state.decks[team].cards for team in TEAMS},
        out=[team for team in TEAMS if state.decks[team].out],
        grail=GrailTold(state.names[grail.bearer], grail.whole) if grail else None,
        rite=rite_view(moment, SPECTATOR),
        spell=Spell(shifted, distance_m(point, shifted)) if point and shifted else None,
        features=told_map(moment),
    )


def _are_numbers_wanted(state: State) -> bool:
    is_aiming = state.settings.wand_marks and not state.rite.shifted_place
    return winning_team(state) is not None and (is_aiming or needs_numbers(state))


def _numbers_found(state: State) -> list[NumberFound] | None:
    if not any(cache.number for cache in state.caches.values()):
        return None
    found = (
        NumberFound(it.at, pair.name, pair.team, it.which)
        for pair in state.pairs.values()
        for it in pair.numbers_found
    )
    return sorted(found, key=lambda it: it.at)


def _pair(moment: Moment, pair: Pair) -> PairTold:
    state = moment.state
    return PairTold(
        name=pair.name,
        team=pair.team,
        members=[_character(state, state.players[who], pair) for who in pair.members],
        claimed=pair.claim is not None,
        miss_m=miss_m(state, pair),
        hunches=_hunches(state, pair, moment.documents.get(NOTEBOOKS, pair.id)),
    )


def _character(state: State, player: Player, pair: Pair) -> Character:
    home = state.home_of(player.id)
    seated_first = next(who for who in pair.members if state.players[who].role == player.role)
    return Character(
        name=state.names[player.id],
        role=player.role,
        double=player.id != seated_first,
        home=home_label(state.camp, home) if home else None,
        weakness=player.weakness,
        dead=player.is_dead,
        chief=player.id == state.chief,
        admitted=player.id in state.rite.admitted,
        by_claim=player.id in state.rite.admitted and player.id in state.rite.claimed,
        absent=player.id in state.rite.claimed
        and player.id not in state.rite.admitted
        and not awaits_roll(state),
    )


def _hunches(state: State, pair: Pair, notebook: Notebook) -> Hunches | None:
    entries = by_name(notebook.entries, given_entries(state, pair.id), state).values()
    written = [
        (it.person or person_meant(state, it.name), it.belief) for it in entries if it.belief
    ]
    beliefs = {who: belief for who, belief in written if who and who not in pair.members}
    strangers = sum(who is None and belief in _HELD for who, belief in written)
    if not beliefs and not strangers:
        return None

    def names(people: set[Id], *believed: Belief | None) -> list[str]:
        found = (state.names[who] for who in people if beliefs.get(who) in believed)
        return sorted(found, key=natural_order)

    others = state.players.keys() - pair.members
    return Hunches(
        right=names(others, *_HELD),
        doubted=names(others, "doubtful"),
        overlooked=names(others, "ruled_out", None),
        wrong=names(beliefs.keys() - others, *_HELD),
        strangers=strangers,
    )


def _count_moves(moment: Moment) -> int:
    schedule = moment.state.settings.schedule
    return sum(
        action.moves_place
        and not answers_ritual(action)
        and not (isinstance(action, ChangeSettings) and action.margin_m is None)
        and not (isinstance(action, DealStory) and action.divisor is None)
        and schedule.start <= meta.time < schedule.freeze
        for meta, action in moment.journal.timeline
    )


def _wanderings(moment: Moment) -> list[TrailStep]:
    """The trail follows the corrected record, which the frozen Place may not."""
    steps = trail(moment, MOST_MOVES)
    point, frozen = place(moment.state), moment.state.frozen
    last = steps[-1].place if steps else None
    if point and frozen and is_moved(last, point):
        cause = _("The Place is frozen here, by what the masters knew at the time.")
        steps.append(TrailStep(frozen[-1].at, point, cause, distance_m(last or point, point)))
    return steps


def _falls(state: State) -> Iterator[Fall]:
    for who, player in state.players.items():
        if (death := player.death) and player.is_dead:
            killer = state.names[death.killer] if death.killer else None
            yield Fall(death.at, state.names[who], state.team_of(who), killer, death.reason)
