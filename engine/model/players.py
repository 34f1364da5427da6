"""A player as the state holds him: his home, his letters and his fate."""

from datetime import datetime
from typing import Any, Literal

from pyrsistent import pvector
from pyrsistent.typing import PVector

from engine.model.state_part import StatePart
from engine.model.teams import Team
from engine.viewers import Id
from geo.plane import Point
from geo.shapes import Shape, geo_feature

Role = Literal["caster", "calculator"]
NoticeKind = Literal[
    "artifact",
    "ingredient",
    "handed_over",
    "cache",
    "number_found",
    "mark",
    "gathering",
    "closed",
    "numbers",
    "divination",
    "ritual_refused",
    "move_approved",
    "move_refused",
    "weakness",
    "initiated",
    "final_master",
    "sign_unseen",
    "sign_changed",
    "clue_returned",
    "frozen",
    "counts",
    "questions",
    "partner_left",
    "merged",
    "answered_again",
    "counted_again",
]


class Home(StatePart, frozen=True):
    """It copies its building's or its room's shape and names. `edit_camp` keeps the copy true."""

    shape: Shape
    point: Point
    """Where it counts."""
    building: str | None = None
    room: str | None = None
    feature: str | None = None
    """The id on the plan of its room or, with no room, of its building."""

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return geo_feature(self.shape, building=self.building, room=self.room)


class KillSite(StatePart, frozen=True, omit_defaults=True):
    """A point, a room, or a building's corridors and stairs."""

    lat: float
    lon: float
    indoors: Home | None = None

    @property
    def point(self) -> Point:
        return Point(self.lat, self.lon)


class Profile(StatePart, frozen=True):
    """What the public list says of somebody, beside his name and his house."""

    squad: str = ""
    nicknames: tuple[str, ...] = ()


class Death(StatePart, frozen=True):
    """The rules' one way out of the Game. A player who goes home takes it too."""

    at: datetime
    reason: str
    killer: Id | None = None
    """None for a death by sentence."""
    where: Point | None = None
    left_by: Id | None = None
    """The `mark_left` by which he went home. Nothing that is shown may call that a death."""


class Letter(StatePart, frozen=True):
    id: Id
    at: datetime
    kind: Literal["to_masters", "from_masters", "announcement"]
    text: str
    team: Team | None = None
    """The only team that an announcement is for."""


class Notice(StatePart, frozen=True):
    """A gift or a decision that a player's first page tells him of."""

    at: datetime
    kind: NoticeKind
    subject: str = ""


class KillReport(StatePart, frozen=True):
    """A killing in its killer's own words."""

    at: datetime
    victim: str
    method: str
    where: KillSite


class Player(StatePart, frozen=True):
    id: Id
    pair: Id
    role: Role
    joined: datetime
    initiated: bool
    home: Home | None = None
    weakness: str | None = None
    death: Death | None = None
    final_master: bool = False
    accused: PVector[str] = pvector()
    """The names that he gave, as he typed them."""
    letters: PVector[Letter] = pvector()
    notices: PVector[Notice] = pvector()
    reported: PVector[KillReport] = pvector()

    @property
    def has_left(self) -> bool:
        return self.death is not None and self.death.left_by is not None

    @property
    def is_dead(self) -> bool:
        """For what is shown. The rules ask for `death`, which a leaving sets too."""
        return self.death is not None and not self.has_left


class Move(StatePart, frozen=True):
    id: Id
    at: datetime
    player: Id
    home: Home
