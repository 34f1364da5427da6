"""Choosing the game's story pack: the built-in one, or any part of it written by the masters."""

from collections.abc import Iterable
from datetime import datetime
from itertools import chain, cycle
from random import Random
from typing import Annotated, Any, Self

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from engine.actions import topics
from engine.actions.base import Action, ActionMeta
from engine.actions.conditions import ANY_TIME
from engine.actions.field_types import MAX_TEXT_LENGTH
from engine.actions.fields import FieldType, ReadContext, Titles, label
from engine.model.course import with_rite
from engine.model.endings import KEYS, Endings, followed
from engine.model.name_keys import name_key
from engine.model.rite.cards import PACK
from engine.model.state import State
from engine.model.story_pack import (
    PACK_LANGUAGE_TITLES,
    PackArtifact,
    PackIncident,
    PackLanguage,
    StoryPack,
    built_in_pack,
    signs_in,
)
from engine.model.teams import TEAMS
from engine.model.week import day_number, last_day_shown
from geo.base.errors import InputError
from geo.base.language import N_, _
from geo.base.names import MAX_NAME_LENGTH, tidy

MAX_ITEMS = 1_000
"""In each of a pack's lists."""
MAX_ITEM_LENGTH = MAX_NAME_LENGTH - 10
"""It leaves room for the mark on a weakness that is dealt again."""

PART_TITLES = {
    "title": N_("Title"),
    "premise": N_("Premise"),
    "briefings": N_("Briefings"),
    "endings": N_("Endings"),
    "signs": N_("Signs"),
    "weaknesses": N_("Weaknesses"),
    "artifacts": N_("Artifacts"),
    "ingredients": N_("Ingredients"),
    "incidents": N_("Incidents"),
}


def _read_pack(given: dict[str, Any], context: ReadContext) -> StoryPack:
    """The parts that are given, with the rest of the pack as it stands."""
    if not given:
        raise InputError(_("It is empty."))
    language = context.given.get("language")
    own = None if language else context.state.story_pack
    base = own or built_in_pack(language, daily=context.state.settings.is_daily)
    parts = msgspec.to_builtins(base) | {"signs": signs_in(base)}
    for name, part in given.items():
        is_by_reader = isinstance(part, dict) and isinstance(parts.get(name), dict)
        if is_by_reader and name == "endings":
            parts[name] = _with_endings(base.endings, part)
        else:
            parts[name] = parts[name] | part if is_by_reader else part
    try:
        return _tidied(msgspec.convert(parts, StoryPack))
    except msgspec.ValidationError as error:
        cause = tidy(str(error))[: 2 * MAX_NAME_LENGTH]
        raise InputError(_("It is not of the expected form ({cause}).", cause=cause)) from None


def _with_endings(old: Endings, given: dict[Any, Any]) -> dict[Any, Any]:
    """A team's new ending, given alone, serves for every grade. So it does for one left empty."""
    rewritten = (team for team in TEAMS if given.get(team, old[team]) != old[team])
    dropped = {key for team in rewritten for key in KEYS[team].values()}
    kept = {key: text for key, text in old.items() if key not in dropped}
    return {
        key: text
        for key, text in (kept | given).items()
        if key in TEAMS or not isinstance(text, str) or text.strip()
    }


def _tidied(pack: StoryPack) -> StoryPack:
    if any(not 1 <= it.cards < len(PACK) for it in pack.incidents):
        cause = _("Give a whole number from {low} to {high}.", low=1, high=len(PACK) - 1)
        raise _in_part("incidents", cause)
    _check_count("incidents", len(pack.incidents))
    rituals = [_text("artifacts", it.ritual) for it in pack.artifacts]
    return StoryPack(
        title=_line("title", pack.title),
        premise=_text("premise", pack.premise),
        briefings={reader: _text("briefings", text) for reader, text in pack.briefings.items()},
        endings={team: _text("endings", text) for team, text in pack.endings.items()},
        weaknesses=_lines("weaknesses", pack.weaknesses),
        artifacts=tuple(
            map(PackArtifact, _lines("artifacts", (it.name for it in pack.artifacts)), rituals)
        ),
        ingredients=_lines("ingredients", pack.ingredients),
        incidents=tuple(_incident(it) for it in pack.incidents),
        signs=_lines("signs", pack.signs),
    )


def _incident(given: PackIncident) -> PackIncident:
    return replace(given, text=_text("incidents", given.text))


def _text(part: str, given: str, limit: int = MAX_TEXT_LENGTH) -> str:
    """Each line is a paragraph, which is all that a workbook's cell keeps."""
    text = "\n\n".join(filter(None, map(tidy, given.splitlines())))
    if not text:
        raise _in_part(part, _("It is empty."))
    if len(text) > limit:
        cause = _("“{start}…” has more than {limit} letters.", start=tidy(text)[:30], limit=limit)
        raise _in_part(part, cause)
    return text


def _line(part: str, given: str) -> str:
    return _text(part, tidy(given), MAX_ITEM_LENGTH)


def _lines(part: str, given: Iterable[str]) -> tuple[str, ...]:
    """A list to deal from: not empty, and with nothing in it twice."""
    lines: dict[str, str] = {}
    for line in (_line(part, it) for it in given):
        if name_key(line) in lines:
            raise _in_part(part, _("“{name}” is there twice.", name=line))
        lines[name_key(line)] = line
        _check_count(part, len(lines))
    if not lines:
        raise _in_part(part, _("It is empty."))
    return tuple(lines.values())


def _check_count(part: str, count: int) -> None:
    if count > MAX_ITEMS:
        raise _in_part(part, _("A list may have at most {limit} items.", limit=MAX_ITEMS))


def _in_part(part: str, cause: str) -> InputError:
    return InputError(f"{_(PART_TITLES[part])}: {cause}")


APackLanguage = Annotated[
    PackLanguage, Titles(PACK_LANGUAGE_TITLES), label("Language of the story")
]
APack = Annotated[
    StoryPack,
    FieldType(
        "story_pack",
        Annotated[dict[str, Any], Meta(description=f"Any of: {', '.join(PART_TITLES)}")],
        _read_pack,
        describe=lambda pack, _state: pack.title,
    ),
    label("Story pack"),
]


class SetStoryPack(Action, frozen=True, tag="set_story_pack"):
    """Take the built-in story in a `language`, or replace the parts that are given in `pack`."""

    title = N_("Save the story")
    sentence = N_("The story pack is saved: {pack}.")
    allowed_when = ANY_TIME
    grounds = topics.CHECKED_BY_ITS_PAGE

    language: APackLanguage | None = None
    pack: APack | None = None
    """Stored whole."""

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        return self.but(
            pack=self.pack or built_in_pack(self.language, daily=state.settings.is_daily)
        )

    def apply(self, state: State, meta: ActionMeta) -> State:
        assert self.pack
        dealt = state.story_pack.endings if state.story_pack else {}
        endings = followed(state.rite.endings, dealt, self.pack.endings)
        signs = _signs_under(self.pack, state, meta.time)
        return with_rite(state, endings=endings).but(story_pack=self.pack, signs=signs)


def _signs_under(pack: StoryPack, state: State, at: datetime) -> tuple[str, ...]:
    """A sign that has left the pack is replaced, unless players have read it."""
    if not (state.signs and state.story_pack):
        return state.signs
    gone = set(state.story_pack.signs) - set(pack.signs)
    read = day_number(state, last_day_shown(state, at))
    spare = chain((it for it in pack.signs if it not in state.signs), cycle(pack.signs))
    return tuple(
        next(spare, sign) if day > read and sign in gone else sign
        for day, sign in enumerate(state.signs)
    )
