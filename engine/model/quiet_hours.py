"""The hours from lights-out to rising, in which the game asks nothing of players."""

from datetime import UTC, datetime, time, timedelta

from engine.model.settings import Settings


def is_quiet(settings: Settings, now: datetime) -> bool:
    """Lights-out is quiet already, and the hour of rising is not."""
    if settings.quiet_hours is None:
        return False
    lights_out, rising = map(time.fromisoformat, settings.quiet_hours)
    clock = now.astimezone(settings.zone).time()
    return lights_out <= clock < rising if lights_out < rising else not rising <= clock < lights_out


def next_change(settings: Settings, now: datetime) -> datetime | None:
    """The next lights-out or rising, in UTC."""
    today = now.astimezone(settings.zone).date()
    changes = (
        datetime.combine(day, time.fromisoformat(hour), settings.zone).astimezone(UTC)
        for day in (today, today + timedelta(days=1))
        for hour in settings.quiet_hours or ()
    )
    return min((it for it in changes if it > now), default=None)
