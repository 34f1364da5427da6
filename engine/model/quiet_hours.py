"""The hours from lights-out to rising, in which the game asks nothing of players."""

from datetime import UTC, datetime, time, timedelta

from engine.model.settings import Settings

RITE_TAKES = timedelta(hours=3)
"""An allowance for the walk, the duel, the Wand and the walk back."""


def is_quiet(settings: Settings, now: datetime) -> bool:
    """Lights-out is quiet already, and the hour of rising is not."""
    if settings.quiet_hours is None:
        return False
    lights_out, rising = map(time.fromisoformat, settings.quiet_hours)
    clock = now.astimezone(settings.zone).time()
    return lights_out <= clock < rising if lights_out < rising else not rising <= clock < lights_out


def ends_before_lights_out(settings: Settings, rite: datetime) -> bool:
    """Whether a Rite that opens then has its whole time outside the quiet hours."""
    nights = _lights_outs(settings, rite + RITE_TAKES)
    return not is_quiet(settings, rite) and not any(rite < it < rite + RITE_TAKES for it in nights)


def recommended_rite(settings: Settings) -> datetime | None:
    """The latest opening that ends by lights-out and by the Game's end, if there is one."""
    schedule = settings.schedule
    ends = [schedule.end, *(it for it in _lights_outs(settings, schedule.end) if it < schedule.end)]
    openings = (end - RITE_TAKES for end in ends if end - RITE_TAKES >= schedule.freeze)
    return max((it for it in openings if ends_before_lights_out(settings, it)), default=None)


def _lights_outs(settings: Settings, near: datetime) -> list[datetime]:
    """Of that day and the day before, in UTC."""
    if settings.quiet_hours is None:
        return []
    today, hour = near.astimezone(settings.zone).date(), time.fromisoformat(settings.quiet_hours[0])
    days = (today - timedelta(days=1), today)
    return [datetime.combine(day, hour, settings.zone).astimezone(UTC) for day in days]
