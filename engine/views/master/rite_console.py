"""What masters alone know of the Rite: who is admitted and why, the rules, and both hands."""

from datetime import datetime

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.course import cards_held, favoured_by_grail, seating
from engine.model.endings import KEYS, ending_for
from engine.model.place import miss_m
from engine.model.rite.cards import Card
from engine.model.rite.hidden_rules import Rule
from engine.model.rite.state import SpellGrade
from engine.model.state import State
from engine.model.story_pack import PackIncident
from engine.model.teams import TEAMS, Team
from engine.rules.rite.admission import AdmissionReason, reason
from engine.rules.rite.gathering import on_the_roll
from engine.viewers import Id
from engine.views.master.rite_ingredients import RiteIngredient, rite_ingredients
from geo.base.names import natural_order


class Candidate(Struct, frozen=True):
    name: str
    admitted: bool
    """Before the opening: whether he would be."""
    reason: AdmissionReason
    present: bool
    """Ticked at the roll call."""


class Admission(Struct, frozen=True):
    pair: str
    team: Team
    miss_m: float | None
    members: list[Candidate]


class SeatConsole(Struct, frozen=True):
    players: list[str]
    """The admitted who may still act."""
    proxy: Id | None
    """One of them, through whose pages a master can play for the side."""
    deck: int
    cards: int
    """In the current or coming round, after ingredients."""
    hand: tuple[Card, ...]
    ingredients: list[RiteIngredient]
    """Of the pairs that have somebody admitted."""


class RiteConsole(Struct, frozen=True, kw_only=True):
    opens: datetime
    opened: bool
    may_admit: bool
    admissions: list[Admission]
    roll: list[Candidate]
    seats: dict[Team, SeatConsole]
    first: Team | None
    """None until the Grail or the opening's lot decides it."""
    by_grail: bool
    rules: dict[int, Rule | None]
    coming: int
    bot: bool
    endings: dict[Team, dict[SpellGrade, str | None]]
    incidents: tuple[PackIncident, ...]
    """To choose from."""


def rite_console(moment: Moment) -> RiteConsole:
    """Before the opening, all is as it would be if the Rite opened now."""
    state = moment.state
    rite, seats = state.rite, seating(state)
    reasons = {who: reason(state, who) for who in state.players}
    foreseen = tuple(who for who, why in reasons.items() if why in ("claimed", "invited"))
    admitted = rite.admitted if rite.is_opened else foreseen
    people = {
        who: Candidate(state.names[who], who in admitted, why, who in rite.present)
        for who, why in reasons.items()
    }
    admissions = [
        Admission(pair.name, pair.team, miss_m(state, pair), [people[who] for who in pair.members])
        for pair in state.pairs.values()
    ]
    return RiteConsole(
        opens=state.settings.schedule.rite,
        opened=rite.is_opened,
        may_admit=not rite.has_begun and not state.revealed,
        admissions=sorted(admissions, key=lambda it: (it.miss_m is None, it.miss_m or 0)),
        roll=sorted(
            (people[who] for who in on_the_roll(state)), key=lambda it: natural_order(it.name)
        ),
        seats={team: _seat(state, team, admitted) for team in TEAMS},
        first=seats.first if seats else favoured_by_grail(state),
        by_grail=state.grail is not None,
        rules={number: rite.rules.get(number) for number in range(1, state.constants.rounds + 1)},
        coming=rite.coming,
        bot=rite.bot,
        endings={
            team: {grade: ending_for(rite.endings, team, grade) for grade in KEYS[team]}
            for team in TEAMS
        },
        incidents=state.story_pack.incidents if state.story_pack else (),
    )


def _seat(state: State, team: Team, admitted: tuple[Id, ...]) -> SeatConsole:
    rite, seats = state.rite, seating(state)
    side = [who for who in admitted if state.team_of(who) == team]
    standing = [who for who in side if state.is_standing(who)]
    deck = seats.decks[team] if seats else state.decks[team].cards
    return SeatConsole(
        players=[state.names[who] for who in standing],
        proxy=next(iter(standing), None),
        deck=deck,
        cards=cards_held(state, seats)[team] if seats else deck,
        hand=rite.duel.round.hands[team] if rite.duel else (),
        ingredients=[it for it in rite_ingredients(state, team, side) if it.expected],
    )
