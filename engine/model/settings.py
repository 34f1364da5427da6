"""What masters choose for a game, and the deadlines that follow from it."""

from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from msgspec import Struct

from geo.formulas import Formula, FormulaName

Aids = Literal["none", "place", "everything"]
PhoneHours = Literal["always", "hour", "never"]


class Schedule(NamedTuple):
    """The deadlines, in UTC."""

    start: datetime
    freeze: datetime
    rite: datetime
    end: datetime


class Settings(Struct, frozen=True, kw_only=True, dict=True):
    """The defaults are `create_game`'s, so that every game stores the ones it was made with."""

    starts: datetime
    timezone: str
    days: int
    final_days: int
    rite_hours: float
    formula: FormulaName
    reach: float
    turn_deg: float
    divisor: float
    outdoors: bool
    home_radius_m: float
    approve_moves: bool
    tolerance_m: float
    roll_call: bool
    calculator_aids: Aids
    turn_seconds: int
    max_shift_m: float
    wand_needs_numbers: bool
    wand_marks: bool
    withhold_secrets: bool
    longest_run: int
    daily_questions: int
    margin_m: float
    quiet_hours: tuple[str, str] | None
    """Lights-out and rising, such as `22:30` and `07:30`, on the camp's clock."""
    phone_hours: PhoneHours
    """When children have their phones. It decides what is printed, and no rule."""
    extra_minutes: int = 0
    """By how much masters have extended the Game. It moves only the end."""

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def is_daily(self) -> bool:
        """Whether the game has the daily week: signs, and questions that are answered at once."""
        return self.daily_questions > 0

    @property
    def chosen_formula(self) -> Formula:
        return Formula(
            name=self.formula,
            reach=self.reach,
            turn_deg=self.turn_deg,
            divisor=self.divisor,
            outdoors=self.outdoors,
            margin_m=self.margin_m,
        )

    @cached_property
    def schedule(self) -> Schedule:
        # Days are added on the wall clock and hours in UTC, so summer time moves neither.
        start = in_zone(self.starts, self.zone)
        freeze = start + timedelta(days=self.days - self.final_days)
        end = (start + timedelta(days=self.days)).astimezone(UTC)
        rite = end - timedelta(hours=self.rite_hours)
        end += timedelta(minutes=self.extra_minutes)
        return Schedule(start.astimezone(UTC), freeze.astimezone(UTC), rite, end)


def in_zone(time: datetime, zone: ZoneInfo) -> datetime:
    """A time on the zone's wall clock; one with no offset is taken to be on it already."""
    return time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone)
