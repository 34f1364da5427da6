"""A pair as the state holds it: its claim, its magic and what its rituals have found."""

from datetime import date, datetime
from typing import Literal

from msgspec import field

from engine.model.players import Home
from engine.model.state_part import StatePart
from engine.model.teams import Team
from engine.viewers import Id
from geo.plane import Point

IngredientKind = Literal["personal", "opening", "closing"]
RitualQuestion = Literal["head_count", "building_count", "plays", "numbers", "cache", "weakness"]
WhichNumber = Literal["east", "north"]
AXES: tuple[WhichNumber, ...] = ("east", "north")


class Claim(StatePart, frozen=True):
    at: datetime
    where: Point


class Reveal(StatePart, frozen=True):
    """True Numbers told to a caster, as they stood then."""

    at: datetime
    east: int | None
    north: int | None


class Divination(StatePart, frozen=True):
    at: datetime
    person: Id
    team: Team | None


class Artifact(StatePart, frozen=True):
    name: str
    effect: str
    answers: tuple[RitualQuestion, ...] = ()
    charges: int = 0
    spent: int = 0

    @property
    def charges_left(self) -> int:
        return max(0, self.charges - self.spent)


class Asked(StatePart, frozen=True):
    """What a ritual asks."""

    artifact: str
    """The one whose charge pays for it. Empty if the daily week's questions do."""
    question: RitualQuestion
    about: str = ""
    """A building's or a person's name, or `east` or `north`."""
    subject: Id | None = None
    """That building, or that person if he is on the public list."""
    unlisted: Id | None = None
    """That person, if only masters have heard of him. Nothing shown to a player depends on it."""


class CacheCircle(StatePart, frozen=True, omit_defaults=True):
    lat: float
    lon: float
    radius_m: float
    near: str = ""
    """The name of what the cache is near, in the daily week."""


class Finding(StatePart, frozen=True):
    """The true answer to a ritual, as it stood when it was given."""

    answer: int | bool | str | CacheCircle | None
    place: Point | None
    """Where the Place was then. Only masters are shown it, and the two below."""
    plane: Point | None = None
    cache: Id | None = None
    home: Home | None = None
    """Of a player who was asked about in the daily week."""
    counts: bool = True
    """False for a player whom the Place froze without."""


class Fact(StatePart, frozen=True):
    id: Id
    at: datetime
    asked: Asked
    finding: Finding
    doubtful: bool = False
    """An omen has come since."""
    trail: Literal["open", "missing", "returned"] = "open"
    """Of a clue: its tag was reported missing, or the clue was given back."""


class Cache(StatePart, frozen=True):
    id: Id
    ingredient: str
    power: int
    kind: IngredientKind
    where: Point
    code: str
    found_by: Id | None = None
    """A pair."""
    day: int = 0
    """The day of the Game on which it comes into play, from 0."""
    number: WhichNumber | None = None
    """It holds a True Number and no ingredient, and stays for every pair."""
    is_dealt: bool = False
    is_moved: bool = False


class FoundNumber(StatePart, frozen=True):
    id: Id
    at: datetime
    which: WhichNumber


class Questions(StatePart, frozen=True):
    """So many of each kind that the daily week gives."""

    people: int = 0
    cache: int = 0
    building_count: int = 0

    def plus(self, kind: str, change: int) -> "Questions":
        return self.but(**{kind: getattr(self, kind) + change})


class GivenSign(StatePart, frozen=True):
    questions: int
    """About people: `daily_questions` as it was then."""
    seen: bool = True


class Pair(StatePart, frozen=True):
    id: Id
    name: str
    team: Team
    members: tuple[Id, ...]
    claim: Claim | None = None
    artifacts: tuple[Artifact, ...] = ()
    reveals: tuple[Reveal, ...] = ()
    divinations: tuple[Divination, ...] = ()
    facts: tuple[Fact, ...] = ()
    place_at_claim: Point | None = None
    """Where the Place was when the claim was made, or at the last omen since."""
    signs: dict[date, GivenSign] = field(default_factory=dict)
    spent: Questions = Questions()
    numbers_found: tuple[FoundNumber, ...] = ()

    def has_found(self, cache: Cache) -> bool:
        return cache.found_by == self.id or any(
            it.which == cache.number for it in self.numbers_found
        )


class Ingredient(StatePart, frozen=True):
    id: Id
    name: str
    pair: Id
    power: int
    kind: IngredientKind
    burnt: bool = False
