"""Next year's game, made from this year's."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import msgspec

from engine.actions.field_types import read_time
from engine.actions.fields import fields_of
from engine.clock import Clock
from engine.game import Game
from engine.journal.entry import Command
from engine.journal.moment import Moment
from engine.model.backdrop import BACKDROP, ONLY, PHOTO, TILES
from engine.model.settings import in_zone
from engine.model.state import State
from engine.rules.backdrop import ChooseTiles, PlacePhoto, UploadPhoto
from engine.rules.setup import CreateGame
from engine.storage.backups import write_game
from engine.viewers import MASTER
from geo.base.errors import InputError
from geo.base.language import _
from geo.plan import write_plan

_YEAR = timedelta(weeks=52)
"""It keeps the day of the week."""


def new_season(old: Game, path: Path, starts: str) -> None:
    """Make a file with the old game's plan, photo, settings and story pack, and no people.

    It is built from nothing, not emptied, so no byte of the old file can stay behind in it.
    """
    moment = old.look()
    if not moment.state.made_with:
        raise InputError(_("That game has no dates yet, so there is nothing to keep of it."))
    start = in_zone(read_time(starts), moment.state.settings.zone)
    # Set up before it starts, even if that is past: a frozen game would take no plan.
    with Game.open(clock=Clock(min(datetime.now(UTC), start - timedelta(minutes=1)))) as new:
        for command in _commands(moment.state, starts):
            new.submit(MASTER, command)
        copy_background(moment, new)
        write_game(new.backup(), path)


def keep_for_next_season(game: Path, path: Path) -> None:
    """A new season at the same time of year, for masters to reschedule when they know the dates."""
    with Game.read(game) as old:
        settings = old.look().state.made_with
        start = settings.schedule.start.astimezone(settings.zone) if settings else datetime.now(UTC)
        start += _YEAR * max(1, (datetime.now(UTC) - start) // _YEAR + 1)
        new_season(old, path, f"{start:%Y-%m-%dT%H:%M}")


def copy_background(old: Moment, new: Game) -> None:
    """The photo or the tiles under the maps."""
    if photo := old.documents.get(PHOTO, ONLY):
        new.perform(MASTER, UploadPhoto(photo))
    if backdrop := old.documents.get(BACKDROP, ONLY):
        new.perform(MASTER, PlacePhoto(backdrop))
    if tiles := old.documents.get(TILES, ONLY):
        new.perform(MASTER, ChooseTiles(tiles))


def settings_of(state: State) -> dict[str, Any]:
    """As `create_game` takes them."""
    asked = {field.name for field in fields_of(CreateGame)}
    return {k: v for k, v in msgspec.to_builtins(state.settings).items() if k in asked}


def _commands(state: State, starts: str) -> Iterator[Command]:
    settings = settings_of(state)
    if state.formula_chosen_by != "master":
        # It suited last season's players. The next deal chooses afresh.
        del settings["formula"]
    yield {"do": "create_game", **settings, "starts": starts}
    if state.camp.features:
        yield {"do": "set_camp", "plan": write_plan(state.camp)}
    if state.story_pack:
        yield {"do": "set_story_pack", "pack": msgspec.to_builtins(state.story_pack)}
    if state.released != State().released:
        yield {"do": "release_rules", "clauses": list(state.released)}
    if state.usual_charges is not None:
        named = {"artifact": state.standard_artifact.name} if state.standard_artifact else {}
        yield {"do": "equip_casters", "charges": state.usual_charges, **named}
