"""The Rite's part of the state. Rounds are numbered from 1."""

from datetime import datetime
from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.model.rite.hidden_rules import Rule
from engine.model.rite.round import Ending, Round
from engine.model.teams import Team
from engine.viewers import Id
from geo.plane import Point

Effect = Literal["give_cards", "take_cards", "lose_turn", "change_rule"]
SpellGrade = Literal["whole", "partial", "astray"]
EndingKey = Literal[
    "openers", "openers_partial", "openers_astray", "closers", "closers_partial", "closers_astray"
]
"""A team's own name is for its whole spell, and for any grade that has no ending."""


class TeamMark(Struct, frozen=True):
    where: Point
    numbers: tuple[int, int]


class Marks(Struct, frozen=True):
    place: Point
    numbers: tuple[int, int]
    """That Place's."""
    by_team: dict[Team, TeamMark]
    """Empty if there is no ground for them."""


class GradedSpell(Struct, frozen=True):
    miss_m: float
    """From its team's mark."""
    grade: SpellGrade


class Gathering(Struct, frozen=True):
    """Where everybody meets, to walk to the Place together."""

    building: str
    where: Point


class Opening(Struct, frozen=True):
    at: datetime
    decks: dict[Team, int]
    lot: Team
    """Who moves first if no Grail is brought."""
    drawn: dict[int, Rule] = {}
    """The rules that it drew, for the rounds that had none."""
    late: bool = False
    """It was recorded afterwards, so nobody at the table had those rules."""


class Seating(Struct, frozen=True):
    """Who sits where. The first round fixes the decks and the first move."""

    first: Team
    decks: dict[Team, int]
    representative: Team | None
    """The empty seat, which the masters' representative takes."""
    taken_over: bool = False
    """That seat had its own team until after the first round began."""


class Offering(Struct, frozen=True):
    """An ingredient burnt for a round."""

    round: int
    seat: Team
    ingredient: Id
    name: str
    power: int


class Incident(Struct, frozen=True):
    at: datetime
    round: int
    tries: int
    """How many had been made in that round."""
    text: str
    effect: Effect | None
    seat: Team | None
    cards: int
    """How many were given or, if negative, taken."""


class Duel(Struct, frozen=True):
    """A round being played on screen."""

    id: Id
    round: Round
    seed: int
    """Of the bot's random choices."""
    turn_since: datetime | None
    """None while it is paused."""
    earlier_rules: tuple[Rule, ...] = ()
    outage: bool = False
    """It was paused because the server was off or asleep."""
    silent: bool = False
    """It paused itself because nobody at the table was heard from."""
    at_last_move: Round | None = None
    """The round as a person last left it, if the clock or the bot has moved since."""


class Result(Struct, frozen=True):
    winner: Team
    representative: Team | None
    """The seat that the masters' representative held at the time."""
    left: dict[Team, int]
    rules: tuple[Rule, ...]
    """One, unless an incident changed it. None if real cards were played by a rule not known."""
    ending: Ending | None
    """None if a master recorded the round."""
    played: Round | None
    """As much of it as was played on screen."""

    @property
    def by_masters(self) -> bool:
        return self.winner == self.representative


class Rite(Struct, frozen=True):
    invited: tuple[Id, ...] = ()
    """Those whom a master admitted because they learnt the Place another way."""
    called: datetime | None = None
    """The hour that masters have called it for."""
    gathering: Gathering | None = None
    closed: bool = False
    """Players are gathering, so claims, accusations and killings are over."""
    present: tuple[Id, ...] = ()
    """Those ticked at the roll call."""
    rules: dict[int, Rule] = {}
    bot: bool = False
    bot_teams: tuple[Team, ...] = ()
    """Those whose own turns the bot takes."""

    opening: Opening | None = None
    claimed: tuple[Id, ...] = ()
    """Those whose pairs' claims were close enough at the opening, whether or not they came."""
    admitted: tuple[Id, ...] = ()
    seating: Seating | None = None
    offerings: tuple[Offering, ...] = ()
    incidents: tuple[Incident, ...] = ()
    duel: Duel | None = None
    results: tuple[Result, ...] = ()
    ended: bool = False
    """Masters ended it with a round unplayed, since a side had won enough."""

    endings: dict[EndingKey, str] = {}
    """What each team's spell announces."""
    consequences: str | None = None
    """What the masters announced, having won."""
    numbers_given: bool = False
    """The winners gave the True Numbers, or a master waived them."""
    numbers_spoken: bool = False
    """The winners gave them."""
    marks: Marks | None = None
    shifted_place: Point | None = None
    spell: GradedSpell | None = None
    """None for a spell that had no mark."""

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    @property
    def is_opened(self) -> bool:
        """Masters have opened it, even if only to find it cancelled."""
        return self.opening is not None

    @property
    def has_begun(self) -> bool:
        """The first round has been dealt or recorded."""
        return self.seating is not None

    @property
    def current(self) -> int:
        """The round being played or, between rounds, the next."""
        return len(self.results) + 1

    @property
    def coming(self) -> int:
        """The first round that has been neither dealt nor recorded."""
        return self.current + 1 if self.duel else self.current

    def is_by_lot(self, number: int) -> bool:
        """Whether a round's rule is still the one that the opening drew for want of any."""
        return self.opening is not None and self.opening.drawn.get(number) == self.rules[number]

    def burnt_for(self, ingredient: Id) -> int | None:
        """The round that an ingredient was burnt for."""
        return next((it.round for it in self.offerings if it.ingredient == ingredient), None)
